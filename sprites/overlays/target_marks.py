"""The bracket round the marked car, and the signs of who is shooting at the followed one."""

import cmath
from collections.abc import Iterable

import pygame

from race.frames.frame import Frame
from rules.combat.aim import Aim, Hold
from rules.events import Shot
from rules.units import CAR_LENGTH_M
from sprites.camera import Lens, way_of
from sprites.canvas import Canvas
from sprites.lettering import font
from sprites.overlays.labels import beside, cars_on_screen, first_clear
from sprites.palette import CYAN, NIGHT, RED, TEXT, WHITE, Colour
from sprites.vector import line, path, placed, render
from sprites.wording import HOLDS, percent

HAS_CHANCE = (Hold.READY, Hold.RELOADING, Hold.GUNNER)
CLEARANCE_PX = 6
EDGE_PX = 26
"""A car that is out of view has its sign this far inside the edge."""
CHANCE_SIZE, HOLD_SIZE = 18, 13


def chance_words(frame: Frame, car: int) -> str:
    """The chance to hit, or why there is none."""
    hold, aim = Hold(frame.hold[car]), Aim(frame.aim[car])
    if hold not in HAS_CHANCE:
        return HOLDS[hold]
    return percent(frame.chance[car]) + ("" if aim is Aim.BODY else f" {aim.name.lower()}")


def draw_bracket(canvas: Canvas, frame: Frame, lens: Lens, car: int) -> None:
    target, hold, scale = frame.target.item(car), frame.hold.item(car), canvas.hud_scale
    if target < 0 or frame.cleared[target] or frame.out[car] or hold in (Hold.UNARMED, Hold.COLD):
        return
    at, half = _in_view(canvas, lens, frame.position[target]), _radius_px(canvas, lens)
    colour, size = (CYAN, CHANCE_SIZE) if hold in HAS_CHANCE else (TEXT, HOLD_SIZE)
    corners = canvas.painted(_bracket, half / scale, scale)
    canvas.sprite(corners, at, tint=colour, opacity=1 if hold in HAS_CHANCE else 0.6)
    words, size_px = chance_words(frame, car), round(size * scale)
    label = canvas.painted(_outlined, words, size_px)
    ways = (way_of(frame, car) * lens.gain * turn for turn in (1j, -1j, 1, -1))
    places = beside(label.get_rect().size, at, half + 2 * scale, ways)
    if area := first_clear(
        (each.clamp(canvas.rect) for each in places), cars_on_screen(frame, lens)
    ):
        canvas.draw(label, area, tint=colour)


def draw_threats(canvas: Canvas, frame: Frame, lens: Lens, car: int, shots: Iterable[Shot]) -> None:
    """An arrowhead by the car points at each attacker, who wears a diamond."""
    scale, radius = canvas.hud_scale, _radius_px(canvas, lens)
    own = lens.to_screen(complex(frame.position[car]))
    for attacker in {shot.car for shot in shots if shot.target == car}:
        angle = cmath.phase(frame.position[attacker] - frame.position[car]) + lens.angle
        arrow = canvas.painted(_arrowhead, scale)
        canvas.sprite(arrow, own + cmath.rect(radius + 14 * scale, angle), angle=angle)
        diamond = canvas.painted(_diamond, radius / scale, scale)
        canvas.sprite(diamond, _in_view(canvas, lens, frame.position[attacker]))


def _radius_px(canvas: Canvas, lens: Lens) -> int:
    return round(0.55 * CAR_LENGTH_M * lens.px_per_m + CLEARANCE_PX * canvas.hud_scale)


def _in_view(canvas: Canvas, lens: Lens, point: complex) -> complex:
    at, (width, height) = lens.to_screen(complex(point)), lens.size
    edge = EDGE_PX * canvas.hud_scale
    return complex(min(max(at.real, edge), width - edge), min(max(at.imag, edge), height - edge))


def _edged(outline: str, colour: Colour, width: float) -> str:
    return line(outline, NIGHT, width + 2.4, 0.55) + line(outline, colour, width)


def _bracket(half: float, scale: float) -> pygame.Surface:
    corner = _edged(f"M{half * 0.45} {half}H{half}V{half * 0.45}", WHITE, 2.4)
    corners = "".join(placed(corner, degrees=90 * turn) for turn in range(4))
    return render(corners, (2 * half + 8, 2 * half + 8), scale)


def _diamond(radius: float, scale: float) -> pygame.Surface:
    reach = 1.2 * radius
    outline = f"M{reach} 0L0 {reach}L{-reach} 0L0 {-reach}Z"
    return render(_edged(outline, RED, 2), (2 * reach + 8, 2 * reach + 8), scale)


def _arrowhead(scale: float) -> pygame.Surface:
    return render(path("M-6 -11L8 0L-6 11L-2 0Z", RED, line=WHITE, width=1.2), (22, 28), scale)


def _outlined(words: str, size_px: int) -> pygame.Surface:
    """White with a dark edge, so that it needs no panel and hides no road."""
    face, edge = font(max(size_px, 4), bold=True), max(round(size_px / 10), 1)
    dark = face.render(words, True, NIGHT)
    picture = pygame.Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA)
    steps = (0, edge, 2 * edge)
    picture.blits([(dark, (x, y)) for x in steps for y in steps])
    picture.blit(face.render(words, True, WHITE), (edge, edge))
    return picture
