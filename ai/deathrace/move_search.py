"""Judges the moves of one vehicle: progress, risk, shots both ways, blocks and charges."""

import math
import random
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from ai.deathrace.lap_distances import LOST_MP, lap_distances_for
from ai.deathrace.run_ups import chargers, run_ups
from ai.deathrace.styles import PlayingStyle
from ai.deathrace.values import Stakes, points_an_mp
from rules.deathrace import rams
from rules.deathrace.driving import MovePlan, Mover
from rules.deathrace.game import DeathRace
from rules.deathrace.gunnery import volley
from rules.deathrace.moves import Drive, IllegalMove, Step
from rules.deathrace.paths import PathOutline, Reach
from rules.deathrace.rams import Charge
from rules.deathrace.state import Motion, Pace, State, Vehicle
from rules.deathrace.tables import PLAY
from rules.deathrace.track import WALL

FORESIGHT = 0.6
"""How far to trust a guess at where an enemy will move."""
SKID_SHARE = 0.1
"""The share of its future laps that a skid costs a vehicle, beyond its motive roll."""
SIDESLIP_SHARE = 0.08
WARINESS = 2.0
"""How much more it fears a charge than a shot: the charger picks its moment and its side."""
SWERVE_MP = 1.5
"""What an enemy loses in going round a vehicle."""
BANKED_SHARE = 0.03
"""A lap in hand is worth this share more than one nearly done."""
BOXED_IN_MP = 2.0
"""With no gain as big as this ahead, reversing is worth a look."""
FIGHTING_PLACES = 30
REFUGES = 12
"""How many more hexes it looks at when its best move could be charged."""
NEAR_HEXES = 12
CHARGES_JUDGED = 6
CHARGE_CARE = 0.7
"""The weight of the harm that its own charge would do it."""
CLEAR_DETOUR_MP = 3.0
"""With no enemy near, a move that wastes more than this is not followed further."""
_FORWARDS = (Step.FORWARD, Step.LEFT, Step.RIGHT)


@dataclass(frozen=True)
class RatedDrive:
    plan: MovePlan
    gain_mp: float
    terms: dict[str, float] = field(default_factory=dict)
    """Victory points from racing, attack, threat, rammed, block and charge."""
    target: int | None = None
    charging: int | None = None

    @property
    def drive(self) -> Drive:
        return self.plan.drive(self.charging)

    @property
    def value(self) -> float:
        return sum(self.terms.values())


class MoveSearch:
    def __init__(self, game: DeathRace, state: State, mover: Mover, style: PlayingStyle) -> None:
        self.game, self.state, self.mover, self.style = game, state, mover, style
        self.track, self.me = game.track, mover.vehicle
        self.distances = lap_distances_for(self.track, self.me)
        self.rate = points_an_mp(self.track, state, self.me)
        enemies = state.enemies(self.me.team)
        gaps = {each.index: self.track.distance(self.me.cell, each.cell) for each in enemies}
        near = min(gaps.values(), default=NEAR_HEXES) < NEAR_HEXES
        self.detour_mp = style.detour_mp if near else CLEAR_DETOUR_MP
        self.stakes = {e.index: Stakes(self.track, state, e) for e in (self.me, *enemies)}
        self.ranges = {each.index: _longest_range(each) for each in (self.me, *enemies)}
        self.mine = self.stakes[self.me.index]
        self.mishaps = {
            "skid": self.mine.jolt(None) + SKID_SHARE * self.mine.future,
            "sideslip": SIDESLIP_SHARE * self.mine.future,
        }
        self.rammers = [each for each in enemies if each.mobile and not each.done]
        self.blocks: dict[int, float] = {}
        self.foes = [self._foreseen(enemy) for enemy in enemies]
        self._run_ups: dict[tuple[int, int], list[Vehicle]] = {}

    def best(self, chance: random.Random) -> RatedDrive:
        promising = self.distances.within(self.mover.start, self.detour_mp)
        reach = Reach(self.mover, using=_FORWARDS, promising=promising)
        ranked = self._ranked(reach)
        if self._gain_mp(ranked[0].end) < BOXED_IN_MP:
            reach = Reach(self.mover)
            ranked = self._ranked(reach)
        quick = ranked[: self.style.candidates]
        others = _other_hexes(ranked, {way.end.cell for way in quick})
        if self.style.cunning:
            quick += [way for way in others if self._sees_foe(way.end.cell)][:FIGHTING_PLACES]
        liking, option = self._pick([*map(self._drive, quick), *self._charges(reach)], chance)
        if option.terms["rammed"] and others:
            more, refuge = self._pick(list(map(self._drive, others[:REFUGES])), chance)
            return refuge if more > liking else option
        return option

    def _pick(self, options: list[RatedDrive], chance: random.Random) -> tuple[float, RatedDrive]:
        """The option that it likes most. Danger is slow to judge, and only ever counts against."""
        blunder = self.style.blunder
        hopes = [(each.value + chance.gauss(0, blunder), each) for each in options]
        best = -math.inf, options[0]
        for hope, option in sorted(hopes, key=lambda pair: -pair[0]):
            if hope <= best[0]:
                break
            dangers = self._dangers(option)
            option.terms.update(dangers)
            if (liking := hope + sum(dangers.values())) > best[0]:
                best = liking, option
        return best

    def _ranked(self, reach: Reach) -> list[PathOutline]:
        def promise(way: PathOutline) -> float:
            return (1 + way.chance) / 2 * self.rate * self._gain_mp(way.end) - (
                1 - way.chance
            ) * loss

        loss = self.style.prudence * SIDESLIP_SHARE * self.mine.future
        return sorted(reach.ways.values(), key=promise, reverse=True)

    def _sees_foe(self, cell: int) -> bool:
        return any(self.track.in_sight(cell, foe.cell) for foe, _ in self.foes)

    def _gain_mp(self, end: Motion) -> float:
        gain = self.distances.gain(self.mover.start, end)
        if self.me.completes_lap(end, self.track.checkpoints):
            wins = self.state.points(self.me.team) + self.state.lap_worth >= PLAY.winning_points
            gain += self.distances.lap_mp * (1 if wins else BANKED_SHARE)
        return min(gain, LOST_MP / 2)

    def _racing(self, plan: MovePlan) -> float:
        """The gain to be expected, over each roll that might cut the move short."""
        value, alive, at = 0.0, 1.0, self.mover.start
        for leg in plan.legs:
            for roll in leg.rolls:
                stop = plan.end if roll.rule == "sideslip" else at
                loss = self.style.prudence * self.mishaps.get(roll.rule, 0.0)
                value += alive * (1 - roll.chance) * (self.rate * self._gain_mp(stop) - loss)
                alive *= roll.chance
            at = leg.motion
        return value + alive * self.rate * self._gain_mp(plan.end)

    def _drive(self, way: PathOutline) -> RatedDrive:
        plan = self.mover.plan_of(way.legs)
        me, attack, target = self._after(plan), 0.0, None
        for foe, trust in self.foes if self.ranges[me.index] else ():
            if trust and (hurt := trust * self._harm(me, foe)) > attack:
                attack, target = hurt, foe.index
        terms = self._progress(plan) | {"attack": self.style.attack * attack * plan.chance}
        return RatedDrive(plan, self._gain_mp(plan.end), terms, target)

    def _progress(self, plan: MovePlan) -> dict[str, float]:
        block = self.blocks.get(plan.end.cell, 0.0) * plan.chance
        return {"racing": self._racing(plan), "block": block}

    def _dangers(self, option: RatedDrive) -> dict[str, float]:
        """A vehicle that charges cannot itself be charged."""
        me, threat, rammed = self._after(option.plan), 0.0, 0.0
        if caution := self.style.caution:
            threat = sum(trust * self._harm(foe, me) for foe, trust in self.foes if trust)
            rammers = self.rammers if option.charging is None else []
            rammed = max([self._ramming(enemy, me) for enemy in rammers], default=0.0)
        return {"threat": -caution * threat, "rammed": -caution * WARINESS * rammed}

    def _after(self, plan: MovePlan) -> Vehicle:
        return replace(self.me, motion=plan.end, pace=plan.pace)

    def _harm(self, attacker: Vehicle, target: Vehicle) -> float:
        track, start, end = self.track, attacker.motion.cell, target.motion.cell
        if (
            not track.in_sight(start, end)
            or track.distance(start, end) > self.ranges[attacker.index]
        ):
            return 0.0
        return self.stakes[target.index].shots(
            attacker, volley(track, self.state, attacker, target)
        )

    def _ramming(self, enemy: Vehicle, me: Vehicle) -> float:
        """What an enemy that has yet to move stands to gain by its best charge, if anything."""
        if (key := (enemy.index, me.cell)) not in self._run_ups:
            self._run_ups[key] = chargers(self.track, self.state, enemy, me.cell)
        worst = 0.0
        for charger in self._run_ups[key]:
            gain, cost = self._clash(charger, me, rams.between(self.state, charger, me))
            worst = max(worst, gain - cost)
        return worst

    def _clash(self, charger: Vehicle, target: Vehicle, charge: Charge) -> tuple[float, float]:
        """What a charge may be expected to cost its target, and its charger."""
        gain = self.stakes[target.index].rammed(charge.side, charge.dealt)
        cost = self.stakes[charger.index].rammed("front", charge.taken, jolts=charge.jolts)
        shots = rams.answering_fire(self.track, self.state, charger, target)
        fire = self.stakes[charger.index].shots(target, shots)
        return charge.odds.chance * gain, charge.odds.chance * cost + fire

    def _charges(self, reach: Reach) -> list[RatedDrive]:
        """Those on its way, and any that it can see by going out of its way."""
        if rams.too_fast(self.state, self.me):
            return []
        found = self.game.charges(self.state, reach)[:CHARGES_JUDGED]
        for foe, _ in self.foes if self.style.caution else ():
            if not rams.is_open(self.state, foe):
                continue
            for each in run_ups(self.track, self.me, foe.cell):
                with suppress(IllegalMove):
                    plan = self.mover.plan(each.steps)
                    if isinstance(charge := rams.preview(self.state, plan), Charge):
                        found.append((plan, charge))
        options = []
        for plan, charge in found:
            gain, cost = self._clash(self._after(plan), self.state.vehicles[charge.target], charge)
            if (worth := self.style.attack * gain - CHARGE_CARE * cost) > 0:
                terms = self._progress(plan) | {"charge": plan.chance * worth}
                gain_mp = self._gain_mp(plan.end)
                options.append(RatedDrive(plan, gain_mp, terms, charging=charge.target))
        return options

    def _foreseen(self, enemy: Vehicle) -> tuple[Vehicle, float]:
        """The enemy as it will stand when the shooting starts, and the trust in that."""
        if enemy.done or enemy.immobile:
            return enemy, 1.0
        line = lap_distances_for(self.track, enemy).line(enemy, enemy.flank_mp - 1)
        if not self.style.cunning or not line:
            return enemy, 0.0 if line else 1.0
        cells = list(dict.fromkeys(cell for cell, _ in line if cell != enemy.cell))
        rate = points_an_mp(self.track, self.state, enemy)
        for entered, cell in enumerate(cells, 1):
            lost_mp = len(cells) - entered if self._is_neck(cell) else SWERVE_MP
            self.blocks[cell] = self.blocks.get(cell, 0.0) + FORESIGHT * rate * lost_mp
        motion = Motion(*line[-1], hexes=len(cells))
        return replace(enemy, motion=motion, pace=Pace.FLANK), FORESIGHT

    def _is_neck(self, cell: int) -> bool:
        """Whether a vehicle here shuts the way: the open hexes round it fall into two groups."""
        shut = [each == WALL or each in self.mover.blocked for each in self.track.links[cell]]
        return sum(shut[side] and not shut[side - 1] for side in range(6)) > 1


def _other_hexes(ranked: list[PathOutline], seen: set[int]) -> list[PathOutline]:
    """The first way to each hex that is not among those seen."""
    others: dict[int, PathOutline] = {}
    for way in ranked:
        if way.end.cell not in seen:
            others.setdefault(way.end.cell, way)
    return list(others.values())


def _longest_range(vehicle: Vehicle) -> int:
    return max((each.weapon.ranges[-1] for each in vehicle.design.weapons), default=0)
