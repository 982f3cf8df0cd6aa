"""The landscape with the hex grid painted on it, and ledges and closed edges picked out."""

from dataclasses import replace

import numpy as np
import pygame

from race.deathrace.hex_track import HexTrack
from rules.deathrace.track import WALL
from sprites import vector
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.palette import NIGHT, WHITE
from sprites.track.backdrop import COARSE_PX_PER_M, Backdrop
from sprites.track.painter import TrackPainter

HEX_PX = 60
"""From one hex to the next, at the usual zoom and 720p."""
LEDGE = (255, 226, 170)


def breadth_m(table: HexTrack) -> float:
    return float(np.abs(table.strides).mean())


class HexGround:
    """The backdrop is tuned to a racing car's zoom, so it is given a shrunken world."""

    def __init__(self, canvas: Canvas, table: HexTrack) -> None:
        self._unit_m = COARSE_PX_PER_M * breadth_m(table) / HEX_PX
        self._backdrop = Backdrop(canvas, _GridPainter(table, self._unit_m))

    def draw(self, lens: Lens) -> None:
        unit_m = self._unit_m
        shrunk = replace(lens, centre=lens.centre / unit_m, px_per_m=lens.px_per_m * unit_m)
        self._backdrop.look(shrunk, 0j)
        self._backdrop.draw_ground(shrunk)


class _GridPainter:
    def __init__(self, table: HexTrack, unit_m: float) -> None:
        self._table, self._unit_m = table, unit_m
        self._painter = TrackPainter(table.course)
        corners = table.corners(0) - table.centres[0]
        self._edges = [corners[np.abs(corners - way).argsort()[:2]] for way in table.strides]

    def paint(self, left_m: float, top_m: float, size_px: int, px_per_m: float) -> pygame.Surface:
        corner, scale = complex(left_m, top_m) * self._unit_m, px_per_m / self._unit_m
        square = (corner.real, corner.imag, size_px, scale)
        chunk = self._painter.paint(*square)
        if gantry := self._painter.paint_bridge(*square):
            chunk.blit(gantry)
        side_m = size_px / scale
        if shapes := self._grid(corner + side_m * (0.5 + 0.5j), side_m):
            grid = vector.render(shapes, (side_m, side_m), scale)
            chunk.blit(grid, grid.get_rect(center=chunk.get_rect().center))
        return chunk

    def paint_bridge(self, left_m: float, top_m: float, size_px: int, px_per_m: float) -> None:
        """Nothing hides a piece."""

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
