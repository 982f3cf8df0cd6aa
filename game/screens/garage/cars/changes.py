"""Changes to a design, with the other changes that each must bring."""

from typing import Any

from msgspec.structs import replace

from rules.cars.design import Axle, Design, Engine, Tank, Weapon
from rules.cars.legality_weapons import fits_mount
from rules.cars.parts import NOT_TYRES, PARTS

KeyPath = tuple[str | int, ...]
"""The keys and indices that lead to a value, such as ("weapons", 0, "mount")."""
Layout = tuple[tuple[int, bool], tuple[int, bool]]
"""For the front and the back: how many wheels, and whether they are compact."""

LAYOUTS: dict[Layout, str] = {
    ((2, False), (2, False)): "Four wheels",
    ((2, True), (2, False)): "Compact front pair",
    ((4, True), (2, False)): "Six: four in front",
    ((2, False), (4, True)): "Six: four behind",
    ((2, True), (4, True)): "Six: all compact",
}
USUAL_TYRES = "puncture-resistant"
USUAL_CID, USUAL_TANK, USUAL_PLANT = 200, Tank("duelling", 10), "sport"


def value_at(design: Design, path: KeyPath) -> Any:
    value: Any = design
    for step in path:
        value = value[step] if isinstance(step, int) else getattr(value, step)
    return value


def changed(design: Design, path: KeyPath, value: object) -> Design:
    was, design = design, _with(design, path, value)
    if path[0] not in ("name", "livery"):
        design = replace(design, about="")  # It told of other parts.
    match path:
        case ("body",):
            body = PARTS.bodies[design.body]
            return design if body.suits(design.kind) else replace(design, kind=body.kind)
        case ("weapons", int(index), "type"):
            weapon = design.weapons[index]
            stays = (
                fits_mount(weapon, weapon.mount) and weapon.dropped == was.weapons[index].dropped
            )
            return design if stays else _with(design, path[:2], on_usual_mount(weapon))
        case ("running_gear",):
            return _with_running_gear(design)
        case ("crew", int(seat), "computer"):
            return _with_computer_mount(design, seat)
    return design


def on_usual_mount(weapon: Weapon) -> Weapon:
    return replace(weapon, mount="back" if weapon.dropped else "front")


def with_power(design: Design, electric: bool) -> Design:
    """A change between gas and electric starts from a plain engine or plant."""
    if electric == design.electric:
        return design
    engine, tank = (
        (Engine(plant=USUAL_PLANT), None) if electric else (Engine(USUAL_CID), USUAL_TANK)
    )
    return replace(changed(design, ("engine",), engine), tank=tank)


def layout_of(design: Design) -> Layout:
    front, back = design.wheels.front, design.wheels.back
    return (front.count, front.tread_type.compact), (back.count, back.tread_type.compact)


def with_layout(design: Design, layout: Layout) -> Design:
    for (end, axle), (count, compact) in zip(design.wheels.axles.items(), layout, strict=True):
        design = _with(design, ("wheels", end), _axle(axle, count, compact))
    return design


def _with(design: Design, path: KeyPath, value: object) -> Design:
    whole: Design = _replaced(design, path, value)
    return whole


def _replaced(whole: Any, path: KeyPath, value: object) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return (*whole[:step], _replaced(whole[step], rest, value), *whole[step + 1 :])
    return replace(whole, **{step: _replaced(getattr(whole, step), rest, value)})


def _axle(axle: Axle, count: int, compact: bool) -> Axle:
    """The axle with racing tyres of the right size, and racing brakes that fit them."""
    brake, brakes = PARTS.brakes[axle.brakes], axle.brakes
    if brake.racing and brake.compact != compact:
        brakes = "compact-racing" if compact else "racing"
    return replace(axle, count=count, tread="compact-slick" if compact else "slick", brakes=brakes)


def _with_running_gear(design: Design) -> Design:
    """The design with the tracks, skis, skirt or tyres that its running gear runs on."""
    runs_on = PARTS.running_gear[design.running_gear].runs_on
    for index, (end, axle) in enumerate(design.wheels.axles.items()):
        if runs_on:
            axle = replace(axle, tyres=runs_on[index], tread="plain")
        elif axle.tyres in NOT_TYRES:
            axle = replace(axle, tyres=USUAL_TYRES)
        design = _with(design, ("wheels", end), axle)
    return design


def _with_computer_mount(design: Design, seat: int) -> Design:
    """A single-weapon computer starts on the first aimed weapon; no other kind has a mount."""
    member, mount = design.crew[seat], None
    if member.computer and PARTS.computers[member.computer].single_weapon:
        aimed = (weapon.mount for weapon in design.weapons if not weapon.dropped)
        mount = member.computer_mount or next(aimed, None)
    return _with(design, ("crew", seat, "computer_mount"), mount)
