"""What a round asks of a team's cars, and how each should do in it."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.screens.career import advice, pictures
from game.screens.garage.panels import WARNING, draw_bay
from game.ui.page import Page
from maps.course import Course
from race.season.comparison import Want
from race.season.preview import Preview, previews
from race.season.rounds import Stops, planned_stops, weather_of
from race.season.terms import terms_of
from rules.cars.design import Design, Paint
from rules.season.moves import Entry
from rules.season.state import Career, Team
from rules.weather import Weather
from sprites.palette import ACCENT, MUTED, TEXT
from sprites.wording import ordinal, percent

BAY_WIDTH = 150
TALLEST_STRIP = 190


class Entered(NamedTuple):
    driver: str
    design: Design
    preview: Preview
    stops: Stops


def forecast_entries(
    career: Career, course: Course, team: Team, entries: Sequence[Entry], spare: int | None
) -> list[Entered]:
    numbers = [*(entry.car for entry in entries), spare]
    cars = [car for number in numbers if (car := team.car(number))]
    seen = previews(career, course, team, entries)
    if career.winter and not all(each.ready for each in career.active if each is not team):
        seen = [each._replace(place=None) for each in seen]
    stops = [Stops(each.forecast.stops, each.forecast.stops) for each in seen]
    if not career.options.rules.circuit_pace:
        stops = planned_stops(career, course, team, cars)
    return [
        Entered(career.staff[entry.driver].name, car.design, preview, its_stops)
        for entry, car, preview, its_stops in zip(entries, cars, seen, stops, strict=False)
    ]


def draw_forecast(
    page: Page, area: FRect, career: Career, course: Course, cars: Sequence[Entered], paint: Paint
) -> None:
    terms, dry = terms_of(career, course), weather_of(career) is Weather.DRY
    note = "Forecast" if dry else "Rain is coming. This forecast is for the dry."
    room = pictures.draw_title(page, area, advice.length_of(terms), note)
    page.text(advice.demands_of(course, terms), (room.x + 14, room.y), 15, MUTED, width=room.w - 28)
    strips = FRect(room.x, room.y + 18, room.w, room.h - 18)
    if not cars:
        page.text("Choose a car and its driver", strips.center, 18, MUTED, anchor="center")
    for strip, car in pictures.tiled(strips, cars, 1, gap=6, least_rows=2):
        _draw_car(page, strip.move_to(height=min(strip.h, TALLEST_STRIP)), car, paint)


def figures_of(car: Entered) -> list[tuple[str, str]]:
    forecast, place, stops = car.preview.forecast, car.preview.place, car.stops
    both = f"{stops.driven} or {stops.charted}"
    return [
        *([("on form", ordinal(place))] if place else []),
        ("a lap", f"{forecast.lap_s:.1f} s"),
        ("stops", str(stops.driven) if stops.driven == stops.charted else both),
        ("risk of retiring", percent(forecast.risk)),
    ]


def standing_of(car: Entered) -> str:
    preview, stops = car.preview, car.stops
    if stops.driven != stops.charted:
        return f"Stops: {stops.driven} driven, {stops.charted} simulated or on the lap chart."
    if not preview.place:
        return "Rivals build their cars after you. Look again on race day."
    if abs(preview.behind_s) < 1:
        return "Level with the quickest rival." if preview.place > 1 else "The favourite, just."
    if preview.place == 1:
        return f"The favourite, by {-preview.behind_s:.0f} s."
    return f"{preview.behind_s:.0f} s behind the favourite at the flag."


def _draw_car(page: Page, area: FRect, car: Entered, paint: Paint) -> None:
    bay = area.move_to(width=BAY_WIDTH)
    draw_bay(page, bay)
    pictures.draw_car(page, bay.move_to(height=bay.h - 24), car.design, paint)
    at = (bay.centerx, bay.bottom - 16)
    page.text(car.driver, at, 14, anchor="center", bold=True, width=bay.w - 8)
    right = FRect(bay.right + 6, area.centery - 53, area.w - bay.w - 6, 106)
    preview, figures = car.preview, figures_of(car)
    pictures.draw_figures(page, right.move_to(height=58), figures, len(figures))
    ink = WARNING if preview.want is Want.ARMOUR else ACCENT
    lines = (standing_of(car), TEXT), (advice.cure(preview.want, preview.range_miles), ink)
    for row, (text, colour) in enumerate(lines):
        at = (right.centerx, right.y + 74 + 21 * row)
        page.text(text, at, 16, colour, anchor="center", width=right.w - 16)
