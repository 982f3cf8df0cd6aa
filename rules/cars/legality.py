"""The construction rules. Each check yields a sentence for every rule that a design breaks."""

from collections import Counter
from collections.abc import Iterator

from rules.cars.design import MOUNTS, Design
from rules.cars.parts import NOT_TYRES, PARTS
from rules.cars.performance import Performance
from rules.cars.sheet import Sheet, armour_lines, protected_spaces, weapon_spaces, words
from rules.house import DEFAULT, HouseRules
from rules.terrain import Gear

F1 = PARTS.f1
FITTINGS = PARTS.fittings
SIDE_SHARE = 3
"""The weapons on one side may fill one part in this many of the body."""


def problems(
    design: Design, sheet: Sheet, figures: Performance, rules: HouseRules = DEFAULT
) -> tuple[str, ...]:
    found = [
        *_capacity(sheet, figures),
        *_body(design),
        *_running_gear(design),
        *_equipment(design),
        *_wheel_layout(design),
        *_brakes(design),
        *_crew(design),
        *_weapon_options(design),
        *_weapon_room(design, sheet, rules),
        *_layers(design),
        *_armour(design, rules),
    ]
    if design.kind == "f1":
        found += [*_f1_limits(design, sheet, figures), *_f1_equipment(design)]
    return tuple(dict.fromkeys(found))


def _capacity(sheet: Sheet, figures: Performance) -> Iterator[str]:
    if sheet.weight_lb > sheet.max_load_lb:
        yield f"its weight of {sheet.weight_lb:,} lb is over the maximum, {sheet.max_load_lb:,} lb"
    if sheet.spaces > sheet.max_spaces:
        yield f"its parts take {sheet.spaces:.3g} spaces and the body has {sheet.max_spaces}"
    if not figures.acceleration_mph:
        yield "the engine is too weak to move it: power factors must be a third of the weight"


def _body(design: Design) -> Iterator[str]:
    if (made_for := PARTS.bodies[design.body].kind) != design.kind:
        yield f"the {design.body} body is for cars of kind {made_for}, not {design.kind}"
    if made_for != "road" and (design.frame, design.suspension) != ("standard", "standard"):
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


def _equipment(design: Design) -> Iterator[str]:
    engine = design.engine
    if PARTS.engine_builds[engine.build].f1_only and not design.f1_body:
        yield f"the {engine.build} racing engine fits only an F1 body"
    for name, mod in engine.fitted_mods.items():
        if mod.needs and mod.needs not in engine.mods:
            yield f"{words(name)} needs {words(mod.needs)}"
        if engine.mods.count(name) > 1:
            yield f"the engine can have {words(name)} only once"
    priced = {*engine.fitted_mods, *dict(design.fitted_accessories)}
    for name in (*engine.mods, *design.accessories):
        if design.kind == "f1" and name in F1.banned:
            yield f"{words(name)} is banned in F1"
        elif name not in priced:
            yield f"{words(name)} cannot be fitted there: the parts tables have no figures for it"


def _wheel_layout(design: Design) -> Iterator[str]:
    wheels = design.wheels
    if wheels.count > 6:
        yield "a car has four wheels or six, not eight"
    if wheels.back.tread_type.compact and wheels.back.count == 2:
        yield "compact tyres at the back must be a set of four"
    for end, axle in wheels.axles.items():
        if design.f1_body and axle.count == 4 and not axle.tread_type.compact:
            yield f"four wheels at the {end} of an F1 body must have compact tyres"
        if axle.tread_type.compact and not design.f1_body:
            yield "compact tyres fit only an F1 body"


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
        if single and not design.weapons_on(member.computer_mount or ""):
            yield f"the {member.role}'s single-weapon computer needs an armed computer_mount"


def _weapon_options(design: Design) -> Iterator[str]:
    links = Counter(weapon.link for weapon in design.weapons)
    for weapon in design.weapons:
        family, name = PARTS.weapons[weapon.type].family, f"the {words(weapon.type)}"
        beside = {PARTS.weapons[other.type].family for other in design.weapons_on(weapon.mount)}
        if family == "laser" and "laser-battery" not in design.accessories:
            yield f"{name} needs a laser battery"
        if weapon.pulse and family != "laser":
            yield f"{name} cannot pulse: only a weapon laser can"
        if weapon.guided and family != "rocket":
            yield f"{name} cannot be guided: only rockets can"
        elif weapon.guided and "targeting" not in beside:
            yield f"{name} is guided, so it needs a targeting laser on the {weapon.mount}"
        if weapon.link and links[weapon.link] < 2:
            yield f"{name} is the only weapon on link {weapon.link}"


def _weapon_room(design: Design, sheet: Sheet, rules: HouseRules) -> Iterator[str]:
    shells = Counter(armour.around for armour in design.component_armour)
    for mount in MOUNTS if rules.one_third_rule else ("turret",):
        spaces = weapon_spaces(design, mount)
        spaces += shells[f"{mount}-weapons"] * FITTINGS.component_armour_spaces
        if mount == "turret":
            most, room = max(each.spaces for each in PARTS.turrets.values()), "the largest turret"
        else:
            most, room = sheet.max_spaces // SIDE_SHARE, "a third of the body"
        if spaces > most:
            yield f"the {mount} weapons take {spaces:.3g} spaces and {room} holds {most:g}"


def _layers(design: Design) -> Iterator[str]:
    stuffs = [PARTS.materials[layer.material].stuff for layer in design.armour_layers]
    if "metal" in stuffs[1:]:
        yield "metal armour must be the outermost layer"
    for stuff, layers in Counter(stuffs).items():
        if layers > 1:
            yield f"a car may have only one layer of {stuff} armour"


def _armour(design: Design, rules: HouseRules) -> Iterator[str]:
    for end, axle in design.wheels.axles.items():
        if axle.hub_guards > FITTINGS.max_hub_guard_points:
            yield f"the {end} hub guards are over {FITTINGS.max_hub_guard_points} points each"
    layers = Counter(place for armour in design.component_armour for place in armour.covers)
    apart = rules.armour_by_compartment and not rules.tank_with_engine
    for armour in design.component_armour:
        part, most_lb = words(armour.around), FITTINGS.max_component_armour_lb
        point_lb = FITTINGS.component_armour_point.weight_lb
        if protected_spaces(design, armour) is None:
            yield f"there is component armour round the {part}, which the car does not have"
        if armour.points * point_lb * PARTS.materials[armour.material].weight_x > most_lb:
            yield f"the component armour round the {part} is over {most_lb:g} lb a space"
        if apart and armour.around == "engine-and-tank":
            yield "the house rules forbid one piece of component armour round engine and tank"
    for place, count in layers.items():
        if count > 1:
            yield f"the {words(place)} may have only one layer of component armour"


def _f1_limits(design: Design, sheet: Sheet, figures: Performance) -> Iterator[str]:
    if sheet.weight_lb < (least_lb := F1.min_weight_lb):
        yield f"its weight of {sheet.weight_lb:,} lb is below the minimum, {least_lb:,g} lb"
    armour_lb = sum(line.weight_lb for line in armour_lines(design))
    if armour_lb > (most_lb := sheet.max_load_lb * F1.max_armour_pct / 100):
        yield (
            f"its armour weighs {armour_lb:,g} lb; F1 allows {F1.max_armour_pct:g}% "
            f"of the maximum weight, {most_lb:,g} lb"
        )
    if not F1.min_cid <= design.engine.cid <= F1.max_cid:
        yield f"an F1 engine is from {F1.min_cid} to {F1.max_cid} cid"
    if figures.range_miles < F1.min_range_miles:
        yield (
            f"its fuel tank gives a range of {figures.range_miles:g} miles at top speed; "
            f"F1 requires {F1.min_range_miles:g}"
        )


def _f1_equipment(design: Design) -> Iterator[str]:
    if not design.extinguisher:
        yield "an F1 car must have a fire extinguisher"
    if design.wheels.racing_axles < 2:
        yield "an F1 car must have racing tyres (slick or compact-slick) on every wheel"
    if design.crew_as("passenger") or len(design.crew_as("gunner")) > 1:
        yield "an F1 car seats a driver and one gunner at most, and no passenger"
    for member in design.crew:
        if PARTS.kits[member.kit].weight_lb < F1.min_kit_lb:
            yield f"the {member.role} must wear body armour and a fireproof suit (a kit)"
