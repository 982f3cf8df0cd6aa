"""A course as it was derived on the day, so that a later release draws the same road and walls."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
import shapely
from msgspec import Struct
from numpy.typing import NDArray

from maps.catalogue import load_course, understood
from maps.cells.board import Board
from maps.checks.problems import Problems
from maps.course import (
    MAX_CARS,
    MAX_LAP_M,
    MAX_LAPS,
    Cliff,
    Course,
    Deck,
    Gates,
    Grid,
    MapKind,
    Region,
    Wall,
)
from maps.direction import with_direction
from maps.drawing import board_of
from maps.road.route import Route
from maps.theme import Theme
from maps.tiled.document import Document
from rules.arrays import Flags, Floats, Ints, Points
from rules.cars.car_class import CarClass
from rules.cars.spec import CarSpec
from rules.terrain import Surface
from rules.weather import TimeOfDay
from store.vetting import require, vet

FURTHEST_M = 1e7
WIDEST_M = 2000.0
MOST_POINTS = 2_000_000
_TYPES = {"b": "|b1", "i": "<i8", "f": "<f8", "c": "<c16"}


class _Cells(Struct):
    surfaces: Ints
    levels: Ints
    painted: Flags
    offset: tuple[float, float]
    bare: Surface


class _Stored(Struct):
    name: str
    title: str
    about: str
    kind: MapKind
    laps: int
    road: Route
    decks: Ints
    painted: bool
    bare: Surface
    runoff: list[tuple[Surface, bytes]]
    patches: list[tuple[Surface, bytes]]
    """Each shape is in well-known binary."""
    cells: _Cells
    cliffs: tuple[Cliff, ...]
    walls: tuple[Wall, ...]
    gates: Gates
    grid: Grid
    pit: Route | None
    metres_per_pixel: float
    literal: bool = True
    theme: Theme | None = None
    reverse: bool = False
    time: TimeOfDay = TimeOfDay.DAY
    car_class: CarClass | None = None


_AS_THEY_ARE = [name for name in _Stored.__struct_fields__ if name in Course.__annotations__]


class _Derived:
    """The ground, which only racing needs. It is derived from the map's files when first used."""

    def __init__(self, document: Document, stored: _Stored) -> None:
        self._source = with_direction(str(document.path), stored.reverse)
        self._literal, self._has_pit = stored.literal, stored.pit is not None

    @cached_property
    def course(self) -> Course:
        """One that was stored with no pit lane gets none, though its map may have one now."""
        course = load_course(self._source, literal=self._literal)
        return course if self._has_pit else course.as_painted

    def surface_at(self, points: Points, station_m: Floats, offset_m: Floats) -> Ints:
        return self.course.ground.surface_at(points, station_m, offset_m)

    def route_for(self, car: CarSpec) -> Route:
        return self.course.ground.route_for(car)


@dataclass(frozen=True, eq=False, kw_only=True)
class _PaintedRoad(Route):
    """Its stations are read off the ground, whose lap may now be a little longer or shorter."""

    derived: _Derived

    @cached_property
    def _stretch(self) -> float:
        return self.derived.course.road.length_m / self.length_m

    def locate(self, points: Points, near_m: Floats) -> tuple[Floats, Floats]:
        station_m, offset_m = self.derived.course.road.locate(points, near_m * self._stretch)
        return station_m / self._stretch, offset_m

    def onward(self, points: Points, station_m: Floats) -> Points:
        return self.derived.course.road.onward(points, station_m * self._stretch)


def course_to_bytes(course: Course) -> bytes:
    board, road = course.board, course.road
    fields: dict[str, Any] = {name: getattr(course, name) for name in _AS_THEY_ARE}
    for name in ("runoff", "patches"):
        fields[name] = [(each.surface, shapely.to_wkb(each.shape)) for each in fields[name]]
    fields["road"] = Route(road.points, road.left_m, road.right_m)
    offset = (board.offset.real, board.offset.imag)
    fields["cells"] = {"offset": offset, "bare": board.bare} | {
        name: getattr(board, name) for name in ("surfaces", "levels", "painted")
    }
    return msgspec.msgpack.encode(fields, enc_hook=_from_numpy)


def course_from_bytes(data: bytes, document: Document) -> Course:
    """Contents that are not sound raise ValueError, or one of msgspec's errors."""
    stored = msgspec.msgpack.decode(data, type=_Stored, dec_hook=_to_array)
    _check(stored)
    fields = {name: getattr(stored, name) for name in _AS_THEY_ARE}
    for name in ("runoff", "patches"):
        fields[name] = tuple(Region(surface, _shape(shape)) for surface, shape in fields[name])
    if not stored.literal:
        document = understood(document, Problems())
    board, ground = _board(stored, document), _Derived(document, stored)
    if stored.painted:
        road = stored.road
        fields["road"] = _PaintedRoad(road.points, road.left_m, road.right_m, derived=ground)
        fields["before_pit"] = (lambda: ground.course.as_painted) if stored.pit else None
    return Course(**fields, path=document.path, document=document, board=board, ground=ground)


def _from_numpy(value: NDArray[Any] | np.generic) -> object:
    if isinstance(value, np.generic):
        return value.item()
    kind = "|i1" if value.dtype == np.int8 else _TYPES[value.dtype.kind]
    return kind, value.shape, value.astype(kind).tobytes()


def _to_array(_type: type, plain: object) -> NDArray[Any]:
    kind, shape, data = msgspec.convert(plain, tuple[str, tuple[int, ...], bytes])
    require(kind in ("|i1", *_TYPES.values()), "an array is of an unknown type")
    array = np.frombuffer(data, kind).reshape(shape).copy()
    require((np.abs(array) <= FURTHEST_M).all(), "a number is absurd")
    return array


def _shape(data: bytes) -> shapely.Polygon | shapely.MultiPolygon:
    shape = shapely.from_wkb(data, on_invalid="ignore")
    if not isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        raise ValueError("a region is not a polygon")
    require((np.abs(shapely.get_coordinates(shape)) <= FURTHEST_M).all(), "a region is absurd")
    return shape


def _board(stored: _Stored, document: Document) -> Board:
    cells, box = stored.cells, document.cells
    if cells.surfaces.shape != (box.height, box.width):  # An offset layer may jut out of the map.
        box = board_of(document, Problems()).cells
    for array, kind in ((cells.surfaces, "i"), (cells.levels, "i"), (cells.painted, "b")):
        fits = array.shape == (box.height, box.width) and array.dtype.kind == kind
        require(fits, "the cells do not fit the map")
    require(np.isin(cells.surfaces, list(Surface)).all(), "a cell's surface is unknown")
    surfaces, levels = cells.surfaces.astype(np.int8), cells.levels.astype(np.int8)
    offset, scale = complex(*cells.offset), stored.metres_per_pixel
    return Board(document.layout, box, cells.bare, surfaces, levels, cells.painted, offset, scale)


def _check(stored: _Stored) -> None:
    road, gates, grid = stored.road, stored.gates, stored.grid
    vet((stored.name, stored.title[:100], stored.cells.offset))
    require(1 <= stored.laps <= MAX_LAPS, "the laps are absurd")
    require(1e-6 < stored.metres_per_pixel < 1e6, "the scale is absurd")
    for route in (road, stored.pit) if stored.pit else (road,):
        _alike("a route", 4, c=[route.points], f=[route.left_m, route.right_m])
        require(np.abs([route.left_m, route.right_m]).max() <= WIDEST_M, "a route is too wide")
        require(
            route.step_m > 0.05 and route.length_m < 2 * MAX_LAP_M, "a route's length is absurd"
        )
    _alike("the decks", 4, c=[road.points], i=[stored.decks])
    require(
        road.closed and np.isin(stored.decks, [*Deck, Deck.RAMP]).all(), "the road is not whole"
    )
    _alike("the gates", 3, c=[gates.left, gates.right], f=[gates.station_m])
    require((gates.left != gates.right).all(), "a gate has no width")
    require(all(0 <= gate < len(gates.left) for gate in gates.sectors), "a sector has no gate")
    _alike("the grid", 1, c=[grid.points], f=[grid.headings, grid.station_m])
    require(len(grid.points) <= 10 * MAX_CARS, "the grid is absurd")
    lines: list[Wall | Cliff] = [*stored.walls, *stored.cliffs]
    require(sum(line.points.size for line in lines) <= MOST_POINTS, "there is too much wall")
    for line in lines:
        _alike("a wall", 2, c=[line.points])


def _alike(what: str, least: int, **by_kind: list[NDArray[Any]]) -> None:
    """Rows of one length, of numpy's kinds `c`, `f` and `i`."""
    arrays = [(kind, array) for kind, some in by_kind.items() for array in some]
    length = arrays[0][1].size
    fit = all(array.shape == (length,) and array.dtype.kind == kind for kind, array in arrays)
    require(fit and least <= length <= MOST_POINTS, f"{what} has the wrong size")
