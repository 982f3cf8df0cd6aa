"""From degrees to metres. A place in degrees is `longitude + 1j * latitude`."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from maps.importing.survey import Survey
from rules.arrays import Points
from store.errors import FileError

EQUATOR_RADIUS_M = 6_378_137.0
ECCENTRICITY_SQUARED = 0.00669438
REGION_DEGREES = 0.3
"""Lines further apart than this are projected separately, so that each keeps its shape."""
REGIONS_APART_M = 1e6
MOST_REGIONS = 300
MOST_POINTS = 500_000
MOST_LINES = 20_000
"""Points that stand alone count as lines."""


def check_points(count: int, source: Path) -> None:
    """A reader counts some mark that each point has, before it does any slow work."""
    if count > MOST_POINTS:
        raise FileError(source, f"it is past the limit of {MOST_POINTS:,} points; export less")


def in_metres(lines: Iterable[Survey], source: Path) -> list[Survey]:
    """Lines that were read in degrees, north up."""
    if len(lines := list(islice(lines, MOST_LINES + 1))) > MOST_LINES:
        raise FileError(source, f"it is past the limit of {MOST_LINES:,} lines; export less")
    lines = [line for line in map(_with_fixes, lines) if len(line.points)]
    origins: list[complex] = []
    projected = []
    for line in lines:
        degrees = line.points
        if not ((np.abs(degrees.real) <= 360) & (np.abs(degrees.imag) <= 90)).all():
            raise FileError(source, "the coordinates are not degrees of longitude and latitude")
        middle = complex(degrees[len(degrees) // 2])
        near = (at for at, each in enumerate(origins) if abs(_from(each, middle)) < REGION_DEGREES)
        if (region := next(near, len(origins))) == len(origins):
            origins.append(middle)
        if len(origins) > MOST_REGIONS:
            raise FileError(source, f"its lines lie in over {MOST_REGIONS:,} places; export one")
        points = _projected(degrees, origins[region]) + region * REGIONS_APART_M
        projected.append(replace(line, points=points, true_to_scale=True))
    return projected


def _with_fixes(line: Survey) -> Survey:
    """A receiver writes 0, 0 until it has found its satellites."""
    lost = line.points == 0
    if not lost.any() or np.abs(line.points).max() < REGION_DEGREES:
        return line
    left, right = (None if m is None else m[~lost] for m in (line.left_m, line.right_m))
    return replace(line, points=line.points[~lost], left_m=left, right_m=right)


def _from(origin: complex, place: complex) -> complex:
    return complex((place.real - origin.real + 180) % 360 - 180, place.imag - origin.imag)


def _projected(degrees: Points, origin: complex) -> Points:
    """Metres on the plane that touches the Earth at the origin."""
    along = np.radians(np.append(degrees.real - origin.real, 0))
    up = np.radians(np.append(degrees.imag, origin.imag))
    radius_m = EQUATOR_RADIUS_M / np.sqrt(1 - ECCENTRICITY_SQUARED * np.sin(up) ** 2)
    from_axis_m = radius_m * np.cos(up)
    from_equator_m = radius_m * (1 - ECCENTRICITY_SQUARED) * np.sin(up)
    north = from_equator_m * np.cos(up[-1]) - from_axis_m * np.cos(along) * np.sin(up[-1])
    points: Points = from_axis_m * np.sin(along) - 1j * (north - north[-1])
    return points[:-1]
