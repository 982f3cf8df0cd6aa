"""Where a course's lamps stand at night, and the pools of light that they throw."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import shapely

from maps.course import Course
from maps.geometry.shapes import as_spots, distances_along, unit
from maps.road.route import Route
from maps.scenery.bends import edge_m
from maps.scenery.kinds import PropKind
from maps.scenery.land import Land
from maps.scenery.landscape import Landscape
from maps.scenery.props import Prop, footprints
from rules.arrays import Floats, Points
from rules.terrain import Surface

FLOOD, COOL, WARM, SODIUM, FIRE = np.array(
    [[1.0, 0.87, 0.52], [0.9, 0.9, 0.75], [1.0, 0.74, 0.32], [1.0, 0.58, 0.12], [1.0, 0.45, 0.05]]
)
"""They add to the blue of the night, so even the whitest is short of blue."""
MAST_EVERY_M = 52.0
"""Along a circuit the masts stand on each side in turn."""
CLIFF_MAST_EVERY_M = 90.0
BEHIND_BARRIER_M = (2.6, 5.0, 8.0, 11.0)
"""A mast stands at the first of these that has room."""
BEHIND_CLIFF_M, OPEN_VERGE_M = 6.0, 26.0
SIGNS, CLEAR_OF_SIGNS_M = (PropKind.BOARD, PropKind.HOARDING), 3.0
CLIFF_THROW_M = 28.0
FURTHEST_FROM_ROAD_M = 150.0
THROW = ((0.1, 0.2, 0.3), (0.33, 0.3, 0.26), (0.62, 0.4, 0.22))
"""A mast's fan of light, as pools: where each lies and its radius, as shares of the way to where
the mast aims, and its power."""
AIMED_RADIUS_M, AIMED_POWER = 14.0, 0.72
STRIP_RADIUS_M, STRIP_POWER = 3.2, 0.3
"""A strip of light shows every wall that is not a cliff."""
ROAD_POWER, WAY_POWER, PIT_POWER = 0.34, 0.2, 0.7
"""The least light on a circuit's road, along the middle of a painted way, and in the pit lane."""
RUNOFF_LAMP, RUNOFF_STEP_M = np.array([0.13, 0.07, 0.0]), 7.0
CLIFF_MAST_POWER = 0.85
"""Painted ground is paler than tarmac."""
PROP_LAMPS = {
    PropKind.GARAGE: 0.5 * COOL,
    PropKind.PADDOCK: 0.3 * WARM,
    PropKind.BOARD: 0.8 * COOL,
    PropKind.STAND: 0.7 * FLOOD,
    PropKind.MARSHAL: 0.7 * WARM,
    PropKind.HOARDING: 0.65 * COOL,
    PropKind.SPECTATORS: 0.6 * WARM,
    PropKind.CAMP: 0.75 * FIRE,
    PropKind.CAR_PARK: 0.55 * SODIUM,
    PropKind.HELIPAD: 0.5 * COOL,
    PropKind.BOAT: 0.7 * WARM,
    PropKind.BANDSTAND: 0.6 * WARM,
    PropKind.TENNIS_COURT: 0.55 * COOL,
    PropKind.ADOBE: 0.6 * FIRE,
    PropKind.RINK: 0.5 * COOL,
    PropKind.FOUNTAIN: 0.6 * COOL,
    PropKind.CAFE: 0.6 * WARM,
    PropKind.DOME: 0.55 * FLOOD,
    PropKind.PIER: 0.55 * WARM,
    PropKind.LIGHTHOUSE: 0.8 * FLOOD,
    PropKind.VILLA: 0.5 * WARM,
    PropKind.BARN: 0.45 * SODIUM,
}
HOMES = (PropKind.TOWNHOUSE, PropKind.CHALET)
PORCH_LAMP, PORCH_RADIUS_M = 0.9 * WARM, 4.5
WIDEST_PROP_POOL_M = 9.0


class Pools(NamedTuple):
    """Round pools, each fading as a bell curve. At its radius one has a third of its power."""

    centres: Points
    radii_m: Floats
    colours: Floats
    """What each adds, at its centre, to the gain of red, green and blue."""

    @staticmethod
    def of(centres: Points, radii_m: Floats | float, colour: Floats) -> "Pools":
        count = len(centres)
        return Pools(centres, np.full(count, radii_m), np.broadcast_to(colour, (count, 3)))

    @staticmethod
    def joined(some: Iterable["Pools"]) -> "Pools":
        return Pools(*map(np.concatenate, zip(*some, strict=True)))


class Masts(NamedTuple):
    feet: Points
    aims: Points
    power: float = 1.0


def masts_of(course: Course, landscape: Landscape | None) -> Masts:
    """They stand behind the walls, where there are any, and aim at the road."""
    if landscape:
        return _behind_barriers(course.forward.road, landscape)
    return _on_cliffs(course) if course.cliffs else _in_the_open(course.forward)


def course_pools(course: Course, masts: Masts) -> Pools:
    """The masts' pools, and enough light between them to race by."""
    pools = [_along(course.road, FLOOD * (WAY_POWER if course.painted else ROAD_POWER))]
    if course.pit:
        pools.append(_along(course.pit, COOL * PIT_POWER))
    for wall in course.barriers:
        along_m = distances_along(wall.points)
        centres = np.interp(np.arange(0, along_m[-1] + 1, STRIP_RADIUS_M), along_m, wall.points)
        pools.append(Pools.of(centres, STRIP_RADIUS_M, COOL * STRIP_POWER / np.sqrt(np.pi)))
    throws, colour = masts.aims - masts.feet, FLOOD * masts.power
    pools.append(Pools.of(masts.aims, AIMED_RADIUS_M, colour * AIMED_POWER))
    for out, radius, power in THROW:
        pools.append(Pools.of(masts.feet + throws * out, np.abs(throws) * radius, colour * power))
    return Pools.joined(pools)


def runoff_pools(road: Route, land: Land) -> Iterator[Pools]:
    """A low, warm light between the road and its barriers: in moonlight, gravel is grey."""
    every = max(round(RUNOFF_STEP_M / road.step_m), 1)
    for side, barrier_m in land.barrier_m.items():
        half_m = (barrier_m - edge_m(road, side)) / 2
        centres = road.beside(side * (barrier_m - half_m))[::every]
        radii_m = np.maximum(half_m[::every], RUNOFF_STEP_M)
        yield _band(centres, radii_m, every * road.step_m, RUNOFF_LAMP)


def prop_pools(props: Iterable[Prop]) -> Iterator[Pools]:
    """A row of lamps down the length of each that is lit, and one at the door of most houses."""
    for prop in props:
        if prop.kind in PROP_LAMPS:
            radius_m = min(max(0.6 * prop.depth_m, 3.0), WIDEST_PROP_POOL_M)
            count = max(round(prop.length_m / radius_m / 1.7), 1)
            along_m = ((np.arange(count) + 0.5) / count - 0.5) * prop.length_m
            yield Pools.of(prop.centre + prop.heading * along_m, radius_m, PROP_LAMPS[prop.kind])
        elif prop.kind in HOMES and prop.number % 3:
            door = prop.centre - prop.heading * 1j * (prop.depth_m / 2 + 1)
            yield Pools.of(np.array([door]), PORCH_RADIUS_M, PORCH_LAMP)


def _along(route: Route, colour: Floats) -> Pools:
    """A band of light, a little wider than the route."""
    radii_m = 0.7 * (route.left_m + route.right_m) + 2
    every = max(int(radii_m.min() / route.step_m), 1)
    return _band(route.points[::every], radii_m[::every], every * route.step_m, colour)


def _band(centres: Points, radii_m: Floats, apart_m: float, colour: Floats) -> Pools:
    """Pools in a row that add up to `colour` all along it."""
    return Pools(centres, radii_m, colour * apart_m / (radii_m[:, None] * np.sqrt(np.pi)))


def _mast_stations(road: Route) -> tuple[Points, Points, Floats]:
    """Evenly spaced points of the road, the way to the right at each, and their stations."""
    count = 2 * max(round(road.length_m / MAST_EVERY_M / 2), 1)
    stations_m = (np.arange(count) + 0.25) * road.length_m / count
    samples = road.index(stations_m)
    return road.points[samples], road.directions[samples] * 1j, stations_m


def _behind_barriers(road: Route, landscape: Landscape) -> Masts:
    land, (aims, right, stations_m) = landscape.land, _mast_stations(road)
    samples, on_right = road.index(stations_m), np.arange(len(aims)) % 2 == 0
    out_m = np.where(on_right, land.barrier_m[1][samples], -land.barrier_m[-1][samples])
    signs = shapely.STRtree(footprints([prop for prop in landscape.props if prop.kind in SIGNS]))
    feet = np.full(len(aims), np.nan, complex)
    for behind_m in reversed(BEHIND_BARRIER_M):
        tried = aims + right * (out_m + np.sign(out_m) * behind_m)
        free = land.is_free(as_spots(tried))
        free[signs.query(as_spots(tried), "dwithin", CLEAR_OF_SIGNS_M)[0]] = False
        feet[free] = tried[free]
    stands = ~np.isnan(feet)
    return Masts(feet[stands], aims[stands])


def _on_cliffs(course: Course) -> Masts:
    lines = [cliff.points for cliff in course.cliffs if not cliff.ledge]
    edges, inward = np.concatenate([np.empty((2, 0), complex), *map(_spaced, lines)], axis=1)
    feet, board = edges - inward * BEHIND_CLIFF_M, course.board
    to_road_m = np.abs(feet[:, None] - course.road.points[::8]).min(axis=1)
    kept = (board.surface_of(*board.cells_at(feet)) == Surface.WALL) & (
        to_road_m < FURTHEST_FROM_ROAD_M
    )
    return Masts(feet[kept], (feet + inward * CLIFF_THROW_M)[kept], CLIFF_MAST_POWER)


def _spaced(cliff: Points) -> Points:
    """A row of points along a cliff, and a row of the ways from them to the lower ground."""
    along_m = distances_along(cliff)
    at_m = np.arange(CLIFF_MAST_EVERY_M / 2, along_m[-1], CLIFF_MAST_EVERY_M)
    before, here, after = (np.interp(at_m + by_m, along_m, cliff) for by_m in (-10, 0, 10))
    return np.array([here, 1j * unit(after - before)])


def _in_the_open(course: Course) -> Masts:
    """A painted road with nothing to fence it in has its masts on the bare ground beside it."""
    aims, right, _ = _mast_stations(course.road)
    feet = aims + right * OPEN_VERGE_M * (-1) ** np.arange(len(aims))
    bare = ~course.board.is_painted(*course.board.cells_at(feet))
    return Masts(feet[bare], aims[bare], CLIFF_MAST_POWER)
