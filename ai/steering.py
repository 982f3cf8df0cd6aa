"""Holding a lane: the steering, and the speed due at the next decision."""

import math

import numpy as np

from ai.lanes import Lanes
from ai.traffic import Choice, Drivers, Traffic
from maps.route import Route
from physics.controls import TICK_S
from physics.drive import TIGHTEST_RADIUS_M, Envelope
from rules.arrays import Floats, Ints, Points

DECISION_TICKS = 6
DECISION_S = DECISION_TICKS * TICK_S
HEADING_GAIN_PER_S = 6.0
OFFSET_GAIN_PER_S = 2.2
REJOIN_ANGLE = 0.6
SIDEWAYS_MPS = 4.5
CORRECTION_GRIP_SHARE = 0.55
OFF_LANE_M = 1.2
RUNNING_WIDE_S = 0.7
"""A car on full lock that would reach the outer edge this soon eases off."""
TURNING_ROUND_SHARE = 0.75
"""Of the speed at which grip still allows the tightest turn. Easing off ends there."""


def hold_lane(
    lanes: Lanes,
    traffic: Traffic,
    drivers: Drivers,
    choice: Choice,
    position: Points,
    travel: Points,
    speed: Floats,
    has: Envelope,
) -> tuple[Floats, Floats]:
    """The steering and the speed to aim for. `travel` points the way that each car is going."""
    route, lane = lanes.route, choice.lane
    station = traffic.station_m[drivers.cars]
    here = route.index(station)
    back = lanes.directions[lane, here].conj()
    local = (position - lanes.points[lane, here]) * back
    swept = lanes.curvature[lane, here] * local.real
    astray = local.imag - swept * local.real / 2
    far = np.abs(astray)

    pace = np.maximum(speed, 3.0)
    sideways = np.minimum(far * OFFSET_GAIN_PER_S, np.sqrt(far * has.grip_mps2 * 0.4))
    sideways = np.minimum(sideways, SIDEWAYS_MPS + np.maximum(far - 8.0, 0.0))
    wanted = np.copysign(np.minimum(sideways / pace, REJOIN_ANGLE), -astray) + swept
    error = np.angle(np.exp(1j * wanted) * (travel * back).conj())
    lost = np.abs(error)
    if lost.max() > math.pi / 2:
        error = _way_round(route, here, traffic.offset_m[drivers.cars], travel, error)
    drift = traffic.drift_mps[drivers.cars]
    planned = error
    error = np.maximum(error, (choice.least_drift_mps - drift) / pace)
    error = np.where(lost > 0.5, planned, np.minimum(error, (choice.most_drift_mps - drift) / pace))
    most = has.grip_mps2 * (CORRECTION_GRIP_SHARE + lost * 2 + (error != planned)) / pace
    correction = np.minimum(np.maximum(error * HEADING_GAIN_PER_S, -most), most)
    bend = lanes.curvature[lane, route.index(station + speed * (DECISION_S / 2 + TICK_S / 2))]
    steer = (bend * speed + correction) / np.maximum(has.full_turn, 0.05)

    due = station + speed * DECISION_S
    target = _safe_at(lanes, drivers.design, lane, due)
    off_lane = far > OFF_LANE_M
    if np.count_nonzero(off_lane):
        actual = np.abs(lanes.offset_m[:, here] - traffic.offset_m[drivers.cars]).argmin(axis=0)
        there = _safe_at(lanes, drivers.design, actual, due)
        target = np.where(off_lane, np.minimum(target, there), target)
    target *= drivers.pace
    soon = route.index(station + speed * RUNNING_WIDE_S)
    heading_for = traffic.offset_m[drivers.cars] + drift * RUNNING_WIDE_S
    room_m = np.where(
        steer > 0, route.left_m[soon] + heading_for, route.right_m[soon] - heading_for
    )
    crowding = np.where(steer > 0, drift < choice.least_drift_mps, drift > choice.most_drift_mps)
    running_wide = (np.abs(steer) > 1.0) & ((room_m < 0.3) | crowding)
    slowest = TURNING_ROUND_SHARE * np.sqrt(has.grip_mps2 * TIGHTEST_RADIUS_M)
    easing = np.maximum(speed - np.minimum(lost * 25.0, 2.0), slowest)
    target = np.where(running_wide | (lost > 0.5), np.minimum(target, easing), target)
    return np.minimum(np.maximum(steer, -1.0), 1.0), target


def _way_round(route: Route, here: Ints, offset_m: Floats, travel: Points, error: Floats) -> Floats:
    """A car that faces backward turns the long way round if only that way has room."""
    onward = (travel * route.directions[here].conj()).real / np.abs(travel)
    to_centre_m = np.sign(error) * onward * TIGHTEST_RADIUS_M

    def room_m(centre_m: Floats) -> Floats:
        return np.minimum(route.left_m[here] + centre_m, route.right_m[here] - centre_m)

    short_way, long_way = room_m(offset_m + to_centre_m), room_m(offset_m - to_centre_m)
    swap = (onward < 0) & (short_way < TIGHTEST_RADIUS_M - 2) & (long_way > short_way + 2)
    return np.where(swap, -error, error)


def _safe_at(lanes: Lanes, design: Ints, lane: Ints, station_m: Floats) -> Floats:
    sample, share = np.divmod(station_m / lanes.route.step_m, 1.0)
    first = sample.astype(np.intp) % len(lanes.route)
    before = lanes.safe_mps[design, lane, first]
    after = lanes.safe_mps[design, lane, (first + 1) % len(lanes.route)]
    safe_mps: Floats = before + (after - before) * share
    return safe_mps
