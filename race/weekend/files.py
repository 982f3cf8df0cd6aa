"""A saved weekend: a saved race's file, with the weekend beside whatever is under way."""

from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from maps.course import MAX_CARS, Course
from race.lapchart.chart import Chart
from race.lapchart.files import left_behind
from race.match.match import Match
from race.match.saves import UnderWay
from race.replay import prose
from race.replay.recorder import head_of_race
from race.replay.setup_blocks import read_course, setup_blocks
from race.saves.files import SAVE, STATE, write_save
from race.saves.realtime import race_blocks, resume_race
from race.setup import Entrant
from race.weekend.driving import format_of
from race.weekend.weekend import Stage, Weekend
from store.blocks import BlockFile
from store.vetting import blaming, require, vet

MODE = "weekend"
WEEKEND = b"WEEK"
CHART = b"CHRT"


class SavedWeekend(NamedTuple):
    course: Course
    weekend: Weekend
    under_way: UnderWay | None
    """A run in the weekend's present session, or the race itself."""


def save_weekend(saved: SavedWeekend, path: Path) -> None:
    """A failure is a `FileError`, and leaves the old save as it was."""
    course, weekend, under_way = saved
    head = head_of_race(course, weekend.setup, MODE)
    if isinstance(under_way, Match):
        blocks = race_blocks(under_way.race)
    else:
        blocks = setup_blocks(course, weekend.setup)
    if isinstance(under_way, Chart):
        blocks = [*blocks, (CHART, msgspec.msgpack.encode(under_way.state))]
    write_save(path, head, [*blocks, (WEEKEND, msgspec.msgpack.encode(weekend))])


def load_weekend(path: Path) -> SavedWeekend:
    file = BlockFile(path, SAVE)
    race = resume_race(path) if file.last(STATE) else None
    course = race.course if race else read_course(file)
    with blaming(path, "the weekend"):
        weekend = prose.decode(file.needed(WEEKEND), Weekend)
        _check(weekend, course)
        under_way: UnderWay | None = Match(race, format_of(weekend)) if race else None
        if file.last(CHART):
            grid = weekend.grid
            under_way = Chart(course, grid, left_behind(course, grid, file.needed(CHART)))
        if under_way:
            require(_numbers(under_way.setup.entrants) in _fields(weekend), "the race is another's")
    return SavedWeekend(course, weekend, under_way)


def _check(weekend: Weekend, course: Course) -> None:
    setup, outcome = weekend.setup, weekend.outcome
    cars = len(setup.entrants)
    require(1 <= cars <= min(len(course.grid.points), MAX_CARS), "the grid is too short")
    vet(replace(weekend, outcome=None))
    for times in (weekend.practice_s, weekend.qualifying_s):
        require(len(times) == cars and all(s is None or s > 0 for s in times), "a time is missing")
    named = {*weekend.waiting, *weekend.damage, *weekend.in_spare, *weekend.absent}
    require(named <= set(setup.seats) and weekend.starters, "a car is not in it")
    require(weekend.waiting or weekend.stage is not Stage.QUALIFYING, "nobody is to qualify")
    require((outcome is None) == (weekend.stage is not Stage.OVER), "the result is out of turn")
    if outcome:
        vet([outcome.results, [(c.written_off, c.engine_stopped) for c in outcome.conditions]])
        placed = sorted(result.index for result in outcome.results)
        sizes = {len(outcome.conditions), len(outcome.fines), len(outcome.crew_rolls), len(placed)}
        whole = placed == list(range(len(weekend.starters))) and len(sizes) == 1
        require(whole, "the result is not of these cars")


def _fields(weekend: Weekend) -> list[list[int]]:
    """The numbers of the cars that could be on the track together now."""
    entrants = weekend.setup.entrants
    if weekend.stage is Stage.RACE:
        return [_numbers(weekend.grid.entrants)]
    people = {Stage.PRACTICE: weekend.setup.seats, Stage.QUALIFYING: weekend.waiting[:1]}
    return [[entrants[car].number] for car in people.get(weekend.stage, [])]


def _numbers(entrants: tuple[Entrant, ...]) -> list[int]:
    return [entrant.number for entrant in entrants]
