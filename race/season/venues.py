"""The circuit of each round, and what stands in for one that cannot be raced."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from maps.catalogue import EASIEST_FIRST, SHIPPED, load_course, summarise
from maps.course import Course
from rules.season.entries import RACE_CARS
from rules.season.state import Career
from store.errors import FileError


class Venue(NamedTuple):
    course: Course
    message: str | None
    """For the player, if this is not the circuit on the calendar."""


def shipped_circuits() -> list[str]:
    """Easiest first."""
    return [name for name in EASIEST_FIRST if summarise(SHIPPED / f"{name}.tmx").kind == "circuit"]


def circuit(map_: str, teams: int, load: Callable[[str], Course] = load_course) -> Course:
    """A map that cannot hold a round for so many teams raises `FileError`."""
    course = load(map_)
    if course.kind != "circuit":
        raise FileError(course.path, "a Grand Prix needs a circuit, and this is a hex map")
    if (room := len(course.grid.points)) < (cars := RACE_CARS * teams):
        raise FileError(course.path, f"the grid has room for {room} cars, not {cars}")
    return course


def venue(career: Career, load: Callable[[str], Course] = load_course) -> Venue:
    """Of the next round. The calendar is left alone, so a mended map is raced again."""
    named = career.calendar[min(career.round, len(career.calendar) - 1)].circuit
    try:
        return Venue(circuit(named, career.grid_teams, load), None)
    except FileError as error:
        shipped = shipped_circuits()
        course = load(str(SHIPPED / f"{shipped[career.round % len(shipped)]}.tmx"))
        trouble = f"{Path(named).stem} cannot be raced ({error.cause})."
        return Venue(course, f"{trouble} This round moves to {course.title}.")
