"""What must be true of every circuit, checked with plain geometry."""

from collections import Counter

import numpy as np
import shapely

from maps.course import WALL_RADIUS_M, Deck
from maps.geometry.shapes import as_xy, line_through
from rules.cars.catalogue import load_spec
from rules.terrain import Surface


def segments(starts, ends):
    return shapely.linestrings(as_xy(np.stack((starts, ends), axis=1)))


def walls_on(course, deck):
    return shapely.MultiLineString([as_xy(w.points) for w in course.walls if w.deck & deck])


def surfaces(course, points, stations):
    points = np.asarray(points, dtype=complex)
    return course.ground.surface_at(points, *course.road.locate(points, np.asarray(stations)))


def edges(route):
    return route.beside(-route.left_m), route.beside(route.right_m)


def check_edges_never_fold(course):
    for edge in edges(course.road):
        assert ((np.roll(edge, -1) - edge) / course.road.directions).real.min() > 0


def check_no_wall_on_the_road(course):
    across = segments(*edges(course.road))
    for deck in Deck.GROUND, Deck.BRIDGE:
        walls = walls_on(course, deck)
        shapely.prepare(walls)
        assert not shapely.dwithin(walls, across[course.decks & deck > 0], WALL_RADIUS_M).any()
    if course.pit:
        lane = segments(*edges(course.pit))
        assert shapely.distance(walls_on(course, Deck.GROUND), lane).min() > WALL_RADIUS_M


def check_barriers_enclose(course):
    """They join into two rings, and only the pit wall has free ends."""
    ends = Counter(complex(wall.points[at]) for wall in course.walls for at in (0, -1))
    loose = [end for end, count in ends.items() if count % 2]
    assert all(np.abs(course.pit.points - end).min() < 12 for end in loose)
    joined = shapely.get_parts(shapely.line_merge(walls_on(course, Deck.RAMP)))
    rings = [part for part in joined if part.is_closed]
    assert len(rings) == 2
    if (course.decks == Deck.GROUND).all():
        inner, outer = sorted(map(shapely.Polygon, rings), key=lambda ring: ring.area)
        x, y = as_xy(course.road.points).T
        assert shapely.contains_xy(outer, x, y).all()
        assert not shapely.contains_xy(inner, x, y).any()


def gates_crossed(course, points):
    gates = segments(course.gates.left, course.gates.right)
    return shapely.intersects(gates, line_through(points))


def check_gates_are_crossed(course):
    road, gates = course.road, course.gates
    assert gates.station_m[0] == 0 < gates.sectors[0] < gates.sectors[1]
    assert np.diff(gates.station_m, append=road.length_m).min() > 0
    assert np.diff(gates.station_m, append=road.length_m).max() <= 60
    for line in (course.ground.route_for(load_spec("mclaren")).points, *edges(road)):
        assert gates_crossed(course, np.append(line, line[0])).all()
    if course.pit:
        entry, leave = (road.station_of(course.pit.points[at]) for at in (0, -1))
        beside = (gates.station_m - entry - 4) % road.length_m < (leave - entry - 8) % road.length_m
        for edge in edges(course.pit):
            assert gates_crossed(course, edge)[beside].all()


def check_grid_is_on_the_road(course, paved_places=40):
    grid = course.grid
    assert len(grid.points) == 40
    assert (np.diff(grid.station_m) == -8).all()
    assert (surfaces(course, grid.points, grid.station_m)[:paved_places] == Surface.PAVEMENT).all()
    ahead = course.road.directions[course.road.index(grid.station_m)]
    assert np.abs(np.exp(1j * grid.headings) - ahead).max() < 0.1
    gaps = np.abs(grid.points[:, None] - grid.points) + 99 * np.eye(40)
    assert gaps.min() > 5


def check_sound(course, paved_places=40):
    check_edges_never_fold(course)
    check_no_wall_on_the_road(course)
    check_barriers_enclose(course)
    check_gates_are_crossed(course)
    check_grid_is_on_the_road(course, paved_places)
