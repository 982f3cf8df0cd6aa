"""Cars set down at speed on the stadium, and a record of what they do."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ai.characters import Character
from ai.levels import Level, pace_of
from race.race import Race
from rules.terrain import Surface
from tests.race.scenes import ai_race, drive, lights_out, place

LINE_M = -10.0
"""The racing line is on the left as it comes to the first corner, which turns right."""


class Car(NamedTuple):
    station_m: float
    offset_m: float = LINE_M
    level: Level | None = Level.PRO
    character: Character = Character.CAREFUL
    speed_mps: float = 88.0
    lap: int = 0


class Record(NamedTuple):
    """Arrays are [tenth of a second, car], along and across the road."""

    station_m: np.ndarray
    offset_m: np.ndarray
    speed_mps: np.ndarray
    push: np.ndarray
    on_road: np.ndarray
    events: list

    def at(self, car, station_m):
        """The row in which a car gets there."""
        return int(np.searchsorted(self.station_m[:, car], station_m))

    def kinds(self):
        return {event.kind for event in self.events}


def staged(course, *cars, seed=1, **terms):
    setup = ai_race(course, count=len(cars), laps=9, cars=["ferrari"], seed=seed, **terms).setup
    entrants = tuple(
        replace(entrant, level=car.level, character=car.character)
        for entrant, car in zip(setup.entrants, cars, strict=True)
    )
    race = lights_out(Race(course, replace(setup, entrants=entrants)))
    for index, car in enumerate(cars):
        place(race, index, car.station_m, car.offset_m, speed_mps=car.speed_mps)
        _add_laps(race, index, car.lap)
        race.state.driver_state.pace[index] = pace_of(car.level or Level.ROOKIE)
    return race


def record(race, seconds, script=None):
    """`script(race)` is called ten times a second."""
    rows, events, state = [], [], race.state
    for _ in range(round(seconds * 10)):
        if script:
            script(race)
        events += drive(race, 0.1)
        where = state.timing.station_m % race.course.road.length_m, state.timing.offset_m.copy()
        speed, paved = np.abs(state.fleet.bodies.velocity), state.fleet.surface == Surface.PAVEMENT
        rows.append((*where, speed, state.controls.push.copy(), paved))
    return Record(*map(np.array, zip(*rows, strict=True)), events)


def _add_laps(race, car, laps):
    timing, driver_state, course = race.state.timing, race.state.driver_state, race.course
    timing.station_m[car] += laps * course.road.length_m
    driver_state.station_m[car] += laps * race.ai_drivers.lanes_of(car)[0].route.length_m
    timing.gates_passed[car] += laps * len(course.gates.station_m)
    timing.first_through_s += [0.0] * (timing.gates_passed[car] - len(timing.first_through_s))
