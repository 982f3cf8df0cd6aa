"""What an event of the Tour draws in the world: a puzzle's line, and a drift's points."""

from itertools import pairwise

import numpy as np
import pygame

from maps.road.route import Route
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.palette import ACCENT, AMBER, NIGHT, PANEL, RED, TEXT, WHITE, mix

CHEQUER_M = 1.5
TAG_SIZE, TAG_ASIDE = (132, 38), 74
HEATS = (TEXT, ACCENT, AMBER, mix(RED, AMBER, 0.3))
"""The colour of a chain's points, by its multiple."""


def draw_finish_line(canvas: Canvas, lens: Lens, road: Route, station_m: float) -> None:
    here = road.index(np.array([station_m]))[0]
    across_m = np.arange(-road.left_m[here], road.right_m[here], CHEQUER_M)
    way, width_px = road.directions[here], CHEQUER_M * lens.px_per_m
    for row in (0, 1):
        ends = lens.to_screen(road.points[here] + way * (row * CHEQUER_M + 1j * across_m))
        for square, (start, end) in enumerate(pairwise(ends.tolist()), row):
            canvas.stroke(start, end, width_px, NIGHT if square % 2 else WHITE)


def draw_chain(
    canvas: Canvas, car_px: complex, way_px: complex, points: float, multiple: int
) -> None:
    """Above the car or below it: on whichever side it is not heading for."""
    scale, colour = canvas.hud_scale, HEATS[min(multiple, len(HEATS)) - 1]
    tag = pygame.Rect(0, 0, *(round(side * scale) for side in TAG_SIZE))
    upwards = way_px.imag < -0.4 * abs(way_px)
    tag.center = round(car_px.real), round(car_px.imag + TAG_ASIDE * scale * (1 if upwards else -1))
    canvas.panel(tag, PANEL, radius=9 * scale)
    inside, room = tag.inflate(-22 * scale, 0), round(84 * scale)
    canvas.text(
        f"{points:,.0f}",
        inside.midleft,
        26 * scale,
        colour,
        anchor="midleft",
        bold=True,
        width=room,
    )
    canvas.text(f"x{multiple}", inside.midright, 18 * scale, colour, anchor="midright", bold=True)
