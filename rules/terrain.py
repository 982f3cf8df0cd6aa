"""Surfaces, and what each does to each running gear."""

from enum import IntEnum, StrEnum
from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice
from rules.events import BogRoll
from rules.tables import load_table


class Surface(IntEnum):
    """Saves and replays hold these numbers, so a new surface goes at the end."""

    PAVEMENT = 0
    GRASS = 1
    GRAVEL = 2
    MUD = 3
    SNOW = 4
    ICE = 5
    WATER = 6
    OIL = 7
    DEBRIS = 8
    WALL = 9

    @property
    def label(self) -> str:
        """The name that maps, telemetry and the HUD use."""
        return self.name.lower()


class Gear(StrEnum):
    WHEELED = "wheeled"
    TRACKED = "tracked"
    HOVER = "hover"
    AMPHIBIOUS = "amphibious"
    SNOWMOBILE = "snowmobile"
    DUNE_BUGGY = "dune-buggy"


class Tyres(StrEnum):
    """`PLAIN` is anything but a racing tyre, tracks and skirts included."""

    HARD = "hard"
    SOFT = "soft"
    SOFTER = "softer"
    RAIN = "rain"
    PLAIN = "plain"


COMPOUNDS = tuple(Tyres)
"""Where tyres must be a number, it is an index into this."""
RACING_TYRES = (Tyres.HARD, Tyres.SOFT, Tyres.SOFTER, Tyres.RAIN)


class Footing(Struct, frozen=True, forbid_unknown_fields=True):
    """One surface under one car. surfaces.toml explains the figures."""

    difficulty: int = 0
    cost: int = 1
    drag: float = 1.0
    loses_mph: float = 30.0
    hazard: int = 0
    bog: int = 0
    skids: bool = False
    traps: bool = False
    driving: int = 0
    cheap_hexes: int = 0
    slip_deg: float = 7.0
    delay_s: float = 0.055
    swing: float = 0.0
    scrub: float = 1.0

    @property
    def grip_share(self) -> float:
        return grip_share(self.difficulty)

    @property
    def speed_share(self) -> float:
        return 1 / (self.cost * self.drag)


_Rows = dict[str, dict[str, bool | int | float]]


class _Table(Struct):
    grip_per_point: float
    surfaces: _Rows
    wet: Footing
    hover: Footing
    racing_tyres: _Rows
    rain_tyres: _Rows
    printed_racing_tyres: _Rows
    printed_rain_tyres: _Rows
    gear: dict[Gear, _Rows]
    off_road_suspension: _Rows


_TABLE = load_table(__file__, "surfaces.toml", _Table)


def grip_share(difficulty: float) -> float:
    """What a bad surface or a wet road leaves of all grip."""
    return float(_TABLE.grip_per_point**difficulty)


@cache
def footing(surface: Surface, gear: Gear, tyres: Tyres, *also: Gear) -> Footing:
    """`also` is further gear on the same car: tracks may be amphibious."""
    if gear is Gear.HOVER:
        return _TABLE.hover
    layers = (
        _TABLE.surfaces,
        _TABLE.racing_tyres if tyres is not Tyres.PLAIN else {},
        _TABLE.rain_tyres if tyres is Tyres.RAIN else {},
        *(_TABLE.gear.get(each, {}) for each in (gear, *also)),
    )
    figures = {key: value for rows in layers for key, value in rows.get(surface.label, {}).items()}
    return msgspec.convert(figures, Footing)


def on_off_road_suspension(under: Footing, surface: Surface) -> Footing:
    return replace(under, **_TABLE.off_road_suspension.get(surface.label, {}))


def on_printed_tyres(under: Footing, surface: Surface, tyres: Tyres) -> Footing:
    racing = _TABLE.printed_racing_tyres if tyres is not Tyres.PLAIN else {}
    rows = racing | (_TABLE.printed_rain_tyres if tyres is Tyres.RAIN else {})
    return replace(under, **rows.get(surface.label, {}))


def wetted(under: Footing, rain_d: float) -> Footing:
    """The footing as it slides in rain of this D."""
    wet, share = _TABLE.wet, min(rain_d / _TABLE.wet.difficulty, 1.0)

    def looser(dry_figure: float, wet_figure: float) -> float:
        return dry_figure + max(wet_figure - dry_figure, 0.0) * share

    return replace(
        under,
        slip_deg=looser(under.slip_deg, wet.slip_deg),
        delay_s=looser(under.delay_s, wet.delay_s),
        swing=looser(under.swing, wet.swing),
    )


def bog_roll(dice: Dice, time_s: float, car: int, under: Footing) -> BogRoll:
    thrown = dice.roll(2)
    result = "through" if sum(thrown) >= under.bog else "bogged"
    return BogRoll(time_s, car, "entering mud", thrown, {}, result, under.bog)
