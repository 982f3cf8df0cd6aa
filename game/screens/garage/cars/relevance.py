"""Which rows a car has in the garage, and which choices each offers."""

from game.screens.garage.cars.changes import KeyPath
from rules.cars.armament import HOUSED, PODS, Weapon
from rules.cars.design import Design
from rules.cars.legality_weapons import fits_mount
from rules.cars.parts import NOT_TYRES, PARTS

DUELLING_KEYS = {"compartments", "pattern", "nitrous", "pod_ejectors", "side_by_side"}
"""These have rows only on a duellist, though another car's file may set some of them."""
DUELLING_PARTS = {"ramplate", "plasticore", "cyberlink", "rocket-booster", "braking-booster", *PODS}
"""F1 allows none of these, so they too are offered only to a duellist."""


def applies(design: Design, path: KeyPath) -> bool:
    """Whether a key means anything on this car. One that does not is shown only if it is set."""
    duellist = design.kind == "duel"
    if path[-1] in DUELLING_KEYS and not duellist:
        return False
    match path:
        case ("weapons", int(index), str(key)):
            return _applies_to_weapon(design, design.weapons[index], key)
        case ("kind",):
            return PARTS.bodies[design.body].kind == "road"
        case ("frame" | "suspension",):
            return design.kind in ("road", "duel")
        case ("running_gear",):
            return design.kind == "offroad"
        case ("unlisted",):
            return not duellist
        case ("engine", "power"):
            return duellist or design.electric
        case ("engine", "build"):
            return not (design.electric or duellist)
        case ("engine", "cid" | "nitrous"):
            return not design.electric
        case ("engine", "plant" | "extra_cells" | "capacitors"):
            return design.electric
        case ("tank", "in_cargo"):
            return bool(PARTS.bodies[design.body].cargo_spaces)
        case ("wheels", "hub_guard_material"):
            return any(axle.guards for axle in design.wheels.axles.values())
        case ("wheels", str(), "count"):
            return not PARTS.bodies[design.body].four_wheels_only
        case ("wheels", str(end), "side_by_side"):
            return design.wheels.axles[end].count == 4
        case ("wheels", str(end), "fake_hub_guards" | "fake_wheelguards" as fake):
            return not getattr(design.wheels.axles[end], str(fake).removeprefix("fake_"))
        case ("pod_ejectors",):
            return any(weapon.mount in PODS for weapon in design.weapons)
        case ("crew", int(seat), "computer_mount"):
            computer = design.crew[seat].computer
            return computer is not None and PARTS.computers[computer].single_weapon
        case ("crew", int(seat), "safety_seat"):
            return not (design.f1_body and design.crew[seat].role == "driver")
    return True


def _applies_to_weapon(design: Design, weapon: Weapon, key: str) -> bool:
    figures = weapon.figures
    match key:
        case "compensator":
            return not weapon.dropped
        case "pulse" | "guided":
            return figures.family == ("laser" if key == "pulse" else "rocket")
        case "concealed":
            return weapon.mount not in HOUSED and not figures.discharger
        case "second_link":
            return weapon.link is not None
        case "unarmoured":
            around = f"{weapon.mount}-weapons"
            return any(shell.around == around for shell in design.component_armour)
        case "magazines":
            return figures.shots > 1
        case "rounds":
            return any(weapon.type in kind.fits for kind in PARTS.rounds.values())
        case "rotary":
            return len(set(weapon.rounds)) > 1
        case "switch":
            return bool(weapon.magazines)
    return True


def offers(design: Design, path: KeyPath, value: object) -> bool:
    """Whether a choice is worth listing. One that is not is listed only while it is fitted."""
    duellist, name = design.kind == "duel", str(value)
    if name in DUELLING_PARTS and not duellist:
        return False
    match path:
        case ("kind",):
            return name in ("road", "duel")
        case ("body",):
            return (
                PARTS.bodies[name].suits("duel") if duellist else PARTS.bodies[name].kind != "duel"
            )
        case ("engine", "cid" | "plant"):
            return value is not None
        case ("engine", "mods"):
            return name in PARTS.engine_mods and PARTS.engine_mods[name].electric == design.electric
        case ("accessories",):
            return name in PARTS.accessories and not (name == "laser-battery" and design.electric)
        case ("weapons", int(index), "mount"):
            return fits_mount(design.weapons[index], name)
        case ("weapons", int(index), *_, "rounds"):
            fits = PARTS.rounds[name].fits
            return not fits or design.weapons[index].type in fits
        case ("crew", int(), "computer_mount"):
            return any(each.mount == name and not each.dropped for each in design.weapons)
    return not duellist or _suits_a_duellist(path[-1], name)


def _suits_a_duellist(key: str | int, name: str) -> bool:
    match key:
        case "aerodynamics":
            return name != "enhanced"
        case "tyres":
            return name not in NOT_TYRES
        case "tread":
            return not PARTS.treads[name].racing
        case "brakes":
            return not (PARTS.brakes[name].racing or PARTS.brakes[name].offroad)
    return True
