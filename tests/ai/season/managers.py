"""The AI's managers, with one small circuit for every round of the calendar."""

from functools import partial

from ai.season import manager
from race.season import simulation
from race.season.prospects import forecaster
from tests.race.scenes import course_named


def load(name):
    return course_named("meadow")


def forecast_of(career):
    return forecaster(career, load)


def choose(career, team):
    return manager.choose(career, team, forecast_of(career))


advance = partial(simulation.advance, load=load)
