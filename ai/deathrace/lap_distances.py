"""How far it is round the lap from each hex and facing, for one kind of running gear."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from rules.deathrace.design import Design
from rules.deathrace.driving import Leg, Mover
from rules.deathrace.moves import Step
from rules.deathrace.state import Motion, Vehicle, fresh_vehicle
from rules.deathrace.tables import Hobble
from rules.deathrace.track import Track
from rules.terrain import Gear

HALT_MP = 6.0
"""What a move that ends early loses, on average."""
SKID_MP = 1.0
"""What a turn that may need a roll is reckoned to cost, beyond its own point."""
REVERSE_FACTOR = 1.6
LOST_MP = 10_000.0
"""The distance from a place with no way on."""
_LAPS_SOLVED = 2

Exits = list[tuple[int, int, Step]]


@dataclass(frozen=True, eq=False)
class LapDistances:
    """Distances are in movement points, with allowances for risk. A pose is 6 * cell + facing."""

    track: Track
    to_go: list[float]
    onward: list[int]
    """The next pose on the best way."""
    lap_mp: float
    exits: list[Exits]
    """For each pose, where a step other than in reverse leads, its cost, and the step."""

    def gain(self, start: Motion, end: Motion) -> float:
        """The movement points gained from one point of a move to a later one."""
        track = self.track
        laps = (track.zones[start.cell] + end.passed - start.passed) // track.checkpoints
        gain = self.to_go[6 * start.cell + start.facing] - self.to_go[6 * end.cell + end.facing]
        return gain + laps * self.lap_mp

    def within(self, start: Motion, detour_mp: float) -> Callable[[Motion], bool]:
        """A test of whether a move from `start` has wasted no more than so many points."""
        to_go, lap_mp, checkpoints = self.to_go, self.lap_mp, self.track.checkpoints
        zone = self.track.zones[start.cell] - start.passed
        most = to_go[6 * start.cell + start.facing] + start.mp + detour_mp

        def test(at: Motion) -> bool:
            laps = (zone + at.passed) // checkpoints
            return at.mp + to_go[6 * at.cell + at.facing] - laps * lap_mp <= most

        return test

    def line(self, vehicle: Vehicle, mp: float) -> list[tuple[int, int]]:
        """The cells and facings that a vehicle would pass in racing on for so many points."""
        pose, poses = 6 * vehicle.cell + vehicle.facing, []
        while mp > 0 and (ahead := self.onward[pose]) >= 0:
            mp -= max((self.to_go[pose] - self.to_go[ahead]) % self.lap_mp, 1)
            pose = ahead
            poses.append(divmod(pose, 6))
        return poses


def lap_distances_for(track: Track, vehicle: Vehicle) -> LapDistances:
    hobble = None if vehicle.immobile else vehicle.hobble
    return _distances(track, vehicle.design.motive, vehicle.design.mods, hobble)


def can_lap(track: Track, motive: Gear) -> bool:
    return max(_distances(track, motive, (), None).onward) >= 0


@lru_cache(maxsize=128)
def _distances(
    track: Track, motive: Gear, mods: tuple[Gear, ...], hobble: Hobble | None
) -> LapDistances:
    """Search back from the finish over two laps, so that the way over the line is right too."""
    design = Design(name="scout", tons=1, cruise_mp=10, motive=motive, mods=mods)
    scout = fresh_vehicle(0, 0, design.name, design, Motion(0, 0))
    scout.hobble = hobble
    into, exits = _steps(Mover(track, scout, ()))
    poses = 6 * len(track.links)
    best, onward = [LOST_MP] * (_LAPS_SOLVED * poses), [-1] * poses
    heap = [(cost, before, end) for end in into for before, cost, over in into[end] if over]
    heapq.heapify(heap)
    while heap:
        mp, node, ahead = heapq.heappop(heap)
        if best[node] < LOST_MP:
            continue
        best[node] = mp
        lap, pose = divmod(node, poses)
        if lap:
            onward[pose] = ahead
        for before, cost, over in into.get(pose, ()):
            earlier = (lap + over) * poses + before
            if earlier < len(best) and best[earlier] == LOST_MP:
                heapq.heappush(heap, (mp + cost, earlier, pose))
    laps = (best[poses + pose] - best[pose] for pose in range(poses) if best[pose] < LOST_MP)
    return LapDistances(track, best[poses:], onward, min(laps, default=LOST_MP), exits)


def _steps(mover: Mover) -> tuple[dict[int, list[tuple[int, float, bool]]], list[Exits]]:
    """For each pose, its ways in (from where, at what cost, and if over the line) and out."""
    track, into, steps = mover.track, defaultdict(list), tuple(Step)
    exits: list[Exits] = [[] for _ in range(6 * len(track.links))]
    for pose, out in enumerate(exits):
        cell, facing = divmod(pose, 6)
        at = Motion(cell, facing, cheap_hexes=mover.under(cell).cheap_hexes)
        for step in steps:
            leg = mover.advance(at, step)
            if isinstance(leg, str):
                continue
            end = 6 * leg.motion.cell + leg.motion.facing
            reached = track.zones[cell] + leg.motion.passed
            if not leg.motion.backed:
                out.append((end, leg.motion.mp, step))
            if reached >= 0:
                into[end].append((pose, _cost(mover, leg), reached >= track.checkpoints))
    return into, exits


def _cost(mover: Mover, leg: Leg) -> float:
    at = leg.motion
    if at.turned:
        return 1 + SKID_MP * (mover.under(at.cell).skids + mover.hovers) / 2
    failing = 1 - math.prod(roll.chance for roll in leg.rolls)
    mp = at.mp + HALT_MP * (at.halted + failing)
    return mp * REVERSE_FACTOR if at.backed else mp
