"""One unbroken barrier along each side of the road."""

from itertools import pairwise

import numpy as np

from maps.circuit.bridges import Bridges
from maps.circuit.pit import Pit
from maps.circuit.room import VERGE_M, Room
from maps.circuit.runoff import Runoff
from maps.course import Deck, Wall
from maps.geometry.lap_samples import SIDES, extended, runs
from maps.geometry.shapes import simplified
from maps.road.route import Route
from rules.arrays import Flags, Floats, Ints, Points
from rules.events import Material

TOLERANCE_M = 0.2
MATERIALS: tuple[Material, ...] = ("armco", "tyres", "concrete")
ARMCO, TYRES, CONCRETE = range(3)


def build_barriers(
    road: Route, room: Room, runoff: Runoff, bridges: Bridges, pit: Pit | None
) -> list[Wall]:
    materials = np.where(runoff.trapped, TYRES, CONCRETE if runoff.street else ARMCO)
    materials[:, bridges.walled_in] = CONCRETE
    if pit:
        materials[:, pit.samples] = np.where(runoff.trapped[:, pit.samples], TYRES, CONCRETE)
    walls = []
    for side, sign in enumerate(SIDES):
        barrier_m, room_m = runoff.barrier_m[side], room.any_m[side]
        line = road.beside(sign * np.minimum(barrier_m, room_m))
        kept = _posts(road, line, barrier_m > room_m, runoff.paved_m[side], room_m)
        if len(kept) > 2:
            walls += _pieces(line[kept], materials[side, kept], bridges.decks[kept])
    return walls


def _posts(road: Route, line: Points, folded: Flags, paved_m: Floats, room_m: Floats) -> Ints:
    """The samples that the barrier passes.

    Inside a tight corner its line folds into a spike, so it goes straight across instead,
    unless that would take it over the road.
    """
    kept = ~folded
    for run in runs(folded):
        around = extended(run, 1, 1, len(road))
        start, end = line[around[0]], line[around[-1]]
        chord = np.linspace(start, end, int(abs(end - start)) + 2)
        clear_m = np.abs(chord[:, None] - road.points[around]) - paved_m[around]
        if len(run) == len(road) or clear_m.min() < VERGE_M - TOLERANCE_M:
            kept[run] = room_m[run] >= paved_m[run] + VERGE_M
    return np.flatnonzero(kept)


def _pieces(ring: Points, materials: Ints, decks: Ints) -> list[Wall]:
    """A wall for each stretch of one material and deck. Each starts where the last one ends."""
    decks = decks | np.roll(decks, -1)
    changes = (materials != np.roll(materials, 1)) | (decks != np.roll(decks, 1))
    starts = np.flatnonzero(changes).tolist() or [0]
    return [
        Wall(
            simplified(ring.take(np.arange(start, end + 1), mode="wrap"), TOLERANCE_M),
            MATERIALS[materials[start]],
            Deck(int(decks[start])),
        )
        for start, end in pairwise([*starts, starts[0] + len(ring)])
    ]
