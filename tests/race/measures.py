"""What tests and benchmarks measure of a race."""

import csv
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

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


class Outing(NamedTuple):
    finished: bool
    place: int
    seconds: float
    off_road_s: float
    contacts: int
    rolls: int


def own_outing(player, limit_s=600):
    """Race a modelled person until their own race is over."""
    race, car, state = player.race, player.car, player.race.state
    route, off_road_s, counts = race.ai_drivers.lanes_of(car)[0].route, 0.0, Counter()
    while state.timing.is_racing(car) and race.time_s < limit_s:
        for event in race.step(player()):
            counts[event.kind] += car in (getattr(event, "car", 0), getattr(event, "other", None))
        if state.tick > 0 and state.tick % 6 == 0:
            on = _within(race.course.road, state.timing.station_m[car], state.timing.offset_m[car])
            if race.course.painted:  # There, a car's own way round may leave the main one.
                own = state.fleet.bodies.position[[car]], state.driver_state.station_m[[car]]
                on = on or _within(route, *(each[0] for each in route.locate(*own)))
            off_road_s += 0.1 * (not on)
    own = next(result for result in race.results() if result.index == car)
    seconds, rolls = own.time or race.time_s, counts["control_roll"]
    return Outing(
        own.status == "finished", own.position, seconds, off_road_s, counts["contact"], rolls
    )


def _within(route, station_m, offset_m):
    here = route.index(np.array(station_m))
    return -route.left_m[here] <= offset_m <= route.right_m[here]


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


def getaway(race):
    """How far any nose turns from the road, in degrees, short of where the leader first brakes;
    and the least speed of any car after 2 s."""
    road, state = race.course.road, race.state
    widest, least_mps, brakes_m = 0.0, None, np.inf
    while (early := state.timing.station_m < brakes_m).any():
        race.step({})
        bodies, station_m = state.fleet.bodies, state.timing.station_m
        turned = np.exp(1j * bodies.heading) * road.backward[road.index(station_m)]
        widest = max(widest, np.degrees(np.abs(np.angle(turned))[early].max()))
        if state.controls.brake[station_m.argmax()] > 0.1:
            brakes_m = min(brakes_m, station_m.max())
        if state.tick == 120:
            least_mps = np.abs(bodies.velocity).min()
    return widest, least_mps
