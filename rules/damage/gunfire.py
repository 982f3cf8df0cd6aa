"""Where a hit from a weapon goes. Whether it hits is not decided here."""

from msgspec import Struct

from rules.cars.parts import PARTS
from rules.damage.aftermath import settle
from rules.damage.blow import Blow, DamageKind, Victim
from rules.damage.condition import OPPOSITE, Face, Part
from rules.damage.figures import FIGURES
from rules.damage.layers import across, crew_in_order, enter, leave, one_weapon, through_member
from rules.damage.report import DamageReport, Hazard
from rules.phrases import phrase
from rules.tables import row_for
from rules.units import nearest


class WeaponHit(Struct, frozen=True):
    weapon: str
    """Its name in the parts tables."""
    damage: int
    dice: tuple[int, ...] = ()
    """The damage dice, which wear metal armour."""


def shoot(car: Victim, face: Face, hit: WeaponHit) -> DamageReport:
    """A hit on the turret is one on the top."""
    blow = _blow(car, hit)
    if blow.report.dealt:
        _penetrate(blow, face, hit.damage)
        layers = car.condition.of_kind("armour", face)
        _heat(blow, hit, next((layer for layer in layers if layer.left), None))
    return _shaken(blow)


def shoot_tyre(car: Victim, tyre: str, face: Face, hit: WeaponHit) -> DamageReport:
    """`tyre` is a part's id. Only from an end does the excess go on to the next of a pair."""
    blow, parts = _blow(car, hit), car.condition.parts
    if not blow.report.dealt:
        return blow.report
    damage, target, hub = hit.damage, parts[tyre], parts.get(tyre.replace("tyre", "hub"))
    guarded = bool(hub and hub.left and _guards(blow, hub))
    if hub and guarded:
        damage = blow.strike(hub, damage)
    in_line = car.condition.of_kind("tyre", target.place)[:: -1 if face == "back" else 1]
    for each in in_line[in_line.index(target) :] if face in ("front", "back") else [target]:
        damage = blow.strike(each, damage)
    blow.report.passed = damage
    _heat(blow, hit, hub if guarded else target)
    return _shaken(blow)


def blast(car: Victim, face: Face) -> DamageReport:
    """A car nearby has exploded."""
    blow = Blow(car, "burst", DamageReport(phrase("cause.explosion")))
    if car.rules.damage:
        blow.report.dealt = blow.roll_damage(phrase("roll.blast"), FIGURES.fire.blast)
        _penetrate(blow, face, blow.report.dealt)
    return _shaken(blow)


def _blow(car: Victim, hit: WeaponHit) -> Blow:
    weapon = PARTS.weapons[hit.weapon]
    kind: DamageKind = "burst" if weapon.burst or weapon.family == "rocket" else "bullet"
    report = DamageReport(phrase("cause.gunfire"), max(hit.damage, 0) if car.rules.damage else 0)
    return Blow(car, "laser" if weapon.family == "laser" else kind, report, hit.dice)


def _penetrate(blow: Blow, face: Face, damage: int) -> None:
    if face not in ("front", "back"):
        across(blow, face, damage)
        return
    parts = blow.condition.parts
    line: list[int | Part] = [*crew_in_order(blow), parts["tank"], parts["engine"]]
    line += blow.condition.of_kind("battery")
    damage = one_weapon(blow, face, enter(blow, face, damage))
    for each in line if face == "front" else reversed(line):
        if isinstance(each, Part):
            damage = blow.strike_within(each, damage)
        else:
            damage = through_member(blow, each, damage, face)
    leave(blow, face, one_weapon(blow, OPPOSITE[face], damage))


def _guards(blow: Blow, hub: Part) -> bool:
    most = FIGURES.armour.hub_guards_up_to
    rule = phrase("roll.hub_guard", hub.name, most)
    return blow.check(rule, 1, lambda die: die <= most, "result.takes_it", "result.missed")


def _heat(blow: Blow, hit: WeaponHit, surface: Part | None) -> None:
    """Fireproof and reflective armour keep a laser's heat out until they are breached."""
    material = PARTS.materials[surface.material if surface and surface.left else "plastic"]
    if not (material.fireproof or (material.reflective and blow.kind == "laser")):
        blow.condition.heat += PARTS.weapons[hit.weapon].fire_modifier


def _shaken(blow: Blow) -> DamageReport:
    suffered = nearest(blow.report.dealt * blow.car.rules.damage)
    if difficulty := row_for(suffered, FIGURES.hazards.attack, 0):
        blow.report.hazards.append(Hazard(blow.report.cause, difficulty))
    return settle(blow)
