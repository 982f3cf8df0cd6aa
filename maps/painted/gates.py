"""Gates across a painted way. One is kept only if every honest route must cross it in its turn."""

from dataclasses import dataclass

import numpy as np

from maps.geometry.lap_samples import SIDES, blurred
from maps.geometry.shapes import unit
from maps.painted.lap_area import LapArea
from maps.painted.lattice import STEPS, Links
from maps.road.clearance import WallIndex
from maps.road.gates import SPACING_M
from maps.road.route import Route
from rules.arrays import Flags, Floats, Ints, Points

TRY_EVERY_M = 12.0
REACH_M = 450.0
ABREAST_M = 50.0
ABREAST_SHARE = 0.5
"""Ground is abreast of a gate if its station is within `ABREAST_M`, plus this of its distance."""
BEARING_M = 45.0
"""A gate stands square to so much road each way."""
EARLY_M = 4.0
ROUNDS = 6
LEAST_GATES = 3


@dataclass(frozen=True, eq=False)
class Spans:
    """Lines across the way, in driving order, each through one sample of the road."""

    samples: Ints
    left: Points
    right: Points
    split: Flags
    """An island divides it."""

    def only(self, kept: Ints) -> "Spans":
        return Spans(self.samples[kept], self.left[kept], self.right[kept], self.split[kept])


def span_way(line: Route, way: LapArea, walls: WallIndex) -> Spans:
    """Each goes over islands to the last ground that is abreast, and on to the wall behind it."""
    lattice = way.lattice
    samples = np.arange(0, len(line) - 2, round(TRY_EVERY_M / line.step_m))
    bearing = blurred(line.directions, min(round(BEARING_M / line.step_m), len(line) // 12))
    middle = line.points[samples]
    outward = 1j * unit(bearing[samples]) * SIDES
    out_m = np.arange(0, REACH_M, lattice.pitch_m / 2)
    spots = lattice.nearest(middle[:, None] + outward[..., None] * out_m)
    ahead_m = way.ahead_m(way.station_m[spots], samples[:, None].astype(float) * line.step_m)
    ground = (spots >= 0) & ~np.isnan(ahead_m)
    abreast_m = np.minimum(ABREAST_M + ABREAST_SHARE * out_m, way.lap_m / 8)
    foreign = ground & (way.cut[spots] | (np.abs(ahead_m) > abreast_m))
    own = ground & ~np.logical_or.accumulate(foreign, axis=-1)
    last_m = np.maximum((own * out_m).max(axis=-1) - 0.75 * lattice.pitch_m, 0)
    last = (middle + outward * last_m).ravel()
    beyond = outward.ravel() * (3 * lattice.pitch_m + 3)
    left, right = (last + beyond * walls.first_hit(last, last + beyond)).reshape(2, -1)
    split = walls.first_hit(np.tile(middle, 2), last).reshape(2, -1).min(axis=0) < 1
    return Spans(samples, left, right, split)


def choose_gates(spans: Spans, line: Route, way: LapArea) -> Spans:
    """Try well spaced spans, and others in place of those that can be driven round."""
    allowed = np.ones(len(spans.samples), bool)
    for _ in range(ROUNDS):
        chosen = _spaced(spans, allowed, line)
        if (
            len(chosen) < LEAST_GATES
            or not (faulty := _faulty(spans.only(chosen), line, way)).any()
        ):
            return spans.only(chosen)
        allowed[chosen[faulty]] = False
    while len(chosen := chosen[~faulty]) >= LEAST_GATES and faulty.any():
        faulty = _faulty(spans.only(chosen), line, way)
    return spans.only(chosen)


def severed(way: LapArea, left: Points, right: Points) -> tuple[Links, Ints, Links, Links]:
    """The way's links less those across some gates; and of each, its gate, back and front."""
    lattice = way.lattice
    counts = (np.abs(right - left) / lattice.pitch_m * 2).astype(np.intp) + 2
    gate = np.repeat(np.arange(len(left)), counts)
    share = (np.arange(len(gate)) - (counts.cumsum() - counts)[gate]) / (counts[gate] - 1)
    spots = lattice.around(left[gate] + (right - left)[gate] * share)
    gate, spot = np.divmod(
        np.unique((gate[:, None] * len(lattice) + spots)[spots >= 0]), len(lattice)
    )
    here = ((lattice.points[spot] - left[gate]) / (right - left)[gate])[:, None]
    there = (lattice.points[way.links[spot]] - left[gate, None]) / (right - left)[gate, None]
    row, step = ((here.imag > 0) != (there.imag > 0)).nonzero()
    here, there = here[row, 0], there[row, step]
    along = (here.conj() * there).imag / (there.imag - here.imag)
    between = (along >= 0) & (along <= 1)
    spot, step, behind = spot[row][between], step[between], here.imag[between] > 0
    other = way.links[spot, step]
    links = way.links.copy()
    links[spot, step], links[other, (step + len(STEPS) // 2) % len(STEPS)] = spot, other
    return links, gate[row][between], np.where(behind, spot, other), np.where(behind, other, spot)


def _spaced(spans: Spans, allowed: Flags, line: Route) -> Ints:
    """From the finish line on, each span that is far enough from the last and clear of it."""
    apart = min(SPACING_M - TRY_EVERY_M, line.length_m / 12) / line.step_m
    ends = list(zip(spans.left.tolist(), spans.right.tolist(), strict=True))
    chosen: list[int] = []
    for span in allowed.nonzero()[0].tolist():
        if chosen:
            first, at, last = spans.samples[[chosen[0], span, chosen[-1]]]
            if min(at - last, first + len(line) - at) < apart:
                continue
            if any(_meet(ends[span], ends[other]) for other in (chosen[0], *chosen[-3:])):
                continue
        chosen.append(span)
    return np.array(chosen, np.intp)


def _meet(one: tuple[complex, complex], other: tuple[complex, complex]) -> bool:
    first, second = ((end - one[0]) / (one[1] - one[0]) for end in other)
    if (first.imag > 0) == (second.imag > 0):
        return False
    return 0 <= (first.conjugate() * second).imag / (second.imag - first.imag) <= 1


def _faulty(gates: Spans, line: Route, way: LapArea) -> Flags:
    """The gates cut the way into pieces. Each piece must lie between one gate and the next."""
    count = len(gates.samples)
    links, gate, back, front = severed(way, gates.left, gates.right)
    piece = way.lattice.pieces(links)
    claims = np.unique(np.r_[piece[back] * count + gate, piece[front] * count + (gate + 1) % count])
    claimed, next_gate = np.divmod(claims, count)
    faulty: Flags = np.bincount(gate, minlength=count) == 0
    for torn in (np.bincount(claimed) > 1).nonzero()[0]:
        ahead = next_gate[claimed == torn]
        gaps_m = np.diff(gates.samples[ahead], append=gates.samples[ahead[0]] + len(line))
        first, last = ahead[(gaps_m.argmax() + 1) % len(ahead)], ahead[gaps_m.argmax()]
        faulty[(first + np.arange((last - first) % count)) % count] = True
    if faulty.any():
        return faulty
    next_of = np.full(len(way.lattice), -1)
    next_of[claimed] = next_gate
    return _seem_missed(gates, gates.samples.astype(float) * line.step_m, next_of[piece], way)


def _seem_missed(gates: Spans, station_m: Floats, next_gate: Ints, way: LapArea) -> Flags:
    """Gates that an honest car could be past, by both line and station, before it gets there."""
    spots = (next_gate >= 0).nonzero()[0]
    gate = next_gate[spots]
    across = (way.lattice.points[spots] - gates.left[gate]) / (gates.right - gates.left)[gate]
    past = (across.imag < 0) & (way.ahead_m(way.station_m[spots], station_m[gate]) > EARLY_M)
    return np.bincount(gate[past], minlength=len(station_m)) > 0
