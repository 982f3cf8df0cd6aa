"""The things that are put up along a circuit, each on free land and facing the road."""

import cmath
import math
from collections.abc import Iterator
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
from maps.scenery.kinds import SIZES_M, PropKind
from maps.scenery.land import Land, borders
from maps.scenery.pits import GARAGE_WALL_M, pit_row
from maps.scenery.plans import PropRow
from maps.scenery.settings import CLOSE_M, STAND_BACK_M
from rules.arrays import Floats


class Prop(NamedTuple):
    """A plot of land. `heading` lies along it, and `heading * 1j` points away from the road."""

    kind: PropKind
    centre: complex
    heading: complex
    length_m: float
    depth_m: float
    number: int
    """A board's distance or a garage's place in the row; for the rest, what varies their looks."""

    @property
    def reach_m(self) -> float:
        """From its middle to a corner."""
        return math.hypot(self.length_m, self.depth_m) / 2


BOARDS_M = (150, 100, 50)
TERRACED = (PropKind.GARAGE, PropKind.PADDOCK)
"""These stand wall to wall, and on a bend may overlap a little."""
FIXED = (
    *TERRACED,
    *(PropKind.STAND, PropKind.CAMP, PropKind.CAR_PARK, PropKind.HELIPAD),
    *(PropKind.POND, PropKind.BOAT),
)
ELBOW_ROOM_M = 0.4
WATER_PER_BOAT_M2 = 900.0
MOST_BOATS = 150
SHORE_STEP_M = 2.0


def place_props(course: Course, land: Land) -> list[Prop]:
    """Many are proposed, the most wanted first, and each is kept if there is room for it."""
    if course.reverse:
        return _with_boards_turned(place_props(course.forward, land), course, land)
    roadside = _Roadside(course.road, land.barrier_m)
    proposed = [
        *_pits(course, land),
        *_boards(roadside),
        *_stands(roadside),
        *(prop for row in land.setting.rows for prop in _row(roadside, row)),
    ]
    boats, seaside = list(_boats(land)), list(_seaside(land))
    proposed = [
        *compress(proposed, land.is_free(footprints(proposed))),
        *compress(boats, land.is_afloat(footprints(boats))),
        *compress(seaside, land.is_clear(footprints(seaside))),
    ]
    return _first_come(proposed)


def _with_boards_turned(props: list[Prop], course: Course, land: Land) -> list[Prop]:
    """For a lap in reverse. All that is not `FIXED` makes way for its braking boards."""
    barrier_m = {-side: backwards(each) for side, each in land.barrier_m.items()}
    boards = list(_boards(_Roadside(course.road, barrier_m)))
    fixed = [prop for prop in props if prop.kind in FIXED]
    portable = [prop for prop in props if prop.kind not in (*FIXED, PropKind.BOARD)]
    return _first_come([*fixed, *compress(boards, land.is_free(footprints(boards))), *portable])


def _first_come(proposed: list[Prop]) -> list[Prop]:
    """Each prop that no earlier one leaves without room."""
    room_m = [-1.0 if prop.kind in TERRACED else ELBOW_ROOM_M for prop in proposed]
    return uncrowded(proposed, footprints(proposed, np.reshape(room_m, (-1, 1))))


def uncrowded(proposed: list[Prop], plots: Shapes) -> list[Prop]:
    """Each prop whose plot touches that of none which was kept before it."""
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


def painted_garages(course: Course) -> list[Prop]:
    """The garages of a painted map, which has no other buildings of the game's."""
    if (lane := (course := course.forward).pit) is None:
        return []
    row = pit_row(course.road, lane)
    laneside = _Roadside(lane, {row.side: np.full(len(lane), GARAGE_WALL_M)})
    places = enumerate(row.stations_m)
    return [laneside.prop(PropKind.GARAGE, at_m, row.side, 1.0, number) for number, at_m in places]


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


def _seaside(land: Land) -> Iterator[Prop]:
    """Along the water's edge, with their backs to the sea."""
    for shore in borders(land.shore.dry, 0, SHORE_STEP_M) if land.shore else ():
        waterside = _Roadside(shore, {-1: np.zeros(len(shore))})
        for row in land.setting.shore:
            yield from _row(waterside, row)


def _slow_corners(road: Route) -> list[Corner]:
    return [corner for corner in find_corners(road) if corner.braking]


def _boards(roadside: _Roadside) -> Iterator[Prop]:
    """Boards stand on both sides of the road, back as far as the last slow corner."""
    road = roadside.route
    slow = _slow_corners(road)
    for before, corner in zip(slow[-1:] + slow, slow, strict=False):
        approach_m = (corner.samples[0] - before.samples[-1]) % len(road) * road.step_m
        for metres in (metres for metres in BOARDS_M if metres < approach_m):
            station_m = corner.samples[0] * road.step_m - metres
            for side in (1, -1):
                for back_m in CLOSE_M:
                    yield roadside.prop(PropKind.BOARD, station_m, side, back_m, metres)


def _stands(roadside: _Roadside) -> Iterator[Prop]:
    """Grandstands go along the grid, and round the outside of the slow corners."""
    road = roadside.route
    pitch_m = SIZES_M[PropKind.STAND][0] + 4
    seats = [(number * pitch_m, side) for number in range(-3, 2) for side in (1, -1)]
    for corner in _slow_corners(road):
        entry_m, exit_m = corner.samples[[0, -1]] * road.step_m
        stations_m = (entry_m - pitch_m / 3, exit_m + pitch_m / 3)
        seats += [(station_m, -bends.inside(corner)) for station_m in stations_m]
    for number, (station_m, side) in enumerate(seats):
        for back_m in STAND_BACK_M:
            yield roadside.prop(PropKind.STAND, station_m, side, back_m, number)


def _row(roadside: _Roadside, row: PropRow) -> Iterator[Prop]:
    chance = np.random.default_rng((row.kind.value, len(roadside.route)))
    for side in roadside.barrier_m:
        stations_m = np.arange(chance.random() * row.every_m, roadside.route.length_m, row.every_m)
        for station_m in stations_m[chance.random(len(stations_m)) < row.share]:
            number = int(chance.integers(1 << 20))
            for back_m in row.back_m:
                yield roadside.prop(row.kind, station_m, side, back_m, number)
