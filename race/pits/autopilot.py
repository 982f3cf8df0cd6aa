"""How a car drives itself along the way through the pits. It hands in steering and pedals only."""

import math
from typing import NamedTuple

import numpy as np

from ai.steering import DECISION_S
from maps.course import MAX_CARS
from maps.course_cache import remembered
from physics.controls import ControlBank
from physics.envelope import envelope
from physics.limits import Limits
from physics.pedals import COAST_MPS2, pedals_for
from race.pits.lane import LanePosition, PitLane
from rules.arrays import Floats
from rules.pits import LIMIT_MPS

SWERVE_M = 11.0
"""How far along the lane a car goes while it turns into its box or out of it."""
SWERVE_MPS = 10.0
BOX_BRAKING_MPS2 = 14.0
GRIP_SHARE = 0.8
BRAKE_SHARE = 0.75
"""What is planned for. The rest is kept for the car ahead."""
UNDER_LIMIT_MPS = 0.2
LIMIT_EARLY_M = 3.0
HEADING_GAIN_PER_S = 6.0
OFFSET_GAIN_PER_S = 2.2
SLOW_TO_ANSWER_S = 0.2
"""Those gains would make a car weave if its path trails the steering by this much."""
SIDEWAYS_MPS = 6.0
STEEPEST = 0.5
TURNED_ROUND = 1.1
"""These two are angles from the lane's heading, in radians."""
ON_LINE_M = 3.0
OPEN_GROUND_M = 25.0
"""A car this far from the way is on a wide painted map, and has room to turn."""
WALL_EARLY_M = 25.0
"""A car is to be on its line this far before the limit begins, for the pit wall."""
ROLLING_MPS = COAST_MPS2 * DECISION_S * 1.5
"""The last of its speed a car loses by coasting, as the brake would put it in reverse."""


class AutopilotPath(NamedTuple):
    """The way itself, or the way with a swerve into a box or out of one."""

    from_m: float = 0.0
    before_m: float = 0.0
    after_m: float = 0.0
    """The offsets on each side of the swerve, which begins at `from_m`."""

    def at(self, station_m: float) -> tuple[float, float, float]:
        """Its offset, slope and curvature."""
        part = (station_m - self.from_m) / SWERVE_M
        if not 0 < part < 1:
            return (self.before_m if part <= 0 else self.after_m), 0.0, 0.0
        half_m, rate = (self.after_m - self.before_m) / 2, math.pi / SWERVE_M
        cos, sin = math.cos(math.pi * part), math.sin(math.pi * part)
        return self.before_m + half_m * (1 - cos), half_m * rate * sin, half_m * rate**2 * cos


class AutopilotAim(NamedTuple):
    curvature: float
    speed_mps: float


def braking_mps2(limits: Limits, car: int) -> float:
    return float(limits.full_brake_mps2.item(car) * BRAKE_SHARE)


def open_mps(way: PitLane, limits: Limits, car: int, station_m: float) -> float:
    """The most that the bends and the limit allow, here or on the road before the way begins."""
    grip = min(limits.slow_grip_mps2.item(car), limits.fast_grip_mps2.item(car)) * GRIP_SHARE
    brake, step_m = braking_mps2(limits, car), way.route.step_m
    here, onward = _squared_speeds(way, grip, brake)
    sample = way.last_passed(station_m)
    at_sample = here.item(sample) + 2 * brake * max(sample * step_m - station_m, 0.0)
    return math.sqrt(min(at_sample, onward.item(sample + 1) - 2 * brake * station_m))


@remembered(MAX_CARS)
def _squared_speeds(way: PitLane, grip_mps2: float, brake_mps2: float) -> tuple[Floats, Floats]:
    """What each sample allows; and what it and those after it allow at the start of the way."""
    stations_m = np.arange(len(way.bends)) * way.route.step_m
    here = grip_mps2 / (np.abs(way.bends) + 1e-6)
    limited = (stations_m > way.limit_from_m - LIMIT_EARLY_M) & (stations_m < way.limit_to_m + 6)
    here[limited] = np.minimum(here[limited], (LIMIT_MPS - UNDER_LIMIT_MPS) ** 2)
    at_start = np.append(here + 2 * brake_mps2 * stations_m, np.inf)
    return here, np.minimum.accumulate(at_start[::-1])[::-1]


def stopping_mps(limits: Limits, car: int, room_m: float, then_mps: float = 0.0) -> float:
    """The speed from which to slow within the room, gently enough for a car behind."""
    brake = min(BOX_BRAKING_MPS2 * limits.grip_share.item(car), braking_mps2(limits, car))
    return math.sqrt(then_mps**2 + 2 * brake * max(room_m, 0.0))


def swerving_mps(limits: Limits, car: int, path: AutopilotPath, station_m: float) -> float:
    if path.before_m == path.after_m or station_m > path.from_m + SWERVE_M:
        return math.inf
    sharpest = abs(path.after_m - path.before_m) / 2 * (math.pi / SWERVE_M) ** 2
    most = min(SWERVE_MPS, math.sqrt(limits.slow_grip_mps2.item(car) * GRIP_SHARE / sharpest))
    return stopping_mps(limits, car, path.from_m - station_m, most)


def is_turned_round(spot: LanePosition) -> bool:
    """The car is turned too far to steer out of it, between the lane's walls."""
    return abs(spot.heading) > TURNED_ROUND and abs(spot.offset_m) < OPEN_GROUND_M


def is_outside(way: PitLane, spot: LanePosition) -> bool:
    """The car is between the way and the edge, whose bends only its own line knows."""
    early = spot.station_m < way.limit_from_m - 3 * WALL_EARLY_M
    return early and spot.offset_m * way.side > ON_LINE_M


def when_it_answers(
    way: PitLane, limits: Limits, car: int, spot: LanePosition, slip: float
) -> LanePosition:
    """A hovercraft, or a car on snow, is steered from where it will be when its path responds."""
    lag_s = limits.path_delay_s.item(car)
    if lag_s < SLOW_TO_ANSWER_S:
        return spot
    used = min(max(slip / limits.slip.item(car), -1.0), 1.0)
    turn = used * limits.slow_grip_mps2.item(car) / (abs(spot.speed_mps) + 1)
    lead = (turn - way.bends.item(way.nearest(spot.station_m)) * spot.speed_mps) * lag_s
    run_m = spot.speed_mps * lag_s
    offset_m = spot.offset_m + run_m * math.sin(spot.heading + lead / 2)
    return LanePosition(spot.station_m + run_m, offset_m, spot.speed_mps, spot.heading + lead)


def lining_up_mps(way: PitLane, spot: LanePosition) -> float:
    """A car that is across the road from the entry needs time to get over."""
    astray_m = -spot.offset_m * way.side - ON_LINE_M
    if astray_m <= 0 or spot.station_m > way.limit_from_m:
        return math.inf
    room_m = way.limit_from_m - WALL_EARLY_M - spot.station_m
    return max(room_m * SIDEWAYS_MPS / astray_m, SWERVE_MPS)


def curvature(
    way: PitLane, spot: LanePosition, path: AutopilotPath, room_m: tuple[float, float]
) -> float:
    """What to steer for. `room_m` is the least and the most offset that other cars leave."""
    pace = max(spot.speed_mps, 1.0)
    offset_m, slope, _ = path.at(spot.station_m)
    soon_m = spot.station_m + pace * DECISION_S * 0.7
    bend = path.at(soon_m)[2]
    if not room_m[0] <= offset_m <= room_m[1]:
        offset_m, slope, bend = min(max(offset_m, room_m[0]), room_m[1]), 0.0, 0.0
    most = min(SIDEWAYS_MPS / pace, STEEPEST)
    closing = (offset_m - spot.offset_m) / max(pace / OFFSET_GAIN_PER_S, 3.0)
    wanted = math.atan(slope) + min(max(closing, -most), most)
    correction = (wanted - spot.heading) / max(pace / HEADING_GAIN_PER_S, 1.0)
    return float(way.bends.item(way.nearest(soon_m)) + bend / (1 + slope**2) ** 1.5 + correction)


def hand_in(
    controls: ControlBank,
    limits: Limits,
    spots: dict[int, LanePosition],
    intents: dict[int, AutopilotAim],
) -> None:
    cars = list(intents)
    own = limits.of(cars)
    speed = np.array([spots[car].speed_mps / _onward(spots[car]) for car in cars])
    bend, target = np.array(list(intents.values())).T
    pace = np.maximum(np.abs(speed), 1.0)
    throttle, brake = pedals_for(own, (np.maximum(target, ROLLING_MPS) - speed) / DECISION_S)
    controls.steer[cars] = (bend * pace / envelope(own, pace).full_turn).clip(-1.0, 1.0)
    controls.throttle[cars] = throttle * ((target > ROLLING_MPS) | (speed < -ROLLING_MPS))
    controls.brake[cars] = brake * (speed > 0)
    controls.push[cars] = controls.recover[cars] = False


def hold_under(
    controls: ControlBank, limits: Limits, car: int, velocity: complex, most_mps: float
) -> None:
    own = limits.of(slice(car, car + 1))
    throttle, brake = pedals_for(own, np.array([(most_mps - abs(velocity)) / DECISION_S]))
    controls.throttle[car] = min(controls.throttle[car], throttle[0])
    controls.brake[car] = max(controls.brake[car], brake[0])


def _onward(spot: LanePosition) -> float:
    """The share of its speed that takes a car along the way."""
    share = math.cos(spot.heading)
    return math.copysign(max(abs(share), 0.05), share)
