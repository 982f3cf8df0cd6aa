"""Moves a race in progress to a new edition of its map."""

import numpy as np

from ai.steering import DECISION_TICKS
from maps.course import Course
from physics.controls import Controls
from race.race import Race
from rules.arrays import Ints

ASKEW_M = 40.0
"""A gate that faces the other way counts as twice this much further off, as at a crossing."""


def transfer(old: Race, course: Course) -> Race:
    """The clock and the laps run on. Each car is set down at the nearest gate, as good as new."""
    race = Race(course, old.setup, roster=old.bots.roster)
    for car in old.state.swapped:
        (race.take_wheel if car in old.seats else race.hand_to_ai)(car)
    race.state.unofficial = old.state.unofficial
    state, timing, gates = race.state, race.state.timing, course.gates
    gate = _nearest_gates(old, course)
    laps_run = old.state.timing.station_m / old.course.road.length_m
    lap = np.rint(laps_run - gates.station_m[gate] / course.road.length_m).astype(np.intp)
    count = len(gates.left)
    lap, gate = np.divmod((lap * count + gate).clip(0, old.setup.laps * count - 1), count)
    # Just after a decision, so that no AI driver takes back the call for the marshals.
    state.tick = old.state.tick - old.state.tick % DECISION_TICKS + DECISION_TICKS + 1
    timing.gates_passed = lap * count + gate + 1
    timing.station_m = lap * course.road.length_m + gates.station_m[gate] + course.road.step_m
    timing.order = np.lexsort((old.state.timing.order.argsort(), -timing.gates_passed))
    timing.first_through_s = [race.time_s] * int(timing.gates_passed.max())
    timing.gate_time_s[:] = race.time_s
    timing.lap_began_s[:] = old.state.timing.lap_began_s
    timing.sector_began_s[:] = old.state.timing.sector_began_s
    state.controls.recover[:] = True
    race.step(dict.fromkeys(old.seats, Controls(recover=True)))
    state.controls.recover[:] = False
    state.marshals.released_s[:] = race.time_s
    return race


def _nearest_gates(old: Race, course: Course) -> Ints:
    gates, before = course.gates, old.course.road
    sample = course.road.index(gates.station_m)
    onward = before.directions[before.index(old.state.timing.station_m)]
    apart_m = np.abs(course.road.points[sample] - old.state.fleet.bodies.position[:, None])
    askew = np.abs(course.road.directions[sample] - onward[:, None])
    nearest: Ints = (apart_m + ASKEW_M * askew).argmin(axis=1)
    return nearest
