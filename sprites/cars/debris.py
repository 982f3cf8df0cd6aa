"""Wheels, wings and scrap that lie on the track."""

import numpy as np
import pygame

from maps.course import Deck
from race.frames.frame import Frame, Piece
from race.setup import Setup
from rules.cars.spec import Livery
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.cars.parts import CARBON, RUBBER, STEEL, panel
from sprites.vector import disc, faded, line, render

EXTENT_CM = (220, 220)
SMALLEST_PX_PER_M = 7
"""Debris is a danger, so from afar it is drawn larger than life."""
SIZES_PER_DOUBLING = 2


def draw_debris(canvas: Canvas, setup: Setup, frame: Frame, lens: Lens, *, raised: bool) -> None:
    if not len(frame.debris_position):
        return
    px_per_m = max(lens.px_per_m, SMALLEST_PX_PER_M * canvas.scale)
    art_px_per_m = 2 ** (np.ceil(np.log2(px_per_m) * SIZES_PER_DOUBLING) / SIZES_PER_DOUBLING)
    pixels = lens.to_screen(frame.debris_position)
    here = (frame.debris_deck & Deck.BRIDGE.value).astype(np.bool_) == raised
    for piece in np.flatnonzero(here & lens.shows(pixels, px_per_m)).tolist():
        livery = setup.entrants[frame.debris_car[piece]].livery
        texture = canvas.painted(_picture, Piece(frame.debris_kind[piece]), livery, art_px_per_m)
        angle = frame.debris_heading[piece] + lens.angle
        canvas.sprite(texture, pixels[piece], zoom=px_per_m / art_px_per_m, angle=angle)


def _picture(kind: Piece, livery: Livery, px_per_m: float) -> pygame.Surface:
    match kind:
        case Piece.WHEEL:
            rim = disc(0, 0, 24, STEEL) + disc(0, 0, 9, CARBON)
            shapes = faded(disc(0, 0, 54, STEEL), 0.7) + disc(0, 0, 46, RUBBER) + rim
        case Piece.SCRAP:
            shapes = (
                panel("M-70 -30L-22 -52L-34 -6Z", livery.body)
                + panel("M14 18L66 4L52 44L28 50Z", livery.trim)
                + panel("M20 -58L48 -44L24 -30Z", livery.body)
                + line("M-52 36L-18 52M-4 -8L4 -2", STEEL, 9)
            )
        case _:
            wing = panel("M-20 -86H20V50L8 72L0 58L-20 84Z", livery.trim)
            shapes = wing + line("M-22 -86H22", livery.body, 12)
    return render(shapes, EXTENT_CM, px_per_m / 100)
