"""What lies under the cars on a drawn circuit."""

from functools import cached_property

import numpy as np

from maps.course import Deck, Region
from maps.patches import Patches
from maps.racing_line import least_curvature
from maps.route import Route
from rules.arrays import Floats, Ints, Points
from rules.cars.spec import CarSpec
from rules.terrain import Surface


class CircuitGround:
    def __init__(
        self,
        road: Route,
        way: Route,
        decks: Ints,
        bare: Surface,
        runoff: tuple[Region, ...],
        patches: tuple[Region, ...],
    ) -> None:
        """`way` is the road, less whatever stands on it."""
        self._road, self._way, self._bare = road, way, bare
        self._aloft = decks == Deck.BRIDGE
        self._runoff, self._patches = Patches(runoff), Patches(patches)
        self._plain_m = np.where(
            self._patches.near(road), -1.0, np.minimum(road.left_m, road.right_m)
        )
        """Within this of the centre line there is nothing but pavement."""

    def surface_at(self, points: Points, station_m: Floats, offset_m: Floats) -> Ints:
        samples = self._road.index(station_m)
        surfaces = np.full(len(points), Surface.PAVEMENT.value, dtype=np.intp)
        doubtful = (np.abs(offset_m) > self._plain_m[samples]).nonzero()[0]
        if len(doubtful):
            surfaces[doubtful] = self._look_up(
                points[doubtful], samples[doubtful], offset_m[doubtful]
            )
        return surfaces

    def route_for(self, car: CarSpec) -> Route:
        return self._racing_line

    @cached_property
    def _racing_line(self) -> Route:
        return least_curvature(self._way)

    def _look_up(self, points: Points, samples: Ints, offset_m: Floats) -> Ints:
        surfaces = np.full(len(points), self._bare.value, dtype=np.intp)
        self._runoff.cover(points, surfaces)
        road = self._road
        on_road = (-road.left_m[samples] <= offset_m) & (offset_m <= road.right_m[samples])
        surfaces[on_road] = Surface.PAVEMENT
        self._patches.cover(points, surfaces)
        surfaces[self._aloft[samples]] = Surface.PAVEMENT
        return surfaces
