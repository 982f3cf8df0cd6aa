"""A design's itemised sheet: what each part costs, weighs and takes up."""

import math
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rules.cars.design import Armour, ComponentArmour, Design
from rules.cars.parts import PARTS
from rules.cars.reading import read_design
from rules.cars.rows import CostAndWeightFactor, Part
from rules.cars.sheet_items import EXACT_DIGITS, line_of, times
from rules.cars.sheet_items import SheetItem as SheetItem
from rules.cars.sheet_items import words as words
from rules.cars.sheet_power import engine_spaces, power_lines, tank_spaces
from rules.cars.sheet_weapons import inner_spaces, weapon_lines
from rules.cars.tyres import tyre
from rules.house import DEFAULT, HouseRules
from rules.units import nearest

FITTINGS = PARTS.fittings
BULKY_ENGINE_SPACES = 1


class Sheet(Struct, frozen=True):
    lines: tuple[SheetItem, ...]
    cost: int
    weight_lb: int
    spaces: float
    max_load_lb: int
    max_spaces: int
    cargo_spaces: int
    max_cargo_spaces: int


def itemise(design: Design, rules: HouseRules = DEFAULT) -> Sheet:
    groups = (
        _body,
        power_lines,
        _wheels,
        _crew,
        weapon_lines,
        _equipment,
        armour_lines,
        _wings,
        _unlisted,
    )
    lines = tuple(line for group in groups for line in group(design))
    body = PARTS.bodies[design.body]
    as_printed = rules.round_lost_spaces_up and _packing(design, lines) == _fullest_packing()
    if rules.bulky_engines and not design.electric:
        lines += (SheetItem("house rule: bulky engine", 0, 0, BULKY_ENGINE_SPACES),)
    return Sheet(
        lines,
        cost=nearest(round(sum(line.cost for line in lines), EXACT_DIGITS)),
        weight_lb=nearest(round(sum(line.weight_lb for line in lines), EXACT_DIGITS)),
        spaces=round(sum(line.spaces for line in lines), EXACT_DIGITS),
        max_load_lb=nearest(body.max_load_lb * PARTS.chassis[design.chassis].load_x),
        max_spaces=_spaces_left(design, body.spaces, DEFAULT if as_printed else rules),
        cargo_spaces=tank_spaces(design.tank) if design.tank and design.tank.in_cargo else 0,
        max_cargo_spaces=_spaces_left(design, body.cargo_spaces, rules),
    )


def _packing(design: Design, lines: Iterable[SheetItem]) -> Hashable:
    taken = sorted((line.item, line.spaces) for line in lines if line.spaces)
    return design.body, design.aerodynamics, design.sloped, tuple(taken)


@cache
def _fullest_packing() -> Hashable:
    """The supplement prints one car that needs its lost spaces rounded to nearest, so it may."""
    design = read_design(Path(__file__).with_name("designs") / "jordan.toml")
    return _packing(design, itemise(design).lines)


def protected_spaces(design: Design, armour: ComponentArmour) -> float | None:
    """The size of what component armour surrounds, at least 1; None if the car lacks it."""
    sizes = [size for place in armour.covers for size in _sizes(design, place)]
    return max(1, round(sum(sizes), EXACT_DIGITS)) if sizes else None


def _sizes(design: Design, place: str) -> list[float]:
    """The spaces of each part there. Extinguisher, capacitors and nitrous go with the engine."""
    if place == "engine":
        extinguisher = PARTS.extinguishers[design.extinguisher] if design.extinguisher else Part()
        return [engine_spaces(design.engine), extinguisher.spaces]
    if place == "tank":
        return [tank_spaces(design.tank)] if design.tank else []
    if place == "battery":
        return [part.spaces for name, part in design.fitted_accessories if name == "laser-battery"]
    if place in PARTS.roles:
        return [PARTS.roles[place].spaces for _ in design.crew_as(place)]
    weapons = design.weapons_on(place.removesuffix("-weapons"))
    return [inner_spaces(each) for each in weapons if each.dp and not each.unarmoured]


def armour_lines(design: Design) -> Iterator[SheetItem]:
    """Everything that counts as armour: the faces, the wheels' guards and component armour."""
    for armour in (layer for layer in design.armour_layers if layer.points):
        item = f"{'sloped ' * design.sloped}{words(armour.material)} armour, {armour.points} points"
        yield line_of(item, _armour_point(design, armour), armour.points)
    yield from _guards(design)
    for shell in design.component_armour:
        point = times(FITTINGS.component_armour_point, PARTS.materials[shell.material])
        size = shell.points * (protected_spaces(design, shell) or 0)
        yield SheetItem(
            f"{words(shell.around)}: {words(shell.material)} armour, {shell.points} points",
            point.cost * size,
            point.weight_lb * size,
            FITTINGS.component_armour_spaces,
        )


def _armour_point(design: Design, armour: Armour) -> Part:
    point = times(PARTS.bodies[design.body].armour_point, PARTS.materials[armour.material])
    return times(point, CostAndWeightFactor(FITTINGS.sloping_cost_x)) if design.sloped else point


def _guards(design: Design) -> Iterator[SheetItem]:
    material, axles = design.wheels.hub_guard_material, design.wheels.axles.values()
    point = times(FITTINGS.hub_guard_point, PARTS.materials[material])
    for sort in ("hub guard", "wheelguard"):
        if points := sum(axle.guarded_wheels * axle.guards.get(sort, 0) for axle in axles):
            yield line_of(f"{words(material)} {sort}s, {points} points", point, points)
        if fakes := sum(axle.guarded_wheels for axle in axles if axle.guards.get(sort) == 0):
            yield line_of(f"{fakes} fake {sort}s", FITTINGS.fake_guard, fakes)


def _adds_streamlining(design: Design) -> bool:
    return design.aerodynamics != "none" and not design.f1_body


def _spaces_left(design: Design, spaces: float, rules: HouseRules) -> int:
    losses = _adds_streamlining(design) + (design.aerodynamics == "enhanced")
    kept_pct = 100 + losses * FITTINGS.aerodynamics_spaces_pct
    if design.sloped:
        kept_pct += (
            FITTINGS.streamlined_sloping_spaces_pct if losses else FITTINGS.sloping_spaces_pct
        )
    left = spaces * kept_pct / 100
    return (
        math.floor(left) if rules.round_lost_spaces_up or design.kind == "duel" else nearest(left)
    )


def _body(design: Design) -> Iterator[SheetItem]:
    body, frame = PARTS.bodies[design.body], PARTS.frames[design.frame]
    duel = design.kind == "duel"
    six_wheels = PARTS.duel.six_wheels if duel else FITTINGS.six_wheels
    extra = six_wheels if design.wheels.count > 4 else Part()
    bare_cost = body.cost + extra.cost * duel
    cost = (body.cost + extra.cost) * frame.cost_x * PARTS.chassis[design.chassis].cost_x
    item = f"{words(design.body)} body, {words(design.chassis)} chassis"
    if extra.cost:
        item += ", six wheels"
    if design.frame != "standard":
        item += f", {design.frame} frame"
    if design.aerodynamics == "enhanced":
        item += ", enhanced aerodynamics"
        cost *= FITTINGS.enhanced_aerodynamics_cost_x
    yield line_of(item, Part(cost, body.weight_lb * frame.weight_x + extra.weight_lb))
    if _adds_streamlining(design):
        yield SheetItem("streamlining", bare_cost * FITTINGS.streamlining_cost_pct / 100, 0)
    if cost_pct := PARTS.suspensions[design.suspension].cost_pct:
        yield SheetItem(f"{design.suspension} suspension", bare_cost * cost_pct / 100, 0)
    if (gear := PARTS.running_gear[design.running_gear]).cost:
        yield line_of(f"{words(design.running_gear)} running gear", gear)


def _wheels(design: Design) -> Iterator[SheetItem]:
    wheels = design.wheels
    for end, axle in wheels.axles.items():
        item = f"{end} tyres: {axle.count} {words(axle.tyres)}, {words(axle.tread)}"
        if axle.side_by_side:
            item += ", side by side"
        if axle.steelbelted:
            item += ", steelbelted"
        if axle.fireproof:
            item += ", fireproof"
        yield line_of(item, tyre(axle), axle.count)
    for end, axle in wheels.axles.items():
        item = f"{end} brakes: {axle.count} {words(axle.brakes)}"
        yield line_of(item, PARTS.brakes[axle.brakes], axle.count)
    item = f"shocks: {wheels.count} {words(wheels.shocks)}"
    yield line_of(item, PARTS.shocks[wheels.shocks], wheels.count)


def _crew(design: Design) -> Iterator[SheetItem]:
    for member in design.crew:
        person, kit = PARTS.roles[member.role], PARTS.kits[member.kit]
        yield SheetItem(member.role, 0, person.weight_lb + kit.weight_lb, person.spaces)
        if member.safety_seat and not (design.f1_body and member.role == "driver"):
            yield line_of(f"{member.role}'s safety seat", FITTINGS.safety_seat)
        if member.computer:
            item = f"{member.role}'s {words(member.computer)}"
            item += " computer" * (member.computer != "cyberlink")
            yield line_of(item, PARTS.computers[member.computer])


def _equipment(design: Design) -> Iterator[SheetItem]:
    if design.extinguisher:
        item = f"{words(design.extinguisher)} fire extinguisher"
        yield line_of(item, PARTS.extinguishers[design.extinguisher])
    for name, accessory in design.fitted_accessories:
        yield line_of(words(name), _sized(design, name) or accessory)


def _sized(design: Design, accessory: str) -> Part | None:
    """The figures of an accessory whose size goes by the car's."""
    if accessory == "ramplate":
        front = [
            line_of("", _armour_point(design, each), each.front) for each in design.armour_layers
        ]
        armour = Part(sum(each.cost for each in front), sum(each.weight_lb for each in front))
        plate = line_of("", times(armour, FITTINGS.ramplate))
        return Part(math.ceil(plate.cost), math.ceil(plate.weight_lb))
    if accessory == "roll-cage" and design.kind == "duel":
        point_lb = PARTS.bodies[design.body].armour_point.weight_lb
        return replace(
            PARTS.duel.roll_cage, weight_lb=point_lb * PARTS.duel.roll_cage_armour_points
        )
    return None


def _wings(design: Design) -> Iterator[SheetItem]:
    wings = design.wings
    point = times(PARTS.bodies[design.body].armour_point, PARTS.materials[wings.material])
    for name, fitted in (("spoiler", wings.spoiler), ("airdam", wings.airdam)):
        if fitted:
            item = f"{words(wings.material)} {name}"
            yield line_of(item, times(point, FITTINGS.wing_armour_points))


def _unlisted(design: Design) -> Iterator[SheetItem]:
    if design.unlisted.cost or design.unlisted.weight_lb:
        yield SheetItem("unlisted parts", design.unlisted.cost, design.unlisted.weight_lb)
