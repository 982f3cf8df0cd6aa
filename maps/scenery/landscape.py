"""All the scenery of a course. Trees and streets have no end, so they are worked out on demand."""

import numpy as np
import shapely

from maps.course import Course
from maps.geometry.shapes import Shapes, as_spots
from maps.scenery.furnishing import Countryside
from maps.scenery.kinds import HEAPS, PropKind
from maps.scenery.land import Land
from maps.scenery.parcels import Parcels
from maps.scenery.plans import Avenue
from maps.scenery.props import Prop, footprints, place_props
from maps.scenery.scatter import Box, lattice, luck_at
from maps.scenery.settings import TOWN
from maps.scenery.woods import AVENUE_ROOM, Tree, avenue_sites, tree_sites, trees_within
from rules.arrays import Flags, Floats, Points

LAWN_SHARE = 0.3

LOT_M = 16.0
BLOCK_LOTS = (6, 4)
"""A town block's length and breadth, counting the street along one side of each."""
BUILT_SHARE = 0.86


class Landscape:
    def __init__(self, course: Course) -> None:
        self.land = land = Land(course.forward)
        self.props = place_props(course, land)
        self._plots = shapely.STRtree(footprints(self.props))
        self._town_axis = complex(course.forward.road.directions[0])
        self._avenue = self._plant(land.setting.avenue) if land.setting.avenue else []
        self.countryside = None
        """It fills the land that the roadside's props leave, if the setting has a plan."""
        if plan := land.setting.plan:
            parcels = Parcels(plan, land.arena, land.reserved(), self._town_axis)
            self.countryside = Countryside(parcels, self._is_free)

    def stands(self) -> Points:
        """The places from which people watch."""
        kinds = (PropKind.STAND, PropKind.SPECTATORS)
        return np.array([prop.centre for prop in self.props if prop.kind in kinds], complex)

    def props_in(self, box: Box, coarseness: int = 1) -> list[Prop]:
        """Every prop that touches the box, in an order that does not depend on the box."""
        placed = [self.props[number] for number in np.sort(self._plots.query(shapely.box(*box)))]
        if self.countryside and coarseness == 1:
            placed = self.countryside.props_in(box) + placed
        if self.land.setting is TOWN:
            placed += self._houses_in(box)
        return [prop for prop in placed if self.land.fenced or prop.kind not in HEAPS]

    def trees_in(self, box: Box, coarseness: int = 1) -> list[Tree]:
        """Every tree whose trunk is in the box, and a few more, in an order that is always alike.

        For a view from far away, the same woods have trees `coarseness` times as wide and fewer.
        """
        avenue = trees_within(box, self._avenue)
        if self.countryside is None or coarseness > 1:
            return self._woods_in(box, coarseness) + avenue
        lawns = [] if self.land.lawns.is_empty else self._woods_in(box, 1, lawns_only=True)
        return self.countryside.trees_in(box) + lawns + avenue

    def _woods_in(self, box: Box, coarseness: int, *, lawns_only: bool = False) -> list[Tree]:
        sites = tree_sites(self.land.setting.woodland, box, coarseness)
        centres = sites.centres
        lawn = shapely.contains_xy(self.land.lawns, centres.real, centres.imag)
        grows = np.where(lawn, sites.luck < LAWN_SHARE, sites.sprouts & (not lawns_only))
        if self.land.setting is TOWN:
            grows &= lawn | self._is_garden(centres)
        if not grows.any():
            return []
        grows[grows] = self._is_free(as_spots(centres[grows]), sites.radii_m[grows])
        return sites._replace(blend=sites.blend + lawn).trees(grows)

    def _plant(self, avenue: Avenue) -> list[Tree]:
        sites = avenue_sites(avenue, self.land.arena)
        free = self._is_free(as_spots(sites.centres), sites.radii_m * AVENUE_ROOM)
        return sites.trees(sites.sprouts & free)

    def streets_in(self, box: Box) -> tuple[Points, Points]:
        """The middle and the direction of each `LOT_M` length of a town's streets."""
        lots = self._lots_in(box)
        down, across = (lots[street] for street in _streets(lots))
        directions = np.repeat([1j, 1], [len(down), len(across)]) * self._town_axis
        return np.concatenate((down, across)) * LOT_M * self._town_axis, directions

    def _houses_in(self, box: Box) -> list[Prop]:
        lots = self._lots_in(box)
        lots = lots[~np.logical_or(*_streets(lots))]
        props = [
            Prop(
                PropKind.HOUSE if built else PropKind.GARDEN,
                lot * LOT_M * self._town_axis,
                self._town_axis * 1j ** (number % 4),
                LOT_M - 0.6,
                LOT_M - 0.6 - built * (number % 3) * 1.5,
                number // 4,
            )
            for lot, built, number in zip(
                lots.tolist(),
                (luck_at(lots, 6) < BUILT_SHARE).tolist(),
                (luck_at(lots, 7) * 1e6).astype(int).tolist(),
                strict=True,
            )
        ]
        free = self._is_free(footprints(props), 0.5)
        return [prop for prop, fits in zip(props, free, strict=True) if fits]

    def _lots_in(self, box: Box) -> Points:
        left, top, right, bottom = box
        corners = np.array([[left], [right]]) + np.array([top, bottom]) * 1j
        turned = corners / self._town_axis
        lots = lattice(
            (turned.real.min(), turned.imag.min(), turned.real.max(), turned.imag.max()), LOT_M
        )
        gaps = lots * LOT_M * self._town_axis - corners.mean()
        reach_m = 0.75 * LOT_M
        near = abs(gaps.real) < (right - left) / 2 + reach_m
        near &= abs(gaps.imag) < (bottom - top) / 2 + reach_m
        return lots.compress(near)

    def _is_garden(self, points: Points) -> Flags:
        lots = np.round(points / self._town_axis / LOT_M)
        return ~np.logical_or(*_streets(lots)) & (luck_at(lots, 6) >= BUILT_SHARE)

    def _is_free(self, shapes: Shapes, margin_m: Floats | float) -> Flags:
        free = self.land.is_free(shapes, margin_m)
        free[self._plots.query(shapes, "dwithin", margin_m)[0]] = False
        return free


def _streets(lots: Points) -> tuple[Flags, Flags]:
    """Which lots a street runs down, and which it runs across."""
    return lots.real % BLOCK_LOTS[0] == 0, lots.imag % BLOCK_LOTS[1] == 0
