"""Turns any circuit's course into a derby track."""

from itertools import pairwise

import numpy as np

from maps.course import Course
from maps.road.obstacles import kept_off_walls
from maps.road.route import Route
from rules.derby.game import MAX_SEATS
from rules.derby.track import STEP_YARDS, CrossSection, Span, Spot, Track, index_fences
from rules.terrain import Surface
from store.errors import FileError

GRID_YARDS = 1.5
"""The distance from one place on the grid to the next."""
VERGE_M = 5.0
"""An animal is far bigger than a car. With its middle this far out, it has a foot on the road."""
PAINT_OFFSETS_M = np.arange(-60.0, 61.0)
PAVED = (Surface.PAVEMENT, Surface.OIL, Surface.DEBRIS)


def lay_track(course: Course, yard_m: float) -> Track:
    if course.kind != "circuit":
        raise FileError(course.path, "a derby needs a circuit, and this is a hex map")
    road = _painted_road(course) if course.painted else course.road
    road = Route(road.points, road.left_m + VERGE_M, road.right_m + VERGE_M)
    way = kept_off_walls(road, course.decks, list(course.walls))
    line = Route.through(road.points, road.left_m, road.right_m, STEP_YARDS * yard_m)
    step_m = road.length_m / len(line)
    source = road.index(np.arange(len(line), dtype=np.float64) * step_m).tolist()
    lanes, gates = _pit_lane(course, line, step_m), _gates(course, step_m)
    samples = tuple(
        CrossSection(
            complex(line.points[at]),
            complex(line.directions[at]),
            _short_of_lane(-float(line.left_m[at]), float(line.right_m[at]), lanes.get(at)),
            _short_of_lane(-float(way.left_m[old]), float(way.right_m[old]), lanes.get(at)),
            lanes.get(at),
            gates.get(at),
            int(course.decks[old]),
        )
        for at, old in enumerate(source)
    )
    fences = (
        (start, end, int(wall.deck))
        for wall in course.walls
        for start, end in pairwise(wall.points.tolist())
    )
    bare = Track(yard_m, road.length_m, samples, index_fences(fences, yard_m), ())
    return Track(yard_m, bare.lap_m, samples, bare.fences, _grid(bare), _doors(bare, list(lanes)))


def _painted_road(course: Course) -> Route:
    """The road is the stretch of paving nearest to the centre line, where there is any."""
    road = course.road
    left_m, right_m = road.left_m.copy(), road.right_m.copy()
    for at in range(len(road)):
        points = road.points[at] + road.directions[at] * 1j * PAINT_OFFSETS_M
        stations_m = np.full(len(points), at * road.step_m)
        paved = np.isin(course.ground.surface_at(points, stations_m, PAINT_OFFSETS_M), PAVED)
        ends = np.flatnonzero(np.diff(paved, prepend=False, append=False)).reshape(-1, 2)
        if len(ends):
            spans = PAINT_OFFSETS_M[0] - 0.5 + ends
            low, high = spans[np.maximum(spans[:, 0], -spans[:, 1]).argmin()]
            left_m[at], right_m[at] = -low, high
    return Route(road.points, left_m, right_m)


def _pit_lane(course: Course, line: Route, step_m: float) -> dict[int, Span]:
    """The pit lane's span at each sample, from the entry to the exit."""
    if course.pit is None:
        return {}
    stations_m, offsets_m = course.road.trace(course.pit.points)
    beside = np.arange(round(stations_m[0] / step_m), round(stations_m[-1] / step_m) + 1)
    middles_m = np.interp(beside * step_m, np.maximum.accumulate(stations_m), offsets_m)
    half_m = float(course.pit.left_m.mean())
    return {
        at % len(line): (middle_m - half_m, middle_m + half_m)
        for at, middle_m in zip(beside.tolist(), middles_m.tolist(), strict=True)
    }


def _short_of_lane(left_m: float, right_m: float, lane: Span | None) -> Span:
    """The verge gives way to the pit lane, and the road does not."""
    if lane is None:
        return left_m, right_m
    if sum(lane) > 0:
        return left_m, min(right_m, max(lane[0], right_m - VERGE_M))
    return max(left_m, min(lane[1], left_m + VERGE_M)), right_m


def _gates(course: Course, step_m: float) -> dict[int, Span]:
    road, gates = course.road, course.gates
    at = road.index(gates.station_m)
    ends = ((np.stack((gates.left, gates.right)) - road.points[at]) / road.directions[at]).imag
    return {
        round(station_m / step_m): (min(span), max(span))
        for station_m, span in zip(gates.station_m.tolist(), ends.T.tolist(), strict=True)
    }


def _grid(track: Track) -> tuple[Spot, ...]:
    """Two staggered files, spaced in yards, since the cars' places would crowd the animals."""
    spots = []
    for place in range(MAX_SEATS):
        station_m = -(place + 1) * GRID_YARDS * track.yard_m
        left_m, right_m = track.sample_at(station_m).way
        spots.append(
            track.spot_at(station_m, left_m + (right_m - left_m) * (0.75, 0.25)[place % 2])
        )
    return tuple(spots)


def _doors(track: Track, lane: list[int]) -> tuple[Spot, ...]:
    middles = [
        track.spot_at(at * track.step_m, sum(track.samples[at].pit or ()) / 2) for at in lane
    ]
    inside = [spot for spot in middles if spot.zone == "pit"]
    return (inside[0], inside[-1]) if inside else ()
