"""A quick reckoning of how a vehicle could line up a charge, as if it had the track to itself."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ai.deathrace.lap_distances import LapDistances, lap_distances_for
from rules.deathrace import rams
from rules.deathrace.moves import Step
from rules.deathrace.state import Motion, Pace, State, Vehicle
from rules.deathrace.track import WALL, Track
from rules.hexes import opposite

LINES_FEARED = 2
_FORWARD = Step.FORWARD


class RunUp(NamedTuple):
    steps: tuple[Step, ...]
    charger: Vehicle
    """The vehicle as it arrives."""


def run_ups(track: Track, vehicle: Vehicle, cell: int) -> Iterator[RunUp]:
    """From each direction, the way into a hex that ends with the longest straight run."""
    most_mp = vehicle.flank_mp - vehicle.motion.mp
    if vehicle.stunned or track.distance(vehicle.cell, cell) > most_mp:
        return
    distances = lap_distances_for(track, vehicle)
    ways = _cheapest_ways(distances, 6 * vehicle.cell + vehicle.facing, most_mp)
    for heading in range(6):
        pose, run, run_mp, longest = 6 * cell + heading, 0, 0, None
        while pose in ways and (behind := track.links[pose // 6][opposite(heading)]) != WALL:
            ahead, pose = pose, 6 * behind + heading
            exits = distances.exits[pose]
            if not exits or exits[0][0] != ahead or pose not in ways:
                break
            run, run_mp = run + 1, run_mp + exits[0][1]
            if ways[pose][0] + run_mp <= most_mp:
                longest = ways[pose][0] + run_mp, ways[pose][1], run
        if longest:
            mp, lead_in, run = longest
            hexes = lead_in.count(_FORWARD) + run
            motion = Motion(cell, heading, mp, hexes, heading, straight=run)
            pace = Pace.FLANK if mp > vehicle.cruise_mp else Pace.CRUISE
            yield RunUp(lead_in + (_FORWARD,) * run, replace(vehicle, motion=motion, pace=pace))


def chargers(track: Track, state: State, enemy: Vehicle, cell: int) -> list[Vehicle]:
    """An enemy as it would arrive by each of its best charges at a hex; none if it has moved."""
    if enemy.done or not enemy.mobile:
        return []
    found = (each.charger for each in run_ups(track, rams.at_full_speed(state, enemy), cell))
    return sorted(found, key=lambda each: -each.motion.straight)[:LINES_FEARED]


@lru_cache(maxsize=32)
def _cheapest_ways(
    distances: LapDistances, start: int, most_mp: int
) -> dict[int, tuple[int, tuple[Step, ...]]]:
    """The cost and the steps to each pose within reach."""
    ways: dict[int, tuple[int, tuple[Step, ...]]] = {start: (0, ())}
    by_cost = defaultdict(list, {0: [start]})
    for mp in range(most_mp):
        for pose in by_cost[mp]:
            for end, cost, step in distances.exits[pose]:
                total = mp + cost
                if total <= most_mp and (end not in ways or total < ways[end][0]):
                    ways[end] = total, (*ways[pose][1], step)
                    by_cost[total].append(end)
    return ways
