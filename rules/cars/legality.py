"""The construction rules. Each check yields a sentence for every rule that a design breaks."""

from collections import Counter
from collections.abc import Iterator

from rules.cars.armament import PODS
from rules.cars.design import ORDERS, Design
from rules.cars.legality_classes import class_problems
from rules.cars.legality_weapons import weapon_problems
from rules.cars.parts import NOT_TYRES, PARTS
from rules.cars.performance import Performance
from rules.cars.sheet import Sheet, itemise, protected_spaces, words
from rules.house import DEFAULT, HouseRules
from rules.terrain import Gear

FITTINGS = PARTS.fittings
FITTED_BY = {
    "nitrous-oxide": "give the engine `nitrous = 1`",
    "cyberlink": "it is a crew member's `computer`",
    "external-weapon-pod": "give rockets the `mount` roof-pod, left-pod or right-pod",
    **dict.fromkeys(PARTS.boosters, "list it under [[boosters]]"),
}
"""How to fit the parts that have keys of their own."""


def problems(
    design: Design, sheet: Sheet, figures: Performance, rules: HouseRules = DEFAULT
) -> tuple[str, ...]:
    found = [
        *_capacity(design, sheet, figures, rules),
        *_body(design),
        *_running_gear(design),
        *_engine(design),
        *_accessories(design),
        *_wheel_layout(design),
        *_tyres_and_guards(design),
        *_brakes(design),
        *_crew(design),
        *weapon_problems(design, sheet, rules),
        *_layers(design),
        *_armour(design, rules),
        *class_problems(design, sheet, figures, rules),
    ]
    return tuple(dict.fromkeys(found))


def _capacity(
    design: Design, sheet: Sheet, figures: Performance, rules: HouseRules
) -> Iterator[str]:
    if sheet.weight_lb > sheet.max_load_lb:
        yield f"its weight of {sheet.weight_lb:,} lb is over the maximum, {sheet.max_load_lb:,} lb"
    if sheet.spaces > sheet.max_spaces:
        usual = itemise(design).max_spaces if rules.round_lost_spaces_up else sheet.max_spaces
        which = f" as printed, though Standard gives it {usual}" * (usual != sheet.max_spaces)
        yield f"its parts take {sheet.spaces:.3g} spaces and the body has {sheet.max_spaces}{which}"
    if sheet.cargo_spaces > sheet.max_cargo_spaces:
        most = sheet.max_cargo_spaces
        yield f"its tank takes {sheet.cargo_spaces} cargo spaces and the body has {most}"
    if not figures.acceleration_mph:
        yield "the engine is too weak to move it: power factors must be a third of the weight"


def _body(design: Design) -> Iterator[str]:
    body = PARTS.bodies[design.body]
    if not body.suits(design.kind):
        yield f"the {design.body} body is for cars of kind {body.kind}, not {design.kind}"
    if design.compartments != ORDERS[0] and design.kind != "duel":
        yield "only a duelling car may choose the order of its compartments"
    if design.tank and design.tank.in_cargo and not body.cargo_spaces:
        yield f"the {design.body} body has no cargo space for the tank"
    if not body.suits("duel") and (design.frame, design.suspension) != ("standard", "standard"):
        yield f"the {design.body} body has its frame and suspension built in; leave both keys out"


def _running_gear(design: Design) -> Iterator[str]:
    name = f"{words(design.running_gear)} running gear"
    if design.running_gear is not Gear.WHEELED and design.kind != "offroad":
        yield f"{name} is for off-road cars only"
    runs_on = PARTS.running_gear[design.running_gear].runs_on
    for index, (end, axle) in enumerate(design.wheels.axles.items()):
        if runs_on and (axle.tyres, axle.tread) != (runs_on[index], "plain"):
            yield f"{name} needs a {runs_on[index]} with plain tread at the {end}"
        if not runs_on and axle.tyres in NOT_TYRES:
            yield f"{name} needs tyres at the {end}, not a {axle.tyres}"


def _engine(design: Design) -> Iterator[str]:
    engine, electric = design.engine, design.electric
    if PARTS.engine_builds[engine.build].f1_only and not design.f1_body:
        yield f"the {engine.build} racing engine fits only an F1 body"
    for name, mod in engine.fitted_mods.items():
        if mod.needs and mod.needs not in engine.mods:
            yield f"{words(name)} needs {words(mod.needs)}"
        if engine.mods.count(name) > 1:
            yield f"the engine can have {words(name)} only once"
    misfits = [name for name, mod in engine.fitted_mods.items() if mod.electric != electric]
    for_gas = {"nitrous oxide": engine.nitrous, "a fuel tank": design.tank}
    for_plants = {"extra cells": engine.extra_cells, "capacitors": engine.capacitors}
    misfits += [name for name, fitted in (for_gas if electric else for_plants).items() if fitted]
    for name in misfits:
        yield f"only {'a gas engine' if electric else 'an electric plant'} can have {words(name)}"


def _accessories(design: Design) -> Iterator[str]:
    """What is banned, and what is named in a list that has no figures for it."""
    engine = design.engine
    banned = {"f1": PARTS.f1.banned, "duel": PARTS.duel.banned}.get(design.kind, ())
    unpriced = [name for name in engine.mods if name not in PARTS.engine_mods]
    unpriced += [name for name in design.accessories if name not in PARTS.accessories]
    for name in _fitted_names(design):
        if name in banned:
            yield f"{words(name)} is banned in {'F1' if design.kind == 'f1' else 'duels'}"
        elif name in unpriced:
            why = FITTED_BY.get(name, "the parts tables have no figures for it")
            yield f"{words(name)} cannot be fitted there: {why}"
    if "ramplate" in design.accessories and not any(each.front for each in design.armour_layers):
        yield "a ramplate is made of the front armour, and the car has none"


def _fitted_names(design: Design) -> Iterator[str]:
    """Every part that a list of banned items might name."""
    yield from (*design.engine.mods, *design.accessories)
    yield from (name for name, count in design.engine.surges.items() if count)
    yield from (member.computer for member in design.crew if member.computer)
    yield from (booster.type for booster in design.boosters)
    yield from ("external-weapon-pod" for weapon in design.weapons if weapon.mount in PODS)


def _wheel_layout(design: Design) -> Iterator[str]:
    wheels, body = design.wheels, PARTS.bodies[design.body]
    if wheels.count > 4 and body.four_wheels_only:
        yield f"six wheels need a mid-sized body or larger, not a {design.body}"
    if wheels.count == 4 and body.six_wheel_chassis == design.chassis:
        yield f"a {design.body} with an {design.chassis} chassis must have six wheels"
    if wheels.count > 6:
        yield "a car has four wheels or six, not eight"
    if wheels.back.tread_type.compact and wheels.back.count == 2:
        yield "compact tyres at the back must be a set of four"
    for end, axle in wheels.axles.items():
        if design.f1_body and axle.count == 4 and not axle.tread_type.compact:
            yield f"four wheels at the {end} of an F1 body must have compact tyres"
        if axle.tread_type.compact and not design.f1_body:
            yield "compact tyres fit only an F1 body"
        if axle.side_by_side and axle.count != 4:
            yield f"the {end} wheels cannot be side by side: that takes a set of four"
        elif axle.side_by_side and design.f1_body:
            yield "the four wheels at one end of an F1 body must be in line, not side by side"


def _tyres_and_guards(design: Design) -> Iterator[str]:
    material = PARTS.materials[design.wheels.hub_guard_material]
    for end, axle in design.wheels.axles.items():
        if PARTS.tyres[axle.tyres].rubber_dp and (axle.steelbelted or axle.tread != "plain"):
            yield f"the {end} {axle.tyres} tyres can be fireproofed, but take no belts or tread"
        if axle.hub_guards > FITTINGS.max_hub_guard_points:
            yield f"the {end} hub guards are over {FITTINGS.max_hub_guard_points} points each"
        guard_lb = axle.wheelguards * FITTINGS.hub_guard_point.weight_lb * material.weight_x
        if guard_lb > FITTINGS.max_wheelguard_lb:
            yield f"the {end} wheelguards are over {FITTINGS.max_wheelguard_lb:g} lb each"
        if (axle.wheelguards and axle.fake_wheelguards) or (
            axle.hub_guards and axle.fake_hub_guards
        ):
            yield f"the {end} guards cannot be both real and fake"


def _brakes(design: Design) -> Iterator[str]:
    for end, axle in design.wheels.axles.items():
        brake, tread = PARTS.brakes[axle.brakes], axle.tread_type
        if brake.racing and not (design.f1_body and tread.racing):
            yield f"the {end} racing brakes need an F1 body and racing tyres"
        elif brake.offroad and (design.kind != "offroad" or design.running_gear is Gear.HOVER):
            yield f"the {end} {axle.brakes} brakes are for off-road cars that touch the ground"
        elif brake.compact and not tread.compact:
            yield f"the {end} compact brakes fit only compact tyres"
        elif brake.racing and tread.compact and not brake.compact:
            yield f"the {end} compact tyres take compact racing brakes, not {words(axle.brakes)}"


def _crew(design: Design) -> Iterator[str]:
    if (drivers := len(design.crew_as("driver"))) != 1:
        yield f"a car has one driver, not {drivers}"
    for member in design.crew:
        if member.computer and member.role == "passenger":
            yield "a passenger cannot use a computer"
        single = member.computer and PARTS.computers[member.computer].single_weapon
        if single and all(each.dropped for each in design.weapons_on(member.computer_mount or "")):
            yield f"the {member.role}'s single-weapon computer needs an armed computer_mount"


def _layers(design: Design) -> Iterator[str]:
    stuffs = [PARTS.materials[layer.material].stuff for layer in design.armour_layers]
    if "metal" in stuffs[1:]:
        yield "metal armour must be the outermost layer"
    for stuff, layers in Counter(stuffs).items():
        if layers > 1:
            yield f"a car may have only one layer of {stuff} armour"


def _armour(design: Design, rules: HouseRules) -> Iterator[str]:
    layers = Counter(place for armour in design.component_armour for place in armour.covers)
    apart = rules.armour_by_compartment and not design.tank_is_with_engine(rules)
    for armour in design.component_armour:
        part, most_lb = words(armour.around), FITTINGS.max_component_armour_lb
        point_lb = FITTINGS.component_armour_point.weight_lb
        there = design.weapons_on(armour.around.removesuffix("-weapons"))
        if there and all(weapon.figures.discharger for weapon in there):
            yield f"the {part} are dischargers, which may not have component armour"
        elif protected_spaces(design, armour) is None:
            yield f"there is component armour round the {part}, which the car does not have"
        if armour.points * point_lb * PARTS.materials[armour.material].weight_x > most_lb:
            yield f"the component armour round the {part} is over {most_lb:g} lb a space"
        if apart and armour.around == "engine-and-tank":
            yield "the house rules forbid one piece of component armour round engine and tank"
    for place, count in layers.items():
        if count > 1:
            yield f"the {words(place)} may have only one layer of component armour"
