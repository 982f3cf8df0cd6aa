"""The marshals: short cuts, wrong ways, and putting cars back on the road."""

import numpy as np
from msgspec import Struct

from ai.drivers import AIDrivers
from maps.course import Course
from physics.controls import ControlBank
from physics.fleet import Fleet
from race.frames.frame import Notice
from race.timing.timekeeper import Timekeeper, crossed
from rules.arrays import Flags, Floats, Ints, all_zero, any_of
from rules.events import Event, Recovery, ShortCut
from rules.motion import Motion

HELD_S = 1.5
"""A car that is put back waits this long, and then starts from rest."""
GHOST_S = 3.0
"""It touches no other car for this long after that, and until it has clear road around it."""
ROLLING_START = 0.55
"""A spare joins at this share of the speed of a flying lap."""
CLEAR_M = 9.0
CLEAR_S = 1.2
MISSED_BY_M = 8.0
FETCH_AFTER_S = 3.0
"""A car that has missed a gate, or lies on its back, is fetched after this long."""
WRONG_WAY_S = 0.8
STUCK_S = 2.5
STUCK_MPS = 2.0
WAITING_S = 1.2
"""Waiting counts for no longer than this: enough for a yellow flag, with time left to drive off."""
ROLLING_MPS = 0.5
RETIRE_AFTER_S = 60.0
"""An AI car that passes no gate for this long cannot get round."""
CRAWL_MPS = 4.0
"""Where routes part and gates are far apart, it has as long as it takes to crawl to the next."""


class MarshalState(Struct):
    """What the marshals keep in mind about each car."""

    missed: Flags
    stranded_s: Floats
    wrong_way_s: Floats
    slow_s: Floats
    released_s: Floats
    """The time when a car that was put back may drive off."""
    told: Ints
    """A `Notice` from race control."""

    @staticmethod
    def fresh(count: int) -> "MarshalState":
        stranded_s, wrong_way_s, slow_s, released_s = np.zeros((4, count))
        missed, told = np.zeros(count, bool), np.zeros(count, np.intp)
        return MarshalState(missed, stranded_s, wrong_way_s, slow_s, released_s, told)


class Marshals:
    def __init__(
        self,
        course: Course,
        fleet: Fleet,
        timekeeper: Timekeeper,
        ai_drivers: AIDrivers,
        watch: MarshalState,
    ) -> None:
        self.watch = watch
        self._course = course
        self._fleet = fleet
        self._timekeeper = timekeeper
        self._ai_drivers = ai_drivers
        self._gate_decks = course.decks[course.road.index(course.gates.station_m)]
        gaps_m = np.diff(course.gates.station_m, append=course.road.length_m)
        self._patience_s = np.maximum(gaps_m / CRAWL_MPS, RETIRE_AFTER_S)

    def look_for_cuts(self, time_s: float) -> list[Event]:
        """Call this before the timekeepers' check, while they still hold the last positions."""
        timekeeper, watch, off_road = self._timekeeper, self.watch, self._off_road()
        timing, position = timekeeper.timing, self._fleet.state.bodies.position
        if not (any_of(suspect := off_road | watch.missed) and any_of(suspect & timing.racing)):
            return []
        gate, gate_m = timing.gates_passed, timekeeper.gate_station_m(timing.gates_passed)
        before, now = timekeeper.across(np.array([timing.checked_at, position]), gate)
        beyond = (now.imag < 0) & (before.imag < 0)
        missed = beyond & (timing.station_m > gate_m + MISSED_BY_M)
        not_through = ~crossed(before, now)
        missed[self._through_later_gate((off_road & not_through).nonzero()[0])] = True
        if not any_of(missed | watch.missed):
            return []
        came_back = (now.imag > 0) & (np.abs(timing.station_m - gate_m) < MISSED_BY_M * 4)
        came_back &= np.abs(now.real - 0.5) <= 0.5
        missed &= timing.racing & (watch.released_s <= time_s)  # A wreck may coast anywhere.
        fresh = (missed & ~watch.missed).nonzero()[0].tolist()
        watch.missed = missed | (watch.missed & ~came_back & not_through)
        return [ShortCut(time_s, car) for car in fresh]

    def patrol(self, time_s: float, since_s: float, gaining: Flags, controls: ControlBank) -> Flags:
        """Keep the watch, and say which cars must be fetched. Some are `gaining` ground."""
        watch, state = self.watch, self._fleet.state
        slow = abs(state.bodies.velocity) < STUCK_MPS
        if not all_zero(watch.wrong_way_s) or any_of(~(gaining | slow)):
            watch.wrong_way_s = (watch.wrong_way_s + since_s) * self._going_wrong_way()
        if any_of(slow) or not all_zero(watch.slow_s):
            watch.slow_s = (watch.slow_s + since_s) * slow
            if any_of(long := slow & (watch.slow_s > WAITING_S) & self._timekeeper.timing.racing):
                watch.slow_s[long & self._slow_by_choice(controls)] = WAITING_S
        if state.control_checks.crashes or any_of(watch.missed) or not all_zero(watch.stranded_s):
            stranded = watch.missed | (self._fleet.motions() == Motion.OVERTURNED.value)
            watch.stranded_s = (watch.stranded_s + since_s) * (
                stranded & self._timekeeper.timing.racing
            )
        for car in state.ghost.nonzero()[0].tolist():
            racing = self._timekeeper.timing.is_racing(car)
            if racing and time_s > watch.released_s[car] + GHOST_S and self._has_room(car):
                self._fleet.set_ghost(car, ghost=False)
        overdue: Flags = watch.stranded_s > FETCH_AFTER_S
        return overdue

    def out_of_time(self, time_s: float) -> Flags:
        timing = self._timekeeper.timing
        late: Flags = timing.gate_time_s < time_s - RETIRE_AFTER_S
        if any_of(late):
            patience_s = self._patience_s.take(timing.gates_passed - 1, mode="wrap")
            late = timing.gate_time_s < time_s - patience_s
        return late

    def put_back(self, car: int, time_s: float) -> Event:
        """The car is set down at the last gate that it is past, so that it never gains ground."""
        timing, gates = self._timekeeper.timing, self._course.gates
        lap, along_m = divmod(float(timing.station_m[car]), self._course.road.length_m)
        behind = int(lap) * len(gates.left) + int(np.searchsorted(gates.station_m, along_m)) - 1
        behind = min(behind, int(timing.gates_passed[car]) - 1)
        self._set_down(car, self._gate_on_route_m(car, behind))
        timing.station_m[car] = self._timekeeper.gate_station_m(np.array([behind]))[0]
        self.watch.released_s[car] = time_s + HELD_S
        return Recovery(time_s, car)

    def progress_m(self, car: int) -> float:
        """How far the car has fairly come along its own route: short of the gate that is next."""
        passed = self._timekeeper.timing.gates_passed.item(car)
        last_m, next_m = (self._gate_on_route_m(car, gate) for gate in (passed - 1, passed))
        here_m = self._ai_drivers.state.station_m.item(car)
        return last_m if self.watch.missed[car] else max(min(here_m, next_m - CLEAR_M), last_m)

    def send_out(self, car: int, route_m: float, time_s: float) -> None:
        """A spare joins on the move, this far along its route."""
        timing, road, bodies = self._timekeeper.timing, self._course.road, self._fleet.state.bodies
        lanes, speeds = self._ai_drivers.lanes_of(car)
        sample, (lap, along_m) = self._set_down(car, route_m), divmod(route_m, lanes.route.length_m)
        speed_mps = ROLLING_START * speeds.flying_mps[:, sample].min()
        bodies.velocity[car] = speed_mps * lanes.route.directions[sample]
        on_route_m = np.append(lanes.gate_station_m, lanes.route.length_m)
        near_m = np.interp([along_m], on_route_m, [*self._course.gates.station_m, road.length_m])
        station_m, offset_m = road.locate(bodies.position[[car]], near_m + lap * road.length_m)
        timing.station_m[car], timing.offset_m[car] = station_m.item(), offset_m.item()
        self._fleet.set_deck(car, self._course.decks[road.index(station_m)].item())
        self.watch.released_s[car] = time_s

    def _gate_on_route_m(self, car: int, gate: int) -> float:
        """The running distance along the car's route of a gate that is counted from the start."""
        lanes, _ = self._ai_drivers.lanes_of(car)
        lap, index = divmod(gate, len(lanes.gate_station_m))
        return lap * lanes.route.length_m + lanes.gate_station_m.item(index)

    def _set_down(self, car: int, route_m: float) -> int:
        """Put the car on its route as a ghost with a clean slate, and give the route's sample."""
        route, watch = self._ai_drivers.lanes_of(car)[0].route, self.watch
        sample = round(route_m % route.length_m / route.step_m) % len(route)
        point = complex(route.points[sample])
        self._fleet.put(car, point, float(np.angle(route.directions[sample])))
        self._fleet.set_ghost(car, ghost=True)
        self._ai_drivers.restart(car, route_m)
        self._timekeeper.timing.checked_at[car] = point
        watch.missed[car] = watch.stranded_s[car] = watch.wrong_way_s[car] = watch.slow_s[car] = 0
        return sample

    def notices(self) -> Ints:
        watch = self.watch
        notice = watch.told.copy()
        notice[watch.slow_s > STUCK_S] = Notice.STUCK
        notice[self._fleet.state.ghost] = Notice.REJOINING
        notice[watch.wrong_way_s > WRONG_WAY_S] = Notice.WRONG_WAY
        notice[watch.missed] = Notice.SHORT_CUT
        notice[self._fleet.motions() == Motion.OVERTURNED] = Notice.OVERTURNED
        notice[~self._timekeeper.timing.racing] = Notice.NONE
        return notice

    def _slow_by_choice(self, controls: ControlBank) -> Flags:
        """The cars on the road and facing along it that ask for nothing or are rolling on."""
        bodies, timing = self._fleet.state.bodies, self._timekeeper.timing
        onward = self._course.road.onward(bodies.position, timing.station_m)
        facing = np.cos(bodies.heading - np.angle(onward)) > 0.5
        rolling = (bodies.velocity * onward.conj()).real > ROLLING_MPS
        free: Flags = facing & ~self._off_road() & (rolling | (controls.throttle == 0))
        return free

    def _off_road(self) -> Flags:
        timing, road = self._timekeeper.timing, self._course.road
        here = road.index(timing.station_m)
        off: Flags = (timing.offset_m > road.right_m[here]) | (timing.offset_m < -road.left_m[here])
        return off

    def _going_wrong_way(self) -> Flags:
        bodies = self._fleet.state.bodies
        onward = self._course.road.onward(bodies.position, self._timekeeper.timing.station_m)
        backward: Flags = (bodies.velocity * onward.conj()).real < -STUCK_MPS
        return backward & (np.cos(bodies.heading - np.angle(onward)) < -0.5)

    def _through_later_gate(self, cars: Ints) -> list[int]:
        timekeeper, state = self._timekeeper, self._fleet.state
        count = len(self._gate_decks)
        later = timekeeper.timing.gates_passed[cars, None] + np.arange(1, count // 2)
        moves = np.array([timekeeper.timing.checked_at[cars], state.bodies.position[cars]])[
            ..., None
        ]
        who, which = crossed(*timekeeper.across(moves, later)).nonzero()
        through = zip(cars[who].tolist(), later[who, which].tolist(), strict=True)
        return [car for car, gate in through if self._gate_decks[gate % count] & state.deck[car]]

    def _has_room(self, car: int) -> bool:
        """No car is close, or on course to be within the next moments."""
        state = self._fleet.state
        others = self._timekeeper.timing.racing | ~state.ghost
        others[car] = False
        apart = state.bodies.position[others] - state.bodies.position[car]
        parting = state.bodies.velocity[others] - state.bodies.velocity[car]
        soon = np.linspace(0, CLEAR_S, 13)[:, None]
        return bool((np.abs(apart + parting * soon) > CLEAR_M).all())
