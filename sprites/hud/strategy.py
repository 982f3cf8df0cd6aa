"""What a driver plans a stop by: tyres, brakes, fuel, the forecast, and the stop itself."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from maps.course import Course
from race.frames.frame import Frame, PitPhase
from race.setup import Setup
from race.timing.lap_estimate import at_wear, estimate
from race.weather import sky_of
from rules.damage.fresh import design_of
from rules.pits import LANE
from rules.terrain import Tyres
from rules.weather import Rain, Weather
from sprites import wording
from sprites.hud import pit_card
from sprites.hud.pen import Pen
from sprites.hud.pit_card import STRIP_SIZE, WIDTH, PitCard
from sprites.hud.signs import SKY_SIZE, sky_shapes
from sprites.palette import AMBER, GREEN, MUTED, NIGHT, RED, SLATE, TEXT, Colour
from sprites.tyres import compound_of, draw_compound, has_strategy

WEAR_SIZE = (WIDTH, 82)
TYRES_SIZE = (WIDTH, 36)
FORECAST_SIZE = (WIDTH, 44)
PENALTY_SIZE = (WIDTH, 24)
BAR_LEFT, BAR_WIDTH = 58, WIDTH - 70
WORN, SPENT = 0.4, 0.2
"""The shares left at which a gauge turns amber, and red."""
LOW_LAPS, LAST_LAP = 2.0, 1.0
FORECAST_STEP_S = 5
DAMP = 0.15

Panel = tuple[str, tuple[int, int], Callable[[Pen], None]]
"""A panel's name, its size, and what draws it."""
WearBar = tuple[str, str, int, Colour]
"""A label, a figure, and the length and colour of a bar."""


class StrategyPanels:
    def __init__(self, course: Course, setup: Setup) -> None:
        self._course, self._setup, self._shown = course, setup, has_strategy(setup)
        self._sky = None if setup.weather is Weather.DRY else sky_of(course, setup)
        self._tank_laps: dict[int, float] = {}
        self._stopped_s: dict[int, float] = {}
        """When each car that is in its box came to rest there."""

    def update(self, frame: Frame) -> None:
        cars, now_s = np.flatnonzero(frame.pit == PitPhase.STOPPED.value).tolist(), frame.time_s
        self._stopped_s = {car: min(self._stopped_s.get(car, now_s), now_s) for car in cars}

    def panels(
        self, frame: Frame, car: int, card: PitCard | None, *, metric: bool, every: bool = True
    ) -> Iterator[Panel]:
        """The panels from the top down. A quick race has none, unless the car is pitting.

        Unless `every` one is wanted, tyres and a forecast show only while the weather may change.
        """
        if frame.finished[car]:
            return
        if strip := self._strip(frame, car, card, metric):
            yield "stop", STRIP_SIZE, strip
        tyres = compound_of(frame, car)
        coming = self._sky.forecast(max(frame.time_s, 0)).next_change if self._sky else None
        drying = frame.wetness > DAMP and not frame.rain
        every |= bool(coming) or drying or strip is not None or bool(card and card.rows)
        if self._setup.rules.wear:
            yield "wear", WEAR_SIZE, _steadily(_draw_wear, tyres, self._gauges(frame, car))
        elif self._shown and every:
            yield "tyres", TYRES_SIZE, _steadily(_draw_tyres, tyres)
        if self._sky and every:
            next_rain = (coming.rain, _soon(coming.from_s)) if coming else None
            now = Rain(frame.rain), frame.wetness > DAMP
            yield "forecast", FORECAST_SIZE, _steadily(_draw_forecast, *now, next_rain)
        if seconds := float(frame.penalty_s[car]):
            yield "penalty", PENALTY_SIZE, _steadily(_draw_penalty, seconds)

    def _strip(
        self, frame: Frame, car: int, card: PitCard | None, metric: bool
    ) -> Callable[[Pen], None] | None:
        if (phase := frame.pit.item(car)) == PitPhase.STOPPED:
            stopped_s = frame.time_s - self._stopped_s.get(car, frame.time_s)
            return partial(pit_card.draw_clock, seconds=stopped_s, work=float(frame.pit_work[car]))
        if card and card.rows:
            return None
        if card and phase <= PitPhase.CALLED:
            # While orders stop the clock, the panel is newer than the frame.
            phase = PitPhase.NONE if card.seconds is None else PitPhase.CALLED
        if phase == PitPhase.CALLED:
            return _steadily(pit_card.draw_called, card)
        if phase != PitPhase.NONE:
            limit = wording.speed(LANE.limit_mph, metric), wording.speed_unit(metric)
            return _steadily(pit_card.draw_limiter, *limit, not card or card.automatic)
        return _steadily(pit_card.draw_advice, card.keys[0]) if card and card.advised else None

    def _gauges(self, frame: Frame, car: int) -> tuple[WearBar, ...]:
        """Fuel that will reach the flag is never low."""
        share = float(frame.fuel[car])
        laps = share * self._laps_on_a_tank(car)
        to_go = self._setup.laps - float(frame.distance_m[car]) / self._course.road.length_m
        ink = GREEN if laps >= min(to_go, LOW_LAPS) else AMBER if laps > LAST_LAP else RED
        figure = f"{math.floor(laps * 10) / 10:.1f}" if laps < 10 else str(math.floor(laps))
        name = wording.fuel_name(design_of(self._setup.entrants[car].car)).upper()
        return (
            _part("TYRES", 1 - float(frame.tyre_wear[car])),
            _part("BRAKES", 1 - float(frame.brake_wear[car])),
            (name if ink == GREEN else f"LOW {name}", f"{figure} laps", _length(share), ink),
        )

    def _laps_on_a_tank(self, car: int) -> float:
        if car not in self._tank_laps:
            course, setup, spec = self._course, self._setup, self._setup.entrants[car].car
            lap = at_wear(estimate(course, spec).use, setup.rules.wear, course, setup.laps, spec)
            self._tank_laps[car] = design_of(spec).fuel_gal / lap.fuel_gal
        return self._tank_laps[car]


def _steadily(draw: Callable[..., None], *shown: object) -> Callable[[Pen], None]:
    return lambda pen: pen.steady(draw, *shown)


def _part(label: str, left: float) -> WearBar:
    ink = GREEN if left > WORN else AMBER if left > SPENT else RED
    return label, wording.percent(max(left, 0)), _length(left), ink


def _length(share: float) -> int:
    return round(BAR_WIDTH * min(max(share, 0), 1))


def _soon(seconds: float) -> str:
    if seconds >= 90:
        return f"in {seconds / 60:.0f} min"
    return f"in {max(round(seconds / FORECAST_STEP_S), 1) * FORECAST_STEP_S} s"


def _draw_wear(pen: Pen, tyres: Tyres, gauges: tuple[WearBar, ...]) -> None:
    pen.backing()
    draw_compound(pen, tyres, 29, 34, 19)
    pen.text(tyres.upper(), 29, 65, 10, MUTED, "center", 50)
    for row, (label, figure, length, ink) in enumerate(gauges):
        top = 13 + 24 * row
        pen.text(label, BAR_LEFT, top, 10, MUTED if ink == GREEN else ink, width=60)
        pen.text(figure, WIDTH - 12, top, 13, TEXT if ink == GREEN else ink, "midright", 64)
        pen.box(BAR_LEFT, top + 8, (BAR_WIDTH, 5), SLATE, 2)
        pen.box(BAR_LEFT, top + 8, (length, 5), ink, 2)


def _draw_tyres(pen: Pen, tyres: Tyres) -> None:
    pen.backing()
    draw_compound(pen, tyres, 24, 18, 13)
    pen.text(f"{wording.capitalised(tyres)} tyres", 46, 18, 15)


def _draw_forecast(pen: Pen, rain: Rain, wet: bool, next_rain: tuple[Rain, str] | None) -> None:
    pen.backing()
    pen.art(("sky", rain), partial(sky_shapes, rain), 26, 22, SKY_SIZE)
    now = "Drying" if wet and rain is Rain.NONE else wording.RAINS[rain]
    pen.text(now, 48, 14, 15, width=102)
    if next_rain is None:
        pen.text("to the flag", 48, 32, 12, MUTED)
        return
    coming, when = next_rain
    pen.text(f"{wording.RAINS[coming]} {when}", 48, 32, 12, AMBER, width=110)
    pen.art(("sky", coming), partial(sky_shapes, coming), WIDTH - 21, 22, SKY_SIZE)


def _draw_penalty(pen: Pen, seconds: float) -> None:
    pen.box(0, 0, PENALTY_SIZE, RED, 7)
    pen.text("PENALTY", 12, 12, 14, NIGHT)
    pen.text(f"+{seconds:g} s", WIDTH - 12, 12, 15, NIGHT, "midright")
