"""Where a painted map's pit lane goes: on the author's line, or else beside a straight."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
import shapely

from maps.checks.problems import Problems
from maps.circuit.pit import HALF_LANE_M, ISLAND_M, TAPER_M, drawn_lane, lane_through
from maps.course import Course
from maps.drawing import DrawnObject
from maps.geometry.lap_samples import SIDES, apart, eased_down
from maps.geometry.shapes import as_spots, line_through, unit
from maps.painted.gates import ABREAST_M
from maps.painted.lap_area import TOLLS, LapArea
from maps.road.clearance import WallIndex
from maps.road.route import Route
from maps.scenery.artwork import Artwork
from maps.scenery.terrain import Terrain
from rules.arrays import Flags, Floats, Ints, Points
from rules.terrain import Surface

PARTED_M = HALF_LANE_M + ISLAND_M
"""From the road's edge to the middle of the lane, where the pit wall stands between them."""
LEAST_ROAD_M = 2.0
"""A drawn lane leaves the road this much on its side of the centre line."""
LEAST_PARTED_M = 40.0
LENGTHS_M = (330.0, 270.0, 220.0, 180.0, 140.0)
TRY_EVERY = 3
MOST_TRIED = 60
REACH_M = 60.0
OTHER_ROUTES_M = 150.0
FEELER_M = 2.0
OPEN_EDGE_M = 16.0
"""In open country, with nothing to mark the road's edge, it is taken to be this far out."""
DEPTHS_M = np.arange(4.0, 37.0, 4.0)
"""From the road's edge to beyond the garages, and the brow of the cliff behind them."""
RAGGED_M = 14.0
"""The most that the edge beside a lane may wander."""
TIGHTEST_M = 70.0
RUN_IN_M = 60.0
SOFT_SHARE = 0.25
"""Beside more slow ground than this, a paved lane would be a short cut."""
SHORTEST_SHARE = 0.85
"""So it would be with less than this share of the road's length."""


class Roadside:
    """What lies beside the way, in the map's own direction, so that both ways share one lane."""

    def __init__(self, course: Course, way: LapArea, walls: WallIndex) -> None:
        road = course.forward.road
        self.road = Route(road.points, road.left_m, road.right_m)
        self._course, self._way = course, way
        self._stations_m = np.arange(len(road)) * road.step_m * (-1 if course.reverse else 1)
        out_m = np.arange(0, OTHER_ROUTES_M, FEELER_M)
        feelers = road.points[:, None] + (1j * road.directions * SIDES)[..., None] * out_m
        wall_m = walls.room(self.road, REACH_M)
        self.edge_m = np.minimum(wall_m, self._paint_m(feelers, wall_m))
        """Left and right, as far as a wall or the end of the painted road."""
        beyond = out_m > wall_m[..., None] + 2 * way.lattice.pitch_m
        abreast = self._is_abreast(feelers, self._stations_m[:, None])
        walled = (wall_m < REACH_M - 1)[..., None]
        self._split: Flags = np.asarray((beyond & abreast & walled).any(axis=(0, 2)))
        self._soft = TOLLS[course.board.floor_at(road.points)] > 1
        fixed = [wall.points for wall in course.walls if wall.drawn]
        fixed += [cliff.points for cliff in course.cliffs if cliff.ledge]
        self._fixed = shapely.STRtree([line_through(points) for points in fixed])

    def drawn(self, drawn: DrawnObject, problems: Problems) -> Route | None:
        road = self.road
        if (lane := drawn_lane(road, drawn, problems)) is None:
            return None
        stations_m, offsets_m = road.trace(lane.points)
        side = int(offsets_m.mean() > 0)
        samples, out_m = road.index(stations_m), offsets_m * SIDES[side]
        room_m = np.stack((road.left_m, road.right_m))[(offsets_m > 0).astype(np.intp), samples]
        ends = self._way.lattice.nearest(lane.points[[0, -1]])
        span_m = stations_m[-1] - stations_m[0]
        if (ends < 0).any() or (np.abs(offsets_m) > room_m + HALF_LANE_M)[[0, -1]].any():
            cause = "must start and end on the way"
        elif lane.length_m < SHORTEST_SHARE * span_m or self._meets_another(lane, samples, side):
            cause = "must run beside the way, without cutting a corner or nearing another stretch"
        elif (out_m >= PARTED_M + LEAST_ROAD_M).sum() * lane.step_m < LEAST_PARTED_M:
            apart_m = PARTED_M + LEAST_ROAD_M
            cause = f"must keep {apart_m:g} m from the middle of the way for {LEAST_PARTED_M:g} m"
        elif self._soft[samples].mean() > SOFT_SHARE:
            cause = "would be a short cut past slow ground; draw it by pavement, grass or gravel"
        elif self._is_blocked(lane.points, HALF_LANE_M):
            cause = "is blocked by a wall, or by a step of two levels"
        else:
            return lane
        problems.ignore(drawn.source, f"the `pit` {cause}")
        return None

    def derived(self) -> Route | None:
        """It lies beyond the edge of the way, so that it takes nothing from the race."""
        sites = [site for length_m in LENGTHS_M for site in self._sites(length_m)]
        sites.sort(key=lambda site: -round(site[0], 3))
        for _, side, samples, edge in sites[:MOST_TRIED]:
            lane = self._beside(side, samples, edge)
            if not self._is_blocked(lane.beside(SIDES[side] * HALF_LANE_M), 3 * HALF_LANE_M):
                return lane
        return None

    def _paint_m(self, feelers: Points, wall_m: Floats) -> Floats:
        board = self._course.board
        cells = board.cells_at(feelers[..., : round(REACH_M / FEELER_M)])
        surfaces = board.surface_of(*cells)
        unpainted = ~board.is_painted(*cells) & (surfaces != Surface.WALL) & self._way.keep_to_paint
        is_open = wall_m > REACH_M - 1
        ends = unpainted | ((surfaces != surfaces[..., :1]) & is_open[..., None])
        unmarked_m = np.where(is_open, OPEN_EDGE_M, np.inf)
        return np.where(ends.any(axis=-1), ends.argmax(axis=-1) * FEELER_M, unmarked_m)

    def _is_abreast(self, points: Points, station_m: Floats) -> Flags:
        way, spots = self._way, self._way.lattice.nearest(points)
        near = np.abs(way.ahead_m(way.station_m[spots], station_m)) < ABREAST_M
        return np.asarray(near & (spots >= 0))

    def _is_foreign(self, rays: Points, samples: Ints) -> Flags:
        """Which rays, from the road outward, come to another stretch or out of the rock again."""
        board = self._course.board
        rock = board.surface_of(*board.cells_at(rays)) == Surface.WALL
        spots = self._way.lattice.nearest(rays)
        ground = (spots >= 0) & ~np.isnan(self._way.station_m[spots])
        elsewhere = ~self._is_abreast(rays, self._stations_m[samples, None])
        behind_rock = np.cumsum(rock, axis=-1) > 2
        return np.asarray((ground & (elsewhere | behind_rock)).any(axis=-1))

    def _meets_another(self, lane: Route, samples: Ints, side: int) -> bool:
        outward = 1j * lane.directions * SIDES[side]
        rays = lane.points[:, None] + outward[:, None] * DEPTHS_M[DEPTHS_M < 5 * HALF_LANE_M]
        return bool(self._is_foreign(rays, samples).any())

    def _is_blocked(self, line: Points, within_m: float) -> bool:
        return bool(len(self._fixed.query(line_through(line), "dwithin", within_m)))

    def _on_art(self, points: Points) -> Flags:
        art = Artwork(replace(self._course, document=Terrain(self._course).art_over))
        spots = as_spots(points.ravel())
        taken = art.on_tiles(spots, 0.0)
        taken[shapely.STRtree(art.pictures()).query(spots, "dwithin", DEPTHS_M[0])[0]] = True
        return np.asarray(taken.reshape(points.shape).any(axis=-1))

    @cached_property
    def _land(self) -> tuple[Points, Flags, Flags]:
        """On each side: the edge, where the land behind it is taken, and where that has art."""
        road = self.road
        outward = 1j * road.directions * SIDES
        edge = road.points + outward * self.edge_m
        rays = edge[..., None] + outward[..., None] * DEPTHS_M
        return edge, self._is_foreign(rays, np.arange(len(road))), self._on_art(rays[..., 1::2])

    def _sites(self, length_m: float) -> Iterator[tuple[float, int, Ints, Points]]:
        """Each has its worth in metres of lane, its side, its samples and a smooth edge."""
        road, (edges, taken, art) = self.road, self._land
        if length_m > road.length_m / 3:
            return
        count, run_in = round(length_m / road.step_m), round(RUN_IN_M / road.step_m)
        starts = np.arange(0, len(road), TRY_EVERY)[:, None]
        samples = (starts + np.arange(count)) % len(road)
        run_up = (starts + np.arange(-run_in, count + run_in)) % len(road)
        to_line_m = apart(samples[:, count // 2], 0, len(road)).astype(float) * road.step_m
        bent = np.abs(np.angle(road.directions[run_up] / road.directions[samples[:, [count // 2]]]))
        unsure: Floats = (self._split + self._soft / 4)[run_up].mean(axis=1)
        worth_m: Floats = 1.5 * length_m - 0.5 * to_line_m - 60 * bent.max(axis=1) - 1500 * unsure
        powers = np.vander(np.linspace(-1, 1, count), 3)
        for side in (0, 1):
            terms = edges[side, samples] @ np.linalg.pinv(powers).T
            curve = terms @ powers.T
            outward = 1j * SIDES[side] * unit(np.gradient(curve, axis=1))
            astray_m = ((edges[side, samples] - curve) * outward.conj()).real
            ragged_m = np.ptp(astray_m, axis=1)
            bend = 2 * np.abs((terms[:, 0] * terms[:, 1].conj()).imag)
            fits: Flags = (ragged_m < RAGGED_M) & (bend * TIGHTEST_M < np.abs(terms[:, 1]) ** 3)
            fits &= 2 * np.abs(terms[:, 1]) > SHORTEST_SHARE * length_m
            fits &= ~taken[side, samples].any(axis=1)
            fits &= self._soft[samples].mean(axis=1) <= SOFT_SHARE
            merit: Floats = worth_m - 12 * ragged_m - 300 * art[side, samples].max(axis=1)
            smooth = curve + outward * astray_m.max(axis=1, keepdims=True)
            for at in fits.nonzero()[0].tolist():
                yield float(merit[at]), side, samples[at], smooth[at]

    def _beside(self, side: int, samples: Ints, edge: Points) -> Route:
        """Each end lies on the road, clear of the edge for as far as a car needs to line up."""
        road = self.road
        room_m = np.minimum(self.edge_m, np.stack((road.left_m, road.right_m)))[side]
        joined_m = np.maximum(eased_down(room_m, 0.5, 0.5) - HALF_LANE_M - 1, 0)
        joined = road.beside(SIDES[side] * joined_m)[samples[[0, -1]]]
        outward = 1j * SIDES[side] * unit(np.gradient(edge))
        ends_m = ((joined - edge[[0, -1]]) * outward[[0, -1]].conj()).real
        along_m = np.arange(len(samples)) * road.step_m
        part = np.minimum(np.minimum(along_m, along_m[::-1]) / min(TAPER_M, along_m[-1] / 4), 1)
        from_m = np.where(along_m < along_m[::-1], *ends_m)
        offsets_m = from_m + (PARTED_M - from_m) * part**2 * (3 - 2 * part)
        return lane_through(edge + outward * offsets_m)
