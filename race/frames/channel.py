"""How each field of a `Frame` is stored. A new field needs one new line in `CHANNELS`."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal

from ai.steering import DECISION_TICKS
from maps.course import MAX_CARS, MAX_LAPS, Deck
from race.frames.frame import (
    PUT_BACK_M,
    START_LIGHTS,
    Flag,
    Job,
    Notice,
    Out,
    Part,
    Piece,
    PitPhase,
)
from rules.combat.aim import Aim, Hold
from rules.events import FURTHEST_M, LONGEST_S
from rules.motion import Motion
from rules.terrain import Surface, Tyres
from rules.weather import Rain

FASTEST_MPS = 2000


@dataclass(frozen=True)
class Channel:
    kind: type[bool | int | float | complex]
    least: float = 0
    most: float = 1
    unit: float = 1
    """Values are rounded to a multiple of it."""
    default: float = 0
    """For a file that was written before there was such a channel."""
    each: Literal["race", "car", "part", "piece", "safety"] = "car"
    """One value for the race, each car, each part of each car, each piece or the Safety Car."""
    between: Literal["held", "blended", "ticking"] = "held"
    """What it does from one key frame to the next."""
    leap: float = math.inf
    """A change larger than this is not blended."""
    smooth: bool = False
    """Its rate changes slowly, so the differences of its differences are stored."""
    stride: int = 1
    """One step in so many is stored, and any between that stray from a straight line."""
    beat: int = 1
    """Most of its changes come this many steps apart, and are stored side by side."""
    unset: bool = False
    """It may be NaN."""
    names_car: bool = False


def _control(least: float = 0) -> Channel:
    return Channel(float, least, 1, 1 / 25, beat=DECISION_TICKS)


def _gauge(most: float, unit: float, leap: float = math.inf) -> Channel:
    return Channel(float, -most, most, unit, between="blended", leap=leap)


def _one_of(choices: type[IntEnum], default: int = 0, **more: Any) -> Channel:
    return Channel(int, min(choices), max(choices), default=default, **more)


def _deck(**more: Any) -> Channel:
    return Channel(int, Deck.GROUND, Deck.RAMP, default=Deck.GROUND, **more)


_FLAG = Channel(bool)
_SHARE = Channel(float, unit=1 / 1000)
_LAP_TIME = Channel(float, 0, LONGEST_S, 1e-6, default=math.nan, unset=True)

CHANNELS = {
    "lights": Channel(int, 0, START_LIGHTS, each="race"),
    "position": Channel(complex, -FURTHEST_M, FURTHEST_M, 0.025, stride=4),
    "velocity": Channel(
        complex, -FASTEST_MPS, FASTEST_MPS, 0.1, between="blended", leap=6.0, smooth=True
    ),
    "heading": Channel(float, -1e6, 1e6, 0.005, stride=6),
    "steer": _control(-1),
    "throttle": _control(),
    "brake": _control(),
    "push": _FLAG,
    "surface": _one_of(Surface, Surface.PAVEMENT),
    "deck": _deck(),
    "skid": _gauge(1, 0.05),
    "push_left": Channel(float, unit=0.02, default=1, between="blended"),
    "push_size_s": Channel(float, 0, 100, 0.05),
    "tow": Channel(float, unit=0.04, between="blended"),
    "grip_used": _gauge(100, 0.05),
    "handling_left": _gauge(1000, 0.05),
    "motion": _one_of(Motion),
    "roll": _gauge(1000, 0.01, leap=2.0),
    "height_m": _gauge(100, 0.01),
    "ghost": _FLAG,
    "notice": _one_of(Notice),
    "place": Channel(int, 1, MAX_CARS, default=1),
    "lap": Channel(int, 1, MAX_LAPS, default=1),
    "finished": _FLAG,
    "distance_m": Channel(float, -1e8, 1e8, 0.25, between="blended", leap=30.0, smooth=True),
    "gap_s": Channel(float, -LONGEST_S, LONGEST_S, 0.01),
    "laps_down": Channel(int, 0, MAX_LAPS + 1),
    "lap_time_s": Channel(float, -1, LONGEST_S, 0.001, between="ticking", unset=True),
    "last_lap_s": _LAP_TIME,
    "best_lap_s": _LAP_TIME,
    "target": Channel(int, -1, MAX_CARS, default=-1, names_car=True),
    "aim": _one_of(Aim),
    "chance": Channel(float, unit=0.01),
    "hold": _one_of(Hold, Hold.UNARMED),
    "shots": Channel(int, 0, 1e6),
    "ammunition": Channel(float, unit=0.005),
    "turret": _gauge(1e6, 0.04, leap=math.pi),
    "parts": Channel(float, unit=1 / 1000, default=1, each="part", unset=True),
    "shed": Channel(bool, each="part"),
    "smoke": _SHARE,
    "burning": _FLAG,
    "leaking": _FLAG,
    "out": _one_of(Out),
    "cleared": _FLAG,
    "fuel": Channel(float, unit=1 / 1000, default=1),
    "tyre_wear": _SHARE,
    "brake_wear": _SHARE,
    "compound": Channel(int, 0, len(Tyres) - 1),
    "rain": _one_of(Rain, each="race"),
    "wetness": Channel(float, 0, max(Rain), 0.005, each="race", between="blended"),
    "pit": _one_of(PitPhase),
    "pit_work": _gauge(1, 0.005, leap=0.5),
    "pit_job": Channel(int, 0, sum(Job)),
    "pit_stops": Channel(int, 0, 10 * MAX_LAPS),
    "flag": _one_of(Flag),
    "penalty_s": Channel(float, 0, LONGEST_S, 0.1),
    "safety_position": Channel(
        complex, -FURTHEST_M, FURTHEST_M, 0.02, each="safety", between="blended", leap=PUT_BACK_M
    ),
    "safety_heading": Channel(float, -1e6, 1e6, 0.005, each="safety", between="blended", leap=1),
    "safety_deck": Channel(int, 0, Deck.RAMP, each="safety"),
    "safety_lights": Channel(bool, each="safety"),
    "debris_position": Channel(
        complex, -FURTHEST_M, FURTHEST_M, 0.02, each="piece", between="blended", leap=PUT_BACK_M
    ),
    "debris_heading": Channel(float, -1e6, 1e6, 0.01, each="piece"),
    "debris_kind": _one_of(Piece, each="piece"),
    "debris_deck": _deck(each="piece"),
    "debris_car": Channel(int, 0, MAX_CARS, each="piece", names_car=True),
}
"""Every field but `time_s`, which is the step's number."""


def shape_of(channel: Channel, cars: int, pieces: int) -> tuple[int, ...]:
    shapes = {"race": (), "car": (cars,), "part": (cars, len(Part)), "piece": (pieces,)}
    return (1,) if channel.each == "safety" else shapes[channel.each]
