import numpy as np
import pytest
import shapely

from maps.catalogue import check_map, load_course
from maps.course import Deck
from maps.geometry.shapes import as_xy, line_through
from rules.cars.catalogue import load_spec
from rules.terrain import Surface
from tests.maps.generated import box, random_circuit, random_track, shape, stadium, write_map
from tests.maps.soundness import (
    check_sound,
    gates_crossed,
    segments,
    surfaces,
    walls_on,
)


@pytest.fixture
def build(tmp_path):
    return lambda *shapes, **values: load_course(write_map(tmp_path / "a.tmx", *shapes, **values))


def under(course, *places):
    """The surfaces at places given from the finish line, as they were drawn."""
    points = course.road.points[0] + np.array(places)
    return surfaces(course, points, [course.road.station_of(point) for point in points]).tolist()


@pytest.mark.parametrize("seed", range(16))
def test_a_random_circuit_is_sound(seed, tmp_path):
    path = random_circuit(seed, tmp_path)
    assert check_map(path).problems == []
    check_sound(load_course(path))


def test_one_polygon_takes_the_defaults(build):
    course = build(stadium())
    assert (course.title, course.laps, course.bare) == ("a", 3, Surface.GRASS)
    assert course.road.length_m == pytest.approx(1600 + 2 * np.pi * 80, abs=3)
    assert np.allclose(course.road.left_m + course.road.right_m, 20)
    assert {wall.material for wall in course.walls} == {"armco", "tyres", "concrete"}
    assert course.ground.route_for(load_spec("mclaren")) is course.ground.route_for(None)


def test_properties_may_be_strings_and_classes_any_case(build):
    track = shape("TRACK", "polygon", stadium().points, road_width="12,5", reverse="True")
    course = build(track, laps="7", ground="Snow", about="Cold.")
    assert (course.laps, course.bare, course.about) == (7, Surface.SNOW, "Cold.")
    assert course.road.left_m[0] == 6.25
    assert course.road.directions[0] == pytest.approx(-1, abs=0.01)


def test_metres_per_tile_scales_the_lap(tmp_path):
    path = tmp_path / "a.tmx"
    length_m = load_course(write_map(path, stadium())).road.length_m
    path.write_text(path.read_text().replace('value="10"', 'value="20"'))
    assert load_course(str(path)).road.length_m == pytest.approx(2 * length_m, rel=0.001)


def test_a_finish_point_moves_the_line(build):
    moved = build(stadium(), shape("finish", "point", [100 + 200j])).road.points[0]
    assert moved - build(stadium()).road.points[0] == pytest.approx(100 + 160j, abs=1.5)


def test_widths_blend_between_their_points(build):
    marks = [shape("width", "point", [x], road_width=w) for x, w in ((0, 10), (300, 30))]
    road = build(stadium(), *marks).road
    widths = 2 * road.left_m[road.index(np.array([0, 150, 300]))]
    assert widths == pytest.approx([10, 20, 30], abs=0.3)


def test_gravel_lies_outside_the_corners_and_the_pit_lane_is_paved(build):
    course = build(stadium())
    assert under(course, 502 + 80j, 458 + 80j, -18j, 18.5j, 250) == [
        Surface.GRAVEL,
        Surface.GRASS,
        Surface.GRASS,
        Surface.PAVEMENT,
        Surface.PAVEMENT,
    ]


def test_the_top_patch_counts_on_and_off_the_road(build):
    mud = box("patch", 200 - 20j, 40 + 25j, surface="Mud")
    course = build(stadium(), mud, box("patch", 220 - 5j, 40 + 10j, surface="ice"))
    assert under(course, 210, 210 - 15j, 230, 210 + 8j) == [
        Surface.MUD,
        Surface.MUD,
        Surface.ICE,
        Surface.PAVEMENT,
    ]


def test_little_runoff_makes_a_street_circuit(build):
    course = build(stadium(runoff=0))
    check_sound(course)
    assert Surface.GRAVEL not in [region.surface for region in course.runoff]
    assert {wall.material for wall in course.walls if len(wall.points) > 2} == {"concrete"}


def test_without_barriers_only_the_drawn_walls_stand(build):
    course = build(stadium(barriers=False), box("wall", -600 - 100j, 1200 + 400j, material="armco"))
    (wall,) = course.walls
    assert (wall.drawn, wall.material, wall.points[0]) == (True, "armco", wall.points[-1])


def test_the_line_and_the_grid_go_round_a_wall_on_the_road(build):
    islands = [box("wall", x - 11j, 30 + 14j) for x in (-100, 200)]
    course = build(stadium(), *islands)
    drawn = shapely.MultiPolygon(
        [shapely.Polygon(as_xy(w.points)) for w in course.walls if w.drawn]
    )
    assert drawn.distance(line_through(course.ground.route_for(load_spec("mclaren")).points)) > 1
    assert drawn.distance(shapely.MultiPoint(as_xy(course.grid.points))) > 1.8


@pytest.mark.parametrize("order", [1, -1])
def test_the_authors_pit_lane_is_used_whichever_way_it_is_drawn(build, order):
    lane = [-200 - 4j, -140 - 35j, -100 - 40j, 100 - 40j, 140 - 35j, 200 - 4j]
    course = build(stadium(), shape("pit", "polyline", lane[::order]))
    check_sound(course)
    assert course.pit.points[0] - course.road.points[0] == pytest.approx(lane[0], abs=0.1)
    assert under(course, -41j) == [Surface.PAVEMENT]


def test_a_wall_divides_stretches_that_run_close(build):
    turn = -14j * np.exp(1j * np.linspace(0, np.pi, 5))
    course = build(shape("track", "polygon", [0, *(300 + 14j + turn), *(-300 + 14j - turn)]))
    check_sound(course)
    starts = course.road.points[0] + np.arange(-250, 250, 10)
    assert shapely.intersects(segments(starts, starts + 28j), walls_on(course, Deck.GROUND)).all()


def test_a_sharp_corner_is_drivable(build):
    corners = [0, 300, 303, 303 + 3j, 303 + 300j, -100 + 300j]
    course = build(shape("track", "polygon", corners))
    check_sound(course)
    assert np.abs(course.road.curvature).max() < 1 / 6


@pytest.mark.parametrize(("offset_m", "counts"), [(-24, True), (16, True), (22, False)])
def test_running_wide_or_clipping_counts_but_a_cut_misses_a_gate(build, offset_m, counts):
    course = build(stadium())
    path = course.road.beside(offset_m)
    assert gates_crossed(course, np.append(path, path[0])).all() == counts


def test_a_bridge_spans_the_lower_road_and_keeps_patches_off():
    course = load_course("bowtie")
    decks, points = course.decks, course.road.points
    changes = decks[decks != np.roll(decks, 1)].tolist()
    assert changes == [Deck.RAMP, Deck.BRIDGE, Deck.RAMP, Deck.GROUND]
    assert (decks == Deck.RAMP).sum() * course.road.step_m == pytest.approx(42, abs=3)
    far_along = np.abs(np.arange(len(decks)) - np.flatnonzero(decks == Deck.BRIDGE).mean()) > 100
    assert np.abs(points[decks == Deck.RAMP, None] - points[far_along]).min() > 2 * 13 + 4.6
    assert np.abs(points[decks == Deck.BRIDGE, None] - points[far_along]).min() < 3


def test_a_patch_under_a_bridge_is_not_on_it(build):
    turns = np.arange(12) * np.pi / 6 + 0.2
    eight = shape("track", "polygon", 400 * np.cos(turns) + 200j * np.sin(2 * turns))
    course = build(eight, box("patch", -30 - 30j, 60 + 60j, surface="water"))
    check_sound(course)
    middle = complex(*course.patches[0].shape.centroid.coords[0])
    near = np.flatnonzero(np.abs(course.road.points - middle) < 5)
    found = surfaces(course, course.road.points[near], near * course.road.step_m)
    assert set(zip(course.decks[near], found, strict=True)) == {
        (Deck.GROUND, Surface.WATER),
        (Deck.BRIDGE, Surface.PAVEMENT),
    }


def test_a_lap_with_no_straight_has_its_pit_lane_on_a_bend(build):
    course = build(shape("track", "polygon", 100 * np.exp(2j * np.pi * np.arange(10) / 10)))
    assert np.abs(course.pit.points - course.road.points[0]).min() < 25
    check_sound(course)


def test_a_grid_that_crosses_itself_leaves_out_places_that_would_touch(build):
    eight = shape("track", "polygon", random_track(28).points * 0.08, road_width=8.0)
    grid = build(eight).grid
    gaps_m = np.abs(grid.points[:, None] - grid.points)[np.triu_indices(len(grid.points), 1)]
    assert gaps_m.min() > 5
    assert len(grid.points) >= 30
