"""The arrow that a move is chosen with: its reach, its path and its labels. Points are metres."""

import cmath
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pygame

from maps.geometry.shapes import bounds, distances_along
from rules.arrays import Points
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.overlays.labels import Discs
from sprites.palette import ACCENT, NIGHT, PANEL, TEXT, WHITE, Colour
from sprites.vector import disc, faded, line, path, render, ring

SHAFT_PX = 5.0
EDGE_PX = 1.5
HEAD_PX = 17.0
HANDLE_PX = 15
DOT_PX, DOT_PITCH_PX = 2.4, 11.0
MOST_DOTS = 400
PIECE_PX = 9.0
"""A shaft is drawn in straight pieces about this long."""
REACH_OPACITY = 0.16
LARGEST_WASH_PX = 256
LABEL_SIZE = 15
LABEL_CLEARS_PX = 24
"""All of these are at 720p."""


class Label(NamedTuple):
    at: complex
    text: str
    colour: Colour = TEXT


def draw_reach(canvas: Canvas, lens: Lens, outline: Points) -> None:
    """Where the tip may go: a wash within a closed outline."""
    pixels = lens.to_screen(outline)
    low, span = bounds(pixels)
    if min(span.real, span.imag) >= 1:
        shrink = min(LARGEST_WASH_PX / max(span.real, span.imag), 1)
        corners = np.round((pixels - low) * shrink)
        wash = canvas.cached(("reach", corners.tobytes()), lambda: _wash(corners))
        area = (low.real, low.imag, span.real, span.imag)
        canvas.draw(wash, area, tint=WHITE, opacity=REACH_OPACITY)
    _stroke(canvas, pixels, 3.5 * canvas.scale, NIGHT, 0.3)
    _stroke(canvas, pixels, 1.6 * canvas.scale, WHITE, 0.85)


def draw_arrow(
    canvas: Canvas,
    lens: Lens,
    points: Points,
    colour: Colour = ACCENT,
    *,
    weight: float = 1.0,
    handle: bool = True,
) -> None:
    """The arrow follows any path. The `handle` is a ring round the tip, to drag it by."""
    pixels, scale = lens.to_screen(points), canvas.scale * weight
    along = distances_along(pixels)
    tip, head_px = complex(pixels[-1]), HEAD_PX * scale
    if along[-1] > head_px / 2:
        neck_px = max(along[-1] - 0.8 * head_px, 0.0)
        pieces = min(int(neck_px / (PIECE_PX * canvas.scale)) + 2, MOST_DOTS)
        shaft: Points = np.interp(np.linspace(0, neck_px, pieces), along, pixels)
        _stroke(canvas, shaft, (SHAFT_PX + 2 * EDGE_PX) * scale, NIGHT)
        _stroke(canvas, shaft, SHAFT_PX * scale, colour)
        head = canvas.painted(_head, scale)
        canvas.sprite(head, tip, angle=cmath.phase(tip - shaft[-1]), tint=colour)
    if handle:
        canvas.sprite(canvas.painted(_handle, scale), tip)


def draw_dots(canvas: Canvas, lens: Lens, points: Points, colour: Colour = WHITE) -> None:
    """A path that is only likely: what comes after the tip, or a move that may be cut short."""
    pixels, scale = lens.to_screen(points), canvas.scale
    along = distances_along(pixels)
    dots: Points = np.interp(np.arange(0, along[-1], DOT_PITCH_PX * scale), along, pixels)
    dot = canvas.painted(_dot, scale)
    for pixel in dots[lens.shows(dots)][:MOST_DOTS].tolist():
        canvas.sprite(dot, pixel, tint=colour)


def draw_labels(
    canvas: Canvas,
    lens: Lens,
    labels: Sequence[Label],
    clear_of: Points,
    within: pygame.Rect | None = None,
    cars: Discs | None = None,
) -> None:
    """Each beside its place and `within` an area, off the others, the path `clear_of` and cars."""
    scale, path_px = canvas.scale, lens.to_screen(clear_of)
    along = distances_along(path_px)
    crossed: Points = np.interp(np.linspace(0, along[-1], 60), along, path_px)
    taken: list[pygame.Rect] = []

    def hides(box: pygame.Rect) -> int:
        wide = box.inflate(16 * scale, 16 * scale)
        on_path = sum(wide.collidepoint(p.real, p.imag) for p in crossed.tolist())
        covered = len(box.collidelistall(taken)) + bool(cars and cars.under(box))
        return on_path + len(crossed) * covered

    for label in labels:
        width, height = canvas.measure(label.text, round(LABEL_SIZE * scale), bold=True)
        box = pygame.Rect(0, 0, width + 16 * scale, height + 6 * scale)
        places = _places(box, lens.to_screen(label.at), scale)
        box = min((place.clamp(within or canvas.rect) for place in places), key=hides)
        taken.append(box)
        canvas.panel(box, PANEL, radius=6 * scale)
        size = LABEL_SIZE * scale
        canvas.text(label.text, box.center, size, label.colour, anchor="center", bold=True)


def _places(box: pygame.Rect, at: complex, scale: float) -> list[pygame.Rect]:
    """The places for a label round a point, the best first."""
    gap, pitch = LABEL_CLEARS_PX * scale, box.h + 3 * scale
    x, y = at.real, at.imag
    return [
        place
        for row in range(4)
        for place in (
            box.move_to(midleft=(x + gap, y + row * pitch)),
            box.move_to(midright=(x - gap, y + row * pitch)),
            box.move_to(midbottom=(x, y - gap - row * pitch)),
            box.move_to(midtop=(x, y + gap + row * pitch)),
        )
    ]


def _stroke(
    canvas: Canvas, pixels: Points, width: float, colour: Colour, opacity: float = 1.0
) -> None:
    """Solid pieces overlap a little, so that a bend shows no cracks."""
    paint, overlap_px = (*colour, round(255 * opacity)), float(opacity == 1)
    for start, end in pairwise(pixels.tolist()):
        if start != end:
            canvas.stroke(start, end + (end - start) / abs(end - start) * overlap_px, width, paint)


def _wash(corners: Points) -> pygame.Surface:
    size = int(corners.real.max()) + 1, int(corners.imag.max()) + 1
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill((*WHITE, 0))
    pygame.draw.polygon(surface, WHITE, [(p.real, p.imag) for p in corners.tolist()])
    return surface


def _head(scale: float) -> pygame.Surface:
    """White, to be tinted, with its point in the middle."""
    outline = f"M0 0L{-HEAD_PX} -9L{-0.8 * HEAD_PX} 0L{-HEAD_PX} 9Z"
    shapes = line(outline, NIGHT, 2 * EDGE_PX) + path(outline, WHITE)
    return render(shapes, (2 * HEAD_PX + 6, 24), scale)


def _handle(scale: float) -> pygame.Surface:
    shapes = faded(ring(HANDLE_PX, NIGHT, 4.5), 0.5) + ring(HANDLE_PX, WHITE, 2)
    return render(shapes, (2 * HANDLE_PX + 6, 2 * HANDLE_PX + 6), scale)


def _dot(scale: float) -> pygame.Surface:
    shapes = faded(disc(0, 0, DOT_PX + 1.2, NIGHT), 0.6) + disc(0, 0, DOT_PX, WHITE)
    return render(shapes, (10, 10), scale)
