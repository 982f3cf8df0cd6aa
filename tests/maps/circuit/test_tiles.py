import numpy as np
import shapely

from maps.catalogue import check_map
from maps.geometry.shapes import line_through
from rules.terrain import Surface
from tests.maps.canyons import box, squares
from tests.race.scenes import spec_named, write_map


def circuit():
    """A drawn road whose top straight runs along y = 100."""
    painting = box(squares(), painted=False)
    painting.track = np.r_[350, 450, 550, 630 + 80j, 550 + 160j, 350 + 160j, 150 + 160j, 70 + 80j]
    painting.track = np.r_[painting.track, 150, 250] + 100j
    return painting


def under(course, points):
    points = np.array(points)
    near_m = np.array([course.road.station_of(point) for point in points])
    return course.ground.surface_at(points, *course.road.locate(points, near_m)).tolist()


def test_the_road_lies_over_landscape_but_not_over_a_hazard(tmp_path):
    painting = circuit().paint(np.s_[:], "snow").paint(np.s_[8:10, 44], "oil")
    course = painting.paint(np.s_[8:12, 42], "grass").course(tmp_path)
    places = [405 + 100j, 425 + 100j, 445 + 95j, 445 + 85j, 425 + 85j, 405 + 85j]
    names = [Surface(each).label for each in under(course, places)]
    assert names == ["pavement", "pavement", "oil", "oil", "grass", "snow"]
    assert [patch.surface for patch in course.patches] == [Surface.OIL]


def test_the_line_goes_round_a_hazard_only_for_a_car_that_it_slows(tmp_path):
    plain = circuit().course(tmp_path).ground.route_for(spec_named("mclaren"))
    on_line = plain.points[np.abs(plain.points - (420 + 100j)).argmin()]
    row = 9 if on_line.imag < 100 else 10
    course = circuit().paint(np.s_[row, 40:44], "water").course(tmp_path)
    racer, hover = (course.ground.route_for(spec_named(car)) for car in ("mclaren", "dragonfly"))
    assert Surface.WATER in under(course, hover.points)
    for side in (-racer.left_m, 0, racer.right_m):
        assert Surface.WATER not in under(course, racer.beside(side))


def test_wall_tiles_are_solid_and_may_block_the_road(tmp_path):
    painting = circuit().paint(np.s_[8:10, 44], "wall")
    course = painting.course(tmp_path)
    (block,) = (line_through(wall.points) for wall in course.walls if wall.drawn)
    line = course.ground.route_for(spec_named("mclaren"))
    assert block.distance(line_through(line.points)) > 2.2
    painting.paint(np.s_[8:12, 44], "wall").write(tmp_path / "blocked.tmx")
    (problem,) = check_map(str(tmp_path / "blocked.tmx")).problems
    assert problem.startswith("cell 44, ")
    assert "blocks the road" in problem


def test_the_line_leaves_room_for_the_car_beside_a_barrier(tmp_path):
    course = write_map(tmp_path / "street.tmx", track='<property name="runoff" value="0"/>')
    walls = shapely.union_all([line_through(wall.points) for wall in course.walls])
    line = course.ground.route_for(spec_named("mclaren"))
    assert walls.distance(line_through(line.points)) > 0.6 + 1.15 + 0.5
