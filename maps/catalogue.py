"""Finds maps by name, and turns them into courses."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from maps.cells.board import Board
from maps.checks.artwork import check_artwork
from maps.checks.problems import Problems, Unraceable
from maps.circuit.build import build_circuit
from maps.course import Course, Deck, MapKind, class_for
from maps.direction import split_direction, titled
from maps.drawing import (
    about_of,
    board_of,
    car_class_of,
    drawn_lap,
    kind_of,
    read_drawing,
    theme_of,
    title_of,
)
from maps.geometry.lap_samples import runs
from maps.meaning.ignored import check_words
from maps.meaning.on_road import check_road
from maps.meaning.synonyms import in_our_words
from maps.meaning.tiles import with_solid_tiles
from maps.packing import pack_file
from maps.packing.pack_file import read_map
from maps.theme import Theme
from maps.tiled.document import Document
from rules.arrays import Points
from rules.cars.car_class import CarClass
from store.errors import FileError
from store.folders import user_folder
from store.names import find, plain

SHIPPED = Path(__file__).parent / "shipped"
EASIEST_FIRST = tuple((SHIPPED / "order.txt").read_text(encoding="utf-8").split())
FIRST_MAP = EASIEST_FIRST[0]
ENDINGS = (".tmx", ".tmj", pack_file.ENDING)


@dataclass(frozen=True, eq=False)
class MapSummary:
    """What a list of maps shows, without the cost of building each course."""

    kind: MapKind
    title: str
    about: str
    usual_class: CarClass
    theme: Theme | None
    lap: Points
    """The points of the `track` as they were drawn, in pixels. There may be none."""


@dataclass(frozen=True)
class MapReport:
    ok: bool
    kind: MapKind
    title: str
    length_m: float | None
    surfaces: dict[str, int]
    """How many cells are painted with each surface."""
    walls: int
    """How many walls the author drew."""
    pit: bool
    pit_length_m: float | None
    grid: int
    """How many cars can start."""
    bridges: int
    problems: list[str]


def own_folder() -> Path:
    return user_folder() / "maps"


def known_maps() -> dict[str, Path]:
    """The shipped maps, easiest first, then the player's own. A name in use gets a prefix."""
    known = {name: SHIPPED / f"{name}.tmx" for name in EASIEST_FIRST}
    with suppress(OSError):
        own = sorted(own_folder().iterdir())
        # A packed map comes last, so that it never takes the name of the map that it was made from.
        for path in sorted(own, key=lambda path: path.suffix.lower() == pack_file.ENDING):
            if path.suffix.lower() in ENDINGS and not path.name.startswith("."):
                known[free_name(path.stem, known)] = path
    return known


def free_name(name: str, taken: Container[str]) -> str:
    """A name for the menus. It never reads as another map in reverse."""
    own, reverse = split_direction(name)
    name = f"{own}-reverse" if reverse else name
    return free_name(f"my-{name}", taken) if name in taken else name


def summarise(path: Path) -> MapSummary:
    document = in_our_words(read_map(path))
    kind, unheeded = kind_of(document), Problems()
    return MapSummary(
        kind=kind,
        title=title_of(document),
        about=about_of(document),
        usual_class=class_for(kind, car_class_of(document, unheeded)),
        theme=theme_of(document, unheeded),
        lap=drawn_lap(document),
    )


def understood(document: Document, problems: Problems) -> Document:
    """The map as its author meant it: in the game's words, and with its solid tiles as walls."""
    document = in_our_words(document)
    check_words(document, problems)
    return with_solid_tiles(document, problems)


def load_course(map_: str, *, literal: bool = False) -> Course:
    """The course of a map, given its path or name, which may end in `:reverse`.

    For `literal`, see `Course.literal`.
    """
    document, problems = find_document(map_), Problems()
    _, reverse = split_direction(map_)
    if not literal:
        document = understood(document, problems)
    course = build_course(document, problems, reverse=reverse)
    if course is None or problems.fatal:
        more = len(problems.found) - 1
        hint = f" (`hairpin map check` lists {more} more)" if more else ""
        raise FileError(document.path, problems.fatal[0] + hint)
    return replace(course, ignored=tuple(problems.ignored), literal=literal)


def check_map(map_: str) -> MapReport:
    """A map's facts and all its problems. Only a file that cannot be read is an error."""
    problems = Problems()
    document = understood(find_document(map_), problems)
    board = board_of(document, problems)
    _, reverse = split_direction(map_)
    course = _build(document, board, problems, reverse=reverse)
    check_artwork(document, problems)
    return MapReport(
        ok=not problems.found,
        kind=kind_of(document),
        title=titled(title_of(document), reverse),
        length_m=round(course.road.length_m, 1) if course else None,
        surfaces=board.counts(),
        walls=sum(each.visible and plain(each.class_name) == "wall" for each in document.objects),
        pit=bool(course and course.pit),
        pit_length_m=round(course.pit.length_m, 1) if course and course.pit else None,
        grid=len(course.grid.points) if course else 0,
        bridges=len(runs(course.decks == Deck.BRIDGE)) if course else 0,
        problems=problems.found,
    )


def find_document(map_: str) -> Document:
    return read_map(find(split_direction(map_)[0], known_maps(), "map"))


def build_course(document: Document, problems: Problems, *, reverse: bool = False) -> Course | None:
    """None if it cannot be built. The document is taken as it is, without `understood`."""
    return _build(document, board_of(document, problems), problems, reverse=reverse)


def _build(document: Document, board: Board, problems: Problems, *, reverse: bool) -> Course | None:
    """Each kind of map has its own builder, and this is where they part."""
    try:
        drawing = read_drawing(document, board, problems, reverse=reverse)
        if drawing.painted:
            # Imported here, so that circuits do not wait for scipy's graph routines.
            from maps.painted.build import build_painted

            course = build_painted(drawing, problems)
        else:
            course = build_circuit(drawing, problems)
    except Unraceable:
        return None
    check_road(course, problems)
    return course
