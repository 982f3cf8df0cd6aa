"""The condition of a car that has just been built."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.cars.armament import OUTSIDE
from rules.cars.design import FACES, Design
from rules.cars.parts import PARTS
from rules.cars.sheet import words
from rules.cars.sheet_power import engine_dp
from rules.cars.spec import CarSpec
from rules.cars.tyres import tyre
from rules.damage.condition import Condition, Part, PartKind, Person
from rules.damage.figures import FIGURES
from rules.terrain import Tyres

_GUARD_IDS = {"wheelguard": "guard", "hub guard": "hub"}


def design_of(spec: CarSpec) -> Design:
    if spec.design is None:
        raise ValueError(f"{spec.name} has no design, so it has no parts to damage")
    return spec.design


def fresh(spec: CarSpec, fuel_gal: float | None = None) -> Condition:
    """The tank is full, unless less fuel is asked for."""
    design = design_of(spec)
    inside = [*_weapons(design), *_crew(design), *_machinery(design)]
    shells = list(_shells(design, inside))
    parts = [*_armour(design), *_wings(design), *_wheels(design, spec.tyres), *shells, *inside]
    crew = [Person(member.role) for member in design.crew]
    by_id = {part.id: part for part in parts}
    tank_gal = float(design.fuel_gal)
    return Condition(by_id, crew, min(fuel_gal or tank_gal, tank_gal), compound=spec.tyres)


def _new(
    id_: str, name: str, kind: PartKind, place: str, dp: int, material: str = "plastic"
) -> Part:
    return Part(id_, name, kind, place, dp, dp, material)


def _armour(design: Design) -> Iterator[Part]:
    for face in FACES:
        for depth, layer in enumerate(design.armour_layers, 1):
            id_ = f"armour.{face}" if depth == 1 else f"armour.{face}.{depth}"
            name = f"{face} armour"
            if design.inner_armour:
                name += f" ({PARTS.materials[layer.material].stuff})"
            yield _new(id_, name, "armour", face, getattr(layer, face), layer.material)


def _wings(design: Design) -> Iterator[Part]:
    for name, end in (("airdam", "front"), ("spoiler", "back")):
        if getattr(design.wings, name):
            yield _new(f"wing.{name}", name, "wing", end, 1, design.wings.material)


def _wheels(design: Design, compound: Tyres) -> Iterator[Part]:
    for end, axle in design.wheels.axles.items():
        pairs = [("", ""), (".2", "inner ")][: axle.count // 2]
        dp, material = tyre(axle, compound).dp, "fireproof" if axle.fireproof else "plastic"
        for suffix, inner in pairs if end == "front" or axle.side_by_side else reversed(pairs):
            for side in ("left", "right"):
                corner, where = f"{end}-{side}", f"{inner}{end} {side}"
                new = _new(f"tyre.{corner}{suffix}", f"{where} tyre", "tyre", corner, dp, material)
                yield replace(new, rubber_dp=PARTS.tyres[axle.tyres].rubber_dp)
                for sort, points in () if inner and axle.side_by_side else axle.guards.items():
                    id_, made_of = (
                        f"{_GUARD_IDS[sort]}.{corner}{suffix}",
                        design.wheels.hub_guard_material,
                    )
                    guard = _new(id_, f"{where} {sort}", "hub", corner, points or 1, made_of)
                    yield replace(guard, fake=not points)


def wheel_name(tyre: Part) -> str:
    return f"{'inner ' * tyre.id.endswith('.2')}{tyre.place.replace('-', ' ')} wheel"


def _weapons(design: Design) -> Iterator[Part]:
    """A discharger or a pod has no damage points, so it has one to show that it is there."""
    for n, weapon in enumerate(design.weapons):
        kind: PartKind = "discharger" if weapon.figures.discharger else "weapon"
        name = words(f"{weapon.mount} {weapon.type}")
        yield _new(f"weapon.{n}", name, kind, weapon.mount, weapon.dp or 1)
    for mount in filter(design.weapons_on, OUTSIDE):
        yield _new(mount, words(mount), "pod", mount, 1)
    for n, booster in enumerate(design.boosters):
        yield _new(f"booster.{n}", words(booster.type), "booster", booster.face, booster.spaces)


def _crew(design: Design) -> Iterator[Part]:
    for n, member in enumerate(design.crew):
        if (kit := PARTS.kits[member.kit]).dp:
            yield _new(f"gear.{n}", f"{member.role}'s {kit.armour}", "gear", member.role, kit.dp)
        yield _new(f"crew.{n}", member.role, "crew", member.role, FIGURES.crew.dp)


def _machinery(design: Design) -> Iterator[Part]:
    if design.tank:
        yield _new("tank", "fuel tank", "tank", "tank", PARTS.tanks[design.tank.type].dp)
    name = "power plant" if design.electric else "engine"
    yield _new("engine", name, "engine", "engine", engine_dp(design.engine))
    for n in range(design.accessories.count("laser-battery")):
        dp = PARTS.accessories["laser-battery"].dp
        yield _new(f"battery.{n}", "laser battery", "battery", "battery", dp)


def _shells(design: Design, inside: list[Part]) -> Iterator[Part]:
    """The component armour. Each part within it is told so."""
    outside = {f"weapon.{n}" for n, weapon in enumerate(design.weapons) if weapon.unarmoured}
    for n, shell in enumerate(design.component_armour):
        name = f"component armour ({words(shell.around)})"
        yield _new(f"shell.{n}", name, "shell", shell.around, shell.points, shell.material)
        for part in inside:
            place = f"{part.place}-weapons" if part.kind == "weapon" else part.place
            if place in shell.covers and part.kind != "gear" and part.id not in outside:
                part.shell = f"shell.{n}"
