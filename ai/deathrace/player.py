"""Chooses for the team that is to move, and says why in one line."""

import random
from dataclasses import dataclass

from ai.deathrace.move_search import NEAR_HEXES, MoveSearch, RatedDrive
from ai.deathrace.styles import STYLES, PlayingStyle
from ai.deathrace.values import Stakes, turns_left
from ai.levels import Level
from rules.deathrace import gunnery
from rules.deathrace.driving import MovePlan
from rules.deathrace.game import DeathRace
from rules.deathrace.moves import Boost, Fire, IllegalMove, Move
from rules.deathrace.state import AimedShot, State, Vehicle

WASTE_BELOW = 0.05
"""Ammunition is not spent on a smaller chance than this."""
UNJAM_BELOW = 1.0
"""With less expected damage than this on offer, a crew clears its jam instead."""
NOTABLE = 0.04
"""Victory points: a lesser reason is not worth giving."""


@dataclass(frozen=True)
class MoveAdvice:
    move: Move
    reason: str
    plan: MovePlan | None = None
    """The plan of the move, if it is a drive."""


def advise(game: DeathRace, state: State, level: Level, vehicle: int | None = None) -> MoveAdvice:
    """Advise the team, or one `vehicle` of it. The same state always gives the same advice."""
    style = STYLES[level]
    choices = [each for each in game.choosable(state) if vehicle in (None, each.index)]
    if not choices:
        raise IllegalMove("it is not this vehicle's go")
    if state.phase == "fire":
        return _fire(game, state, choices[0], style)
    me = max(choices, key=lambda each: _urgency(game, state, each, style))
    chance = random.Random(f"{state.dice.thrown}/{state.turn}/{me.index}/{me.cell}")
    search = MoveSearch(game, state, game.mover(state, me.index), style)
    option = search.best(chance)
    return _boost(search, option, chance) or MoveAdvice(
        option.drive, _reason(game, state, option), option.plan
    )


def _urgency(game: DeathRace, state: State, me: Vehicle, style: PlayingStyle) -> tuple[int, int]:
    """Those far from the enemy go first, so that the others can answer its moves."""
    gaps = [game.track.distance(me.cell, each.cell) for each in state.enemies(me.team)]
    return min([NEAR_HEXES, *gaps]) * style.cunning, me.checkpoints


def _boost(search: MoveSearch, plain: RatedDrive, chance: random.Random) -> MoveAdvice | None:
    game, state, me = search.game, search.state, search.me
    odds = game.boost_odds(state, me.index)
    if not odds:
        return None
    mover = game.mover(state, me.index, boosted=True)
    gain = MoveSearch(game, state, mover, search.style).best(chance).value - plain.value
    loss = search.rate * (me.flank_mp - me.cruise_mp) * turns_left(state)
    if odds.chance * gain <= (1 - odds.chance) * loss:
        return None
    reason = f"Supercharge {me.name}: {odds.chance:.0%} to have {mover.most_mp} MP this turn."
    return MoveAdvice(Boost(me.index), reason)


def _reason(game: DeathRace, state: State, option: RatedDrive) -> str:
    me, plan, terms = state.vehicles[option.drive.vehicle], option.plan, option.terms
    risk = "no rolls" if plan.chance == 1 else f"{plan.chance:.0%} to get there"
    if option.drive.charge is not None:
        why = f"charges {state.vehicles[option.drive.charge].name}, which beats racing on"
    elif me.completes_lap(plan.end, game.track.checkpoints):
        why = "completes a lap"
    elif terms["block"] > max(terms["attack"], NOTABLE):
        why = "gets in the way of a rival that has yet to move"
    elif option.target is not None and terms["attack"] > NOTABLE:
        why = f"lines up a shot at {state.vehicles[option.target].name}"
    elif not plan.legs:
        why = "has nothing to gain by moving"
    elif option.gain_mp > 0:
        why = f"races on {plan.end.hexes} {'hex' if plan.end.hexes == 1 else 'hexes'}"
    else:
        why = "looks for a safer place"
    return f"{me.name} {why} ({risk})."


def _fire(game: DeathRace, state: State, me: Vehicle, style: PlayingStyle) -> MoveAdvice:
    def worth(aims: list[AimedShot]) -> float:
        if not style.caution:
            return sum(each.expected_damage for each in aims)
        return Stakes(game.track, state, state.vehicles[aims[0].shot.target]).shots(me, aims)

    offers = (
        [a for a in aims if _worthwhile(me, a)] for aims in game.targets(state, me.index).values()
    )
    volleys = sorted(filter(None, offers), key=worth, reverse=True)
    if not volleys:
        return MoveAdvice(Fire(me.index), f"{me.name} saves its ammunition for a better shot.")
    fire = Fire(me.index, tuple(each.shot for each in volleys[0]))
    for spare in (each for aims in volleys[1:] for each in aims if style.cunning):
        fire = _with_shot(game, state, fire, spare)
    expected = sum(each.expected_damage for each in gunnery.preview(game.track, state, fire))
    if me.jammed and expected < UNJAM_BELOW:
        return MoveAdvice(Fire(me.index), f"{me.name} has no good shot, and can clear its jam.")
    target = state.vehicles[fire.shots[0].target].name
    return MoveAdvice(fire, f"{me.name}'s best target is {target}: {expected:.1f} damage expected.")


def _worthwhile(me: Vehicle, aim: AimedShot) -> bool:
    weapon = me.design.weapons[aim.shot.weapon].weapon
    return aim.odds.chance >= WASTE_BELOW or not weapon.shots or weapon.streak


def _with_shot(game: DeathRace, state: State, fire: Fire, spare: AimedShot) -> Fire:
    """The order with one more shot, if the weapon is still free and can take it."""
    longer = Fire(fire.vehicle, (*fire.shots, spare.shot))
    try:
        gunnery.preview(game.track, state, longer)
    except IllegalMove:
        return fire
    return longer
