"""The cards that show a track and a car to someone choosing them."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pygame
from pygame import FRect

from game.mapwatch import Track
from game.screens.kit.page import Page
from game.screens.showroom import gear_name, good_at
from maps.course import Course
from rules.cars.spec import CarSpec, Livery
from rules.units import MILE_M
from sprites.canvas import rounded
from sprites.cars import portrait
from sprites.palette import ACCENT, MUTED, NIGHT, RED, SLATE, WHITE, mix
from sprites.track.overview import overview
from sprites.wording import lap_time, speed, speed_unit
from store.errors import FileError

CARD = mix(NIGHT, SLATE, 0.55)
CAPTION_HEIGHT = 94
BEST_WIDTH = 130
GEAR_HEIGHT = 42
WEAKEST_BAR = 0.4
"""How full the bar is for the worst car of its kind on offer; the best fills it."""


def draw_track(
    page: Page, area: FRect, track: Track | None, metric: bool, *, best: bool = True
) -> None:
    """With `best`, room is left for `draw_best`."""
    page.panel(area, CARD)
    if track is None:
        page.text("Loading…", area.center, 22, MUTED, anchor="center")
    elif isinstance(track, FileError):
        _draw_fault(page, area.inflate(-64, -64), track)
    else:
        view = FRect(area.x + 6, area.y + 6, area.w - 12, area.h - 6 - CAPTION_HEIGHT)
        draw_aerial_view(page, view, track)
        left, room = area.x + 22, area.w - 60 - BEST_WIDTH * best
        title = page.text(track.title, (left, view.bottom + 26), 25, bold=True, width=room - 100)
        page.text(_length(track, metric), (title.right + 14, view.bottom + 28), 18, ACCENT)
        page.paragraph(track.about, (left, view.bottom + 44, room, 44), 16)


def draw_aerial_view(page: Page, area: FRect, course: Course) -> None:
    page.picture(course, lambda size: _aerial_view(course, size, round(6 * page.scale)), area)


def draw_best(page: Page, track_area: FRect, best_s: float | None) -> None:
    right, top = track_area.right - 22, track_area.bottom - CAPTION_HEIGHT
    page.text("YOUR BEST LAP", (right, top + 28), 13, MUTED, anchor="midright", bold=True)
    shown, colour = (lap_time(best_s), ACCENT) if best_s else ("None yet", MUTED)
    page.text(shown, (right, top + 56), 22, colour, anchor="midright", bold=True, width=BEST_WIDTH)


def draw_car(
    page: Page, area: FRect, car: CarSpec, rivals: Sequence[CarSpec], metric: bool
) -> None:
    page.panel(area, CARD)
    stage = FRect(area.x + 6, area.y + 6, 268, area.h - 12)
    stage.h -= GEAR_HEIGHT
    page.panel(stage, mix(SLATE, MUTED, 0.3), 6)
    draw_portrait(page, stage.inflate(-116, 0), car, car.look.livery)
    page.text(gear_name(car), (stage.centerx, stage.bottom + 13), 16, anchor="center", bold=True)
    page.text(good_at(car), (stage.centerx, stage.bottom + 33), 15, ACCENT, anchor="center")
    alike = [rival for rival in rivals if rival.kind == car.kind]
    figures: list[tuple[str, Callable[[CarSpec], float], str]] = [
        ("Top speed", lambda c: c.top_speed_mph, "{} {}"),
        ("Acceleration", lambda c: c.acceleration_mph, "{} {}/s"),
        ("Braking", lambda c: c.safe_braking_mph, "{} {}/s"),
        ("Handling", lambda c: c.fast_handling_class, f"Class {car.fast_handling_class}"),
    ]
    for row, (label, figure, wording) in enumerate(figures):
        y = area.y + 27 + 30 * row
        bar = FRect(stage.right + 124, y - 4, 116, 8)
        share = _share(figure(car), [figure(rival) for rival in alike])
        shown = wording.format(speed(figure(car), metric), speed_unit(metric))
        page.text(label, (stage.right + 18, y), 16, MUTED)
        page.slab(bar, NIGHT)
        page.slab(bar.move_to(width=bar.w * share), ACCENT)
        page.text(shown, (area.right - 20, y), 16, anchor="midright", bold=True, width=90)


def draw_portrait(page: Page, area: FRect, car: CarSpec, livery: Livery) -> None:
    """A car as long as the area's longer side, pointing right or up."""

    def paint(size: tuple[int, int]) -> pygame.Surface:
        picture = portrait(car, livery, max(size))
        return pygame.transform.rotate(picture, 90) if area.h > area.w else picture

    page.picture((car.look, livery), paint, area)


def fault_text(error: FileError) -> str:
    """With the file's name alone: a whole path would not fit."""
    return str(FileError(Path(error.path).name, error.cause, error.place))


def _share(value: float, all_values: Sequence[float]) -> float:
    low, high = min(all_values), max(all_values)
    return WEAKEST_BAR + (1 - WEAKEST_BAR) * (value - low) / (high - low) if high > low else 1.0


def _length(course: Course, metric: bool) -> str:
    length_m = course.road.length_m
    return f"{length_m / 1000:.2f} km" if metric else f"{length_m / MILE_M:.2f} miles"


def _aerial_view(course: Course, size: tuple[int, int], radius: int) -> pygame.Surface:
    picture = rounded(size, WHITE, radius)
    picture.blit(overview(course, size), special_flags=pygame.BLEND_RGB_MIN)
    return picture


def _draw_fault(page: Page, area: FRect, error: FileError) -> None:
    page.text("This track cannot be raced", (area.x, area.y + 16), 26, RED, bold=True)
    page.paragraph(fault_text(error), (area.x, area.y + 50, area.w, area.h - 50), 18)
