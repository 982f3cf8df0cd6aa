"""The air that streams past a car in a tow. It follows from the frame alone."""

import math

from race.frames.frame import Frame
from sprites.camera import Lens
from sprites.canvas import Canvas

STREAKS = 8
"""A full tow has so many streaks. They join one by one as it builds."""
AIR = (236, 246, 255)
OPACITY, TAIL_OPACITY = 200, 130
FULL_MPS = 55.0
"""They are fainter below this speed and in a skid, where the tow does little."""
FROM_M, TO_M = 12.0, -8.0
PASSES_PER_S = 2.3
SHORTEST_M, LONGEST_M = 2.5, 5.5
"""A streak's length as the tow begins, and when it is full."""
PARTING_M, PARTING_OVER_M = 1.1, 4.5
"""The air parts this far to each side to go round the car."""
LANES_M = 1.7
HEAD_PX = 1.6
GOLDEN = 0.618


def draw_slipstream(canvas: Canvas, lens: Lens, frame: Frame, car: int) -> None:
    tow, velocity = frame.tow.item(car), frame.velocity.item(car)
    strength = min(abs(velocity) / FULL_MPS, 1) ** 2 * (1 - abs(frame.skid.item(car)))
    if tow <= 0 or strength <= 0:
        return
    centre, ahead = lens.to_screen(frame.position.item(car)), velocity / abs(velocity) * lens.gain
    half_m, width = (SHORTEST_M + (LONGEST_M - SHORTEST_M) * tow) / 2, canvas.scale
    for streak in range(min(math.ceil(tow * STREAKS), STREAKS)):
        passes, age = divmod(frame.time_s * PASSES_PER_S + streak * GOLDEN, 1)
        middle_m = FROM_M + (TO_M - FROM_M) * age
        lane_m = 0.6 + (passes + streak) * GOLDEN % 1 * LANES_M
        aside = ahead * (1j if streak % 2 else -1j)
        head, middle, tail = (
            centre + ahead * along_m + aside * (lane_m + _parted_m(along_m))
            for along_m in (middle_m - half_m, middle_m, middle_m + half_m)
        )
        share = strength * min(tow * STREAKS - streak, 1) * math.sin(math.pi * age)
        canvas.stroke(head, middle, HEAD_PX * width, (*AIR, round(OPACITY * share)))
        canvas.stroke(middle, tail, width, (*AIR, round(TAIL_OPACITY * share)))


def _parted_m(along_m: float) -> float:
    return PARTING_M * math.exp(-((along_m / PARTING_OVER_M) ** 2))
