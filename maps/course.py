"""The course: all that a race needs of a map, whether it was drawn or painted. All in metres."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntFlag
from functools import cached_property
from pathlib import Path
from typing import Literal, Protocol

from shapely import MultiPolygon, Polygon

from maps.cells.board import Board
from maps.direction import with_direction
from maps.geometry.lap_samples import backwards
from maps.road.route import Route
from maps.theme import Theme
from maps.tiled.document import Document
from rules.arrays import Floats, Ints, Points
from rules.cars.car_class import CarClass
from rules.cars.spec import CarSpec
from rules.events import Material
from rules.terrain import Surface
from rules.weather import TimeOfDay

MAX_CARS = 40
MAX_LAPS = 500
MAX_LAP_M = 30_000
WALL_RADIUS_M = 0.6
"""Half the thickness of every wall. A car at top speed can pass through a thinner one."""


MapKind = Literal["circuit", "hex"]


def class_for(kind: MapKind, named: CarClass | None) -> CarClass:
    """The class that a map names, or else the one that suits its kind."""
    return named or (CarClass.OFFROAD if kind == "hex" else CarClass.F1)


class Deck(IntFlag):
    """Two things meet if their decks share a bit, so a ramp meets both of the others."""

    GROUND = 1
    BRIDGE = 2
    RAMP = 3


@dataclass(frozen=True, eq=False)
class Wall:
    """A polyline, `WALL_RADIUS_M` thick on each side. A ring repeats its first point."""

    points: Points
    material: Material
    deck: Deck = Deck.GROUND
    drawn: bool = False
    """The map's author drew it; other walls are derived."""


@dataclass(frozen=True, eq=False)
class Cliff:
    """The smoothed edge of painted cells, with the lower ground on its right.

    A `Wall` has these very points, `WALL_RADIUS_M` thick each side. A ring repeats its first.
    """

    points: Points
    ledge: bool
    """A step between two levels, which may end in the open. Otherwise a ring round rock."""

    @property
    def wall(self) -> Wall:
        return Wall(self.points, "concrete")


@dataclass(frozen=True, eq=False)
class Gates:
    """Lines that a car must cross in order; to miss one is a short cut. The first is the finish."""

    station_m: Floats
    left: Points
    right: Points
    sectors: tuple[int, int]
    """The gates that end the first and the second sector."""


@dataclass(frozen=True, eq=False)
class Grid:
    """Starting places behind the finish line, pole first, so their stations are negative."""

    points: Points
    headings: Floats
    station_m: Floats


@dataclass(frozen=True, eq=False)
class Region:
    surface: Surface
    shape: Polygon | MultiPolygon


class Ground(Protocol):
    """What lies under the cars, and the quickest way over it."""

    def surface_at(self, points: Points, station_m: Floats, offset_m: Floats) -> Ints:
        """The `Surface` at points that `Course.road.locate` has placed."""

    def route_for(self, car: CarSpec) -> Route:
        """The car's racing line, from the finish line. Cars that share one get the same object."""


@dataclass(frozen=True, eq=False)
class Course:
    name: str
    """The file's name without its ending, and with `:reverse` for a lap in reverse."""
    path: Path
    title: str
    about: str
    """One line for the menu; it may be empty."""
    kind: MapKind
    laps: int
    road: Route
    """The centre line, from the finish line. Progress is measured along it."""
    decks: Ints
    """The `Deck` of each sample of the road."""
    painted: bool
    """The road is the painted tiles; `road` gives only direction and progress."""
    ground: Ground
    bare: Surface
    """The surface where nothing else is."""
    runoff: tuple[Region, ...]
    """Derived gravel traps and aprons, bottom first. They lie under the road."""
    patches: tuple[Region, ...]
    """Hazard tiles on a drawn road, then the author's shapes. Over the road, but not a bridge."""
    board: Board
    cliffs: tuple[Cliff, ...]
    """A painted course's cliffs are kept for drawing. They are the last of the `walls` too."""
    walls: tuple[Wall, ...]
    gates: Gates
    grid: Grid
    pit: Route | None
    """The pit lane, entry to exit."""
    document: Document
    """The Tiled map is kept for drawing the author's own art."""
    metres_per_pixel: float
    theme: Theme | None = None
    """With none, the scenery follows the `bare` ground."""
    ignored: tuple[str, ...] = ()
    """What the map has that looks meant for the game but has no effect, in words for its author."""
    literal: bool = False
    """It was stored before synonyms and solid tiles counted, and its map is read without them."""
    reverse: bool = False
    """It is raced the other way round from its map's own direction."""
    time: TimeOfDay = TimeOfDay.DAY
    """When it is raced, unless a race says otherwise."""
    car_class: CarClass | None = None
    """The cars that its author made it for, if the map names them."""
    before_pit: Callable[[], "Course"] | None = None
    """For a painted map with a pit lane, it gives the course as it was before that was laid."""

    @cached_property
    def as_painted(self) -> "Course":
        """Without a painted map's pit lane: for records, and for games played on its cells."""
        if self.before_pit is None:
            return self
        return replace(self.before_pit(), ignored=self.ignored, literal=self.literal)

    @cached_property
    def bridged(self) -> bool:
        """The track crosses over itself."""
        return bool((self.decks != Deck.GROUND).any())

    @property
    def barriers(self) -> tuple[Wall, ...]:
        """The walls that are not cliffs."""
        return self.walls[: len(self.walls) - len(self.cliffs)]

    @property
    def source(self) -> str:
        """What `load_course` takes to load it again."""
        return with_direction(str(self.path), self.reverse)

    @property
    def forward(self) -> "Course":
        """With its road and pit lane in the map's own direction: for scenery, not for racing.

        What is laid out by it stands in the same place whichever way round the lap is raced.
        """
        if not self.reverse:
            return self
        road, pit = self.road.turned_round(), self.pit.turned_round() if self.pit else None
        return replace(self, road=road, decks=backwards(self.decks), pit=pit, reverse=False)
