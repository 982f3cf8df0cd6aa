"""What a bot is handed, and what it hands back. Bots rely on these names: they only ever grow.

Units are metres, seconds and radians. Places are seen from the bot's own car: `x` is ahead of its
nose and `y` is to its right, and an angle or a turn is positive to the right.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

ROAD_STEP_M = 5.0
ROAD_AHEAD_M = 480.0
SIGHT_M = 200.0
"""Rivals, debris and counters further off than this are not seen."""


@dataclass(frozen=True, slots=True)
class Stop:
    """The work wanted at a pit stop."""

    tyres: str | None = None
    fuel: float = 0.0
    """The fuel to add, as a share of the tank."""
    brakes: bool = False
    ammunition: bool = False
    wings: bool = False


@dataclass(slots=True)
class Controls:
    """A person's wheel, pedals and buttons. They are held until the bot is next asked."""

    steer: float = 0.0
    throttle: float = 0.0
    brake: float = 0.0
    push: bool = False
    recover: bool = False
    fire: bool = False
    next_target: bool = False
    next_aim: bool = False
    pit: Stop | None = None
    """Calls the car in. The call stands until the stop is made."""
    use: bool = False
    next_use: bool = False


class RoadPoint(NamedTuple):
    """A point of the racing line."""

    distance: float
    x: float
    y: float
    direction: float
    curvature: float
    left: float
    right: float
    surface: str
    grip: float
    """The car's most sideways acceleration there, at the speed that the bend allows."""
    braking: float


class Limits(NamedTuple):
    """What the car can do now, as worn and damaged, on the surface under it."""

    grip: float
    turn_rate: float
    """What full steering asks for at this speed."""
    acceleration: float
    braking: float
    top_speed: float


class Car(NamedTuple):
    number: int
    speed: float
    slide: float
    limits: Limits
    handling_left: float
    motion: str
    surface: str
    notice: str | None
    parts: Mapping[str, float]
    fuel: float
    tyres: str
    tyre_wear: float
    brake_wear: float
    shots: int
    target: int | None
    aim: str
    chance: float
    pit: str | None
    pit_advice: Stop | None
    slip: float = 0.0
    """How far the nose points to the right of the way that the car is going."""
    skid: float = 0.0
    """How far Push has the tail out: from -1, a full skid through a left turn, to 1."""
    push_left: float = 0.0
    """The seconds of full skid that the gauge holds now. Push with none left rolls the dice."""
    tow: float = 0.0
    """The share of the full slipstream."""
    using: str | None = None
    """What `use` would use, such as "mines", or "oil+spikes" for linked weapons."""
    uses_left: int = 0
    painted: bool = False
    lined_up: float = 0.0
    """How well the car has lined up its `target`, from 0 to 1."""
    danger: float | None = None
    """The best chance of anyone who is about to fire at the car. None if nobody is."""
    wrecked: bool = False
    """The car waits for its spare, and its controls do nothing."""
    charged_by: int | None = None
    """The number of a rival that is about to ram the car."""


class Rival(NamedTuple):
    number: int
    """0 for the Safety Car, as is its place."""
    place: int
    x: float
    y: float
    direction: float
    speed: float
    solid: bool
    racing: bool


class Counter(NamedTuple):
    """Something that a dropped weapon has laid: a rectangle about `x` and `y`."""

    kind: str
    x: float
    y: float
    direction: float
    length: float
    width: float
    ready: bool
    """It can do harm now."""


class View(NamedTuple):
    """One moment, made afresh for each call. It holds no reference to the race."""

    time: float
    lap: int
    laps: int
    place: int
    flag: str | None
    wetness: float
    car: Car
    road: tuple[RoadPoint, ...]
    rivals: tuple[Rival, ...]
    debris: tuple[tuple[float, float], ...]
    counters: tuple[Counter, ...] = ()


class Bot(Protocol):
    """Any class with this method will do. One is made for each car, with no arguments."""

    def drive(self, view: View, /) -> Controls: ...
