"""How much ground belongs to each side of the road, before another stretch is nearer."""

from dataclasses import dataclass

import numpy as np

from maps.checks.problems import Problems
from maps.circuit.bridges import Crossing
from maps.course import WALL_RADIUS_M
from maps.drawing import MIN_WIDTH_M, MapDrawing
from maps.geometry.lap_samples import apart, eased_down, runs
from maps.road.route import Route
from rules.arrays import Floats, Ints

HORIZON_M = 100.0
"""Room is measured up to this far beyond the widest road's edge."""
BLOCK = 32
WORTH_CUTTING_M = 45.0
"""Two places are on separate stretches if going straight between them saves this much."""
VERGE_M = WALL_RADIUS_M + 0.7
"""The least distance from the road's edge to the middle of a barrier."""
INNER_EDGE_SHARE = 0.85
"""The road reaches in by at most this share of a corner's radius, or its inner edge would fold."""
EDGE_SLOPE = 0.25


@dataclass(frozen=True, eq=False)
class Room:
    """Distances from the centre line, on each side, to the place halfway to some other road."""

    any_m: Floats
    """The far side of the same corner counts, so lines across the road never cross within it."""
    separate_m: Floats
    """Only stretches that need a wall between them count."""


def measure_room(road: Route, crossings: list[Crossing]) -> Room:
    count, horizon_m = len(road), HORIZON_M + float(road.left_m.max())
    room = Room(np.empty((2, count)), np.empty((2, count)))
    for start in range(0, count, BLOCK):
        own = np.arange(start, min(start + BLOCK, count))
        distances = np.abs(road.points - road.points[own[len(own) // 2]])
        others = np.flatnonzero(distances < 2 * horizon_m + BLOCK * road.step_m / 2)
        local = (road.points[others] - road.points[own, None]) * road.directions[own, None].conj()
        chords = np.abs(local)
        # The curvature of the circle that touches the road here and passes through the other.
        bends = 2 * local.imag / np.maximum(chords, 1.0) ** 2
        _ignore_other_decks(bends, own, others, crossings)
        saved = apart(own[:, None], others, count) * road.step_m - chords
        for into, seen in (room.any_m, bends), (room.separate_m, bends * (saved > WORTH_CUTTING_M)):
            into[:, own] = 1 / np.maximum([-seen.min(axis=1), seen.max(axis=1)], 1 / horizon_m)
    return room


def _ignore_other_decks(bends: Floats, own: Ints, others: Ints, crossings: list[Crossing]) -> None:
    for crossing in crossings:
        for ours, theirs in (crossing.over, crossing.under), (crossing.under, crossing.over):
            if (here := np.isin(own, ours)).any():
                bends[np.ix_(here, np.isin(others, theirs))] = 0


def fitted(road: Route, room: Room, drawing: MapDrawing, problems: Problems) -> Route:
    """The road, narrowed where its inner edge would fold or no wall would fit beside it."""
    _report_overlaps(road, room, drawing, problems)
    most_m = np.minimum(room.any_m * INNER_EDGE_SHARE, room.separate_m - VERGE_M)
    most_m = np.where(room.any_m < room.separate_m, most_m, room.separate_m - VERGE_M)
    slope = EDGE_SLOPE * road.step_m
    left, right = np.minimum(edges_of(road), eased_down(most_m, slope, slope))
    return Route(road.points, left, right)


def edges_of(road: Route) -> Floats:
    return np.stack((road.left_m, road.right_m))


def _report_overlaps(road: Route, room: Room, drawing: MapDrawing, problems: Problems) -> None:
    room_m = room.separate_m.min(axis=0)
    reported: list[complex] = []
    for samples in sorted(runs(room_m < road.left_m), key=lambda run: room_m[run].min()):
        worst = samples[room_m[samples].argmin()]
        place = complex(road.points[worst])
        if any(
            np.abs(road.points[samples] - other).min() < 3 * road.left_m[worst]
            for other in reported
        ):
            continue
        reported.append(place)
        cause = (
            f"two stretches overlap without crossing {drawing.near(place)}: their middles are "
            f"{2 * room_m[worst]:.0f} m apart; move them apart or narrow the road"
        )
        if room_m[worst] - VERGE_M < MIN_WIDTH_M / 2:
            raise problems.refuse(drawing.track.source, cause)
        problems.warn(drawing.track.source, cause)
