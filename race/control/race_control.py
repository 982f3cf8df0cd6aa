"""Race control: it watches the start, shows the flags, and sends out the Safety Car."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ai.driver_view import DriverView, Obstacles
from ai.steering import DECISION_TICKS
from maps.course import Course
from physics.fleet import Fleet
from race.control import jump_starts, stewards
from race.control.flags import flags_for, is_dangerous, stricken
from race.control.safety_car_driver import CRUISE_MPS, SafetyCar
from race.control.safety_car_period import SafetyCarPeriod
from race.control.state import Phase
from race.frames.frame import Flag, PitPhase
from race.seats import as_driven, controllers_of
from race.setup import Setup
from race.state import RaceState
from rules.arrays import Flags, Floats, any_of
from rules.events import Event, Penalty
from rules.motion import Motion
from rules.phrases import Phrase, phrase
from rules.terrain import Surface
from rules.weather import Sky

FLAG_TICKS = 5 * DECISION_TICKS
QUIET_S = 300.0
"""After a restart, the Safety Car stays in for this long."""
QUEUE_GAP_M, QUEUE_HEADWAY_S = 8.0, 0.3
"""How a car keeps its place in the queue."""


class _Queueing(NamedTuple):
    braking_mps2: float
    giving_back_mps: float
    give_back_s: float
    limping_mps: float
    """A car whose top speed is under this cannot keep up."""


ON_A_CIRCUIT = _Queueing(8.0, 12.0, stewards.GIVE_BACK_S, CRUISE_MPS)
ON_PAINT = _Queueing(2.5, 5.0, 40.0, CRUISE_MPS / 2)
"""Brakes and pace are less on loose ground, and another route may put a car far ahead."""


class RaceControl:
    def __init__(
        self, course: Course, setup: Setup, race: RaceState, fleet: Fleet, sky: Sky
    ) -> None:
        self.state = race.control
        self._course, self._setup, self._race = course, setup, race
        self._fleet, self._sky = fleet, sky
        self._queueing = ON_PAINT if course.painted else ON_A_CIRCUIT
        self._flying = any_of(self.state.flag != Flag.NONE)

    @property
    def neutral(self) -> bool:
        """The race is being run behind the Safety Car."""
        return self.state.neutral

    @property
    def safety_car_out(self) -> bool:
        return self.state.safety.phase is not Phase.PARKED

    @property
    def limit_mps(self) -> Floats | None:
        """What each AI driver keeps under. None while the race is on."""
        if not (self.neutral and self._period):
            return None
        limit = self._period.limit_mps(self._race.time_s)
        limit[[debt.car for debt in self.state.debts]] = self._queueing.giving_back_mps
        return limit

    def penalise(self, car: int, offence: Phrase, seconds: float = 0.0, fine: int = 0) -> Penalty:
        self.state.penalty_s[car] += seconds
        self.state.fines[car] += fine
        return Penalty(self._race.time_s, car, offence, seconds, fine)

    def call_out(self) -> list[Event]:
        """Send out the Safety Car, if there is a pit lane for it and enough of the race is left."""
        if self.safety_car_out or self.neutral or not self._period:
            return []
        events = self._period.begin(self._race.time_s)
        self._show_flags()
        return events

    def watch_start(self, lights: int) -> list[Event]:
        """Call it at each tick on the grid of a Grand Prix, and at lights out."""
        race = self._race
        if race.tick == 0:
            jump_starts.let_go(
                race, as_driven(self._setup, controllers_of(self._setup, race.swapped, ()))
            )
        if race.tick == 0 or race.orders.on:
            return []
        jumped = jump_starts.watch_grid(race, lights)
        if any_of(self.state.jumped):
            self._fleet.step(jump_starts.creeping(race), self._race.time_s)
        offence = phrase("offence.jump_start")
        return [self.penalise(car, offence, jump_starts.JUMP_PENALTY_S) for car in jumped]

    def drive_safety_car(self) -> None:
        """Call it before each step of the world, while the Safety Car is out."""
        assert self._period
        self._period.car.drive()

    def judge_contacts(self, events: Sequence[Event]) -> list[Event]:
        """Call it after each step in which the Safety Car is driven."""
        return [self.penalise(*offence) for offence in stewards.strikes(self._race, events)]

    def patrol(self, seen: Sequence[Event]) -> list[Event]:
        """Call it at each decision, with the timekeepers' events."""
        busy = self.neutral or self.safety_car_out or self.state.debts
        events = self._run_spell(self._period, seen) if busy and self._period else []
        if events or self._race.tick % FLAG_TICKS == 0:
            self._show_flags()
            events += self.call_out() if self._needs_safety_car() else []
        return events

    def brief(self, view: DriverView) -> DriverView:
        """Add what the flags tell the AI. In a quick race a yellow flag is only a warning."""
        flag, safety = self.state.flag, self.state.safety
        if not self._flying:
            return view
        if (limit_mps := self.limit_mps) is None:
            yellow, blue = flag == Flag.YELLOW.value, flag == Flag.BLUE.value
            return view._replace(
                yielding=blue if any_of(blue) else None,
                wary=yellow if any_of(yellow) else None,
                no_passing=yellow if self._setup.grand_prix and any_of(yellow) else None,
            )
        if self._course.painted:  # The car ahead may be on another route, and out of sight.
            queued_mps = np.minimum(limit_mps, self._following_mps())
            limit_mps = np.where(self._race.pits.in_lane, limit_mps, queued_mps)
        return view._replace(
            limit_mps=limit_mps,
            no_passing=flag == Flag.SAFETY_CAR,
            obstacles=Obstacles(safety.position, safety.velocity) if safety.leads else None,
            out=self._race.timing.retired | (self._race.marshals.told > 0) | self._limping(),
        )

    def queue_mps(self, car: int) -> float:
        """The most at which a person stays behind the Safety Car and everyone in its queue."""
        if not self.neutral or self._race.pits.in_lane[car]:
            return math.inf
        return min(self._following_mps().item(car), self._cap_mps(car))

    def _following_mps(self) -> Floats:
        """The most at which each car stays behind those ahead of it on the lap, by any route."""
        race, safety = self._race, self.state.safety
        station_m, speed = race.timing.station_m, np.abs(race.fleet.bodies.velocity)
        ahead = self._sound() & (speed > stewards.AILING_MPS) & (race.marshals.told == 0)
        counts = np.append(ahead, safety.leads) & ~np.eye(len(speed), len(speed) + 1, dtype=bool)
        their_mps = np.append(speed, np.abs(safety.velocity))
        where_m = np.append(station_m, safety.station_m)
        gap_m = (where_m - station_m[:, None]) % self._course.road.length_m
        spare_m = gap_m - QUEUE_GAP_M - QUEUE_HEADWAY_S * speed[:, None]
        follow = np.sqrt(np.maximum(their_mps**2 + 2 * self._queueing.braking_mps2 * spare_m, 0.0))
        least: Floats = follow.min(axis=1, initial=np.inf, where=counts)
        return np.maximum(least, stewards.AILING_MPS + 1)

    @cached_property
    def _period(self) -> SafetyCarPeriod | None:
        course = self._course
        if course.pit is None:
            return None
        car = SafetyCar(course, course.pit, self._fleet, self.state.safety)
        return SafetyCarPeriod(self._race, car, course.road.length_m, self._setup.laps)

    def _cap_mps(self, car: int) -> float:
        limit = self.limit_mps
        return math.inf if limit is None else float(limit[car])

    def _on_road(self) -> Flags:
        return self._race.timing.racing & ~self._race.pits.in_lane

    def _limping(self) -> Flags:
        """They cannot keep up with the Safety Car, so they pull over and may be passed."""
        return self._fleet.limits.top_mps < self._queueing.limping_mps

    def _sound(self) -> Flags:
        """The cars on the road, under control, able to keep up and not bound for the pits."""
        race, cars = self._race, self._race.fleet
        steady = (self._fleet.motions() == Motion.DRIVING) & ~self._limping()
        if not self._course.painted:  # There any ground may be the road.
            steady &= cars.surface == Surface.PAVEMENT
        sound: Flags = self._on_road() & steady & ~cars.ghost & (race.pits.phase < PitPhase.LANE_IN)
        return sound

    def _run_spell(self, period: SafetyCarPeriod, seen: Sequence[Event]) -> list[Event]:
        race, time_s, on_road = self._race, self._race.time_s, self._on_road()
        if self.neutral:
            stewards.note_passes(race, seen, self._sound(), self._queueing.give_back_s)
        events: list[Event] = []
        if self.safety_car_out:
            period.car.feel(self._sky.wetness_at(time_s))
            events = period.patrol(time_s, on_road)
            half_m = self._course.road.length_m / 2
            behind_m = (period.behind_m() + half_m) % (2 * half_m) - half_m
            leading = self.state.safety.phase is Phase.LEADING
            due_s = time_s + self._queueing.give_back_s
            stewards.watch_safety_car(race, behind_m, on_road & leading, due_s)
        offences = stewards.judge(race, time_s, period.car.lap_s)
        return events + [self.penalise(*offence) for offence in offences]

    def _needs_safety_car(self) -> bool:
        race, changed_s = self._race, self.state.changed_s
        rested = changed_s is None or self._race.time_s > changed_s + QUIET_S
        possible = self._setup.grand_prix and rested and bool(race.wrecks.wrecks)
        return possible and is_dangerous(race, self._course.road, self._setup.seed)

    def _show_flags(self) -> None:
        race, timing = self._race, self._race.timing
        if self.neutral:
            self.state.flag = Flag.SAFETY_CAR * timing.racing.astype(np.intp)
        else:
            lap_m, trouble = self._course.road.length_m, stricken(race, self._race.time_s)
            self.state.flag = flags_for(timing.station_m, lap_m, self._on_road(), trouble)
        self._flying = any_of(self.state.flag != Flag.NONE)
