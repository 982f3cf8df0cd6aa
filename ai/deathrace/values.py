"""One currency for racing and fighting: victory points, now or to come."""

from ai.deathrace.lap_distances import lap_distances_for
from rules.deathrace.state import State, Vehicle
from rules.deathrace.tables import PLAY, Side
from rules.deathrace.track import Track

POINTS_A_TURN = 1.5
"""What a leading team scores, to guess how long is left."""
LAST_VEHICLE_POINTS = 8
"""What it is worth, beyond the kill, to put a whole team out."""
SPREAD = 0.3
"""The share of its other armour that a vehicle loses before one side gives way."""


def turns_left(state: State) -> float:
    best = max(state.points(team) for team in range(len(state.teams)))
    return max(PLAY.winning_points - best, PLAY.lap_points) / POINTS_A_TURN


def points_an_mp(track: Track, vehicle: Vehicle) -> float:
    return PLAY.lap_points / lap_distances_for(track, vehicle).lap_mp


def future_laps(track: Track, state: State, vehicle: Vehicle) -> float:
    """The points that its racing is yet to bring."""
    return vehicle.mobile * vehicle.flank_mp * points_an_mp(track, vehicle) * turns_left(state)


def damage_values(track: Track, state: State, vehicle: Vehicle) -> dict[Side, float]:
    """What one point of damage to each side of a vehicle is worth to its enemies."""
    worth = vehicle.kill_points + future_laps(track, state, vehicle)
    if len(state.members(vehicle.team)) == 1:
        worth += LAST_VEHICLE_POINTS
    spread = SPREAD * sum(vehicle.armour.values()) + min(vehicle.structure.values())
    sides: tuple[Side, ...] = ("front", "left", "right", "rear")
    return {side: worth / (spread + vehicle.armour[side]) for side in sides}
