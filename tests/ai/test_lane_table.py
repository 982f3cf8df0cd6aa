"""The lane table reads every route as that route reads itself."""

from types import SimpleNamespace

import numpy as np
import pytest

from ai.lane_table import LaneTable
from ai.lanes import SIDE, LaneSpeeds
from ai.push_plan import PushCues
from maps.road.route import Route


class PlainLanes(SimpleNamespace):
    __hash__ = object.__hash__
    __eq__ = object.__eq__


def ring(radius_m, samples):
    points = radius_m * np.exp(2j * np.pi * np.arange(samples) / samples)
    flat = np.zeros((len(SIDE), samples))
    speeds = flat + radius_m
    return PlainLanes(
        route=Route(points, flat[0] + 5, flat[0] + 5),
        **dict.fromkeys(("offset_m", "points", "directions", "curvature"), flat),
        corners=[],
        speeds=LaneSpeeds(speeds, speeds, np.tile(flat, 2), speeds, PushCues(*flat[:4])),
    )


def test_points_are_placed_on_routes_of_different_lengths():
    small, large = ring(50.0, 101), ring(80.0, 170)
    lane_table = LaneTable([(each, each.speeds) for each in (small, large, small)])
    angles = np.array([0.3, 2.0, 6.0])
    points = 60 * np.exp(1j * angles)
    station_m, offset_m, _ = lane_table.locate(points, lane_table.rough_stations(points))
    assert station_m == pytest.approx(angles[:, None] * [50, 80], abs=0.5)
    assert offset_m == pytest.approx(np.tile([-10, 20], (3, 1)), abs=0.05)


def test_each_car_goes_round_its_own_route_at_its_own_speeds():
    small, large = ring(50.0, 101), ring(80.0, 170)
    lane_table = LaneTable([(each, each.speeds) for each in (large, small, large)])
    two_laps_m = 2 * np.array([large.route.length_m, small.route.length_m, large.route.length_m])
    assert lane_table.points[lane_table.own.at(two_laps_m)] == pytest.approx([80, 50, 80])
    assert lane_table.safe_mps[lane_table.cars, 0, 0].tolist() == [80, 50, 80]
