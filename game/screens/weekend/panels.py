"""The paddock's panels: how far the weekend has got, the forecast and the timing sheet."""

from functools import partial

from pygame import FRect

from game.input.actions import Action
from game.screens.results.table import TABLE, Cell, ResultsTable, driver_row, driver_titles
from game.ui.cards import CARD, draw_aerial_view, sky_picture
from game.ui.page import MARGIN, Page
from maps.course import Course
from race.setup import Setup
from race.weather import expected_s, sky_of
from race.weekend.qualifying import ranking
from race.weekend.weekend import Stage, Weekend
from sprites.hud.signs import BLUE, SKY_SIZE
from sprites.palette import ACCENT, AMBER, MUTED, NIGHT, SLATE, TEXT, mix
from sprites.wording import RAINS, lap_time

SHEET = TABLE.move_to(height=490)
FIRST_STAGE = FRect(MARGIN, 114, 150, 26)
STAGE_PITCH = 153
FORECAST = FRect(MARGIN, 490, 456, 148)
VIEW = FRect(FORECAST.x + 6, FORECAST.y + 6, 170, FORECAST.h - 12)
STRIP = FRect(VIEW.right + 16, FORECAST.bottom - 42, FORECAST.right - VIEW.right - 32, 10)
SLICES = 62
SKIES = 5
"""Pictures along the strip."""


def timing_sheet(weekend: Weekend) -> ResultsTable:
    """The times of the session in hand. Before the race it is the grid, with everyone's tyres."""
    times, entrants = weekend.times, weekend.setup.entrants
    grid, best_s = weekend.stage >= Stage.RACE, min(filter(None, times), default=0.0)
    rows = []
    for place, car in enumerate(
        [*weekend.starters, *weekend.absent] if grid else ranking(times), 1
    ):
        entrant, lap_s, absent = entrants[car], times[car], car in weekend.absent
        behind = f"+{lap_s - best_s:.3f}" if lap_s and lap_s > best_s else ""
        note = "Cannot start" if absent else "Spare car" if car in weekend.in_spare else behind
        cells = Cell(lap_time(lap_s) if lap_s else "No time", strong=bool(lap_s)), Cell(note)
        placed = place if (lap_s or grid) and not absent else ""
        rows.append(driver_row(placed, entrant, *[entrant.car.tyres] * grid, *cells))
    columns = ({"TYRES": 424} if grid else {}) | {"BEST LAP": 544, "GAP": 640}
    return ResultsTable(driver_titles(entrants), columns, rows, area=SHEET, turn=(Action.AIM,))


def draw_stages(page: Page, now: Stage) -> None:
    for stage in (Stage.PRACTICE, Stage.QUALIFYING, Stage.RACE):
        area, colour = FIRST_STAGE.move(stage * STAGE_PITCH, 0), ACCENT if stage is now else MUTED
        page.text(stage.name, (area.centerx, area.y + 8), 14, colour, anchor="center", bold=True)
        bar = FRect(area.x, area.bottom - 6, area.w - 4, 5 if stage is now else 2)
        page.fill(bar, colour if stage <= now else SLATE)


def draw_forecast(page: Page, course: Course, setup: Setup) -> None:
    """What the AI's crews are told too. A wetter track is a taller, bluer bar."""
    sky, race_s = sky_of(course, setup).forecast(0.0), expected_s(course, setup)
    page.panel(FORECAST, CARD)
    draw_aerial_view(page, VIEW, course, setup.time)
    now, change = RAINS[sky.rain_at(0.0)], sky.next_change
    outlook = f"{now} all race"
    if change:
        lap = min(int(change.from_s / race_s * setup.laps) + 1, setup.laps)
        outlook = f"{now}, then {RAINS[change.rain].lower()} near lap {lap}"
    page.text("FORECAST", (STRIP.x, FORECAST.y + 20), 13, MUTED, bold=True)
    page.text(outlook, (STRIP.x, FORECAST.y + 42), 16, TEXT, bold=True, width=STRIP.w + 8)
    for part in range(SKIES):
        share = (part + 0.5) / SKIES
        rain = sky.rain_at(share * race_s)
        area = FRect((0, 0), SKY_SIZE).move_to(center=(STRIP.x + share * STRIP.w, STRIP.y - 26))
        page.picture(("sky", rain), partial(sky_picture, rain), area)
    for part in range(SLICES):
        wetness = sky.wetness_at((part + 0.5) / SLICES * race_s)
        bar = FRect(STRIP.x + part * STRIP.w / SLICES, 0, STRIP.w / SLICES + 1, 4 + 4 * wetness)
        colour = mix(mix(AMBER, NIGHT, 0.25), BLUE, min(wetness, 1.0))
        page.fill(bar.move_to(bottom=STRIP.bottom + 2), colour)
    page.text("Start", (STRIP.x, STRIP.bottom + 16), 13, MUTED)
    page.text("Flag", (STRIP.right, STRIP.bottom + 16), 13, MUTED, anchor="midright")
