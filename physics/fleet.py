"""All the cars of a race, moved one tick at a time."""

import cmath
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import Struct, field

from maps.course import Deck, Wall
from physics.bodies import Bodies, speed_and_slip
from physics.boosts import Hop, Thrust, at_speed
from physics.contacts import Touches, is_sideswipe, new_collisions, report
from physics.control_checks import ControlChecks, Slowed
from physics.controls import TICK_S, ControlBank
from physics.crashes import bogged
from physics.drive import Drive, Response, moved
from physics.limits import LimitTable
from physics.push import Skids
from physics.slipstream import next_tow, towed
from physics.world import Touch, World
from rules.arrays import Flags, Floats, Ints, Points, all_zero
from rules.bounded import CarIndex
from rules.cars.boosts import landing_difficulty
from rules.cars.spec import CarSpec
from rules.combat.figures import TURN_S, UNSETTLED
from rules.combat.firing import Stance
from rules.damage.effects import Ability
from rules.damage.figures import FIGURES
from rules.dice import Dice
from rules.events import Event, HardBraking, Landing, TouchDown
from rules.handling.control import WORST_STATUS
from rules.handling.crash import ControlLoss
from rules.handling.difficulty import HARMLESS_BRAKING_MPH, braking_within, of_collision
from rules.handling.push import PushRule
from rules.motion import Motion
from rules.terrain import Surface, bog_roll, footing
from rules.units import INCH_FT, INCH_M, MPS_PER_MPH, nearest
from rules.weather import Rain, TimeOfDay

SLOWING_MPS2, SLOWEST_MPS = 14.0, 8.0
"""An unsettled car slows gently enough for the one behind to go round it, and is never stopped."""


class FleetState(Struct):
    bodies: Bodies
    skids: Skids
    tow: Floats
    """Each car's share of the full slipstream."""
    surface: Ints
    deck: Ints
    ghost: Flags
    control_checks: ControlChecks = field(name="nerve")
    touches: Touches
    hard_braking_s: Floats
    coasting_mps2: dict[int, float]
    """What each car that has no power loses."""
    thrusts: dict[CarIndex, Thrust] = {}
    hops: dict[CarIndex, Hop] = {}

    @staticmethod
    def parked(position: Points, heading: Floats) -> "FleetState":
        count = len(position)
        return FleetState(
            Bodies.parked(position, heading),
            Skids.none(count),
            tow=np.zeros(count),
            surface=np.full(count, Surface.PAVEMENT, np.intp),
            deck=np.full(count, Deck.GROUND, np.intp),
            ghost=np.zeros(count, bool),
            control_checks=ControlChecks(),
            touches={},
            hard_braking_s=np.zeros(count),
            coasting_mps2={},
        )


class Fleet:
    """Works on `state` in place. All else that it holds is rebuilt from that."""

    def __init__(
        self,
        cars: Sequence[CarSpec],
        walls: Sequence[Wall],
        state: FleetState,
        dice: Dice,
        push: PushRule,
    ) -> None:
        self.state = state
        self.push = push
        self.rammers: set[int] = set()
        """The cars whose ramplates spare them the hazard of running into another."""
        self.worst_landing: int | None = None
        """The most D that the end of a jump has, if the rules limit it."""
        self._cars = list(cars)
        self._dice = dice
        self._weights_lb = [car.weight_lb for car in cars]
        self._table = LimitTable(cars)
        self._everyone = np.arange(len(cars))
        self._take_limits()
        self.response = self.preview(ControlBank.idle(len(cars)))
        """How the cars answered their controls in the last tick."""
        self.world = World(walls, self._weights_lb, state.bodies)
        for car in range(len(cars)):
            self._refilter(car)

    def step(self, controls: ControlBank, time_s: float) -> list[Event]:
        state, checks = self.state, self.state.control_checks
        speed_mps, slip = speed_and_slip(state.bodies.velocity, state.bodies.heading)
        if state.hops:
            controls = controls.without(list(state.hops))
        response = self._drive.respond(controls, speed_mps, slip, state.skids)
        velocity, yaw_rate = moved(state.bodies, response)
        self.response, state.skids.amount = response, response.skid
        if state.coasting_mps2:
            self._coast(velocity)
        if checks.slowed:
            self._hold_back(velocity, time_s)
        events = self._fly(velocity, yaw_rate, time_s) if state.hops else []
        if state.thrusts:
            self._thrust(velocity, speed_mps, controls, time_s)
        if checks.crashes:
            events += self._play_crashes(velocity, yaw_rate, time_s)
        events += self._work_gauges(controls, time_s)
        state.bodies, touches = self.world.step(velocity, yaw_rate, time_s)
        if touches:
            for touch in new_collisions(touches, state.touches, time_s):
                events.append(report(touch, self._weights_lb, time_s))
                self._shake(touch, velocity)
        events += checks.check(response, speed_mps, self._dice, time_s)
        if checks.hazards:
            checks.fade_hazards()
        return events

    def preview(self, controls: ControlBank) -> Response:
        """How the cars would answer these controls now. It changes nothing."""
        bodies = self.state.bodies
        moving = speed_and_slip(bodies.velocity, bodies.heading)
        return self._drive.respond(controls, *moving, self.state.skids)

    def spec(self, car: int) -> CarSpec:
        """The car as it drives now."""
        return self._cars[car]

    def margin(self, car: int) -> float:
        """The D that the car had to spare in the last tick."""
        hazard = self.state.control_checks.hazards.get(car)
        return self.response.least_margin(car) - (hazard.difficulty if hazard else 0.0)

    def jump(self, car: int, hop: Hop) -> None:
        self.state.hops[car] = hop
        self._refilter(car)

    def feel_wakes(self, racing: Flags, since_s: float) -> None:
        """Bring each car's tow up to date. Only the cars that are `racing` have a slipstream."""
        state, had_none = self.state, all_zero(self.state.tow)
        state.tow = next_tow(state.tow, state.bodies, state.deck * (racing & ~state.ghost), since_s)
        if not (had_none and all_zero(state.tow)):
            self._take_tow()

    def set_tows(self, tows: Mapping[int, float]) -> None:
        """Gives these cars a tow in place of what the wakes give them."""
        self.state.tow = tow = self.state.tow.copy()
        tow[list(tows)] = list(tows.values())
        self._take_tow()

    def motions(self) -> Ints:
        motion = np.zeros(len(self._cars), np.intp)
        for car, crash in self.state.control_checks.crashes.items():
            motion[car] = int(crash.motion)
        return motion

    def stand_on(self, surface: Ints, deck: Ints | None, time_s: float) -> list[Event]:
        """Tell the cars what is under them. Where there is no bridge, there is no `deck`."""
        state = self.state
        events: list[Event] = []
        if deck is not None:
            for car in (deck != state.deck).nonzero()[0].tolist():
                self.set_deck(car, deck.item(car))
        if aloft := list(state.hops):
            surface = surface.copy()
            surface[aloft] = state.surface[aloft]
        entering = (surface != state.surface).nonzero()[0].tolist()
        if entering:
            state.surface = surface.astype(np.intp)
            self._take_limits()
        for car in entering:
            spec = self._cars[car]
            under = footing(Surface(surface[car]), spec.running_gear, spec.tyres)
            state.control_checks.add_hazard(car, under.hazard)
            if under.bog and car not in state.control_checks.crashes:
                events.append(roll := bog_roll(self._dice, time_s, car, under))
                if roll.result == "bogged":
                    state.control_checks.crashes[car] = bogged()
        return events

    def put(self, car: int, point: complex, heading: float) -> None:
        """The marshals set a car down, upright and at rest."""
        state, bodies = self.state, self.state.bodies
        bodies.position[car], bodies.heading[car] = point, heading
        bodies.velocity[car] = bodies.yaw_rate[car] = state.skids.amount[car] = 0
        state.control_checks.forget(car)
        state.thrusts.pop(car, None)
        if state.hops.pop(car, None):
            self._refilter(car)
        self.world.place(car, bodies)

    def set_deck(self, car: int, deck: int) -> None:
        self.state.deck[car] = deck
        self._refilter(car)

    def set_ghost(self, car: int, *, ghost: bool) -> None:
        self.state.ghost[car] = ghost
        self._refilter(car)

    def refit(self, car: int, spec: CarSpec, able: Ability) -> None:
        """Damage, wear or rain may have changed what the car and its driver can do."""
        self._cars[car], self._weights_lb[car] = spec, spec.weight_lb
        if self._table.refit(car, spec, able.coast_mph):
            self._take_limits()
        self.state.control_checks.skills[car] = able.driver_skill
        if not able.has_power:
            self.state.coasting_mps2[car] = able.coast_mph * MPS_PER_MPH
        else:
            self.state.coasting_mps2.pop(car, None)

    def slow(self, car: int, time_s: float, force: float) -> None:
        """A hit has unsettled the car: it loses some speed, and for a moment cannot regain it."""
        speed_mps = abs(self.state.bodies.velocity.item(car))
        lost_mps = min(UNSETTLED.loses_mph * MPS_PER_MPH, UNSETTLED.most_share * speed_mps)
        until_s = time_s + UNSETTLED.lasts_s * force
        self.state.control_checks.slowed[car] = Slowed(speed_mps - lost_mps * force, until_s)

    def shake(self, car: int, difficulty: int, *, to_worst: bool = False) -> None:
        """A hazard. One that drops the status `to_worst` keeps its own D for the crash table."""
        checks = self.state.control_checks
        worst = int(self.response.envelope.handling_class[car]) - WORST_STATUS
        checks.add_hazard(car, worst if to_worst else difficulty)
        if to_worst:
            checks.hazards[car].in_crash = difficulty

    def lose_control(self, car: int, time_s: float) -> list[Event]:
        """Straight to crash table 1, unless the car is tumbling already."""
        checks = self.state.control_checks
        crash = checks.crashes.get(car)
        if crash and crash.motion not in (Motion.SKID, Motion.FISHTAIL):
            return []
        speed_mph = float(abs(self.state.bodies.velocity[car])) / MPS_PER_MPH
        loss = ControlLoss(speed_mph, FIGURES.hazards.last_on_corner, checks.skill(car))
        return [checks.crash(car, loss, 1, 0, self._dice, time_s)]

    def can_fire(self, car: int) -> bool:
        crash = self.state.control_checks.crashes.get(car)
        return crash is None or crash.to_hit is not None

    def stance(self, car: int, rain: Rain = Rain.NONE, time: TimeOfDay = TimeOfDay.DAY) -> Stance:
        """How the last tick bears on the crew's aim."""
        checks, response = self.state.control_checks, self.response
        hazard, crash = checks.hazards.get(car), checks.crashes.get(car)
        driving = 0.0 if crash else response.turn_d.item(car) + response.pedal_d.item(car)
        spec = self._cars[car]
        under = footing(Surface(self.state.surface.item(car)), spec.running_gear, spec.tyres)
        return Stance(
            nearest(driving + (hazard.difficulty if hazard else 0)),
            (crash.to_hit or 0) if crash else 0,
            bool(under.difficulty),
            rain,
            time,
            car in self.state.hops,
        )

    def _coast(self, velocity: Points) -> None:
        for car, loses_mps2 in self.state.coasting_mps2.items():
            if speed_mps := abs(velocity.item(car)):
                most_mps = max(abs(self.state.bodies.velocity.item(car)) - loses_mps2 * TICK_S, 0.0)
                if speed_mps > most_mps:
                    velocity[car] *= most_mps / abs(velocity[car])

    def _hold_back(self, velocity: Points, time_s: float) -> None:
        slowed = self.state.control_checks.slowed
        for car, each in list(slowed.items()):
            was_mps, speed_mps = abs(self.state.bodies.velocity.item(car)), abs(velocity.item(car))
            most_mps = max(was_mps - SLOWING_MPS2 * TICK_S, each.most_mps, SLOWEST_MPS)
            if time_s > each.until_s:
                del slowed[car]
            elif speed_mps > most_mps:
                velocity[car] *= most_mps / speed_mps

    def _fly(self, velocity: Points, yaw_rate: Floats, time_s: float) -> list[Event]:
        state, events = self.state, list[Event]()
        for car, hop in list(state.hops.items()):
            velocity[car], yaw_rate[car] = state.bodies.velocity[car], 0.0
            hop.fly(velocity.item(car))
            if hop.over:
                del state.hops[car]
                self._refilter(car)
                difficulty = landing_difficulty(flown_ft := hop.flown_m / INCH_M * INCH_FT)
                difficulty = min(difficulty, self.worst_landing or difficulty)
                state.control_checks.add_hazard(car, difficulty)
                events.append(TouchDown(time_s, car, flown_ft, difficulty))
        return events

    def _thrust(
        self, velocity: Points, was_mps: Floats, controls: ControlBank, time_s: float
    ) -> None:
        state, limits = self.state, self.limits
        for car, thrust in state.thrusts.items():
            if time_s < thrust.until_s + TICK_S / 2 and (was := was_mps.item(car)) >= 0:
                pulls = not controls.brake.item(car) and car not in state.coasting_mps2
                speed_mps = thrust.speed_mps(
                    was,
                    abs(driven := velocity.item(car)),
                    controls.throttle.item(car) * pulls,
                    limits.top_mps.item(car),
                    limits.drive_mps2.item(car),
                )
                velocity[car] = at_speed(driven, state.bodies.heading.item(car), speed_mps)

    def _work_gauges(self, controls: ControlBank, time_s: float) -> list[Event]:
        """A gauge does not refill while its car is in trouble."""
        skids, checks, response = self.state.skids, self.state.control_checks, self.response
        before, skids.gauge = skids.gauge, response.gauge
        for car in (*checks.hazards, *checks.crashes):
            if (left := before.item(car)) < skids.gauge.item(car):
                skids.gauge[car] = left
        if response.past_grip is None:
            if not all_zero(skids.overdrawn_s):
                skids.overdrawn_s = np.zeros(len(before))
            return []
        overdrawn = controls.push & (self.push is PushRule.DICE or skids.gauge <= 0)
        skids.overdrawn_s = (skids.overdrawn_s + TICK_S) * overdrawn
        return self._scrub_tyres(controls, time_s)

    def _scrub_tyres(self, controls: ControlBank, time_s: float) -> list[Event]:
        """Only Push past its gauge brakes this hard. The time spent so rounds to whole turns."""
        state = self.state
        beyond_mph = braking_within(self.response.pedal_d)
        hard = (controls.brake > 0) & (beyond_mph > HARMLESS_BRAKING_MPH + 1e-3)
        state.hard_braking_s += TICK_S * (hard & (self.motions() == Motion.DRIVING))
        cars = (state.hard_braking_s >= TURN_S / 2).nonzero()[0]
        state.hard_braking_s[cars] -= TURN_S
        return [HardBraking(time_s, car, float(beyond_mph[car])) for car in cars.tolist()]

    def _refilter(self, car: int) -> None:
        ghost = bool(self.state.ghost[car]) or car in self.state.hops
        self.world.set_deck(car, int(self.state.deck[car]), ghost=ghost)

    def _take_limits(self) -> None:
        self._own_limits = self._table.on(self._everyone, self.state.surface)
        self._take_tow()

    def _take_tow(self) -> None:
        self.limits = towed(self._own_limits, self.state.tow)
        self._drive = Drive(self.limits, self.push)

    def _play_crashes(self, velocity: Points, yaw_rate: Floats, time_s: float) -> list[Event]:
        """Replace what the tyres would have done, for the cars that are out of control."""
        state, checks = self.state, self.state.control_checks
        events: list[Event] = []
        for car, crash in list(checks.crashes.items()):
            moving = complex(state.bodies.velocity[car])
            dragged = abs(moving) > self.limits.top_mps[car]
            drag_mps2 = float(self.limits.drag_mps2[car]) if dragged else 0.0
            heading = float(state.bodies.heading[car])
            motion, faces = crash.motion, crash.faces
            velocity[car], yaw_rate[car] = crash.play(moving, heading, drag_mps2)
            if motion is Motion.VAULT and crash.motion is Motion.ROLL:
                events.append(Landing(time_s, car, "underbody", crash.began_mph))
            elif crash.faces > faces:
                events.append(Landing(time_s, car, crash.face_down))
            state.skids.amount[car] = 0.0
            if crash.over and crash.motion is not Motion.OVERTURNED:
                del checks.crashes[car]
                if crash.then:
                    events.append(checks.crash(car, crash.then, 1, crash.side, self._dice, time_s))
        return events

    def _shake(self, touch: Touch, before: Points) -> None:
        """A collision is a hazard to both cars. In a sideswipe the tail swings away from it."""
        bodies, sideswipe = self.state.bodies, is_sideswipe(touch)
        ends = (touch.car, touch.normal, touch.side), (touch.other, -touch.normal, touch.other_side)
        for car, toward, end in ends:
            rams = end == "front" and car in self.rammers and touch.other is not None
            if car is not None and not rams:
                change_mph = abs(bodies.velocity[car] - before[car]) / MPS_PER_MPH
                difficulty = of_collision(touch.closing_mph, change_mph, sideswipe=sideswipe)
                rightward = (toward * cmath.rect(1, -bodies.heading[car])).imag
                side = (1 if rightward > 0 else -1) if sideswipe else 0
                self.state.control_checks.add_hazard(car, difficulty, side)
