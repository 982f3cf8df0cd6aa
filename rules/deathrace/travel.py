"""Makes a planned move: its steps, its rolls, and the skids and sideslips that follow."""

import math
from typing import Literal

from msgspec.structs import replace

from rules.deathrace import damage, rams
from rules.deathrace.driving import Leg, MovePlan, Mover
from rules.deathrace.events import DrivingRoll, Impact, SetOff, Slide
from rules.deathrace.moves import Step
from rules.deathrace.odds import Odds
from rules.deathrace.referee import Referee
from rules.deathrace.state import Vehicle
from rules.deathrace.tables import PLAY
from rules.deathrace.track import WALL

MoveOutcome = Literal["arrived", "stopped", "slipped"]
"""After "slipped", the vehicle may spend the movement points that it has left."""

TONS_A_WALL_POINT = 20
TONS_A_FALL_POINT = 10


def boost_odds(vehicle: Vehicle) -> Odds:
    return vehicle.driving_odds("supercharger", {"supercharger": PLAY.modifiers.supercharger})


def boost(referee: Referee, vehicle: Vehicle) -> None:
    vehicle.boosted = referee.check(DrivingRoll, vehicle, boost_odds(vehicle)).passed
    vehicle.blown = not vehicle.boosted


def travel(referee: Referee, mover: Mover, plan: MovePlan) -> MoveOutcome:
    vehicle = mover.vehicle
    vehicle.pace = plan.pace
    referee.tell(SetOff, vehicle.index, plan.pace, plan.end.mp)
    for leg in plan.legs:
        outcome = _take(referee, mover, leg)
        if outcome != "arrived":
            return outcome
    return "arrived"


def _take(referee: Referee, mover: Mover, leg: Leg) -> MoveOutcome:
    """Mud is rolled for once in it, and a last turn once made; the rest before the step."""
    turning = leg.step in (Step.LEFT, Step.RIGHT)
    after = [roll for roll in leg.rolls if turning or roll.rule == "mud"]
    outcome = _face(referee, mover, [roll for roll in leg.rolls if roll not in after])
    if outcome != "arrived":
        return outcome
    referee.place(mover.vehicle, leg.motion, leg.step.value)
    return _face(referee, mover, after)


def _face(referee: Referee, mover: Mover, rolls: list[Odds]) -> MoveOutcome:
    for odds in rolls:
        roll = referee.check(DrivingRoll, mover.vehicle, odds)
        if roll.passed:
            continue
        if odds.rule == "sideslip":
            return _sideslip(referee, mover, odds.needs - sum(roll.dice))
        if odds.rule == "skid":
            _skid(referee, mover)
        return "stopped"
    return "arrived"


def _skid(referee: Referee, mover: Mover) -> None:
    vehicle = mover.vehicle
    vehicle.skidded = True
    distance = math.ceil(vehicle.motion.hexes / 2)
    referee.tell(Slide, vehicle.index, "skid", vehicle.motion.heading, distance)
    damage.roll_motive(referee, vehicle, None)
    _slide(referee, mover, "skid", distance)


def _sideslip(referee: Referee, mover: Mover, margin: int) -> MoveOutcome:
    vehicle = mover.vehicle
    distance = min(margin, math.ceil(vehicle.motion.hexes / 2))
    referee.tell(Slide, vehicle.index, "sideslip", vehicle.motion.heading, distance)
    if not _slide(referee, mover, "sideslip", distance) or vehicle.cell in mover.enemies:
        return "stopped"
    hexes = vehicle.motion.hexes + distance
    vehicle.motion = replace(vehicle.motion, hexes=hexes, turned=False, straight=0)
    return "slipped"


def _slide(referee: Referee, mover: Mover, how: str, distance: int) -> bool:
    """Slide along the old direction of travel. False if something cuts it short."""
    vehicle, track = mover.vehicle, referee.track
    while distance > 0:
        start = vehicle.cell
        cell = track.links[start][vehicle.motion.heading]
        if _crashes(referee, vehicle, cell) or _collides(referee, vehicle, cell):
            return False
        if cell in mover.blocked:
            return False
        referee.carry(vehicle, cell, how)
        if (drop := track.levels[start] - track.levels[cell]) > 1:
            _impact(referee, vehicle, "drop", (drop + 1) * _share(vehicle, TONS_A_FALL_POINT))
            return False
        there = mover.under(cell)
        if there.traps or (there.bog and not mover.under(start).bog):
            return False
        distance -= there.cost
    return True


def _crashes(referee: Referee, vehicle: Vehicle, cell: int) -> bool:
    levels = referee.track.levels
    if cell == WALL:
        into = "wall"
    elif levels[cell] > levels[vehicle.cell]:
        into = "slope"
    elif any(not each.alive for each in referee.state.occupants(cell)):
        into = "wreck"
    else:
        return False
    _impact(referee, vehicle, into, _share(vehicle, TONS_A_WALL_POINT))
    return True


def _collides(referee: Referee, vehicle: Vehicle, cell: int) -> bool:
    for other in referee.state.occupants(cell):
        can_dodge = other.mobile and not other.done
        if can_dodge and referee.check(DrivingRoll, other, other.driving_odds("dodge", {})).passed:
            continue
        if rams.collide(referee, vehicle, other):
            return True
    return False


def _impact(referee: Referee, vehicle: Vehicle, into: str, points: int) -> None:
    heading = vehicle.motion.heading
    referee.tell(Impact, vehicle.index, into, heading)
    side = damage.side_towards(heading, vehicle.facing)
    damage.strike(referee, vehicle, side, damage.grouped(points), into, None)


def _share(vehicle: Vehicle, tons_a_point: int) -> int:
    return math.ceil(vehicle.design.tons / tons_a_point)
