"""The garage's floor, and the panels that show a car: portrait, figures and verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame
from pygame import FRect

from game.screens.garage.wording import shown
from game.shell import Shell
from game.ui import art
from game.ui.cards import CARD
from game.ui.page import MARGIN, WIDTH, Page
from rules.cars.car import Car
from rules.cars.parts import PARTS
from rules.cars.sheet import armour_lines
from sprites.cars import portrait
from sprites.cars.art import shadow
from sprites.palette import ACCENT, GREEN, MUTED, NIGHT, RED, SLATE, TEXT, WHITE, mix
from sprites.wording import KMH_PER_MPH, capitalised, speed_unit

HEADING_Y = 64
TOP = 116
LIST = FRect(MARGIN, TOP, 640, 500)
STAGE = FRect(724, TOP, WIDTH - MARGIN - 724, 240)
FIGURES = FRect(STAGE.x, STAGE.bottom + 6, STAGE.w, 160)
VERDICT = FRect(STAGE.x, FIGURES.bottom + 6, STAGE.w, 88)
HELP_LINE = FRect(MARGIN, 628, WIDTH - 2 * MARGIN, 28)
CAR_LENGTH = 372
BAY = mix(SLATE, MUTED, 0.16)
WARNING = mix(RED, WHITE, 0.3)
FULL_SPEED_MPH, FULL_ACCELERATION_MPH, FULL_BRAKING_MPH = 260, 35, 25
FULL_HANDLING, FULL_RANGE_MILES = 9, 200
"""The figures that fill their bars."""


@dataclass(frozen=True)
class Gauge:
    label: str
    value: float
    full: float
    unit: str
    sense: int
    """1 if more is better, and -1 if less is."""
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


def draw_help(page: Page, text: str) -> None:
    page.slab((HELP_LINE.x, HELP_LINE.centery - 8, 8, 16), ACCENT)
    page.text(text, (HELP_LINE.x + 18, HELP_LINE.centery), 17, TEXT, width=HELP_LINE.w - 18)


def draw_car(page: Page, car: Car, before: Car, metric: bool) -> None:
    """The figures show how far they have moved from `before`."""
    _draw_stage(page, car, before)
    page.panel(FIGURES, CARD)
    width = (FIGURES.w - 56) / 2
    pairs = zip(gauges(car, metric), gauges(before, metric), strict=True)
    for index, (gauge, old) in enumerate(pairs):
        column, row = divmod(index, 4)
        cell = FRect(FIGURES.x + 16 + column * (width + 24), FIGURES.y + 8 + row * 36, width, 36)
        _draw_gauge(page, cell, gauge, old.value)
    _draw_verdict(page, sorted(car.problems, key=lambda problem: problem in before.problems))


def gauges(car: Car, metric: bool) -> list[Gauge]:
    sheet, figures, f1 = car.sheet, car.performance, car.design.kind == "f1"
    to_unit, unit = KMH_PER_MPH if metric else 1, speed_unit(metric)
    armour_pct = 100 * sum(line.weight_lb for line in armour_lines(car.design)) / sheet.max_load_lb
    most_pct = PARTS.f1.max_armour_pct if f1 else 100
    least_lb, least_miles = PARTS.f1.min_weight_lb * f1, PARTS.f1.min_range_miles * f1

    def rate(label: str, mph: float, full_mph: float, per: str = "") -> Gauge:
        value = round(mph * to_unit, 0 if metric else 1)
        return Gauge(label, value, full_mph * to_unit, f" {unit}{per}", 1, not mph)

    def limited(label: str, value: float, most: float, unit: str, least: float = 0) -> Gauge:
        return Gauge(label, value, most, f" / {most:,g}{unit}", -1, not least <= value <= most)

    miles = figures.range_miles
    return [
        rate("Top speed", figures.top_speed_mph, FULL_SPEED_MPH),
        rate("Accel.", figures.acceleration_mph, FULL_ACCELERATION_MPH, "/s"),
        rate("Braking", figures.safe_braking_mph, FULL_BRAKING_MPH, "/s"),
        Gauge("Handling class", figures.fast_handling_class, FULL_HANDLING, "", 1),
        limited("Weight", sheet.weight_lb, sheet.max_load_lb, " lb", least_lb),
        limited("Space", sheet.spaces, sheet.max_spaces, ""),
        limited("Armour share", armour_pct, most_pct, "%"),
        Gauge("Range", miles, FULL_RANGE_MILES, " miles", 1, miles < least_miles),
    ]


def figure(value: float, sign: str = "") -> str:
    return f"{value:{sign},.1f}".removesuffix(".0")


def dollars(change: int) -> str:
    return f"{'-' if change < 0 else '+'}${abs(change):,}"


def _draw_stage(page: Page, car: Car, before: Car) -> None:
    page.panel(STAGE, BAY)
    page.picture("glow", art.glow, STAGE, WHITE, 0.3)
    centre = (STAGE.centerx, STAGE.centery - 12)
    box = FRect(0, 0, CAR_LENGTH + 64, STAGE.h - 46).move_to(center=centre)
    for x, reach in ((box.left, 30), (box.right - 3, -27)):
        page.fill((x, box.top, 3, box.h), mix(BAY, ACCENT, 0.6))
        for y in (box.top, box.bottom - 3):
            page.fill((min(x, x + reach), y, 30, 3), mix(BAY, ACCENT, 0.6))
    spec, area = car.spec, FRect(0, 0, CAR_LENGTH, STAGE.h).move_to(center=centre)
    page.picture("car shadow", _of_length(shadow), area.move(5, 6), opacity=0.35)
    paint = _of_length(lambda length: portrait(spec, spec.look.livery, length))
    page.picture((spec.kind, spec.running_gear, spec.look), paint, area)
    y = STAGE.bottom - 18
    kind = f"{shown(car.design.body)}  ·  Base rating {car.performance.base_rating}"
    page.text(kind, (STAGE.x + 16, y), 15, mix(MUTED, TEXT, 0.6), width=STAGE.w / 2)
    cost = page.text(
        f"${car.sheet.cost:,}", (STAGE.right - 16, y), 20, anchor="midright", bold=True
    )
    if change := car.sheet.cost - before.sheet.cost:
        colour = GREEN if change < 0 else ACCENT
        at = (cost.left - 10, y)
        page.text(dollars(change), at, 15, colour, anchor="midright", bold=True, width=90)


def _of_length(
    paint: Callable[[float], pygame.Surface],
) -> Callable[[tuple[int, int]], pygame.Surface]:
    return lambda size: paint(size[0])


def _draw_gauge(page: Page, cell: FRect, gauge: Gauge, old: float) -> None:
    y, change = cell.y + 13, round(gauge.value - old, 1)
    colour = GREEN if change * gauge.sense > 0 else mix(RED, WHITE, 0.2)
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
    usual = ACCENT if gauge.sense > 0 else mix(MUTED, TEXT, 0.3)
    page.fill(bar, NIGHT)
    page.fill(bar.move_to(width=max(now, then)), colour)
    page.fill(bar.move_to(width=min(now, then)), RED if gauge.broken else usual)


def _draw_verdict(page: Page, problems: Sequence[str]) -> None:
    colour = RED if problems else GREEN
    page.panel(VERDICT, mix(CARD, colour, 0.14))
    page.slab((VERDICT.x + 14, VERDICT.y + 12, 9, 16), colour)
    count = len(problems)
    title = f"ILLEGAL: {count} RULE{'S' * (count > 1)} BROKEN" if problems else "LEGAL"
    page.text(title, (VERDICT.x + 30, VERDICT.y + 20), 16, mix(colour, WHITE, 0.2), bold=True)
    if count > 1:
        at = (VERDICT.right - 16, VERDICT.y + 20)
        page.text("All are on the Rules page", at, 13, MUTED, anchor="midright")
    text = " ".join(f"{capitalised(problem)}." for problem in problems)
    area = (VERDICT.x + 16, VERDICT.y + 35, VERDICT.w - 32, 44)
    page.paragraph(text or "It breaks no construction rule, so it may be raced.", area, 15, TEXT)
