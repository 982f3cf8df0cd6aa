"""Judges the moves of one vehicle: progress, risk, shots both ways, blocks and charges."""

import math
import random
from dataclasses import dataclass, field

from msgspec.structs import replace

from ai.deathrace.lap_distances import LOST_MP, lap_distances_for
from ai.deathrace.styles import PlayingStyle
from ai.deathrace.values import damage_values, future_laps, points_an_mp
from rules import hexes
from rules.deathrace import rams
from rules.deathrace.driving import MovePlan, Mover
from rules.deathrace.game import DeathRace
from rules.deathrace.gunnery import volley
from rules.deathrace.moves import Drive, Step
from rules.deathrace.paths import PathOutline, Reach
from rules.deathrace.state import Motion, Pace, State, Vehicle
from rules.deathrace.tables import PLAY
from rules.deathrace.track import WALL

FORESIGHT = 0.6
"""How far to trust a guess at where an enemy will move."""
SKID_SHARE = 0.3
"""The share of its future laps that a skid's motive roll costs a vehicle."""
SIDESLIP_SHARE = 0.08
CHARGE_SHARE = 0.33
"""The share that a charger loses: it rolls for the collision and for hits on its running gear."""
SWERVE_MP = 1.5
"""What an enemy loses in going round a vehicle."""
BANKED_SHARE = 0.03
"""A lap in hand is worth this share more than one nearly done."""
BOXED_IN_MP = 2.0
"""With no gain as big as this ahead, reversing is worth a look."""
FIGHTING_PLACES = 30
NEAR_HEXES = 12
CLEAR_DETOUR_MP = 3.0
"""With no enemy near, a move that wastes more than this is not followed further."""
_FORWARDS = (Step.FORWARD, Step.LEFT, Step.RIGHT)


@dataclass(frozen=True)
class RatedDrive:
    drive: Drive
    plan: MovePlan
    gain_mp: float
    terms: dict[str, float] = field(default_factory=dict)
    """Victory points from racing, attack, threat, block and charge."""
    target: int | None = None

    @property
    def value(self) -> float:
        return sum(self.terms.values())


class MoveSearch:
    def __init__(self, game: DeathRace, state: State, mover: Mover, style: PlayingStyle) -> None:
        self.game, self.state, self.mover, self.style = game, state, mover, style
        self.track, self.me = game.track, mover.vehicle
        self.distances = lap_distances_for(self.track, self.me)
        self.rate = points_an_mp(self.track, self.me)
        self.future = future_laps(self.track, state, self.me)
        self.values = {
            each.index: damage_values(self.track, state, each)
            for each in (self.me, *state.enemies(self.me.team))
        }
        self.rammers = [e for e in state.enemies(self.me.team) if e.mobile and not e.done]
        near = any(
            self.track.distance(self.me.cell, e.cell) < NEAR_HEXES
            for e in state.enemies(self.me.team)
        )
        self.detour_mp = style.detour_mp if near else CLEAR_DETOUR_MP
        self.blocks: dict[int, float] = {}
        self.foes = [self._foreseen(enemy) for enemy in state.enemies(self.me.team)]

    def best(self, chance: random.Random) -> RatedDrive:
        reach = Reach(self.mover, using=_FORWARDS, promising=self._promising)
        ranked = self._ranked(reach)
        if self._gain_mp(ranked[0].end) < BOXED_IN_MP:
            reach = Reach(self.mover)
            ranked = self._ranked(reach)
        options = [self._judge(self.mover.plan(way.steps)) for way in self._shortlist(ranked)]
        options += self._charges(reach)
        return max(options, key=lambda each: each.value + chance.gauss(0, self.style.blunder))

    def _promising(self, at: Motion) -> bool:
        gained = self.distances.gain(self.mover.start, at)
        return at.mp - gained <= self.detour_mp

    def _ranked(self, reach: Reach) -> list[PathOutline]:
        def promise(way: PathOutline) -> float:
            loss = (1 - way.chance) * self.style.prudence * SIDESLIP_SHARE * self.future
            return (1 + way.chance) / 2 * self.rate * self._gain_mp(way.end) - loss

        return sorted(reach.ways.values(), key=promise, reverse=True)

    def _shortlist(self, ranked: list[PathOutline]) -> list[PathOutline]:
        """The quickest, and with an enemy near, the best facing in each of the other hexes."""
        quick = ranked[: self.style.candidates]
        if not self.style.cunning:
            return quick
        seen = {way.end.cell for way in quick}
        others = {way.end.cell: way for way in reversed(ranked) if way.end.cell not in seen}
        sighted = [way for cell, way in others.items() if self._sees_foe(cell)]
        return quick + sighted[-FIGHTING_PLACES:]

    def _sees_foe(self, cell: int) -> bool:
        return any(self.track.in_sight(cell, foe.cell) for foe, _ in self.foes)

    def _gain_mp(self, end: Motion) -> float:
        gain = self.distances.gain(self.mover.start, end)
        if self.me.completes_lap(end, self.track.checkpoints):
            wins = self.state.points(self.me.team) + PLAY.lap_points >= PLAY.winning_points
            gain += self.distances.lap_mp * (1 if wins else BANKED_SHARE)
        return min(gain, LOST_MP / 2)

    def _racing(self, plan: MovePlan) -> float:
        """The gain to be expected, over each roll that might cut the move short."""
        value, alive, at = 0.0, 1.0, self.mover.start
        for leg in plan.legs:
            for roll in leg.rolls:
                share = {"skid": SKID_SHARE, "sideslip": SIDESLIP_SHARE}.get(roll.rule, 0.0)
                stop = plan.end if roll.rule == "sideslip" else at
                loss = self.style.prudence * share * self.future
                value += alive * (1 - roll.chance) * (self.rate * self._gain_mp(stop) - loss)
                alive *= roll.chance
            at = leg.motion
        return value + alive * self.rate * self._gain_mp(plan.end)

    def _judge(self, plan: MovePlan) -> RatedDrive:
        me = replace(self.me, motion=plan.end, pace=plan.pace)
        attack, target, threat = 0.0, None, 0.0
        if self.style.caution:
            threat = max((self._ramming(enemy, me) for enemy in self.rammers), default=0.0)
        for foe, trust in self.foes:
            if not self.track.in_sight(me.cell, foe.cell):
                continue
            if (hurt := trust * self._harm(me, foe)) > attack:
                attack, target = hurt, foe.index
            if self.style.caution:
                threat += trust * self._harm(foe, me)
        terms = {
            "racing": self._racing(plan),
            "attack": self.style.attack * attack * plan.chance,
            "threat": -self.style.caution * threat,
            "block": self.blocks.get(me.cell, 0.0) * plan.chance,
        }
        return RatedDrive(plan.drive(), plan, self._gain_mp(plan.end), terms, target)

    def _harm(self, attacker: Vehicle, target: Vehicle) -> float:
        values = self.values[target.index]
        aims = volley(self.track, attacker, target)
        return sum(each.expected_damage * values[each.side] for each in aims)

    def _ramming(self, enemy: Vehicle, me: Vehicle) -> float:
        """What a charge by an enemy that has yet to move may cost."""
        offset = self.track.offset(enemy.cell, me.cell)
        run = hexes.length(offset)
        turns = math.ceil(abs(hexes.bearing(offset, enemy.facing)) / hexes.DEGREES_A_SIDE)
        if not 1 < run <= enemy.flank_mp - turns or not self.track.in_sight(enemy.cell, me.cell):
            return 0.0
        pace = Pace.FLANK if run + turns > enemy.cruise_mp else Pace.CRUISE
        heading = hexes.lines(offset)[0][-1]
        motion = Motion(me.cell, heading, hexes=run, heading=heading)
        charge = rams.between(replace(enemy, motion=motion, pace=pace), me)
        return charge.expected_damage * self.values[me.index][charge.side]

    def _charges(self, reach: Reach) -> list[RatedDrive]:
        options = []
        for plan, charge in self.game.charges(self.state, reach):
            dealt = charge.dealt * self.values[charge.target][charge.side]
            taken = charge.taken * self.values[self.me.index]["front"] + CHARGE_SHARE * self.future
            worth = plan.chance * charge.odds.chance * (self.style.attack * dealt - taken)
            plain = self._judge(plan)
            terms = plain.terms | {"attack": 0.0, "charge": worth}
            options.append(RatedDrive(plan.drive(charge.target), plan, plain.gain_mp, terms))
        return options

    def _foreseen(self, enemy: Vehicle) -> tuple[Vehicle, float]:
        """The enemy as it will stand when the shooting starts, and the trust in that."""
        if enemy.done or enemy.immobile:
            return enemy, 1.0
        line = lap_distances_for(self.track, enemy).line(enemy, enemy.flank_mp - 1)
        if not self.style.cunning or not line:
            return enemy, 0.0 if line else 1.0
        cells = list(dict.fromkeys(cell for cell, _ in line if cell != enemy.cell))
        rate = points_an_mp(self.track, enemy)
        for entered, cell in enumerate(cells, 1):
            lost_mp = len(cells) - entered if self._is_neck(cell) else SWERVE_MP
            self.blocks[cell] = self.blocks.get(cell, 0.0) + FORESIGHT * rate * lost_mp
        motion = Motion(*line[-1], hexes=len(cells))
        return replace(enemy, motion=motion, pace=Pace.FLANK), FORESIGHT

    def _is_neck(self, cell: int) -> bool:
        """Whether a vehicle here shuts the way: the open hexes round it fall into two groups."""
        shut = [each == WALL or each in self.mover.blocked for each in self.track.links[cell]]
        return sum(shut[side] and not shut[side - 1] for side in range(6)) > 1
