import numpy as np
import pytest

from maps.catalogue import check_map
from rules.cars.catalogue import load_spec
from rules.terrain import Surface, Tyres
from tests.maps.shipped import WIDE_HEX_MAPS
from tests.race.scenes import course_named


def test_four_ship_with_a_stagger_setting_each():
    layouts = [course_named(name).document.layout for name in WIDE_HEX_MAPS]
    assert len({(layout.axis, layout.index) for layout in layouts}) == len(WIDE_HEX_MAPS) == 4


@pytest.mark.parametrize("name", WIDE_HEX_MAPS)
def test_each_is_sound_and_starts_twenty_cars_on_pavement(name):
    assert check_map(name).problems == []
    course = course_named(name)
    assert course.name == name
    assert course.about
    assert 2000 <= course.road.length_m <= 3000
    assert course.board.levels.any()
    assert not course.document.missing_images
    assert (course.board.floor_at(course.grid.points[:20]) == Surface.PAVEMENT).all()


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("redrock", "whippet", "gecko"),
        ("silverwater", "dragonfly", "otter"),
        ("silverwater", "otter", "whippet"),
        ("whiteout", "ermine", "whippet"),
        ("quagmire", "mammoth", "otter"),
    ],
)
def test_running_gears_take_different_ways(name, one, other):
    ground = course_named(name).ground
    first, second = (ground.route_for(load_spec(car, Tyres.SOFT)).points for car in (one, other))
    assert np.abs(first[:, None] - second).min(axis=1).max() > 30
