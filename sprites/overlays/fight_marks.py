"""The signs of a fight: who aims at whom, hits and dodges, and the cars that are protected."""

import cmath
import math
from collections.abc import Iterable

import pygame

from race.frames.frame import Frame
from rules.combat.aim import HOPELESS
from rules.combat.figures import UNSETTLED
from rules.events import Dodge, Hit, Shot
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.overlays.target_marks import (
    SURE_SIZE,
    draw_beside,
    edged,
    in_view,
    outlined,
    radius_px,
)
from sprites.palette import ACCENT, AMBER, CYAN, GREEN, NIGHT, RED, TEXT, WHITE, Colour, mix
from sprites.vector import disc, faded, path, placed, render, ring
from sprites.wording import percent

RING_FROM, RING_TO = 2.6, 1.15
"""A ring closes on the car that is aimed at, between these multiples of the car's own radius."""
SAFE_FROM = 0.4
"""From this far into an aim, long odds turn its warning green."""
CALLED_S = 0.9
CALL_SIZE, CALL_RISES_PX = 20, 22


def draw_aims(canvas: Canvas, frame: Frame, lens: Lens, followed: int | None) -> None:
    """A red line from each car that is about to fire. It is boldest if it ends at `followed`."""
    scale, radius = canvas.hud_scale, radius_px(canvas, lens)
    for car in (frame.aiming_at >= 0).nonzero()[0].tolist():
        target, share = frame.aiming_at.item(car), _aimed(frame, car)
        start, end = (lens.to_screen(frame.position.item(each)) for each in (car, target))
        if car == followed or (length := abs(end - start)) < 2 * radius:
            continue
        step = (end - start) / length * radius
        if target == followed:
            paint = (*_warning(frame, car), round(130 + 110 * share))
            canvas.stroke(start + step, end - step, (1.6 + 2.2 * share) * scale, paint)
        else:
            canvas.stroke(start + step, end - step, 1.4 * scale, (*RED, round(60 + 100 * share)))


def draw_threats(canvas: Canvas, frame: Frame, lens: Lens, car: int, shots: Iterable[Shot]) -> None:
    """An arrowhead points at each attacker, who wears a diamond. A ring closes until they fire."""
    scale, radius = canvas.hud_scale, radius_px(canvas, lens)
    own, aiming = lens.to_screen(frame.position.item(car)), (frame.aiming_at == car).nonzero()[0]
    for attacker in {*aiming.tolist(), *(shot.car for shot in shots if shot.target == car)}:
        angle = cmath.phase(frame.position[attacker] - frame.position[car]) + lens.angle
        arrow = canvas.painted(_arrowhead, scale)
        canvas.sprite(arrow, own + cmath.rect(radius + 14 * scale, angle), angle=angle)
        diamond = canvas.painted(_diamond, radius / scale, scale)
        canvas.sprite(diamond, in_view(canvas, frame, lens, car, attacker))
    if len(aiming):
        worst = int(aiming[frame.aiming_chance[aiming].argmax()])
        colour, share = _warning(frame, worst), _aimed(frame, worst)
        size = RING_FROM + (RING_TO - RING_FROM) * share
        sight = canvas.painted(_sight, 2 * radius / scale, scale)
        canvas.sprite(sight, own, zoom=size / 2, tint=colour, opacity=min(0.55 + share, 1))
        odds = percent(frame.aiming_chance[worst])
        clear_px, ink = 1.2 * max(size, 1.6) * radius, mix(colour, WHITE, 0.25)
        draw_beside(canvas, frame, lens, car, own, clear_px, odds, SURE_SIZE, ink, -1)


def draw_calls(
    canvas: Canvas, frame: Frame, lens: Lens, car: int, events: Iterable[Hit | Dodge]
) -> None:
    """The car's own hits, and dodges by it or from it. One out of view is called at the edge."""
    scale, radius = canvas.hud_scale, radius_px(canvas, lens)
    latest = {each.car: each for each in events if car == each.by or isinstance(each, Dodge)}
    for event in latest.values():
        age = max(frame.time_s - event.time_s, 0) / CALLED_S
        if age >= 1 or car not in (event.car, event.by):
            continue
        at, opacity = in_view(canvas, frame, lens, car, event.car), min(3 * (1 - age), 1)
        words, colour = "DODGED", GREEN if event.car == car else TEXT
        if isinstance(event, Hit):
            words, colour = "HIT", ACCENT
            cross = canvas.painted(_cross, radius / scale, scale)
            canvas.sprite(cross, at, zoom=1 + 0.4 * math.sqrt(age), tint=colour, opacity=1 - age)
        label = canvas.painted(outlined, words, round(CALL_SIZE * scale))
        up = radius + (16 + CALL_RISES_PX * age) * scale
        area = label.get_rect(center=(at.real, at.imag - up)).clamp(canvas.rect)
        canvas.draw(label, area, tint=colour, opacity=opacity)


def draw_protection(canvas: Canvas, frame: Frame, lens: Lens, followed: int) -> None:
    """A bubble round each spare until it can be touched, and a broken ring after a hit.

    The ring is only for the followed car and its target: amber while the hit slows it.
    """
    scale, radius = canvas.hud_scale, radius_px(canvas, lens)
    for car in filter(frame.is_new_spare, frame.ghost.nonzero()[0].tolist()):
        arriving = max(1 - 3 * (frame.time_s - frame.spare_due_s.item(car)), 0)
        bubble = canvas.painted(_bubble, 1.25 * radius / scale, scale)
        canvas.sprite(bubble, lens.to_screen(frame.position.item(car)), zoom=1 + 2 * arriving**2)
    for car in {followed, frame.target.item(followed)} - {-1}:
        since_s = frame.time_s - frame.unsettled_s.item(car)
        if 0 <= since_s < UNSETTLED.protected_s and not (frame.out[car] or frame.ghost[car]):
            slowed, left_s = since_s < UNSETTLED.lasts_s, UNSETTLED.protected_s - since_s
            canvas.sprite(
                canvas.painted(_broken_ring, radius / scale, scale),
                lens.to_screen(frame.position.item(car)),
                angle=frame.time_s * (5 if slowed else 1),
                tint=AMBER if slowed else WHITE,
                opacity=1.0 if slowed else 0.5 * min(left_s, 1),
            )


def _aimed(frame: Frame, car: int) -> float:
    """How far a car's aim has got: 0 as it begins, and 1 when the shot is due."""
    from_s, until_s = frame.aiming_from_s.item(car), frame.aiming_until_s.item(car)
    return min(max((frame.time_s - from_s) / max(until_s - from_s, 0.1), 0.0), 1.0)


def _warning(frame: Frame, firer: int) -> Colour:
    """The odds may be long as an aim begins, and that is no reason to relax."""
    safe = frame.aiming_chance[firer] < HOPELESS and _aimed(frame, firer) > SAFE_FROM
    return GREEN if safe else RED


def _sight(radius: float, scale: float) -> pygame.Surface:
    tick = edged(f"M{radius * 0.78} 0H{radius * 1.2}", WHITE, 4)
    ticks = "".join(placed(tick, degrees=90 * turn) for turn in range(4))
    shapes = faded(ring(radius, NIGHT, 6.4), 0.55) + ticks + ring(radius, WHITE, 4)
    return render(shapes, (2.4 * radius + 10, 2.4 * radius + 10), scale)


def _cross(radius: float, scale: float) -> pygame.Surface:
    arm = edged(f"M{radius * 0.55} 0H{radius * 1.25}", WHITE, 4)
    arms = "".join(placed(arm, degrees=45 + 90 * turn) for turn in range(4))
    return render(arms, (2.5 * radius, 2.5 * radius), scale)


def _bubble(radius: float, scale: float) -> pygame.Surface:
    shapes = faded(disc(0, 0, radius, CYAN), 0.16) + faded(ring(radius, CYAN, 7), 0.35)
    return render(shapes + ring(radius, WHITE, 2), (2 * radius + 10, 2 * radius + 10), scale)


def _broken_ring(radius: float, scale: float) -> pygame.Surface:
    end = cmath.rect(radius, math.tau / 10)
    arc = edged(f"M{radius} 0A{radius} {radius} 0 0 1 {end.real} {end.imag}", WHITE, 2.2)
    arcs = "".join(placed(arc, degrees=60 * turn) for turn in range(6))
    return render(arcs, (2 * radius + 8, 2 * radius + 8), scale)


def _diamond(radius: float, scale: float) -> pygame.Surface:
    reach = 1.2 * radius
    outline = f"M{reach} 0L0 {reach}L{-reach} 0L0 {-reach}Z"
    return render(edged(outline, RED, 2), (2 * reach + 8, 2 * reach + 8), scale)


def _arrowhead(scale: float) -> pygame.Surface:
    return render(path("M-6 -11L8 0L-6 11L-2 0Z", RED, line=WHITE, width=1.2), (22, 28), scale)
