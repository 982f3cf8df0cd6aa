"""Night: moonlight on the land, and floodlights on the road."""

import math
from functools import lru_cache

import numpy as np
import pygame

from maps.course import Course
from maps.geometry.shapes import unit
from maps.scenery.furnishing import FURNISHED_PX_PER_M
from maps.scenery.landscape import Landscape
from maps.scenery.scatter import within
from maps.scenery.wilderness import Wilderness
from rules.arrays import Floats
from sprites import vector
from sprites.lighting.lamps import (
    Pools,
    course_pools,
    masts_of,
    prop_pools,
    runoff_pools,
)
from sprites.lighting.light_map import CELL_PX, LIGHT_REACH_M, LightMap, Square, Stamp
from sprites.palette import SLATE, WHITE, Colour

MOON, WILD_MOON = np.array([[0.19, 0.25, 0.46], [0.27, 0.33, 0.54]], np.float32)
"""A painted map has ways that no mast reaches, so its moon is brighter."""
WET_GAIN = 1.55
"""Rain has darkened the ground already, and a wet road shines."""
POOL_REACH = 2.4
"""So many radii from its centre, a pool is too faint to show."""
PROPS_FROM_PX_PER_M = 0.25
GLARE = ((1.2, 2.6, np.array([150, 140, 110])), (4.0, 7.5, np.array([40, 38, 32])))
"""The haze round a mast's lamps: how far in front of them, its radius in metres, and its colour."""
MAST_EXTENT_M = 8.0
MAST_STEP_DEGREES = 5
LAMP: Colour = (255, 244, 200)


class Floodlights:
    def __init__(self, course: Course, scenery: Landscape | Wilderness) -> None:
        self._scenery, self._moon = scenery, WILD_MOON if course.painted else MOON
        landscape = scenery if isinstance(scenery, Landscape) else None
        self._masts = masts = masts_of(course, landscape)
        runoff = runoff_pools(course.forward.road, landscape.land) if landscape else ()
        self._pools = Pools.joined((course_pools(course, masts), *runoff))
        self._facing = unit(masts.aims - masts.feet)
        self._glare = Pools.joined(
            Pools.of(masts.feet + self._facing * ahead_m, radius_m, colour)
            for ahead_m, radius_m, colour in GLARE
        )

    def over(self, square: Square) -> LightMap:
        pools = self._pools
        if square.px_per_m >= PROPS_FROM_PX_PER_M:
            box = square.box(LIGHT_REACH_M)
            props = self._scenery.props_in(box, math.ceil(FURNISHED_PX_PER_M / square.px_per_m))
            pools = Pools.joined((pools, *prop_pools(props)))
        gain = self._moon + _summed(pools, square)
        haze = _summed(self._glare, square)
        return LightMap(square.samples, gain, gain * WET_GAIN, haze, self._stamps(square))

    def _stamps(self, square: Square) -> list[Stamp]:
        near = within(square.box(MAST_EXTENT_M), self._masts.feet)
        steps = np.rint(np.degrees(np.angle(self._facing[near])) / MAST_STEP_DEGREES).tolist()
        pictures = (_mast(step * MAST_STEP_DEGREES, square.px_per_m) for step in steps)
        return [
            (picture, (x - picture.width // 2, y - picture.height // 2))
            for picture, (x, y) in zip(pictures, square.pixels(self._masts.feet[near]), strict=True)
        ]


def _summed(pools: Pools, square: Square) -> Floats:
    """A bell curve is one across times one down, so a product of matrices adds them all up."""
    steps_m = np.arange(square.samples) * (CELL_PX / square.px_per_m)
    offsets = pools.centres - complex(square.left_m, square.top_m)
    middle_m, reach_m = steps_m[-1] / 2, steps_m[-1] / 2 + POOL_REACH * pools.radii_m
    near = (abs(offsets.real - middle_m) < reach_m) & (abs(offsets.imag - middle_m) < reach_m)
    # From afar, a pool that could fall between the samples is spread wider and thinner.
    true_m = pools.radii_m[near, None]
    radii_m = np.maximum(true_m, steps_m[1] * 0.7)
    across, down = (
        np.exp(-(((steps_m - along_m[:, None]) / radii_m) ** 2))
        for along_m in (offsets[near].real, offsets[near].imag)
    )
    coloured = down[:, None] * (pools.colours[near] * true_m / radii_m)[:, :, None]
    # Not `@`, which may wake threads that then spin for longer than a frame.
    light = np.einsum("px,pcy->xcy", across.astype(np.float32), coloured.astype(np.float32))
    return np.asarray(light.transpose(0, 2, 1))


@lru_cache(maxsize=256)
def _mast(degrees: float, px_per_m: float) -> pygame.Surface:
    """A bank of lamps on a crossbar, from above. It faces along x, and is drawn in decimetres."""
    shapes = vector.disc(-9, 0, 7, SLATE) + vector.box(-7, -29, 7, 58, SLATE, 2)
    for y in (-21, -7, 7, 21):
        shapes += vector.box(-2, y - 6, 10, 12, LAMP, 3) + vector.box(0, y - 4, 7, 8, WHITE, 2)
    extent = (10 * MAST_EXTENT_M,) * 2
    return vector.render(vector.placed(shapes, degrees=degrees), extent, px_per_m / 10)
