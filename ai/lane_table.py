"""The lanes of every route in a race, laid end to end, so that all drivers read them at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ai.corners import to_brakes_m
from ai.lanes import SIDE, Lanes, LaneSpeeds
from ai.push_plan import PushCues
from maps.road.route import SEARCH, Route
from rules.arrays import Floats, Ints, Points

_COARSE = 4
_NEVER_NEAREST = 1e30


class RouteSpans(NamedTuple):
    """Where some routes lie in the lane table. The last axis of an argument runs over them."""

    first: Ints | None
    """None where one route is the whole lane table."""
    samples: Ints
    step_m: Floats
    length_m: Floats

    def sample(self, station_m: Floats) -> Ints:
        """The sample nearest to each station, counted from the start of its own route."""
        return np.rint(station_m / self.step_m).astype(np.intp) % self.samples

    def placed(self, sample: Ints) -> Ints:
        """The index of such a sample in the lane table."""
        return sample if self.first is None else sample + self.first

    def at(self, station_m: Floats) -> Ints:
        """The index of the sample that is nearest to each station."""
        return self.placed(self.sample(station_m))

    @staticmethod
    def of(routes: Sequence[Route], which: Ints) -> "RouteSpans":
        """One route alone needs no axis, and NumPy is twice as quick without it."""
        samples = np.array([len(route) for route in routes])
        step_m, length_m = np.array([(route.step_m, route.length_m) for route in routes]).T
        if len(routes) == 1:
            return RouteSpans(None, samples.reshape(()), step_m.reshape(()), length_m.reshape(()))
        first = samples.cumsum() - samples
        return RouteSpans(first[which], samples[which], step_m[which], length_m[which])


class LaneTable:
    """A route's arrays are [index], its lanes' [lane, index], and speeds [car, sample, lane]."""

    def __init__(self, car_lanes: Sequence[tuple[Lanes, LaneSpeeds]]) -> None:
        """`car_lanes` are each car's lanes, and its speeds on them."""
        known = list(dict.fromkeys(lanes for lanes, _ in car_lanes))
        routes = [lanes.route for lanes in known]
        self.cars = np.arange(len(car_lanes))
        self.route_of = np.array([known.index(lanes) for lanes, _ in car_lanes])
        self.routes_part = len(routes) > 1
        self.routes = RouteSpans.of(routes, np.arange(len(routes)))
        self.own = RouteSpans.of(routes, self.route_of)
        first_m = [lanes.corners[0][:2] if lanes.corners else (0.0, 0.0) for lanes in known]
        self.first_braking_m, self.first_apex_m = np.array(first_m)[self.route_of].T
        """Where each car first brakes and first clips an apex, after the start."""
        self.to_brakes_m = np.hstack([to_brakes_m(each.corners, each.route) for each in known])
        self.points = np.hstack([route.points for route in routes])
        self.backward = np.hstack([route.backward for route in routes])
        self.room_m = np.hstack([(route.left_m, route.right_m) for route in routes])
        self.left_m: Floats = self.room_m[0]
        self.right_m: Floats = self.room_m[1]
        self.lane_offset_m = np.hstack([lanes.offset_m for lanes in known])
        self.lane_points = np.hstack([lanes.points for lanes in known]).ravel()
        self.lane_backward = np.hstack([lanes.directions for lanes in known]).ravel().conj()
        self.lane_heading = -np.angle(self.lane_backward)
        self.lane_curvature = np.hstack([lanes.curvature for lanes in known]).ravel()
        self.lane_starts = np.arange(len(SIDE)) * len(self.points)
        """Add an index to one of these, to find that spot of the lane in the last four."""
        longest = max(map(len, routes))
        self._around = np.vstack([route.around for route in routes])
        self._landmarks = np.array([_landmarks(route, longest) for route in routes])
        self.safe_mps = np.zeros((len(car_lanes), longest, 2 * len(SIDE)))
        """The lanes without Push, and then the same lanes with it."""
        self.safe_rise_mps = np.zeros_like(self.safe_mps)
        """How much the safe speed rises from each sample to the next."""
        rows = len(car_lanes) * longest
        self.cues = PushCues(*np.zeros((2, rows), bool), *np.zeros((2, rows)))
        self.lost_s = np.zeros((len(car_lanes), 2 * longest, len(SIDE)))
        self.flying_mps = np.zeros((len(car_lanes), longest))
        """Each car's speed on the racing line, on a flying lap."""
        self.car_starts = self.cars * longest
        """Add a sample to one of these, for a car's row in `cues`, `flying_mps` or `safe_rows`."""
        self.safe_rows = self.safe_mps.reshape(-1, 2 * len(SIDE))
        self.lost_rows = self.lost_s.reshape(-1, len(SIDE))
        for car, (_, speeds) in enumerate(car_lanes):
            self.copy_speeds(car, speeds)

    def copy_speeds(self, car: int, speeds: LaneSpeeds) -> None:
        samples, first = speeds.safe_mps.shape[1], self.car_starts[car]
        safe_mps = np.hstack((speeds.safe_mps.T, speeds.pushed_mps.T))
        self.safe_mps[car, :samples] = safe_mps
        self.safe_rise_mps[car, :samples] = np.roll(safe_mps, -1, axis=0) - safe_mps
        self.lost_s[car, : 2 * samples] = speeds.lost_s.T
        self.flying_mps[car, :samples] = speeds.flying_mps[0]
        for everyones, own in zip(self.cues, speeds.cues, strict=True):
            everyones[first : first + samples] = own

    def offset_of(self, lane: Ints, index: Ints) -> Floats:
        return self.lane_offset_m.take(self.lane_starts[lane] + index)

    def locate(self, points: Points, near_m: Floats) -> tuple[Floats, Floats, Points]:
        """`Route.locate` on every route, and its `backward` there. Arrays are [point, route]."""
        routes, points = self.routes, points[:, None]
        near = np.rint(near_m / routes.step_m).astype(np.intp)
        gaps = self._around.take(routes.placed(near % routes.samples), axis=0) - points[..., None]
        best = near + SEARCH[np.abs(gaps).argmin(axis=2)]
        index, step_m = routes.placed(best % routes.samples), routes.step_m
        local = (points - self.points[index]) * (backward := self.backward[index])
        along_m = np.minimum(np.maximum(local.real, -step_m), step_m)
        return best * step_m + along_m, local.imag, backward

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
