"""Wear and rain in a race, and each car's figures as they are now.

The work of all cars is summed at every decision. The cars then take turns to have it charged to
them and their figures renewed, so the AI never has more than one car to learn anew at a time.
"""

import math
from collections.abc import Callable

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ai.steering import DECISION_S
from maps.course import Course
from physics.fleet import Fleet
from race.damage.damage import DamageState
from race.damage.wrecks import Wrecks
from race.frames.frame import Out
from race.setup import Setup
from race.timing.lap_estimate import at_wear, braking_done
from race.weather import sky_of
from rules.arrays import Flags, Floats
from rules.cars.spec import CarSpec
from rules.damage.effects import Ability, ability, impaired, ran_dry
from rules.damage.fresh import design_of
from rules.events import Event, RainChange, Retirement
from rules.motion import SLIDING
from rules.terrain import COMPOUNDS
from rules.units import MILE_M, MPS_PER_MPH
from rules.wear import WORK, WORN_OUT, easy_fuel_share, tyre_work, use, use_of
from rules.weather import Sky, in_the_wet

LEAST_ROUND = 10
"""A car's turn comes round once in as many decisions as there are cars, or in this many."""
PLAN_AHEAD_S = 4.0
PLAN_STEP = 0.25
"""Drivers and aids go by the wetter of now and soon, rounded up to a multiple of this."""


class WearState(Struct):
    miles: Floats
    """The miles since the car's last turn, like the next two. An easy mile counts for less."""
    tyre_miles: Floats
    braked_mph2: Floats
    speed_mps: Floats
    """Its speed at the last decision."""
    renewed_s: Floats
    """The car drives by the road as it was then."""

    @staticmethod
    def fresh(count: int) -> "WearState":
        return WearState(*np.zeros((5, count)))


class WearGauges:
    def __init__(self, count: int) -> None:
        self.fuel = np.ones(count)
        self.tyre_wear, self.brake_wear = np.zeros((2, count))
        self.compound = np.zeros(count, np.intp)


class Wear:
    def __init__(
        self,
        course: Course,
        setup: Setup,
        state: WearState,
        damage: DamageState,
        fleet: Fleet,
        wrecks: Wrecks,
        tell_driver: Callable[[int, CarSpec], None],
    ) -> None:
        """`tell_driver` is told the figures that a car's driver should go by, when they change."""
        self.state, self.sky = state, sky_of(course, setup)
        self.acts = bool(setup.rules.wear) or self.sky.changes
        """Whether there is wear or changing weather. If not, `patrol` need not be called."""
        self._built = [entrant.car for entrant in setup.entrants]
        self.specs = self._built.copy()
        """Each car as it drives now: shod, worn, fuelled, damaged and on this road."""
        self.gauges = WearGauges(len(self.specs))
        self._told_driver = self._built.copy()
        self._course, self._setup, self._damage = course, setup, damage
        self._fleet, self._wrecks, self._tell_driver = fleet, wrecks, tell_driver
        self._easy_share = np.array([easy_fuel_share(car) for car in self._built])
        for car in range(len(self.specs)):
            self.refit(car)

    def ability(self, car: int) -> Ability:
        skill = self._setup.entrants[car].skills.driver
        return ability(self._damage.conditions[car], self._setup.rules, skill)

    def refit(self, car: int) -> None:
        """The car's limits, its driver and its gauges follow its `Condition`."""
        built, condition = self._built[car], self._damage.conditions[car]
        time_s, able = self.state.renewed_s.item(car), self.ability(car)
        dry = impaired(built, condition)
        if not self._setup.rules.worse_ground:
            dry = replace(dry, printed_tyres=True)
        self.specs[car] = in_the_wet(dry, self.sky.wetness_at(time_s))
        self._fleet.refit(car, self.specs[car], able)
        planned = replace(in_the_wet(dry, _planned(self.sky, time_s)), weight_lb=built.weight_lb)
        if planned != self._told_driver[car] and not able.out:
            self._told_driver[car] = planned
            self._tell_driver(car, planned)
        gauges = self.gauges
        gauges.fuel[car] = min(condition.fuel_gal / design_of(built).fuel_gal, 1.0)
        gauges.tyre_wear[car] = condition.tyre_wear / WORN_OUT
        gauges.brake_wear[car] = condition.brake_wear / WORN_OUT
        gauges.compound[car] = COMPOUNDS.index(dry.tyres)

    def patrol(self, decision: int, time_s: float, racing: Flags, easy: Flags) -> list[Event]:
        """Call it at each decision. `easy` cars are in the pit lane or behind the Safety Car."""
        if self._setup.rules.wear:
            self._work(racing, easy)
        car = decision % max(len(self.specs), LEAST_ROUND)
        events = self.settle(car, time_s) if car < len(self.specs) else []
        if (rain := self.sky.rain_at(time_s)) != self.sky.rain_at(time_s - DECISION_S):
            events.append(RainChange(time_s, int(rain)))
        return events

    def settle(self, car: int, time_s: float) -> list[Event]:
        """Bring the car's `Condition` up to this moment. One that has run dry retires."""
        state, built, condition = self.state, self._built[car], self._damage.conditions[car]
        work = state.miles.item(car), state.tyre_miles.item(car), state.braked_mph2.item(car)
        state.miles[car] = state.tyre_miles[car] = state.braked_mph2[car] = 0.0
        state.renewed_s[car] = time_s
        if racing := any(work) and self._wrecks.is_racing(car):
            shod = replace(built, tyres=self.specs[car].tyres)
            lap = use_of(shod, *work, self.sky.wetness_at(time_s))
            setup = self._setup
            lap = at_wear(lap, setup.rules.wear, self._course, setup.laps, built, setup.tyre_x)
            use(condition, design_of(built), lap)
        self.refit(car)
        if not racing or condition.fuel_gal > 0:
            return []
        dry = Retirement(time_s, car, "retired", ran_dry(condition))
        return self._wrecks.retire(dry, Out.FUEL, steerable=True)

    def _work(self, racing: Flags, easy: Flags) -> None:
        state, fleet = self.state, self._fleet
        speed_mps = np.abs(fleet.state.bodies.velocity)
        braking, braked_mph2 = braking_done(fleet.limits, state.speed_mps, speed_mps, DECISION_S)
        skid = abs(fleet.state.skids.amount)
        grip_used = np.minimum(fleet.response.grip_used, 1.0)
        work = tyre_work(speed_mps / MPS_PER_MPH, grip_used, braking, skid)
        for car, crash in fleet.state.control_checks.crashes.items():
            work[car], braked_mph2[car] = WORK.sliding * (crash.motion in SLIDING), 0.0
        miles = speed_mps * racing * (DECISION_S / MILE_M)
        state.miles += np.where(easy, miles * self._easy_share, miles)
        state.tyre_miles += miles * work
        state.braked_mph2 += braked_mph2
        state.speed_mps = speed_mps


def _planned(sky: Sky, time_s: float) -> float:
    wettest = max(sky.wetness_at(time_s), sky.wetness_at(time_s + PLAN_AHEAD_S))
    return math.ceil(wettest / PLAN_STEP) * PLAN_STEP
