"""Collisions, in the F1 supplement's order or, for a duelling car, in the base rules'."""

import math
from collections.abc import Sequence

from msgspec import Struct

from rules.damage.aftermath import settle
from rules.damage.blow import Blow, Victim, evenly
from rules.damage.condition import OPPOSITE, Face, Part
from rules.damage.figures import FIGURES, Handful
from rules.damage.layers import (
    compartments,
    crew_in_order,
    enter,
    leave,
    through_cage,
    through_member,
    through_part,
)
from rules.damage.report import DamageReport, Shed, Throw
from rules.dice import Dice
from rules.events import Material, Side
from rules.handling.difficulty import of_collision
from rules.phrases import phrase
from rules.units import nearest

RAM = FIGURES.ram
_COLLISION = phrase("cause.collision")


class Ram(Struct, frozen=True):
    """One collision's dice, which are thrown once for both cars."""

    speed_mph: int
    dice: tuple[int, ...]
    plus: int

    @property
    def total(self) -> int:
        return max(sum(self.dice) + self.plus, 0)


def ram_dice(speed_mph: float) -> Handful:
    steps = nearest(speed_mph / RAM.step_mph)
    if steps > len(RAM.dice):
        return 1 + steps - len(RAM.dice), 0
    return RAM.dice[steps - 1] if steps > 0 else (0, 0)


def roll_ram(dice: Dice, closing_mph: float, *, sideswipe: bool = False) -> Ram:
    """`closing_mph` is along the contact's normal. Cars that only rub throw no dice."""
    rubs = not of_collision(closing_mph, closing_mph, sideswipe=sideswipe)
    count, plus = (0, 0) if rubs else ram_dice(closing_mph)
    return Ram(nearest(closing_mph / RAM.step_mph) * RAM.step_mph, dice.roll(count), plus)


def damage_modifier(weight_lb: float) -> float:
    heaviest_lb, modifier = RAM.modifiers[-1]
    beyond = modifier + math.ceil((weight_lb - heaviest_lb) / RAM.heavy_step_lb)
    return next((each for most_lb, each in RAM.modifiers if weight_lb <= most_lb), beyond)


def leads_with_ramplate(car: Victim, side: str | None) -> bool:
    """Ask it of both cars before either is damaged: a ramplate is lost with the front armour."""
    return side == "front" and "ramplate" in car.design.accessories and car.condition.armoured(side)


def racing_mph(closing_mph: float) -> float:
    """The speed at which a ramplate strikes under `racing_duels`: racing cars close only slowly."""
    duels = FIGURES.duels
    return min(closing_mph * duels.ram_speed_x, closing_mph + duels.most_added_mph)


def ram_damage(rolled: Ram, weight_lb: float, *, ramplate: bool = False) -> tuple[int, Throw]:
    """What a car of this weight deals."""
    damage = nearest(rolled.total * damage_modifier(weight_lb))
    added = {"table": rolled.plus, "weight": damage - rolled.total}
    if ramplate:
        added["ramplate"] = damage * (RAM.ramplate_x - 1)
        damage *= RAM.ramplate_x
    modifiers = {name: value for name, value in added.items() if value}
    rule = phrase("roll.ram", rolled.speed_mph)
    return damage, Throw(rule, rolled.dice, modifiers, phrase("result.damage", damage))


def collide(
    car: Victim,
    side: Side,
    rolled: Ram,
    other_weight_lb: float | None = None,
    wall: Material | None = None,
    *,
    by_ramplate: bool = False,
) -> DamageReport:
    """The car hits another, or else a wall, which gives back what the car's weight deals."""
    blow = Blow(car, "collision", DamageReport(_COLLISION), rolled.dice)
    if not rolled.dice or not car.rules.damage:
        return blow.report
    damage, throw = ram_damage(rolled, other_weight_lb or car.spec.weight_lb, ramplate=by_ramplate)
    blow.report.rolls.append(throw)
    blow.report.dealt = damage
    return _crush(blow, side, blow.halve("tyre wall", damage) if wall == "tyres" else damage)


def ram(car: Victim, side: Side, damage: int) -> DamageReport:
    """This much collision damage, already rolled and modified."""
    if not car.rules.damage:
        return DamageReport(_COLLISION)
    return _crush(Blow(car, "collision", DamageReport(_COLLISION, damage)), side, damage)


def check_confetti(blow: Blow, damage: int) -> None:
    if damage * blow.car.rules.damage >= blow.car.spec.weight_lb / RAM.confetti_lb:
        blow.write_off(phrase("out.smashed", blow.report.cause))
        blow.condition.confetti = True
        blow.report.shed.append(Shed("debris"))


def _crush(blow: Blow, side: Side, damage: int) -> DamageReport:
    if not damage:
        return blow.report
    if leads_with_ramplate(blow.car, side):
        damage = blow.halve("ramplate", damage)
    check_confetti(blow, damage)
    (_crush_duellist if blow.car.design.kind == "duel" else _crush_racer)(blow, side, damage)
    return settle(blow)


def _crush_duellist(blow: Blow, side: Side, damage: int) -> None:
    """The body keeps it from the wheels. The compartments share it, or from an end go in turn."""
    damage = _weapons(blow, side, through_cage(blow, enter(blow, side, damage)))
    rooms = compartments(blow)
    if rooms and side in ("left", "right"):
        rooms = [[part for room in rooms for part in room]]
    for room in reversed(rooms) if side == "back" else rooms:
        shares = zip(room, evenly(damage, len(room)), strict=True)
        damage = sum(through_part(blow, part, share, side) for part, share in shares)
    leave(blow, side, _weapons(blow, OPPOSITE[side], damage))


def _crush_racer(blow: Blow, side: Side, damage: int) -> None:
    far, layers = OPPOSITE[side], blow.condition.of_kind("armour", side)
    armoured = any(layer.left for layer in layers)
    damage = enter(blow, side, damage)
    just_breached = armoured and not any(layer.left for layer in layers)
    for n, tyres in enumerate(_rows_of_tyres(blow, side, side)):
        damage = _tyres(blow, tyres, damage, shaken=just_breached and n == 0)
    damage = _weapons(blow, side, through_cage(blow, damage))
    inside = {"front": _nose_to_tail, "back": _tail_to_nose}.get(side, _side_to_side)
    damage = _weapons(blow, far, inside(blow, side, damage))
    for tyres in _rows_of_tyres(blow, far, side):
        damage = _tyres(blow, tyres, damage, shaken=False)
    leave(blow, side, damage)


def _rows_of_tyres(blow: Blow, at: Face, entered: Side) -> list[list[Part]]:
    """The tyres at one end or side, in the order that the damage meets them."""
    tyres = [tyre for tyre in blow.condition.of_kind("tyre") if at in tyre.place]
    if entered in ("left", "right") or blow.car.design.wheels.axles[at].side_by_side:
        return [tyres]
    pairs = [tyres[n : n + 2] for n in range(0, len(tyres), 2)]
    return pairs if entered == "front" else pairs[::-1]


def _tyres(blow: Blow, tyres: Sequence[Part], damage: int, *, shaken: bool) -> int:
    """Each may come loose, and those that stay share the damage."""
    if shaken or (damage and blow.whole_points(f"loose {tyres[0].id} {tyres[-1].id}", damage)):
        for tyre in (tyre for tyre in tyres if tyre.left):
            rule = phrase("roll.loose_tyre", tyre.name, RAM.loose_from)
            results = "result.comes_loose", "result.stays_on"
            if blow.check(rule, 1, lambda die: die >= RAM.loose_from, *results):
                blow.tear_off(tyre)
    return blow.share(tyres, damage)


def _weapons(blow: Blow, mount: str, damage: int) -> int:
    """Those inside component armour and those outside it share the damage by their number."""
    weapons = blow.condition.mounted_on(mount)
    if covered := [weapon for weapon in weapons if weapon.shell]:
        on_shell = nearest(damage * len(covered) / len(weapons))
        through = blow.share(covered, blow.strike_shell(covered[0], on_shell))
        damage += through - on_shell
        weapons = [weapon for weapon in weapons if not weapon.shell]
    return blow.share(weapons, damage)


def _tank(blow: Blow, damage: int) -> int:
    tank = blow.condition.parts.get("tank")
    return blow.strike_within(tank, damage) if tank else damage


def _batteries(blow: Blow, damage: int) -> int:
    for battery in blow.condition.of_kind("battery"):
        damage = blow.strike_within(battery, damage)
    return damage


def _nose_to_tail(blow: Blow, side: Side, damage: int) -> int:
    parts = blow.condition.parts
    damage = blow.halve("survival cell", damage)
    for member in crew_in_order(blow):
        damage = through_member(blow, member, damage, side)
    damage = _tank(blow, damage)
    return _batteries(blow, blow.strike_within(parts["engine"], damage))


def _tail_to_nose(blow: Blow, side: Side, damage: int) -> int:
    parts = blow.condition.parts
    damage = blow.strike_within(parts["engine"], _batteries(blow, damage))
    damage = _tank(blow, blow.halve("survival cell", damage))
    for member in reversed(crew_in_order(blow)):
        damage = through_member(blow, member, damage, side)
    return damage


def _side_to_side(blow: Blow, side: Side, damage: int) -> int:
    """The survival cell and each item outside it get equal shares, and the cell gets the excess."""
    condition, crew = blow.condition, crew_in_order(blow)
    items = [
        part for part in (condition.parts["engine"], *condition.of_kind("battery")) if part.left
    ]
    in_cell, *shares = evenly(damage, 1 + len(items))
    in_cell += sum(blow.strike_within(*each) for each in zip(items, shares, strict=True))
    in_cell = blow.halve("survival cell", in_cell)
    shares = evenly(in_cell, len(crew) + any(tank.left for tank in condition.of_kind("tank")))
    passed = sum(through_member(blow, *each, side) for each in zip(crew, shares, strict=False))
    return passed + _tank(blow, sum(shares[len(crew) :]))
