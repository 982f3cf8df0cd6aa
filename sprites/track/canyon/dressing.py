"""What shows the way on a painted map and makes its speed felt: arrows, ruts, lines, a gantry."""

from collections.abc import Iterator

import numpy as np

from maps.course import Course
from maps.geometry.lap_samples import blurred
from maps.scenery.scatter import waves
from maps.scenery.terrain import Terrain
from rules.terrain import Surface
from sprites.palette import SHADOW_DIRECTION
from sprites.surfaces.table import STYLES
from sprites.track import colours
from sprites.track.colours import Colour, toned
from sprites.track.polygons import Polygons, rectangle, stamps

ARROW_EVERY_M = 90.0
CHEVRON = np.array([0 - 3j, 1.5 - 3j, 3.9, 1.5 + 3j, 3j, 2.4])
DASH = rectangle(-2.2, -0.18, 2.2, 0.18)
DASH_EVERY_M = 12.0
DASH_LANES_M = (-10.0, 10.0)
RUTTED = [surface for surface, style in STYLES.items() if style.rutted]
RUT_LANES_M = (-13.0, -5.0, 4.0, 12.0)
RUT_PIECE_M = 18.0
RUT_SHADE: Colour = (208, 211, 220)
GANTRY_BAY_M = 2.0
GANTRY_HALF_M = 0.9
GANTRY_AHEAD_M = 5.0
GANTRY_SHADOW_M = 4.5
GANTRY_FOOT_M = 3.0
"""The towers stand this far beyond the ends of the finish line."""


def arrows(course: Course, terrain: Terrain) -> Iterator[Polygons]:
    """Three chevrons at a time, wherever all of them lie on one surface."""
    road = course.road
    samples = road.index(np.arange(ARROW_EVERY_M / 2, road.length_m - ARROW_EVERY_M, ARROW_EVERY_M))
    directions = road.directions[samples]
    shapes = np.stack(
        [stamps(CHEVRON + ahead_m, road.points[samples], directions) for ahead_m in (-5.5, -2, 1.5)]
    )
    surfaces = terrain.cells_at(shapes).surfaces
    plain = (surfaces == surfaces[:1, :, :1]).all(axis=(0, 2))
    for surface, style in STYLES.items():
        if style.arrows:
            chosen = shapes[:, plain & (surfaces[0, :, 0] == surface)]
            yield Polygons(style.arrows, chosen.reshape(-1, len(CHEVRON)), 0.8)


def dashes(course: Course, terrain: Terrain) -> Iterator[Polygons]:
    """Lane lines, wherever the way is paved."""
    road = course.road
    samples = road.index(np.arange(DASH_EVERY_M, road.length_m, DASH_EVERY_M))
    for lane_m in DASH_LANES_M:
        shapes = stamps(DASH, road.beside(lane_m)[samples], road.directions[samples])
        cells = terrain.cells_at(shapes)
        paved = (cells.surfaces == Surface.PAVEMENT) & cells.landscaped
        yield Polygons(toned(colours.WHITE, 0.86), shapes[paved.all(axis=1)], 0.4)


def ruts(course: Course, terrain: Terrain) -> Iterator[Polygons]:
    """The shadows in old wheel tracks, which wander along the way."""
    road = course.road
    steps = max(round(RUT_PIECE_M / road.step_m), 1)
    pieces = np.arange(0, len(road), steps)[:, None] + np.linspace(0, steps, 5).astype(np.intp)
    pieces %= len(road)
    for lane_m in RUT_LANES_M:
        middle_m = lane_m + 9 * waves(road.points * 0.7 + lane_m * 40)
        firm = np.isin(terrain.cells_at(road.beside(middle_m)).surfaces, RUTTED)
        half_m = np.clip(0.2 + 0.35 * waves(road.points * 1.3 - lane_m * 70), 0.02, 0.3)
        half_m *= np.clip(2 * blurred(firm.astype(float), steps // 2 + 1) - 1, 0, 1)
        worn = half_m[pieces].mean(axis=1) > 0.08
        for wheel_m in (-0.95, 0.95):
            left, right = (road.beside(middle_m + wheel_m + side * half_m) for side in (-1, 1))
            band = np.concatenate((left[pieces[worn]], right[pieces[worn, ::-1]]), axis=1)
            yield Polygons(RUT_SHADE, band, 0.2)


def gantry(course: Course) -> Iterator[Polygons]:
    """A truss over the way, on two towers."""
    left, right, heading = _gantry_ends(course)
    span = np.array([left])
    across = np.array([(right - left) / abs(right - left)])
    length_m, half = abs(right - left), GANTRY_HALF_M
    bays = left + across * np.arange(0, length_m - GANTRY_BAY_M, GANTRY_BAY_M)
    brace = np.array([-half * 1j, 0.25 - half * 1j, 1.25 + half * 1j, 1 + half * 1j])
    for shape in (brace, GANTRY_BAY_M - brace.conj()):
        yield Polygons(colours.STEEL, stamps(shape, bays, across), 0.2)
    for edge in (-half, half):
        beam = rectangle(0, edge - 0.2, length_m, edge + 0.2)
        yield Polygons(colours.RED, stamps(beam, span, across))
    towers, turn = np.array([left, right]), np.array([heading])
    for tone, size in ((0.6, 2.3), (1, 2.0), (1.2, 1.1)):
        top = rectangle(-size, -size, size, size)
        yield Polygons(toned(colours.RED, tone), stamps(top, towers, turn))


def gantry_shadow(course: Course) -> Iterator[Polygons]:
    left, right, heading = _gantry_ends(course)
    along = heading * GANTRY_HALF_M * 0.7
    beam = np.array([[left - along, left + along, right + along, right - along]])
    yield Polygons(toned(colours.SHADOW, 1.2), beam + SHADOW_DIRECTION * GANTRY_SHADOW_M)


def _gantry_ends(course: Course) -> tuple[complex, complex, complex]:
    road = course.road
    heading = complex(road.directions[0])
    middle = complex(road.points[0]) + heading * GANTRY_AHEAD_M
    left_m, right_m = road.left_m[0] + GANTRY_FOOT_M, road.right_m[0] + GANTRY_FOOT_M
    return middle - 1j * heading * left_m, middle + 1j * heading * right_m, heading
