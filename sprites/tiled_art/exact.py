"""Draws pieces on the very pixels that Tiled does: smoothed inside, with hard edges."""

import math

import numpy as np
import pygame

from maps.tiled.document import Layer
from maps.tiled.layout import Box
from maps.tiled.pieces import Pieces, TilePlacement
from rules.arrays import Points
from sprites.tiled_art.blending import blend
from sprites.tiled_art.images import Images, Pixels, pixels_of, surface_of

STRIP_PX = 1 << 18
"""How many pixels are resampled at once, which bounds the memory that it takes."""
PIXEL_CENTRE = 0.499999 + 0.499999j
"""A hair short, so that a pixel on the edge between two tiles belongs to just one."""
LARGEST_SHARED_PX = 1024
"""A piece wider than this is resampled only where it shows."""


def draw_exactly(
    canvas: pygame.Surface, corner: complex, pieces: Pieces, layer: Layer, images: Images
) -> None:
    """The canvas has premultiplied alpha, and its top left at `corner`."""
    cuts = [images.cut(pose) for pose in pieces.poses]
    spans = [pose.span for pose in pieces.poses]
    stamps: dict[tuple[int, complex, int, int], pygame.Surface] = {}
    whole = Box(0, 0, *canvas.size)
    fade = (round(layer.opacity * 255),) * 4
    for kind, centre in zip(pieces.kinds.tolist(), (pieces.centres - corner).tolist(), strict=True):
        box = _box_round(centre, spans[kind])
        if max(box.width, box.height) > LARGEST_SHARED_PX:
            box = box.overlap(whole)
        shown = box.overlap(whole)
        if (cut := cuts[kind]) is None or not shown.width * shown.height:
            continue
        centre -= complex(box.left, box.top)
        key = (kind, centre, box.width, box.height)
        if key not in stamps:
            stamps[key] = resample(cut, pieces.poses[kind], centre, (box.width, box.height))
            stamps[key].fill(fade, special_flags=pygame.BLEND_RGBA_MULT)
        if layer.blend == "normal":
            canvas.blit(stamps[key], box[:2], special_flags=pygame.BLEND_PREMULTIPLIED)
        else:
            blend(canvas, stamps[key], box[:2], layer.blend, premultiplied=True)


def _box_round(centre: complex, span: complex) -> Box:
    low, high = centre - span / 2, centre + span / 2
    left, top = math.floor(low.real), math.floor(low.imag)
    return Box(left, top, math.ceil(high.real) - left, math.ceil(high.imag) - top)


def resample(
    cut: pygame.Surface, pose: TilePlacement, centre: complex, size: tuple[int, int]
) -> pygame.Surface:
    """A new surface that shows the pose's cut, stretched and turned about `centre`."""
    if pose.size == complex(*cut.size) and not (pose.degrees or pose.flip_x or pose.flip_y):
        corner = centre - pose.size / 2 + (0.5 + 0.5j)
        stamp = pygame.Surface(size, pygame.SRCALPHA)
        at = math.floor(corner.real), math.floor(corner.imag)
        stamp.blit(cut, at, special_flags=pygame.BLEND_PREMULTIPLIED)
        return stamp
    source = pixels_of(cut)
    width, height = size
    pixels = np.zeros((height, width, 4), np.uint8)
    step = max(STRIP_PX // width, 1)
    for top in range(0, height, step):
        rows = np.arange(top, min(top + step, height))[:, None]
        upright = (np.arange(width) + 1j * rows + PIXEL_CENTRE - centre) / pose.turn
        shares = upright.real / pose.size.real + 1j * upright.imag / pose.size.imag + (0.5 + 0.5j)
        inside = (shares.real > 0) & (shares.real <= 1) & (shares.imag > 0) & (shares.imag <= 1)
        pixels[top : top + step][inside] = _bilinear(source, np.asarray(shares[inside], complex))
    return surface_of(pixels)


def _bilinear(source: Pixels, shares: Points) -> Pixels:
    """The colours at these shares of the source's width and height."""
    height, width, _ = source.shape
    x = np.clip(shares.real * width - 0.5, 0, width - 1)
    y = np.clip(shares.imag * height - 0.5, 0, height - 1)
    left, top = x.astype(np.intp), y.astype(np.intp)
    right, bottom = np.minimum(left + 1, width - 1), np.minimum(top + 1, height - 1)
    across, down = (x - left).astype(np.float32)[:, None], (y - top).astype(np.float32)[:, None]
    upper = source[top, left] * (1 - across) + source[top, right] * across
    lower = source[bottom, left] * (1 - across) + source[bottom, right] * across
    return np.asarray(upper * (1 - down) + lower * down + 0.5, np.uint8)
