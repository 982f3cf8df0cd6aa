"""A circuit's racing lines. Each car goes round a patch on the road only if that is quicker."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from maps.geometry.lap_samples import extended, runs
from maps.road.clearance import tapered
from maps.road.obstacles import Span, widest_passage
from maps.road.racing_line import EDGE_MARGIN_M, least_curvature, straightest_offsets
from maps.road.route import Route
from maps.road.surface_costs import WORSE_FROM, SurfaceCosts
from rules.arrays import Flags, Floats, Ints
from rules.cars.spec import CarSpec
from rules.terrain import Surface

FEELER_M = 0.5
"""The road is tried for patches at this spacing."""
BERTH_M = 1.0
"""A line keeps this far from a patch, besides its usual margin."""
LEAST_GAP_M = 1.5
EVEN_S = 0.05
"""With less than this to choose, a car goes round: its other lanes are then clear too."""


class RacingLines:
    def __init__(
        self, way: Route, patched: Flags, surface_at: Callable[[Ints, Floats], Ints]
    ) -> None:
        """`surface_at` takes samples and offsets. Only `patched` samples may not be pavement."""
        self._way, self._patched, self._surface_at = way, patched.nonzero()[0], surface_at
        self._lines: dict[bytes, Route] = {}
        self._offsets: dict[bytes, Floats] = {}

    def line_for(self, car: CarSpec) -> Route:
        way = self._way
        room = np.array([way.left_m, way.right_m])
        if len(self._patched):
            room = self._quickest_room(room, SurfaceCosts.of(car))
        if (key := room.tobytes()) not in self._lines:
            self._lines[key] = least_curvature(Route(way.points, *tapered(room, way.step_m)))
        return self._lines[key]

    @cached_property
    def _across_m(self) -> Floats:
        return np.arange(-self._way.left_m.max(), self._way.right_m.max() + FEELER_M, FEELER_M)

    @cached_property
    def _surfaces(self) -> Ints:
        """[sample, feeler]. Beyond the way's edges it is called pavement."""
        way, across_m = self._way, self._across_m
        surfaces = np.full((len(way), len(across_m)), Surface.PAVEMENT.value, np.intp)
        inside = (-way.left_m[:, None] <= across_m) & (across_m <= way.right_m[:, None])
        row, feeler = inside[self._patched].nonzero()
        samples = self._patched[row]
        surfaces[samples, feeler] = self._surface_at(samples, across_m[feeler])
        return surfaces

    def _quickest_room(self, room: Floats, costs: SurfaceCosts) -> Floats:
        """Time laps through, left of, right of and between all patches; keep the best at each."""
        bad = costs.slowness[self._surfaces] > costs.slowness[Surface.PAVEMENT] * WORSE_FROM
        bad = np.any([np.roll(bad, by, axis=0) for by in range(-2, 3)], axis=0)
        patches = runs(bad.any(axis=1))
        if not patches:
            return room
        trials = np.array([room] * 4)
        for samples in patches:
            gaps = [self._gaps(sample, bad[sample]) for sample in samples.tolist()]
            for trial, past in zip(trials[1:], _ways_past(gaps), strict=True):
                low, high = np.array(past).T
                shared_m = np.minimum(high[1:], high[:-1]) - np.maximum(low[1:], low[:-1])
                if shared_m.min() > LEAST_GAP_M:
                    trial[:, samples] = -low, high
        seconds = np.array([self._seconds(trial, costs) for trial in trials])
        best = room.copy()
        for samples, stretch in zip(patches, _stretches(patches, len(self._way)), strict=True):
            taken_s = seconds[:, stretch].sum(axis=1)
            taken_s[(trials[:, :, samples] == room[:, samples]).all(axis=(1, 2))] += EVEN_S
            best[:, samples] = trials[taken_s.argmin()][:, samples]
        return best

    def _gaps(self, sample: int, bad: Flags) -> list[Span]:
        edges = np.flatnonzero(np.diff(bad, prepend=False, append=False)).reshape(-1, 2)
        lows = [-self._way.left_m[sample], *(self._across_m[edges[:, 1] - 1] + BERTH_M)]
        highs = [*(self._across_m[edges[:, 0]] - BERTH_M), self._way.right_m[sample]]
        return list(zip(lows, highs, strict=True))

    def _seconds(self, room: Floats, costs: SurfaceCosts) -> Floats:
        way = self._way
        if (key := room.tobytes()) not in self._offsets:
            left, right = tapered(room, way.step_m) - EDGE_MARGIN_M
            self._offsets[key] = straightest_offsets(way, -left, right)
        offset_m = self._offsets[key]
        feeler = np.searchsorted(self._across_m, offset_m).clip(max=len(self._across_m) - 1)
        return costs.seconds_along(
            way.beside(offset_m), self._surfaces[np.arange(len(way)), feeler]
        )


def _ways_past(gaps: list[list[Span]]) -> list[list[Span]]:
    left, right = [each[0] for each in gaps], [each[-1] for each in gaps]
    return [left, right, list(widest_passage(gaps).gaps)]


def _stretches(patches: list[Ints], count: int) -> list[Ints]:
    """The lap shared out among the patches: each has it half way to its neighbours."""
    between = [
        (int(patches[(n + 1) % len(patches)][0]) - int(run[-1]) - 1) % count
        for n, run in enumerate(patches)
    ]
    return [
        extended(run, between[n - 1] // 2, between[n] // 2, count) for n, run in enumerate(patches)
    ]
