"""When to stop, and for what. One planner serves real time, the lap chart and the season."""

import math
from collections.abc import Callable, Iterator
from copy import copy
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from ai.stints import LapCost, Stint, Stints, Wet, points_lost
from rules.cars.spec import CarSpec
from rules.damage.condition import Condition
from rules.damage.effects import impaired
from rules.damage.fresh import design_of, fresh
from rules.pits import WORK, Service, serve, short_race_share, standing_s
from rules.terrain import RACING_TYRES, Tyres
from rules.wear import WORN_OUT, braking_loss_mph, shod
from rules.weather import Rain, Sky

FUEL_X = 1.02
"""A car in traffic drives further than the racing line."""
FILLED_SPARE_LAPS = 0.28
PLANNED_SPARE_LAPS = 0.12
LEAST_SPARE_LAPS = 0.08
"""Fuel in hand at the end of a stint: as filled for, on a full tank, and at the worst."""
GRID_LAPS = 0.3
"""The back of the grid is this far from the line on a short circuit."""
HORIZON_LAPS = 10
"""The forecast is heeded this far ahead."""
WET_STEP = 0.5
SAFETY_CAR_SAVES = 0.55
"""A stop under the Safety Car saves this share of the time that the lane costs."""
BRAKING_SHARE_PER_MPH = 0.0025
GUNS_SHARE = 0.01
"""Each mph of safe braking, and loaded guns, are worth these shares of a lap's time."""
LOAD_LASTS_LAPS = 12
WEAK_TYRE_SHARE = 1 / 3
WEAK_TYRE_CLASS = 0.5
"""A tyre with so little left may burst, which is reckoned as this much class lost."""
SPARE_WING_CLASS = 0.25
"""Either wing gives the handling, so the second is only insurance."""
NEVER_S = 1e6
"""A stop that costs this is in no plan."""
DRY = Sky.steady(Rain.NONE)


class CarOutlook(NamedTuple):
    """What is known of one car as it nears the end of a lap."""

    laps_left: int
    """The laps after this one, so 0 on the last lap."""
    condition: Condition
    forecast: Sky = DRY
    safety_car: bool = False
    ammunition: float = 1.0
    """The share of a full load that is left."""
    to_box_laps: float = 0.0
    """How far the car has to go before it could stop."""


class StartingLoad(NamedTuple):
    tyres: Tyres
    fuel_gal: float


class Strategist:
    """Plans stops for one kind of car on one circuit. It only caches, so cars may share it.

    `lap_on` is asked about a tyre at a whole number of wetness. `lane_s` is what the lane costs,
    standing aside, and is infinite where there is none.
    """

    def __init__(
        self,
        spec: CarSpec,
        laps: int,
        lap_on: Callable[[Tyres, int], LapCost],
        lane_s: float,
        wear: float,
    ) -> None:
        self._spec, self._design = spec, design_of(spec)
        self._laps, self._lane_s, self._wear = laps, lane_s, wear
        self._known, self.lap_on = cache(lap_on), cache(self._between)
        self._classes = {tyres: shod(spec, tyres).fast_handling_class for tyres in self._choice()}
        self._usual = self.lap_on(spec.tyres, 0.0)
        self._lap_gal = self._usual.use.fuel_gal * FUEL_X
        self._mendable = [p.id for p in fresh(spec).parts.values() if p.kind in ("tyre", "wing")]
        tankful = self._laps_on(self._design.fuel_gal, PLANNED_SPARE_LAPS)
        longest = max(tankful, 1) if lane_s < math.inf else laps
        self._stints = Stints(
            self._classes, self.lap_on, [self._stop_s(n + 1) for n in range(longest)]
        )

    def opening(self, forecast: Sky = DRY) -> StartingLoad:
        """It leaves out the fuel that can go in later while the tyres are changed."""
        laps, wet = self._laps, self._wet(forecast, self._laps)
        stint, tank_gal = self._stints.opening(laps, wet), float(self._design.fuel_gal)
        may_not_stop = self._usual.use.fuel_gal * laps <= tank_gal
        stops = 0 if may_not_stop else self._stints.stops_after(stint, laps, wet)
        later_gal = stops * WORK.tyres_s / WORK.fuel_s_per_gal
        fuel_gal = max(self._fuel_for(laps) - later_gal, self._fuel_for(stint.laps))
        fuel_gal += GRID_LAPS * self._lap_gal
        return StartingLoad(stint.tyres, min(fuel_gal, tank_gal) or tank_gal)

    def stops(self) -> int:
        """How many a dry race is planned to have."""
        wet = self._wet(DRY, self._laps)
        return self._stints.stops_after(self._stints.opening(self._laps, wet), self._laps, wet)

    def decide(self, outlook: CarOutlook) -> Service | None:
        """The stop to make now, if one is due."""
        laps, condition = outlook.laps_left, outlook.condition
        if laps < 1 or self._lane_s == math.inf:
            return None
        wet, lame = self._wet(outlook.forecast, laps), self._lameness(condition)
        seconds = self._stints.seconds(laps, wet)
        now_s = seconds[laps] - outlook.safety_car * SAFETY_CAR_SAVES * self._lane_s
        mending_s = self._mending_s(outlook) if lame else 0.0
        reach = min(self._laps_on(self._fuel_at_box(outlook), LEAST_SPARE_LAPS), laps)
        unarmed_s = self._guns_s(1) if outlook.ammunition == 0 and self._wear else 0.0
        for more, driven_s in enumerate(self._staying_s(outlook, wet, lame, reach), 1):
            later_s = seconds[laps - more] if more < laps else -mending_s
            if driven_s + later_s + unarmed_s * min(more, LOAD_LASTS_LAPS) <= now_s + 1e-6:
                return None
        return self.service(outlook)

    def service(self, outlook: CarOutlook) -> Service:
        """What is worth doing if the car stops now, due or not."""
        laps, condition = max(outlook.laps_left, 1), outlook.condition
        wet = self._wet(outlook.forecast, laps)
        stint, held_gal = self._stints.next(laps, wet), self._fuel_at_box(outlook)
        room_gal = self._design.fuel_gal - held_gal
        wanted_gal = max(min(self._fuel_for(laps) - held_gal, room_gal), 0.0)
        job = Service(fuel_gal=max(min(self._fuel_for(stint.laps) - held_gal, wanted_gal), 0.0))
        wings = [not wing.left for wing in condition.of_kind("wing")]
        wings_class = 1.0 if all(wings) else SPARE_WING_CLASS
        for more, worth_s in (
            ({"wings": any(wings)}, self._usual.class_s * wings_class * laps),
            ({"tyres": stint.tyres}, self._tyres_worth_s(outlook, wet, stint)),
            ({"brakes": condition.brake_wear > 0}, self._brakes_worth_s(condition, stint.laps)),
            ({"ammunition": outlook.ammunition < 1}, self._guns_s(laps) * (1 - outlook.ammunition)),
        ):
            bigger = replace(job, **more)
            if self._standing_s(bigger) - self._standing_s(job) <= worth_s:
                job = bigger
        free_gal = (standing_s(job) - WORK.jacks_s) / WORK.fuel_s_per_gal
        return replace(job, fuel_gal=min(free_gal, wanted_gal))

    def _choice(self) -> tuple[Tyres, ...]:
        """With no wear, a softer tyre would cost nothing, so the only choice is for the weather."""
        own = self._spec.tyres
        if not self._design.wheels.racing_axles:
            return (own,)
        return (
            RACING_TYRES if self._wear else (Tyres.HARD if own is Tyres.RAIN else own, Tyres.RAIN)
        )

    def _between(self, tyres: Tyres, wetness: float) -> LapCost:
        drier, share = self._known(tyres, int(wetness)), wetness % 1
        if not share:
            return drier
        wetter = self._known(tyres, int(wetness) + 1)
        percent = drier.use.tyre_percent * (1 - share) + wetter.use.tyre_percent * share
        lap_s = drier.lap_s * (1 - share) + wetter.lap_s * share
        return drier._replace(lap_s=lap_s, use=replace(drier.use, tyre_percent=percent))

    def _wet(self, forecast: Sky, laps: int) -> Wet:
        now = forecast.spells[0]
        if not forecast.changes and now.wetness == now.rain:
            return (now.wetness,)
        wet: list[float] = []
        time_s = 0.0
        for _ in range(min(laps, HORIZON_LAPS)):
            wetness = forecast.wetness_at(time_s + self._usual.lap_s * 0.6)
            wet.append(round(wetness / WET_STEP) * WET_STEP)
            time_s += self.lap_on(self._spec.tyres, wet[-1]).lap_s
        while len(wet) > 1 and wet[-1] == wet[-2]:
            wet.pop()
        return tuple(wet)

    def _staying_s(self, outlook: CarOutlook, wet: Wet, lame: float, laps: int) -> Iterator[float]:
        """The time for each further lap on these tyres, summed."""
        tyres, worn, driven_s = outlook.condition.compound, outlook.condition.tyre_wear, 0.0
        fade = self._stints.fade.get(tyres) or self._stints.fade[Tyres.RAIN]
        for more in range(laps):
            if more < len(wet):
                lap_s, use, class_s, load_s = self.lap_on(tyres, wet[more])
                percent = use.tyre_percent
                worn += 0 if more else percent * outlook.to_box_laps
            middle = worn + percent / 2
            lost = fade[int(middle) if middle < WORN_OUT else -1] + lame
            driven_s += lap_s + class_s * lost + load_s * more
            worn += percent
            yield driven_s

    def _lameness(self, condition: Condition) -> float:
        """What a crew could give back to a damaged car, in `points_lost`."""
        parts = condition.parts
        for name in self._mendable:
            if (part := parts[name]).left <= part.full * WEAK_TYRE_SHARE:
                break
        else:
            return 0.0
        mended = replace(condition, parts=parts | {p: copy(parts[p]) for p in self._mendable})
        serve(Service(condition.compound, wings=True), self._design, mended)
        mended.front_wear, mended.back_wear = condition.front_wear, condition.back_wear
        could, does = (impaired(self._spec, c).fast_handling_class for c in (mended, condition))
        weak = any(0 < t.left <= t.full * WEAK_TYRE_SHARE for t in condition.of_kind("tyre"))
        return points_lost(could, does - could - weak * WEAK_TYRE_CLASS)

    def _mending_s(self, outlook: CarOutlook) -> float:
        """What new wings add to a stop."""
        job = self.service(outlook)
        return self._standing_s(job) - self._standing_s(replace(job, wings=False))

    def _tyres_worth_s(self, outlook: CarOutlook, wet: Wet, stint: Stint) -> float:
        condition = outlook.condition
        if any(tyre.left <= tyre.full * WEAK_TYRE_SHARE for tyre in condition.of_kind("tyre")):
            return math.inf
        if stint.tyres is condition.compound and not condition.tyre_wear:
            return 0.0 if any(t.left < t.full for t in condition.of_kind("tyre")) else -1.0
        if stint.laps < outlook.laps_left:
            return math.inf
        new = replace(condition, compound=stint.tyres, front_wear=0.0, back_wear=0.0)
        *_, old_s = self._staying_s(outlook, wet, 0.0, stint.laps)
        *_, new_s = self._staying_s(CarOutlook(stint.laps, new), wet, 0.0, stint.laps)
        return old_s - new_s

    def _brakes_worth_s(self, condition: Condition, laps: int) -> float:
        wear = [self._usual.use.brake_percent * (lap + 0.5) for lap in range(laps)]
        lost = sum(braking_loss_mph(condition.brake_wear + w) - braking_loss_mph(w) for w in wear)
        return lost * BRAKING_SHARE_PER_MPH * self._usual.lap_s

    def _guns_s(self, laps: int) -> float:
        return GUNS_SHARE * self._usual.lap_s * min(laps, LOAD_LASTS_LAPS)

    def _standing_s(self, job: Service) -> float:
        return standing_s(job, self._wear)

    def _stop_s(self, laps: int) -> float:
        fuel_gal = self._lap_gal * laps
        fuel_s = fuel_gal * WORK.fuel_s_per_gal * short_race_share(self._wear)
        job = Service(self._spec.tyres, fuel_gal=fuel_gal)
        return min(self._lane_s, NEVER_S) + self._standing_s(job) - fuel_s

    def _fuel_at_box(self, outlook: CarOutlook) -> float:
        condition = outlook.condition
        return condition.fuel_gal - condition.leaking_gal - self._lap_gal * outlook.to_box_laps

    def _fuel_for(self, laps: int) -> float:
        return self._lap_gal * (laps + FILLED_SPARE_LAPS)

    def _laps_on(self, fuel_gal: float, spare_laps: float) -> int:
        if not self._lap_gal:
            return self._laps
        return int(min(max(fuel_gal / self._lap_gal - spare_laps, 0), self._laps))
