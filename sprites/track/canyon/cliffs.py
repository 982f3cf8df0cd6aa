"""Cliffs from above: strata of lit facets, a bright brow, scree, and the shadow that they cast."""

from collections.abc import Iterator

import numpy as np

from maps.geometry.shapes import unit
from maps.scenery.rockface import Rockface
from maps.scenery.scatter import luck_at, waves
from rules.arrays import Floats, Ints, Points
from sprites.palette import SHADOW_DIRECTION, mix
from sprites.track import colours
from sprites.track.colours import Colour, toned
from sprites.track.polygons import Polygons, stamps

STRATA = ((0.0, 0.0, 0.8), (0.27, 0.08, 1.0), (0.5, 0.08, 0.86), (0.7, 0.08, 1.12))
"""Where each begins between the foot and the brow, how ragged that line is, and its tone."""
BROW = (0.93, 0.07)
SCREE_SHARE = 0.25
STONE = np.array([1, 0.4 + 0.8j, -0.6 + 0.7j, -0.95 - 0.1j, -0.3 - 0.9j, 0.6 - 0.7j])
SHADES = 9
DARKEST, BRIGHTEST = 0.76, 1.2
SHADE_TINT: Colour = (44, 44, 84)
RUN_FACETS = 6
"""Bands of one colour are drawn this many facets at a time."""
SHADOW_M = 6.5
SHADOWS: tuple[tuple[Colour, float, float], ...] = (
    ((218, 220, 230), 2.0, 1.12),
    ((186, 191, 210), 1.0, 1.0),
    (colours.SHADOW, 0.3, 0.86),
)
"""From the faintest: the colour, the metres it spreads all round, and its share of the length."""


def cliffs(face: Rockface, stone: Colour, top: Colour) -> Iterator[Polygons]:
    start, end = face.facets, face.following[face.facets]
    lines = [face.stratum(share, roughness) for share, roughness, _ in STRATA]
    lines.append(face.stratum(*BROW))
    runs = _runs(face)
    yield Polygons(toned(stone, 0.8), _bands(runs, face.foot, lines[-1]))
    for number, (_, _, tone) in enumerate(STRATA):
        low, high = lines[number : number + 2]
        quads = np.stack((low[start], low[end], high[end], high[start]), axis=1)
        light = _light(face, low) + 0.3 * (luck_at(low[start], number) - 0.5)
        shades = np.clip(np.rint((light + 1) / 2 * (SHADES - 1)), 0, SHADES - 1)
        for shade in range(SHADES):
            colour = _lit(toned(stone, tone), shade / (SHADES - 1))
            yield Polygons(colour, quads[shades == shade], 0.3 if number % 2 else 0.6)
    inward = unit(face.brow - face.foot)
    yield Polygons(
        _lit(toned(stone, 0.55), 0), _bands(runs, face.foot, face.foot + inward * 0.3), 0.3
    )
    rim_m = 0.75 + 0.45 * (inward / SHADOW_DIRECTION).real
    yield Polygons(toned(top, 1.17), _bands(runs, lines[-1], lines[-1] + inward * rim_m), 0.4)
    yield from _scree(face, stone)


def _scree(face: Rockface, stone: Colour) -> Iterator[Polygons]:
    """Fallen rocks, which lie on the foot of the cliff and not in the way."""
    luck, size, turn = luck_at(face.foot[face.facets], np.arange(20, 23)[:, None])
    fallen = luck < SCREE_SHARE + 0.4 * waves(face.foot[face.facets] * 5)
    foot, rise = face.foot[face.facets[fallen]], (face.brow - face.foot)[face.facets[fallen]]
    rise *= 0.1 + 0.15 * size[fallen]
    rocks = stamps(STONE, foot + rise * 0.9, rise * np.exp(7j * turn[fallen]))
    middles = rocks.mean(axis=1, keepdims=True)
    yield Polygons(toned(stone, 0.62), rocks, 0.3)
    lit = middles + (rocks - middles) * 0.7 - SHADOW_DIRECTION * abs(rise[:, None]) * 0.2
    yield Polygons(toned(stone, 0.98), lit, 0.3)


def shadows(face: Rockface) -> Iterator[Polygons]:
    outward = unit(face.foot - face.brow)
    length_m = SHADOW_M * np.where(face.tall, 1, 0.45) * (0.9 + 0.2 * luck_at(face.foot, 9))
    turned_away = np.clip((outward / SHADOW_DIRECTION).real * 2 + 0.5, 0, 1)
    runs = _runs(face)
    for colour, spread_m, share in SHADOWS:
        tip = face.foot + outward * spread_m + SHADOW_DIRECTION * length_m * turned_away * share
        yield Polygons(colour, _bands(runs, face.foot - outward, tip), 0.5)


def _light(face: Rockface, line: Points) -> Floats:
    """Each facet's light, from -1 where it faces away from the sun to 1 where it faces it."""
    start, end = face.facets, face.following[face.facets]
    uphill = unit(line[end] - line[start]) * 1j
    uphill *= np.sign(((face.brow - face.foot)[start] / uphill).real)
    light: Floats = (uphill / SHADOW_DIRECTION).real
    return light


def _lit(colour: Colour, light: float) -> Colour:
    return mix(
        toned(colour, DARKEST + (BRIGHTEST - DARKEST) * light), SHADE_TINT, 0.14 * (1 - light)
    )


def _runs(face: Rockface) -> Ints:
    """Rows of points in a line, which between them take in every facet."""
    onward = np.arange(len(face.foot))
    onward[face.facets] = face.following[face.facets]
    begins = ~np.isin(face.facets - 1, face.facets[onward[face.facets] == face.facets + 1])
    columns = [face.facets[begins | (face.facets % RUN_FACETS == 0)]]
    for _ in range(RUN_FACETS):
        columns.append(onward[columns[-1]])
    return np.stack(columns, axis=1)


def _bands(runs: Ints, one_edge: Points, other_edge: Points) -> Points:
    return np.concatenate((one_edge[runs], other_edge[runs[:, ::-1]]), axis=1)
