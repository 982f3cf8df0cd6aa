"""The strip along the top, with the lap and the forecast, and the card of one car's state."""

import math
from functools import partial

from pygame import FRect

from game.screens.lapchart.advice import spin_off_chance
from game.ui.cards import draw_portrait, sky_picture
from game.ui.page import Page
from race.lapchart.chart import Chart
from race.lapchart.state import Fight
from rules.lapchart.fights import Answer
from rules.weather import Rain
from sprites.hud.signs import BLUE, SKY_SIZE
from sprites.palette import ACCENT, AMBER, CYAN, GREEN, MUTED, NIGHT, RED, TEXT, mix
from sprites.wording import RAINS, counted, fuel_name

LAPS_AHEAD = 6
SKY_PITCH = 49
PORTRAIT = FRect(0, 0, 108, 56)
LOW, VERY_LOW = 0.4, 0.2
"""A gauge turns amber, then red, with less than these shares left."""


class WeatherForecast:
    """The coming laps' weather, as every crew is told it."""

    def __init__(self, chart: Chart) -> None:
        lap = chart.next_lap()
        sky, lap_s = chart.sky.forecast(lap.start_s), chart.clock.par_s(lap.wetness)
        laps = range(0) if chart.over else range(lap.number, chart.setup.laps + 1)
        self._skies = {n: sky.rain_at((n - lap.number) * lap_s) for n in laps[:LAPS_AHEAD]}
        self._now = RAINS[lap.rain] + ", wet track" * (lap.rain is Rain.NONE and lap.wetness > 0.1)
        self._wet, self._later = lap.wetness > 0.1, "No change expected" if laps else ""
        if (change := sky.next_change) and (
            at := lap.number + math.ceil(change.from_s / lap_s)
        ) in laps:
            self._later = f"{RAINS[change.rain]} near lap {at}"
        elif laps and not lap.tyres_count and (risk := spin_off_chance(lap.rain)):
            self._later = f"Pushing: {risk:.0%} spin off"

    def draw(self, page: Page, area: FRect) -> None:
        """The words end where the pictures begin, at the area's left."""
        x, ink = area.x - 14, BLUE if self._wet else TEXT
        page.text(self._now, (x, area.y + 14), 16, ink, anchor="midright", bold=True, width=180)
        page.text(self._later, (x, area.y + 37), 13, MUTED, anchor="midright", width=180)
        for column, (lap, rain) in enumerate(self._skies.items()):
            x = area.x + (column + 0.6) * SKY_PITCH
            sky = FRect((0, 0), SKY_SIZE).move_to(center=(x, area.y + 14))
            page.picture(("sky", rain), partial(sky_picture, rain), sky)
            page.text(f"L{lap}", (x, area.y + 39), 12, MUTED, anchor="center")


def draw_title(page: Page, chart: Chart, title: str, area: FRect, lap_x: float) -> None:
    state, laps = chart.state, chart.setup.laps
    page.slab((area.x, area.y + 6, 16, 38), ACCENT)
    page.text(title.upper(), (area.x + 26, area.y + 14), 22, bold=True, width=area.w - 26)
    page.text(chart.course.title, (area.x + 26, area.y + 39), 14, MUTED, width=area.w - 26)
    lap = state.lap + (not chart.fight)
    words = "THE FLAG" if chart.over else f"LAP {lap} OF {laps}"
    page.text(words, (lap_x, area.centery), 30, bold=True, width=222)
    if state.safety_laps and not chart.over:
        sign = FRect(lap_x + 230, area.centery - 14, 132, 28)
        page.slab(sign, AMBER)
        page.text("SAFETY CAR", sign.center, 15, NIGHT, anchor="center", bold=True, width=112)


def draw_rivals(page: Page, area: FRect, chart: Chart, fight: Fight) -> None:
    page.panel(area, mix(NIGHT, RED, 0.2))
    words = "A FIGHT" if Answer.ATTACK in fight.answers.values() else "A CHANCE TO FIGHT"
    heading = f"{words} IN SECTOR {fight.sector + 1}"
    page.text(heading, (area.centerx, area.y + 16), 13, anchor="center", bold=True)
    page.text("v", (area.centerx, area.y + 60), 20, MUTED, anchor="center", bold=True)
    for side, car in ((-1, fight.behind), (1, fight.ahead)):
        entrant, x = chart.setup.entrants[car], area.centerx + side * area.w / 4
        draw_portrait(page, PORTRAIT.move_to(center=(x, area.y + 60)), entrant.car, entrant.livery)
        name, ink = entrant.driver, TEXT if entrant.level else ACCENT
        page.text(name, (x, area.bottom - 17), 15, ink, anchor="center", bold=True, width=150)


def draw_car(page: Page, area: FRect, chart: Chart, car: int) -> None:
    entrant, runner = chart.setup.entrants[car], chart.state.runners[car]
    now, left, right = runner.condition, area.x + 14, area.right - 14
    page.text(entrant.car.name, (left, area.y + 17), 15, bold=True, width=area.w - 120)
    rating = "Out" if runner.out else f"Rating {chart.cars.rating(car).final}"
    page.text(rating, (right, area.y + 17), 15, ACCENT, anchor="midright", bold=True)
    lap_gal = chart.cars.lap_use(car, now.compound, 0.0).fuel_gal
    fuel = counted(round(now.fuel_gal / lap_gal, 1), "lap") if lap_gal else "Not used"
    armour = now.of_kind("armour")
    whole = sum(part.left for part in armour) / max(sum(part.full for part in armour), 1)
    gauges = (
        (fuel_name(chart.cars.designs[car]), now.fuel_gal / chart.cars.designs[car].fuel_gal, fuel),
        (f"{now.compound.title()} tyres", 1 - now.tyre_wear / 100, f"{now.tyre_wear:.0f}% worn"),
        ("Brakes", 1 - now.brake_wear / 100, f"{now.brake_wear:.0f}% worn"),
        ("Armour", whole, f"{whole:.0%} left"),
    )
    for row, (label, share, figure) in enumerate(gauges):
        y = area.y + 40 + row * 20
        page.text(label, (left, y), 13, MUTED, width=86)
        bar = FRect(left + 92, y - 4, area.w - 200, 8)
        page.fill(bar, NIGHT)
        colour = RED if share < VERY_LOW else AMBER if share < LOW else GREEN if row else CYAN
        page.fill(bar.move_to(width=bar.w * min(max(share, 0), 1)), colour)
        page.text(figure, (right, y), 13, anchor="midright", width=76)
