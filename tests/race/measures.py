"""What tests and benchmarks measure of a race."""

import csv
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import shapely

from rules.terrain import Surface

MPH = 0.44704
G = 9.80665


@dataclass
class Observed:
    events: Counter
    on_road: np.ndarray
    """The share of its race that each car's centre spent on pavement."""
    longest_stall_s: float
    """The longest that any car took to gain 5 m."""
    walls_passed: int


def observe(race, controls=dict, limit_s=1800):
    """Run a race to its end. `controls()` gives the people's controls for each tick."""
    count = len(race.setup.entrants)
    events, trail, decks, paved, racing, distance, put_back = Counter(), [], [], [], [], [], []
    while not race.over and race.time_s < limit_s:
        for event in (event for _ in range(6) for event in race.step(controls())):
            events[event.kind] += 1
            if event.kind == "recovery":
                put_back.append((len(trail) - 1, event.car))
        if race.time_s > 0:
            fleet, timing = race.state.fleet, race.state.timing
            trail.append(fleet.bodies.position.copy())
            decks.append(fleet.deck.copy())
            paved.append(fleet.surface == Surface.PAVEMENT)
            racing.append(timing.done_s == np.inf)
            distance.append(timing.station_m.copy())
    racing, distance = np.array(racing), np.array(distance)
    stalls = [_longest_stall_s(distance[racing[:, car], car]) for car in range(count)]
    return Observed(
        events,
        (np.array(paved) & racing).sum(axis=0) / racing.sum(axis=0),
        max(stalls),
        _walls_passed(race.course, np.array(trail), np.array(decks), put_back),
    )


def _longest_stall_s(distance):
    marks = np.maximum.accumulate(distance) // 5
    return np.unique(marks, return_counts=True)[1].max() / 10


def _walls_passed(course, trail, decks, put_back):
    moves = np.stack([trail[:-1], trail[1:]], axis=-1)
    for row, car in put_back:
        moves[row : row + 1, car] = np.inf
    driven = np.isfinite(moves[..., 0])
    lines = shapely.linestrings(np.stack([moves[driven].real, moves[driven].imag], axis=-1))
    walls = [shapely.LineString(np.c_[wall.points.real, wall.points.imag]) for wall in course.walls]
    wall, move = shapely.STRtree(lines).query(np.array(walls, object), "intersects")
    wall_decks = np.array([each.deck for each in course.walls], int)
    return int((wall_decks[wall] & decks[1:][driven][move] > 0).sum())


def read_telemetry(path):
    """Each car's columns, by its number."""
    rows = defaultdict(list)
    with path.open(newline="") as stream:
        for row in csv.DictReader(stream):
            rows[int(row["car"])].append(row)
    return {
        car: {
            key: np.array([row[key] for row in own], str if key == "surface" else float)
            for key in own[0]
        }
        for car, own in rows.items()
    }


def limits_used(columns, car, excused_s=()):
    """The highest share of each limit that a car's telemetry shows, but for a second at a time."""
    time_s, speed = columns["time_s"], columns["speed_mph"]
    counts = np.ones(len(time_s), bool)
    for moment in excused_s:
        counts &= (time_s < moment - 0.2) | (time_s > moment + 1)
    change = np.diff(speed)[counts[1:]] * 10
    steps = np.diff(columns["x_m"] + 1j * columns["y_m"])
    turn = np.abs(np.angle(steps[1:] * steps[:-1].conj())) * 10
    winged = np.max([speed[:-2], speed[1:-1], speed[2:]], axis=0) > 60
    grip = 0.4 * G * np.where(winged, car.fast_handling_class, car.handling_class)
    return {
        "acceleration": change.max() / car.acceleration_mph,
        "braking": -change.min() / (car.safe_braking_mph + 20),
        "top speed": speed[counts].max() / car.top_speed_mph,
        "grip": (turn * speed[1:-1] * MPH / grip)[counts[1:-1]].max(),
    }
