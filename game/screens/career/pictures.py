"""Cars and people, in their teams' colours."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeVar

from pygame import FRect

from game.screens.career.rows import Pane
from game.screens.garage import panels
from game.screens.garage.cars.panels import gauges
from game.screens.garage.panels import draw_bay
from game.tracks.map_watcher import Track
from game.ui.cards import draw_portrait, draw_track
from game.ui.page import Page
from game.ui.plot import visible
from rules.cars.car import Car, build, livery_of
from rules.cars.design import Design, Paint
from rules.cars.spec import colour_of
from rules.season.figures import Role
from sprites import vector
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT, Colour, mix
from sprites.wording import capitalised

CAR_SHAPE = 1.6
"""A car's length over the room that it needs across."""
GAUGE_ROW = 36
T = TypeVar("T")
HELMET_EXTENT = (120, 120)
_SHELL = "M-50 22C-58-14-42-48-2-48C28-48 46-30 50-6L54 24C54 36 46 42 36 44L-8 46L-44 36Z"
_STRIPE = "M-52-6C-34-24-4-32 38-30L30-38C-6-42-34-34-48-20Z"
_CHIN = "M-50 22C-20 22 14 30 53 22L54 26C53 36 46 42 36 44L-8 46L-44 36Z"
_VISOR = "M-8-12C10-20 32-21 46-19L52 10C30 14 6 10-6 4C-12 0-12-8-8-12Z"
_GLINT = "M6-11C18-15 30-15 41-14"
_SPANNER = "M-7-20C-22-26-24-44-10-52L-9-36L0-31L9-36L10-52C24-44 22-26 7-20L7 44C7 54-7 54-7 44Z"


def team_colour(paint: Paint) -> Colour:
    return visible(colour_of(paint.body))


def tiled(
    area: FRect, things: Sequence[T], columns: int, gap: float = 0, least_rows: int = 1
) -> Iterator[tuple[FRect, T]]:
    """Each thing with its cell in a grid that fills the area."""
    rows = max(math.ceil(len(things) / columns), least_rows)
    width, height = (area.w + gap) / columns, (area.h + gap) / rows
    for index, thing in enumerate(things):
        row, column = divmod(index, columns)
        yield (
            FRect(area.x + column * width, area.y + row * height, width - gap, height - gap),
            thing,
        )


def draw_car(page: Page, area: FRect, design: Design, paint: Paint) -> None:
    """Draw the car as large as fits, and upright in a tall area."""
    length = min(max(area.size) * 0.84, min(area.size) * CAR_SHAPE)
    size = (length / CAR_SHAPE, length) if area.h > area.w else (length, length / CAR_SHAPE)
    place = FRect((0, 0), size).move_to(center=area.center)
    draw_portrait(page, place, build(design).spec, livery_of(paint))


def track_pane(track: Track, metric: bool) -> Pane:
    return lambda page, area: draw_track(page, area, track, metric, best=False)


def fleet_pane(cars: Sequence[tuple[str, Design]], paint: Paint) -> Pane:
    return lambda page, area: draw_fleet(page, area.inflate(-12, -12), cars, paint)


def draw_fleet(page: Page, area: FRect, cars: Sequence[tuple[str, Design]], paint: Paint) -> None:
    """Draw cars side by side in their bays, each over its name."""
    if not cars:
        draw_bay(page, area)
        page.text("The garage is empty", area.center, 18, anchor="center")
    for bay, (name, design) in tiled(area, cars, max(len(cars), 1), gap=6):
        draw_bay(page, bay)
        draw_car(page, bay.move_to(height=bay.h - 24), design, paint)
        at = (bay.centerx, bay.bottom - 16)
        page.text(name, at, 14, anchor="center", bold=True, width=bay.w - 8)


def draw_design(
    page: Page, area: FRect, car: Car, paint: Paint, metric: bool, caption: str
) -> None:
    stage = FRect(area.x + 6, area.y + 6, area.w - 12, area.h - 2 * GAUGE_ROW - 34)
    draw_bay(page, stage)
    above = 20 * bool(car.fittings)
    draw_car(page, stage.move_to(y=stage.y + above, height=stage.h - 24 - above), car.design, paint)
    fittings = "  ·  ".join(map(capitalised, car.fittings))
    page.text(fittings, (stage.x + 14, stage.y + 16), 15, ACCENT, bold=True, width=stage.w - 28)
    y, room = stage.bottom - 16, stage.w - 170
    page.text(caption, (stage.x + 14, y), 15, bold=True, width=room)
    rating = f"Base rating {car.performance.base_rating}"
    page.text(rating, (stage.right - 14, y), 16, ACCENT, anchor="midright", bold=True)
    *pace, _, _, armour, reach = gauges(car, metric)
    below = FRect(area.x + 20, stage.bottom + 12, area.w - 40, 2 * (GAUGE_ROW + 4) - 16)
    for cell, gauge in tiled(below, (*pace, armour, reach), 3, gap=16):
        panels.draw_gauge(page, cell, gauge, gauge.value)


def draw_helmet(page: Page, area: FRect, role: Role, paint: Paint | None) -> None:
    """A pit crew has spanners, and someone with no team has plain colours."""
    paint = paint or Paint("#d8dce2", "#6b7480")
    body, trim = colour_of(paint.body), colour_of(paint.trim)
    if role == "pit crew":
        shapes = "".join(
            vector.placed(vector.path(_SPANNER, colour, line=NIGHT, width=2), degrees=lean)
            for colour, lean in ((trim, -40), (body, 40))
        )
    else:
        shapes = (
            vector.path(_SHELL, body)
            + vector.path(_STRIPE, trim)
            + vector.path(_CHIN, trim)
            + vector.path(_SHELL, None, line=NIGHT, width=2.5)
            + vector.path(_VISOR, mix(NIGHT, SLATE, 0.6), line=NIGHT, width=2.5)
            + vector.line(_GLINT, TEXT, 2.5, 0.55)
            + vector.disc(-4, -4, 3, MUTED)
        )
    page.picture(shapes, lambda size: vector.render(shapes, HELMET_EXTENT, min(size) / 120), area)


def draw_title(page: Page, area: FRect, title: str, note: str = "") -> FRect:
    """Draw a title across the top of a pane, and return the room below it."""
    room = area.w - 40
    at = (area.right - 20, area.y + 27)
    room -= page.text(note, at, 15, MUTED, anchor="midright", width=room / 2).w + 12
    page.text(title, (area.x + 20, area.y + 26), 22, bold=True, width=room)
    return FRect(area.x + 6, area.y + 52, area.w - 12, area.h - 58)


def draw_figures(page: Page, area: FRect, figures: Sequence[tuple[str, str]], columns: int) -> None:
    """Draw a grid of large figures, each over its label."""
    for cell, (label, figure) in tiled(area, figures, columns):
        (x, y), width = cell.center, cell.w
        page.text(figure, (x, y - 10), 24, anchor="center", bold=True, width=width - 8)
        page.text(label.upper(), (x, y + 16), 12, MUTED, anchor="center", width=width - 8)
