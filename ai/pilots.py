"""The AI drivers of a race. They decide together, ten times a second, for every car."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ai.lanes import SIDE, WIDEST_M, Lanes
from ai.levels import PACE, PACE_SPREAD, Level
from ai.sight import Sight
from ai.steering import DECISION_S, hold_lane
from ai.traffic import Drivers, Traffic, choose
from maps.course import Course
from maps.route import Route
from physics.controls import ControlBank
from physics.drive import Envelope, envelope, full_brake_mps2, pedals_for
from rules.arrays import Floats, Ints, Points
from rules.cars.spec import CarSpec
from rules.motion import Motion

STALLED_MPS = 1.5
STALLED_SHARE = 0.3
"""On ice, say, a car has stalled only below this share of the speed that it could have gained."""
REVERSE_AFTER_S = 0.55
REVERSE_FOR_S = 1.1
CREEP_MPS = 4.0
GIVE_UP_AFTER_S = 6.5
"""With no progress for this long, a driver calls the marshals."""
PROGRESS_M = 5.0
ELSEWHERE_M = 6.0
"""A car this far outside a route's room has gone another way, and is not traffic on it."""
DODGE_COST_S = 0.12
"""What a driver under fire will pay to be off the firer's line."""
IN_LINE_M = 2.5
_PULL_OVER_S = 2.0 * (1 - np.abs(SIDE))
_COARSE = 4


class Minds(Struct):
    """What the drivers remember. Stations are along each car's own route."""

    pace: Floats
    station_m: Floats
    lane: Ints
    furthest_m: Floats
    no_progress_s: Floats
    stalled_s: Floats
    """Counts up while the car cannot move; negative while it backs away."""

    @staticmethod
    def fresh(levels: Sequence[Level | None], station_m: Floats, seed: int) -> "Minds":
        """A person's car gets a rookie, who drives it after the flag."""
        chance, count = random.Random(seed), len(levels)
        known = [level or Level.ROOKIE for level in levels]
        pace = np.array(
            [PACE[level] + PACE_SPREAD[level] * chance.uniform(-1, 1) for level in known]
        )
        lane = np.zeros(count, np.intp)
        return Minds(pace, station_m.copy(), lane, station_m.copy(), *np.zeros((2, count)))


class Group(NamedTuple):
    """The cars that share a route."""

    lanes: Lanes
    cars: Ints
    design: Ints


class Pilots:
    def __init__(self, course: Course, cars: Sequence[CarSpec], minds: Minds) -> None:
        self.minds = minds
        routes = {spec: course.ground.route_for(spec) for spec in dict.fromkeys(cars)}
        self._groups: list[Group] = []
        self._homes: dict[int, tuple[Lanes, int]] = {}
        self._known = list(cars)
        for route in dict.fromkeys(routes.values()):
            designs = [spec for spec in routes if routes[spec] is route]
            members = {car: designs.index(s) for car, s in enumerate(cars) if s in designs}
            lanes = Lanes(course, route, designs)
            self._groups.append(Group(lanes, *np.array([*members.items()], np.intp).T))
            self._homes |= {car: (lanes, design) for car, design in members.items()}

    def lanes_of(self, car: int) -> tuple[Lanes, int]:
        """The car's lanes, and its design's row in their speeds."""
        return self._homes[car]

    def refit(self, car: int, spec: CarSpec) -> None:
        """The driver learns how the damaged car turns, goes and stops. Its limits cap its speed."""
        known = self._known[car]
        spec = replace(spec, top_speed_mph=known.top_speed_mph, look=known.look)
        if spec != known:
            lanes, cars, design = next(group for group in self._groups if car in group.cars)
            design[cars == car] = row = lanes.learn(car, spec)
            self._known[car], self._homes[car] = spec, (lanes, row)

    def restart(self, car: int, station_m: float) -> None:
        minds = self.minds
        minds.station_m[car] = minds.furthest_m[car] = station_m
        minds.lane[car] = minds.no_progress_s[car] = minds.stalled_s[car] = 0

    def decide(self, sight: Sight) -> ControlBank:
        limits, minds = sight.limits, self.minds
        nose = np.exp(1j * sight.heading)
        forward = (sight.velocity * nose.conj()).real
        speed = np.abs(forward)
        travel = np.where(forward > 8.0, sight.velocity, nose)
        has = envelope(limits, speed)
        brake_mps2 = full_brake_mps2(limits)
        steer, target, follow = np.empty((3, len(speed)))
        for lanes, cars, design in self._groups:
            traffic = self._traffic(lanes.route, cars, sight)
            dislike_s = _dislikes(lanes, traffic, cars, sight)
            drivers = Drivers(
                cars, design, minds.lane[cars], minds.pace[cars], brake_mps2[cars], dislike_s
            )
            choice = choose(lanes, traffic, drivers)
            minds.lane[cars], follow[cars] = choice.lane, choice.follow_mps
            steer[cars], target[cars] = hold_lane(
                lanes,
                traffic,
                drivers,
                choice,
                sight.position[cars],
                travel[cars],
                speed[cars],
                Envelope(*(figures[cars] for figures in has)),
            )
        follow = np.where(sight.ghost, np.inf, np.maximum(follow, minds.no_progress_s - 1.0))
        target = np.minimum(np.minimum(target, limits.top_mps * minds.pace), follow)
        change = np.minimum((target - forward) / DECISION_S, limits.drive_mps2 * minds.pace**2)
        throttle, brake = pedals_for(limits, change)
        brake *= forward > STALLED_MPS
        controls = ControlBank(steer, throttle, brake, *np.zeros((2, len(speed)), bool))
        self._get_unstuck(controls, sight, speed, target)
        return controls

    def _traffic(self, route: Route, members: Ints, sight: Sight) -> Traffic:
        near_m = self.minds.station_m
        if len(self._groups) > 1:
            near_m = _nearest_stations(route, sight.position)
            near_m[members] = self.minds.station_m[members]
        station, offset = route.locate(sight.position, near_m)
        self.minds.station_m[members] = station[members]
        moving = sight.velocity * route.directions[route.index(station)].conj()
        solid = ~sight.ghost
        if len(self._groups) > 1:
            here = route.index(station)
            solid &= (
                np.maximum(offset - route.right_m[here], -offset - route.left_m[here]) < ELSEWHERE_M
            )
        traffic = Traffic(station, offset, moving.real, moving.imag, solid)
        return _with_debris(route, traffic, sight.debris) if len(sight.debris) else traffic

    def _get_unstuck(
        self, controls: ControlBank, sight: Sight, speed: Floats, target: Floats
    ) -> None:
        """Back away first, and call the marshals last. A bouncing car has speed but no progress."""
        minds = self.minds
        onward = minds.station_m > minds.furthest_m + PROGRESS_M
        minds.furthest_m = np.where(onward, minds.station_m, minds.furthest_m)
        driving = (sight.motion == Motion.DRIVING) & ~sight.held
        waiting = driving | ((speed < CREEP_MPS) & ~sight.held)
        minds.no_progress_s = (minds.no_progress_s + DECISION_S * waiting) * ~onward
        backing = minds.stalled_s < -DECISION_S / 2
        crawl_mps = np.minimum(
            STALLED_MPS, STALLED_SHARE * REVERSE_AFTER_S * sight.limits.drive_mps2
        )
        stalled = (speed < crawl_mps) & (target > STALLED_MPS) & driving
        minds.stalled_s = (minds.stalled_s + DECISION_S) * (backing | stalled)
        minds.stalled_s[minds.stalled_s > REVERSE_AFTER_S] = -REVERSE_FOR_S
        if np.count_nonzero(backing):
            controls.steer[backing] = -np.sign(controls.steer[backing])
            controls.throttle[backing], controls.brake[backing] = 0.0, 1.0
        controls.recover = (minds.no_progress_s > GIVE_UP_AFTER_S) | (
            sight.motion == Motion.OVERTURNED
        )


def _dislikes(lanes: Lanes, traffic: Traffic, cars: Ints, sight: Sight) -> Floats | float:
    """A driver under fire leaves the firer's line, and one who is out makes for the roadside."""
    cost_s: Floats | float = 0.0
    if sight.threat is not None:
        firer = sight.threat[cars]
        offset_m = lanes.offset_m[:, lanes.route.index(traffic.station_m[cars])]
        in_line = (np.abs(offset_m - traffic.offset_m[firer]) < IN_LINE_M) & (firer >= 0)
        cost_s = in_line.T * DODGE_COST_S
    if sight.out is not None:
        cost_s = cost_s + sight.out[cars, None] * _PULL_OVER_S
    return cost_s


def _with_debris(route: Route, traffic: Traffic, debris: Points) -> Traffic:
    """Each piece is given the room of a standing car."""
    station, offset = route.locate(debris, _nearest_stations(route, debris))
    still = np.zeros(len(debris))
    pieces = station, offset, still, still, np.abs(offset) < WIDEST_M
    return Traffic._make(np.concatenate(pair) for pair in zip(traffic, pieces, strict=True))


def _nearest_stations(route: Route, position: Points) -> Floats:
    """For cars that follow some other route, and so have no last station on this one."""
    nearest = np.abs(route.points[::_COARSE] - position[:, None]).argmin(axis=1)
    station_m: Floats = nearest * (_COARSE * route.step_m)
    return station_m
