"""The lanes of every route in a race, laid end to end, so that all drivers read them at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ai.lanes import SIDE, Lanes, Speeds
from maps.route import SEARCH, Route
from rules.arrays import Floats, Ints, Points

_COARSE = 4
_NEVER_NEAREST = 1e30


class Laps(NamedTuple):
    """Where some routes lie in the atlas. The last axis of what they are given runs over them."""

    first: Ints
    samples: Ints
    step_m: Floats
    length_m: Floats

    def sample(self, station_m: Floats) -> Ints:
        """The nearest to each station, counted from the start of its own route."""
        return np.rint(station_m / self.step_m).astype(np.intp) % self.samples

    def of(self, routes: Ints) -> "Laps":
        """One route alone needs no axis, and NumPy is twice as quick without it."""
        if len(self.first) == 1:
            return Laps._make(figures.reshape(()) for figures in self)
        return Laps._make(figures[routes] for figures in self)

    def at(self, station_m: Floats) -> Ints:
        """The index of that sample in the atlas."""
        return self.sample(station_m) + self.first


class Atlas:
    """A route's arrays are [index], its lanes' [lane, index], and speeds [car, sample, lane]."""

    def __init__(self, homes: Sequence[tuple[Lanes, Speeds]]) -> None:
        """`homes` are each car's lanes, and its speeds on them."""
        known = list(dict.fromkeys(lanes for lanes, _ in homes))
        routes = [lanes.route for lanes in known]
        samples = np.array([len(route) for route in routes])
        self.cars = np.arange(len(homes))
        self.route_of = np.array([known.index(lanes) for lanes, _ in homes])
        laps = Laps(
            samples.cumsum() - samples,
            samples,
            np.array([route.step_m for route in routes]),
            np.array([route.length_m for route in routes]),
        )
        self.routes_part = len(routes) > 1
        self.routes = laps.of(np.arange(len(routes)))
        self.own = laps.of(self.route_of)
        """Each car's route."""
        first_m = [lanes.corners[0][:2] if lanes.corners else (0.0, 0.0) for lanes in known]
        self.first_braking_m, self.first_apex_m = np.array(first_m)[self.route_of].T
        """Each car's, after the start."""
        self.points = np.hstack([route.points for route in routes])
        self.backward = np.hstack([route.backward for route in routes])
        self.room_m = np.hstack([(route.left_m, route.right_m) for route in routes])
        self.left_m: Floats = self.room_m[0]
        self.right_m: Floats = self.room_m[1]
        self.lane_offset_m = np.hstack([lanes.offset_m for lanes in known])
        self.lane_points = np.hstack([lanes.points for lanes in known])
        self.lane_directions = np.hstack([lanes.directions for lanes in known])
        self.lane_curvature = np.hstack([lanes.curvature for lanes in known])
        self.lane_starts = np.arange(len(SIDE)) * len(self.points)
        """Add an index to one of these, and `take` finds that spot of the lane."""
        longest = samples.max()
        self._around = np.vstack([route.around for route in routes])
        self._landmarks = np.array([_landmarks(route, longest) for route in routes])
        self.safe_mps = np.zeros((len(homes), longest, 2 * len(SIDE)))
        """The lanes without Push, and then the same lanes with it."""
        self.cues = np.zeros((len(homes) * longest, 3))
        """A car's sample has a row: whether Push is held, the gauge that it needs, and its rank."""
        self.lost_s = np.zeros((len(homes), 2 * longest, len(SIDE)))
        self.flying_mps = np.zeros((len(homes), longest))
        """On the racing line."""
        self.car_starts = self.cars * longest
        """Likewise for a car's sample, in `flying_mps` or among the rows of `safe_rows`."""
        self.safe_rows = self.safe_mps.reshape(-1, 2 * len(SIDE))
        self.lost_rows = self.lost_s.reshape(-1, len(SIDE))
        for car, (_, speeds) in enumerate(homes):
            self.copy_speeds(car, speeds)

    def copy_speeds(self, car: int, speeds: Speeds) -> None:
        samples, first, cues = speeds.safe_mps.shape[1], self.car_starts[car], speeds.cues
        self.safe_mps[car, :samples] = np.vstack((speeds.safe_mps, speeds.pushed_mps)).T
        self.lost_s[car, : 2 * samples] = speeds.lost_s.T
        self.flying_mps[car, :samples] = speeds.flying_mps[0]
        self.cues[first : first + samples] = np.array([cues.held, cues.gauge, cues.rank]).T

    def locate(self, points: Points, near_m: Floats) -> tuple[Floats, Floats]:
        """`Route.locate` on every route: `near_m` and the results are [point, route]."""
        first, samples, step_m, _ = self.routes
        near, points = np.rint(near_m / step_m).astype(np.intp), points[:, None]
        gaps = self._around.take(near % samples + first, axis=0) - points[..., None]
        best = near + SEARCH[np.abs(gaps).argmin(axis=2)]
        index = best % samples + first
        local = (points - self.points[index]) * self.backward[index]
        return best * step_m + np.minimum(np.maximum(local.real, -step_m), step_m), local.imag

    def rough_stations(self, points: Points) -> Floats:
        """[point, route], for things that have no last station on a route."""
        terms = np.array([points.real, points.imag, np.ones(len(points))]).T
        nearest = (terms @ self._landmarks).argmin(axis=2).T
        station_m: Floats = nearest * (_COARSE * self.routes.step_m)
        return station_m


def _landmarks(route: Route, longest: int) -> Floats:
    """For every few samples, the a, b and c for which ax + by + c is least at the nearest to x, y.

    That is the squared distance, less the part that is the same for all of them.
    """
    points = route.points[::_COARSE]
    terms = np.array([-2 * points.real, -2 * points.imag, np.abs(points) ** 2])
    padded = np.zeros((3, longest // _COARSE + 1))
    padded[2] = _NEVER_NEAREST
    padded[:, : len(points)] = terms
    return padded
