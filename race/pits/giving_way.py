"""Right of way in the pits: the car ahead has it, then the lane over a box, the road over both."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from race.pits.autopilot import SWERVE_M, AutopilotPath
from race.pits.lane import LanePosition, PitLane
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

BESIDE_M = CAR_WIDTH_M + 0.6
NOSE_TO_TAIL_M = CAR_LENGTH_M + 2.0
HEADWAY_S = 0.2
DROPPING_BACK_PER_S = 1.2
PULLING_OUT_S = 0.4
"""How much more than its braking distance a car in the lane is left by one that leaves a box."""
STANDING_MPS = 0.1
YIELDING_MPS2 = 9.0
MERGE_GAP_S = 1.2
MERGE_FROM_M = 60.0
MERGE_BESIDE_M = 8.0
"""A car on the road that is this near the edge is one to give way to."""


class OtherCar(NamedTuple):
    spot: LanePosition
    path: AutopilotPath | None
    """None unless it drives itself along the way."""
    brake_mps2: float
    boxed: bool


def following_mps(
    spot: LanePosition, path: AutopilotPath, brake_mps2: float, others: Iterable[OtherCar]
) -> float:
    """The speed from which the car can stop behind whatever is on its path, or is about to be."""
    most = math.inf
    for other in others:
        gap_m = other.spot.station_m - spot.station_m
        if gap_m <= 0 or not _in_the_way(spot, path, other):
            continue
        theirs = max(other.spot.speed_mps, 0.0)
        spare_m = gap_m - NOSE_TO_TAIL_M - HEADWAY_S * spot.speed_mps
        kept = theirs**2 * min(brake_mps2 / other.brake_mps2, 1.0)
        if spare_m > 0:
            most = min(most, math.sqrt(kept + 2 * brake_mps2 * spare_m))
        else:
            most = min(most, max(math.sqrt(kept) + spare_m * DROPPING_BACK_PER_S, 0.0))
    return most


def elbow_room_m(spot: LanePosition, others: Iterable[OtherCar]) -> tuple[float, float]:
    """The least and the most offset: a car never closes on one that is alongside."""
    least, most = -math.inf, math.inf
    for other in others:
        gap_m = other.spot.station_m - spot.station_m
        soon_m = gap_m + (other.spot.speed_mps - spot.speed_mps) * 0.6
        level = min(abs(gap_m), abs(soon_m)) < CAR_LENGTH_M + 0.8 or gap_m * soon_m < 0
        across_m = other.spot.offset_m - spot.offset_m
        if other.boxed or not level or abs(across_m) < CAR_WIDTH_M:
            continue
        clear_m = max(abs(across_m) - BESIDE_M - 0.3, 0.0)
        if across_m > 0:
            most = min(most, spot.offset_m + clear_m)
        else:
            least = max(least, spot.offset_m - clear_m)
    return least, most


def may_pull_out(spot: LanePosition, others: Iterable[OtherCar]) -> bool:
    """Nothing in the lane is alongside, or too close behind to stop.

    One that stands just behind may be waiting for this car, if it has stopped wide of its box.
    """
    for theirs, path, brake_mps2, boxed in others:
        stops_short = path and path.after_m and path.from_m + 1.5 * SWERVE_M < spot.station_m
        waits = abs(theirs.speed_mps) < STANDING_MPS and theirs.station_m < spot.station_m
        if boxed or stops_short or waits or abs(theirs.offset_m) > 2 * BESIDE_M:
            continue
        speed = max(theirs.speed_mps, 0.0)
        needs_m = NOSE_TO_TAIL_M + speed * PULLING_OUT_S + speed**2 / (2 * brake_mps2)
        if -NOSE_TO_TAIL_M < spot.station_m - theirs.station_m < needs_m:
            return False
    return True


def merging_mps(way: PitLane, spot: LanePosition, others: Iterable[OtherCar]) -> float:
    """Slow enough to join behind any car on the road that would be where the lane comes out."""
    room_m = way.merge_m - spot.station_m
    if not 0 < room_m < MERGE_FROM_M or spot.speed_mps**2 > 4 * YIELDING_MPS2 * (room_m + 5):
        return math.inf
    mine_s, most = room_m / max(spot.speed_mps, 10.0), math.inf
    for theirs, path, _, boxed in others:
        inside_m = way.edge_m.item(way.nearest(theirs.station_m)) - theirs.offset_m * way.side
        if path or boxed or not -CAR_WIDTH_M < inside_m < MERGE_BESIDE_M:
            continue
        theirs_s = (way.merge_m + CAR_LENGTH_M - theirs.station_m) / max(theirs.speed_mps, 1.0)
        if 0 < theirs_s < mine_s + MERGE_GAP_S:
            most = min(most, room_m / theirs_s)
    return most


def _in_the_way(spot: LanePosition, path: AutopilotPath, other: OtherCar) -> bool:
    theirs = other.spot
    if path.after_m and theirs.station_m > path.from_m + SWERVE_M + NOSE_TO_TAIL_M:
        return False
    if other.path and not other.boxed:
        turned_off = other.path.after_m and theirs.station_m > other.path.from_m + 0.8 * SWERVE_M
        if not turned_off:
            return True
    mine_m = path.at(theirs.station_m)[0]
    astray_m = 0.0 if other.boxed else spot.offset_m - path.at(spot.station_m)[0]
    low_m, high_m = sorted((mine_m, mine_m + astray_m))
    return low_m - BESIDE_M < theirs.offset_m < high_m + BESIDE_M
