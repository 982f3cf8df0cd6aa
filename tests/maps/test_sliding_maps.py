import numpy as np
import pytest

from maps.catalogue import check_map, load_course
from race.grid.default_cars import default_cars, usual_class
from race.season.venues import shipped_circuits
from rules.cars.car_class import CarClass
from rules.terrain import Surface
from tests.maps.generated import stadium, write_map
from tests.maps.shipped import F1_CIRCUITS, FOR_SLIDING
from tests.maps.soundness import check_sound, surfaces
from tests.maps.trials import try_course
from tests.race.scenes import course_named


@pytest.mark.parametrize("name", FOR_SLIDING)
def test_each_is_narrow_and_loose_and_starts_on_pavement(name):
    course = course_named(name)
    road, grid = course.road, course.grid
    assert course.about and course.theme and not course.ignored
    assert usual_class(course) is not CarClass.F1
    assert np.mean(np.abs(road.left_m + road.right_m - 22.5) <= 7.5) > 0.8
    under = surfaces(course, road.points, np.arange(len(road)) * road.step_m)
    assert np.mean(under != Surface.PAVEMENT) > 0.35
    assert (surfaces(course, grid.points[:12], grid.station_m[:12]) == Surface.PAVEMENT).all()
    if course.kind == "circuit":
        check_sound(course, paved_places=12)


@pytest.mark.parametrize("name", FOR_SLIDING)
def test_one_of_each_usual_car_gets_round_cleanly(name):
    course = course_named(name)
    assert try_course(course, cars=None, count=len(default_cars(course))).clean


def test_a_new_career_keeps_to_the_circuits_for_f1_cars():
    assert shipped_circuits() == F1_CIRCUITS


@pytest.mark.parametrize(
    ("properties", "kind"),
    [({}, "f1"), ({"car_class": "Off-road"}, "offroad"), ({"Cars": "DUEL"}, "duel")],
)
def test_a_map_may_name_its_class(tmp_path, properties, kind):
    course = load_course(write_map(tmp_path / "oval.tmx", stadium(), **properties))
    assert {car.kind for car in default_cars(course)} == {kind}


def test_an_unknown_class_is_reported_and_stops_no_race(tmp_path):
    path = write_map(tmp_path / "oval.tmx", stadium(), car_class="trucks")
    (problem,) = check_map(path).problems
    assert "'trucks' is not one of f1, duel, offroad" in problem
    assert usual_class(load_course(path)) is CarClass.F1
