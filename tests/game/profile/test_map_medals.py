import pytest

from game.profile.map_medals import MapMedals
from maps.catalogue import EASIEST_FIRST
from race.medals.targets import Medal, Targets
from rules.cars.catalogue import load_spec
from rules.weather import Weather
from tests.race.scenes import course_named, write_map

SQUARE = [(0, 0), (110, 0), (110, 110), (0, 110)]


def test_times_are_rounded_up_to_a_tenth_and_to_equal_one_is_enough():
    targets = Targets.from_ace(30.01)
    assert targets.scores == (39.7, 34.9, 31.9, 30.01)
    laps = (None, 39.701, 39.7004, 34.9, 30.011, 30.0)
    assert [targets.earned(lap_s) for lap_s in laps] == [0, 0, 1, 2, 3, 4]
    assert targets.after(Medal.GOLD) is Medal.ACE and targets.after(Medal.ACE) is None


def test_a_shipped_map_has_its_times_with_no_lap_driven_and_only_in_its_usual_car():
    medals = MapMedals(course_named("meadow"))
    assert medals.pending and 25 < medals.targets[Medal.ACE] < 29
    assert medals.are_for(load_spec("ferrari"))
    assert not medals.are_for(load_spec("arrows"))
    assert not medals.are_for(medals.car, Weather.STORM)


@pytest.mark.parametrize("name", EASIEST_FIRST)
def test_the_shipped_times_are_for_the_maps_and_cars_as_they_are(name):
    medals = MapMedals(course_named(name))
    assert medals.pending and medals.targets, "run `python -m tools.time_the_ace`"


def test_the_aces_lap_is_driven_by_degrees_cached_and_slowed_for_each_ghost(tmp_path, home):
    course = write_map(tmp_path / "square.tmx", SQUARE)
    (first := MapMedals(course)).work()
    assert first.pending and first.targets is None
    ace_s = first.wait_for_targets()[Medal.ACE]

    later = MapMedals(course)
    assert not later.pending and later.targets == first.targets
    ace, bronze = later.ghost(Medal.ACE), later.ghost(Medal.BRONZE)
    assert bronze.seconds == later.targets[Medal.BRONZE]
    assert bronze.pose(bronze.seconds / 2).position == pytest.approx(ace.pose(ace_s / 2).position)

    [cached] = (home / "cache").rglob("*.ghost")
    cached.write_bytes(b"torn")
    assert MapMedals(course).wait_for_targets() == first.targets
