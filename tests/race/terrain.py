"""Drives the six running gears over one surface, and reads from telemetry what it did to them."""

import numpy as np

from ai.levels import Level
from physics.controls import Controls
from race.race import Race
from race.setup import Seat, line_up
from race.timing.telemetry import recording
from tests.maps.canyons import OFF_ROAD, Painting, hexes
from tests.race.measures import MPH, G, read_telemetry
from tests.race.scenes import lights_out, place, spec_named

# The tabletop rules: each surface's D, and what divides top speed. Mud's 1.6 is this game's own.
ROWS = {
    "pavement": (0, 1),
    "grass": (1, 1),
    "gravel": (1, 1),
    "mud": (2, 1.6),
    "snow": (2, 2),
    "oil": (2, 1),
    "water": (3, 5),
    "ice": (6, 1),
    "debris": (1, 2),
}
EXCEPTIONS = {
    "hover": dict.fromkeys(ROWS, (0, 1)),
    "tracked": {"mud": (0, 1), "snow": (2, 1.5)},
    "amphibious": {"water": (3, 3)},
    "snowmobile": {"ice": ROWS["grass"], "snow": (2, 1)},
    "dune-buggy": {"mud": (0, 1), "snow": (2, 1)},
}
CIRCLE_M = 7.0


def expected(car, surface):
    """Top speed in mph and sideways grip in g. No car turns tighter than a radius of 6 m."""
    difficulty, divisor = EXCEPTIONS.get(car.running_gear, {}).get(surface, ROWS[surface])
    top_mph = car.top_speed_mph / divisor
    return top_mph, min(0.4 * car.handling_class * 0.8**difficulty, (top_mph * MPH) ** 2 / 6 / G)


def measured(surface, folder):
    """For each car, its top speed on a long straight and its grip on full lock."""
    painting = Painting(hexes(), 110, 22, np.array([60, 1580, 1580 + 260j, 60 + 260j]) + 60j)
    course = painting.canyon(55, surface).course(folder)
    cars = [spec_named(name) for name in OFF_ROAD]
    straight = _telemetry(course, cars, surface, folder, _flat_out)
    circling = _telemetry(course, cars, surface, folder, _full_lock)
    return {
        car: (fast["speed_mph"][-10:].mean(), _sideways_g(round_))
        for car, fast, round_ in zip(cars, straight, circling, strict=True)
    }


def _telemetry(course, cars, surface, folder, driving):
    seats = [Seat(car, place_) for place_, car in enumerate(cars, 1)]
    setup = line_up(course, cars, [Level.PRO], seed=1, count=len(cars), laps=1, seats=seats)
    race = lights_out(Race(course, setup))
    with recording(race, path := folder / f"{surface}{driving.__name__}.csv"):
        driving(race, cars, surface)
    telemetry = read_telemetry(path)
    assert {name for columns in telemetry.values() for name in columns["surface"]} == {surface}
    return [telemetry[entrant.number] for entrant in setup.entrants]


def _flat_out(race, cars, surface):
    """From a flying start that is too slow on some surfaces and too fast on others."""
    for car, spec in enumerate(cars):
        place(race, car, 250, 11 * car - 27, speed_mps=0.8 * spec.top_speed_mph * MPH)
    for _ in range(7 * 60):
        race.step(dict.fromkeys(range(len(cars)), Controls(throttle=1)))


def _full_lock(race, cars, surface):
    """Just too fast for the tightest turn, so that grip is the limit."""
    wanted = [np.sqrt(expected(spec, surface)[1] * G * CIRCLE_M) for spec in cars]
    for car, speed_mps in enumerate(wanted):
        place(race, car, 250 + 60 * car, speed_mps=speed_mps)
    for _ in range(5 * 60):
        slow = np.abs(race.state.fleet.bodies.velocity) < wanted
        race.step({car: Controls(steer=1, throttle=0.7 * slow[car]) for car in range(len(cars))})


def _sideways_g(columns):
    steps = np.diff(columns["x_m"] + 1j * columns["y_m"])[-12:]
    turn = np.abs(np.angle(steps[1:] * steps[:-1].conj())).mean() * 10
    return turn * columns["speed_mph"][-12:].mean() * MPH / G
