"""Duels: each driver makes at most one move for each corner, and keeps to it until the apex."""

from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from msgspec import Struct, field

from ai.characters import CHARACTERS, TRAITS, Character, Traits
from ai.corners import BrakingZone
from ai.driver_view import DriverView
from ai.lanes import SIDE, Lanes
from ai.traffic import BESIDE_M, RUNNING_MPS, OwnCars, Traffic
from rules.arrays import Flags, Floats, Ints, any_of
from rules.motion import Motion
from rules.units import CAR_LENGTH_M

SET_UP_S = 2.0
"""A move begins at most this long before the braking point."""
LAST_MOVE_S = 0.6
"""Nobody moves to defend later than this before it."""
COMMIT_S = 0.7
"""This long before it, an attacker who has a clear road decides how late to brake."""
_ROUGHLY_S = 0.2
PAST_APEX_M = 12.0
OUTPACED_MPS = 7.0
"""A move across a car that is closing faster than this is a crash, not a defence."""
DROPPED_MPS = 1.0
"""A car that pulls away faster than this is not worth attacking."""
COVERED_M = 2.0
"""A rival this far inside the racing line has shut the door."""
CROWD_M = 30.0
"""Nobody lunges with a third car this close ahead."""
LUNGE_REACH_M = 18.0
LUNGE_LATE_M = 7.0
WIDE_FROM_S = 3.0
"""This soon before a braking point, a lapped car gives up the inside rather than the line."""
YIELD_LIFT = 0.1
YELLOW_LIFT = 0.08
"""The pace given up to let a car by, or under a yellow flag."""


class Tactic(IntEnum):
    NONE = 0
    ATTACK = 1
    DEFEND = 2
    YIELD = 3
    EASE = 4


def _off_side_s(cost_s: float, least: float) -> Floats:
    """What a driver will pay for a lane at least so far over to each side: neither, right, left."""
    return np.array([cost_s * (SIDE * side < least * abs(side)) for side in (0, 1, -1)])


_SIDES = {Tactic.ATTACK: (0.3, 0.2), Tactic.DEFEND: (0.6, 0.2), Tactic.YIELD: (1.5, 0.5)}
_MOVE_COST_S = np.array([_off_side_s(*_SIDES.get(move, (0.0, 0.0))) for move in Tactic])
"""[move, side, lane]."""


class TacticsState(Struct):
    character: Ints
    """An index into `CHARACTERS`."""
    move: Ints
    side: Ints
    """The side of the road that the move takes: 1 is the right, -1 the left, and 0 either."""
    until_m: Floats
    boldness: Floats = field(name="nerve")
    """It adds to the driver's pace in corners."""
    late_m: Floats
    """How far past the car's own last braking point the driver means to brake."""
    lunged_m: Floats
    restraint: float
    """Lunges are this many times as far apart."""

    @staticmethod
    def none(characters: Sequence[Character], restraint: float) -> "TacticsState":
        character = np.array([CHARACTERS.index(each) for each in characters], np.intp)
        move, side = np.zeros((2, len(character)), np.intp)
        until_m, boldness, late_m, lunged_m = np.zeros((4, len(character)))
        return TacticsState(character, move, side, until_m, boldness, late_m, lunged_m, restraint)

    def drop(self, cars: int | Flags) -> None:
        self.move[cars] = self.side[cars] = self.boldness[cars] = self.late_m[cars] = 0

    def lane_costs_s(self) -> Floats:
        """[lane, driver]."""
        cost_s: Floats = _MOVE_COST_S[self.move, self.side].T
        return cost_s


class _Rival(NamedTuple):
    gap_m: float
    """The gap is centre to centre, and never negative."""
    offset_m: float
    speed_mps: float


class _Duel(NamedTuple):
    car: int
    traits: Traits
    station_m: float
    offset_m: float
    line_m: float
    """The racing line's offset."""
    speed_mps: float
    pace: float
    ahead: _Rival
    behind: _Rival
    crowded: bool


def review(
    tactics: TacticsState,
    lanes: Sequence[Lanes],
    to_brakes_m: Floats,
    traffic: Traffic,
    drivers: OwnCars,
    view: DriverView,
) -> None:
    """End the moves that are over, and begin those that are due.

    `lanes` are each driver's, and `to_brakes_m` is roughly how far each is from braking.
    """
    racing = ~_otherwise_engaged(view)
    yielding = np.zeros(len(lanes), bool) if view.yielding is None else view.yielding
    going_on = racing & (drivers.station_m < tactics.until_m) & (tactics.move < Tactic.YIELD.value)
    tactics.drop(~(going_on | (yielding & (tactics.move == Tactic.YIELD.value))))
    if (wary := view.wary) is not None:
        tactics.move[wary], tactics.boldness[wary] = Tactic.EASE.value, -YELLOW_LIFT
    to_brakes_s = to_brakes_m / np.maximum(drivers.speed_mps, RUNNING_MPS)
    due = racing & (to_brakes_s < SET_UP_S + _ROUGHLY_S) & (to_brakes_s > -COMMIT_S - _ROUGHLY_S)
    for duel in _duels(tactics, traffic, drivers, due | yielding):
        car, move = duel.car, tactics.move.item(duel.car)
        if yielding[car]:
            if move == Tactic.NONE:
                _give_way(tactics, duel, lanes[car])
        elif move != Tactic.DEFEND:
            _race(tactics, duel, _next_corner(lanes[car], duel.station_m))


def _otherwise_engaged(view: DriverView) -> Flags:
    engaged: Flags = view.ghost | (view.motion != Motion.DRIVING.value)
    flagged = view.yielding, view.wary, view.no_passing
    for reason in (*flagged, view.out, view.elsewhere, view.keep_side):
        if reason is not None:
            engaged |= reason != 0
    return engaged


def _duels(tactics: TacticsState, traffic: Traffic, drivers: OwnCars, who: Flags) -> list[_Duel]:
    """A duel for each of these drivers, with the nearest running cars ahead and behind."""
    if not any_of(who):
        return []
    count = len(who)
    cars, gap_m = np.arange(count), traffic.gap_m[:count]
    running = traffic.solid[:count] & (traffic.speed_mps[:count] > RUNNING_MPS)
    np.fill_diagonal(running, False)
    in_front = gap_m > 0
    ahead_m = np.where(running & in_front, gap_m, np.inf)
    rivals = []
    for gaps_m in (ahead_m, np.where(running & ~in_front, -gap_m, np.inf)):
        nearest = gaps_m.argmin(axis=0) * count + cars
        rivals += [each.take(nearest) for each in (gaps_m, traffic.offset_m, traffic.speed_mps)]
    own = drivers.station_m, drivers.offset_m, drivers.lane_offset_m[0], drivers.speed_mps
    crowded = np.add.reduce(ahead_m < CROWD_M) > 1
    rows = np.array([*own, drivers.pace, *rivals, crowded]).T[who].tolist()
    traits = [_TRAITS[character] for character in tactics.character[who].tolist()]
    return [
        _Duel._make((car, trait, *row[:5], _Rival(*row[5:8]), _Rival(*row[8:11]), row[11]))
        for car, trait, row in zip(who.nonzero()[0].tolist(), traits, rows, strict=True)
    ]


_TRAITS = [TRAITS[character] for character in CHARACTERS]


def _next_corner(lanes: Lanes, station_m: float) -> BrakingZone:
    """The next corner, with its stations on the driver's own lap."""
    lap, along_m = divmod(station_m, lanes.route.length_m)
    index = bisect_left(lanes.corners, along_m, key=lambda corner: corner.apex_m)
    brakes_m, apex_m, inside = lanes.corners[index % len(lanes.corners)]
    start_m = (lap + index // len(lanes.corners)) * lanes.route.length_m
    return BrakingZone(start_m + brakes_m, start_m + apex_m, inside)


def _race(tactics: TacticsState, duel: _Duel, corner: BrakingZone) -> None:
    car = duel.car
    to_brakes_s = (corner.brakes_m - duel.station_m) / max(duel.speed_mps, RUNNING_MPS)
    if not -COMMIT_S < to_brakes_s < SET_UP_S:
        return
    if tactics.move[car] == Tactic.ATTACK:
        if to_brakes_s < COMMIT_S and not tactics.boldness[car] and not tactics.late_m[car]:
            _out_brake(tactics, duel, corner)
    elif to_brakes_s > 0 and _can_strike(duel):
        covered = (duel.ahead.offset_m - duel.line_m) * corner.inside > COVERED_M
        outside = covered and (duel.offset_m - duel.ahead.offset_m) * corner.inside < COVERED_M
        _begin(tactics, car, Tactic.ATTACK, 0 if outside else corner.inside, corner)
    elif to_brakes_s > LAST_MOVE_S and _can_cover(duel, corner):
        _begin(tactics, car, Tactic.DEFEND, corner.inside, corner)


def _begin(tactics: TacticsState, car: int, move: Tactic, side: int, corner: BrakingZone) -> None:
    tactics.move[car], tactics.side[car] = move.value, side
    tactics.until_m[car] = corner.apex_m + PAST_APEX_M


def _can_strike(duel: _Duel) -> bool:
    near = duel.ahead.gap_m < CAR_LENGTH_M + duel.traits.strikes_s * duel.speed_mps
    return near and duel.ahead.speed_mps - duel.speed_mps < DROPPED_MPS


def _can_cover(duel: _Duel, corner: BrakingZone) -> bool:
    """The other car is a threat, but is neither alongside nor on the inside already."""
    gap_m, offset_m, speed_mps = duel.behind
    closing_mps = speed_mps - duel.speed_mps
    clear_m = gap_m - CAR_LENGTH_M
    threat = clear_m < duel.traits.guards_s * duel.speed_mps and closing_mps > -DROPPED_MPS
    door_open = (offset_m - duel.offset_m) * corner.inside < COVERED_M
    return threat and door_open and closing_mps < min(OUTPACED_MPS, clear_m - 1.0)


def _out_brake(tactics: TacticsState, duel: _Duel, corner: BrakingZone) -> None:
    """Brakes late, but only beside the rival's line and never into the back of a car."""
    car, traits, rival = duel.car, duel.traits, duel.ahead
    inside_m = (duel.offset_m - rival.offset_m) * corner.inside
    if abs(inside_m) < BESIDE_M - 1.0:
        return
    tactics.boldness[car] = min(traits.boldness, 1.0 - duel.pace)
    rested = duel.station_m - tactics.lunged_m[car] > traits.lunges_every_m * tactics.restraint
    in_reach = CAR_LENGTH_M < rival.gap_m < LUNGE_REACH_M
    worth_it = in_reach and -DROPPED_MPS < duel.speed_mps - rival.speed_mps < OUTPACED_MPS
    if rested and worth_it and inside_m > 0 and not duel.crowded:
        tactics.boldness[car], tactics.late_m[car] = 1.0 - duel.pace, LUNGE_LATE_M
        tactics.lunged_m[car] = duel.station_m


def _give_way(tactics: TacticsState, duel: _Duel, lanes: Lanes) -> None:
    """Away from a car that has picked its side; else wide of a coming corner, or off the line."""
    route, corner = lanes.route, _next_corner(lanes, duel.station_m) if lanes.corners else None
    rightward_m = duel.offset_m - duel.behind.offset_m
    if duel.behind.gap_m > CROWD_M / 2 or abs(rightward_m) < COVERED_M:
        if corner and corner.brakes_m - duel.station_m < WIDE_FROM_S * duel.speed_mps:
            rightward_m = -corner.inside
        else:
            here = round(duel.station_m / route.step_m) % len(route)
            rightward_m = route.right_m[here] - route.left_m[here] - 2 * duel.line_m
    tactics.move[duel.car] = Tactic.YIELD.value
    tactics.side[duel.car] = 1 if rightward_m > 0 else -1
    tactics.boldness[duel.car] = -YIELD_LIFT
