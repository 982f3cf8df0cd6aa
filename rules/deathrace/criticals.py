"""Critical hits. A result that the vehicle has nothing for passes down the table."""

from rules.deathrace.events import CriticalRoll, Hit, Hobbled
from rules.deathrace.referee import Referee
from rules.deathrace.state import BLIND_SENSOR_HITS, Vehicle
from rules.deathrace.tables import PARTS, PLAY, Location, Side, column
from rules.phrases import phrase

LOWEST_CRITICAL = 6
DEFENDER_PICKS_UP_TO = 3
FATAL = {
    "crew killed": phrase("destroyed.crew"),
    "fuel": phrase("destroyed.fuel"),
    "blown off": phrase("destroyed.turret"),
}


def roll(referee: Referee, vehicle: Vehicle, side: Side, location: Location) -> None:
    dice = referee.roll()
    result = _result(vehicle, location, sum(dice))
    weapon = _hit_weapon(referee, vehicle, location, result)
    referee.tell(CriticalRoll, vehicle.index, "critical", dice, {}, result, location, weapon)
    if result in FATAL:
        referee.destroy(vehicle, FATAL[result])
    elif result == "ammo":
        _explode(referee, vehicle, side, location)
    elif result == "stabiliser":
        vehicle.stabilisers.append(location)
    elif result in ("driver", "commander", "sensors", "engine", "turret jam", "turret lock"):
        vehicle.criticals.append(result)
    vehicle.stun_turns += result in ("stunned", "commander")
    vehicle.turret_jammed |= result == "turret jam"
    if result == "engine" and not vehicle.immobile:
        vehicle.hobble = "immobile"
        referee.tell(Hobbled, vehicle.index, vehicle.hobble, None)


def _result(vehicle: Vehicle, location: Location, total: int) -> str:
    if total < LOWEST_CRITICAL:
        return "none"
    entries, first = PLAY.criticals[column(location)], total - LOWEST_CRITICAL
    results = (_worsened(vehicle, entry) for entry in entries[first:] + entries[:first])
    return next((result for result in results if _applies(vehicle, location, result)), "none")


def _worsened(vehicle: Vehicle, entry: str) -> str:
    """What an entry means for this vehicle, given its engine and its earlier hits."""
    had = vehicle.criticals
    if entry in ("driver", "commander") and entry in had:
        return "crew killed" if {"driver", "commander"} <= set(had) else "stunned"
    if entry == "turret jam" and entry in had:
        return "turret lock"
    if entry == "fuel" and PARTS.engines[vehicle.design.engine].fusion:
        return "engine"
    return entry


def _applies(vehicle: Vehicle, location: Location, result: str) -> bool:
    weapons = _weapons_at(vehicle, location)
    return {
        "cargo": False,  # It harms only passengers, and a race has none.
        "jam": any(each not in vehicle.jammed for each in weapons),
        "weapon": bool(weapons),
        "stabiliser": bool(weapons) and location not in vehicle.stabilisers,
        "sensors": vehicle.criticals.count("sensors") < BLIND_SENSOR_HITS,
        "engine": "engine" not in vehicle.criticals,
        "ammo": any(vehicle.ammo.values()),
        "turret jam": not vehicle.turret_locked,
        "turret lock": not vehicle.turret_locked,
    }.get(result, True)


def _weapons_at(vehicle: Vehicle, location: Location) -> list[int]:
    mounts = enumerate(vehicle.design.weapons)
    return [n for n, each in mounts if each.mount == location and n not in vehicle.lost_weapons]


def _hit_weapon(referee: Referee, vehicle: Vehicle, location: Location, result: str) -> str | None:
    """Whoever picks the weapon to be lost picks by battle value."""
    weapons, mounts = _weapons_at(vehicle, location), vehicle.design.weapons
    dice = referee.state.dice
    if result == "jam":
        working = [each for each in weapons if each not in vehicle.jammed]
        while len(working) > 1:
            throws = dice.roll(len(working))
            working = [w for w, die in zip(working, throws, strict=True) if die == max(throws)]
        weapon = working[0]
        vehicle.jammed.append(weapon)
    elif result == "weapon":
        weapons.sort(key=lambda each: mounts[each].weapon.bv)
        weapon = weapons[0 if dice.die() <= DEFENDER_PICKS_UP_TO else -1]
        vehicle.lost_weapons.append(weapon)
        vehicle.jammed = [each for each in vehicle.jammed if each != weapon]
    else:
        return None
    return mounts[weapon].name


def _explode(referee: Referee, vehicle: Vehicle, side: Side, location: Location) -> None:
    """The ammunition explodes from the inside, so armour does not help."""
    loads = [(PARTS.weapons[name], shots) for name, shots in vehicle.ammo.items()]
    points = sum(weapon.damage * weapon.rack * shots for weapon, shots in loads)
    vehicle.ammo = dict.fromkeys(vehicle.ammo, 0)
    vehicle.structure[location] = max(vehicle.structure[location] - points, 0)
    left = vehicle.armour[location], vehicle.structure[location]
    hit: tuple[object, ...] = ("ammunition", (), {}, location, side, location, points, *left, None)
    referee.tell(Hit, vehicle.index, *hit)
    if not vehicle.structure[location]:
        referee.destroy(vehicle, phrase("destroyed.ammunition"))
