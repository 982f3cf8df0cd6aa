"""Which weapons bear on a target, the odds of each, and the firing of them."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from rules import hexes
from rules.deathrace import damage
from rules.deathrace.design import Mount
from rules.deathrace.events import Cluster, ShotRoll, TurretTurned, Unjammed
from rules.deathrace.moves import Fire, IllegalMove, Shot
from rules.deathrace.odds import odds
from rules.deathrace.referee import Referee
from rules.deathrace.state import BLIND_SENSOR_HITS, AimedShot, State, Vehicle
from rules.deathrace.tables import PARTS, PLAY, Side, Weapon
from rules.deathrace.track import Track
from rules.dice import WAYS
from rules.tables import at_least

FRONT_ARC_DEGREES = 60
SIDE_ARC_DEGREES = 120
UNSURE = "no sure shots"
_TABLE = PLAY.modifiers


def arc_at(bearing: float) -> Side:
    if abs(bearing) <= FRONT_ARC_DEGREES:
        return "front"
    if abs(bearing) > SIDE_ARC_DEGREES:
        return "rear"
    return "right" if bearing > 0 else "left"


def movement_modifiers(attacker: Vehicle, target: Vehicle) -> dict[str, int]:
    """What shots and charges have in common."""
    return {
        "own speed": attacker.pace.value,
        "own skid": _TABLE.attacker_skidded * attacker.skidded,
        "commander hit": _TABLE.commander_hit * ("commander" in attacker.criticals),
        "target's speed": at_least(PLAY.target_movement, target.motion.hexes),
        "target skidded": _TABLE.target_skidded * target.skidded,
        "target immobile": _TABLE.target_immobile * target.immobile,
    }


def weapon_fault(vehicle: Vehicle, weapon: int) -> str | None:
    """Why a weapon cannot fire at anything."""
    mount = vehicle.design.weapons[weapon]
    if weapon in vehicle.lost_weapons:
        return "destroyed"
    if weapon in vehicle.jammed:
        return "jammed"
    if mount.weapon.sinks and "engine" in vehicle.criticals:
        return "without power"
    if mount.weapon.shots and not vehicle.ammo.get(mount.name):
        return "out of ammunition"
    return None


def aim(
    track: Track,
    attacker: Vehicle,
    weapon: int,
    target: Vehicle,
    *,
    second: bool = False,
    others: int | None = None,
) -> AimedShot | str:
    """The odds of one shot, or why it cannot be taken.

    `second`: not at the main target. `others`: under `deathrace_guns`, how many of the
    vehicle's guns have first call on its gunner.
    """
    mount = attacker.design.weapons[weapon]
    gun, offset = mount.weapon, _offset(track, attacker, target)
    distance = hexes.length(offset)
    if refusal := _crew_fault(attacker) or _target_fault(track, attacker, gun, target, distance):
        return refusal
    if fault := weapon_fault(attacker, weapon):
        return f"the {mount.name} is {fault}"
    arc = arc_at(hexes.bearing(offset, attacker.facing))
    bears = _turret_for(attacker, [offset]) is not None if mount.mount == "turret" else False
    if not bears and arc != mount.mount:
        return f"the target is outside the {mount.name}'s arc"
    band = sum(distance > end for end in gun.ranges)
    band_name, band_modifier = list(_TABLE.range_bands.items())[band]
    aside = _TABLE.second_target_ahead if arc == "front" else _TABLE.second_target_aside
    modifiers = movement_modifiers(attacker, target) | {
        f"{band_name} range": band_modifier,
        "minimum range": max(gun.minimum - distance + 1, 0),
        "weapon": gun.to_hit,
        "second target": aside * second,
        "sensors": attacker.criticals.count("sensors"),
        "stabiliser": attacker.pace * (mount.mount in attacker.stabilisers),
    }
    if others is not None and not target.immobile:
        least = _TABLE.surest_shot + _TABLE.further_gun * others
        modifiers[UNSURE] = max(least - attacker.design.gunnery - sum(modifiers.values()), 0)
    to_hit = odds(mount.name, attacker.design.gunnery, modifiers)
    if not to_hit.chance:
        return f"the {mount.name} would need {to_hit.needs}"
    side = damage.side_at(hexes.bearing((-offset[0], -offset[1]), target.facing))
    expected = to_hit.chance * mean_damage(mount.name)
    return AimedShot(attacker.index, Shot(weapon, target.index), to_hit, distance, side, expected)


def volley(track: Track, state: State, attacker: Vehicle, target: Vehicle) -> list[AimedShot]:
    """Every weapon that can fire at one target, as far as the ammunition goes."""
    aims: list[AimedShot] = []
    mounts, left = attacker.design.weapons, dict(attacker.ammo)
    for weapon in _heaviest_first(mounts) if state.rules.guns else range(len(mounts)):
        mount = mounts[weapon]
        found = aim(track, attacker, weapon, target, others=len(aims) if state.rules.guns else None)
        if isinstance(found, AimedShot) and left.get(mount.name, 1) > 0:
            if mount.weapon.shots:
                left[mount.name] -= 1
            aims.append(found)
    return aims


def preview(track: Track, state: State, fire: Fire) -> list[AimedShot]:
    """The odds of each shot of an order. Raises `IllegalMove` if it cannot be given."""
    attacker, aims = state.vehicles[fire.vehicle], []
    mounts = attacker.design.weapons
    ordered = {shot.weapon for shot in fire.shots}
    firing = [weapon for weapon in _heaviest_first(mounts) if weapon in ordered]
    for shot in fire.shots:
        if not (0 <= shot.weapon < len(mounts) and 0 <= shot.target < len(state.vehicles)):
            raise IllegalMove("there is no such weapon or target")
        second, target = shot.target != fire.shots[0].target, state.vehicles[shot.target]
        others = firing.index(shot.weapon) if state.rules.guns else None
        found = aim(track, attacker, shot.weapon, target, second=second, others=others)
        if isinstance(found, str):
            raise IllegalMove(found)
        aims.append(found)
    if len(ordered) < len(fire.shots):
        raise IllegalMove("a weapon fires once in a turn")
    for name, count in Counter(mounts[shot.weapon].name for shot in fire.shots).items():
        if count > attacker.ammo.get(name, count):
            raise IllegalMove(f"there is too little {name} ammunition")
    if _turret_for(attacker, _turret_offsets(track, state, fire)) is None:
        raise IllegalMove("the turret cannot cover those targets at once")
    return aims


def declare(referee: Referee, fire: Fire) -> None:
    state, track = referee.state, referee.track
    attacker = state.vehicles[fire.vehicle]
    state.declared += preview(track, state, fire)
    turret = _turret_for(attacker, _turret_offsets(track, state, fire))
    if turret is not None and turret != attacker.turret:
        attacker.turret = turret
        referee.tell(TurretTurned, attacker.index, turret)
    for shot in fire.shots:
        if not attacker.design.weapons[shot.weapon].weapon.streak:
            _spend(attacker, shot.weapon)
    if not fire.shots and not attacker.stunned and attacker.charging is None:
        _clear_jam(referee, attacker)


def resolve(referee: Referee) -> None:
    """All the declared fire, even that of a vehicle which it destroys."""
    state = referee.state
    for each in state.declared:
        attacker, target = state.vehicles[each.vehicle], state.vehicles[each.shot.target]
        weapon, mount = each.shot.weapon, attacker.design.weapons[each.shot.weapon]
        if (
            target.alive
            and referee.check(ShotRoll, attacker, each.odds, target.index, weapon).passed
        ):
            if mount.weapon.streak:
                _spend(attacker, weapon)
            points = mount.weapon.damage * _missiles(referee, mount.name, target)
            groups = damage.grouped(points, mount.weapon.group or points)
            damage.strike(referee, target, each.side, groups, mount.name, attacker)
    state.declared = []


@cache
def mean_damage(name: str) -> float:
    weapon = PARTS.weapons[name]
    if weapon.rack == 1 or weapon.streak:
        return weapon.damage * weapon.rack
    struck = PLAY.clusters[weapon.rack]
    return weapon.damage * sum(n * struck[total - 2] for total, n in WAYS.items()) / 36


@lru_cache(maxsize=256)
def _heaviest_first(mounts: tuple[Mount, ...]) -> tuple[int, ...]:
    return tuple(sorted(range(len(mounts)), key=lambda each: -mean_damage(mounts[each].name)))


def _offset(track: Track, attacker: Vehicle, target: Vehicle) -> hexes.Hex:
    """A charger that is met with fire is taken to be in the hex that it came from."""
    if attacker.meeting == target.index:
        return hexes.DIRECTIONS[hexes.opposite(target.motion.heading)]
    return track.offset(attacker.cell, target.cell)


def _crew_fault(attacker: Vehicle) -> str | None:
    if attacker.stunned:
        return "the crew is stunned"
    if attacker.charging is not None:
        return "a vehicle that charges cannot fire"
    blind = attacker.criticals.count("sensors") >= BLIND_SENSOR_HITS
    return "its sensors are destroyed" if blind else None


def _target_fault(
    track: Track, attacker: Vehicle, gun: Weapon, target: Vehicle, distance: int
) -> str | None:
    if distance > gun.ranges[-1]:
        return "the target is out of range"
    if target.team == attacker.team or not target.alive:
        return "that is not an enemy"
    if not distance:
        return "there is no firing within one hex"
    return None if track.in_sight(attacker.cell, target.cell) else "the target is out of sight"


def _turret_offsets(track: Track, state: State, fire: Fire) -> list[hexes.Hex]:
    attacker = state.vehicles[fire.vehicle]
    shots = (s for s in fire.shots if attacker.design.weapons[s.weapon].mount == "turret")
    return [_offset(track, attacker, state.vehicles[shot.target]) for shot in shots]


def _turret_for(vehicle: Vehicle, offsets: Sequence[hexes.Hex]) -> int | None:
    """The turret's facing that best covers all these targets, if one does."""
    if not offsets:
        return vehicle.turret
    fixed = vehicle.turret_jammed or vehicle.turret_locked
    return _best_facing(tuple(offsets), vehicle.facing, vehicle.turret if fixed else None)


@lru_cache(maxsize=4096)
def _best_facing(offsets: tuple[hexes.Hex, ...], nose: int, fixed: int | None) -> int | None:
    widest, turret = min(
        (max(abs(hexes.bearing(each, nose + turret)) for each in offsets), turret)
        for turret in (range(6) if fixed is None else (fixed,))
    )
    return turret if widest <= FRONT_ARC_DEGREES else None


def _spend(vehicle: Vehicle, weapon: int) -> None:
    name = vehicle.design.weapons[weapon].name
    if vehicle.ammo.get(name):
        vehicle.ammo[name] -= 1


def _missiles(referee: Referee, name: str, target: Vehicle) -> int:
    weapon = PARTS.weapons[name]
    if weapon.rack == 1 or weapon.streak:
        return weapon.rack
    dice = referee.roll()
    count = PLAY.clusters[weapon.rack][sum(dice) - 2]
    referee.tell(Cluster, target.index, name, dice, {}, f"{count} of {weapon.rack}", count)
    return count


def _clear_jam(referee: Referee, vehicle: Vehicle) -> None:
    if vehicle.jammed:
        referee.tell(Unjammed, vehicle.index, vehicle.design.weapons[vehicle.jammed.pop(0)].name)
    elif vehicle.turret_jammed and not vehicle.turret_locked:
        vehicle.turret_jammed = False
        referee.tell(Unjammed, vehicle.index, "turret")
