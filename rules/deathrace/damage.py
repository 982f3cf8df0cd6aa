"""Where a hit lands, and what it does to armour, structure and running gear."""

import math
from collections.abc import Iterable

from rules import hexes
from rules.deathrace import criticals
from rules.deathrace.events import BladeRoll, Hit, Hobbled, MotiveRoll
from rules.deathrace.referee import Referee
from rules.deathrace.state import Vehicle
from rules.deathrace.tables import PARTS, PLAY, Side, column
from rules.phrases import phrase
from rules.tables import at_least

FRONT_WITHIN_DEGREES = 30
REAR_BEYOND_DEGREES = 150
BLADE_LOST_ON = 2


def side_at(bearing: float) -> Side:
    """The side that an attack from so many degrees off the nose strikes."""
    if abs(bearing) <= FRONT_WITHIN_DEGREES:
        return "front"
    if abs(bearing) > REAR_BEYOND_DEGREES:
        return "rear"
    return "right" if bearing > 0 else "left"


def side_towards(direction: int, facing: int) -> Side:
    return side_at(hexes.bearing(hexes.DIRECTIONS[direction], facing))


def grouped(points: int, group: int = PLAY.damage_group) -> list[int]:
    return [min(group, left) for left in range(points, 0, -group)]


def strike(
    referee: Referee,
    target: Vehicle,
    side: Side,
    groups: Iterable[int],
    cause: str,
    by: Vehicle | None,
) -> None:
    """Each group of points rolls its own location."""
    for points in groups:
        if not target.alive:
            return
        if by and by.team != target.team:
            target.hurt_by = by.index
        _land(referee, target, side, points, cause, by.index if by else None)


def roll_motive(referee: Referee, vehicle: Vehicle, side: Side | None) -> None:
    if not vehicle.mobile:
        return
    motive = vehicle.design.motive
    modifiers = {motive.value: PARTS.motives[motive].motive_roll}
    if side:
        modifiers[f"hit from the {side}"] = PLAY.modifiers.motive_side[side]
    modifiers = {name: value for name, value in modifiers.items() if value}
    dice = referee.roll()
    result = at_least(PLAY.motive, sum(dice) + sum(modifiers.values()))
    if result in PLAY.modifiers.motive_driving and result not in vehicle.motive_hits:
        vehicle.motive_hits.append(result)
    if result == "moderate":
        vehicle.cruise_mp -= 1
    elif result == "heavy":
        vehicle.cruise_mp = math.ceil(vehicle.cruise_mp / 2)
    referee.tell(MotiveRoll, vehicle.index, "motive", dice, modifiers, result, vehicle.cruise_mp)
    if result == "major" or not vehicle.cruise_mp:
        die = referee.state.dice.die() if vehicle.cruise_mp and not vehicle.hobble else None
        vehicle.hobble = PLAY.hobbles[die - 1] if die else "immobile"
        referee.tell(Hobbled, vehicle.index, vehicle.hobble, die)


def _land(
    referee: Referee, target: Vehicle, side: Side, points: int, cause: str, by: int | None
) -> None:
    dice = referee.roll()
    place, _, extra = PLAY.locations[column(side)][sum(dice) - 2].partition(" ")
    location = place if place in target.armour else side
    through = max(points - target.armour[location], 0)
    target.armour[location] -= points - through
    target.structure[location] = max(target.structure[location] - through, 0)
    left = target.armour[location], target.structure[location]
    referee.tell(Hit, target.index, cause, dice, {}, location, side, location, points, *left, by)
    if not target.structure[location]:
        referee.destroy(target, phrase("destroyed.structure", location))
        return
    if location == "front" and target.blade:
        _roll_blade(referee, target)
    if extra == "m":
        roll_motive(referee, target, side)
    for _critical in range((extra == "c") + (through > 0)):
        if target.alive:
            criticals.roll(referee, target, side, location)


def _roll_blade(referee: Referee, vehicle: Vehicle) -> None:
    dice = referee.roll()
    vehicle.blade = sum(dice) != BLADE_LOST_ON
    referee.tell(BladeRoll, vehicle.index, "blade", dice, {}, "held" if vehicle.blade else "lost")
