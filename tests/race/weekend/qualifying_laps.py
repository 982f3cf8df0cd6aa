"""Driven qualifying laps beside simulated ones, for the tests and the benchmark."""

import statistics

from msgspec.structs import replace

from ai.levels import Level, pace_of
from maps.course import Course
from race.race import Race
from race.setup import Setup
from race.simulate import run
from race.weekend.qualifying import simulated_times
from race.weekend.weekend import Stage, Weekend, rain_before_the_race
from rules.dice import Dice

DRAWS = 30


def driven_over_simulated(course: Course, setup: Setup) -> float:
    """For the first entrant: the best lap of a driven session, over the mean simulated time."""
    weekend, rain = Weekend.new(course, setup), rain_before_the_race(course, setup)
    weekend.stage = Stage.QUALIFYING
    race = Race(course, replace(weekend.session(course, 0), laps=2))
    race.state.driver_state.pace[0] = pace_of(setup.entrants[0].level or Level.PRO)
    run(race)
    times = (simulated_times(course, setup, Dice(seed), rain)[0] for seed in range(DRAWS))
    return (race.results()[0].best_lap or 0.0) / statistics.mean(times)
