"""What dropped weapons leave on the road: its size, its place, its life and its roll to go off."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import numpy as np

from rules.arrays import Floats, Ints, Points
from rules.cars.armament import Weapon, faces_of
from rules.cars.rows import Row
from rules.combat.figures import TURN_S
from rules.damage.condition import Face
from rules.damage.figures import Handful
from rules.house import HouseRules
from rules.tables import load_table
from rules.terrain import Surface
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M, INCH_M


class Counter(IntEnum):
    """Saves and replays hold these numbers, so a new kind goes at the end."""

    NONE = 0
    MINES = 1
    SPEAR_MINES = 2
    SPIKES = 3
    OIL = 4
    ICE = 5
    FLAMING_OIL = 6
    SMOKE = 7
    PAINT = 8
    FLAME_CLOUD = 9
    SMOKE_STREAM = 10
    FLAME_STREAM = 11

    @property
    def label(self) -> str:
        """The name that tables, events and bots use."""
        return self.name.lower().replace("_", "-")

    @staticmethod
    def named(label: str) -> "Counter":
        return Counter[label.upper().replace("-", "_")]


class CounterType(Row, frozen=True):
    """counters.toml explains the figures."""

    inches: tuple[float, float] = (0, 0)
    racing: tuple[float, float, float] = (0, 0, math.inf)
    lasts_s: float = math.inf
    to_turn_end: bool = False
    ready_s: float = 0.0
    goes_off: tuple[int, int] | None = None
    once: bool = False
    surface: str | None = None
    obscures: bool = False
    leaves: str = "none"
    hazard: int = 0
    faces: tuple[Face, ...] = ()
    body: Handful = (0, 0)
    tyres: Handful = (0, 0)
    fire_modifier: int = 0
    lingers: int = 0

    @property
    def burns(self) -> bool:
        return self.fire_modifier > 0

    @property
    def underfoot(self) -> Surface | None:
        return Surface[self.surface.upper()] if self.surface else None


class _Racing(Row, frozen=True):
    ready_s: float
    clings_s: float
    spared_s: float
    obscured_inches: float


class _Table(Row, frozen=True):
    near_inches: float
    blast_inches: float
    side_gap_inches: float
    every_s: tuple[float, float]
    obscured_inches: float
    painted_to_hit: int
    painted_turns: int
    racing: _Racing
    counters: dict[str, CounterType]


DROPPING = load_table(__file__, "counters.toml", _Table)
TYPES = [DROPPING.counters[kind.label] if kind else CounterType() for kind in Counter]
SMOKES = (Counter.SMOKE, Counter.SMOKE_STREAM)
EXPLOSIVE = frozenset(label for label, each in DROPPING.counters.items() if each.once)
_SLACK = 1e-6


@dataclass(frozen=True, eq=False)
class CounterRules:
    """The figures that the house rules decide. Arrays have an entry for each `Counter`."""

    half_m: Points
    """Half its length and, as the imaginary part, half its width."""
    near_m: Floats
    """A car that comes this near may set it off."""
    ready_s: Floats
    lasts_s: Floats
    to_turn_end: Floats
    clings_s: float
    spared_s: float
    obscured_m: float
    harms_bystanders: bool
    takes_action: bool
    """A press of the button is a crew member's firing action for that turn."""

    @staticmethod
    def of(rules: HouseRules) -> "CounterRules":
        return _counter_rules(racing=rules.racing_counters)

    def gone_s(self, kind: Ints, laid_s: Floats) -> Floats:
        """When each of these counters will be gone."""
        due_s = laid_s + self.ready_s[kind] + self.lasts_s[kind]
        return np.asarray(due_s + self.to_turn_end[kind] * (turn_end_s(laid_s) - laid_s))

    def place_m(self, kind: Counter, mount: str) -> complex:
        """Where its middle lies, as ahead + i right of the middle of the car that drops it."""
        half_m, words = complex(self.half_m[kind]), faces_of(mount)
        along, across = (
            (("front" in words) - ("back" in words)),
            ("right" in words) - ("left" in words),
        )
        gap_m = 0.0 if along else DROPPING.side_gap_inches * INCH_M
        ahead_m = along * (CAR_LENGTH_M / 2 + half_m.real)
        if not along:  # A long one trails behind the car, and does not reach out in front of it.
            ahead_m = min(CAR_LENGTH_M / 2 - half_m.real, 0.0)
        return complex(ahead_m, across * (CAR_WIDTH_M / 2 + gap_m + half_m.imag))

    def obscured(self, through_m: float) -> int:
        """The modifier of a shot that passes through this much smoke or paint."""
        return -math.ceil(through_m / self.obscured_m - _SLACK)


@cache
def _counter_rules(*, racing: bool) -> CounterRules:
    house = DROPPING.racing
    sizes = [each.racing[:2] if racing else each.inches for each in TYPES]
    ready_s = [house.ready_s if racing else each.ready_s for each in TYPES]
    return CounterRules(
        np.array([complex(*inches) * INCH_M / 2 for inches in sizes]),
        np.array([DROPPING.near_inches * INCH_M * bool(each.goes_off) for each in TYPES]),
        np.array([seconds * (kind not in SMOKES) for kind, seconds in enumerate(ready_s)], float),
        np.array([each.racing[2] if racing else each.lasts_s for each in TYPES], float),
        np.array([each.to_turn_end and not racing for each in TYPES], float),
        house.clings_s * racing,
        house.spared_s * racing,
        (house if racing else DROPPING).obscured_inches * INCH_M,
        harms_bystanders=not racing,
        takes_action=not racing,
    )


def counter_of(weapon: Weapon) -> Counter:
    """What a dropped weapon lays."""
    return Counter.named(weapon.figures.drops or "none")


def turn_end_s(time_s: Floats | float) -> Floats:
    """The end of the turn that this moment is in."""
    return np.asarray((np.floor(time_s / TURN_S + _SLACK) + 1) * TURN_S)


def clean_again_s(painted_s: float) -> float:
    """When the crew of a car that met paint at this moment can see again."""
    return float(turn_end_s(painted_s)) + DROPPING.painted_turns * TURN_S
