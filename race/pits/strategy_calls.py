"""The pit wall: what the strategist is told of each car, and what it answers."""

import math

from ai.strategy import CarOutlook, Strategist
from maps.course import Course
from race.damage.wear import Wear
from race.pits.lane import PitLane
from race.pits.planning import strategist_of
from race.setup import Setup
from race.state import RaceState
from rules.arrays import Ints
from rules.damage.fresh import design_of
from rules.pits import Service
from rules.terrain import Tyres
from rules.units import MILE_M

AT_THE_LINE = 0.1
"""A box that is within this share of a lap before the line counts as being at it."""


class StrategyCalls:
    def __init__(
        self,
        course: Course,
        setup: Setup,
        race: RaceState,
        wear: Wear,
        way: PitLane,
        full_load: Ints,
    ) -> None:
        self._course, self._setup, self._race = course, setup, race
        self._wear, self._way, self._full_load = wear, way, full_load
        self._lap_m = course.road.length_m
        self._strategists: dict[int, Strategist] = {}

    def advice(self, car: int) -> Service | None:
        return self._strategist(car).decide(self.outlook(car)) if self._may_pay(car) else None

    def suggestion(self, car: int) -> Service:
        return self._strategist(car).service(self.outlook(car))

    def outlook(self, car: int) -> CarOutlook:
        race = self._race
        return CarOutlook(
            self.laps_left(car),
            race.damage.conditions[car],
            self._wear.sky.forecast(max(race.time_s, 0.0)),
            race.control.neutral,
            self._share_loaded(car),
            (self._to_box_m(car) + self._uncharged_m(car)) / self._lap_m,
        )

    def laps_left(self, car: int) -> int:
        """The laps left after the car next passes its box. A lapped car may be flagged sooner."""
        timing, laps = self._race.timing, self._setup.laps
        at_box = (timing.station_m.item(car) + self._to_box_m(car)) / self._lap_m
        if timing.flag_out:
            laps = min(laps, math.floor(timing.station_m.item(car) / self._lap_m) + 1)
        return max(math.ceil(laps - at_box - AT_THE_LINE), 0)

    def _share_loaded(self, car: int) -> float:
        """Of its guns and its working droppers. With spare cars, each lap restocks them anyway."""
        if not self._setup.weapons or self._setup.spare_cars:
            return 1.0
        race, left, full = self._race, 0, 0
        if self._full_load[car] > 1:
            left, full = race.targeting.shots.item(car), self._full_load.item(car)
        for n, weapon in enumerate(design_of(self._setup.entrants[car].car).weapons):
            if weapon.dropped and race.damage.conditions[car].works(f"weapon.{n}"):
                left, full = left + race.targeting.arsenals[car].guns[n].shots, full + weapon.shots
        return left / full if full else 1.0

    def _to_box_m(self, car: int) -> float:
        box_m = self._way.road_from_m + self._way.box_m.item(car)
        return (box_m - self._race.timing.station_m.item(car) + 5.0) % self._lap_m

    def _uncharged_m(self, car: int) -> float:
        """Driven since the car's fuel was last reckoned."""
        return self._race.wear.miles.item(car) * MILE_M

    def _may_pay(self, car: int) -> bool:
        """With no wear and no rain, only damage calls for a plan."""
        condition, sky = self._race.damage.conditions[car], self._wear.sky
        if self._wear.acts or sky.wetness_at(0.0) or condition.compound is Tyres.RAIN:
            return True
        return any(p.left < p.full for p in condition.parts.values() if p.kind in ("tyre", "wing"))

    def _strategist(self, car: int) -> Strategist:
        if car not in self._strategists:
            entrant = self._setup.entrants[car]
            self._strategists[car] = strategist_of(self._course, self._setup, entrant)
        return self._strategists[car]
