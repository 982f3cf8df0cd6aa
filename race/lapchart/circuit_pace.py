"""A chart on which each car laps and stops in the time that it takes when it is driven."""

from msgspec.structs import replace

from ai.levels import pace_of
from ai.strategy import FUEL_X, Strategist
from maps.course import Course
from race.pits.planning import strategist_of
from race.setup import Setup
from race.timing.lap_estimate import estimate
from rules.cars.spec import CarSpec
from rules.damage.condition import Condition
from rules.damage.effects import impaired, present_skill
from rules.damage.fresh import design_of
from rules.handling.push import PushRule
from rules.terrain import Tyres
from rules.wear import WORN_OUT, LapUse, braking_loss_mph, class_change, tyre_shares

SAMPLED_AT = (0.25, 0.75)
"""A lap is timed with the wear that the car has at these shares of it."""
PUSHING_X = 1.12
"""Where pace wears the tyres, drivers often ease off. A push wears so much more than a driven lap,
so that a whole race wears as much."""


class DrivenCar:
    """One car's laps, from its speed profile. A person laps as the field's middle level would."""

    def __init__(self, course: Course, setup: Setup, car: int) -> None:
        self._course, self._entrant = course, setup.entrants[car]
        self._level = self._entrant.level or setup.usual_level
        self._push = PushRule.of(setup.rules) is PushRule.GAUGE
        self._tyres_x = PUSHING_X if setup.rules.lapchart_tyres else 1.0
        self._design = design_of(self._entrant.car)
        self.strategist: Strategist = strategist_of(course, setup, self._entrant)
        self._laps_s: dict[tuple[Tyres, int, int, int, float], float] = {}

    def forget(self) -> None:
        """Call it when the car or its driver is hurt or mended."""
        self._laps_s.clear()

    def lap_use(self, tyres: Tyres, wetness: float) -> LapUse:
        use = self.strategist.lap_on(tyres, wetness).use
        return LapUse(use.fuel_gal * FUEL_X, use.tyre_percent * self._tyres_x, use.brake_percent)

    def wrong_tyres_s(self, tyres: Tyres, wetness: float) -> float:
        """What a lap loses on slicks in the wet, or on rain tyres in the dry."""
        other = Tyres.HARD if tyres is Tyres.RAIN else Tyres.RAIN
        lap_on = self.strategist.lap_on
        return max(lap_on(tyres, wetness).lap_s - lap_on(other, wetness).lap_s, 0.0)

    def lap_s(self, now: Condition, wetness: float) -> float:
        """The next lap, with the car's tyres, brakes, fuel and damage as they are."""
        cost = self.strategist.lap_on(now.compound, wetness)
        use, samples = cost.use, len(SAMPLED_AT)
        full_s = sum(self._full_s(now, use.times(at), wetness) for at in SAMPLED_AT) / samples
        if not use.fuel_gal:
            return full_s
        return full_s - cost.load_s * ((self._design.fuel_gal - now.fuel_gal) / use.fuel_gal + 0.5)

    def _full_s(self, now: Condition, more: LapUse, wetness: float) -> float:
        """A lap with a full tank and so much more wear."""
        front, back = tyre_shares(self._design)
        front = min(now.front_wear + more.tyre_percent * front, WORN_OUT)
        back = min(now.back_wear + more.tyre_percent * back, WORN_OUT)
        brakes = min(now.brake_wear + more.brake_percent, WORN_OUT)
        steps = class_change(now.compound, max(front, back), min(front, back))
        key = now.compound, steps, braking_loss_mph(brakes), now.suspension_loss, wetness
        if key not in self._laps_s:
            wear = {"front_wear": front, "back_wear": back, "brake_wear": brakes}
            then = replace(now, fuel_gal=self._design.fuel_gal, **wear)
            self._laps_s[key] = self._timed(impaired(self._entrant.car, then), now, wetness)
        return self._laps_s[key]

    def _timed(self, spec: CarSpec, now: Condition, wetness: float) -> float:
        skill = self._entrant.skills.driver
        skill = skill if now.driver is None else present_skill(now, now.driver, skill)
        pace = pace_of(self._level, skill)
        return estimate(self._course, spec, wetness, pace, push=self._push).lap_s
