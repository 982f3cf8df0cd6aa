"""Why a vehicle or a team may not start."""

from collections.abc import Iterator

from rules.deathrace import construction
from rules.deathrace.design import INNER_SPHERE, Design, Team
from rules.deathrace.tables import PARTS

LIMITS = PARTS.limits


def problems(design: Design) -> list[str]:
    found = (*_race_limits(design), *_banned(design), *_build(design), *_ammunition(design))
    return list(dict.fromkeys(found))


def team_problems(team: Team) -> list[str]:
    found = [f"{each.name}: {problem}" for each in team.vehicles for problem in problems(each)]
    if not 1 <= len(team.vehicles) <= LIMITS.team_size:
        found.append(f"a team has 1 to {LIMITS.team_size} vehicles, not {len(team.vehicles)}")
    if (value := construction.team_value(team)) > LIMITS.team_bv:
        found.append(f"the team's battle value of {value} is over the limit of {LIMITS.team_bv}")
    if len({each.tech for each in team.vehicles}) > 1:
        found.append("a team must be all of one technology")
    return list(dict.fromkeys(found))


def entry_problems(entry: Design | Team) -> list[str]:
    return team_problems(entry) if isinstance(entry, Team) else problems(entry)


def _race_limits(design: Design) -> Iterator[str]:
    if design.tons > LIMITS.tons:
        yield f"{design.tons} tons is over the limit of {LIMITS.tons}"
    if design.cruise_mp > LIMITS.cruise_mp:
        yield f"a cruising speed of {design.cruise_mp} is over the limit of {LIMITS.cruise_mp}"
    if design.cruise_mp < 1:
        yield "a vehicle needs a cruising speed of 1 or more"
    if (value := construction.battle_value(design)) > LIMITS.vehicle_bv:
        yield f"a battle value of {value} is over the limit of {LIMITS.vehicle_bv}"
    skills = design.driving, design.gunnery
    if sum(skills) != LIMITS.skill_points or min(skills) < 1:
        yield (
            f"driving and gunnery must add up to {LIMITS.skill_points}, each at least 1,"
            f" not {design.driving} and {design.gunnery}"
        )


def _banned(design: Design) -> Iterator[str]:
    if design.tech != INNER_SPHERE:
        yield f"{design.tech.title()} technology is not allowed, only Inner Sphere"
    if design.jump_mp:
        yield "jump jets are not allowed"
    yield from (f"a {each.name} is not allowed" for each in design.weapons if each.weapon.banned)
    yield from (f"the Death Race has no rules for {item}" for item in design.unmodelled)


def _build(design: Design) -> Iterator[str]:
    rating, largest = construction.engine_rating(design), PARTS.engine_tons[-1][0]
    tons = sum(construction.weights(design).values())
    if rating > largest:
        yield f"it needs an engine rated {rating}, and the largest is {largest}"
    elif tons > design.tons and design.tons <= LIMITS.tons:
        yield f"its parts weigh {tons:g} tons, and the chassis carries {design.tons}"
    points, most = sum(design.armour_points.values()), construction.most_armour(design)
    if points > most:
        yield f"{points} points of armour is over this chassis's limit of {most}"
    used, room = construction.slots_used(design), construction.slots(design)
    if used > room:
        yield f"its equipment takes {used} slots, and the chassis has {room}"
    for mod in design.mods:
        if design.motive not in PARTS.mods[mod].fits:
            yield f"{mod} gear does not fit a {design.motive} vehicle"
        if design.mods.count(mod) > 1:
            yield f"{mod} gear is fitted twice"
    if design.bulldozer and design.motive not in PARTS.bulldozer.fits:
        yield f"a bulldozer blade does not fit a {design.motive} vehicle"


def _ammunition(design: Design) -> Iterator[str]:
    loaded = design.ammo_tons
    for each in design.weapons:
        if each.weapon.shots and each.name not in loaded:
            yield f"the {each.name} has no ammunition"
    for name, tons in loaded.items():
        weapon = PARTS.weapons[name]
        if not weapon.shots:
            yield f"the {name} uses no ammunition"
        elif tons % (0.5 if weapon.half_tons else 1):
            yield f"{name} ammunition comes in {'half' if weapon.half_tons else 'whole'} tons"
