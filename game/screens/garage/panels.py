"""The garage's floor, and the panels that show any design's figures and verdict."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pygame import FRect

from game.shell import Shell
from game.ui import art
from game.ui.cards import CARD
from game.ui.page import MARGIN, WIDTH, Page
from rules.house import RuleSet
from sprites.palette import ACCENT, AMBER, GREEN, MUTED, NIGHT, RED, SLATE, TEXT, WHITE, Colour, mix
from sprites.wording import capitalised

HEADING_Y = 64
TOP = 116
LIST = FRect(MARGIN, TOP, 640, 500)
STAGE = FRect(724, TOP, WIDTH - MARGIN - 724, 240)
FIGURES = FRect(STAGE.x, STAGE.bottom + 6, STAGE.w, 160)
VERDICT = FRect(STAGE.x, FIGURES.bottom + 6, STAGE.w, 88)
HELP_LINE = FRect(MARGIN, 628, WIDTH - 2 * MARGIN, 28)
GAUGE_ROWS = 4
BAY = mix(SLATE, MUTED, 0.16)
WARNING = mix(RED, WHITE, 0.3)
LEGAL = "It breaks no construction rule, so it may be raced."


@dataclass(frozen=True)
class Gauge:
    label: str
    value: float
    full: float
    unit: str
    direction: int
    """It is 1 if more is better, and -1 if less is."""
    broken: bool = False


def draw_floor(shell: Shell) -> None:
    page = Page(shell.canvas, shell.settings.bindings, shell.presses.device)
    page.canvas.fill(page.canvas.rect, mix(NIGHT, SLATE, 0.12))
    for left, width in ((610, 330), (900, 150), (1030, 120)):
        corners = (0.62, 1, 0.38 + 1j, 1j)
        page.polygon(
            corners, (left + 300, page.window.top, width, 100 - page.window.top), SLATE, 0.3
        )
    page.fill((page.window.left, 100, page.window.w, 1), mix(NIGHT, SLATE, 0.8))


def draw_help(page: Page, text: str, mark: Colour = ACCENT, ink: Colour = TEXT) -> None:
    page.slab((HELP_LINE.x, HELP_LINE.centery - 8, 8, 16), mark)
    page.text(text, (HELP_LINE.x + 18, HELP_LINE.centery), 17, ink, width=HELP_LINE.w - 18)


def draw_bay(page: Page, area: FRect) -> None:
    """Draw the lit floor that a vehicle stands on."""
    page.panel(area, BAY, 7)
    page.picture("glow", art.glow, area, WHITE, 0.28)


def draw_gauges(page: Page, gauges: Sequence[Gauge], before: Sequence[Gauge]) -> None:
    """Each gauge shows how far it has moved from its like in `before`."""
    page.panel(FIGURES, CARD)
    columns = math.ceil(len(gauges) / GAUGE_ROWS)
    width = (FIGURES.w - 8) / columns - 24
    for index, (gauge, old) in enumerate(zip(gauges, before, strict=True)):
        column, row = divmod(index, GAUGE_ROWS)
        cell = FRect(FIGURES.x + 16 + column * (width + 24), FIGURES.y + 8 + row * 36, width, 36)
        draw_gauge(page, cell, gauge, old.value)


def limited(label: str, value: float, most: float, unit: str = "", least: float = 0) -> Gauge:
    """A gauge of something that the rules limit."""
    return Gauge(label, value, most, f" / {most:,g}{unit}", -1, not least <= value <= most)


def figure(value: float, sign: str = "") -> str:
    return f"{value:{sign},.1f}".removesuffix(".0")


def draw_gauge(page: Page, cell: FRect, gauge: Gauge, old: float) -> None:
    y, change = cell.y + 13, round(gauge.value - old, 1)
    colour = GREEN if change * gauge.direction > 0 else mix(RED, WHITE, 0.2)
    label = page.text(gauge.label, (cell.x, y), 14, MUTED)
    left = label.right
    if change:
        left = page.text(figure(change, "+"), (left + 6, y), 14, colour, bold=True, width=50).right
    unit = page.text(gauge.unit, (cell.right, y + 1), 12, MUTED, anchor="midright")
    at, ink = (unit.left - 1, y), RED if gauge.broken else TEXT
    page.text(
        figure(gauge.value), at, 16, ink, anchor="midright", bold=True, width=at[0] - left - 3
    )
    bar = FRect(cell.x, cell.y + 25, cell.w, 5)
    now, then = (bar.w * min(max(value / gauge.full, 0), 1) for value in (gauge.value, old))
    usual = ACCENT if gauge.direction > 0 else mix(MUTED, TEXT, 0.3)
    page.fill(bar, NIGHT)
    page.fill(bar.move_to(width=max(now, then)), colour)
    page.fill(bar.move_to(width=min(now, then)), RED if gauge.broken else usual)


def draw_verdict(
    page: Page, problems: Sequence[str], before: Sequence[str], if_legal: str = LEGAL
) -> None:
    """The problems that are not among those `before` come first."""
    problems = sorted(problems, key=lambda problem: problem in before)
    count = len(problems)
    title = f"ILLEGAL: {count} RULE{'S' * (count > 1)} BROKEN" if problems else "LEGAL"
    _draw_finding(page, title, _sentences(problems) or if_legal, RED if problems else GREEN)
    if count > 1:
        at = (VERDICT.right - 16, VERDICT.y + 20)
        page.text("All are on the Rules page", at, 13, MUTED, anchor="midright")


def draw_split_verdict(page: Page, refusals: Mapping[RuleSet, Sequence[str]]) -> None:
    """The design is legal by the rules in force, but not by every set."""
    title = f"LEGAL, BUT NOT {' OR '.join(each.label for each in refusals)}".upper()
    _draw_finding(page, title, _sentences(next(iter(refusals.values()))), AMBER)


def _sentences(problems: Sequence[str]) -> str:
    return " ".join(f"{capitalised(problem)}." for problem in problems)


def _draw_finding(page: Page, title: str, text: str, colour: Colour) -> None:
    page.panel(VERDICT, mix(CARD, colour, 0.14))
    page.slab((VERDICT.x + 14, VERDICT.y + 12, 9, 16), colour)
    page.text(title, (VERDICT.x + 30, VERDICT.y + 20), 16, mix(colour, WHITE, 0.2), bold=True)
    page.paragraph(text, (VERDICT.x + 16, VERDICT.y + 35, VERDICT.w - 32, 44), 15, TEXT)
