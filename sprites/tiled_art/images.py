"""The author's images: loaded once, cut into tiles and tinted."""

import io

import numpy as np
import pygame
from numpy.typing import NDArray

from maps.tiled.document import WHITE, Image
from maps.tiled.image_size import size_in_header
from maps.tiled.pieces import TilePlacement
from store.errors import FileError
from store.files import read_bytes

Pixels = NDArray[np.uint8]
"""Pixels go by row, then column: red, green, blue and alpha."""

MOST_MEGAPIXELS = 128
MOST_IMAGE_MB = 256


class Images:
    def __init__(self) -> None:
        self._loaded: dict[Image, Pixels | FileError] = {}

    def load(self, image: Image) -> Pixels | FileError:
        """A fault is returned, not raised: a race goes on without the image."""
        if image not in self._loaded:
            try:
                self._loaded[image] = _load(image)
            except FileError as error:
                self._loaded[image] = error
        return self._loaded[image]

    def cut(self, pose: TilePlacement) -> pygame.Surface | None:
        """The pose's part of its image, tinted and flipped, with premultiplied alpha."""
        whole, part = self.load(pose.image), pose.source
        if isinstance(whole, FileError):
            return None
        height, width, _ = whole.shape
        if not (0 < part.width * part.height <= MOST_MEGAPIXELS * 1e6):
            return None
        pixels = whole[part.top : part.bottom, part.left : part.right]
        if pixels.shape[:2] != (part.height, part.width):
            rows, columns = np.arange(part.top, part.bottom), np.arange(part.left, part.right)
            pixels = whole[np.ix_(rows % height, columns % width)]
        if pose.tint != WHITE:
            pixels = _tinted(pixels, pose)
        if pose.opacity < 1:
            pixels = np.rint(pixels * np.array([1, 1, 1, pose.opacity])).astype(np.uint8)
        surface = surface_of(pixels).premul_alpha()
        return pygame.transform.flip(surface, pose.flip_x, pose.flip_y)


def _load(image: Image) -> Pixels:
    data = read_bytes(image.path, MOST_IMAGE_MB) if image.embedded is None else image.embedded
    width, height = size_in_header(data) or (0, 0)
    if width * height > MOST_MEGAPIXELS * 1e6:
        cause = f"{width:,} x {height:,} pixels is past the limit of {MOST_MEGAPIXELS} megapixels"
        raise FileError(image.path, cause)
    try:
        loaded = pygame.image.load(io.BytesIO(data), image.path.name)
    except pygame.error as error:
        raise FileError(image.path, f"this image cannot be read ({error})") from error
    pixels = pixels_of(loaded)
    if image.transparent:
        pixels[(pixels == image.transparent).all(axis=2)] = 0
    return pixels


def _tinted(pixels: Pixels, pose: TilePlacement) -> Pixels:
    """As in Tiled, a translucent pixel is tinted as if it lay on white."""
    tinted = pixels.astype(np.float32)
    tinted[..., :3] = 255 - (255 - tinted[..., :3]) * tinted[..., 3:] / 255
    return np.asarray(np.rint(tinted * pose.tint / 255), np.uint8)


def pixels_of(surface: pygame.Surface) -> Pixels:
    data = bytearray(pygame.image.tobytes(surface, "RGBA"))
    return np.frombuffer(data, np.uint8).reshape(surface.height, surface.width, 4)


def surface_of(pixels: Pixels) -> pygame.Surface:
    """The surface is in the channel order that pygame blits quickest."""
    height, width, _ = pixels.shape
    return pygame.image.frombytes(pixels[..., [2, 1, 0, 3]].tobytes(), (width, height), "BGRA")


def straighten(surface: pygame.Surface) -> pygame.Surface:
    """Turns premultiplied alpha back into the ordinary kind, in place."""
    alpha, colours = pygame.surfarray.pixels_alpha(surface), pygame.surfarray.pixels3d(surface)
    partly = np.nonzero((alpha > 0) & (alpha < 255))
    shares = alpha[partly].astype(np.float32)[:, None] / 255
    colours[partly] = np.minimum(colours[partly] / shares + 0.5, 255)
    return surface
