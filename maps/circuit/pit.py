"""The pit lane: the author's, or else one beside the start straight."""

from dataclasses import dataclass

import numpy as np

from maps.checks.problems import Problems
from maps.circuit.bridges import Bridges
from maps.circuit.room import VERGE_M, Room, edges_of
from maps.course import Region, Wall
from maps.drawing import DrawnObject, MapDrawing
from maps.geometry.lap_samples import SIDES, apart, blurred, runs
from maps.geometry.shapes import area_of, area_within, line_through, simplified
from maps.geometry.spline import curve_through, distinct
from maps.road.centre_line import STEP_M
from maps.road.route import Route
from rules.arrays import Floats, Ints, Points
from rules.terrain import Surface

HALF_LANE_M = 4.5
ISLAND_M = 4.0
"""The gap between the road and the lane. The pit wall stands in the middle of it."""
TAPER_M = 60.0
LONGEST_M = 400.0
SHORTEST_DRAWN_M = 30.0
SITES_M = ((170.0, 130.0), (130.0, 35.0))
"""The shortest stretch for a lane and its tightest radius: a straight, or failing that a bend."""
BUILDINGS_M = 30.0
"""More room than this beyond the lane does not make a side any better."""
NOSE_SAMPLES = 2


@dataclass(frozen=True, eq=False)
class Pit:
    lane: Route
    side: int
    samples: Ints
    """The samples of the road beside the lane, in driving order."""
    offsets_m: Floats
    """The offset from each of those samples to the lane's middle, positive on the lane's side."""

    def turned_round(self, road: Route) -> "Pit":
        """The same lane for traffic that goes the other way: its exit is now its entry."""
        samples = -self.samples[::-1] % len(road)
        return Pit(self.lane.turned_round(), 1 - self.side, samples, self.offsets_m[::-1])


def lay_pit(
    road: Route, room: Room, bridges: Bridges, drawing: MapDrawing, problems: Problems
) -> Pit | None:
    """The pit lane, or None if no stretch has room for one."""
    drawn = _drawn(road, room, drawing.pit, problems) if drawing.pit else None
    derived = (_derived(road, room, bridges, drawing, needs_m) for needs_m in SITES_M)
    return drawn or next(filter(None, derived), None)


def pit_walls(road: Route, pit: Pit) -> list[Wall]:
    """The walls stand in line with the traffic and clear of both ways, with tyres on the nose."""
    edge_m = edges_of(road)[pit.side]
    parted = np.zeros(len(road), dtype=np.bool_)
    parted[pit.samples] = pit.offsets_m - HALF_LANE_M - edge_m[pit.samples] > 0.95 * ISLAND_M
    line = road.beside(SIDES[pit.side] * (edge_m + ISLAND_M / 2))
    walls = []
    for samples in runs(parted):
        if len(samples) > 3 * NOSE_SAMPLES:
            walls.append(Wall(line[samples[[0, NOSE_SAMPLES]]], "tyres"))
            walls.append(Wall(simplified(line[samples[NOSE_SAMPLES:]], 0.1), "concrete"))
    return walls


def pit_apron(road: Route, pit: Pit) -> Region:
    """The lane, and the ground between it and the road as far as the pit wall's island goes."""
    edge_m = edges_of(road)[pit.side, pit.samples]
    middle, across = road.points[pit.samples], road.directions[pit.samples] * 1j * SIDES[pit.side]
    outer_m = np.clip(pit.offsets_m, edge_m, edge_m + ISLAND_M + 1)
    island = area_within(
        np.append(middle + across * (edge_m - 1), (middle + across * outer_m)[::-1])
    )
    lane = line_through(pit.lane.points).buffer(HALF_LANE_M, cap_style="flat")
    return Region(Surface.PAVEMENT, area_of(lane.union(island)))


def lane_through(points: Points) -> Route:
    half_m = np.full(len(points), HALF_LANE_M)
    return Route.through(points, half_m, half_m, STEP_M, closed=False)


def _derived(
    road: Route, room: Room, bridges: Bridges, drawing: MapDrawing, needs_m: tuple[float, float]
) -> Pit | None:
    (shortest_m, radius_m), edges_m = needs_m, edges_of(road)
    spare_m = room.any_m - (edges_m + ISLAND_M + 2 * HALF_LANE_M + VERGE_M)
    free = (np.abs(blurred(road.curvature, 4)) < 1 / radius_m) & ~bridges.walled_in
    infield = int(road.curvature.sum() > 0)
    sites = [
        (side, _nearest_start(road, run))
        for side in (infield, 1 - infield)
        for run in runs(free & (spare_m[side] >= 0))
        if len(run) * road.step_m >= shortest_m
    ]

    def merit(site: tuple[int, Ints]) -> float:
        """A site's worth in metres of lane, rounded so that the infield wins a near tie."""
        to_start_m = int(apart(site[1], 0, len(road)).min()) * road.step_m
        buildings_m = float(np.minimum(spare_m[site], BUILDINGS_M).mean())
        return round((len(site[1]) * road.step_m + 5 * buildings_m - 2 * to_start_m) / 20)

    pits = (_beside(road, *site) for site in sorted(sites, key=merit, reverse=True))
    return next((pit for pit in pits if not obstructed(pit, [w for _, w in drawing.walls])), None)


def obstructed(pit: Pit, walls: list[Wall]) -> bool:
    lane = line_through(pit.lane.points)
    return any(lane.dwithin(line_through(wall.points), HALF_LANE_M) for wall in walls)


def _nearest_start(road: Route, run: Ints) -> Ints:
    """As much of a straight as a pit lane needs, most of it beside the grid."""
    count = min(len(run), round(min(LONGEST_M, road.length_m / 2) / road.step_m))
    if len(run) == len(road):
        run = np.roll(run, len(run) // 2)
    line = int(apart(run, 0, len(road)).argmin())
    start = min(max(line - round(0.6 * count), 0), len(run) - count)
    return run[start : start + count]


def _beside(road: Route, side: int, samples: Ints) -> Pit:
    along_m = np.arange(len(samples)) * road.step_m
    part = np.minimum(np.minimum(along_m, along_m[::-1]) / TAPER_M, 1)
    edge_m = edges_of(road)[side, samples]
    joined_m, parted_m = np.abs(edge_m - HALF_LANE_M), edge_m + ISLAND_M + HALF_LANE_M
    offsets_m = joined_m + (parted_m - joined_m) * part**2 * (3 - 2 * part)
    points = road.points[samples] + road.directions[samples] * 1j * SIDES[side] * offsets_m
    return Pit(lane_through(points), side, samples, offsets_m)


def drawn_lane(road: Route, drawn: DrawnObject, problems: Problems) -> Route | None:
    """The author's line, smoothed and turned to run the way that the road does."""
    points = distinct(drawn.points, closed=False)
    if not SHORTEST_DRAWN_M <= np.abs(np.diff(points)).sum() <= road.length_m:
        cause = f"a `pit` must be at least {SHORTEST_DRAWN_M:.0f} m long, and shorter than the lap"
        problems.ignore(drawn.source, cause)
        return None
    lane = lane_through(curve_through(points, closed=False))
    stations_m, _ = road.trace(lane.points)
    return lane_through(lane.points[::-1]) if stations_m[-1] < stations_m[0] else lane


def _drawn(road: Route, room: Room, drawn: DrawnObject, problems: Problems) -> Pit | None:
    if (lane := drawn_lane(road, drawn, problems)) is None:
        return None
    stations_m, offsets_m = road.trace(lane.points)
    side = int(offsets_m.mean() > 0)
    offsets_m = offsets_m * SIDES[side]
    at = np.arange(round(stations_m[0] / road.step_m), round(stations_m[-1] / road.step_m) + 1)
    samples = at % len(road)
    beside_m = np.interp(at * road.step_m, np.maximum.accumulate(stations_m), offsets_m)
    edge_m = edges_of(road)[side, samples]
    room_m = np.maximum(room.any_m[side, samples], edge_m + VERGE_M)
    too_short = len(samples) < SHORTEST_DRAWN_M / road.step_m / 2
    if (np.abs(beside_m) > edge_m + HALF_LANE_M)[[0, -1]].any():
        problems.ignore(drawn.source, "the `pit` must start and end on the road")
    elif too_short or (beside_m + HALF_LANE_M + VERGE_M > room_m).any():
        cause = "the `pit` must run beside the road, without cutting a corner or nearing another"
        problems.ignore(drawn.source, f"{cause} stretch")
    else:
        return Pit(lane, side, samples, beside_m)
    return None
