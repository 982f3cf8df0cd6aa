"""The corner cue: the shape of the next corner, its speed and how far off it is."""

import cmath

import numpy as np

from ai.aid_cues import Cue
from rules.arrays import Points
from sprites import vector, wording
from sprites.hud.pen import Pen
from sprites.palette import MUTED, TEXT, Colour

CUE_SIZE = (138, 68)
ARROW_SPAN = 38
ARROW_POINTS = 14
DISTANCE_STEP_M = 10


def draw_cue(pen: Pen, cue: Cue, colour: Colour, *, metric: bool) -> None:
    pen.backing()
    shape = _fitted(cue.shape)
    pen.art(("cue", shape.tobytes(), colour), lambda: _arrow(shape, colour), 35, 34, (62, 62))
    figure = wording.speed(cue.speed_mph, metric)
    distance_m = round(max(cue.distance_m, 0) / DISTANCE_STEP_M) * DISTANCE_STEP_M
    pen.text(figure, 101, 18, 24, colour, "center")
    pen.text(wording.speed_unit(metric), 101, 39, 10, MUTED, "center")
    pen.text(f"{distance_m} m", 101, 55, 14, TEXT, "center")


def _fitted(shape: Points) -> Points:
    picked = shape[np.linspace(0, len(shape) - 1, min(len(shape), ARROW_POINTS)).astype(int)]
    return vector.centred(picked, (ARROW_SPAN, ARROW_SPAN)).round(1)


def _arrow(shape: Points, colour: Colour) -> str:
    stem = vector.through(shape)
    tip = shape[-1]
    degrees = np.degrees(cmath.phase(tip - shape[-2:][0]))
    head = vector.placed(vector.path("M-3 -9L10 0L-3 9Z", colour), tip.real, tip.imag, degrees)
    return vector.line(stem, colour, 6) + head
