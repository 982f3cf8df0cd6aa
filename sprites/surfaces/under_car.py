"""Finds the effects of the surface under each car, wet or dry."""

import math

from race.frames.frame import Frame
from rules.arrays import Ints
from rules.terrain import Surface
from sprites.surfaces.style import WheelEffects
from sprites.surfaces.table import STYLES

WET_FROM = 0.3
"""The wetness at which tyres stop smoking and begin to lift spray."""
SOAKED = 2.0
WHEEL_EFFECTS = (
    *(STYLES[each].dry for each in Surface),
    *(STYLES[each].in_rain for each in Surface),
)


def effect_indices(frame: Frame) -> Ints:
    """Each car's index into `WHEEL_EFFECTS`."""
    return frame.surface + len(Surface) * (frame.wetness >= WET_FROM)


def effects_under(frame: Frame, car: int) -> WheelEffects:
    return WHEEL_EFFECTS[int(effect_indices(frame)[car])]


def dampness(frame: Frame) -> float:
    """How much of a soaked road's spray a wet one gives."""
    return math.sqrt(min(frame.wetness / SOAKED, 1))
