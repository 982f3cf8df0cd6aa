"""Shots in flight. Each is drawn between where its two cars are now, so it keeps up with them."""

import cmath
import math

from race.frames.frame import Frame
from rules.events import Shot
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.effects.marks_and_particles import draw_glow
from sprites.palette import WHITE, Colour

FLIGHT_S = {"gun": 0.12, "rocket": 0.26, "laser": 0.0, "targeting": 0.0}
SHOWN_S = 0.5
ROUNDS, ROUND_EVERY_S = 5, 0.075
TRACER_M = 5.5
BEAM_S = 0.3
FLASH_S = 0.05
BURST_S = 0.22
MISS_ASIDE_M, MISS_PAST_M = 3.4, 14.0
MUZZLES_M: dict[str, complex] = {"front": 2.3, "back": -2.3, "left": -1.1j, "right": 1.1j}
TRACER: Colour = (255, 196, 64)
FLAME: Colour = (255, 138, 40)
BEAM: Colour = (255, 64, 200)
"""A colour that nothing else on the road has."""
POINTER: Colour = (255, 50, 40)
EXHAUST: Colour = (226, 228, 232)


def path_of(shot: Shot, frame: Frame) -> tuple[complex, complex]:
    """A shot flies from the muzzle to the target or, for a miss, wide of it and beyond."""
    nose = cmath.rect(1, frame.heading[shot.car])
    start = complex(frame.position[shot.car]) + MUZZLES_M.get(shot.mount, 0) * nose
    end = complex(frame.position[shot.target])
    if shot.result != "hit":
        along = cmath.rect(1, cmath.phase(end - start))
        end += along * MISS_ASIDE_M * (1j if sum(shot.dice) % 2 else -1j)
        end += cmath.rect(MISS_PAST_M, cmath.phase(end - start))
    return start, end


def draw_shot(canvas: Canvas, lens: Lens, frame: Frame, shot: Shot) -> None:
    age_s = max(frame.time_s - shot.time_s, 0)
    start, end = (lens.to_screen(point) for point in path_of(shot, frame))
    metre = max(lens.px_per_m, 6 * canvas.scale)
    if shot.family == "gun":
        _burst(canvas, start, end, metre, age_s, hit=shot.result == "hit")
    elif shot.family == "rocket":
        _rocket(canvas, start, end, metre, age_s, hit=shot.result == "hit")
    elif (left := 1 - age_s / BEAM_S) > 0:
        if shot.family == "targeting":
            canvas.stroke(start, end, 1, (*POINTER, round(200 * left)))
        else:
            _beam(canvas, start, end, metre, left, hit=shot.result == "hit")


def _burst(
    canvas: Canvas, start: complex, end: complex, metre: float, age_s: float, *, hit: bool
) -> None:
    tail = TRACER_M * metre / max(abs(end - start), 1)
    for round_ in range(ROUNDS):
        flown_s = age_s - round_ * ROUND_EVERY_S
        share = flown_s / FLIGHT_S["gun"]
        mark = end + cmath.rect(0.5 * metre, 2.4 * round_)
        if 0 <= flown_s < FLASH_S:
            _flash(canvas, start, 2.6 * metre, TRACER)
        if 0 <= share < 1:
            head, back = (start + (mark - start) * max(at, 0) for at in (share, share - tail))
            canvas.stroke(back, head, 0.42 * metre, (*TRACER, 190))
            canvas.stroke((back + head) / 2, head, 0.2 * metre, WHITE)
        elif 1 <= share < 1.4:
            if hit:
                _flash(canvas, mark, 2.8 * metre, TRACER)
            else:
                draw_glow(canvas, mark, 2 * metre, EXHAUST, 0.6)


def _rocket(
    canvas: Canvas, start: complex, end: complex, metre: float, age_s: float, *, hit: bool
) -> None:
    share = age_s / FLIGHT_S["rocket"]
    head = start + (end - start) * min(share, 1)
    thinning = max(1 - age_s / SHOWN_S, 0)
    for puff in range(1, 9):
        at = head + (start - head) * puff / 9
        draw_glow(canvas, at, (1.3 + 0.2 * puff) * metre, EXHAUST, thinning * (1 - puff / 12))
    if share < 1:
        along = cmath.rect(metre, cmath.phase(end - start))
        _flash(canvas, head - 1.2 * along, 2.4 * metre, FLAME)
        canvas.stroke(head - along, head + 0.6 * along, 0.5 * metre, WHITE)
    elif (burnt := (age_s - FLIGHT_S["rocket"]) / BURST_S) < 1:
        size = (8 if hit else 4) * metre * (0.5 + 0.5 * math.sqrt(burnt))
        _flash(canvas, end, size, FLAME, 1 - burnt**2)


def _beam(
    canvas: Canvas, start: complex, end: complex, metre: float, left: float, *, hit: bool
) -> None:
    canvas.stroke(start, end, 0.8 * metre * left, (*BEAM, 140))
    canvas.stroke(start, end, 0.26 * metre * left, (*WHITE, round(255 * math.sqrt(left))))
    _flash(canvas, start, 2.2 * metre, BEAM, left)
    if hit:
        _flash(canvas, end, 4.4 * metre, BEAM, left)


def _flash(canvas: Canvas, at: complex, size_px: float, tint: Colour, opacity: float = 1) -> None:
    if canvas.flashes:
        draw_glow(canvas, at, size_px, tint, opacity, hardness=1.8)
        draw_glow(canvas, at, size_px / 2, WHITE, opacity, hardness=1.8)
