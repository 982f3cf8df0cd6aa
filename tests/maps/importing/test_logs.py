"""Someone goes round their own town with a phone."""

import numpy as np
import pytest

from maps.catalogue import check_map
from maps.importing.raceable import has_street_corners, is_town
from maps.importing.smoothing import noise_of
from maps.road.centre_line import evenly
from maps.theme import Theme
from store.errors import FileError
from tests.maps.importing.saved import (
    BLOCKS,
    LOBES,
    along,
    errors_m,
    gpx_log,
    gpx_route,
    imported,
    laps_of,
    noisy,
    with_stops,
)

SMALL = LOBES / 2
"""1,011 m round."""


def ridden(corners, drift_fixes=0):
    return gpx_log(noisy(with_stops(along(np.array(corners), 5), 0, 0.3, 1), 1, 3, drift_fixes))


def test_noise_is_told_from_shape():
    assert noise_of(noisy(laps_of(LOBES, 1, 5), 1)) == pytest.approx(3, rel=0.2)
    assert noise_of(noisy(laps_of(LOBES, 1, 0.5), 1)) == pytest.approx(3, rel=0.2)
    assert noise_of(LOBES[::12]) == noise_of(along(BLOCKS, 7)) == 0


@pytest.mark.parametrize("laps", [1.2, 5])
def test_one_lap_is_cut_from_a_log_with_stops_and_a_wild_fix(tmp_path, laps):
    fixes = noisy(with_stops(laps_of(SMALL, laps, 4), 0, 0.4, 1), 1)
    fixes[100] += 900
    course, told = imported(tmp_path, gpx_log(fixes))
    assert course.road.length_m == pytest.approx(1011, rel=0.01)
    assert errors_m(course, SMALL).max() < 3
    assert f"goes round {laps} times" in told
    assert (course.theme, course.title) == (Theme.PARK, "Walk")
    assert len(course.document.objects[0].points) < 40


@pytest.mark.parametrize("save", [ridden, gpx_route])
def test_the_way_from_the_front_door_and_a_spur_are_left_out(tmp_path, save):
    door = [-100 - 80j, -100]
    corners = [*door, *BLOCKS[:3], 420 + 260j, *BLOCKS[2:], 0, *door[::-1]]
    course, told = imported(tmp_path, save(np.array(corners)))
    assert errors_m(course, BLOCKS).max() < 5
    assert course.road.length_m == pytest.approx(1500, rel=0.03)
    assert "was left out" in told
    assert course.theme is Theme.CITY
    assert {wall.material for wall in course.walls} <= {"concrete", "tyres"}
    assert np.ptp(np.unwrap(course.grid.headings[:20])) < 0.2


def test_right_angles_are_rounded_close_to_the_streets_and_exact_keeps_the_usual_width(tmp_path):
    route = gpx_route(np.append(BLOCKS, 0))
    course, _ = imported(tmp_path, route)
    assert course.road.length_m == pytest.approx(1500, rel=0.015)
    assert errors_m(course, BLOCKS).max() < 2
    assert course.road.left_m[0] == 8
    assert imported(tmp_path, route, exact=True)[0].road.left_m[0] == 6


@pytest.mark.parametrize(("side_m", "town"), [(400, False), (1100, True)])
def test_a_lap_of_tight_curves_is_a_town_if_it_is_too_long_for_karts(side_m, town):
    x = np.arange(side_m) - side_m / 2
    wavy = x - 15j - 3.2j * (1 + np.cos(x * np.pi / 50)) * (abs(x) < 150)
    half = np.append(wavy, side_m / 2 - 15j * np.exp(1j * np.linspace(0, np.pi, 40, False)))
    line = evenly(np.append(half, -half))
    assert (is_town(line), has_street_corners(line)) == (town, False)


def test_a_street_that_is_used_both_ways_gets_a_road_each_way(tmp_path):
    out = [0, 120, 120 + 60j, 300 + 60j, 300, 420, 420 + 120j]
    back = [300 + 120j, 300 + 60j, 120 + 60j, 120 + 120j, 120j, 0]
    course, told = imported(tmp_path, ridden([*out, *back], drift_fixes=30))
    assert "moved apart" in told
    assert check_map(str(course.path)).problems == []
    assert len(set(course.decks)) == 1


def test_a_loop_too_thin_for_a_bridge_is_raced_the_other_way(tmp_path):
    corners = np.array([0, 200, 200 + 250j, 218 + 250j, 218 + 120j, 120j, 0])
    course, told = imported(tmp_path, gpx_route(corners))
    assert "no bridge fits" in told
    assert course.road.length_m == pytest.approx(900, abs=40)


def test_going_back_for_something_does_not_spoil_the_lap(tmp_path):
    course, _ = imported(tmp_path, ridden([0, 200, 200 + 100j, 20 + 100j, 180 + 100j, 100j, 0]))
    assert course.road.length_m == pytest.approx(585, abs=15)


def test_the_usual_lap_beats_a_longer_one(tmp_path):
    block, detour = [0, 200, 200 + 100j, 100j], [0, 200, 200 + 220j, 220j]
    course, _ = imported(tmp_path, ridden([*block, *detour, *block, 0]))
    assert course.road.length_m == pytest.approx(585, abs=15)


@pytest.mark.parametrize(
    ("corners", "cause"),
    [([0, 400, 400 + 200j, 400, 0], "there and back"), ([0, 400, 400 + 400j], "not a whole lap")],
)
def test_a_ride_that_is_no_lap_says_why(tmp_path, corners, cause):
    with pytest.raises(FileError, match=cause):
        imported(tmp_path, ridden(corners))
