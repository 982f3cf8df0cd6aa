"""One currency for racing and fighting: victory points, now or to come."""

import math
from collections.abc import Iterable
from functools import cache
from typing import get_args

from ai.deathrace.lap_distances import lap_distances_for
from rules.deathrace.design import flank_mp
from rules.deathrace.state import AimedShot, State, Vehicle
from rules.deathrace.tables import PARTS, PLAY, Side
from rules.deathrace.track import Track
from rules.dice import WAYS
from rules.tables import at_least
from rules.terrain import Gear

POINTS_A_TURN = 1.5
"""What a leading team scores, to guess how long is left."""
LAST_VEHICLE_POINTS = 8
"""What it is worth, beyond the kill, to put a whole team out."""
SPREAD = 0.3
"""The share of its other armour that a vehicle loses before one side gives way."""
HOBBLED_SHARE = 0.55
PENALTY_SHARE = 0.025
"""The shares of its speed that a vehicle loses by a major motive hit, and by each +1 to driving."""
PASSING_SHARE = 0.2
"""What a loss of speed that will be mended counts for, against one that lasts."""
MOTIVE_CHANCE = (
    sum(WAYS[n] for n, place in enumerate(PLAY.locations["side"], 2) if " m" in place) / 36
)
"""The chance that a hit brings a motive roll."""
_SIDES: tuple[Side, ...] = get_args(Side)


def turns_left(state: State) -> float:
    best = max(state.points(team) for team in range(len(state.teams)))
    return max(PLAY.winning_points - best, PLAY.lap_points) / POINTS_A_TURN


def points_an_mp(track: Track, state: State, vehicle: Vehicle) -> float:
    return state.lap_worth / lap_distances_for(track, vehicle).lap_mp


def future_laps(track: Track, state: State, vehicle: Vehicle) -> float:
    """The points that its racing is yet to bring."""
    flank = max(vehicle.flank_mp, state.rules.repairs * flank_mp(vehicle.mended_mp))
    return vehicle.mobile * flank * points_an_mp(track, state, vehicle) * turns_left(state)


class Stakes:
    """What harm to one vehicle is worth to its enemies."""

    def __init__(self, track: Track, state: State, vehicle: Vehicle) -> None:
        self.future = future_laps(track, state, vehicle)
        self.worth = vehicle.kill_points + self.future
        if len(state.members(vehicle.team)) == 1:
            self.worth += LAST_VEHICLE_POINTS
        spread = SPREAD * sum(vehicle.armour.values()) + min(vehicle.structure.values())
        self._a_point = {side: self.worth / (spread + vehicle.armour[side]) for side in _SIDES}
        self._gear = (
            vehicle.design.motive,
            max(vehicle.cruise_mp, 1),
            state.rules.repairs * vehicle.mended_mp,
        )

    def jolt(self, side: Side | None) -> float:
        """One roll for motive damage."""
        return self.future * _speed_lost(side, *self._gear)

    def blow(self, side: Side, points: float, groups: float, jolts: int = 0) -> float:
        """Damage in so many groups, of which each may find the running gear."""
        slowing = (groups * MOTIVE_CHANCE + jolts) * self.jolt(side)
        return min(points * self._a_point[side] + min(slowing, self.future), self.worth)

    def shots(self, attacker: Vehicle, aims: Iterable[AimedShot]) -> float:
        total = 0.0
        for aim in aims:
            weapon = attacker.design.weapons[aim.shot.weapon].weapon
            groups = aim.expected_damage / (weapon.group or weapon.damage)
            total += self.blow(aim.side, aim.expected_damage, groups)
        return min(total, self.worth)

    def rammed(self, side: Side, points: int, *, jolts: bool = True) -> float:
        return self.blow(side, points, math.ceil(points / PLAY.damage_group), jolts)


@cache
def _speed_lost(side: Side | None, motive: Gear, cruise_mp: int, mended_mp: int) -> float:
    """The share of its speed that a motive roll costs a vehicle, on average."""

    def slowed(to_mp: int) -> float:
        lasting = max(cruise_mp - max(to_mp, mended_mp), 0)
        return (lasting + PASSING_SHARE * (cruise_mp - to_mp - lasting)) / cruise_mp

    shares = {
        "none": 0.0,
        "moderate": slowed(cruise_mp - 1),
        "heavy": slowed(math.ceil(cruise_mp / 2)),
        "major": HOBBLED_SHARE,
    }
    for result, penalty in PLAY.modifiers.motive_driving.items():
        shares[result] = shares.get(result, 0.0) + PENALTY_SHARE * penalty
    more = PARTS.motives[motive].motive_roll + (PLAY.modifiers.motive_side[side] if side else 0)
    return sum(n * shares[at_least(PLAY.motive, total + more)] for total, n in WAYS.items()) / 36
