"""The menus' pictures, drawn afresh at whatever size the window asks for."""

from collections.abc import Sequence
from importlib.resources import files
from io import BytesIO

import numpy as np
import pygame
from numpy.typing import NDArray

from sprites.palette import WHITE

SLANT = 0.21
"""How far slabs lean, for each unit of height: as far as the logo does."""


def drawing(name: str, size: tuple[int, int]) -> pygame.Surface:
    """One of the shipped SVG drawings, as large as fits."""
    svg = (files("game.ui") / "pictures" / f"{name}.svg").read_bytes()
    return pygame.image.load_sized_svg(BytesIO(svg), size)


def polygon(corners: Sequence[complex], size: tuple[int, int]) -> pygame.Surface:
    """A white polygon with smooth edges, whose corners are shares of the width and height."""
    width, height = size
    points = " ".join(f"{c.real * width:.2f},{c.imag * height:.2f}" for c in corners)
    svg = f'<svg width="{width}" height="{height}"><polygon fill="#fff" points="{points}"/></svg>'
    return pygame.image.load(BytesIO(svg.encode()), "shape.svg")


def fade(size: tuple[int, int]) -> pygame.Surface:
    """A picture that is white at the left, and eases to nothing at the right."""
    return _eased(size, np.linspace(0, 1, size[0])[:, None])


def glow(size: tuple[int, int]) -> pygame.Surface:
    """A picture that is white in the middle, and eases to nothing at the edges."""
    return _eased(size, np.hypot(np.linspace(-1, 1, size[0])[:, None], np.linspace(-1, 1, size[1])))


def _eased(size: tuple[int, int], reach: NDArray[np.float64]) -> pygame.Surface:
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill(WHITE)
    eased = (1 + np.cos(np.pi * np.minimum(reach, 1))) / 2
    pygame.surfarray.pixels_alpha(surface)[:] = (255 * eased).astype(np.uint8)
    return surface
