"""Rain, how wet it leaves the track, and the time of day. The figures are in weather.toml.

Wetness runs from 0, dry, to 3, and settles at the number of the `Rain` that is falling.
"""

import math
import random
from bisect import bisect_right
from enum import IntEnum, StrEnum
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.cars.spec import CarSpec
from rules.tables import load_table
from rules.terrain import Gear, Tyres


class Weather(StrEnum):
    """What a race is set to have."""

    DRY = "dry"
    LIGHT_RAIN = "light-rain"
    HEAVY_RAIN = "heavy-rain"
    STORM = "storm"
    CHANGING = "changing"


class TimeOfDay(StrEnum):
    DAY = "day"
    DUSK = "dusk"
    NIGHT = "night"


class Rain(IntEnum):
    """What is falling now."""

    NONE = 0
    LIGHT = 1
    HEAVY = 2
    STORM = 3

    @property
    def all_race(self) -> Weather:
        return (Weather.DRY, Weather.LIGHT_RAIN, Weather.HEAVY_RAIN, Weather.STORM)[self]


class _ChangeTable(Struct, forbid_unknown_fields=True):
    next: list[list[int]]
    start: list[int]
    spell_s: float
    shortest_spell_s: float
    wetting_share: float
    wetting_s: tuple[float, float]
    drying_x: float
    forecast_error: float


class _Table(Struct, forbid_unknown_fields=True):
    to_hit: list[int]
    night_to_hit: int
    difficulty: dict[Tyres, list[float]]
    changing: _ChangeTable


_TABLE = load_table(__file__, "weather.toml", _Table)
_CHANGING = _TABLE.changing
_STEADY = {rain.all_race: rain for rain in Rain}


class Spell(NamedTuple):
    from_s: float
    rain: Rain
    wetness: float
    """How wet the road is as it begins."""


class Sky(Struct, frozen=True):
    """A race's weather, as a function of the time since lights out."""

    spells: tuple[Spell, ...]
    """The first begins at 0, and the last never ends."""
    wetting_s: float = _CHANGING.wetting_s[0]
    error: float = 0.0
    """The forecast puts each change this share of the time to go too late."""

    @staticmethod
    def steady(rain: Rain) -> "Sky":
        return Sky((Spell(0.0, rain, float(rain)),))

    @staticmethod
    def of(weather: Weather, seed: int, race_s: float) -> "Sky":
        if weather in _STEADY:
            return Sky.steady(_STEADY[weather])
        chance, (least_s, most_s) = random.Random(f"sky {seed}"), _CHANGING.wetting_s
        sky = replace(
            Sky.steady(chance.choices(list(Rain), _CHANGING.start)[0]),
            wetting_s=min(max(race_s * _CHANGING.wetting_share, least_s), most_s),
            error=chance.uniform(-1, 1) * _CHANGING.forecast_error,
        )
        room = max(int(race_s / _CHANGING.shortest_spell_s) - 1, 1)
        changes = min(1 + math.ceil(race_s / _CHANGING.spell_s), room)
        for change in range(changes):
            at_s = race_s * (change + 1 + chance.uniform(-0.4, 0.2)) / (changes + 1)
            sky = sky.then(at_s, chance.choices(list(Rain), _CHANGING.next[sky.spells[-1].rain])[0])
        return sky

    def then(self, time_s: float, rain: Rain) -> "Sky":
        """The sky with one more change, after the last."""
        return replace(self, spells=(*self.spells, Spell(time_s, rain, self.wetness_at(time_s))))

    @property
    def changes(self) -> bool:
        return len(self.spells) > 1

    def rain_at(self, time_s: float) -> Rain:
        return self.spells[self._spell_at(time_s)].rain

    def wetness_at(self, time_s: float) -> float:
        from_s, rain, began = self.spells[self._spell_at(time_s)]
        moved = max(time_s - from_s, 0.0) / self.wetting_s
        if rain >= began:
            return min(began + moved, float(rain))
        return max(began - moved / _CHANGING.drying_x, float(rain))

    def forecast(self, time_s: float) -> "Sky":
        """The weather as it is expected, with now as its time 0.

        Every change is foretold, but the further off it is, the less exactly.
        """
        now = self._spell_at(time_s)
        first = Spell(0.0, self.spells[now].rain, self.wetness_at(time_s))
        expected = Sky((first,), self.wetting_s)
        for from_s, rain, _ in self.spells[now + 1 :]:
            expected = expected.then((from_s - time_s) * (1 + self.error), rain)
        return expected

    @property
    def next_change(self) -> Spell | None:
        return self.spells[1] if self.changes else None

    def _spell_at(self, time_s: float) -> int:
        return max(bisect_right(self.spells, (time_s, math.inf)) - 1, 0)


def by_wetness(row: list[float], wetness: float) -> float:
    """A table's figure, between those of the two nearest kinds of rain."""
    for kind, (drier, wetter) in enumerate(pairwise(row)):
        if wetness <= kind + 1:
            return drier + (wetter - drier) * (wetness - kind)
    return row[-1]


def rain_d(tyres: Tyres, wetness: float) -> float:
    return float(by_wetness(_TABLE.difficulty[tyres], wetness))


def in_the_wet(spec: CarSpec, wetness: float) -> CarSpec:
    """A hovercraft does not touch the road."""
    difficulty = 0.0 if spec.running_gear is Gear.HOVER else rain_d(spec.tyres, wetness)
    return spec if difficulty == spec.rain_d else replace(spec, rain_d=difficulty)


def visibility_to_hit(rain: Rain, time: TimeOfDay) -> dict[str, int]:
    """The modifier for rain or for night, by name. Only the worse of them counts."""
    if time is TimeOfDay.NIGHT and _TABLE.night_to_hit <= _TABLE.to_hit[rain]:
        return {"night": _TABLE.night_to_hit}
    return {"rain": _TABLE.to_hit[rain]}
