"""Where a hit from a weapon goes. Whether it hits is not decided here."""

from msgspec import Struct

from rules.cars.parts import PARTS
from rules.damage.aftermath import settle
from rules.damage.blow import Blow, DamageKind, Victim
from rules.damage.condition import OPPOSITE, Face, Part, PartKind
from rules.damage.figures import FIGURES
from rules.damage.layers import (
    across,
    compartments,
    crew_in_order,
    enter,
    leave,
    one_weapon,
    pick_part,
    through_part,
)
from rules.damage.report import DamageReport, Hazard
from rules.phrases import phrase
from rules.tables import row_for
from rules.units import nearest

ENDS = ("front", "back")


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
        penetrate(blow, face, hit.damage)
        layers = car.condition.of_kind("armour", face)
        _heat(blow, hit, next((layer for layer in layers if layer.left), None))
    return shaken(blow)


def shoot_tyre(car: Victim, tyre: str, face: Face, hit: WeaponHit) -> DamageReport:
    """`tyre` is a part's id. The excess goes on to a tyre that is behind it from the firer."""
    blow, target = _blow(car, hit), car.condition.parts[tyre]
    if not blow.report.dealt:
        return blow.report
    damage, surface, pair = hit.damage, None, car.condition.of_kind("tyre", target.place)
    abreast = car.design.wheels.axles[target.place.split("-")[0]].side_by_side
    for guard in car.condition.guards_of(pair[0].id if abreast else tyre):
        if not (damage and guard.left and _guards(blow, guard)):
            continue
        if guard.fake:
            blow.take(guard, 0, guard.left)
        else:
            damage, surface = blow.strike(guard, damage), surface or guard
    in_line = pair[::-1] if face == "back" else pair
    for each in in_line[in_line.index(target) :] if (face in ENDS) != abreast else [target]:
        damage = blow.strike(each, damage)
    blow.report.passed = damage
    _heat(blow, hit, surface or target)
    return shaken(blow)


def shoot_pod(car: Victim, pod: str, hit: WeaponHit) -> DamageReport:
    """`pod` is the mount of a pod or a platform. Any damage destroys it, and goes no further."""
    blow, target = _blow(car, hit), car.condition.parts[pod]
    if blow.report.dealt and target.left:
        blow.take(target, blow.report.dealt, target.left)
    else:
        blow.report.passed = blow.report.dealt
    return shaken(blow)


def blast(car: Victim, face: Face) -> DamageReport:
    """A car nearby has exploded."""
    blow = Blow(car, "burst", DamageReport(phrase("cause.explosion")))
    if car.rules.damage:
        blow.report.dealt = blow.roll_damage(phrase("roll.blast"), FIGURES.fire.blast)
        penetrate(blow, face, blow.report.dealt)
    return shaken(blow)


def _blow(car: Victim, hit: WeaponHit) -> Blow:
    weapon = PARTS.weapons[hit.weapon]
    kind: DamageKind = "burst" if weapon.burst or weapon.family == "rocket" else "bullet"
    report = DamageReport(phrase("cause.gunfire"), max(hit.damage, 0) if car.rules.damage else 0)
    return Blow(car, "laser" if weapon.family == "laser" else kind, report, hit.dice)


def penetrate(blow: Blow, face: Face, damage: int) -> None:
    """The way of a weapon's damage through the car, from any face."""
    if face not in ENDS:
        across(blow, face, damage)
        return
    damage = one_weapon(blow, face, enter(blow, face, damage))
    duel = blow.car.design.kind == "duel"
    rooms = compartments(blow) if duel else [[part] for part in _racers_parts(blow)]
    for room in rooms if face == "front" else reversed(rooms):
        damage = through_part(blow, pick_part(blow, room), damage, face) if damage else 0
    leave(blow, face, one_weapon(blow, OPPOSITE[face], damage))


def _racers_parts(blow: Blow) -> list[Part]:
    """The F1 supplement's layout, from nose to tail."""
    crew = [blow.condition.parts[f"crew.{member}"] for member in crew_in_order(blow)]
    kinds: tuple[PartKind, ...] = ("tank", "engine", "battery")
    return crew + [part for kind in kinds for part in blow.condition.of_kind(kind)]


def _guards(blow: Blow, guard: Part) -> bool:
    most = FIGURES.armour.hub_guards_up_to
    rule = phrase("roll.hub_guard", guard.name, most)
    return blow.check(rule, 1, lambda die: die <= most, "result.takes_it", "result.missed")


def _heat(blow: Blow, hit: WeaponHit, surface: Part | None) -> None:
    """Fireproof and reflective armour keep a laser's heat out until they are breached."""
    material = PARTS.materials[surface.material if surface and surface.left else "plastic"]
    if not (material.fireproof or (material.reflective and blow.kind == "laser")):
        blow.condition.heat += PARTS.weapons[hit.weapon].fire_modifier


def shaken(blow: Blow) -> DamageReport:
    """An attack's hazard, and all else that follows from it."""
    suffered = nearest(blow.report.dealt * blow.car.rules.damage)
    if difficulty := row_for(suffered, FIGURES.hazards.attack, 0):
        blow.report.hazards.append(Hazard(blow.report.cause, difficulty))
    return settle(blow)
