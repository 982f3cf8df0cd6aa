import numpy as np
import pytest
import shapely

from maps.geometry.shapes import as_xy, line_through
from maps.geometry.spline import curve_through, distinct
from maps.road.route import Route
from tests.maps.generated import random_track, stadium


def even(curve):
    return Route.through(curve, np.zeros(len(curve)), np.zeros(len(curve)), 3.0)


@pytest.mark.parametrize("seed", range(5))
def test_the_curve_passes_through_every_point(seed):
    points = random_track(seed).points
    curve = line_through(curve_through(points, closed=True))
    assert shapely.distance(curve, shapely.points(as_xy(points))).max() < 1e-6


@pytest.mark.parametrize(("count", "tolerance_m"), [(4, 6), (1400, 0.01)])
def test_points_on_a_circle_give_a_circle(count, tolerance_m):
    radius_m = max(200, count)
    curve = curve_through(radius_m * np.exp(2j * np.pi * np.arange(count) / count), closed=True)
    assert np.abs(np.abs(curve) - radius_m).max() < tolerance_m


def test_a_long_straight_stays_straight_beside_close_points():
    curve = curve_through(stadium().points, closed=True)
    back = curve[(np.abs(curve.real) < 380) & (curve.imag > 80)]
    assert np.abs(back.imag - 160).max() < 1
    assert curve.imag.max() < 161


def test_curvature_has_no_jumps():
    curvature = even(curve_through(stadium().points, closed=True)).curvature
    assert np.abs(np.diff(curvature)).max() < 0.3 / 80


def test_repeated_points_are_dropped():
    points = np.array([0, 0, 50, 50.01, 50j, 0])
    assert distinct(points, closed=True).tolist() == [0, 50, 50j]


def test_an_open_curve_keeps_its_ends():
    curve = curve_through(np.array([0, 50 + 10j, 100]), closed=False)
    assert (curve[0], curve[-1]) == (0, 100)
