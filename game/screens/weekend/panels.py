"""The paddock's boards: the heading, how far the weekend has got, and the forecast."""

from functools import partial

import pygame
from pygame import FRect

from game.ui.cards import CARD, draw_aerial_view
from game.ui.page import MARGIN, Page
from maps.course import Course
from race.setup import Setup
from race.weather import expected_s, sky_of
from race.weekend.weekend import Stage, Weekend
from rules.weather import Rain
from sprites import vector
from sprites.hud.signs import BLUE, SKY_SIZE, sky_shapes
from sprites.palette import ACCENT, AMBER, MUTED, NIGHT, SLATE, TEXT, mix
from sprites.wording import RAINS, counted

FIRST_STAGE = FRect(MARGIN, 114, 150, 26)
STAGE_PITCH = 153
FORECAST = FRect(MARGIN, 490, 456, 148)
VIEW = FRect(FORECAST.x + 6, FORECAST.y + 6, 170, FORECAST.h - 12)
STRIP = FRect(VIEW.right + 16, FORECAST.bottom - 42, FORECAST.right - VIEW.right - 32, 10)
SLICES = 62
SKIES = 5
"""Pictures along the strip."""


def draw_heading(page: Page, course: Course, weekend: Weekend) -> None:
    page.heading(weekend.title, f"{course.title}, {counted(weekend.setup.laps, 'lap')}")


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
    draw_aerial_view(page, VIEW, course)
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


def sky_picture(rain: Rain, size: tuple[int, int]) -> pygame.Surface:
    return vector.render(sky_shapes(rain), SKY_SIZE, size[0] / SKY_SIZE[0])
