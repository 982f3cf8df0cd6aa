"""Tiled's blend modes, which are those of SVG and CSS compositing."""

from collections.abc import Callable

import numpy as np
import pygame
from numpy.typing import NDArray

from maps.tiled.document import BlendMode

Shares = NDArray[np.float32]
"""Colours from 0 to 1."""
_TINY = 1e-6


def _hard_light(under: Shares, over: Shares) -> Shares:
    return np.where(over <= 0.5, 2 * under * over, 1 - 2 * (1 - under) * (1 - over))


def _soft_light(under: Shares, over: Shares) -> Shares:
    lifted = np.where(under <= 0.25, ((16 * under - 12) * under + 4) * under, np.sqrt(under))
    return under + (2 * over - 1) * np.where(over <= 0.5, under * (1 - under), lifted - under)


def _dodge(under: Shares, over: Shares) -> Shares:
    return np.minimum(under / np.maximum(1 - over, _TINY), 1)


_MIXES: dict[BlendMode, Callable[[Shares, Shares], Shares]] = {
    "add": np.add,
    "multiply": np.multiply,
    "screen": lambda under, over: under + over - under * over,
    "overlay": lambda under, over: _hard_light(over, under),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": _dodge,
    "color-burn": lambda under, over: 1 - _dodge(1 - under, 1 - over),
    "hard-light": _hard_light,
    "soft-light": _soft_light,
    "difference": lambda under, over: np.abs(under - over),
    "exclusion": lambda under, over: under + over - 2 * under * over,
}


def blend(
    target: pygame.Surface,
    source: pygame.Surface,
    at: tuple[int, int],
    mode: BlendMode,
    *,
    premultiplied: bool,
) -> None:
    """Blits in any mode but `normal`. Both surfaces have the same kind of alpha."""
    box = source.get_bounding_rect().move(at).clip(target.get_rect())
    if not box:
        return
    target, source = target.subsurface(box), source.subsurface(box.move(-at[0], -at[1]))
    (under, under_a), (over, over_a) = (_shares(each, premultiplied) for each in (target, source))
    both = under_a * over_a
    colour = under * (under_a - both) + over * (over_a - both) + both * _MIXES[mode](under, over)
    alpha = np.minimum(under_a + over_a - (0 if mode == "add" else both), 1)
    if not premultiplied:
        colour /= np.maximum(alpha, _TINY)
    pygame.surfarray.pixels3d(target)[:] = np.clip(colour, 0, 1) * 255 + 0.5
    if target.get_masks()[3]:
        pygame.surfarray.pixels_alpha(target)[:] = alpha[..., 0] * 255 + 0.5


def _shares(surface: pygame.Surface, premultiplied: bool) -> tuple[Shares, Shares]:
    """The colours without their alpha, and the alpha."""
    colour = pygame.surfarray.array3d(surface) / np.float32(255)
    alpha = pygame.surfarray.array_alpha(surface)[..., None] / np.float32(255)
    return np.minimum(colour / np.maximum(alpha, _TINY), 1) if premultiplied else colour, alpha
