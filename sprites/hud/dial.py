"""Speed, inside the handling bars, which fill as handling is used, up to the dice zone.

A skid on Push takes from its own gauge, at the foot of the dial, and from the bars only past that.
"""

import cmath
import math
from dataclasses import replace

from race.frames.frame import Frame
from rules.terrain import Surface
from rules.units import MPS_PER_MPH
from sprites import vector, wording
from sprites.hud.pen import Pen
from sprites.overlays.push_gauge import Gauge, GaugeState, die_shapes
from sprites.palette import AMBER, CYAN, GREEN, MUTED, NIGHT, PANEL, RED, SLATE, TEXT, Colour, mix

DIAL_SIZE = (156, 156)
CHIP_SIZE = (124, 26)
CENTRE = 78
SAFE_BARS, DICE_BARS = 20, 5
FIRST_BAR_DEGREES, BAR_DEGREES = 145, 10
INNER, OUTER = 60, 71
GAUGE_WIDTH = 44
BACKING, BACKING_OVER_A_CAR = PANEL[-1] / 255, 0.35
LEAST_TOW = 0.15
"""A car that only crosses a wake gathers less."""


def lit_bars(handling_left: float) -> int:
    """Anything past safe lights at least one bar of the dice zone."""
    if handling_left < 0:
        return SAFE_BARS + min(math.ceil(-handling_left * SAFE_BARS), DICE_BARS)
    return max(round((1 - handling_left) * SAFE_BARS), 0)


def draw_dial(
    pen: Pen, frame: Frame, car: int, backing: float, *, metric: bool, has_push: bool
) -> None:
    """`backing` is the opacity of the disc behind it, which alone may fade."""
    disc = replace(pen, opacity=backing)
    disc.art("dial disc", lambda: vector.disc(0, 0, CENTRE, NIGHT), CENTRE, CENTRE, DIAL_SIZE)
    pen.steady(_draw_face, lit_bars(frame.handling_left[car]), wording.speed_unit(metric))
    figure = wording.speed(abs(complex(frame.velocity[car])) / MPS_PER_MPH, metric)
    pen.text(figure, CENTRE, 74, 44, TEXT, "center")
    if has_push:
        gauge = Gauge.of(frame, car)
        length = round(GAUGE_WIDTH * gauge.left) if gauge.size_s else None
        pen.steady(_draw_push, gauge.state, length)


def _draw_face(pen: Pen, lit: int, unit: str) -> None:
    pen.art(("dial", lit), lambda: _face(lit), CENTRE, CENTRE, DIAL_SIZE)
    pen.text("HANDLING", CENTRE, 38, 11, TEXT if lit > SAFE_BARS else MUTED, "center")
    pen.text(unit, CENTRE, 111, 12, MUTED, "center")


def _draw_push(pen: Pen, state: GaugeState, length: int | None) -> None:
    ink = MUTED if state is GaugeState.READY else state.colour
    pen.text(state.label, CENTRE, 129, 12, ink, "center")
    if length is not None:
        pen.box(CENTRE - GAUGE_WIDTH / 2, 139, (GAUGE_WIDTH, 5), SLATE, 2)
        pen.box(CENTRE - GAUGE_WIDTH / 2, 139, (length, 5), state.colour, 2)


def draw_surface(pen: Pen, surface: Surface) -> None:
    pen.box(0, 0, CHIP_SIZE, AMBER, 13)
    pen.text(surface.label.upper(), CHIP_SIZE[0] / 2, CHIP_SIZE[1] / 2, 16, NIGHT, "center")


def draw_tow(pen: Pen, lit: int) -> None:
    """Three chevrons, which light as the tow builds."""

    def chevrons() -> str:
        inks = (CYAN if each < lit else SLATE for each in range(3))
        outlines = (f"M{x} -5l5 5l-5 5" for x in (-10, -2.5, 5))
        return "".join(map(vector.line, outlines, inks, (2.6,) * 3))

    pen.box(0, 0, CHIP_SIZE, PANEL, 13)
    pen.text("SLIPSTREAM", 11, CHIP_SIZE[1] / 2, 12, TEXT, width=76)
    pen.art(("tow", lit), chevrons, CHIP_SIZE[0] - 22, CHIP_SIZE[1] / 2, (26, 16))


def _face(lit: int) -> str:
    bars = "".join(_bar(bar, lit) for bar in range(SAFE_BARS + DICE_BARS))
    die = die_shapes(RED if lit > SAFE_BARS else mix(RED, SLATE, 0.4))
    return bars + vector.placed(die, 42, 49, 12)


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
