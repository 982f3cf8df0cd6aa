import numpy as np
import pytest
import shapely

from maps.catalogue import load_course
from maps.geometry.shapes import as_xy, line_through
from maps.road.corners import find_corners
from maps.scenery.bends import kerbs, worn_line_m
from maps.scenery.kinds import PropKind
from maps.scenery.landscape import Landscape
from maps.scenery.props import footprints
from maps.scenery.settings import PARKLAND, SCRUBLAND, SETTINGS, SNOWFIELD
from maps.theme import Theme
from tests.maps.generated import random_circuit, stadium, write_map
from tests.maps.shipped import CIRCUITS
from tests.race.scenes import course_named


def surroundings(course):
    return line_through(course.road.points).buffer(120).bounds


def check_nothing_stands_where_a_car_can_go(course):
    landscape, road = Landscape(course), course.road
    trees = landscape.trees_in(surroundings(course))
    crowns = [shapely.Point(tree.centre.real, tree.centre.imag).buffer(1.2, 2) for tree in trees]
    things = np.array([*footprints(landscape.props_in(surroundings(course))), *crowns])
    assert len(things) > 100
    walls = shapely.STRtree([line_through(wall.points) for wall in course.walls])
    assert not walls.query(things, "intersects").size
    middles = shapely.get_coordinates(shapely.centroid(things))
    lines_to_road = shapely.shortest_line(shapely.points(middles), line_through(road.points))
    assert set(walls.query(lines_to_road, "intersects")[0]) == set(range(len(things)))
    assert not shapely.STRtree(things).query(shapely.points(as_xy(road.points)), "within").size


@pytest.mark.parametrize("name", CIRCUITS)
def test_all_scenery_is_behind_a_barrier(name):
    check_nothing_stands_where_a_car_can_go(course_named(name))


@pytest.mark.parametrize("seed", range(4))
def test_so_is_that_of_a_random_circuit(seed, tmp_path):
    check_nothing_stands_where_a_car_can_go(load_course(random_circuit(seed, tmp_path)))


@pytest.mark.parametrize(
    ("ground", "runoff_m", "setting"),
    [
        ("grass", 16.0, PARKLAND),
        ("gravel", 16.0, SCRUBLAND),
        ("snow", 16.0, SNOWFIELD),
        ("pavement", 16.0, SETTINGS[Theme.CITY]),
        ("grass", 2.0, SETTINGS[Theme.CITY]),
    ],
)
def test_the_setting_follows_the_map(tmp_path, ground, runoff_m, setting):
    path = write_map(tmp_path / "oval.tmx", stadium(runoff=runoff_m), ground=ground)
    assert Landscape(load_course(path)).land.setting is setting


def test_a_circuit_has_its_furniture_and_none_of_it_overlaps():
    props = Landscape(course_named("meadow")).props
    wanted = {
        PropKind.GARAGE,
        PropKind.PADDOCK,
        PropKind.STAND,
        PropKind.BOARD,
        PropKind.MARSHAL,
        PropKind.HOARDING,
    }
    assert wanted <= {prop.kind for prop in props}
    plots = shapely.buffer(footprints(props), -0.6)
    assert shapely.STRtree(plots).query(plots, "intersects").shape[1] == len(props)


def test_boards_count_down_to_the_corner(tmp_path):
    course = load_course(write_map(tmp_path / "oval.tmx", stadium()))
    road = course.road
    entries_m = np.array([corner.samples[0] * road.step_m for corner in find_corners(road)])
    boards = [prop for prop in Landscape(course).props if prop.kind is PropKind.BOARD]
    assert {board.number for board in boards} == {150, 100, 50}
    for board in boards:
        to_go_m = ((entries_m - road.station_of(board.centre)) % road.length_m).min()
        assert to_go_m == pytest.approx(board.number, abs=6)


def test_a_tree_is_the_same_from_whichever_box_it_is_seen():
    landscape = Landscape(course_named("meadow"))
    small = landscape.trees_in((-200, -200, 0, 0))
    assert small
    assert set(small) <= set(landscape.trees_in((-333, -271, 150, 90)))


def test_kerbs_and_rubber_are_on_the_inside_of_an_apex():
    road = course_named("meadow").road
    corners = find_corners(road)
    worn_m, kerbed = worn_line_m(road, 2.0), kerbs(road, corners)
    assert corners
    for corner in corners:
        side = np.sign(road.curvature[corner.apex])
        assert any(on == side and corner.apex in samples for samples, on in kerbed)
        assert (worn_m[corner.samples] * side).max() > 4
