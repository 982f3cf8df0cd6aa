"""Makes the race that an event describes."""

import math
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from maps.course import MAX_LAPS, Course
from race.grid.default_cars import class_against, default_cars
from race.grid.slowest_first import slowest_first
from race.pits.boxes import box_row
from race.pits.planning import with_openings
from race.race import Race
from race.setup import Entrant, Seat, Setup, line_up, repainted
from race.staging import flying_start, staged_state, time_from_the_line
from race.state import RaceState
from race.tour.event import TourEvent
from race.tour.kinds import EventKind
from rules.cars.catalogue import known_cars, load_spec
from rules.cars.spec import CarSpec, Livery
from rules.damage.fresh import design_of
from rules.wear import shod
from store.errors import FileError

TRIAL_LAPS = 2
SPACING_M = 40.0
ROLLING_PACE = 0.75
"""Cars that start at speed have this share of what is safe there."""
FASTEST_MPS = 110.0
"""An event against the clock has more laps than could be driven at this speed."""


def setup_of(event: TourEvent, course: Course, path: Path, worn: Livery | None = None) -> Setup:
    """What the map cannot hold, or a car that is illegal, is blamed on the event's `path`."""
    rivals = event.field_of_rivals
    if len(rivals) >= (room := len(course.grid.points)):
        raise FileError(path, f"the map's grid has room for {room} cars in all", "rivals")
    if event.kind is EventKind.PIT and box_row(course) is None:
        raise FileError(path, "a pit challenge needs a map with a pit lane", "map")
    if (event.stops or 0) > (laps := laps_of(event, course)):
        raise FileError(path, f"there is one stop a lap, so at most {laps}", "stops")
    field_m = (event.spacing_m or SPACING_M) * (len(rivals) + 1) * event.rolling_start
    for key, metres in (("start_m", event.start_m or 0), ("spacing_m", field_m)):
        if metres >= (lap_m := course.road.length_m):
            raise FileError(path, f"that takes {metres:.0f} m, and the lap has {lap_m:.0f}", key)
    own = player_car(event, course)
    usual = default_cars(course, car_class=event.car_class or class_against(own, course))
    spare = iter(slowest_first(course, usual, sum(not rival.car for rival in rivals)))
    setup = line_up(
        course,
        [_named(event, rival.car) if rival.car else next(spare) for rival in rivals],
        [str(rival.level) for rival in rivals],
        seed=event.seed,
        count=len(rivals) + 1,
        laps=laps,
        seats=[Seat(own, event.player + 1)],
        weapons=event.armed,
        rules=event.rules,
        weather=event.weather,
        time=event.time,
    )
    setup = with_openings(course, setup)
    entrants = tuple(_as_written(event, car, each) for car, each in enumerate(setup.entrants))
    cars = (car for car in range(len(entrants)) if car != event.player)
    paint = {car: r.colours.livery for car, r in zip(cars, rivals, strict=True) if r.colours}
    return repainted(
        replace(setup, entrants=entrants), paint | ({event.player: worn} if worn else {})
    )


def start_event(event: TourEvent, course: Course, setup: Setup) -> Race:
    if flying := event.kind is EventKind.TIME_TRIAL:
        state = flying_start(course, setup, ROLLING_PACE)
    elif event.rolling_start:
        ahead_m = (event.spacing_m or SPACING_M) * np.arange(len(setup.entrants))[::-1]
        state = staged_state(course, setup, (event.start_m or 0.0) + ahead_m, ROLLING_PACE)
    else:
        state = RaceState.on_grid(course, setup)
    condition = state.damage.conditions[event.player]
    condition.front_wear = condition.back_wear = 100 * event.tyre_wear
    state.orders.on = event.kind is EventKind.PUZZLE
    race = Race(course, setup, state)
    race.watchers += [time_from_the_line] * flying
    return race


def player_car(event: TourEvent, course: Course) -> CarSpec:
    if event.car:
        return _named(event, event.car)
    return default_cars(course, car_class=event.car_class)[0]


def _named(event: TourEvent, car: str) -> CarSpec:
    """A file of that name in the working folder must not stand in for it."""
    return load_spec(str(known_cars().get(car, car)), rules=event.rules)


def laps_of(event: TourEvent, course: Course) -> int:
    rivals, seconds = len(event.field_of_rivals), event.seconds or 0.0
    match event.kind:
        case EventKind.ELIMINATION:
            most_m = FASTEST_MPS * seconds * rivals
        case EventKind.SURVIVAL:
            most_m = FASTEST_MPS * event.medals.gold
        case EventKind.OVERTAKING | EventKind.PUZZLE:
            most_m = (event.start_m or 0) + (event.spacing_m or SPACING_M) * rivals
            most_m += FASTEST_MPS * (seconds or event.medals.bronze) + (event.length_m or 0)
        case EventKind.TIME_TRIAL | EventKind.DRIFT:
            return event.laps or TRIAL_LAPS
        case _:
            return event.laps or course.laps
    return min(math.ceil(most_m / course.road.length_m) + 1, MAX_LAPS)


def _as_written(event: TourEvent, car: int, entrant: Entrant) -> Entrant:
    if car == event.player:
        spec = shod(entrant.car, event.tyres) if event.tyres else entrant.car
        fuel_gal = event.fuel * design_of(spec).fuel_gal if event.fuel < 1 else None
        return replace(entrant, car=spec, fuel_gal=fuel_gal)
    rival = event.field_of_rivals[car - (car > event.player)]
    name, character = rival.name or entrant.driver, rival.character or entrant.character
    return replace(entrant, driver=name, character=character)
