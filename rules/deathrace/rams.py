"""One vehicle rams another: on purpose, or in a slide."""

import math

from msgspec import Struct
from msgspec.structs import replace

from rules.deathrace import damage
from rules.deathrace.driving import MovePlan, blocked_cells
from rules.deathrace.events import ChargeRoll, Rammed
from rules.deathrace.gunnery import movement_modifiers, volley
from rules.deathrace.moves import Step
from rules.deathrace.odds import Odds, odds
from rules.deathrace.referee import Referee
from rules.deathrace.state import AimedShot, State, Vehicle
from rules.deathrace.tables import PLAY, Side
from rules.deathrace.track import WALL, Track
from rules.hexes import opposite

TONS_A_POINT = 10


class Charge(Struct, frozen=True):
    target: int
    odds: Odds
    side: Side
    """The side of the target that is struck."""
    run: int
    """The hexes that count towards the damage."""
    dealt: int
    taken: int
    """The damage is dealt and taken only on a hit."""
    jolts: bool = True
    """A hit makes the charger roll for motive damage too."""

    @property
    def expected_damage(self) -> float:
        return self.odds.chance * self.dealt


def is_open(state: State, target: Vehicle) -> bool:
    """Whether it can be charged now: it has moved or cannot, and is in no charge already."""
    busy = target.charging is not None or any(e.charging == target.index for e in state.vehicles)
    return (target.done or target.immobile) and not busy


def too_fast(state: State, vehicle: Vehicle) -> bool:
    return state.rules.charges and vehicle.boosted


def at_full_speed(state: State, vehicle: Vehicle) -> Vehicle:
    """A vehicle that has yet to move, as fast as it could make a charge."""
    able = vehicle.design.supercharger and vehicle.flank_mp > vehicle.cruise_mp
    return replace(vehicle, boosted=True) if able and not state.rules.charges else vehicle


def preview(state: State, plan: MovePlan) -> Charge | str:
    """The charge that a move may end with, or why there is none."""
    attacker = state.vehicles[plan.vehicle]
    there = [each for each in state.enemies(attacker.team) if each.cell == plan.end.cell]
    if not there or plan.steps[-1:] != (Step.FORWARD,):
        return "a charge ends by driving forwards into an enemy's hex"
    target = there[0]
    if plan.end.backed:
        return "a vehicle that has reversed cannot charge"
    if too_fast(state, attacker):
        return "a vehicle cannot charge under its supercharger"
    if attacker.stunned:
        return "the crew is stunned"
    if not (target.done or target.immobile):
        return "the target has yet to move"
    if not is_open(state, target):
        return "the target is in a charge already"
    charge = between(state, replace(attacker, motion=plan.end, pace=plan.pace), target)
    return charge if charge.odds.chance else f"the charge would need {charge.odds.needs}"


def resolve(referee: Referee) -> None:
    """The turn's charges. Both vehicles must have come through the fire, and the charger run."""
    vehicles = referee.state.vehicles
    for attacker in vehicles:
        if attacker.charging is None or not attacker.mobile:
            continue
        target = vehicles[attacker.charging]
        if not target.alive or target.cell != attacker.cell:
            continue
        if (
            _ram(referee, attacker, target, between(referee.state, attacker, target))
            and target.alive
        ):
            _push(referee, target, attacker.motion.heading)


def collide(referee: Referee, slider: Vehicle, other: Vehicle) -> bool:
    """True if a sliding vehicle hits the one in its way."""
    sliding = {"sliding": PLAY.modifiers.sliding_charge, "own skid": 0}
    charge = _charge("collision", slider, other, slider.motion.hexes, sliding)
    return _ram(referee, slider, other, charge)


def between(state: State, attacker: Vehicle, target: Vehicle) -> Charge:
    """The charge of a vehicle that has just driven into its target's hex."""
    run = attacker.motion.hexes - 1
    if state.rules.charges:
        run = min(run, attacker.motion.straight)
    charge = _charge("charge", attacker, target, run, {})
    if not attacker.blade:
        return charge
    return replace(charge, taken=math.ceil(charge.taken / 2), jolts=not state.rules.charges)


def answering_fire(
    track: Track, state: State, charger: Vehicle, target: Vehicle
) -> list[AimedShot]:
    """The shots with which a target could meet a charge before it lands."""
    if not (state.rules.charges and target.design.weapons):
        return []
    return volley(track, state, replace(target, meeting=charger.index), charger)


def _charge(
    rule: str, attacker: Vehicle, target: Vehicle, hexes: int, more: dict[str, int]
) -> Charge:
    skill = attacker.design.driving
    modifiers = movement_modifiers(attacker, target) | more
    modifiers["driving skills"] = skill - target.design.driving
    return Charge(
        target.index,
        odds(rule, skill, modifiers),
        damage.side_towards(opposite(attacker.motion.heading), target.facing),
        run=hexes,
        dealt=math.ceil(attacker.design.tons * hexes / TONS_A_POINT),
        taken=math.ceil(target.design.tons / TONS_A_POINT),
    )


def _ram(referee: Referee, attacker: Vehicle, target: Vehicle, charge: Charge) -> bool:
    if not referee.check(ChargeRoll, attacker, charge.odds, target.index).passed:
        return False
    referee.tell(Rammed, attacker.index, target.index, charge.dealt, charge.taken)
    rule, own_side = charge.odds.rule, damage.side_towards(attacker.motion.heading, attacker.facing)
    damage.strike(referee, target, charge.side, damage.grouped(charge.dealt), rule, attacker)
    damage.strike(referee, attacker, own_side, damage.grouped(charge.taken), rule, None)
    damage.roll_motive(referee, target, charge.side)
    if charge.jolts:
        damage.roll_motive(referee, attacker, own_side)
    return True


def _push(referee: Referee, target: Vehicle, direction: int) -> None:
    track = referee.track
    cell = track.links[target.cell][direction]
    if cell == WALL or cell in blocked_cells(referee.state.vehicles):
        return
    if abs(track.levels[cell] - track.levels[target.cell]) <= 1:
        referee.carry(target, cell, "push")
