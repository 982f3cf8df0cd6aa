"""Composes a lap as a designer would: a main straight, a place to pass, then corners and straights.

The corners' angles are eased until they come full circle, and the straights are stretched until
the ends meet. Most orders of corners give no good lap, so many are tried.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from maps.generator.chance import Chance, Span
from maps.generator.corners import Bend, Corner, CornerKind
from maps.geometry.lap_samples import apart
from maps.geometry.shapes import bounds
from maps.road.route import Route
from rules.arrays import Points

MOST_TRIES = 20_000
LINE_SHARE = 0.55
"""The finish line is this far down the main straight."""
SHORTEST_STRAIGHT_M = 20.0
POINT_EVERY_DEGREES = 46.0
POINT_EVERY_M = 110.0
CHECK_STEP_M = 14.0
NEIGHBOURS_X = 2.2
"""Two places are on different stretches if they are this many gaps apart along the lap."""
BRIDGE_ANGLE = math.radians(55)
BRIDGE_CLEAR_M = 110.0
LONGEST_SHAPE = 2.7
"""A lap that is more times as long as it is broad fills a picture badly."""


@dataclass(frozen=True)
class Recipe:
    first: tuple[CornerKind, ...]
    """One of these ends the main straight, and makes it a place to pass."""
    always: tuple[CornerKind, ...]
    others: tuple[CornerKind, ...]
    how_many_others: tuple[int, ...]
    main_straight_m: Span
    straight_m: Span
    lap_m: Span
    back_straight_m: Span | None = None
    crosses: bool = False
    left_handers: float = 0.36
    """The share of the corners that turn against the lap."""


class Arc(NamedTuple):
    centre: complex
    radius_m: float
    degrees: float


@dataclass(frozen=True, eq=False)
class Lap:
    """In metres, from the finish line."""

    points: Points
    """As few as hold its shape."""
    line: Route
    arcs: tuple[Arc, ...]

    def turned(self, by: complex, *, mirrored: bool) -> "Lap":
        def moved(points: Points) -> Points:
            return (points.conj() if mirrored else points) * by

        centres = moved(np.array([arc.centre for arc in self.arcs])).tolist()
        arcs = (arc._replace(centre=at) for arc, at in zip(self.arcs, centres, strict=True))
        line = Route(moved(self.line.points), self.line.left_m, self.line.right_m)
        return Lap(moved(self.points), line, tuple(arcs))


def laps(recipe: Recipe, gap_m: float, chance: Chance) -> Iterator[Lap]:
    """Laps on which no two stretches come within the gap, but to cross."""
    for _ in range(MOST_TRIES):
        corners = _full_circle(_corners(recipe, chance), 0 if recipe.crosses else 360)
        if corners and (bends := _joined(corners, recipe, chance)):
            length_m = sum(_arc_m(bend) + bend.then_m for bend in bends)
            if recipe.lap_m[0] <= length_m <= recipe.lap_m[1]:
                lap = _laid_out(bends)
                if _has_room(lap.line, gap_m, crosses=recipe.crosses):
                    yield lap


def lying_flat(lap: Lap, degrees: Sequence[float], chance: Chance) -> Lap | None:
    """Either way round, and turned by whichever angle makes it least tall. None if it is thin."""
    mirrored = chance.happens(0.5)
    turns = [cmath.rect(1, math.radians(each)) for each in chance.shuffled(degrees)]
    tried = [lap.turned(by, mirrored=mirrored) for by in turns]
    flat = min(tried, key=lambda each: round(bounds(each.line.points)[1].imag / 20))
    size = bounds(flat.line.points)[1]
    return flat if size.real < LONGEST_SHAPE * size.imag else None


def _corners(recipe: Recipe, chance: Chance) -> list[Corner]:
    others = [chance.pick(recipe.others) for _ in range(chance.pick(recipe.how_many_others))]
    kinds = [chance.pick(recipe.first), *chance.shuffled([*recipe.always, *others])]
    return [kind(chance).turned(-1 if chance.happens(recipe.left_handers) else 1) for kind in kinds]


def _full_circle(corners: list[Corner], degrees: float) -> list[Corner] | None:
    short = degrees - sum(corner.degrees for corner in corners)
    give = sum(abs(corner.degrees) * corner.give for corner in corners)
    if abs(short) > give + 1e-6:
        return None
    share = short / give if give else 0.0
    return [each.turned(1 + each.give * share * math.copysign(1, each.degrees)) for each in corners]


def _joined(corners: list[Corner], recipe: Recipe, chance: Chance) -> list[Bend] | None:
    """The bends, with a straight after each corner such that the last leads back to the first."""
    spans = [recipe.straight_m] * (len(corners) - 1) + [recipe.main_straight_m]
    if recipe.back_straight_m:
        spans[chance.pick(range(1, len(corners) - 2))] = recipe.back_straight_m
    wanted_m = [chance.between(*span) for span in spans]
    miss, heading, headings = 0j, 1 + 0j, []
    for corner, straight_m in zip(corners, wanted_m, strict=True):
        for bend in corner.bends:
            miss, heading = _round(bend, miss, heading, 1.0)
            miss += heading * bend.then_m
        miss += heading * straight_m
        headings.append(heading)
    # The least change that closes the lap, with the long straights giving most.
    weight = sum(wanted_m)
    skew = sum(m * each * each for m, each in zip(wanted_m, headings, strict=True))
    if (spread := weight**2 - abs(skew) ** 2) < 1:
        return None
    pull = 2 * (skew * miss.conjugate() - weight * miss) / spread
    bends: list[Bend] = []
    for corner, straight_m, way, span in zip(corners, wanted_m, headings, spans, strict=True):
        then_m = straight_m * (1 + (pull * way.conjugate()).real)
        least_m = SHORTEST_STRAIGHT_M if span is recipe.straight_m else span[0]
        if not least_m <= then_m <= 1.35 * span[1]:
            return None
        bends += [*corner.bends[:-1], corner.bends[-1]._replace(then_m=then_m)]
    return bends


def _arc_m(bend: Bend) -> float:
    return math.radians(abs(bend.degrees)) * bend.radius_m


def _to_centre(bend: Bend, heading: complex) -> complex:
    return heading * 1j * math.copysign(bend.radius_m, bend.degrees)


def _round(bend: Bend, at: complex, heading: complex, share: float) -> tuple[complex, complex]:
    """The place and heading after a share of the bend."""
    turn = cmath.rect(1, math.radians(bend.degrees) * share)
    return at + _to_centre(bend, heading) * (1 - turn), heading * turn


def _laid_out(bends: list[Bend]) -> Lap:
    at, heading = complex((1 - LINE_SHARE) * bends[-1].then_m), 1 + 0j
    points, fine, arcs = [0j, at], [0j, at], []
    for bend in bends:
        arcs.append(Arc(at + _to_centre(bend, heading), bend.radius_m, abs(bend.degrees)))
        spans = math.ceil(
            max(abs(bend.degrees) / POINT_EVERY_DEGREES, _arc_m(bend) / POINT_EVERY_M)
        )
        spans = max(spans, 1 + bool(bend.then_m))
        for line, count in ((points, spans), (fine, 3 * spans)):
            line += [_round(bend, at, heading, (n + 1) / count)[0] for n in range(count)]
        at, heading = _round(bend, at, heading, 1.0)
        if bend.then_m and bend is not bends[-1]:
            at += heading * bend.then_m
            points.append(at)
            fine.append(at)
    return Lap(np.array(points), Route.evenly(np.array(fine), CHECK_STEP_M / 3), tuple(arcs))


def _has_room(line: Route, gap_m: float, *, crosses: bool) -> bool:
    points, ways, step_m = line.points[::3], line.directions[::3], 3 * line.step_m
    at = np.arange(len(points))
    between_m = np.abs(points[:, None] - points)
    between_m[apart(at[:, None], at, len(at)) * step_m < NEIGHBOURS_X * gap_m] = np.inf
    if crosses:
        one, other = divmod(int(np.triu(between_m < step_m).argmax()), len(at))
        is_square = abs((ways[one] / ways[other]).imag) > math.sin(BRIDGE_ANGLE)
        loop = other - one
        by_the_line = min(one, len(at) - other) * step_m < 3 * BRIDGE_CLEAR_M
        if not is_square or by_the_line or min(loop, len(at) - loop) < len(at) / 4:
            return False
        over, under = (np.abs(at - each) * step_m < BRIDGE_CLEAR_M for each in (one, other))
        between_m[np.ix_(over, under)] = between_m[np.ix_(under, over)] = np.inf
    return bool(between_m.min() >= gap_m)
