"""An order's forecast, in words and on the road."""

import cmath
import math
from typing import NamedTuple

import numpy as np
import pygame

from race.orders.aiming import Incoming
from race.orders.corner import ASTRAY, CornerVerdict
from race.orders.forecast import Forecast
from race.orders.order import Order
from race.setup import Setup
from rules.arrays import Points
from rules.combat.aim import HOPELESS
from rules.combat.counters import CounterRules
from rules.terrain import Surface
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M, MPS_PER_MPH
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.overlays.labels import CAR_RADIUS_M, Discs
from sprites.overlays.move_arrow import Label, draw_arrow, draw_dots, draw_labels
from sprites.overlays.push_gauge import Gauge, draw_gauge
from sprites.overlays.target_marks import HAS_CHANCE
from sprites.palette import AMBER, CYAN, GREEN, MUTED, RED, TEXT, WHITE, Colour, mix
from sprites.wording import HOLDS, counter_name, percent, speed, speed_unit

GRAVE_RISK = 0.5
SLIDE_DEGREES = 12
OUTLINE = (1.5 + 0j, 0.7 + 1j, -1 + 1j, -1 - 1j, 0.7 - 1j)
"""A car's outline, in halves of its length and width. Its point reaches past the arrow's handle."""
RIVAL_WEIGHT = 0.55
RIVALS_SHOWN = 6
_CORNERS: dict[CornerVerdict, tuple[str, Colour]] = {
    CornerVerdict.CLEAR: ("Road clear", GREEN),
    CornerVerdict.MADE: ("Can be made", GREEN),
    CornerVerdict.PUSH: ("Only with Push", AMBER),
    CornerVerdict.TOO_FAST: ("Too fast", RED),
    CornerVerdict.WIDE: ("Will run wide", RED),
    CornerVerdict.OFF: ("Off the road", RED),
    CornerVerdict.BACKWARD: ("Wrong way", AMBER),
}


class Reading(NamedTuple):
    title: str
    value: str
    note: str = ""
    colour: Colour = TEXT


RECOVERY = Reading("Back on the road", "The marshals fetch the car", "to the last gate, at rest")


def speed_reading(ahead: Forecast, now_mps: float, *, metric: bool) -> Reading:
    value = _speed(abs(ahead.speed_mps), metric)
    change = f"from {speed(now_mps / MPS_PER_MPH, metric)}"
    return Reading("Speed", value, "in reverse" if ahead.speed_mps < -0.1 else change)


def steering_reading(order: Order, ahead: Forecast) -> Reading:
    degrees = round(math.degrees(ahead.turned))
    value = f"{abs(degrees)}° {'right' if degrees > 0 else 'left'}" if degrees else "Straight"
    slip = round(abs(math.degrees(ahead.slip)))
    lock = f"lock, {slip}° slide" if slip >= SLIDE_DEGREES else "of full lock"
    return Reading("Steering", value, f"{percent(abs(order.steer))} {lock}")


def gauge_reading(ahead: Forecast) -> Reading:
    now, end = ahead.gauges
    then = "dice" if ahead.overdraws else f"{end.left_s:.1f} s"
    colour = _end_gauge(ahead).state.colour
    return Reading("Push gauge", f"{now.left_s:.1f} s now, then {then}", colour=colour)


def control_reading(ahead: Forecast) -> Reading:
    title, rolls, share = "Control", ahead.rolls, ahead.difficulty.share
    if not rolls and share > 1:
        return Reading(title, "Past the limit", "no new roll is due", AMBER)
    if not rolls:
        return Reading(title, "Safe", f"{share:.0%} of the limit", GREEN)
    needs = ", ".join(f"{roll.needs}+" for roll in rolls)
    note = "no roll can save it" if ahead.risk == 1 else f"must roll {needs}"
    return Reading(title, f"{percent(ahead.risk)} to lose it", note, _risk_colour(ahead.risk))


def corner_reading(ahead: Forecast, *, metric: bool) -> Reading:
    verdict, (words, colour) = ahead.corner.verdict, _CORNERS[ahead.corner.verdict]
    note = ""
    if verdict is CornerVerdict.PUSH and not ahead.gauges[1].size_s:
        note = "which rolls the dice"
    elif verdict in (CornerVerdict.MADE, CornerVerdict.PUSH, CornerVerdict.TOO_FAST):
        note = f"at up to {_speed(ahead.corner.most_mps, metric)}"
    elif ahead.surface is not Surface.PAVEMENT:
        note = f"on {ahead.surface.name.lower()}"
    return Reading("Next corner", words, note, colour)


def shot_reading(order: Order, ahead: Forecast, setup: Setup) -> Reading:
    target, chance, hold = ahead.shot.target, ahead.shot.chance, ahead.shot.hold
    title = "Fire" if order.fire else "Holding fire"
    name = setup.entrants[target].driver if target >= 0 else ""
    if hold in HAS_CHANCE and name:
        return Reading(
            title, f"{percent(chance)} to hit", f"{name}, {order.aim.name.lower()}", CYAN
        )
    return Reading(title, HOLDS[hold], name, MUTED)


def incoming_reading(shot: Incoming, setup: Setup) -> Reading:
    safe = shot.chance < HOPELESS
    note = f"{setup.entrants[shot.firer].driver} is aiming"
    return Reading("Under fire", f"{percent(shot.chance)} to be hit", note, GREEN if safe else RED)


def draw_rivals(canvas: Canvas, lens: Lens, ahead: Forecast, setup: Setup) -> None:
    nearest = sorted(ahead.rivals.items(), key=lambda each: np.abs(each[1] - ahead.path).min())
    for car, path in nearest[:RIVALS_SHOWN]:
        if lens.shows(lens.to_screen(path)).any():
            colour = mix(setup.entrants[car].livery.body, WHITE, 0.35)
            draw_arrow(canvas, lens, _from_nose(path), colour, weight=RIVAL_WEIGHT, handle=False)


def draw_drops(canvas: Canvas, lens: Lens, ahead: Forecast, setup: Setup) -> None:
    """The outline of each counter that the order would lay."""
    for kind, position, heading in ahead.laid:
        half_m, along = CounterRules.of(setup.rules).half_m.item(kind), cmath.rect(1, heading)
        corners = half_m, half_m.conjugate(), -half_m, -half_m.conjugate()
        _draw_polygon(canvas, lens, [position + each * along for each in corners], CYAN)


def draw_plan(canvas: Canvas, lens: Lens, ahead: Forecast) -> None:
    """The path in the colour of its worst news, the car where it ends, and the line from there."""
    verdict = _CORNERS[ahead.corner.verdict][1]
    ranked = [GREEN, AMBER, RED]
    colour = max(
        verdict, _risk_colour(ahead.risk), AMBER if ahead.meets else GREEN, key=ranked.index
    )
    if ahead.wall_at is None:
        if ahead.corner.verdict not in ASTRAY:
            draw_dots(canvas, lens, ahead.corner.onward, verdict)
        _draw_outline(canvas, lens, complex(ahead.path[-1]), ahead.heading)
        if (gauge := _end_gauge(ahead)).in_use:
            way = cmath.rect(1, ahead.heading - ahead.slip)
            draw_gauge(canvas, lens, gauge, complex(ahead.path[-1]), way)
        draw_arrow(canvas, lens, _from_nose(ahead.path), colour)
    else:
        draw_dots(canvas, lens, ahead.path[ahead.wall_at :], RED)
        draw_arrow(canvas, lens, _from_nose(ahead.path[: ahead.wall_at + 1]), RED)


def draw_notes(
    canvas: Canvas, lens: Lens, ahead: Forecast, setup: Setup, free: pygame.Rect, *, metric: bool
) -> None:
    """The notes go beside the path, within the `free` part of the window."""
    labels = _warnings(ahead, setup)
    if ahead.wall_at is None:
        labels = [Label(ahead.path[-1], _speed(abs(ahead.speed_mps), metric)), *labels]
    clear_of = np.concatenate((ahead.path, ahead.corner.onward))
    cars = [ahead.path[0], ahead.path[-1], *(path[0] for path in ahead.rivals.values())]
    discs = Discs(lens.to_screen(np.array(cars)), CAR_RADIUS_M * lens.px_per_m)
    draw_labels(canvas, lens, labels, clear_of, free, discs)


def _warnings(ahead: Forecast, setup: Setup) -> list[Label]:
    path, tip = ahead.path, complex(ahead.path[-1])
    if ahead.wall_at is not None:
        return [Label(path[ahead.wall_at], "Hits the wall", RED)]
    labels = [Label(path[at], f"Meets {counter_name(kind.label)}", RED) for at, kind in ahead.meets]
    if (words := _CORNERS[ahead.corner.verdict])[1] != GREEN:
        labels.append(Label(tip, *words))
    if ahead.risk:
        risk = f"{percent(ahead.risk)} to lose control"
        labels.append(Label(tip, risk, _risk_colour(ahead.risk)))
    if ahead.bog_risk:
        labels.append(Label(tip, f"{percent(ahead.bog_risk)} to bog down", AMBER))
    if ahead.scrubs_tyres:
        labels.append(Label(tip, "Harms the tyres", AMBER))
    if ahead.rival_at:
        tick, rival = ahead.rival_at
        labels.append(Label(path[tick], f"May touch {setup.entrants[rival].driver}", AMBER))
    return labels


def _end_gauge(ahead: Forecast) -> Gauge:
    _, end = ahead.gauges
    return Gauge(end.left, end.size_s, ahead.overdraws, float(ahead.overdraws))


def _from_nose(path: Points) -> Points:
    """The path without the part that lies under the car."""
    clear = np.abs(path - path[0]) > 0.6 * CAR_LENGTH_M
    return path[clear.argmax() :] if clear.any() else path[-1:]


def _draw_outline(canvas: Canvas, lens: Lens, centre: complex, heading: float) -> None:
    local = (complex(at.real * CAR_LENGTH_M, at.imag * CAR_WIDTH_M) / 2 for at in OUTLINE)
    _draw_polygon(canvas, lens, [centre + each * cmath.rect(1, heading) for each in local], WHITE)


def _draw_polygon(canvas: Canvas, lens: Lens, points: list[complex], colour: Colour) -> None:
    corners = [lens.to_screen(point) for point in points]
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        canvas.stroke(start, end, 2 * canvas.scale, colour)


def _risk_colour(risk: float) -> Colour:
    return RED if risk >= GRAVE_RISK else AMBER if risk else GREEN


def _speed(mps: float, metric: bool) -> str:
    return f"{speed(mps / MPS_PER_MPH, metric)} {speed_unit(metric)}"
