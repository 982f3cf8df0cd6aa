"""A car's portrait and figures, as the garage shows them."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.screens.garage.cars.wording import shown
from game.screens.garage.panels import (
    BAY,
    STAGE,
    WARNING,
    Gauge,
    draw_bay,
    draw_gauges,
    draw_split_verdict,
    draw_verdict,
    figure,
    limited,
)
from game.ui.page import Page
from rules.cars.car import Car, build, refusals
from rules.cars.design import Design
from rules.cars.legality_weapons import side_spaces
from rules.cars.pace import pace_mph
from rules.cars.parts import PARTS
from rules.cars.sheet import armour_lines
from rules.cars.sheet_weapons import face_spaces
from rules.house import DEFAULT, HouseRules
from sprites.cars.art import length_share, portrait, shadow
from sprites.palette import ACCENT, GREEN, MUTED, TEXT, mix
from sprites.wording import KMH_PER_MPH, speed_unit

DUEL = PARTS.duel
BOTH_SETS = "It may be raced under both sets of rules, Standard and As printed."
CAR_LENGTH, DUELLIST_LENGTH = 372, 300
"""A duellist leaves room round it for the spaces of each side."""
FULL_SPEED_MPH, FULL_ACCELERATION_MPH, FULL_BRAKING_MPH = 260, 35, 25
FULL_HANDLING, FULL_RANGE_MILES = 9, 200
"""The figures that fill their bars."""

AsRaced = Callable[[Design], Car]
"""Gives a design its career's restrictor, ballast and development."""


def draw_car(
    page: Page,
    design: Design,
    metric: bool,
    before: Design | None = None,
    rules: HouseRules = DEFAULT,
    as_raced: AsRaced | None = None,
) -> None:
    """The figures show how far they have moved from those of `before`."""
    car, old = build(design, rules=rules), build(before or design, rules=rules)
    if as_raced:
        car, old = as_raced(car.design), as_raced(old.design)
    _draw_stage(page, car, old)
    alike = (car.design.kind == "duel") == (old.design.kind == "duel")
    draw_gauges(page, gauges(car, metric), gauges(old if alike else car, metric))
    if car.fittings and not car.problems:
        draw_verdict(page, (), old.problems, f"Shown as raced: {', '.join(car.fittings)}.")
    elif car.problems or not (refused := refusals(design)):
        draw_verdict(page, car.problems, old.problems, BOTH_SETS)
    else:
        draw_split_verdict(page, refused)


def gauges(car: Car, metric: bool) -> list[Gauge]:
    sheet, figures, f1 = car.sheet, car.performance, car.design.kind == "f1"
    to_unit, unit = KMH_PER_MPH if metric else 1, speed_unit(metric)
    armour_pct = 100 * sum(line.weight_lb for line in armour_lines(car.design)) / sheet.max_load_lb
    most_pct = PARTS.f1.max_armour_pct if f1 else 100
    least_lb, least_miles = PARTS.f1.min_weight_lb * f1, PARTS.f1.min_range_miles * f1

    def rate(label: str, mph: float, full_mph: float, per: str = "") -> Gauge:
        value = round(mph * to_unit, 0 if metric else 1)
        return Gauge(label, value, full_mph * to_unit, f" {unit}{per}", 1, not mph)

    share, miles = limited("Armour share", armour_pct, most_pct, "%"), figures.range_miles
    reach = Gauge("Range", miles, FULL_RANGE_MILES, " miles", 1, miles < least_miles)
    if car.design.kind == "duel":
        share, miles = limited("Price, $", sheet.cost, DUEL.max_cost), figures.cruise_range_miles
        least_miles = DUEL.min_range_miles
        reach = Gauge("Cruise range", miles, 2 * least_miles, " miles", 1, miles < least_miles)
    return [
        rate("Top speed", figures.top_speed_mph, FULL_SPEED_MPH),
        rate("Accel.", figures.acceleration_mph, FULL_ACCELERATION_MPH, "/s"),
        rate("Braking", figures.safe_braking_mph, FULL_BRAKING_MPH, "/s"),
        Gauge("Handling class", figures.fast_handling_class, FULL_HANDLING, "", 1),
        limited("Weight", sheet.weight_lb, sheet.max_load_lb, " lb", least_lb),
        limited("Space", sheet.spaces, sheet.max_spaces),
        share,
        reach,
    ]


def signed_dollars(change: int) -> str:
    return f"{'-' if change < 0 else '+'}${abs(change):,}"


def _draw_stage(page: Page, car: Car, before: Car) -> None:
    draw_bay(page, STAGE)
    centre = (STAGE.centerx, STAGE.centery - 12)
    box = FRect(0, 0, CAR_LENGTH + 64, STAGE.h - 46).move_to(center=centre)
    for x, reach in ((box.left, 30), (box.right - 3, -27)):
        page.fill((x, box.top, 3, box.h), mix(BAY, ACCENT, 0.6))
        for y in (box.top, box.bottom - 3):
            page.fill((min(x, x + reach), y, 30, 3), mix(BAY, ACCENT, 0.6))
    spec, duellist = car.spec, car.design.kind == "duel"
    area = FRect(0, 0, DUELLIST_LENGTH if duellist else CAR_LENGTH, STAGE.h).move_to(center=centre)
    under = area.scale_by(length_share(spec), 1).move(5, 6)
    page.picture("car shadow", _of_length(shadow), under, opacity=0.35)
    paint = _of_length(lambda length: portrait(spec, spec.look.livery, length))
    page.picture(spec, paint, area)
    y = STAGE.bottom - 18
    kind = f"{shown(car.design.body)}  ·  Base rating {car.performance.base_rating}"
    ink = mix(MUTED, TEXT, 0.6)
    if duellist:
        pace = pace_mph(car.design, car.sheet.weight_lb)
        kind = f"{shown(car.design.body)}  ·  Pace {pace:g} / {DUEL.max_pace_mph:g} mph"
        ink = WARNING if pace > DUEL.max_pace_mph else ink
        _draw_sides(page, car, box)
    page.text(kind, (STAGE.x + 16, y), 15, ink, width=STAGE.w * 0.55)
    cost = page.text(
        f"${car.sheet.cost:,}", (STAGE.right - 16, y), 20, anchor="midright", bold=True
    )
    if change := car.sheet.cost - before.sheet.cost:
        colour = GREEN if change < 0 else ACCENT
        at = (cost.left - 10, y)
        page.text(signed_dollars(change), at, 15, colour, anchor="midright", bold=True, width=90)


def _draw_sides(page: Page, car: Car, box: FRect) -> None:
    """The spaces that each side's weapons and boosters take, of the third that they may."""
    most = side_spaces(car.sheet)
    places = {
        "left": (box.centerx, box.top + 6),
        "right": (box.centerx, box.bottom - 6),
        "back": (box.left + 32, box.centery),
        "front": (box.right - 32, box.centery),
        "underbody": (box.right - 84, box.top + 6),
    }
    for face, (x, y) in places.items():
        spaces = face_spaces(car.design, face)
        if face == "underbody" and not spaces:
            continue
        ink = WARNING if spaces > most else TEXT if spaces else mix(MUTED, TEXT, 0.3)
        name, used = face.upper(), f"{figure(spaces)} / {most}"
        lines = {-8: name, 8: used} if face in ("back", "front") else {0: f"{name}  {used}"}
        for down, words in lines.items():
            page.text(words, (x, y + down), 12, ink, anchor="center", bold=True)


def _of_length(
    paint: Callable[[float], pygame.Surface],
) -> Callable[[tuple[int, int]], pygame.Surface]:
    return lambda size: paint(size[0])
