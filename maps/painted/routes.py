"""The quickest way round a painted map for each car, as a line that it can drive."""

from copy import copy
from dataclasses import replace

import numpy as np
import shapely

from maps.course import Gates, Region
from maps.geometry.lap_samples import blurred, eased_down
from maps.painted.gates import severed
from maps.painted.lap_area import LapArea
from maps.painted.lattice import PaintedFloor, cheapest
from maps.road.centre_line import evenly
from maps.road.clearance import KEEP_OFF_M, WallIndex, tapered
from maps.road.racing_line import refined, straightest_offsets
from maps.road.route import Route
from maps.road.surface_costs import WORSE_FROM, SurfaceCosts
from rules.arrays import Flags, Floats, Ints, Points
from rules.cars.spec import CarSpec

WALL_SHY_M = 6.0
"""The search counts ground closer than this to a wall as slower."""
OFF_ROAD = 2.0
"""Unpainted ground beside a painted road counts as so many times slower."""
DRAFTS = ((7.0, 14.0), (5.0, 7.0))
"""The line is smoothed twice: its step each time, and how far it may move."""
SOLVER_STEPS = 24
STEP_M = 4.5
ROOM_M = 16.0
FEELER_M = 1.0
"""The ground beside a line is tried at this spacing."""
CLIP = 3
"""A line that is within so many feelers of better ground is only clipping the worse."""
WALL_SLACK_M = 1.6
GROUND_SLACK_M = 1.1
"""The line keeps this far from each kind of edge."""
FUNNEL = 0.1
OPENING = 0.3
"""Room closes in before a wall, and opens out after it, by at most this much a metre."""


class PaintedGround:
    def __init__(
        self, floor: PaintedFloor, way: LapArea, walls: WallIndex, gates: Gates, start: complex
    ) -> None:
        """`start` is the middle of the road on the finish line."""
        self._floor, self._way, self._walls = floor, way, walls
        self._underfoot = floor
        self._finish = complex(gates.left[0]), complex(gates.right[0])
        self._links, _, back, front = severed(way, gates.left[:1], gates.right[:1])
        middle = np.abs(way.lattice.points[front] - start).argmin()
        self._ends = int(front[middle]), int(back[middle])
        self._routes: dict[bytes, Route] = {}

    def round_pits(
        self, paving: Region, closed_off: shapely.Geometry, walls: WallIndex
    ) -> "PaintedGround":
        """The same ground with a pit lane, whose paving is felt but draws no racing line."""
        ground, way = copy(self), self._way
        spots = way.lattice.points
        free = ~shapely.contains_xy(closed_off, spots.real, spots.imag)
        ground._way, ground._walls = replace(way, honest=way.honest & free), walls
        ground._links = np.where(free[:, None] & free[self._links], self._links, way.lattice.own)
        ground._underfoot, ground._routes = self._floor.under(paving), {}
        return ground

    def surface_at(self, points: Points, station_m: Floats, offset_m: Floats) -> Ints:
        return self._underfoot.at(points)

    def route_for(self, car: CarSpec) -> Route:
        surface_costs = SurfaceCosts.of(car)
        key = surface_costs.s_per_m.tobytes() + surface_costs.change_s.tobytes()
        if key not in self._routes:
            self._routes[key] = self._smoothed(self._quickest(surface_costs), surface_costs)
        return self._routes[key]

    def _quickest(self, surface_costs: SurfaceCosts) -> Ints:
        """Ground beside a wall or slower ground costs more, which leaves room to smooth."""
        lattice, links = self._way.lattice, self._links
        own = surface_costs.s_per_m[lattice.surfaces]
        if self._way.keep_to_paint:
            own *= np.where(lattice.painted, 1, OFF_ROAD)
        s_per_m = (own + own[lattice.links].max(axis=1)) / 2
        s_per_m *= np.maximum(WALL_SHY_M / lattice.clear_m, 1)
        costs = s_per_m[links] * lattice.step_m
        costs += surface_costs.change_s[lattice.surfaces[:, None], lattice.surfaces[links]]
        return np.array(cheapest(lattice.graph(links, costs), *self._ends, np.inf))

    def _smoothed(self, spots: Ints, surface_costs: SurfaceCosts) -> Route:
        points = blurred(self._way.lattice.points[spots], 2)
        for step_m, reach_m in DRAFTS:
            line = evenly(points, step_m)
            by_walls = self._wall_room(line, reach_m) - WALL_SLACK_M
            by_ground = self._ground_room(line, surface_costs, reach_m) - GROUND_SLACK_M
            # Slower ground may push the line aside, but never into a wall on the other side.
            room = np.minimum(by_walls, np.maximum(by_ground, -by_walls[::-1]))
            left, right = tapered(room, line.step_m)
            points = refined(line.beside(straightest_offsets(line, -left, right, SOLVER_STEPS)))
        line = evenly(self._from_finish(points), STEP_M)
        by_walls = np.maximum(self._wall_room(line, ROOM_M), 0)
        by_walls = eased_down(by_walls, OPENING * line.step_m, FUNNEL * line.step_m)
        room = np.clip(self._ground_room(line, surface_costs, ROOM_M), 0, by_walls)
        return Route(line.points, *tapered(room, line.step_m))

    def _wall_room(self, line: Route, reach_m: float) -> Floats:
        return self._walls.room(line, reach_m + KEEP_OFF_M) - KEEP_OFF_M

    def _ground_room(self, line: Route, surface_costs: SurfaceCosts, reach_m: float) -> Floats:
        """Left and right, as far as slower ground or the edge of the way."""
        count = round(reach_m / FEELER_M)
        across_m = np.arange(-count, count + 1) * FEELER_M
        feelers = line.points[:, None] + 1j * line.directions[:, None] * across_m
        slowness = surface_costs.slowness[self._floor.at(feelers)]
        if self._way.keep_to_paint:
            slowness *= np.where(self._floor.painted(feelers), 1, OFF_ROAD)
        # Where the line only clips slower ground, it should leave it rather than spread over it.
        under = slowness[:, count - CLIP : count + CLIP + 1].min(axis=1, keepdims=True)
        spots = self._way.lattice.nearest(feelers)
        good = (slowness <= under * WORSE_FROM) & ((spots < 0) | self._way.honest[spots])
        return _nearest_run(good) * FEELER_M

    def _from_finish(self, points: Points) -> Points:
        left, right = self._finish
        across = (points - left) / (right - left)
        just_past = (across.imag <= 0) & (np.roll(across.imag, 1) > 0)
        return np.roll(points, -int(np.where(just_past, abs(across.real - 0.5), np.inf).argmin()))


def _nearest_run(good: Flags) -> Floats:
    """In each row, the run of flags nearest to the middle: how far it goes left, and right."""
    places = np.arange(good.shape[1]) - good.shape[1] // 2
    seed = places[np.where(good, np.abs(places), len(places)).argmin(axis=1)]
    seed = np.where(np.abs(seed) <= CLIP, seed, 0)[:, None]
    low = np.where(~good & (places < seed), places + 1, places[0]).max(axis=1)
    high = np.where(~good & (places > seed), places - 1, places[-1]).min(axis=1)
    return np.array([-low, high], float)
