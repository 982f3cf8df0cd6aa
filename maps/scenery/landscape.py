"""All the scenery of a course. Woods and fields have no end, so they are worked out on demand."""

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
from maps.scenery.scatter import Box
from maps.scenery.woods import AVENUE_ROOM, Tree, avenue_sites, tree_sites, trees_within
from rules.arrays import Flags, Floats, Points

LAWN_SHARE = 0.3


class Landscape:
    def __init__(self, course: Course) -> None:
        self.land = land = Land(course.forward)
        self.props = place_props(course, land)
        self._plots = shapely.STRtree(footprints(self.props))
        self._avenue = self._plant(land.setting.avenue) if land.setting.avenue else []
        self.countryside = None
        """It fills the land that the roadside's props leave, if the setting has a plan."""
        if plan := land.setting.plan:
            axis = complex(course.forward.road.directions[0])
            parcels = Parcels(plan, land.arena, land.reserved(), axis)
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
        if not grows.any():
            return []
        grows[grows] = self._is_free(as_spots(centres[grows]), sites.radii_m[grows])
        return sites._replace(blend=sites.blend + lawn).trees(grows)

    def _plant(self, avenue: Avenue) -> list[Tree]:
        sites = avenue_sites(avenue, self.land.arena)
        free = self._is_free(as_spots(sites.centres), sites.radii_m * AVENUE_ROOM)
        return sites.trees(sites.sprouts & free)

    def _is_free(self, shapes: Shapes, margin_m: Floats | float) -> Flags:
        free = self.land.is_free(shapes, margin_m)
        free[self._plots.query(shapes, "dwithin", margin_m)[0]] = False
        return free
