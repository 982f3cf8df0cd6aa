import numpy as np
import pytest
import shapely

from maps.geometry.shapes import as_xy, line_through
from physics.controls import Controls
from rules.terrain import Surface
from tests.maps.canyons import STAGGERS, box, hexes, squares
from tests.race.measures import observe
from tests.race.scenes import drive, lights_out, own_race, place

LAYOUTS = [*(hexes(*each) for each in STAGGERS), hexes("y", "odd", (44, 30, 28)), squares()]


def canyon_floor(cliffs):
    rings = [line_through(cliff.points) for cliff in cliffs if not cliff.ledge]
    return shapely.build_area(shapely.GeometryCollection(rings))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_cliffs_are_smooth_closed_and_within_three_metres_of_the_cells(layout, tmp_path):
    painting = box(layout, properties={"ground": "wall"}).canyon(40)
    course = painting.paint(painting.near(450 + 90j, 12), "wall").course(tmp_path).as_painted
    board = course.board
    cells = shapely.union_all(shapely.polygons(as_xy(board.corners(*board.where(board.floor)))))
    floor = canyon_floor(course.cliffs)
    assert len(course.cliffs) == 3
    assert shapely.hausdorff_distance(floor.boundary, cells.boundary, densify=0.5) <= 3.05
    for cliff in course.cliffs:
        steps = np.diff(cliff.points)
        assert cliff.points[0] == cliff.points[-1]
        assert np.degrees(np.abs(np.angle(steps / np.roll(steps, 1)))).max() < 35
        beside = (cliff.points[:-1] + steps / 2) + 1.7j * steps / np.abs(steps)
        assert shapely.contains_xy(floor, beside.real, beside.imag).all()
        assert Surface.WALL not in course.ground.surface_at(beside, None, None)


@pytest.mark.parametrize(("level", "ledges"), [(1, 0), (2, 1)])
def test_a_step_of_two_levels_is_a_wall_even_where_it_ends_in_the_open(level, ledges, tmp_path):
    painting = box().canyon(40)
    shelf = painting.near([420 + 70j, 520 + 70j], 22) & (painting.gids > 0)
    painting.paint(painting.near(400 + 75j, 35) & (painting.gids > 0), "grass", 1)
    course = painting.paint(shelf, "grass", level).course(tmp_path)
    found = [cliff.points for cliff in course.cliffs if cliff.ledge]
    assert len(found) == ledges
    for points in found:
        ends = shapely.points(as_xy(points[[0, -1]]))
        from_rock = sorted(shapely.distance(canyon_floor(course.cliffs).boundary, ends))
        assert from_rock[0] < 0.2
        assert from_rock[1] > 10
        assert any(wall.points is points for wall in course.walls)


@pytest.mark.parametrize(("axis", "least_mps"), [("y", 20), ("x", 10)])
def test_a_car_that_leans_on_a_canyon_side_slides_along_it(axis, least_mps, tmp_path):
    race, car = own_race(box(hexes(axis)).canyon().course(tmp_path), car="whippet")
    road = lights_out(race).course.road
    station_m = road.station_of(540 + 450j)
    room_m = road.left_m[road.index(np.array([station_m]))[0]]
    place(race, car, station_m, 5 - room_m, speed_mps=25, turned=-0.1)
    contacts = 0
    for _ in range(80):
        error = np.angle(np.exp(1j * (np.pi - 0.1 - race.state.fleet.bodies.heading[car])))
        events = drive(race, 0.1, car, throttle=1, steer=float(np.clip(3 * error, -1, 1)))
        contacts += sum(event.kind == "contact" for event in events)
    assert contacts
    assert (race.state.timing.station_m[car] - station_m) / 8 > least_mps


def test_the_border_is_closed(tmp_path):
    course = box(properties={"ground": "grass"}).canyon(10, "pavement").course(tmp_path)
    race, car = own_race(course, car="whippet")
    place(lights_out(race), car, 10, speed_mps=55, turned=-np.pi / 2)
    seen = observe(race, lambda: {car: Controls(throttle=1)}, limit_s=3)
    assert (seen.events["contact"] > 0, seen.walls_passed) == (True, 0)
    assert [line_through(cliff.points).is_ring for cliff in course.cliffs] == [True]
