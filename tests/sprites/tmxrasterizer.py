"""Tiled's own picture of a map, and how well ours agrees with it."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pygame

from maps.tiled.document import TILE_MASK, TURN_60, TURN_120, Document, ObjectLayer, TileLayer
from sprites.tiled_art.images import Pixels, pixels_of

TOLERANCE = 4
"""Out of 255. Qt and SDL round their blends differently."""
NEEDED, NEEDED_WHEN_TURNED = 0.99, 0.95


def tiled_version() -> tuple[int, ...]:
    return tuple(map(int, _run("tmxrasterizer", "--version").split()[-1].split(".")[:2]))


def _run(*command: str) -> str:
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(command, env=environment, check=True, capture_output=True, text=True)
    return done.stdout


def rasterize(document: Document, folder: Path) -> pygame.Surface:
    shapes_only = [
        f"--hide-layer={layer.name}"
        for layer in document.layers
        if isinstance(layer, ObjectLayer) and not any(item.gid for item in layer.objects)
    ]
    path = document.path
    if any(file.suffix in (".tx", ".tj") for file in document.files):
        path = folder / "detached.tmx"
        _run("tiled", "--export-map", "tmx", "--detach-templates", str(document.path), str(path))
    _run("tmxrasterizer", *shapes_only, str(path), str(folder / "tiled.png"))
    return pygame.image.load(folder / "tiled.png")


def agreement(ours: pygame.Surface, theirs: pygame.Surface) -> float:
    """The share of pixels that agree; none do if the sizes differ."""
    if ours.size != theirs.size:
        return 0
    agreeing = 0
    for top in range(0, ours.height, 256):
        strip = pygame.Rect(0, top, ours.width, 256).clip(ours.get_rect())
        one, other = (_premultiplied(pixels_of(each.subsurface(strip))) for each in (ours, theirs))
        agreeing += int((abs(one - other).max(axis=2) <= TOLERANCE).sum())
    return agreeing / (ours.width * ours.height)


def _premultiplied(pixels: Pixels) -> np.ndarray:
    values = pixels.astype(np.float32)
    values[..., :3] *= values[..., 3:] / 255
    return values


def needed(document: Document) -> float:
    layers = [layer.gids for layer in document.layers if isinstance(layer, TileLayer)]
    tiles = sum(np.count_nonzero(gids & TILE_MASK) for gids in layers)
    turned = sum(np.count_nonzero(gids & (TURN_60 | TURN_120)) for gids in layers)
    return NEEDED_WHEN_TURNED if turned > tiles / 2 else NEEDED
