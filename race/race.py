"""A race with no screen. Each tick runs one way: controls, physics, rules, events."""

from collections.abc import Callable, Mapping

import numpy as np
from msgspec.structs import replace

from ai.aid_cues import Guidance
from ai.driver_view import DriverView
from ai.drivers import AIDrivers
from ai.steering import DECISION_S, DECISION_TICKS
from maps.course import Course
from physics.controls import TICK_S, TICKS_PER_S, Controls
from physics.fleet import Fleet
from race.bots.bots import Bots
from race.bots.roster import NO_BOTS, BotRoster
from race.control.marshals import Marshals
from race.control.penalties import with_penalties
from race.control.race_control import RaceControl
from race.control.start_lights import grid_ticks, lights_lit
from race.damage import debris
from race.damage.damage import Damage
from race.damage.spares import Spares
from race.damage.wear import Wear
from race.damage.wrecks import Wrecks
from race.driving_aids import DrivingAids
from race.frames.building import Sources, frame_of
from race.frames.frame import Frame, Out, PitPhase
from race.pits.pits import Pits
from race.pits.planning import lane_loss_s
from race.seats import Controller, as_driven, controllers_of
from race.setup import Setup
from race.state import RaceState
from race.timing.incidents import note
from race.timing.results import Result, classify
from race.timing.timekeeper import Timekeeper
from race.weapons.boosting import Boosters
from race.weapons.dropping import Droppers
from race.weapons.fittings import Ejectors, Magazines
from race.weapons.gunnery import Gunnery
from race.weapons.ramming import Ramming
from race.weapons.road_hazards import RoadHazards
from race.weapons.using import Equipment, UseControl
from rules.arrays import Flags, any_of
from rules.cars.spec import CarSpec
from rules.combat.usables import BOOSTS, DROPPED, PODS, ROUNDS
from rules.dice import Dice
from rules.events import Event, Finish, Light, Retirement, Spare, Start
from rules.handling.push import PushRule
from rules.phrases import phrase

SURFACE_TICKS = DECISION_TICKS // 2
SURFACE_S = SURFACE_TICKS * TICK_S
WAKE_TICKS = DECISION_TICKS * 2
WAKE_S = WAKE_TICKS * TICK_S


class Race:
    def __init__(
        self,
        course: Course,
        setup: Setup,
        state: RaceState | None = None,
        roster: BotRoster = NO_BOTS,
    ) -> None:
        """Start on the grid, or go on from a `state` of the same course and set-up."""
        self.course = course
        self.setup = setup
        self.state = state or RaceState.on_grid(course, setup)
        self.watchers: list[Callable[[Race], None]] = []
        """Each is called after every tick."""
        self.events: list[Event] = []
        """The events of the last tick."""
        cars = [entrant.car for entrant in setup.entrants]
        push = PushRule.of(setup.rules)
        self.fleet = Fleet(cars, course.walls, self.state.fleet, self.state.dice, push)
        self.ai_drivers = AIDrivers(course, cars, self.state.driver_state, push)
        self._timekeeper = Timekeeper(course, setup.laps, self.state.timing)
        self._marshals = Marshals(
            course, self.fleet, self._timekeeper, self.ai_drivers, self.state.marshals
        )
        self._grid_ticks = grid_ticks(Dice(setup.seed))
        self._aids = DrivingAids(course, cars, self.fleet, self.ai_drivers)
        self._wrecks = Wrecks(
            self.fleet, self._timekeeper, self.state.wrecks, spares=setup.spare_cars
        )
        self.wear = Wear(
            course, setup, self.state.wear, self.state.damage, self.fleet, self._wrecks, self._refit
        )
        self.damage = Damage(
            setup, self.state.damage, self.state.dice, self.fleet, self._wrecks, self.wear.refit
        )
        self.control = RaceControl(course, setup, self.state, self.fleet, self.wear.sky)
        self.hazards = RoadHazards(setup, self.state, self.damage) if setup.has_drops else None
        self.droppers: Droppers | None = None
        self.boosters: Boosters | None = None
        self.bots = Bots(self, roster, self._wrecks)
        self._seat_drivers()
        penalise, full_load = self.control.penalise, self._gunnery.full_load
        self.pits = Pits(
            course, setup, self.state, self.fleet, self.wear, self.damage, penalise, full_load
        )
        self._spares = Spares(
            course,
            setup,
            self.state,
            self.damage,
            self._wrecks,
            self._marshals,
            self._restock,
            penalise,
        )
        if state is None:
            self._find_ground()

    @property
    def time_s(self) -> float:
        return self.state.time_s

    @property
    def over(self) -> bool:
        return not any_of(self.state.timing.racing)

    def step(self, controls: Mapping[int, Controls]) -> list[Event]:
        """One tick. `controls` holds what each person asks of their car."""
        state = self.state
        if state.orders.on:
            controls = state.orders.controls(state.tick, state.fleet.bodies)
        deciding = state.tick >= 0 and state.tick % DECISION_TICKS == 0
        events = self._let_ai_decide() if deciding else []
        for seat in self.seats:
            # The AI drives out the turn in which a spare joins or the pits hand a car back.
            unordered = seat not in controls and state.orders.ticks_left(state.tick)
            if not unordered and self._wrecks.is_running(seat) and not self.pits.drives(seat):
                state.controls.hand_in(seat, controls.get(seat, Controls()))
                self.pits.limit(state.controls, seat)
        state.tick += 1
        events += self._drive() if state.tick > 0 else self._count_down()
        if state.tick <= 0 and self.setup.grand_prix:
            events += self.control.watch_start(self._lights())
        for seat in self.seats:
            buttons = controls.get(seat, Controls())
            events += self._take_buttons(seat, buttons, self.time_s, ordered=state.orders.on)
        if self.droppers and events:
            events += self.droppers.follow(events)
        if events:
            note(state.incidents, events, lambda box_s: lane_loss_s(self.course) + box_s)
        self.events = events
        for watcher in self.watchers:
            watcher(self)
        return events

    def frame(self) -> Frame:
        return frame_of(self.sources())

    def sources(self) -> Sources:
        return Sources(
            self.state,
            self.fleet,
            self._timekeeper,
            self._marshals,
            self._lights(),
            self.damage.visible,
            self._gunnery.full_load,
            self.wear.gauges,
            self.wear.sky,
        )

    def results(self) -> list[Result]:
        on_the_road = classify(
            self.setup, self._timekeeper, self.state.wrecks, self.state.pits.stops
        )
        results = with_penalties(on_the_road, self.state.control.penalty_s.tolist())
        return self.bots.credited(results)

    def take_wheel(self, car: int) -> None:
        """From now on the car obeys the controls that `step` is given."""
        if car not in self.seats:
            self._swap(car)

    def hand_to_ai(self, car: int) -> None:
        if car in self.seats:
            self._swap(car)

    def eliminate(self, car: int) -> None:
        """A watcher puts a car out. It coasts to a stop, and is in nobody's way."""
        out = Retirement(self.time_s, car, "retired", phrase("out.eliminated"))
        self.events += self._wrecks.retire(out, Out.ELIMINATED, steerable=True, final=True)
        self.fleet.set_ghost(car, ghost=True)

    def snapshot(self) -> bytes:
        return self.state.to_bytes()

    def guidance(self, car: int) -> Guidance | None:
        """None where the rules allow no aids."""
        if not self.setup.rules.aids:
            return None
        return self._aids.guidance(car, self.hazards.seen(self.time_s) if self.hazards else None)

    def braking_help(self, car: int, controls: Controls) -> Controls:
        if not self.setup.rules.aids:
            return controls
        if not self.setup.rules.push:
            controls = replace(controls, push=False)
        road_m = self.state.timing.station_m.item(car)
        return self._aids.braking_help(car, controls, road_m, self.control.queue_mps(car))

    def _swap(self, car: int) -> None:
        self.state.swapped = sorted({*self.state.swapped} ^ {range(len(self.setup.entrants))[car]})
        self.state.unofficial = True
        self.ai_drivers.restart(car, float(self.state.driver_state.station_m[car]))
        self._seat_drivers()

    def _seat_drivers(self) -> None:
        state = self.state
        self.controllers = controllers_of(self.setup, state.swapped, self.bots.roster.bots)
        self.seats = [car for car, who in enumerate(self.controllers) if who is Controller.PERSON]
        """The cars that people are driving now."""
        self._ai = np.array([who is Controller.AI for who in self.controllers])
        driven = as_driven(self.setup, self.controllers)
        self._gunnery: Gunnery = Gunnery(
            self.course, driven, state, self.fleet, self.damage, self.hazards
        )
        self.using = UseControl(driven, state.using, self._equipment())
        self._ramming: Ramming | None = None
        if driven.has_ramplates:
            self._ramming = Ramming(driven, state, self.fleet, self.damage, self._gunnery.is_live)

    def _equipment(self) -> dict[str, Equipment]:
        """What works each kind of thing that a car in this race can use."""
        equipment: dict[str, Equipment] = {}
        if hazards := self.hazards:
            equipment[DROPPED] = self.droppers = Droppers(
                self.course, self.setup, self.state, self.fleet, hazards, self._gunnery.is_live
            )
        if self.setup.has_things(*BOOSTS):
            self.boosters = Boosters(
                self.setup,
                self.state,
                self.fleet,
                self.damage,
                self.ai_drivers,
                hazards,
                self._may_boost,
            )
            equipment |= dict.fromkeys(BOOSTS, self.boosters)
        armed = self._gunnery.armed
        return equipment | {
            ROUNDS: Magazines(armed),
            PODS: Ejectors(armed, self.damage, self._may_boost),
        }

    def _may_boost(self, car: int) -> bool:
        """It is under way, on the road and under a green flag."""
        state = self.state
        held = state.tick <= 0 or state.marshals.released_s.item(car) > self.time_s
        pitting = state.pits.phase.item(car) > PitPhase.CALLED
        return self._wrecks.is_running(car) and not (held or pitting or self.control.neutral)

    def _take_buttons(
        self, car: int, controls: Controls, time_s: float, *, ordered: bool = False
    ) -> list[Event]:
        events = self._gunnery.take(car, controls, time_s, ordered=ordered)
        return events + self.using.take(car, controls, time_s) if self.using.things else events

    def _lights(self) -> int:
        return lights_lit(self.state.tick + self._grid_ticks) if self.state.tick < 0 else 0

    def _count_down(self) -> list[Event]:
        if self.state.tick == 0:
            return [Start(0.0)]
        lit = self._lights()
        changed = lit != lights_lit(self.state.tick + self._grid_ticks - 1)
        return [Light(self.time_s, lit)] if changed else []

    def _let_ai_decide(self) -> list[Event]:
        if ramming := self._ramming:
            ramming.arm()
        controls = self.ai_drivers.decide(view := self.driver_view())
        self._gunnery.watch_swerves(self.ai_drivers.offset_m, self.time_s)
        events = self.bots.decide(controls, self._take_buttons)
        self.state.controls = controls
        self.pits.steer(self.state.controls, view)
        self._wrecks.overrule(self.state.controls, self.time_s)
        return events + ramming.warn(self.time_s) if ramming else events

    def driver_view(self) -> DriverView:
        fleet, bodies = self.fleet, self.state.fleet.bodies
        noticed_s = self.time_s - debris.NOTICED_AFTER_S
        seen = DriverView(
            bodies.position,
            bodies.velocity,
            bodies.heading,
            fleet.state.skids,
            fleet.state.tow,
            fleet.motions(),
            fleet.state.ghost,
            self.state.marshals.released_s > self.time_s,
            fleet.limits,
            self.state.wrecks.out > 0 if self.state.wrecks.wrecks else None,
            None,
            debris.positions([p for p in self.state.damage.litter if p.fell_s <= noticed_s]),
        )
        if self.hazards:
            seen = seen._replace(
                hazards=self.hazards.seen(self.time_s), hidden=self.hazards.hidden()
            )
        if self._ramming:
            seen = seen._replace(rammers=self._ramming.seen(self.time_s))
        if self.boosters:
            seen = seen._replace(boosted=self.boosters.flat_out())
        return self.control.brief(self.pits.seen(self._gunnery.brief(seen, self.time_s)))

    def _drive(self) -> list[Event]:
        state, time_s = self.state, self.time_s
        controls = state.controls
        held = state.marshals.released_s > time_s
        events = self._put_back(controls.recover & ~held) if any_of(controls.recover) else []
        if any_of(held):
            throttle, brake = controls.throttle * ~held, controls.brake * ~held
            controls = replace(controls, throttle=throttle, brake=brake)
        if safety_car_out := self.control.safety_car_out:
            self.control.drive_safety_car()
        if happened := self.fleet.step(controls, time_s):
            events += happened + self.damage.suffer(happened)
            if self._ramming:
                self._ramming.follow(happened)
        if safety_car_out:
            events += self.control.judge_contacts(happened)
        before_m = state.timing.station_m
        if state.tick % SURFACE_TICKS == 0:
            if self.hazards:
                events += self.hazards.patrol(time_s, SURFACE_S, cold=self.control.neutral)
            events += self._find_ground()
        if state.tick % DECISION_TICKS == 0:
            events += self._control_race(state.timing.station_m > before_m)
            if self.setup.rules.slipstream and state.tick % WAKE_TICKS == 0:
                easy = self.pits.in_lane | self.control.neutral
                self.fleet.feel_wakes(state.timing.racing & ~easy, WAKE_S)
                if promised := state.orders.tows_at(state.tick):
                    self.fleet.set_tows(promised)
            events += self.damage.sweep(time_s)
            events += self._use_up() if self.wear.acts else []
            decision, cold = state.tick // DECISION_TICKS, self.control.neutral
            events += self._gunnery.patrol(decision, time_s, cold=cold)
            events += self.using.patrol(time_s) if self.using.things else []
            events += self.boosters.patrol(time_s) if self.boosters else []
        if state.tick % TICKS_PER_S == 0:
            events += self.damage.end_turn(time_s)
            if self.hazards:
                self.hazards.begin_turn()
        return events

    def _use_up(self) -> list[Event]:
        state, easy = self.state, self.pits.in_lane | self.control.neutral
        racing, decision = state.timing.racing, state.tick // DECISION_TICKS
        return self.wear.patrol(decision, self.time_s, racing, easy)

    def _put_back(self, cars: Flags) -> list[Event]:
        """A car whose race is over, or a wreck, is left where it stops."""
        running = filter(self._wrecks.is_running, cars.nonzero()[0].tolist())
        return [self._marshals.put_back(car, self.time_s) for car in running]

    def _find_ground(self) -> list[Event]:
        course, timing = self.course, self.state.timing
        position, cleared = self.state.fleet.bodies.position, self.state.wrecks.cleared
        timing.station_m, timing.offset_m = course.road.locate(position, timing.station_m)
        # The verge is slow to look up, and makes no difference to a wreck that has been cleared.
        offset_m = timing.offset_m * ~cleared if any_of(cleared) else timing.offset_m
        surface = course.ground.surface_at(position, timing.station_m, offset_m)
        if self.hazards:
            surface = self.state.drops.slicks.over(surface, self.time_s)
        deck = course.decks[course.road.index(timing.station_m)] if course.bridged else None
        return self.fleet.stand_on(surface, deck, self.time_s)

    def _control_race(self, gaining: Flags) -> list[Event]:
        time_s = self.time_s
        events = self._marshals.look_for_cuts(time_s)
        position, pitting = self.state.fleet.bodies.position, self.state.pits.visits
        events += self._timekeeper.check(position, time_s, DECISION_S, pitting)
        for event in events:
            if isinstance(event, Finish):
                self.fleet.set_ghost(event.car, ghost=True)
        events += self._retire_the_stranded()
        if self.setup.spare_cars:
            events += (sent := self._spares.patrol(time_s, events))
            for spare in (event for event in sent if isinstance(event, Spare)):
                self._gunnery.armed[spare.car].recharge()
        events += self.pits.patrol(time_s, self._ai, self.driver_view)
        self._wrecks.patrol(time_s)
        events += self.control.patrol(events)
        overdue = self._marshals.patrol(time_s, DECISION_S, gaining, self.state.controls)
        return events + self._put_back(overdue) if any_of(overdue) else events

    def _retire_the_stranded(self) -> list[Event]:
        time_s, events = self.time_s, []
        if not any_of(late := self._marshals.out_of_time(time_s)):
            return []
        hopeless = late & ~self.pits.in_lane
        hopeless[self.seats] = False
        for car in filter(self._wrecks.is_running, hopeless.nonzero()[0].tolist()):
            events += self._wrecks.strand(car, time_s)
        return events

    def _restock(self, car: int) -> None:
        self._gunnery.restock(car)

    def _refit(self, car: int, spec: CarSpec) -> None:
        self.ai_drivers.refit(car, spec)
        self._aids.refit(car, spec)
