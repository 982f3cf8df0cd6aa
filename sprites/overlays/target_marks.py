"""The bracket round the marked car, with the odds of hitting it."""

import cmath

import pygame

from race.frames.frame import Frame
from rules.combat.aim import HOPELESS, Aim, Hold
from rules.combat.arcs import arc_of
from rules.combat.dodging import is_square
from rules.units import CAR_LENGTH_M
from sprites.camera import Lens, way_of
from sprites.canvas import Canvas
from sprites.lettering import font
from sprites.overlays.labels import beside, cars_on_screen, first_clear
from sprites.palette import CYAN, GREEN, NIGHT, TEXT, WHITE, Colour
from sprites.vector import line, placed, render
from sprites.wording import HOLDS, percent

HAS_CHANCE = (Hold.READY, Hold.RELOADING, Hold.GUNNER)
CLEARANCE_PX = 6
EDGE_PX = 26
"""A car that is out of view has its sign this far inside the edge."""
SURE_SIZE, CHANCE_SIZE, HOLD_SIZE = 23, 18, 13
SURE = 0.7
"""The bracket is green when it is fully lined up or, as printed, from this chance."""
WIDEST = 0.7
"""The bracket is this much larger round a car that is not lined up at all."""
DOT_PITCH = 14
_COULD_LINE_UP = (*HAS_CHANCE, Hold.NO_CHANCE)


def chance_words(frame: Frame, car: int) -> str:
    """The chance to hit, or why there is none."""
    hold, aim = Hold(frame.hold[car]), Aim(frame.aim[car])
    if hold not in HAS_CHANCE:
        return HOLDS[hold]
    return percent(frame.chance[car]) + ("" if aim is Aim.BODY else f" {aim.name.lower()}")


def draw_bracket(canvas: Canvas, frame: Frame, lens: Lens, car: int, *, lining_up: bool) -> None:
    """Where `lining_up` counts, the bracket closes on the target as the odds rise."""
    target, hold, scale = frame.target.item(car), frame.hold.item(car), canvas.hud_scale
    if target < 0 or frame.cleared[target] or frame.out[car] or hold in (Hold.UNARMED, Hold.COLD):
        return
    at, half = in_view(canvas, frame, lens, car, target), radius_px(canvas, lens)
    out_of_view = at != lens.to_screen(frame.position.item(target))
    if out_of_view and hold == Hold.NO_CHANCE and not _is_ahead(frame, car, target):
        return  # Beside the sign of an attacker, "No chance" would pass for their odds.
    words, colour, size, zoom = chance_words(frame, car), TEXT, HOLD_SIZE, 1.0
    if hold in HAS_CHANCE and frame.chance[car] >= HOPELESS:
        sure = is_square(frame.lined_up.item(car)) if lining_up else frame.chance[car] >= SURE
        colour, size = (GREEN, SURE_SIZE) if sure else (CYAN, CHANCE_SIZE)
    if lining_up:
        lined_up = frame.lined_up.item(car)
        zoom += WIDEST * (1 - lined_up)
        if lined_up:
            _draw_dots(canvas, lens.to_screen(frame.position.item(car)), at, half, lined_up, colour)
        elif _is_ahead(frame, car, target) and colour == TEXT and hold in _COULD_LINE_UP:
            words = "Line up"
    corners = canvas.painted(_bracket, half / scale, scale)
    canvas.sprite(corners, at, zoom=zoom, tint=colour, opacity=0.6 if colour == TEXT else 1)
    draw_beside(canvas, frame, lens, car, at, half * zoom, words, size, colour)


def draw_beside(
    canvas: Canvas,
    frame: Frame,
    lens: Lens,
    car: int,
    at: complex,
    clearance_px: float,
    words: str,
    size: int,
    colour: Colour,
    side: int = 1,
) -> None:
    """Words by a point, where they cover no car: if they can, on that `side` of the car's way."""
    scale = canvas.hud_scale
    label = canvas.painted(outlined, words, round(size * scale))
    ways = (way_of(frame, car) * lens.gain * side * turn for turn in (1j, -1j, 1, -1))
    places = beside(label.get_rect().size, at, clearance_px + 2 * scale, ways)
    within = (each.clamp(canvas.rect) for each in places)
    if area := first_clear(within, cars_on_screen(frame, lens)):
        canvas.draw(label, area, tint=colour)


def _is_ahead(frame: Frame, car: int, target: int) -> bool:
    apart = frame.position.item(target) - frame.position.item(car)
    return arc_of(apart * cmath.rect(1, -frame.heading.item(car))) == "front"


def _draw_dots(
    canvas: Canvas, start: complex, end: complex, clear_px: float, share: float, colour: Colour
) -> None:
    """A dotted line that reaches this share of the way from one car to the other."""
    scale, length = canvas.hud_scale, abs(end - start)
    for dot in range(int((length - 2 * clear_px) * share / (DOT_PITCH * scale))):
        way = (end - start) / length
        at = start + way * (clear_px + (dot + 0.3) * DOT_PITCH * scale)
        canvas.stroke(at, at + way * DOT_PITCH * scale / 2, 2.4 * scale, (*colour, 220))


def radius_px(canvas: Canvas, lens: Lens) -> int:
    return round(0.55 * CAR_LENGTH_M * lens.px_per_m + CLEARANCE_PX * canvas.hud_scale)


def in_view(canvas: Canvas, frame: Frame, lens: Lens, car: int, other: int) -> complex:
    """Where the other car is in the view, or else where the line to it from `car` leaves that."""
    edge, (width, height) = EDGE_PX * canvas.hud_scale, lens.size
    inside = pygame.FRect(edge, edge, width - 2 * edge, height - 2 * edge)
    own, at = (lens.to_screen(frame.position.item(each)) for each in (car, other))
    if inside.collidepoint(at.real, at.imag):
        return at
    if shown := inside.clipline(own.real, own.imag, at.real, at.imag):
        return complex(*shown[1])
    return complex(*pygame.FRect(at.real, at.imag, 0, 0).clamp(inside).topleft)


def edged(outline: str, colour: Colour, width: float) -> str:
    return line(outline, NIGHT, width + 2.4, 0.55) + line(outline, colour, width)


def _bracket(half: float, scale: float) -> pygame.Surface:
    corner = edged(f"M{half * 0.45} {half}H{half}V{half * 0.45}", WHITE, 2.4)
    corners = "".join(placed(corner, degrees=90 * turn) for turn in range(4))
    return render(corners, (2 * half + 8, 2 * half + 8), scale)


def outlined(words: str, size_px: int) -> pygame.Surface:
    """White with a dark edge, so that it needs no panel and hides no road."""
    face, edge = font(max(size_px, 4), bold=True), max(round(size_px / 10), 1)
    dark = face.render(words, True, NIGHT)
    picture = pygame.Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA)
    steps = (0, edge, 2 * edge)
    picture.blits([(dark, (x, y)) for x in steps for y in steps])
    picture.blit(face.render(words, True, WHITE), (edge, edge))
    return picture
