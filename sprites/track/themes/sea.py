"""A beach, its surf, and a sea that darkens with its depth."""

from collections.abc import Iterator
from itertools import pairwise

from maps.geometry.shapes import surroundings
from maps.scenery.shore import Shore
from sprites.palette import mix
from sprites.track import colours
from sprites.track.areas import Area
from sprites.track.colours import toned
from sprites.track.polygons import Polygons
from sprites.track.textures import Fill, Flecks, Pattern
from sprites.track.themes.edgings import edgings
from sprites.track.themes.style import Edging

DEPTHS_M = (0.0, 5.0, 11.0, 19.0, 30.0, 48.0)
"""How far from the shore each shade of the sea begins."""
ROUGHNESS = 0.03
"""A contour ignores bends of the shore that are smaller than this share of its distance."""
OVERLAP_M = 0.8
SHADES = [
    mix(colours.SHALLOWS, colours.OPEN_SEA, (number / (len(DEPTHS_M) - 1)) ** 0.9)
    for number in range(len(DEPTHS_M))
]
WATERS = [
    Pattern(
        shade,
        (
            Flecks(14, 3.6, 0.5, toned(shade, 0.96), -0.2, 0.05, 8),
            Flecks(13, 2.0, 0.18, mix(shade, colours.WHITE, 0.4), -0.2, 0.05, 4),
        ),
        seed=31,
    )
    for shade in SHADES
]
SAND = Pattern(
    colours.BEACH,
    (
        Flecks(110, 0.4, 0.22, toned(colours.BEACH, 0.95)),
        Flecks(16, 0.25, 0.2, (255, 255, 255)),
    ),
    seed=32,
)
SURF = (
    Edging((222, 204, 162), -1.2, 3.6, 0.45),
    Edging((176, 230, 216), 0.8, 2.6, 0.45),
    Edging((252, 254, 252), -0.3, 0.8, 0.45),
    Edging((226, 248, 244), 4.4, 0.35, 0.55),
)
SURF_LUMPS = 0.6


def sea_and_beach(shore: Shore) -> Iterator[Area]:
    yield Area(Fill(SAND), shore.seaside & shore.dry.buffer(OVERLAP_M, quad_segs=2))
    contours = [
        shore.dry.simplify(metres * ROUGHNESS).buffer(metres, quad_segs=6).simplify(0.1)
        for metres in DEPTHS_M
    ]
    for water, (near, far) in zip(
        WATERS, pairwise([*contours, surroundings(shore.dry)]), strict=True
    ):
        yield Area(Fill(water), far.buffer(OVERLAP_M, quad_segs=1) - near)


def surf(shore: Shore) -> Iterator[Polygons]:
    return edgings(shore.dry, SURF, SURF_LUMPS)
