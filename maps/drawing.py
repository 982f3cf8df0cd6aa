"""What the author drew and typed, in metres. Every kind of map starts from this."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar, get_args

import numpy as np

from maps.cells.board import Board
from maps.cells.tile_layers import SURFACES, read_board
from maps.checks.problems import Problems
from maps.course import MAX_LAPS, MapKind, Region, Wall
from maps.direction import titled, with_direction
from maps.geometry.shapes import area_within
from maps.meaning.properties import PropertyReader
from maps.theme import THEME_PROPERTY, THEMES, Theme
from maps.tiled.document import Document, MapObject
from rules.arrays import Points
from rules.cars.car_class import CarClass
from rules.events import Material
from rules.terrain import Surface
from rules.weather import TimeOfDay
from store.names import plain, suggest

DEFAULT_LAPS = 3
METRES_PER_TILE = 10.0
HEX_METRES_PER_TILE = 20.0
METRES_PER_TILE_RANGE = (0.01, 1000.0)
ROAD_WIDTH_M = 20.0
MIN_WIDTH_M = 6.0
MAX_WIDTH_M = 100.0
RUNOFF_M = 16.0
MAX_RUNOFF_M = 100.0
MAX_COORDINATE_M = 1e6

CLASSES = ("track", "finish", "width", "pit", "wall", "patch")
MATERIALS: dict[str, Material] = {material: material for material in get_args(Material)}
TIMES = {time.value: time for time in TimeOfDay}
CAR_CLASSES = {each.value: each for each in CarClass}
OPEN_SHAPES = ("polyline", "point")

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class DrawnObject:
    """One of the author's objects, with its outline in metres."""

    source: MapObject
    points: Points
    properties: PropertyReader

    @property
    def centre(self) -> complex:
        return complex(self.points.mean())

    @property
    def closed(self) -> bool:
        return self.source.shape not in OPEN_SHAPES and len(self.points) > 2


@dataclass(frozen=True, eq=False)
class MapDrawing:
    document: Document
    name: str
    title: str
    about: str
    laps: int
    theme: Theme | None
    time: TimeOfDay
    car_class: CarClass | None
    board: Board
    track: DrawnObject
    road_width_m: float
    runoff_m: float
    drawn_backwards: bool
    """The author's `reverse`: the map's own direction is against the order of the points."""
    reverse: bool
    """The map is laid out for its own direction, and then raced the other way round."""
    painted: bool
    barriers: bool
    finish: complex | None
    widths: tuple[tuple[complex, float], ...]
    pit: DrawnObject | None
    walls: tuple[tuple[MapObject, Wall], ...]
    patches: tuple[Region, ...]

    def near(self, point: complex) -> str:
        """A place as Tiled shows it, in pixels."""
        pixel = point / self.board.metres_per_pixel
        return f"near x {pixel.real:.0f}, y {pixel.imag:.0f}"


def kind_of(document: Document) -> MapKind:
    return "hex" if document.orientation == "hexagonal" else "circuit"


def title_of(document: Document) -> str:
    return PropertyReader(document.properties, None, Problems()).text("title") or document.path.stem


def about_of(document: Document) -> str:
    return PropertyReader(document.properties, None, Problems()).text("about")


def car_class_of(document: Document, problems: Problems) -> CarClass | None:
    return _named(PropertyReader(document.properties, None, problems), "car_class", CAR_CLASSES)


def drawn_lap(document: Document) -> Points:
    """The points of the `track` in pixels, or none if it has no such polygon."""
    tracks = [track for track in _by_class(document, 1, Problems())["track"] if track.closed]
    return tracks[0].points if tracks else np.empty(0, complex)


def board_of(document: Document, problems: Problems) -> Board:
    settings = PropertyReader(document.properties, None, problems)
    hexes = kind_of(document) == "hex"
    tile_m = HEX_METRES_PER_TILE if hexes else METRES_PER_TILE
    scale = settings.number("metres_per_tile", tile_m, *METRES_PER_TILE_RANGE) / document.tile_width
    bare = settings.choice("ground", Surface.WALL if hexes else Surface.GRASS, SURFACES)
    return read_board(document, bare, scale, problems)


def read_drawing(
    document: Document, board: Board, problems: Problems, *, reverse: bool = False
) -> MapDrawing:
    settings = PropertyReader(document.properties, None, problems)
    scale = board.metres_per_pixel
    laps = settings.whole("laps", DEFAULT_LAPS, 1, MAX_LAPS)
    theme = theme_of(document, problems)
    drawn = _by_class(document, scale, problems)
    patches = [(each, patch) for each in drawn["patch"] if (patch := _patch(each, problems))]
    solid = [each for each, patch in patches if patch.surface is Surface.WALL]
    walls = tuple((each.source, _wall(each)) for each in drawn["wall"] + solid)
    widths = _widths(drawn["width"], problems)
    finish = _only(drawn["finish"], problems)
    pit = _pit(drawn["pit"], problems)
    track = _track(drawn["track"], document, problems)
    painted = kind_of(document) == "hex" or track.properties.flag("painted", default=False)
    if painted:
        _note_unpaintable(track, drawn, problems)
    return MapDrawing(
        document=document,
        name=with_direction(document.path.stem, reverse),
        title=titled(title_of(document), reverse),
        about=about_of(document),
        laps=laps,
        theme=theme,
        time=_named(settings, "time", TIMES) or TimeOfDay.DAY,
        car_class=car_class_of(document, problems),
        board=board,
        track=track,
        road_width_m=_road_width(track),
        runoff_m=track.properties.number("runoff", RUNOFF_M, 0, MAX_RUNOFF_M),
        drawn_backwards=track.properties.flag("reverse", default=False),
        reverse=reverse,
        painted=painted,
        barriers=track.properties.flag("barriers", default=True),
        finish=finish.centre if finish else None,
        widths=widths,
        pit=pit,
        walls=walls,
        patches=tuple(patch for _, patch in patches),
    )


def theme_of(document: Document, problems: Problems) -> Theme | None:
    """An unknown theme does not stop a race, which is the same in any."""
    text = PropertyReader(document.properties, None, problems).text(THEME_PROPERTY)
    if text and plain(text) not in THEMES:
        cause = f"there is no theme '{text[:40]}'; {suggest(text[:40], THEMES)}"
        problems.ignore(None, f"map property `{THEME_PROPERTY}` is ignored, as {cause}")
    return THEMES.get(plain(text))


def _named(settings: PropertyReader, name: str, choices: Mapping[str, T]) -> T | None:
    """Other programs have properties of these names too, so a strange value stops no race."""
    typed = settings.text(name)
    if typed and plain(typed) not in choices:
        cause = f"is ignored, as '{typed[:40]}' is not one of {', '.join(choices)}"
        settings.problems.ignore(None, f"map property `{name}` {cause}")
    return choices.get(plain(typed))


def _by_class(document: Document, scale: float, problems: Problems) -> dict[str, list[DrawnObject]]:
    drawn: dict[str, list[DrawnObject]] = {name: [] for name in CLASSES}
    for source in (source for source in document.objects if source.visible):
        if (kind := plain(source.class_name)) in drawn:
            points = source.points * scale
            if len(points) and (np.abs(points) < MAX_COORDINATE_M).all():
                properties = PropertyReader(source.properties, source, problems)
                drawn[kind].append(DrawnObject(source, points, properties))
            else:
                problems.refuse(source, f"this `{kind}` has no points, or lies far off the map")
    return drawn


def name_for_class(name: str, meant: str) -> str:
    it = "it" if plain(name) == meant else f"`{meant}`"
    return f"`{name.lower()[:40]}` is its Name; put {it} in the Class field (Type, in older Tiled)"


def _track(tracks: list[DrawnObject], document: Document, problems: Problems) -> DrawnObject:
    if not tracks:
        raise problems.refuse(*_why_no_track(document))
    track, *others = tracks
    for other in others:
        problems.refuse(other.source, f"a second `track`, after object {track.source.id}; keep one")
    if track.source.shape == "polyline":
        raise problems.refuse(
            track.source,
            "the `track` is an open polyline; close it into a polygon by joining its two ends",
        )
    if not track.closed:
        raise problems.refuse(track.source, "the `track` must be a polygon of three points or more")
    return track


def _why_no_track(document: Document) -> tuple[MapObject | None, str]:
    for source in document.objects:
        if plain(source.class_name) == "track" and not source.visible:
            return source, f"the `track` is hidden; show it and its layer '{source.layer}'"
    for source in document.objects:
        if plain(source.name) == "track" and plain(source.class_name) != "track":
            return source, name_for_class("track", "track")
    for source in document.objects:
        if source.shape == "polygon" and plain(source.class_name) not in CLASSES:
            has = f"the Class `{source.class_name}`" if source.class_name else "no Class"
            return source, f"there is no track, and this polygon has {has}; set it to `track`"
    return None, "there is no track; draw a polygon and set its Class to `track`"


def _note_unpaintable(
    track: DrawnObject, drawn: dict[str, list[DrawnObject]], problems: Problems
) -> None:
    """What only a drawn circuit has."""
    tiles = "is ignored, since the painted cells are the road"
    for name in ("road_width", "runoff", "barriers"):
        if track.properties.text(name):
            problems.ignore(track.source, f"property `{name}` {tiles}")
    for each in drawn["width"]:
        problems.ignore(each.source, f"this `width` {tiles}")


def _only(drawn: list[DrawnObject], problems: Problems) -> DrawnObject | None:
    for extra in drawn[1:]:
        kind = plain(extra.source.class_name)
        problems.ignore(extra.source, f"a second `{kind}`; only object {drawn[0].source.id} counts")
    return drawn[0] if drawn else None


def _pit(drawn: list[DrawnObject], problems: Problems) -> DrawnObject | None:
    pit = _only(drawn, problems)
    if pit and pit.source.shape != "polyline":
        problems.ignore(pit.source, "a `pit` must be an open polyline, from entry to exit")
        return None
    return pit


def _road_width(drawn: DrawnObject) -> float:
    return drawn.properties.number("road_width", ROAD_WIDTH_M, MIN_WIDTH_M, MAX_WIDTH_M)


def _widths(drawn: list[DrawnObject], problems: Problems) -> tuple[tuple[complex, float], ...]:
    widths = []
    for each in drawn:
        if each.properties.text("road_width"):
            widths.append((each.centre, _road_width(each)))
        else:
            problems.ignore(each.source, "a `width` point needs the property `road_width`")
    return tuple(widths)


def _wall(drawn: DrawnObject) -> Wall:
    ring = drawn.closed or len(drawn.points) == 1
    points = np.append(drawn.points, drawn.points[0]) if ring else drawn.points
    concrete: Material = "concrete"
    return Wall(points, drawn.properties.choice("material", concrete, MATERIALS), drawn=True)


def _patch(drawn: DrawnObject, problems: Problems) -> Region | None:
    if not drawn.properties.text("surface"):
        problems.ignore(
            drawn.source, f"a `patch` needs the property `surface`: {', '.join(SURFACES)}"
        )
        return None
    surface = drawn.properties.choice("surface", Surface.GRASS, SURFACES)
    if not drawn.closed or (shape := area_within(drawn.points)).is_empty:
        problems.ignore(drawn.source, "a `patch` must be a closed shape with some area")
        return None
    return Region(surface, shape)
