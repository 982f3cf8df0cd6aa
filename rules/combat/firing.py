"""One firing action: the best salvo against a target, its chance, and its dice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from rules.cars.computers import computer_bonus
from rules.cars.parts import PARTS
from rules.cars.ratings import mean_damage
from rules.combat.arcs import Bearing
from rules.combat.arsenal import Armed, Salvo
from rules.combat.figures import LASERS, TO_HIT
from rules.combat.to_hit import Spot, hits, odds, of_bearing
from rules.damage.effects import present_skill
from rules.dice import Dice
from rules.events import Shot
from rules.weather import Rain, TimeOfDay, visibility_to_hit


class Stance(Struct, frozen=True):
    """What the firer's own car is doing."""

    difficulty: int = 0
    """The difficulty of its manoeuvre and hazards."""
    crash: int = 0
    """The modifier of a skid or a fishtail."""
    bad_road: bool = False
    rain: Rain = Rain.NONE
    time: TimeOfDay = TimeOfDay.DAY
    airborne: bool = False


class Sighting(NamedTuple):
    """One target, as one crew member has it in their sights."""

    car: int
    member: int
    target: int
    lie: Bearing
    spot: Spot
    stance: Stance
    time_s: float
    modifiers: Mapping[str, int] = {}
    """Any that the race adds, such as for lining up."""


class ToHitRoll(NamedTuple):
    """A roll to hit. A targeting laser's lets the rockets in `guides` fire."""

    weapon: int
    modifiers: dict[str, int]
    guides: tuple[int, ...] = ()


class ShotPlan(Struct, frozen=True):
    at: Sighting
    attempts: list[ToHitRoll]
    chance: float
    """The chance of its surest weapon."""
    worth: float
    """The damage to expect."""


def best_plan(car: Armed, salvos: Sequence[Salvo], at: Sighting) -> ShotPlan | None:
    """The plan with the most damage to expect, or None if no weapon bears."""
    weapons, arcs = car.design.weapons, ("turret", at.lie.arc)
    best = None
    for salvo in salvos:
        if bearing := tuple([n for n in salvo if weapons[n].arc in arcs]):
            plan = _plan(car, bearing, at)
            if best is None or plan.worth > best.worth:
                best = plan
    return best


def chance_of(car: Armed, attempt: ToHitRoll) -> float:
    aimed = odds(car.types[attempt.weapon].to_hit, sum(attempt.modifiers.values()))
    return aimed * odds(TO_HIT.guided_needs, 0) if attempt.guides else aimed


def fire(car: Armed, plan: ShotPlan, dice: Dice) -> Iterator[tuple[Shot, int]]:
    """Each shot, and its weapon. Rockets stay in their tubes if their laser misses."""
    at = plan.at
    car.arsenal.acted_s[at.member] = at.time_s
    for weapon, modifiers, guides in plan.attempts:
        if not car.has_cycled(weapon, at.time_s) or not (guides or car.shots_in(weapon)):
            continue
        shot = _shoot(car, at, weapon, car.types[weapon].to_hit, modifiers, dice)
        yield shot, weapon
        for rocket in guides if shot.result == "hit" else ():
            yield _shoot(car, at, rocket, TO_HIT.guided_needs, {}, dice), rocket


def damage_dice(car: Armed, weapon: int) -> tuple[int, dict[str, int]]:
    """How many, and what is added to their sum, for the round that it has just fired."""
    count, plus = car.types[weapon].damage
    pulse = count * LASERS.pulse_per_die * car.design.weapons[weapon].pulse
    kind = car.arsenal.guns[weapon].last_round
    added = {
        "weapon": plus,
        "pulse": pulse,
        f"{kind} rounds": count * PARTS.rounds[kind].damage_per_die,
    }
    return count, {name: value for name, value in added.items() if value}


def _plan(car: Armed, salvo: Salvo, at: Sighting) -> ShotPlan:
    fired_by: dict[int, list[int]] = {}
    for weapon in salvo:
        guide = car.guide_for(weapon)
        fired_by.setdefault(weapon if guide is None else guide, []).append(weapon)
    shared = {**of_bearing(at.lie), **at.spot.modifiers, **at.modifiers}
    attempts, chance, worth = [], 0.0, 0.0
    for aimed, weapons in fired_by.items():
        guides = () if aimed in weapons else tuple(weapons)
        attempt = ToHitRoll(aimed, shared | _of_firer(car, aimed, weapons, salvo, at), guides)
        if each := chance_of(car, attempt):
            attempts.append(attempt)
            chance = max(chance, each)
            worth += each * sum([mean_damage(car.design.weapons[n]) for n in weapons])
    return ShotPlan(at, attempts, chance, worth)


def _of_firer(
    car: Armed, aimed: int, weapons: list[int], salvo: Salvo, at: Sighting
) -> dict[str, int]:
    """A launcher's compensator steadies the laser that guides it."""
    stance, role = at.stance, car.design.crew[at.member].role
    steadied = any(car.design.weapons[n].compensator for n in (aimed, *weapons))
    return {
        "computer": _computer(car, at.member, weapons, salvo),
        "skill": present_skill(car.condition, at.member, car.skills.gunnery(role)),
        "sustained fire": car.sustained(aimed, at.target, at.time_s),
        "manoeuvre and hazards": -stance.difficulty,
        "motion compensator": min(stance.difficulty, TO_HIT.compensator) * steadied,
        "out of control": stance.crash,
        "in the air": PARTS.boosting.airborne_to_hit * stance.airborne,
        "bad road": TO_HIT.bad_road * stance.bad_road,
        **visibility_to_hit(stance.rain, stance.time),
    }


def _computer(car: Armed, member: int, weapons: list[int], salvo: Salvo) -> int:
    """The bonus for the `weapons` of the salvo that one roll aims. It is lost with the engine."""
    if car.computed[member].isdisjoint(weapons) or not car.condition.works("engine"):
        return 0
    design = car.design
    return computer_bonus(design.crew[member], [design.weapons[n] for n in salvo], car.rules)


def _shoot(
    car: Armed, at: Sighting, weapon: int, needs: int, modifiers: dict[str, int], dice: Dice
) -> Shot:
    car.spend(weapon, at.target, at.time_s, dice)
    thrown, total, fitted = dice.roll(2), sum(modifiers.values()), car.design.weapons[weapon]
    guided = car.guide_for(weapon) is not None
    family = car.types[weapon].family
    assert family != "dropped", "a dropped weapon is in no salvo"
    return Shot(
        at.time_s,
        at.car,
        "guided rocket" if guided else "to hit",
        thrown,
        {name: value for name, value in modifiers.items() if value},
        "hit" if hits(thrown, needs, total) else "miss",
        at.target,
        fitted.type,
        family,
        fitted.mount,
        at.spot.aim.name.lower(),
        needs,
        odds(needs, total),
    )
