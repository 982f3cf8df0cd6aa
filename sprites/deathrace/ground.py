"""The landscape with the hex grid painted on it, and ledges and closed edges picked out."""

import numpy as np
import pygame

from race.deathrace.hex_track import HexTrack
from rules.deathrace.track import WALL
from sprites import vector
from sprites.canvas import Canvas
from sprites.palette import NIGHT, WHITE
from sprites.track.backdrop import COARSE_PX_PER_M
from sprites.track.painter import TrackPainter
from sprites.track.scaled_backdrop import ScaledBackdrop

HEX_PX = 60
"""The distance from one hex to the next, at the usual zoom and 720p."""
LEDGE = (255, 226, 170)


def breadth_m(table: HexTrack) -> float:
    return float(np.abs(table.strides).mean())


class HexGround(ScaledBackdrop):
    def __init__(self, canvas: Canvas, table: HexTrack) -> None:
        shrink = COARSE_PX_PER_M * breadth_m(table) / HEX_PX
        super().__init__(canvas, TrackPainter(table.course), shrink, flat=True)
        self._table = table
        corners = table.corners(0) - table.centres[0]
        self._edges = [corners[np.abs(corners - way).argsort()[:2]] for way in table.strides]

    def paint(self, left_m: float, top_m: float, size_px: int, px_per_m: float) -> pygame.Surface:
        chunk = super().paint(left_m, top_m, size_px, px_per_m)
        corner, scale = complex(left_m, top_m) * self._shrink, px_per_m / self._shrink
        side_m = size_px / scale
        if shapes := self._grid(corner + side_m * (0.5 + 0.5j), side_m):
            grid = vector.render(shapes, (side_m, side_m), scale)
            chunk.blit(grid, grid.get_rect(center=chunk.get_rect().center))
        return chunk

    def _grid(self, middle: complex, side_m: float) -> str:
        table, track, hex_m = self._table, self._table.track, breadth_m(self._table)
        away = table.centres - middle
        near = np.maximum(abs(away.real), abs(away.imag)) < side_m / 2 + hex_m
        plain = ledges = closed = ""
        for cell in np.flatnonzero(near).tolist():
            if max(track.links[cell]) == WALL:
                continue
            for other, edge in zip(track.links[cell], self._edges, strict=True):
                a, b = edge + away[cell]
                stroke = f"M{a.real:.2f} {a.imag:.2f}L{b.real:.2f} {b.imag:.2f}"
                step = 0 if other == WALL else abs(track.levels[other] - track.levels[cell])
                if other == WALL or step > 1:
                    closed += stroke
                elif other > cell:
                    ledges += stroke * step
                    plain += stroke * (not step)
        strokes = (
            (plain, NIGHT, 0.055, 0.34),
            (plain, WHITE, 0.022, 0.62),
            (closed, NIGHT, 0.04, 0.5),
            (ledges, NIGHT, 0.1, 0.6),
            (ledges, LEDGE, 0.045, 1),
        )
        return "".join(vector.line(d, ink, hex_m * wide, o) for d, ink, wide, o in strokes if d)
