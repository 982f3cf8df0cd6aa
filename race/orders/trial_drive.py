"""Copies of cars, driven by the race's own physics in an empty world. The race is left alone."""

from collections.abc import Sequence
from copy import deepcopy
from typing import TypeVar

import numpy as np

from ai.steering import DECISION_TICKS
from physics.bodies import Bodies, speed_and_slip
from physics.control_checks import ControlChecks
from physics.controls import TICK_S, ControlBank
from physics.fleet import Fleet, FleetState
from physics.push import Skids
from physics.slipstream import next_tow
from race.orders.order import Order
from race.race import SURFACE_S, SURFACE_TICKS, WAKE_S, WAKE_TICKS, Race
from race.weapons.counters import Counters, Touch
from race.weapons.drop_state import Slicks
from rules.arrays import Floats, Ints, Points
from rules.combat.counters import TYPES
from rules.combat.usables import BOOSTS, PLANT
from rules.dice import Dice
from rules.events import Event

T = TypeVar("T")


class _LuckyDice(Dice):
    """Every roll that can be made is made, so a rehearsal meets all the rolls on the way."""

    def die(self) -> int:
        return 6


class TrialDrive:
    """Row `n` is a copy of `cars[n]`. The copies are on no deck, so they touch nothing.

    They feel each other's wakes, unless they are given the `tows` that all of them are to have.
    """

    def __init__(self, race: Race, cars: Sequence[int], tows: Sequence[float] = ()) -> None:
        self._course, live = race.course, race.state
        self.tick = live.tick
        self.events: list[Event] = []
        self._station_m, self._released_s = (
            each[list(cars)] for each in (live.timing.station_m, live.marshals.released_s)
        )
        self.tows: list[Floats] = []
        """The tow after each change."""
        self._given_tows = tows
        racing = live.timing.racing & ~(race.pits.in_lane | race.control.neutral | live.fleet.ghost)
        self._wake_deck = (live.fleet.deck * racing * bool(race.setup.rules.slipstream))[list(cars)]
        self.met: list[tuple[int, Touch]] = []
        """Each touch of a counter that is ready, with its tick. The cars are named by row."""
        self._hazards, slicks = race.hazards, live.drops.slicks
        self._slicks = Slicks(slicks.surface[list(cars)], slicks.until_s[list(cars)])
        self._live = (race.hazards.live_decks() if race.hazards else live.fleet.deck)[
            list(cars)
        ] > 0
        specs = [race.setup.entrants[car].car for car in cars]
        self.fleet = Fleet(
            specs, (), _copied(live.fleet, list(cars)), _LuckyDice(0), race.fleet.push
        )
        self.fleet.worst_landing = race.fleet.worst_landing
        self._race, self._cars = race, cars
        able = {car: race.wear.ability(car) for car in set(cars)}
        for row, car in enumerate(cars):
            self.fleet.refit(row, race.wear.specs[car], able[car])

    @property
    def time_s(self) -> float:
        return self.tick * TICK_S

    @property
    def position(self) -> Points:
        return self.fleet.state.bodies.position

    @property
    def forward_mps(self) -> Floats:
        bodies = self.fleet.state.bodies
        return speed_and_slip(bodies.velocity, bodies.heading)[0]

    def deck_under(self, row: int) -> int:
        """The deck that the real car would be on."""
        return int(self._course.decks[self._course.road.index(self._station_m[row : row + 1])[0]])

    def step(self, controls: ControlBank) -> None:
        self.tick += 1
        if np.count_nonzero(held := self._released_s > self.time_s):
            throttle, brake = controls.throttle * ~held, controls.brake * ~held
            controls = ControlBank(controls.steer, throttle, brake, controls.push, controls.recover)
        self.events += self.fleet.step(controls, self.time_s)
        if self.tick % SURFACE_TICKS == 0:
            self._station_m, offset_m = self._course.road.locate(self.position, self._station_m)
            surface = self._course.ground.surface_at(self.position, self._station_m, offset_m)
            surface = (
                self._meet_counters(self._hazards.counters, surface) if self._hazards else surface
            )
            self.events += self.fleet.stand_on(surface, self.fleet.state.deck, self.time_s)
        if self.tick % DECISION_TICKS == 0:
            self._feel_wakes()

    def boost(self, car: int, order: Order, tick: int) -> None:
        """Call it after each tick of a turn: copies of the car use any boost that is ordered."""
        race, things = self._race, self._race.setup.usables(car)
        if not (race.boosters and things and order.uses(tick)):
            return
        thing = things[order.thing % len(things)]
        pressed = thing.kind == PLANT or not (tick or race.state.using.held[car, 0])
        if thing.kind not in BOOSTS or not pressed:
            return
        if race.boosters.left(car, thing) and race.boosters.is_ready(car, thing):
            for row in (row for row, each in enumerate(self._cars) if each == car):
                race.boosters.ignite(self.fleet, row, car, thing, self.time_s)

    def _meet_counters(self, counters: Counters, ground: Ints) -> Ints:
        """Gives what each car drives on. No counter goes off."""
        time_s, course, laid = self.time_s, self._course, counters.state
        decks = course.decks[course.road.index(self._station_m)] * self._live
        decks[list(self.fleet.state.hops)] = 0
        for touch in counters.touches(self.fleet.state.bodies, decks, SURFACE_S):
            if counters.is_ready(touch.slot, time_s) and not counters.is_gone(touch.slot, time_s):
                self.met.append((self.tick, touch))
                if (slick := TYPES[laid.kind[touch.slot]].underfoot) is not None:
                    self._slicks.meet(touch.car, slick, time_s, counters.rules.clings_s)
        return self._slicks.over(ground, time_s)

    def _feel_wakes(self) -> None:
        state = self.fleet.state
        if self._given_tows:
            tow = np.full(len(state.tow), self._given_tows[len(self.tows)])
        elif self.tick % WAKE_TICKS:
            tow = state.tow
        else:
            tow = next_tow(state.tow, state.bodies, self._wake_deck, WAKE_S)
        self.tows.append(tow)
        if (tow != state.tow).any():
            self.fleet.set_tows(dict(enumerate(tow.tolist())))


def _copied(live: FleetState, cars: list[int]) -> FleetState:
    def rows(by_car: dict[int, T]) -> dict[int, T]:
        return {row: deepcopy(by_car[car]) for row, car in enumerate(cars) if car in by_car}

    bodies, control_checks = live.bodies, live.control_checks
    return FleetState(
        Bodies(*(getattr(bodies, name)[cars] for name in bodies.__struct_fields__)),
        Skids(*(getattr(live.skids, name)[cars] for name in live.skids.__struct_fields__)),
        live.tow[cars],
        live.surface[cars],
        np.zeros(len(cars), np.intp),
        live.ghost[cars],
        ControlChecks(
            *(rows(getattr(control_checks, name)) for name in control_checks.__struct_fields__)
        ),
        {},
        live.hard_braking_s[cars],
        rows(live.coasting_mps2),
        rows(live.thrusts),
        rows(live.hops),
    )
