"""Finds the cup that a saved race belongs to."""

from game.screens.cups.cup import CUP_SCREEN, OpenCup
from game.screens.results.screen import ResultsScreen
from game.shell import Shell
from maps.course import Course
from race.cup import CUPS
from race.match.formats import CupRace, Format
from race.match.match import Match
from race.match.saves import UnderWay
from race.setup import Setup


def cup_awaiting(shell: Shell, race: UnderWay, format: Format | None) -> OpenCup | None:
    """Open the cup whose next race this is. One that has moved on, or is open, is left alone.

    A save before version 3 has no `format`. If nothing in it was taken back, any cup may do.
    """
    course, setup, cups = race.course, race.setup, []
    if isinstance(format, CupRace):
        cups = [format.cup]
    elif format is None and isinstance(race, Match) and race.official:
        cups = list(CUPS)
    if any(isinstance(screen, ResultsScreen) and screen.id == CUP_SCREEN for screen in shell.stack):
        return None
    cars = [setup.entrants[car].car for car in setup.players]
    shell.cups.refresh()
    for cup in cups:
        for run in shell.cups.value.runs(cup, shared=len(cars) > 1):
            if [run.car, *run.guests] != [car.name for car in cars]:
                continue
            due_on = shell.tracks.shipped(CUPS[cup].maps[len(run.rounds)])
            due = run.next_race(due_on, *(run.specs or cars))
            if _terms(due_on, due) == _terms(course, setup):
                return OpenCup(shell, cup, run, *cars)
    return None


def _terms(course: Course, setup: Setup) -> tuple[object, ...]:
    """Two runs through a cup may share a seed, so the rest must agree as well."""
    drivers = [(each.number, each.driver, each.level) for each in setup.entrants]
    designs = [setup.entrants[car].car.design for car in setup.players]
    rules = setup.laps, setup.weapons, setup.rules.damage
    return course.name, round(course.road.length_m), setup.seed, drivers, designs, rules
