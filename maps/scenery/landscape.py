"""All the scenery of a course. Trees and streets have no end, so they are worked out on demand."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np
import shapely

from maps.course import Course
from maps.geometry.shapes import Shapes, as_spots
from maps.scenery.land import Land
from maps.scenery.props import Prop, PropKind, footprints, place_props
from maps.scenery.scatter import Box, lattice, luck_at, waves
from maps.scenery.settings import Setting
from rules.arrays import Flags, Floats, Points


class Species(Enum):
    OAK = auto()
    BIRCH = auto()
    MAPLE = auto()
    PINE = auto()
    SNOWY_PINE = auto()
    PALM = auto()
    SCRUB = auto()
    ROCK = auto()
    BOULDER = auto()


class Tree(NamedTuple):
    species: Species
    centre: complex
    radius_m: float


class Woodland(NamedTuple):
    species: tuple[Species, ...]
    """Neighbours in this list grow together. The last also grows on patches of grass."""
    thickest: float
    """The share of places that hold a tree in the heart of a wood."""
    thinnest: float


WOODLANDS = {
    Setting.PARK: Woodland(
        (Species.PINE, Species.PINE, Species.OAK, Species.OAK, Species.BIRCH, Species.MAPLE),
        0.95,
        0.025,
    ),
    Setting.WINTER: Woodland((Species.BOULDER, *[Species.SNOWY_PINE] * 7, Species.PINE), 0.9, 0.03),
    Setting.DESERT: Woodland((*[Species.ROCK] * 2, *[Species.SCRUB] * 2, Species.PALM), 0.35, 0.04),
    Setting.TOWN: Woodland((Species.OAK, Species.OAK, Species.BIRCH, Species.PALM), 0.8, 0.45),
    Setting.WASTE: Woodland((Species.BOULDER,), 0.05, 0.0),
}
LAWN_SHARE = 0.3
TREE_SPACING_M = 7.0
TREE_RADII_M = np.array([2.6, 3.3, 4.0, 4.8])
SMALL_SPECIES = {Species.SCRUB: 0.5, Species.ROCK: 0.6, Species.BOULDER: 0.6}

LOT_M = 16.0
BLOCK_LOTS = (6, 4)
"""A town block's length and breadth, counting the street along one side of each."""
BUILT_SHARE = 0.86


class TreeSites(NamedTuple):
    """Places where a tree might stand."""

    woodland: Woodland
    centres: Points
    radii_m: Floats
    luck: Floats
    sprouts: Flags
    """Where the wood is thick enough for one."""
    blend: Floats
    """The blend runs from 0 for the woodland's first species to 1 for its last."""

    def trees(self, grows: Flags) -> list[Tree]:
        kinds = (np.clip(self.blend[grows], 0, 0.999) * len(self.woodland.species)).astype(int)
        species = [self.woodland.species[kind] for kind in kinds]
        return [
            Tree(each, centre, radius_m * SMALL_SPECIES.get(each, 1.0))
            for each, centre, radius_m in zip(
                species, self.centres[grows].tolist(), self.radii_m[grows].tolist(), strict=True
            )
        ]


def tree_sites(woodland: Woodland, box: Box, coarseness: int) -> TreeSites:
    places = lattice(box, TREE_SPACING_M * coarseness)
    luck, east, south, size, whim = luck_at(places, np.arange(1, 6)[:, None])
    centres = (places + 0.8 * (east + 1j * south)) * TREE_SPACING_M * coarseness
    wooded = np.clip(waves(centres) * 4 - 0.1, 0, 1)
    share = woodland.thinnest + (woodland.thickest - woodland.thinnest) * wooded
    radii_m = TREE_RADII_M[(size * len(TREE_RADII_M)).astype(int)] * coarseness
    blend = 0.2 + 0.6 * (waves(centres * 0.6j + 500) + whim)
    return TreeSites(woodland, centres, radii_m, luck, luck < share, blend)


class Landscape:
    def __init__(self, course: Course) -> None:
        self.land = Land(course.forward)
        self.props = place_props(course, self.land)
        self._plots = shapely.STRtree(footprints(self.props))
        self._town_axis = complex(course.forward.road.directions[0])

    def stands(self) -> Points:
        """The places from which people watch."""
        kinds = (PropKind.STAND, PropKind.SPECTATORS)
        return np.array([prop.centre for prop in self.props if prop.kind in kinds], complex)

    def props_in(self, box: Box) -> list[Prop]:
        """Every prop that touches the box, in an order that does not depend on the box."""
        placed = [self.props[number] for number in np.sort(self._plots.query(shapely.box(*box)))]
        return placed + self._houses_in(box) if self.land.setting is Setting.TOWN else placed

    def trees_in(self, box: Box, coarseness: int = 1) -> list[Tree]:
        """Every tree whose trunk is in the box, and a few more, from north to south.

        For a view from far away, the same woods have trees `coarseness` times as wide and fewer.
        """
        sites = tree_sites(WOODLANDS[self.land.setting], box, coarseness)
        centres = sites.centres
        lawn = shapely.contains_xy(self.land.lawns, centres.real, centres.imag)
        grows = np.where(lawn, sites.luck < LAWN_SHARE, sites.sprouts)
        if self.land.setting is Setting.TOWN:
            grows &= lawn | self._is_garden(centres)
        if not grows.any():
            return []
        grows[grows] = self._is_free(as_spots(centres[grows]), sites.radii_m[grows])
        return sites._replace(blend=sites.blend + lawn).trees(grows)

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
