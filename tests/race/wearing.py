"""Measures wear in a real race."""

from dataclasses import replace

import numpy as np

from ai.levels import Level
from race.race import Race
from race.setup import line_up


def flying_lap(course, spec, rules, weather):
    """An ace's second lap: its seconds, and its fuel, tyres and brakes at the true rate."""
    terms = {"rules": rules, "weather": weather, "weapons": False}
    course = replace(course, pit=None)  # Or it would stop for better tyres.
    race = Race(course, line_up(course, [spec], [Level.ACE], seed=1, count=1, laps=3, **terms))
    car, marks = race.state.damage.conditions[0], []
    while len(marks) < 2:
        for lap in (event for event in race.step({}) if event.kind == "lap"):
            race.wear.settle(0, race.time_s)
            used = np.array([-car.fuel_gal, car.tyre_wear, car.brake_wear]) / rules.wear
            marks.append(np.append(lap.time_s, used))
    return marks[1] - marks[0]
