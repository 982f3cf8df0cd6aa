import numpy as np
import pytest
import shapely

from maps.catalogue import check_map
from maps.geometry.shapes import as_xy, line_through
from maps.road.centre_line import evenly
from race.timing.timekeeper import crossed
from rules.terrain import Surface
from tests.maps.canyons import OFF_ROAD, box, squares
from tests.maps.trials import try_careless, try_course
from tests.race.scenes import spec_named

HORSESHOE = np.array([200, 620, 620, 440, 440, 260, 260, 80, 80]) + 1j * np.array(
    [100, 100, 480, 480, 250, 250, 480, 480, 100]
)
ACROSS_HORSESHOE = HORSESHOE[[0, 1, 2, 7, 8]]
OBLONG = np.array([350 + 450j, 100 + 450j, 100 + 200j, 600 + 200j, 600 + 450j])


def horseshoe(middle):
    painting = box()
    painting.track = HORSESHOE
    bay = painting.canyon(28).near([350 + 320j, 350 + 430j], 85)
    return painting.paint(bay & (painting.gids == 0), middle)


def counts(course, corners):
    """Whether a lap through these corners crosses every gate in order."""
    gates, passed = course.gates, 0
    lap = evenly(np.array(corners, complex), 1.0).points
    trail = np.r_[lap[-30:], lap]
    for left, right in zip(gates.left, gates.right, strict=True):
        across = (trail[passed:] - left) / (right - left)
        crossings = crossed(across[:-1], across[1:]).nonzero()[0]
        if not len(crossings):
            return False
        passed += crossings[0]
    return True


def route(course, car):
    return course.ground.route_for(spec_named(car))


def surfaces(course, points):
    return set(course.ground.surface_at(points, None, None).tolist())


def problems(painting, folder):
    return check_map(str(painting.write(folder / "map.tmx"))).problems


def test_a_hovercraft_crosses_the_lake_that_a_buggy_drives_round(tmp_path):
    course = horseshoe("water").course(tmp_path).as_painted
    hover, buggy = route(course, "dragonfly"), route(course, "gecko")
    assert Surface.WATER in surfaces(course, hover.points)
    for side in (-buggy.left_m, 0, buggy.right_m):
        assert surfaces(course, buggy.beside(side)) == {Surface.GRASS}
    assert hover.length_m < buggy.length_m - 200
    assert counts(course, HORSESHOE)
    assert counts(course, ACROSS_HORSESHOE)
    assert try_course(course, cars=["dragonfly", "gecko"], count=2).clean


@pytest.mark.parametrize(("track", "lake"), [(OBLONG, 350 + 200j), (HORSESHOE, 400 + 100j)])
def test_in_open_country_a_buggy_takes_the_shore_of_a_lake(tmp_path, track, lake):
    painting = box()
    painting.track = track
    painting.paint(painting.gids == 0, "grass").paint(painting.near(lake, 65), "water")
    course = painting.course(tmp_path)
    hover, buggy = route(course, "dragonfly"), route(course, "gecko")
    assert Surface.WATER in surfaces(course, hover.points)
    assert surfaces(course, buggy.points) == {Surface.GRASS}
    assert counts(course, buggy.points)
    assert not counts(course, ACROSS_HORSESHOE)


def test_a_cut_across_an_open_infield_misses_a_gate(tmp_path):
    course = horseshoe("grass").course(tmp_path)
    assert counts(course, HORSESHOE)
    assert not counts(course, ACROSS_HORSESHOE)
    assert all(counts(course, route(course, car).points) for car in ("whippet", "dragonfly"))


def test_a_side_canyon_counts_and_progress_runs_on_through_it(tmp_path):
    painting = box().canyon(25)
    bypass = [450 + 100j, 480 + 300j, 600 + 330j]
    course = painting.paint(painting.near(bypass, 16) & (painting.gids == 0), "ice").course(
        tmp_path
    )
    lap = [painting.track[0], *bypass, *painting.track[2:]]
    assert counts(course, lap)
    assert counts(course, painting.track)
    stations = [np.zeros(1)]
    for point in evenly(np.array(lap), 8.0).points:
        stations.append(course.road.locate(np.array([point]), stations[-1])[0])
    gains = np.diff(np.ravel(stations))[1:]
    assert -0.5 < gains.min() < gains.max() < 25
    assert np.convolve(gains, np.ones(4), "valid").min() > 5
    assert Surface.ICE in surfaces(course, route(course, "ermine").points)
    assert Surface.ICE not in surfaces(course, route(course, "whippet").points)


@pytest.mark.parametrize("way", [1, -1])
def test_four_points_that_stray_over_the_rock_are_enough(way, tmp_path):
    painting = box()
    painting.track = np.array([100, 620, 620, 250, 250, 620, 620, 100]) + 1j * np.array(
        [80, 80, 200, 200, 320, 320, 470, 470]
    )
    true_m = evenly(painting.canyon(22).track).length_m
    painting.track = painting.track[[0, 1, 6, 7]][::way]
    course = painting.course(tmp_path)
    assert course.road.length_m == pytest.approx(true_m, rel=0.08)
    assert shapely.LinearRing(as_xy(course.road.points)).is_ccw == (way == 1)
    assert np.diff(course.gates.station_m).max() < 120


def test_routes_and_their_room_keep_a_car_off_every_wall(tmp_path):
    painting = box().canyon(30)
    painting.paint(painting.near(600 + 280j, 12), "wall")
    painting.draw("wall", "polyline", [500 + 50j, 500 + 100j])
    painting.draw("wall", "polyline", [500 + 112j, 500 + 150j])
    painting.draw("patch", "polygon", [60 + 200j, 110 + 200j, 110 + 300j, 60 + 300j], surface="mud")
    course = painting.course(tmp_path)
    walls = shapely.union_all([line_through(wall.points) for wall in course.walls])
    assert surfaces(course, np.array([100 + 250j])) == {Surface.MUD}
    for line in (route(course, car) for car in OFF_ROAD):
        for side in (-line.left_m, line.right_m):
            assert walls.distance(shapely.multipoints(as_xy(line.beside(side)))) > 0.6 + 1.15
        assert np.abs(line.curvature).max() < 1 / 15
        assert abs(course.road.locate(line.points[:1], np.zeros(1))[0][0]) < 5
    assert Surface.MUD not in surfaces(course, route(course, "whippet").points)


def test_on_painted_squares_the_cars_keep_to_the_road(tmp_path):
    course = box(squares()).canyon(13, "pavement").course(tmp_path)
    assert (course.kind, course.painted) == ("circuit", True)
    for car in ("mclaren", "dragonfly"):
        paved = course.ground.surface_at(route(course, car).points, None, None) == Surface.PAVEMENT
        assert paved.mean() > 0.99
    assert not counts(course, [350 + 100j, 400 + 100j, 600 + 300j, *box().track[2:]])


def test_the_grid_goes_more_abreast_to_stay_out_of_the_water(tmp_path):
    painting = box().canyon(30)
    course = painting.paint(painting.near(220 + 100j, 55), "water").course(tmp_path)
    places = course.grid.points[:20]
    assert surfaces(course, places) == {Surface.GRASS}
    assert places.real.min() > 270
    assert (np.abs(places[:, None] - places) + 9 * np.eye(20)).min() > 3.4
    assert (course.grid.station_m < 0).all()


@pytest.mark.parametrize("block", [("wall",), ("grass", 2)])
def test_a_blocked_way_is_named_by_its_cell(block, tmp_path):
    painting = box().canyon(30)
    painting.paint(np.s_[16:18, 30:], *block)
    (problem,) = problems(painting, tmp_path)
    assert problem.startswith(
        ("cell 39, 16: the way is blocked", "cell 40, 16: the way is blocked")
    )


@pytest.mark.parametrize(("gap_m", "cause"), [(0, "object 2: this wall blocks"), (6, "too narrow")])
def test_a_drawn_wall_may_block_or_narrow_the_way(gap_m, cause, tmp_path):
    painting = box().canyon(30).draw("wall", "polyline", [500 + 50j, 500 + 100j])
    painting.draw("wall", "polyline", [500 + (100 + gap_m) * 1j, 500 + 150j])
    (problem,) = problems(painting, tmp_path)
    assert cause in problem


def test_other_laps_that_cannot_be_raced_say_why(tmp_path):
    assert "no painted cells" in problems(box(), tmp_path)[0]
    astray = box().canyon()
    astray.track += 3000
    assert "object 1: the `track` lies on no open ground" in problems(astray, tmp_path)[0]
    eight = box()
    eight.track = np.array([100 + 100j, 600 + 450j, 600 + 100j, 100 + 450j])
    assert "crosses itself" in problems(eight.canyon(), tmp_path)[0]
    small = box(squares(), properties={"ground": "wall", "metres_per_tile": 1.05})
    assert "the grid does not fit" in " ".join(problems(small.canyon(25), tmp_path))


@pytest.mark.parametrize(("kind", "seed"), [("hex", 3), ("circuit", 139)])
def test_the_ai_finishes_a_generated_map(kind, seed, tmp_path):
    """The circuit starts at the apex of a hairpin, whose inside the finish line must cover."""
    assert try_careless(kind, seed, tmp_path).clean
