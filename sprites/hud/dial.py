"""Speed, inside the handling gauge. The gauge fills as handling is used, up to the dice zone."""

import cmath
import math

from race.frame import Frame
from rules.terrain import Surface
from rules.units import MPS_PER_MPH
from sprites import vector, wording
from sprites.hud.pen import Pen
from sprites.palette import AMBER, CYAN, GREEN, MUTED, NIGHT, PANEL, RED, SLATE, TEXT, Colour, mix

DIAL_SIZE = (176, 176)
SURFACE_SIZE = (120, 28)
CENTRE = 88
SAFE_BARS, DICE_BARS = 20, 5
FIRST_BAR_DEGREES, BAR_DEGREES = 145, 10
INNER, OUTER = 66, 80


def lit_bars(handling_left: float) -> int:
    """Anything past safe lights at least one bar of the dice zone."""
    if handling_left < 0:
        return SAFE_BARS + min(math.ceil(-handling_left * SAFE_BARS), DICE_BARS)
    return max(round((1 - handling_left) * SAFE_BARS), 0)


def draw_dial(pen: Pen, frame: Frame, car: int, *, metric: bool) -> None:
    lit, push = lit_bars(frame.handling_left[car]), bool(frame.push[car])
    pen.steady(_draw_face, lit, push, wording.speed_unit(metric))
    figure = wording.speed(abs(complex(frame.velocity[car])) / MPS_PER_MPH, metric)
    pen.text(figure, CENTRE, 84, 48, TEXT, "center")


def _draw_face(pen: Pen, lit: int, push: bool, unit: str) -> None:
    pen.art(("dial", lit), lambda: _face(lit), CENTRE, CENTRE, DIAL_SIZE)
    pen.text("HANDLING", CENTRE, 47, 11, TEXT if lit > SAFE_BARS else MUTED, "center")
    pen.text(unit, CENTRE, 122, 14, MUTED, "center")
    pen.box(CENTRE - 29, 140, (58, 20), CYAN if push else SLATE, 10)
    pen.text("PUSH", CENTRE, 150, 12, NIGHT if push else MUTED, "center")


def draw_surface(pen: Pen, surface: Surface) -> None:
    pen.box(0, 0, SURFACE_SIZE, AMBER, 14)
    pen.text(surface.label.upper(), SURFACE_SIZE[0] / 2, SURFACE_SIZE[1] / 2, 16, NIGHT, "center")


def _face(lit: int) -> str:
    backing = vector.faded(vector.disc(0, 0, CENTRE, NIGHT), PANEL[-1] / 255)
    bars = "".join(_bar(bar, lit) for bar in range(SAFE_BARS + DICE_BARS))
    pips = "".join(vector.disc(at, at, 1.5, NIGHT) for at in (-3.6, 0, 3.6))
    die = vector.box(-7, -7, 14, 14, RED if lit > SAFE_BARS else mix(RED, SLATE, 0.4), 3) + pips
    return backing + bars + vector.placed(die, 47, 54, 12)


def _bar_colour(bar: int, lit: int) -> Colour:
    if bar >= SAFE_BARS:
        return RED if bar < lit else mix(RED, NIGHT, 0.62)
    return mix(GREEN, AMBER, max(2 * bar / SAFE_BARS - 1, 0)) if bar < lit else SLATE


def _bar(bar: int, lit: int) -> str:
    """A lit bar of the dice zone has a white rim, which needs no eye for red."""
    start = math.radians(FIRST_BAR_DEGREES + bar * BAR_DEGREES + 1)
    end = start + math.radians(BAR_DEGREES - 2)
    corners = (
        cmath.rect(*polar) for polar in ((INNER, start), (OUTER, start), (OUTER, end), (INNER, end))
    )
    outline = vector.through(corners, 2) + "Z"
    rim = vector.line(outline, TEXT, 2) if SAFE_BARS <= bar < lit else ""
    return vector.path(outline, _bar_colour(bar, lit)) + rim
