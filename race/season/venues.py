"""The circuit of each round, and what stands in for one that cannot be raced."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from maps.catalogue import EASIEST_FIRST, SHIPPED, known_maps, load_course, summarise
from maps.course import Course
from maps.direction import split_direction, with_direction
from rules.cars.car_class import CarClass
from rules.season.entries import RACE_CARS
from rules.season.state import Career
from store.errors import FileError


class Venue(NamedTuple):
    course: Course
    message: str | None
    """A message for the player, if this is not the circuit on the calendar."""


def shipped_circuits() -> list[str]:
    """Those that are made for F1 cars, the easiest first."""
    maps = {name: summarise(SHIPPED / f"{name}.tmx") for name in EASIEST_FIRST}
    return [name for name, each in maps.items() if each.usual_class is CarClass.F1]


def calendar_name(path: Path) -> str:
    """How a calendar names a map, so that no other map can ever take its place."""
    if path.parent == SHIPPED:
        return path.stem
    return path.name if path in known_maps().values() else str(path)


def on_calendar(name: str) -> Course:
    name, reverse = split_direction(name)
    return load_course(with_direction(str(path_on_calendar(name)), reverse))


def path_on_calendar(name: str) -> Path:
    """Just the map that was chosen: never one that starts alike, nor a file in the shell's folder.

    A calendar from before `calendar_name` has the player's own maps by their names in the menu.
    """
    known = known_maps()
    own = {path.name: path for path in known.values() if path.parent != SHIPPED}
    path = own.get(name) or known.get(name) or Path(name)
    if not path.is_absolute() and path not in known.values():
        raise FileError(name, "its map is no longer among your maps")
    return path


def circuit(map_: str, teams: int, load: Callable[[str], Course] = on_calendar) -> Course:
    """A map that cannot hold a round for so many teams raises `FileError`."""
    course = load(map_)
    if course.kind != "circuit":
        raise FileError(course.path, "a season needs circuits, and this is a hex map")
    if (room := len(course.grid.points)) < (cars := RACE_CARS * teams):
        raise FileError(course.path, f"the grid has room for {room} cars, not {cars}")
    return course


def venue(career: Career, load: Callable[[str], Course] = on_calendar) -> Venue:
    """The next round's venue. The calendar is left alone, so a mended map is raced again."""
    named = career.calendar[min(career.round, len(career.calendar) - 1)].circuit
    try:
        return Venue(circuit(named, career.grid_teams, load), None)
    except FileError as error:
        shipped = shipped_circuits()
        course = load(str(SHIPPED / f"{shipped[career.round % len(shipped)]}.tmx"))
        trouble = f"{Path(named).stem} cannot be raced ({error.cause})."
        return Venue(course, f"{trouble} This round moves to {course.title}.")
