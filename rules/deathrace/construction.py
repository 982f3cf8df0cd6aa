"""What a design weighs, and its battle value (BV2)."""

import math

from rules.deathrace.design import Design, Team, flank_mp
from rules.deathrace.tables import PARTS, PLAY
from rules.tables import at_least, up_to
from rules.terrain import Gear

LEAST_RATING = 10
FUSION_SHIELDING = 1.5
TONS_A_CREWMAN = 15


def engine_rating(design: Design) -> int:
    suspension = up_to(PARTS.motives[design.motive].suspension, design.tons)
    return 5 * math.ceil(max(design.cruise_mp * design.tons - suspension, LEAST_RATING) / 5)


def weights(design: Design) -> dict[str, float]:
    """Tons for each line of the design's sheet."""
    engine, engine_tons = PARTS.engines[design.engine], _engine_tons(design)
    weapons = [each.weapon for each in design.weapons]
    energy_tons = sum(weapon.tons for weapon in weapons if weapon.sinks)
    plating = PARTS.platings[design.plating]
    lines = {
        f"{design.engine} engine, rating {engine_rating(design)}": engine_tons,
        "structure": design.tons / 10,
        "controls": design.tons / 20,
        "lift fans": design.tons / 10 * (design.motive is Gear.HOVER),
        **{f"{mod} gear": design.tons / 10 for mod in design.mods},
        "supercharger": engine_tons / 10 * design.supercharger,
        "bulldozer blade": PARTS.bulldozer.tons * design.bulldozer,
        f"{design.plating} armour": sum(design.armour_points.values()) / plating.points_a_ton,
        "weapons": sum(weapon.tons for weapon in weapons),
        "turret": sum(each.weapon.tons for each in design.weapons if each.mount == "turret") / 10,
        "ammunition": sum(design.ammo_tons.values()),
        "heat sinks": max(sum(weapon.sinks for weapon in weapons) - engine.free_sinks, 0),
        "power amplifiers": 0 if engine.fusion else energy_tons / 10,
        "cargo": design.cargo_tons,
    }
    return {item: _half_tons(tons) for item, tons in lines.items() if tons}


def slots_used(design: Design) -> int:
    return len(design.weapons) + len(design.ammo_tons) + design.supercharger + design.bulldozer


def slots(design: Design) -> int:
    return 5 + design.tons // 5


def most_armour(design: Design) -> int:
    return math.floor(3.5 * design.tons + 40)


def crew(design: Design) -> int:
    """The turret's extra crewman costs neither weight nor battle value."""
    return math.ceil(design.tons / TONS_A_CREWMAN) + design.has_turret


def battle_value(design: Design) -> int:
    """The value without the crew's skills, as the race's limits count it."""
    flank = flank_mp(design.cruise_mp, supercharged=design.supercharger)
    return math.floor(round(_defence(design, flank) + _offence(design, flank), 6) + 0.5)


def team_value(team: Team) -> int:
    return sum(map(battle_value, team.vehicles))


def _engine_tons(design: Design) -> float:
    engine = PARTS.engines[design.engine]
    tons = _half_tons(up_to(PARTS.engine_tons, engine_rating(design)) * engine.factor)
    if engine.fusion:
        tons *= FUSION_SHIELDING
    return _half_tons(max(tons, design.tons / 5) if design.motive is Gear.HOVER else tons)


def _defence(design: Design, flank: int) -> float:
    armour = design.armour_points
    points = 2.5 * sum(armour.values()) + 1.5 * design.structure_points * len(armour)
    points += PARTS.bulldozer.bv * design.bulldozer
    factor = PARTS.motives[design.motive].bv_factor
    factor += sum(PARTS.mods[mod].bv_factor for mod in set(design.mods))
    return points * factor * (1 + at_least(PLAY.target_movement, flank) / 10)


def _offence(design: Design, flank: int) -> float:
    mounts = design.weapons
    ends = [sum(each.weapon.bv for each in mounts if each.mount == at) for at in ("front", "rear")]
    points = sum(each.weapon.bv for each in mounts) - min(ends) / 2 + design.tons / 2
    for name, tons in design.ammo_tons.items():
        fed = sum(each.weapon.bv for each in mounts if each.name == name)
        points += min(tons * PARTS.weapons[name].ammo_bv, fed)
    return points * round(math.pow(1 + (flank - 5) / 10, 1.2), 2)


def _half_tons(tons: float) -> float:
    return math.ceil(round(2 * tons, 6)) / 2
