"""Antialiased shapes, written as SVG. A shape is a string, and shapes join with `+`."""

import io
import re
from collections.abc import Iterable

import numpy as np
import pygame

from maps.geometry.shapes import bounds
from rules.arrays import Points
from sprites.palette import WHITE, Colour

_OPACITY = re.compile(r'(?<= )opacity="([^"]+)"')


def path(
    outline: str,
    fill: Colour | None,
    *,
    line: Colour | None = None,
    width: float = 0,
    opacity: float = 1,
) -> str:
    """`outline` is SVG path data."""
    shape = (
        f'<path d="{outline}" fill="{_ink(fill)}" stroke="{_ink(line)}" stroke-width="{width}" '
        f'stroke-linejoin="round" stroke-linecap="round"/>'
    )
    return shape if opacity == 1 else faded(shape, opacity)


def through(points: Iterable[complex], decimals: int = 1) -> str:
    """Path data for straight lines from each point to the next."""
    return "M" + "L".join(f"{at.real:.{decimals}f} {at.imag:.{decimals}f}" for at in points)


def centred(points: Points, room: tuple[float, float]) -> Points:
    """The points round the origin, and as large as fits."""
    low, span = bounds(points)
    return (points - low - span / 2) * min(room[0] / max(span.real, 1), room[1] / max(span.imag, 1))


def line(outline: str, colour: Colour, width: float, opacity: float = 1) -> str:
    return path(outline, None, line=colour, width=width, opacity=opacity)


def box(
    left: float, top: float, width: float, height: float, fill: Colour, radius: float = 0
) -> str:
    """Its corners never quite meet, as the rasteriser is slow over a side of no length."""
    rx, ry = min(radius, 0.499 * width), min(radius, 0.499 * height)
    return (
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{rx}" ry="{ry}" '
        f'fill="{_ink(fill)}"/>'
    )


def disc(x: float, y: float, radius: float, fill: Colour) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{_ink(fill)}"/>'


def ring(radius: float, colour: Colour, width: float) -> str:
    return f'<circle r="{radius}" fill="none" stroke="{_ink(colour)}" stroke-width="{width}"/>'


def placed(shapes: str, x: float = 0, y: float = 0, degrees: float = 0) -> str:
    return f'<g transform="translate({x} {y}) rotate({degrees})">{shapes}</g>'


def scaled(shapes: str, x: float, y: float | None = None) -> str:
    """With no `y`, it keeps its shape."""
    return f'<g transform="scale({x} {x if y is None else y})">{shapes}</g>'


def faded(shapes: str, opacity: float) -> str:
    """The rasteriser lets an inner opacity replace an outer one, so they are multiplied here."""
    within = _OPACITY.sub(lambda own: f'opacity="{float(own[1]) * opacity}"', shapes)
    return f'<g opacity="{opacity}">{within}</g>'


def mirrored(shapes: str) -> str:
    """The shapes, and their reflection in the x axis."""
    return f'{shapes}<g transform="scale(1 -1)">{shapes}</g>'


def render(shapes: str, extent: tuple[float, float], scale: float) -> pygame.Surface:
    """A picture of at least `extent` around the origin, at `scale` pixels a unit."""
    width, height = (2 * int(side * scale / 2) + 2 for side in extent)
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<g transform="translate({width / 2} {height / 2}) scale({scale})">{shapes}</g></svg>'
    )
    return pygame.image.load(io.BytesIO(document.encode()), "picture.svg")


def glow(diameter_px: int, hardness: float = 1.0) -> pygame.Surface:
    """A white spot that fades to its rim: gently at hardness 1, and abruptly at 5."""
    across = (np.arange(diameter_px) + 0.5) / diameter_px * 2 - 1
    depth = np.clip((1 - np.hypot(across[:, None], across)) * hardness, 0, 1)
    surface = pygame.Surface((diameter_px, diameter_px), pygame.SRCALPHA)
    surface.fill(WHITE)
    pygame.surfarray.pixels_alpha(surface)[:] = 255 * depth * depth * (3 - 2 * depth)
    return surface


def _ink(colour: Colour | None) -> str:
    return "none" if colour is None else "#{:02x}{:02x}{:02x}".format(*colour)
