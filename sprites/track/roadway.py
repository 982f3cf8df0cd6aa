"""The road and all that is painted on it: rubber, edge lines and kerbs."""

from collections.abc import Iterator

import numpy as np

from maps.course import Course
from maps.geometry.lap_samples import extended, runs
from maps.road.corners import Corner, find_corners
from maps.road.route import Route
from maps.scenery import bends
from rules.arrays import Flags, Floats, Ints
from sprites.track import colours
from sprites.track.chunk_canvas import Ink
from sprites.track.colours import toned
from sprites.track.polygons import Polygons, blocks, rectangle, ribbon, stamps
from sprites.track.textures import ASPHALT, Fill

LINE_M = 0.35
SHOULDER_M = 0.45
WORN_MARGIN_M = 2.4
KERB_M = (0.5, 1.15)
"""How far a kerb reaches onto the road and off it."""
KERB_BLOCK_M = 2.2
VERGE_M = 0.9
"""The painted strip beyond a kerb."""
RUBBER = ((4.6, 0.975), (3.8, 0.95), (3.0, 0.925), (2.2, 0.9), (1.3, 0.87))
"""Half the width in metres, and the tone, of each band of the worn line."""
JOINT_EVERY_M = 24.0
STREAKS_PER_CORNER = 9


class Roadway:
    def __init__(self, course: Course) -> None:
        self._route = course.road
        self._corners = find_corners(course.road)
        self._worn_m = bends.worn_line_m(course.road, WORN_MARGIN_M)

    def marks(self, shown: Flags) -> Iterator[Polygons]:
        """The road at the samples that are `shown`."""
        route, worn_m = self._route, self._worn_m
        spans = [extended(run, 0, 1, len(route)) for run in runs(shown)]
        left_m, right_m = -route.left_m, route.right_m
        shoulder = toned(colours.ASPHALT, 0.9)
        yield from _bands(route, spans, shoulder, left_m - SHOULDER_M, right_m + SHOULDER_M)
        yield from _bands(route, spans, Fill(ASPHALT), left_m, right_m)
        for half_m, tone in RUBBER:
            from_m, to_m = (np.clip(worn_m + side * half_m, left_m, right_m) for side in (-1, 1))
            yield from _bands(route, spans, Fill(ASPHALT, tone), from_m, to_m)
        yield from _repairs(route, shown)
        yield from _streaks(route, self._corners, worn_m, shown)
        yield from _bands(route, spans, colours.WHITE, left_m, left_m + LINE_M, 0.6)
        yield from _bands(route, spans, colours.WHITE, right_m - LINE_M, right_m, 0.6)
        for kerbed, side in bends.kerbs(route, self._corners):
            for samples in runs(shown & np.isin(np.arange(len(route)), kerbed)):
                yield from _kerb(route, samples, side)


def _bands(
    route: Route,
    spans: list[Ints],
    ink: Ink,
    from_m: Floats,
    to_m: Floats,
    detail_m: float = np.inf,
) -> Iterator[Polygons]:
    one_edge, other_edge = route.beside(from_m), route.beside(to_m)
    return (Polygons(ink, ribbon(one_edge[span], other_edge[span]), detail_m) for span in spans)


def _kerb(route: Route, samples: Ints, side: int) -> Iterator[Polygons]:
    if len(samples) < 4:
        return
    edge = route.beside(side * bends.edge_m(route, side))[samples]
    line = Route.evenly(edge, KERB_BLOCK_M, closed=False)
    from_end = np.minimum(np.arange(len(line)), np.arange(len(line))[::-1])
    outward = side * np.sqrt(np.minimum(from_end / 3, 1))
    inner, outer = line.beside(-side * KERB_M[0]), line.beside(outward * KERB_M[1])
    yield Polygons(colours.GREEN, ribbon(line.points, line.beside(outward * (KERB_M[1] + VERGE_M))))
    yield Polygons(colours.WHITE, ribbon(inner, outer))
    yield Polygons(colours.KERB, blocks(inner, outer)[1::2])
    lip = blocks(line.beside(outward * (KERB_M[1] - 0.3)), outer)
    yield Polygons(toned(colours.WHITE, 0.86), lip[::2], 0.1)
    yield Polygons(toned(colours.KERB, 0.84), lip[1::2], 0.1)


def _repairs(route: Route, shown: Flags) -> Iterator[Polygons]:
    """Joints across the road and patches on it: faint, but they rush past."""
    samples = route.index(np.arange(JOINT_EVERY_M / 2, route.length_m, JOINT_EVERY_M))
    samples = samples[shown[samples]]
    left, right = route.beside(-route.left_m)[samples], route.beside(route.right_m)[samples]
    along = route.directions[samples]
    joints = np.stack((left, right, right + along * 0.1, left + along * 0.1), axis=1)
    yield Polygons(toned(colours.ASPHALT, 0.84), joints, 0.15)
    luck, across, size = np.random.default_rng(len(route)).random((3, len(samples)))
    centres = left + (right - left) * (0.25 + 0.5 * across)
    patches = stamps(rectangle(0, -1.3, 5, 1.3), centres, along * (0.6 + 0.6 * size))
    yield Polygons(Fill(ASPHALT, 1.06), patches[luck < 0.15], 0.3)
    yield Polygons(Fill(ASPHALT, 0.925), patches[luck > 0.87], 0.3)


def _streaks(
    route: Route, corners: list[Corner], worn_m: Floats, shown: Flags
) -> Iterator[Polygons]:
    """Pairs of old tyre marks on the way into slow corners."""
    chance = np.random.default_rng(len(route))
    for corner in (each for each in corners if each.braking):
        for before, length, across in chance.random((STREAKS_PER_CORNER, 3)):
            stations_m = np.arange(0, 14 + 30 * length, route.step_m) - 15 - 80 * before
            samples = route.index(corner.samples[0] * route.step_m + stations_m)
            if not shown[samples].all():
                continue
            half_m = 0.17 * np.sin(np.linspace(0, np.pi, len(samples)))
            for wheel_m in (-0.9, 0.9):
                middle_m = worn_m[samples] + 5 * (across - 0.5) + wheel_m
                one, other = (
                    route.points[samples] + route.directions[samples] * 1j * (middle_m + each)
                    for each in (-half_m, half_m)
                )
                yield Polygons(toned(colours.ASPHALT, 0.72), ribbon(one, other), 0.2)
