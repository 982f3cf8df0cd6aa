"""Small maps and races that tests and benchmarks set up."""

from functools import cache

import numpy as np
from msgspec.structs import replace

from ai.levels import Level
from maps.catalogue import load_course
from physics.controls import Controls
from race.grid.default_cars import default_cars
from race.race import Race
from race.setup import Seat, line_up
from rules.cars.catalogue import load_spec
from rules.house import DEFAULT

course_named = cache(load_course)
spec_named = cache(load_spec)
DRIVING_ONLY = {"weapons": False, "rules": replace(DEFAULT, damage=0)}
"""The terms of a race, unless it asks for others."""
GRIP_ALONE = replace(DEFAULT, damage=0, push=False, slipstream=False)
"""Rules under which nothing takes a car past the limits on its sheet."""

STADIUM = [(500, 0), (750, 0), (1000, 0), (1080, 80), (1000, 160), (750, 160), (500, 160)]
STADIUM += [(250, 160), (0, 160), (-80, 80), (0, 0), (250, 0)]
"""Clockwise, from the middle of a straight that is 1 km long and runs east along y = 0."""


def write_map(path, points=STADIUM, *, track="", objects="", properties=""):
    """One pixel is one metre."""
    corners = " ".join(f"{x},{y}" for x, y in points)
    path.write_text(
        '<map version="1.10" orientation="orthogonal" width="9" height="9" tilewidth="10"'
        f' tileheight="10"><properties>{properties}</properties><objectgroup id="1" name="a">'
        f'<object id="1" type="track" x="0" y="0"><properties>{track}</properties>'
        f'<polygon points="{corners}"/></object>{objects}</objectgroup></map>'
    )
    return load_course(str(path))


def ai_race(course, *, levels=(Level.PRO,), count=1, laps=2, seed=1, cars=None, **terms):
    specs = [spec_named(car) for car in cars] if cars else default_cars(course)
    terms = DRIVING_ONLY | terms
    return Race(course, line_up(course, specs, levels, seed=seed, count=count, laps=laps, **terms))


def own_race(course, *, car=None, rivals=None, count=1, laps=3, seed=1, grid=None, **terms):
    """A person's race against rookies, and the person's car."""
    usual = default_cars(course)
    seat = Seat(spec_named(car) if car else usual[0], grid)
    specs = [spec_named(name) for name in rivals] if rivals else usual
    terms = DRIVING_ONLY | terms | {"seats": [seat]}
    setup = line_up(course, specs, [Level.ROOKIE], seed=seed, count=count, laps=laps, **terms)
    return Race(course, setup), setup.seats[0]


def lights_out(race):
    while race.state.tick < 0:
        race.step({})
    return race


def drive(race, seconds, car=None, **controls):
    """Hold the controls, and give the events."""
    held = {} if car is None else {car: Controls(**controls)}
    return [event for _ in range(round(seconds * 60)) for event in race.step(held)]


def place(race, car, station_m, offset_m=0.0, *, speed_mps=0.0, turned=0.0):
    """Set a car on the road as if it had driven there."""
    road, state = race.course.road, race.state
    sample = road.index(np.array([station_m]))[0]
    heading = np.angle(road.directions[sample]) + turned
    race.fleet.put(car, road.beside(offset_m)[sample], heading)
    state.fleet.bodies.velocity[car] = speed_mps * np.exp(1j * heading)
    state.timing.station_m[car] = state.driver_state.station_m[car] = station_m
    state.driver_state.furthest_m[car] = station_m
    state.timing.checked_at[car] = state.fleet.bodies.position[car]
    state.timing.gates_passed[car] = np.searchsorted(race.course.gates.station_m, station_m)
    missing = state.timing.gates_passed[car] - len(state.timing.first_through_s)
    state.timing.first_through_s += [0.0] * missing


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def play_turn(turns):
    """Seal the orders as they stand, and give the events of their second."""
    while not turns.moving:
        turns.seal()
    events = [event for _ in range(turns.ticks_left) for event in turns.race.step({})]
    turns.keep_up()
    return events
