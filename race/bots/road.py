"""The road ahead of a bot: the line that a person is shown, and the grip along it."""

import numpy as np

from ai.bot import ROAD_AHEAD_M, ROAD_STEP_M, RoadPoint
from ai.lanes import SAFE_LANE, Lanes
from physics.envelope import WINGS_MPS
from physics.limits import limits_on
from rules.cars.spec import CarSpec
from rules.terrain import Surface

_DISTANCES_M = np.arange(0.0, ROAD_AHEAD_M + ROAD_STEP_M, ROAD_STEP_M)
_LABELS = [surface.label for surface in Surface]


class RoadAhead:
    def __init__(self, lanes: Lanes) -> None:
        self._route = route = lanes.route
        offset_m = lanes.offset_m[SAFE_LANE]
        self._points, self._directions = lanes.points[SAFE_LANE], lanes.directions[SAFE_LANE]
        self._curvature, self._surfaces = lanes.curvature[SAFE_LANE], lanes.surfaces[SAFE_LANE]
        self._shape = np.array([self._curvature, route.left_m + offset_m, route.right_m - offset_m])
        self._spec: CarSpec | None = None

    def ahead(
        self, station_m: float, here: complex, back: complex, spec: CarSpec
    ) -> tuple[RoadPoint, ...]:
        """`back` turns the map's directions into the car's. `spec` is the car as it drives now."""
        if spec is not self._spec:
            self._refit(spec)
        sample, share = np.divmod((station_m + _DISTANCES_M) / self._route.step_m, 1.0)
        before = sample.astype(np.intp) % len(self._route)
        after = (before + 1) % len(self._route)
        points, directions, shape = (
            each[..., before] * (1 - share) + each[..., after] * share
            for each in (self._points, self._directions, self._shape)
        )
        seen = (points - here) * back
        figures = np.array(
            [_DISTANCES_M, seen.real, seen.imag, np.angle(directions * back), *shape]
        )
        surfaces = [_LABELS[surface] for surface in self._surfaces[before].tolist()]
        return tuple(map(RoadPoint, *figures.tolist(), surfaces, *self._grips[:, before].tolist()))

    def _refit(self, spec: CarSpec) -> None:
        limits = limits_on(spec, self._surfaces)
        winged = limits.fast_grip_mps2 > np.abs(self._curvature) * WINGS_MPS**2
        grip = np.where(winged, limits.fast_grip_mps2, limits.slow_grip_mps2)
        self._spec, self._grips = spec, np.array([grip, limits.full_brake_mps2])
