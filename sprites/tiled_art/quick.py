"""Draws pieces at any scale from cached stamps.

Everything is rounded on the scaled map's pixel grid, never the view's, so views join exactly.
"""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
import pygame

from maps.tiled.layout import Box, HexLayout
from maps.tiled.pieces import Pieces, TilePlacement
from rules.arrays import Floats, Ints
from sprites.cache import Cache
from sprites.tiled_art.exact import resample
from sprites.tiled_art.images import Images, straighten

CACHED_PX = 12_000_000
LARGEST_STAMP_PX = 1536
"""A piece wider than this on the screen is resampled only where it shows."""
SOLID_OUT_TO = 0.8
"""A hex tile fills its cell if it is opaque this far from the centre towards every corner."""


@dataclass(frozen=True)
class ScaledView:
    target: pygame.Surface
    left: int
    top: int
    """The target's corner on the scaled map."""
    scale: float


class Stamper:
    def __init__(self, images: Images) -> None:
        self._images = images
        self._stamps: Cache[tuple[TilePlacement, int, int], pygame.Surface] = Cache(
            CACHED_PX, lambda stamp: stamp.width * stamp.height + 256
        )
        self._solid: dict[TilePlacement, bool] = {}

    def draw(self, view: ScaledView, pieces: Pieces, grow_px: float = 0) -> None:
        """Each edge is rounded by itself, so rectangles that touch still touch when scaled."""
        spans = np.array([pose.span for pose in pieces.poses], complex)[pieces.kinds]
        half = spans * view.scale / 2 + grow_px * (1 + 1j)
        low, high = pieces.centres * view.scale - half, pieces.centres * view.scale + half
        left, top = _rounded(low.real) - view.left, _rounded(low.imag) - view.top
        right, bottom = _rounded(high.real) - view.left, _rounded(high.imag) - view.top
        shows = np.maximum(left, 0) < np.minimum(right, view.target.width)
        shows &= np.maximum(top, 0) < np.minimum(bottom, view.target.height)
        rows = np.stack([pieces.kinds, right - left, bottom - top, left, top], axis=1)[shows]
        stamps: dict[tuple[int, int, int], pygame.Surface] = {}
        blits = []
        for kind, width, height, x, y in rows.tolist():
            pose = pieces.poses[kind]
            if width > LARGEST_STAMP_PX or height > LARGEST_STAMP_PX:
                blits.append(self._giant(view, pose, Box(x, y, width, height)))
                continue
            if (stamp := stamps.get((kind, width, height))) is None:
                make = partial(self._stamp, pose, width, height)
                stamp = stamps[kind, width, height] = self._stamps.get((pose, width, height), make)
            blits.append((stamp, (x, y)))
        view.target.fblits(blits)

    def underlay(self, view: ScaledView, pieces: Pieces, layout: HexLayout) -> None:
        """Scaled hexes have soft edges; slightly larger copies beneath them close the seams."""
        solid = np.array([self._fills_cell(pose, layout) for pose in pieces.poses], bool)
        keep = solid[pieces.kinds]
        below = Pieces(pieces.poses, pieces.kinds[keep], pieces.centres[keep])
        self.draw(view, below, grow_px=2 + 1.5 * view.scale)

    def _fills_cell(self, pose: TilePlacement, layout: HexLayout) -> bool:
        if pose not in self._solid:
            cut = self._images.cut(pose._replace(flip_x=False, flip_y=False))
            spokes = layout.corners(0, 0) - layout.centres(0, 0)
            probes = spokes * SOLID_OUT_TO + complex(layout.width, -layout.height) / 2
            across, down = probes.real / pose.size.real, 1 + probes.imag / pose.size.imag
            self._solid[pose] = cut is not None and all(
                x < 1 and y >= 0 and cut.get_at((int(x * cut.width), int(y * cut.height))).a == 255
                for x, y in zip(across, down, strict=True)
            )
        return self._solid[pose]

    def _stamp(self, pose: TilePlacement, width: int, height: int) -> pygame.Surface:
        """The pose, with the box round it scaled to this size."""
        cut = self._images.cut(pose)
        if cut is None:
            return pygame.Surface((0, 0))
        if pose.degrees % 90:
            return straighten(_turned(cut, pose, width, height))
        upright = pygame.transform.rotate(cut, -pose.degrees)
        stamp = pygame.transform.smoothscale(upright, (width, height))
        if pygame.surfarray.pixels_alpha(upright).min() == 255:
            return stamp.convert(pygame.Surface((1, 1), 0, 32))
        return straighten(stamp)

    def _giant(
        self, view: ScaledView, pose: TilePlacement, box: Box
    ) -> tuple[pygame.Surface, tuple[int, int]]:
        """The part in view, and where it goes."""
        cut, shown = self._images.cut(pose), box.overlap(Box(0, 0, *view.target.size))
        if cut is None:
            return pygame.Surface((0, 0)), (0, 0)
        centre = complex(box.left - shown.left, box.top - shown.top) + complex(*box[2:]) / 2
        stamp = resample(cut, pose._replace(size=pose.size * view.scale), centre, shown[2:])
        return straighten(stamp), (shown.left, shown.top)


def _turned(cut: pygame.Surface, pose: TilePlacement, width: int, height: int) -> pygame.Surface:
    size = pose.size * (width + height) / (pose.span.real + pose.span.imag)
    scaled = pygame.transform.smoothscale(cut, (math.ceil(size.real), math.ceil(size.imag)))
    padded = pygame.Surface((scaled.width + 4, scaled.height + 4), pygame.SRCALPHA)
    padded.blit(scaled, (2, 2), special_flags=pygame.BLEND_PREMULTIPLIED)
    turned = pygame.transform.rotozoom(padded, -pose.degrees, 1)
    stamp = pygame.Surface((width, height), pygame.SRCALPHA)
    at = (width - turned.width) // 2, (height - turned.height) // 2
    stamp.blit(turned, at, special_flags=pygame.BLEND_PREMULTIPLIED)
    return stamp


def _rounded(values: Floats) -> Ints:
    """A hair past the half, so that two sums for one edge round the same way."""
    return np.floor(values + 0.501).astype(np.intp)
