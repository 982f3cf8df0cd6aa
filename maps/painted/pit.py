"""Adds a pit lane to a finished painted course: paving, walls, and a cutting through any rock.

The lap, its gates' places and the AI's lines are those of the course without it.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from maps.checks.problems import Problems
from maps.circuit.pit import HALF_LANE_M, ISLAND_M, NOSE_SAMPLES
from maps.course import WALL_RADIUS_M, Cliff, Course, Gates, Region, Wall
from maps.drawing import MapDrawing
from maps.geometry.lap_samples import SIDES, backwards, blurred, eased_down, runs
from maps.geometry.shapes import area_of, area_within, as_points, as_xy, line_through, simplified
from maps.painted.lap_area import VERGE_M, PaintedRoad
from maps.painted.pit_site import LEAST_ROAD_M, PARTED_M, Roadside
from maps.painted.routes import PaintedGround
from maps.road.clearance import WallIndex
from maps.road.route import Route
from maps.scenery.kinds import SIZES_M, PropKind
from maps.scenery.pits import BOX_LENGTH_M, GARAGE_WALL_M, LIMIT_MARGIN_M, pit_row
from rules.arrays import Flags, Floats, Points
from rules.terrain import Surface

PIT_WALL_M = HALF_LANE_M + ISLAND_M / 2
"""From the middle of the lane."""
WIDEST_ISLAND_M = 26.0
"""Rock between the road and a lane that is further from it than this is left standing."""
OVERLAP_M = 2.0
"""The cutting reaches this far into the way, so that no sliver of rock is left."""
ROUNDING_M = 8.0
OPENING = 0.5
"""Where a lane narrows the road, it widens again by this much a metre."""


def with_pit_lane(
    course: Course,
    road: PaintedRoad,
    ground: PaintedGround,
    walls: WallIndex,
    drawing: MapDrawing,
    problems: Problems,
) -> Course:
    """`road`, `ground` and `walls` are the course's own. With no room for a lane, it is itself."""
    roadside = Roadside(course, road.way, walls)
    lane = (roadside.drawn(drawing.pit, problems) if drawing.pit else None) or roadside.derived()
    if lane is None:
        return course
    works = _Works(roadside, lane)
    built = [*works.pit_walls(reverse=course.reverse), *works.garage_walls()]
    paving = Region(Surface.PAVEMENT, area_of(works.paving()))
    cliffs = tuple(part for cliff in course.cliffs for part in _cut_back(cliff, paving.shape))
    left_m, right_m = backwards(works.edges_m) if course.reverse else works.edges_m
    lane = lane.turned_round() if course.reverse else lane
    road = replace(road, left_m=left_m, right_m=right_m)
    return replace(
        course,
        road=road,
        ground=ground.round_pits(paving, works.closed_off(), WallIndex([*course.walls, *built])),
        runoff=(paving,),
        cliffs=cliffs,
        walls=(*course.barriers, *built, *(cliff.wall for cliff in cliffs)),
        gates=_across(course.gates, road, lane),
        pit=lane,
        before_pit=lambda: course,
    )


class _Works:
    """What is built along a lane. Offsets are from its middle, and positive away from the road."""

    def __init__(self, roadside: Roadside, lane: Route) -> None:
        road = roadside.road
        stations_m, offsets_m = road.trace(lane.points)
        side = int(offsets_m.mean() > 0)
        self._lane, self._sign = lane, float(SIDES[side, 0])
        out_m, samples = offsets_m * self._sign, road.index(stations_m)
        self._gap_m = out_m - eased_down(roadside.edge_m[side], 0.3, 0.3)[samples]
        """How far the lane is beyond the edge of the way. A drawn one may lie within it."""
        beyond_m = out_m - roadside.edge_m[side, samples]
        if np.median(beyond_m) >= PARTED_M - 1:
            parted = beyond_m > PARTED_M - 1
        else:
            parted = out_m > np.median(out_m) - PIT_WALL_M
        self._parted: Flags = parted & (out_m >= PARTED_M + LEAST_ROAD_M)
        self._parted[[0, -1]] = False
        island_m = np.full(len(road), VERGE_M)
        np.minimum.at(island_m, samples[self._parted], out_m[self._parted] - PARTED_M)
        island_m = eased_down(island_m, OPENING * road.step_m, OPENING * road.step_m)
        self.edges_m = np.stack((road.left_m, road.right_m))
        """The road's, left and right, which beside the pit wall end at its island."""
        self.edges_m[side] = np.minimum(self.edges_m[side], island_m)
        boxes_m = pit_row(Route(road.points, *self.edges_m), lane).stations_m
        along_m = np.arange(len(lane)) * lane.step_m
        near_m = np.abs(along_m[:, None] - boxes_m).min(axis=1, initial=np.inf)
        self._garaged: Flags = near_m < BOX_LENGTH_M / 2 + lane.step_m
        self._limited: Flags = near_m < LIMIT_MARGIN_M

    def pit_walls(self, *, reverse: bool) -> Iterator[Wall]:
        """Each has tyres on the nose that meets the traffic."""
        for samples in runs(self._parted):
            line = self._line(-PIT_WALL_M)[samples[::-1] if reverse else samples]
            if len(line) > 3 * NOSE_SAMPLES:
                yield Wall(line[[0, NOSE_SAMPLES]], "tyres")
                yield Wall(simplified(line[NOSE_SAMPLES:], 0.1), "concrete")

    def garage_walls(self) -> Iterator[Wall]:
        for ring in shapely.get_rings(shapely.get_parts(self._garages())):
            yield Wall(simplified(as_points(ring), 0.1), "concrete")

    def paving(self) -> BaseGeometry:
        inner_m = np.where(self._gap_m < WIDEST_ISLAND_M, self._gap_m + OVERLAP_M, 0)
        least_m = np.where(self._parted, PIT_WALL_M + WALL_RADIUS_M, HALF_LANE_M)
        inner_m = blurred(np.maximum(inner_m, least_m), 2)
        paved = self._band(-inner_m, GARAGE_WALL_M) | self._garages().buffer(WALL_RADIUS_M)
        return paved.buffer(ROUNDING_M).buffer(-ROUNDING_M).simplify(0.1)

    def closed_off(self) -> BaseGeometry:
        """Where no racing line may go."""
        lane = self._band(-PARTED_M, GARAGE_WALL_M, self._parted)
        limited = self._band(-PIT_WALL_M, GARAGE_WALL_M, self._limited)
        return lane | limited | self._garages().buffer(OVERLAP_M)

    def _garages(self) -> BaseGeometry:
        back_m = GARAGE_WALL_M + SIZES_M[PropKind.GARAGE][1] + 2
        return self._band(GARAGE_WALL_M, back_m, self._garaged)

    def _line(self, offset_m: Floats | float) -> Points:
        return self._lane.beside(self._sign * offset_m)

    def _band(
        self, from_m: Floats | float, to_m: float, where: Flags | None = None
    ) -> BaseGeometry:
        near, far = self._line(from_m), self._line(to_m)
        stretches = [np.arange(len(near))] if where is None else runs(where)
        outlines = (np.append(near[each], far[each][::-1]) for each in stretches if len(each) > 1)
        return shapely.union_all([shapely.Polygon(), *map(area_within, outlines)])


def _cut_back(cliff: Cliff, cutting: BaseGeometry) -> Iterator[Cliff]:
    """The ring, or the rings that it becomes, with the lower ground still on the right."""
    if cliff.ledge or not line_through(cliff.points).intersects(cutting):
        yield cliff
        return
    holds_floor = shapely.LinearRing(as_xy(cliff.points)).is_ccw
    inside = area_within(cliff.points)
    cut = area_of(inside | cutting if holds_floor else inside - cutting)
    cut = shapely.orient_polygons(cut, exterior_cw=not holds_floor)
    for ring in shapely.get_rings(shapely.get_parts(cut)):
        if ring.length > ROUNDING_M:
            yield Cliff(as_points(ring), ledge=False)


def _across(gates: Gates, road: Route, lane: Route) -> Gates:
    """Each gate beside the lane reaches over it."""
    stations_m, _ = road.trace(lane.points)
    from_m = (gates.station_m - stations_m[0] + PARTED_M) % road.length_m
    left, right = gates.left.copy(), gates.right.copy()
    for gate in (from_m < stations_m[-1] - stations_m[0] + 2 * PARTED_M).nonzero()[0]:
        span = right[gate] - left[gate]
        local = (lane.points - left[gate]) / span
        share, spare = local[np.abs(local.imag).argmin()].real, PARTED_M / abs(span)
        right[gate] = left[gate] + span * max(share + spare, 1)
        left[gate] += span * min(share - spare, 0)
    return replace(gates, left=left, right=right)
