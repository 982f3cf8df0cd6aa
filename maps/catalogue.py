"""Finds maps by name, and turns them into courses."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from maps.artwork_check import check_artwork
from maps.board import Board
from maps.circuit.build import build_circuit
from maps.course import Course, MapKind
from maps.plan import about_of, board_of, kind_of, read_plan, title_of
from maps.problems import Problems, Unraceable
from maps.tiled.document import Document
from maps.tiled.read import read_document
from store.errors import FileError
from store.folders import user_folder
from store.names import find

SHIPPED = Path(__file__).parent / "shipped"
EASIEST_FIRST = tuple((SHIPPED / "order.txt").read_text(encoding="utf-8").split())
FIRST_MAP = EASIEST_FIRST[0]
ENDINGS = (".tmx", ".tmj")


@dataclass(frozen=True)
class MapSummary:
    """What a list of maps shows, without the cost of building each course."""

    kind: MapKind
    title: str
    about: str


@dataclass(frozen=True)
class MapReport:
    ok: bool
    kind: MapKind
    title: str
    length_m: float | None
    surfaces: dict[str, int]
    """Painted cells of each."""
    walls: int
    """Drawn by the author."""
    problems: list[str]


def known_maps() -> dict[str, Path]:
    """The shipped maps, easiest first, then the player's own. A name in use gets a prefix."""
    known = {name: SHIPPED / f"{name}.tmx" for name in EASIEST_FIRST}
    with suppress(OSError):
        for path in sorted((user_folder() / "maps").iterdir()):
            if path.suffix.lower() in ENDINGS and not path.name.startswith("."):
                name = path.stem
                while name in known:
                    name = f"my-{name}"
                known[name] = path
    return known


def summarise(path: Path) -> MapSummary:
    document = read_document(path)
    return MapSummary(kind_of(document), title_of(document), about_of(document))


def load_course(map_: str) -> Course:
    """The course of a map, given its path or name."""
    document, problems = find_document(map_), Problems()
    course = _build(document, board_of(document, problems), problems)
    if course is None or problems.fatal:
        more = len(problems.found) - 1
        hint = f" (`hairpin map check` lists {more} more)" if more else ""
        raise FileError(document.path, problems.fatal[0] + hint)
    return course


def check_map(map_: str) -> MapReport:
    """A map's facts and all its problems. Only a file that cannot be read is an error."""
    document, problems = find_document(map_), Problems()
    board = board_of(document, problems)
    course = _build(document, board, problems)
    check_artwork(document, problems)
    return MapReport(
        ok=not problems.found,
        kind=kind_of(document),
        title=title_of(document),
        length_m=round(course.road.length_m, 1) if course else None,
        surfaces=board.counts(),
        walls=sum(each.visible and each.class_name == "wall" for each in document.objects),
        problems=problems.found,
    )


def find_document(map_: str) -> Document:
    return read_document(find(map_, known_maps(), "map"))


def _build(document: Document, board: Board, problems: Problems) -> Course | None:
    """Each kind of map has its own builder, and this is where they part."""
    try:
        plan = read_plan(document, board, problems)
        if plan.painted:
            # Imported here, so that circuits do not wait for scipy's graph routines.
            from maps.painted.build import build_painted

            return build_painted(plan, problems)
        return build_circuit(plan, problems)
    except Unraceable:
        return None
