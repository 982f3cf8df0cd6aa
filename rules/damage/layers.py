"""The layers that rams and gunfire both pass through."""

from collections.abc import Sequence
from typing import TypeVar

from rules.cars.armament import OUTSIDE
from rules.cars.parts import PARTS
from rules.damage.blow import Blow
from rules.damage.condition import OPPOSITE, Condition, Face, Part
from rules.damage.figures import FIGURES
from rules.damage.report import Throw
from rules.phrases import Phrase, phrase

SUSPENSION = FIGURES.suspension
Option = TypeVar("Option")


def enter(blow: Blow, face: Face, damage: int) -> int:
    """Pass damage through a face's armour from outside. A collision crushes a pod there."""
    if damage and blow.kind == "collision":
        for pod in pods_on(blow.condition, face):
            blow.destroy(pod)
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
    before, struck = sum(layer.left for layer in layers), damage > 0
    for layer in layers:
        damage = blow.strike(layer, damage)
    if struck and not any(layer.left for layer in layers):
        bare_face(blow, face, was_armoured=before > 0)
    if sum(layer.left for layer in layers) < before or (
        not before and blow.whole_points(face, damage)
    ):
        strain_suspension(blow, face)
    return damage


def bare_face(blow: Blow, face: str, *, was_armoured: bool = True) -> None:
    """A face has no armour left. Its dischargers go too, as does a ramplate with the front."""
    for discharger in blow.condition.of_kind("discharger", face):
        if discharger.left:
            blow.destroy(discharger)
    if was_armoured and face == "front" and "ramplate" in blow.car.design.accessories:
        blow.tell("news.destroyed", "ramplate")


def pods_on(condition: Condition, face: str) -> list[Part]:
    """The pod or platform that stands on a face, until it is destroyed."""
    return [pod for pod in condition.of_kind("pod") if pod.left and OUTSIDE[pod.id] == face]


def strain_suspension(blow: Blow, face: str) -> None:
    """Damage at either end may cost handling and, in a collision, the wing there.

    A duelling car's suspension is out of harm's way.
    """
    if face not in ("front", "back"):
        return
    exposed = blow.car.design.kind != "duel"
    if exposed and _gives_way(blow, face, phrase("roll.suspension", face), "result.damaged"):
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
    """Component armour, seat, body armour and the person. A racer's cockpit is open from above."""
    design, parts = blow.car.design, blow.condition.parts
    person, body = design.crew[member], parts[f"crew.{member}"]
    gear = parts.get(f"gear.{member}")
    if face != "top" or design.kind == "duel":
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


def through_part(blow: Blow, part: Part, damage: int, face: Face) -> int:
    if part.kind == "crew":
        return through_member(blow, int(part.id.removeprefix("crew.")), damage, face)
    return blow.strike_within(part, damage)


def through_cage(blow: Blow, damage: int) -> int:
    """A roll cage halves the collision damage that gets past the armour."""
    caged = blow.kind == "collision" and "roll-cage" in blow.car.design.accessories
    return blow.halve("roll cage", damage) if caged else damage


def compartments(blow: Blow) -> list[list[Part]]:
    """The working parts inside, by compartment.

    A duelling car has three at most, given from nose to tail. In any other each part has its own.
    The house rules may put the tank in with the engine.
    """
    kinds, design = ("crew", "tank", "engine", "battery"), blow.car.design
    parts = [part for part in blow.condition.parts.values() if part.kind in kinds and part.left]
    if design.kind == "duel":
        rooms: dict[str, list[Part]] = {name: [] for name in design.compartments.split("-")}
        moved = design.tank_is_with_engine(blow.car.rules)
        for part in parts:
            room = "engine" if moved and part.kind == "tank" else part.kind
            rooms.get(room, rooms["cargo"]).append(part)
        return [room for room in rooms.values() if room]
    joined = [p for p in parts if blow.car.rules.tank_with_engine and p.id in ("tank", "engine")]
    return [[part] for part in parts if part not in joined] + ([joined] if joined else [])


def pick(blow: Blow, options: Sequence[Option], names: Sequence[Phrase]) -> Option:
    """One at random, with its roll in the report."""
    if len(options) == 1:
        return options[0]
    chosen, dice = blow.car.dice.pick(len(options))
    blow.report.rolls.append(Throw(phrase("roll.which_part"), dice, {}, names[chosen]))
    return options[chosen]


def _named(*parts: Part) -> Phrase:
    """One part, or those that share a compartment."""
    first, *rest = parts
    if not rest:
        return phrase("plain.text", first.name)
    return phrase("result.either", first.name, _named(*rest) if rest[1:] else rest[0].name)


def pick_part(blow: Blow, parts: Sequence[Part]) -> Part:
    return pick(blow, parts, [_named(part) for part in parts])


def one_weapon(blow: Blow, mount: str, damage: int) -> int:
    if not damage or not (weapons := blow.condition.mounted_on(mount)):
        return damage
    return blow.strike_within(pick_part(blow, weapons), damage)


def one_inside(blow: Blow, face: Face, damage: int) -> int:
    """One compartment at random, and one part in it."""
    if not damage or not (rooms := compartments(blow)):
        return damage
    part = pick_part(blow, pick(blow, rooms, [_named(*room) for room in rooms]))
    has_cell = blow.car.design.kind != "duel"
    if has_cell and blow.kind == "collision" and part.kind in ("crew", "tank"):
        damage = blow.halve("survival cell", damage)
    return through_part(blow, part, damage, face)


def across(blow: Blow, face: Face, damage: int) -> None:
    """The ordinary way through from a side, the top or the underbody."""
    damage = one_weapon(blow, _mount(face), through_cage(blow, enter(blow, face, damage)))
    damage = one_inside(blow, face, damage)
    leave(blow, face, one_weapon(blow, _mount(OPPOSITE[face]), damage))


def _mount(face: Face) -> str:
    return "turret" if face == "top" else face
