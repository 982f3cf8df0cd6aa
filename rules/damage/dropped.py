"""What mines, spikes and flames on the road do to a car. Whether it meets them is not here."""

from collections.abc import Collection, Mapping

from rules.cars.parts import PARTS
from rules.damage.blow import Blow, DamageKind, Victim
from rules.damage.condition import CORNERS, Face, Part
from rules.damage.figures import FIGURES, Handful
from rules.damage.gunfire import penetrate, shaken
from rules.damage.report import DamageReport
from rules.phrases import Phrase, phrase


def set_off(
    car: Victim,
    cause: Phrase,
    faces: Mapping[Face, Handful],
    tyres: Handful,
    corners: Collection[str] = CORNERS,
    fire_modifier: int = 0,
) -> DamageReport:
    """A mine, or flames if it has a fire modifier. Both are gunfire to armour, rubber included.

    Each face has its own roll, and then each tyre on those corners.
    """
    kind: DamageKind = "flame" if fire_modifier else "burst"
    blow = Blow(car, kind, DamageReport(cause))
    if not car.rules.damage:
        return blow.report
    for face, handful in faces.items():
        damage = blow.roll_damage(phrase("roll.scrape", cause, face), handful)
        blow.report.dealt += damage
        penetrate(blow, face, damage)
    for tyre in _tyres_on(car, corners):
        _hurt(blow, tyre, blow.roll_damage(phrase("roll.scrape", cause, tyre.name), tyres))
    if fire_modifier and not all(_is_fireproof(car, face) for face in faces):
        car.condition.heat += fire_modifier
    return shaken(blow)


def spike(
    car: Victim, cause: Phrase, handful: Handful, corners: Collection[str] = CORNERS
) -> DamageReport:
    """Each tyre has its own roll. Solids and plasticores take half, and slicks double."""
    blow = Blow(car, "scrape", DamageReport(cause))
    for tyre in _tyres_on(car, corners) if car.rules.damage else ():
        axle = car.design.wheels.axles[tyre.place.split("-")[0]]
        damage = blow.roll_damage(phrase("roll.scrape", cause, tyre.name), handful)
        damage *= FIGURES.upsets.slicks_x if axle.tread_type.racing else 1
        _hurt(blow, tyre, damage // 2 if PARTS.tyres[axle.tyres].airless else damage)
    return blow.report


def _tyres_on(car: Victim, corners: Collection[str]) -> list[Part]:
    return [tyre for tyre in car.condition.of_kind("tyre") if tyre.left and tyre.place in corners]


def _hurt(blow: Blow, tyre: Part, damage: int) -> None:
    blow.report.dealt += damage
    blow.report.passed += blow.strike(tyre, damage)


def _is_fireproof(car: Victim, face: Face) -> bool:
    """Its outermost layer keeps heat out until it is breached."""
    outer = next((layer for layer in car.condition.of_kind("armour", face) if layer.left), None)
    return outer is not None and PARTS.materials[outer.material].fireproof
