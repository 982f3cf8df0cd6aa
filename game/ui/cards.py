"""The cards that show a track and a car to someone choosing them."""

from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from game.car_choices import best_for, gear_name, good_at
from game.tracks.map_watcher import Track
from game.ui.page import Page
from maps.course import Course
from rules.cars.ratings import armour_points, firepower, range_miles
from rules.cars.spec import CarSpec, Livery
from rules.terrain import Tyres
from rules.units import MILE_M
from rules.weather import Rain, TimeOfDay
from sprites import vector
from sprites.canvas import rounded
from sprites.cars.art import portrait
from sprites.hud.signs import SKY_SIZE, sky_shapes
from sprites.palette import ACCENT, CYAN, MUTED, NIGHT, RED, SLATE, TEXT, WHITE, mix
from sprites.track.overview import overview
from sprites.tyres import draw_compound
from sprites.wording import lap_time, speed, speed_unit
from store.errors import FileError

CARD = mix(NIGHT, SLATE, 0.55)
CAPTION_HEIGHT = 94
BEST_WIDTH = 130
GEAR_HEIGHT = 44
SPEED_ROWS = 4
WEAKEST_BAR = 0.4
"""How full the bar is for the worst car of its kind on offer; the best fills it."""


def draw_track(
    page: Page,
    area: FRect,
    track: Track | None,
    metric: bool,
    *,
    best: bool = True,
    time: TimeOfDay | None = None,
) -> None:
    """With `best`, room is left for `draw_best`. With no `time`, the track has its own."""
    page.panel(area, CARD)
    if track is None:
        page.text("Loading…", area.center, 22, MUTED, anchor="center")
    elif isinstance(track, FileError):
        draw_fault(page, area.inflate(-64, -64), "This track cannot be raced", track)
    else:
        view = FRect(area.x + 6, area.y + 6, area.w - 12, area.h - 6 - CAPTION_HEIGHT)
        draw_aerial_view(page, view, track, time)
        left, room = area.x + 22, area.w - 60 - BEST_WIDTH * best
        title = page.text(track.title, (left, view.bottom + 26), 25, bold=True, width=room - 100)
        page.text(_length(track, metric), (title.right + 14, view.bottom + 28), 18, ACCENT)
        page.paragraph(track.about, (left, view.bottom + 44, room, 44), 16)


def draw_aerial_view(
    page: Page, area: FRect, course: Course, time: TimeOfDay | None = None
) -> None:
    shown, radius = (course, time or course.time), round(6 * page.scale)
    page.picture(shown, lambda size: _aerial_view(*shown, size, radius), area)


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
    draw_portrait(page, stage.inflate(-60, 0), car, car.look.livery)
    ground = f"{gear_name(car)}: {good_at(car).lower()}"
    for line, down, colour in ((best_for(car, rivals), 14, ACCENT), (ground, 34, MUTED)):
        at = (stage.centerx, stage.bottom + down)
        page.text(line, at, 15, colour, anchor="center", bold=colour == ACCENT, width=stage.w - 8)
    alike = [rival for rival in rivals if rival.kind == car.kind]
    for row, (label, figure, shown) in enumerate(_figures(car, metric)):
        y = area.y + 20 + 24 * row
        bar = FRect(stage.right + 128, y - 4, 104, 8)
        share = _share(figure(car), [figure(rival) for rival in alike]) if figure(car) else 0
        page.text(label, (stage.right + 18, y), 16, MUTED)
        page.slab(bar, NIGHT)
        if share:
            page.slab(bar.move_to(width=bar.w * share), ACCENT if row < SPEED_ROWS else CYAN)
        page.text(shown, (area.right - 20, y), 16, anchor="midright", bold=True, width=98)


def draw_objection(page: Page, area: FRect, objection: str) -> None:
    page.panel(area, mix(NIGHT, RED, 0.2))
    inside = area.inflate(-44, -28)
    title = "This car cannot be entered. Mend it in the garage."
    page.text(title, (inside.x, inside.y + 12), 20, mix(RED, WHITE, 0.3), bold=True, width=inside.w)
    page.paragraph(objection, (inside.x, inside.y + 30, inside.w, inside.h - 28), 16, TEXT)


def draw_portrait(page: Page, area: FRect, car: CarSpec, livery: Livery) -> None:
    """The car is as long as the area's longer side, and points right or up."""

    def paint(size: tuple[int, int]) -> pygame.Surface:
        picture = portrait(car, livery, max(size))
        return pygame.transform.rotate(picture, 90) if area.h > area.w else picture

    page.picture((car, livery), paint, area)


def _figures(car: CarSpec, metric: bool) -> list[tuple[str, Callable[[CarSpec], float], str]]:
    """Each figure has a label, a way to find it for any car, and this car's in words."""

    def mph(figure: float) -> str:
        return f"{speed(figure, metric)} {speed_unit(metric)}"

    miles = range_miles(car)
    far = f"{miles * MILE_M / 1000:.0f} km" if metric else f"{miles:.0f} miles"
    return [
        ("Top speed", lambda c: c.top_speed_mph, mph(car.top_speed_mph)),
        ("Acceleration", lambda c: c.acceleration_mph, f"{mph(car.acceleration_mph)}/s"),
        ("Braking", lambda c: c.safe_braking_mph, f"{mph(car.safe_braking_mph)}/s"),
        ("Handling", lambda c: c.fast_handling_class, f"Class {car.fast_handling_class}"),
        ("Armour", armour_points, f"{armour_points(car)} points"),
        ("Firepower", firepower, _firepower_words(car)),
        ("Range", range_miles, far),
    ]


def _firepower_words(car: CarSpec) -> str:
    if firepower(car):
        return f"{firepower(car):g} a hit"
    if car.design and any(weapon.dropped for weapon in car.design.weapons):
        return "Drops only"
    return "Ramplate" if car.design and "ramplate" in car.design.accessories else "Unarmed"


def _share(value: float, all_values: Sequence[float]) -> float:
    low, high = min(all_values), max(all_values)
    return WEAKEST_BAR + (1 - WEAKEST_BAR) * (value - low) / (high - low) if high > low else 1.0


def _length(course: Course, metric: bool) -> str:
    length_m = course.road.length_m
    return f"{length_m / 1000:.2f} km" if metric else f"{length_m / MILE_M:.2f} miles"


def _aerial_view(
    course: Course, time: TimeOfDay, size: tuple[int, int], radius: int
) -> pygame.Surface:
    picture = rounded(size, WHITE, radius)
    picture.blit(overview(course, size, time), special_flags=pygame.BLEND_RGB_MIN)
    return picture


def draw_fault(page: Page, area: FRect, title: str, error: FileError) -> None:
    page.text(title, (area.x, area.y + 16), 26, RED, bold=True)
    page.paragraph(error.brief, (area.x, area.y + 50, area.w, area.h - 50), 18)


def draw_tyre_badge(page: Page, area: FRect, tyres: Tyres) -> None:
    draw_compound(page.pen(area), tyres, area.w / 2, area.h / 2, area.w / 2)


def sky_picture(rain: Rain, size: tuple[int, int]) -> pygame.Surface:
    return vector.render(sky_shapes(rain), SKY_SIZE, size[0] / SKY_SIZE[0])
