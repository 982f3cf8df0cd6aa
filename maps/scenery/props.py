"""The things that are put up along a circuit, each on free land and facing the road."""

import cmath
from collections.abc import Iterator
from enum import Enum, auto
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely

from maps.course import Course
from maps.geometry.lap_samples import backwards
from maps.geometry.shapes import Shapes, as_xy
from maps.road.corners import Corner, find_corners
from maps.road.route import Route
from maps.scenery import bends
from maps.scenery.land import Land
from maps.scenery.pits import BOX_LENGTH_M, pit_row
from maps.scenery.settings import Setting
from rules.arrays import Floats


class PropKind(Enum):
    GARAGE = auto()
    PADDOCK = auto()
    BOARD = auto()
    STAND = auto()
    MARSHAL = auto()
    HOARDING = auto()
    SPECTATORS = auto()
    CAMP = auto()
    CAR_PARK = auto()
    HELIPAD = auto()
    POND = auto()
    HOUSE = auto()
    GARDEN = auto()
    BOAT = auto()


class Prop(NamedTuple):
    """A plot of land. `heading` lies along it, and `heading * 1j` points away from the road."""

    kind: PropKind
    centre: complex
    heading: complex
    length_m: float
    depth_m: float
    number: int
    """A board's distance or a garage's place in the row; for the rest, what varies their looks."""


SIZES_M = {
    PropKind.GARAGE: (BOX_LENGTH_M, 14.0),
    PropKind.PADDOCK: (BOX_LENGTH_M, 27.0),
    PropKind.BOARD: (5.4, 3.4),
    PropKind.STAND: (48.0, 15.0),
    PropKind.MARSHAL: (6.0, 3.6),
    PropKind.HOARDING: (18.0, 3.0),
    PropKind.SPECTATORS: (26.0, 6.0),
    PropKind.CAMP: (36.0, 24.0),
    PropKind.CAR_PARK: (42.0, 32.0),
    PropKind.HELIPAD: (20.0, 20.0),
    PropKind.POND: (58.0, 38.0),
    PropKind.HOUSE: (15.0, 12.0),
    PropKind.BOAT: (17.0, 7.0),
}
BOARDS_M = (150, 100, 50)
CLOSE_M = (1.6, 4.0)
"""The distances behind a barrier to try, for what stands right beside it."""
STAND_BACK_M = (3.0, 7.0)
TERRACED = (PropKind.GARAGE, PropKind.PADDOCK)
"""These stand wall to wall, and on a bend may overlap a little."""
PORTABLE = (PropKind.HOARDING, PropKind.SPECTATORS, PropKind.MARSHAL)
ELBOW_ROOM_M = 0.4
WATER_PER_BOAT_M2 = 900.0
MOST_BOATS = 150


class PropRow(NamedTuple):
    """One kind of prop, tried at intervals right round the lap."""

    kind: PropKind
    every_m: float
    back_m: tuple[float, ...]
    share: float = 1.0


_TRACKSIDE = (
    PropRow(PropKind.MARSHAL, 230, CLOSE_M),
    PropRow(PropKind.HOARDING, 41, CLOSE_M[:1], 0.4),
)
_CROWDS = (
    PropRow(PropKind.STAND, 420, STAND_BACK_M, 0.4),
    PropRow(PropKind.SPECTATORS, 76, (2.0, 6.5), 0.4),
    PropRow(PropKind.CAR_PARK, 330, (14, 26), 0.4),
    PropRow(PropKind.CAMP, 210, (11, 24), 0.45),
    PropRow(PropKind.POND, 380, (10, 28), 0.4),
)
ROWS = {
    Setting.PARK: (*_TRACKSIDE, *_CROWDS),
    Setting.WINTER: (*_TRACKSIDE, *_CROWDS, PropRow(PropKind.HOUSE, 90, (14,), 0.25)),
    Setting.DESERT: (*_TRACKSIDE, *_CROWDS[:-1], PropRow(PropKind.POND, 900, (14,), 0.4)),
    Setting.TOWN: (*_TRACKSIDE, *_CROWDS[:2], PropRow(PropKind.HOUSE, 15.6, (6.5,), 0.92)),
    Setting.WASTE: _TRACKSIDE,
}


def place_props(course: Course, land: Land) -> list[Prop]:
    """Many are proposed, the most wanted first, and each is kept if there is room for it."""
    if course.reverse:
        return _with_boards_turned(place_props(course.forward, land), course, land)
    roadside = _Roadside(course.road, land.barrier_m)
    slow = [corner for corner in find_corners(course.road) if corner.braking]
    proposed = [
        *_pits(course, land),
        *_boards(roadside),
        *_stands(roadside, slow),
        *(prop for row in ROWS[land.setting] for prop in _row(roadside, row)),
    ]
    boats = list(_boats(land))
    free = np.append(land.is_free(footprints(proposed)), land.is_afloat(footprints(boats)))
    return _first_come([prop for prop, fits in zip(proposed + boats, free, strict=True) if fits])


def _with_boards_turned(props: list[Prop], course: Course, land: Land) -> list[Prop]:
    """For a lap in reverse. Only what is `PORTABLE` makes way for its braking boards."""
    barrier_m = {-side: backwards(each) for side, each in land.barrier_m.items()}
    boards = list(_boards(_Roadside(course.road, barrier_m)))
    fixed = [prop for prop in props if prop.kind not in (*PORTABLE, PropKind.BOARD)]
    portable = [prop for prop in props if prop.kind in PORTABLE]
    return _first_come([*fixed, *compress(boards, land.is_free(footprints(boards))), *portable])


def _first_come(proposed: list[Prop]) -> list[Prop]:
    """Each prop that no earlier one leaves without room."""
    room_m = [-1.0 if prop.kind in TERRACED else ELBOW_ROOM_M for prop in proposed]
    plots = footprints(proposed, np.reshape(room_m, (-1, 1)))
    rivals: list[list[int]] = [[] for _ in proposed]
    for one, other in shapely.STRtree(plots).query(plots, "intersects").T.tolist():
        rivals[one].append(other)
    kept: set[int] = set()
    for number, others in enumerate(rivals):
        if kept.isdisjoint(others):
            kept.add(number)
    return [proposed[number] for number in sorted(kept)]


def footprints(props: list[Prop], room_m: Floats | float = 0.0) -> Shapes:
    """Each prop's plot, with `room_m` more length."""
    table = np.array([prop[1:5] for prop in props], complex).reshape(-1, 4, 1)
    centre, heading, length_m, depth_m = table.swapaxes(0, 1)
    along, away = np.array([[-0.5, 0.5, 0.5, -0.5], [-0.5j, -0.5j, 0.5j, 0.5j]])
    corners = centre + heading * (along * (length_m + room_m) + away * depth_m)
    return np.asarray(shapely.polygons(as_xy(corners)))


class _Roadside(NamedTuple):
    route: Route
    barrier_m: dict[int, Floats]

    def prop(self, kind: PropKind, station_m: float, side: int, back_m: float, number: int) -> Prop:
        """A prop whose front is parallel to the barrier and `back_m` behind it."""
        length_m, depth_m = SIZES_M[kind]
        stations_m = station_m + np.array([-0.5, 0, 0.5]) * length_m
        samples = self.route.index(stations_m)
        across = self.route.directions[samples] * 1j * side
        points = bends.point_at(self.route, stations_m)
        first, middle, last = points + across * self.barrier_m[side][samples]
        heading = complex(np.exp(1j * np.angle((last - first) * side)))
        bulge_m = max(((first - middle) / heading).imag, 0)
        centre = complex(middle + heading * 1j * (bulge_m + back_m + depth_m / 2))
        return Prop(kind, centre, heading, length_m, depth_m, number)


def _pits(course: Course, land: Land) -> Iterator[Prop]:
    if course.pit is None:
        return
    lane, row = course.pit, pit_row(course.road, course.pit)
    if not len(row.stations_m):
        return
    wall_m = np.median(land.reach_m(lane, row.side)[lane.index(row.stations_m)])
    laneside = _Roadside(lane, {row.side: np.full(len(lane), wall_m)})
    behind_m = 1.1 + SIZES_M[PropKind.GARAGE][1]
    for kind, back_m in ((PropKind.GARAGE, 1.0), (PropKind.PADDOCK, behind_m)):
        for number, station_m in enumerate(row.stations_m):
            yield laneside.prop(kind, station_m, row.side, back_m, number)
    yield laneside.prop(PropKind.HELIPAD, row.stations_m[0] - 24, row.side, behind_m, 0)
    yield laneside.prop(PropKind.CAR_PARK, row.stations_m[-1] + 32, row.side, 10.0, 0)


def _boats(land: Land) -> Iterator[Prop]:
    """At anchor on the author's water, all swinging to the same wind."""
    chance = np.random.default_rng(0)
    count = int(min(land.water.area / WATER_PER_BOAT_M2, MOST_BOATS))
    left, top, right, bottom = land.water.bounds
    for number, (x, y, swing) in enumerate(chance.random((count, 3)).tolist()):
        centre = complex(left + (right - left) * x, top + (bottom - top) * y)
        yield Prop(PropKind.BOAT, centre, cmath.rect(1, swing - 1), *SIZES_M[PropKind.BOAT], number)


def _boards(roadside: _Roadside) -> Iterator[Prop]:
    """Boards stand on both sides of the road, back as far as the last slow corner."""
    road = roadside.route
    slow = [corner for corner in find_corners(road) if corner.braking]
    for before, corner in zip(slow[-1:] + slow, slow, strict=False):
        approach_m = (corner.samples[0] - before.samples[-1]) % len(road) * road.step_m
        for metres in (metres for metres in BOARDS_M if metres < approach_m):
            station_m = corner.samples[0] * road.step_m - metres
            for side in (1, -1):
                for back_m in CLOSE_M:
                    yield roadside.prop(PropKind.BOARD, station_m, side, back_m, metres)


def _stands(roadside: _Roadside, slow: list[Corner]) -> Iterator[Prop]:
    """Grandstands go along the grid, and round the outside of the slow corners."""
    road = roadside.route
    pitch_m = SIZES_M[PropKind.STAND][0] + 4
    seats = [(number * pitch_m, side) for number in range(-3, 2) for side in (1, -1)]
    for corner in slow:
        entry_m, exit_m = corner.samples[[0, -1]] * road.step_m
        stations_m = (entry_m - pitch_m / 3, exit_m + pitch_m / 3)
        seats += [(station_m, -bends.inside(corner)) for station_m in stations_m]
    for number, (station_m, side) in enumerate(seats):
        for back_m in STAND_BACK_M:
            yield roadside.prop(PropKind.STAND, station_m, side, back_m, number)


def _row(roadside: _Roadside, row: PropRow) -> Iterator[Prop]:
    chance = np.random.default_rng((row.kind.value, len(roadside.route)))
    for side in (1, -1):
        stations_m = np.arange(chance.random() * row.every_m, roadside.route.length_m, row.every_m)
        for station_m in stations_m[chance.random(len(stations_m)) < row.share]:
            number = int(chance.integers(1 << 20))
            for back_m in row.back_m:
                yield roadside.prop(row.kind, station_m, side, back_m, number)
