"""The marks with which `Frame` says where each field comes from and how a replay stores it."""

import math
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Literal, TypeVar

from rules.arrays import Flags, Floats, Ints, Points

Mark = TypeVar("Mark")
_ARRAYS: dict[object, Any] = {Flags: bool, Ints: int, Floats: float, Points: complex}


class Copied(str):
    """The dotted path, from `building.Sources`, of the array that a field is a copy of."""


class Stepped(str):
    """The same from `RaceState`, for a field that is recorded at every step, not only at keys."""


@dataclass(frozen=True)
class Channel:
    """How a replay stores one field, and what it lets that field hold."""

    least: float = 0
    most: float = 1
    unit: float = 1
    """Values are rounded to a multiple of it."""
    default: float = 0
    """The value in a file that was written before there was such a channel."""
    each: Literal["race", "car", "part", "piece", "safety", "slot"] = "car"
    """One value for the race, each car, each part of each car, each piece, the Safety Car, or
    each slot for a counter."""
    between: Literal["held", "blended", "ticking"] = "held"
    """What it does from one key frame to the next."""
    leap: float = math.inf
    """A change larger than this is not blended."""
    smooth: bool = False
    """Its rate changes slowly, so the differences of its differences are stored."""
    stride: int = 1
    """One step in so many is stored, and any between that stray from a straight line."""
    period: int = 1
    """Most of its changes come this many steps apart, and are stored side by side."""
    unset: bool = False
    """It may be NaN."""
    names_car: bool = False
    kind: type[bool | int | float | complex] = float
    """`channels_of` sets this from the field's type, and `each` too for a plain number."""


def gauge(most: float, unit: float, leap: float = math.inf) -> Channel:
    return Channel(-most, most, unit, between="blended", leap=leap)


def one_of(choices: type[IntEnum], default: int = 0, **more: Any) -> Channel:
    return Channel(min(choices), max(choices), default=default, **more)


def marked(frame: type, kind: type[Mark]) -> dict[str, Mark]:
    """The marks of one kind on a class's fields, by field."""
    marks = {
        name: getattr(hint, "__metadata__", ()) for name, hint in frame.__annotations__.items()
    }
    return {name: mark for name, some in marks.items() for mark in some if isinstance(mark, kind)}


def channels_of(frame: type) -> dict[str, Channel]:
    channels = marked(frame, Channel)
    for name, channel in channels.items():
        hint = frame.__annotations__[name].__origin__
        each = channel.each if hint in _ARRAYS else "race"
        channels[name] = replace(channel, kind=_ARRAYS.get(hint, hint), each=each)
    return channels
