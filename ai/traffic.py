"""The other cars, as each driver measures them. Arrays are [car or neighbour, driver]."""

import numpy as np
from msgspec import Struct
from numpy import maximum, minimum, putmask

from ai.driver_view import DriverView
from ai.lane_table import LaneTable
from ai.lanes import WIDEST_M
from ai.start import RaceStart
from rules.arrays import ONE, ZERO, Flags, Floats, Ints, all_zero, any_of, constant
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

NEIGHBOURS = 5
BESIDE_M = constant(CAR_WIDTH_M + 1.0)
"""The centres of cars side by side are this far apart."""
NOSE_TO_TAIL_M = constant(CAR_LENGTH_M + 1.0)
CLEAR_BEHIND_M = constant(float(NOSE_TO_TAIL_M) + 1.5)
HARD_BRAKING_MPS2 = constant(20.0)
"""What the car ahead may do at any moment."""
FORESIGHT_S = constant(3.2)
ELSEWHERE_M = constant(6.0)
"""A car this far outside a route's room has gone another way, and is not traffic on it."""
WILD_BERTH_M = 3.0
"""Further room for a car that is out of control, and half as much for one out of the race."""
RAMPLATE_BERTH_M = 0.5
BERTH_FROM_MPS = constant(40.0)
"""A slower car squeezes past a wreck with less room."""
RUNNING_MPS = 8.0
"""A car that is slower than this is in trouble, and may be passed under any flag."""
THROUGH_SMOKE_M = 25.0
"""A car in smoke is seen from no further than this."""
_TWICE_HARD_MPS2 = constant(2 * float(HARD_BRAKING_MPS2))
_ROLLING_MPS = constant(2.0)
"""A driver looks ahead as if going this much faster, and so even from rest."""
_CATCHES_UP_S = constant(0.6)
"""A car behind matters if it will be alongside this soon."""
_WIDER_S, _MOST_WIDER_M = constant(0.04), constant(1.2)
"""The greater the difference in speed, the wider the pass."""
_NO_ROOM_M = constant(-np.inf)
_WIDEST_M, _WAKE_M, _BEHIND_M = constant(WIDEST_M), constant(1.9), constant(-CAR_LENGTH_M)


class Traffic(Struct, frozen=True):
    """Every car in the race and then any debris, measured along and across each driver's route."""

    station_m: Floats
    gap_m: Floats
    """How far ahead of the driver it is, centre to centre, the shorter way round."""
    offset_m: Floats
    speed_mps: Floats
    drift_mps: Floats
    """Its sideways speed, positive to the right."""
    solid: Flags
    berth_m: Floats | None
    """The further room that each is given, if any car is wild, out or has a ramplate."""


class OwnCars(Struct, frozen=True):
    """The cars of the drivers who are choosing, each on their own route."""

    station_m: Floats
    offset_m: Floats
    speed_mps: Floats
    """The speed along the route, so 0 for a car that is going the wrong way."""
    drift_mps: Floats
    here: Ints
    """The index in the lane table."""
    row: Ints
    """The same place among the lane table's figures for this car."""
    lane_offset_m: Floats
    """Where each lane is, here."""
    lane: Ints
    """This is the drivers' own state, and so changes when they choose another lane."""
    pace: Floats
    corner_pace: Floats
    brake_mps2: Floats
    pushing: Flags
    """The driver goes by the speeds that Push allows."""
    most_lock: Floats
    """The turn that each can make now, as a share of full steering: more than 1 in a skid."""
    tow: Floats
    queueing: Flags | None
    """The driver may pass only a car that has all but stopped."""
    headway_s: Floats
    """The time gap to keep behind a car that cannot be passed."""
    start: RaceStart | None


class Neighbours(Struct, frozen=True):
    who: Ints
    """Rows of the `Traffic`."""
    offset_m: Floats
    speed_mps: Floats
    drift_mps: Floats
    gap_m: Floats
    """How far ahead it is along the route, centre to centre."""
    across_m: Floats
    own_mps: Floats
    closing_mps: Floats
    alongside: Flags
    meet_s: Floats
    matters: Flags
    wanted_m: Floats
    """The gap between centres that a pass needs. Minus infinity for a car that does not matter."""


def survey(lane_table: LaneTable, view: DriverView, last_m: Floats) -> Traffic:
    """Each piece of debris is given the room of a standing car."""
    cars, routes_part = len(last_m), lane_table.routes_part
    position, velocity, near_m = view.position, view.velocity, last_m[:, None]
    if len(view.debris):
        position = np.concatenate((position, view.debris))
        velocity = np.concatenate((velocity, np.zeros(len(view.debris))))
    if view.obstacles is not None:
        position = np.concatenate((position, view.obstacles.position))
        velocity = np.concatenate((velocity, view.obstacles.velocity))
    if routes_part:
        near_m = lane_table.rough_stations(position)
        near_m[lane_table.cars, lane_table.route_of] = last_m
    elif len(position) > cars:
        near_m = np.concatenate((near_m, lane_table.rough_stations(position[cars:])))
    station, offset, backward = lane_table.locate(position, near_m)
    moving = velocity[:, None] * backward
    solid = abs(offset) < _WIDEST_M
    solid[:cars] = ~view.ghost[:, None]
    if routes_part:
        here = lane_table.routes.at(station)
        outside_m = maximum(offset - lane_table.right_m[here], -offset - lane_table.left_m[here])
        solid[:cars] &= outside_m[:cars] < ELSEWHERE_M
    by_route = np.array([station, offset, moving.real, moving.imag])
    by_driver = by_route.take(lane_table.route_of, axis=2)
    station, offset, speed, drift = by_driver[0], by_driver[1], by_driver[2], by_driver[3]
    solid = solid.take(lane_table.route_of, axis=1)
    if view.elsewhere is not None:
        solid[:cars][view.elsewhere] = solid[:, view.elsewhere] = False
    gap_m, lap_m = station - station.diagonal(), lane_table.own.length_m
    gap_m -= np.rint(gap_m / lap_m) * lap_m
    if view.hidden is not None:
        solid[:cars] &= ~view.hidden[:, None] | (abs(gap_m[:cars]) < THROUGH_SMOKE_M)
    return Traffic(station, gap_m, offset, speed, drift, solid, _berths(view, len(position)))


def _berths(view: DriverView, things: int) -> Floats | None:
    if view.out is None and view.rammers is None and all_zero(view.motion):
        return None
    berth_m = np.zeros(things)
    if view.rammers is not None:
        putmask(berth_m[: len(view.motion)], view.rammers.plated, RAMPLATE_BERTH_M)
    if view.out is not None:
        putmask(berth_m[: len(view.out)], view.out, WILD_BERTH_M / 2)
    berth_m[view.motion.nonzero()] = WILD_BERTH_M
    return berth_m


def neighbours(lane_table: LaneTable, traffic: Traffic, drivers: OwnCars) -> Neighbours | None:
    """The cars that each driver could meet soonest, if they were to brake hard now, if any."""
    cars, gap = lane_table.cars, traffic.gap_m
    speed = drivers.speed_mps[None].repeat(len(gap), 0)  # Sums are quicker if shapes match.
    closing = speed - traffic.speed_mps
    clear = maximum(gap - NOSE_TO_TAIL_M, ZERO)
    meet_s = maximum(
        (np.sqrt(closing * closing + _TWICE_HARD_MPS2 * clear) - closing) / HARD_BRAKING_MPS2,
        clear / (speed + _ROLLING_MPS),
    )
    putmask(meet_s, gap <= NOSE_TO_TAIL_M, ZERO)
    across = traffic.offset_m - drivers.offset_m
    behind_m = _CATCHES_UP_S * minimum(closing, ZERO) - CLEAR_BEHIND_M
    putmask(behind_m, abs(across) < _WAKE_M, _BEHIND_M)
    putmask(meet_s, (gap < behind_m) | ~traffic.solid, FORESIGHT_S)
    meet_s.ravel()[: len(cars) ** 2 : len(cars) + 1] = FORESIGHT_S  # Each driver's own car.
    who = meet_s.argsort(axis=0, kind="stable")[:NEIGHBOURS]
    nearest = who * len(cars) + cars
    meet_s = meet_s.take(nearest)
    if not any_of(matters := meet_s < FORESIGHT_S):
        return None
    gap, their_speed = gap.take(nearest), maximum(traffic.speed_mps.take(nearest), ZERO)
    closing = (speed := speed[:NEIGHBOURS]) - their_speed
    wanted_m = BESIDE_M + minimum(abs(closing) * _WIDER_S, _MOST_WIDER_M)
    if traffic.berth_m is not None:
        wanted_m += traffic.berth_m[who] * minimum(speed / BERTH_FROM_MPS, ONE)
    putmask(wanted_m, ~matters, _NO_ROOM_M)
    return Neighbours(
        who,
        traffic.offset_m.take(nearest),
        their_speed,
        traffic.drift_mps.take(nearest),
        gap,
        across.take(nearest),
        own_mps=speed,
        closing_mps=closing,
        alongside=gap < NOSE_TO_TAIL_M,
        meet_s=meet_s,
        matters=matters,
        wanted_m=wanted_m,
    )
