"""The layers that rams and gunfire both pass through."""

from collections.abc import Sequence
from typing import TypeVar

from rules.cars.parts import PARTS
from rules.damage.blow import Blow
from rules.damage.condition import OPPOSITE, Face, Part
from rules.damage.figures import FIGURES
from rules.damage.report import Throw
from rules.phrases import Phrase, phrase

SUSPENSION = FIGURES.suspension
Option = TypeVar("Option")


def enter(blow: Blow, face: Face, damage: int) -> int:
    """Pass damage through a face's armour from outside."""
    return _armour(blow, face, blow.condition.of_kind("armour", face), damage)


def leave(blow: Blow, entered: Face, damage: int) -> None:
    """Pass damage through the far armour from inside, which writes the car off."""
    if not damage:
        return
    face = OPPOSITE[entered]
    layers = blow.condition.of_kind("armour", face)[::-1]
    before = sum(layer.left for layer in layers)
    passed = _armour(blow, face, layers, damage)
    blow.report.passed += passed
    if passed or sum(layer.left for layer in layers) < before:
        blow.write_off(phrase("out.pierced", blow.report.cause, entered, face))


def _armour(blow: Blow, face: Face, layers: list[Part], damage: int) -> int:
    before = sum(layer.left for layer in layers)
    for layer in layers:
        damage = blow.strike(layer, damage)
    if sum(layer.left for layer in layers) < before or (
        not before and blow.whole_points(face, damage)
    ):
        strain_suspension(blow, face)
    return damage


def strain_suspension(blow: Blow, face: str) -> None:
    """Damage at either end may cost handling and, in a collision, the wing there."""
    if face not in ("front", "back"):
        return
    if _gives_way(blow, face, phrase("roll.suspension", face), "result.damaged"):
        blow.condition.suspension_loss += 1
        blow.tell("news.suspension")
    for wing in blow.condition.of_kind("wing", face):
        at_risk = blow.kind == "collision" and wing.left
        if at_risk and _gives_way(blow, face, wing.name, "result.lost"):
            blow.tear_off(wing)


def _gives_way(blow: Blow, face: str, part: str | Phrase, outcome: str) -> bool:
    layers = blow.condition.of_kind("armour", face)
    full, left = sum(layer.full for layer in layers), sum(layer.left for layer in layers)
    if not left:
        blow.report.rolls.append(Throw(phrase("roll.unarmoured", part), (), {}, Phrase(outcome)))
        return True
    if 2 * left >= full:
        return False
    needs = SUSPENSION.three_quarters_needs if 4 * left <= full else SUSPENSION.past_half_needs
    rule = phrase("roll.strain", part, Phrase(outcome), needs)
    bonus = SUSPENSION.collision_bonus if blow.kind == "collision" else 0
    return blow.check(rule, 1, lambda n: n >= needs, outcome, "result.holds", collision=bonus)


def crew_in_order(blow: Blow) -> list[int]:
    """The crew from the nose: the driver sits first."""
    crew = blow.condition.crew
    return sorted(range(len(crew)), key=lambda member: crew[member].role != "driver")


def through_member(blow: Blow, member: int, damage: int, face: Face) -> int:
    """Component armour, seat, body armour and the person. The cockpit is open from above."""
    design, parts = blow.car.design, blow.condition.parts
    person, body = design.crew[member], parts[f"crew.{member}"]
    gear = parts.get(f"gear.{member}")
    if face != "top":
        damage = blow.strike_shell(body, damage)
    if blow.kind == "collision":
        if person.safety_seat or (design.f1_body and person.role == "driver"):
            damage = blow.halve(f"{person.role}'s safety seat", damage)
        if gear and gear.left and PARTS.kits[person.kit].impact:
            damage = blow.strike(gear, blow.halve(gear.name, damage))
    elif gear:
        damage = blow.strike(gear, damage)
    return wound(blow, member, damage)


def wound(blow: Blow, member: int, damage: int) -> int:
    damage = blow.strike(blow.condition.parts[f"crew.{member}"], damage)
    if damage:
        blow.overrun[member] = blow.overrun.get(member, 0) + damage
    return damage


def compartments(blow: Blow, parts: Sequence[Part]) -> list[list[Part]]:
    """Each part by itself, unless the house rules put the tank in with the engine."""
    joined = [p for p in parts if blow.car.rules.tank_with_engine and p.id in ("tank", "engine")]
    return [[part] for part in parts if part not in joined] + ([joined] if joined else [])


def pick(blow: Blow, options: Sequence[Option], names: Sequence[Phrase]) -> Option:
    """One at random, all equally likely. Dice that would favour the first few are thrown again."""
    if len(options) == 1:
        return options[0]
    count = next(n for n in range(1, len(options)) if 6**n >= len(options))
    while True:
        dice = blow.car.dice.roll(count)
        number = sum((die - 1) * 6**place for place, die in enumerate(dice))
        chosen: int = number // (6**count // len(options))
        if chosen < len(options):
            blow.report.rolls.append(Throw(phrase("roll.which_part"), dice, {}, names[chosen]))
            return options[chosen]


def _named(*parts: Part) -> Phrase:
    """One part, or the two that share a compartment."""
    return phrase("result.either" if parts[1:] else "plain.text", *(part.name for part in parts))


def one_weapon(blow: Blow, mount: str, damage: int) -> int:
    weapons = [weapon for weapon in blow.condition.of_kind("weapon", mount) if weapon.left]
    if not damage or not weapons:
        return damage
    return blow.strike_within(pick(blow, weapons, [_named(w) for w in weapons]), damage)


def one_inside(blow: Blow, face: Face, damage: int) -> int:
    """One of the crew, the tank, the engine and any battery, at random."""
    kinds = ("crew", "tank", "engine", "battery")
    inside = [part for part in blow.condition.parts.values() if part.kind in kinds and part.left]
    if not damage or not inside:
        return damage
    rooms = compartments(blow, inside)
    room = pick(blow, rooms, [_named(*room) for room in rooms])
    part = pick(blow, room, [_named(part) for part in room])
    if blow.kind == "collision" and part.kind in ("crew", "tank"):
        damage = blow.halve("survival cell", damage)
    if part.kind == "crew":
        return through_member(blow, int(part.id.removeprefix("crew.")), damage, face)
    return blow.strike_within(part, damage)


def across(blow: Blow, face: Face, damage: int) -> None:
    """The ordinary way through from a side, the top or the underbody."""
    damage = one_weapon(blow, _mount(face), enter(blow, face, damage))
    damage = one_inside(blow, face, damage)
    leave(blow, face, one_weapon(blow, _mount(OPPOSITE[face]), damage))


def _mount(face: Face) -> str:
    return "turret" if face == "top" else face
