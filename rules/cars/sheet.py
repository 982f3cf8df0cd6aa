"""A design's itemised sheet: what each part costs, weighs and takes up."""

import math
from collections.abc import Iterator

from msgspec import Struct

from rules.cars.design import ComponentArmour, Design, Weapon
from rules.cars.parts import PARTS, CostAndWeightFactor, Part
from rules.cars.tyres import tyre
from rules.house import DEFAULT, HouseRules
from rules.units import nearest

FITTINGS = PARTS.fittings
BULKY_ENGINE_SPACES = 1
GALLONS_PER_SPACE = 10
EXACT_DIGITS = 6
"""Sums are rounded to this many places, so that three thirds make one."""


class SheetItem(Struct, frozen=True):
    item: str
    cost: float
    weight_lb: float
    spaces: float = 0


class Sheet(Struct, frozen=True):
    lines: tuple[SheetItem, ...]
    cost: int
    weight_lb: int
    spaces: float
    max_load_lb: int
    max_spaces: int


def itemise(design: Design, rules: HouseRules = DEFAULT) -> Sheet:
    groups = (_body, _engine, _wheels, _crew, _weapons, _equipment, armour_lines, _wings, _unlisted)
    lines = tuple(line for group in groups for line in group(design))
    if rules.bulky_engines:
        lines += (SheetItem("house rule: bulky engine", 0, 0, BULKY_ENGINE_SPACES),)
    return Sheet(
        lines,
        cost=nearest(round(sum(line.cost for line in lines), EXACT_DIGITS)),
        weight_lb=nearest(round(sum(line.weight_lb for line in lines), EXACT_DIGITS)),
        spaces=round(sum(line.spaces for line in lines), EXACT_DIGITS),
        max_load_lb=nearest(
            PARTS.bodies[design.body].max_load_lb * PARTS.chassis[design.chassis].load_x
        ),
        max_spaces=_body_spaces(design, rules),
    )


def words(name: str) -> str:
    """A part's name as it reads in a sentence."""
    return name.replace("-", " ")


def weapon_spaces(design: Design, mount: str) -> float:
    spaces = sum(PARTS.weapons[weapon.type].spaces for weapon in design.weapons_on(mount))
    return round(spaces, EXACT_DIGITS)


def protected_spaces(design: Design, armour: ComponentArmour) -> float | None:
    """The size of what component armour surrounds, at least 1; None if the car lacks it."""
    sizes = [size for place in armour.covers for size in _sizes(design, place)]
    return max(1, round(sum(sizes), EXACT_DIGITS)) if sizes else None


def _sizes(design: Design, place: str) -> list[float]:
    """The spaces of each part there. The extinguisher must be armoured with the engine."""
    if place == "engine":
        extinguisher = PARTS.extinguishers[design.extinguisher] if design.extinguisher else Part()
        return [_engine_spaces(design), extinguisher.spaces]
    if place == "tank":
        return [_tank_spaces(design)]
    if place == "battery":
        return [part.spaces for name, part in design.fitted_accessories if name == "laser-battery"]
    if place in PARTS.roles:
        return [PARTS.roles[place].spaces for _ in design.crew_as(place)]
    weapons = design.weapons_on(place.removesuffix("-weapons"))
    return [PARTS.weapons[weapon.type].spaces for weapon in weapons if not weapon.unarmoured]


def armour_lines(design: Design) -> Iterator[SheetItem]:
    """Everything that counts as armour: the faces, hub guards and component armour."""
    wheels = design.wheels
    for armour in (layer for layer in design.armour_layers if layer.points):
        point = _times(PARTS.bodies[design.body].armour_point, PARTS.materials[armour.material])
        item = f"{words(armour.material)} armour, {armour.points} points"
        yield _line(item, point, armour.points)
    if points := sum(axle.count * axle.hub_guards for axle in wheels.axles.values()):
        point = _times(FITTINGS.hub_guard_point, PARTS.materials[wheels.hub_guard_material])
        item = f"{words(wheels.hub_guard_material)} hub guards, {points} points"
        yield _line(item, point, points)
    for shell in design.component_armour:
        point = _times(FITTINGS.component_armour_point, PARTS.materials[shell.material])
        size = shell.points * (protected_spaces(design, shell) or 0)
        yield SheetItem(
            f"{words(shell.around)}: {words(shell.material)} armour, {shell.points} points",
            point.cost * size,
            point.weight_lb * size,
            FITTINGS.component_armour_spaces,
        )


def _line(item: str, part: Part, count: float = 1) -> SheetItem:
    figures = (part.cost, part.weight_lb, part.spaces)
    return SheetItem(item, *(round(figure * count, EXACT_DIGITS) for figure in figures))


def _times(part: Part, factor: CostAndWeightFactor) -> Part:
    return Part(part.cost * factor.cost_x, part.weight_lb * factor.weight_x)


def _adds_streamlining(design: Design) -> bool:
    return design.aerodynamics != "none" and not design.f1_body


def _body_spaces(design: Design, rules: HouseRules) -> int:
    losses = _adds_streamlining(design) + (design.aerodynamics == "enhanced")
    kept_pct = 100 + losses * FITTINGS.aerodynamics_spaces_pct
    spaces = PARTS.bodies[design.body].spaces * kept_pct / 100
    return math.floor(spaces) if rules.round_lost_spaces_up else nearest(spaces)


def _body(design: Design) -> Iterator[SheetItem]:
    body, frame = PARTS.bodies[design.body], PARTS.frames[design.frame]
    extra = FITTINGS.six_wheels if design.wheels.count > 4 else Part()
    cost = (body.cost + extra.cost) * frame.cost_x * PARTS.chassis[design.chassis].cost_x
    item = f"{words(design.body)} body, {words(design.chassis)} chassis"
    if extra.cost:
        item += ", six wheels"
    if design.frame != "standard":
        item += f", {design.frame} frame"
    if design.aerodynamics == "enhanced":
        item += ", enhanced aerodynamics"
        cost *= FITTINGS.enhanced_aerodynamics_cost_x
    yield _line(item, Part(cost, body.weight_lb * frame.weight_x + extra.weight_lb))
    if _adds_streamlining(design):
        yield SheetItem("streamlining", body.cost * FITTINGS.streamlining_cost_pct / 100, 0)
    if cost_pct := PARTS.suspensions[design.suspension].cost_pct:
        yield SheetItem(f"{design.suspension} suspension", body.cost * cost_pct / 100, 0)
    if (gear := PARTS.running_gear[design.running_gear]).cost:
        yield _line(f"{words(design.running_gear)} running gear", gear)


def _engine_spaces(design: Design) -> int:
    engine = design.engine
    return nearest(PARTS.engines[engine.cid].spaces * PARTS.engine_builds[engine.build].spaces_x)


def _tank_spaces(design: Design) -> int:
    """One for each ten gallons, with the first five free."""
    return (design.tank.gallons + 4) // GALLONS_PER_SPACE


def engine_line(design: Design) -> SheetItem:
    engine = design.engine
    size = PARTS.engines[engine.cid]
    built = _times(size, PARTS.engine_builds[engine.build])
    cost = built.cost + sum(
        mod.cost
        + (built.cost * mod.cost_pct + size.power * mod.power_pct * mod.cost_per_power) / 100
        for mod in engine.fitted_mods.values()
    )
    item = ", ".join([f"{engine.cid} cid {engine.build} engine", *engine.fitted_mods])
    return _line(words(item), Part(cost, built.weight_lb, _engine_spaces(design)))


def _engine(design: Design) -> Iterator[SheetItem]:
    yield engine_line(design)
    tank, shell = design.tank, PARTS.tanks[design.tank.type]
    yield SheetItem(
        f"{tank.gallons} gallon {words(tank.type)} tank, full",
        tank.gallons * (shell.cost + FITTINGS.gallon.cost),
        tank.gallons * (shell.weight_lb + FITTINGS.gallon.weight_lb),
        _tank_spaces(design),
    )


def _wheels(design: Design) -> Iterator[SheetItem]:
    wheels = design.wheels
    for end, axle in wheels.axles.items():
        item = f"{end} tyres: {axle.count} {words(axle.tyres)}, {words(axle.tread)}"
        if axle.steelbelted:
            item += ", steelbelted"
        if axle.fireproof:
            item += ", fireproof"
        yield _line(item, tyre(axle), axle.count)
    for end, axle in wheels.axles.items():
        item = f"{end} brakes: {axle.count} {words(axle.brakes)}"
        yield _line(item, PARTS.brakes[axle.brakes], axle.count)
    item = f"shocks: {wheels.count} {words(wheels.shocks)}"
    yield _line(item, PARTS.shocks[wheels.shocks], wheels.count)


def _crew(design: Design) -> Iterator[SheetItem]:
    for member in design.crew:
        person, kit = PARTS.roles[member.role], PARTS.kits[member.kit]
        yield SheetItem(member.role, 0, person.weight_lb + kit.weight_lb, person.spaces)
        if member.safety_seat and not (design.f1_body and member.role == "driver"):
            yield _line(f"{member.role}'s safety seat", FITTINGS.safety_seat)
        if member.computer:
            item = f"{member.role}'s {words(member.computer)} computer"
            yield _line(item, PARTS.computers[member.computer])


def _weapons(design: Design) -> Iterator[SheetItem]:
    if design.weapons_on("turret"):
        needed = weapon_spaces(design, "turret")
        fitting = [name for name, turret in PARTS.turrets.items() if turret.spaces >= needed]
        name = fitting[0] if fitting else list(PARTS.turrets)[-1]
        yield _line(f"{name} turret", PARTS.turrets[name])
    yield from map(_weapon, design.weapons)
    for mount in dict.fromkeys(weapon.mount for weapon in design.weapons if weapon.guided):
        yield _line(f"{mount}: laser guidance link", FITTINGS.guidance_link)
    for link in dict.fromkeys(weapon.link for weapon in design.weapons if weapon.link):
        if design.is_smart_link(link):
            yield _line(f"smart link {link}", FITTINGS.smart_link)
        else:
            yield _line(f"link {link}", FITTINGS.link)


def _weapon(weapon: Weapon) -> SheetItem:
    """A weapon with its ammunition and options. One in a turret takes no room in the body."""
    bare = PARTS.weapons[weapon.type]
    item = f"{weapon.mount}: {words(weapon.type)}"
    cost = bare.cost + bare.shots * bare.shot.cost
    weight_lb = bare.weight_lb + bare.shots * bare.shot.weight_lb
    if bare.shots > 1:
        item += f", {bare.shots} shots"
    if weapon.pulse:
        item += ", pulse"
        cost += bare.cost * (FITTINGS.pulse_cost_x - 1)
    if weapon.guided:
        item += ", guided"
        cost += bare.shots * FITTINGS.guided_shot.cost
    if weapon.compensator:
        item += ", compensator"
        compensator = _times(bare, FITTINGS.compensator)
        cost += compensator.cost
        weight_lb += compensator.weight_lb
    return _line(item, Part(cost, weight_lb, 0 if weapon.mount == "turret" else bare.spaces))


def _equipment(design: Design) -> Iterator[SheetItem]:
    if design.extinguisher:
        item = f"{words(design.extinguisher)} fire extinguisher"
        yield _line(item, PARTS.extinguishers[design.extinguisher])
    for name, accessory in design.fitted_accessories:
        yield _line(words(name), accessory)


def _wings(design: Design) -> Iterator[SheetItem]:
    wings = design.wings
    point = _times(PARTS.bodies[design.body].armour_point, PARTS.materials[wings.material])
    for name, fitted in (("spoiler", wings.spoiler), ("airdam", wings.airdam)):
        if fitted:
            item = f"{words(wings.material)} {name}"
            yield _line(item, _times(point, FITTINGS.wing_armour_points))


def _unlisted(design: Design) -> Iterator[SheetItem]:
    if design.unlisted.cost or design.unlisted.weight_lb:
        yield SheetItem("unlisted parts", design.unlisted.cost, design.unlisted.weight_lb)
