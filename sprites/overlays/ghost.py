"""The car of a lap that is raced against: pale, and seen through."""

import math

import pygame

from race.medals.targets import Medal
from race.replay.ghosts import Ghost
from rules.units import CAR_LENGTH_M
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.cars import art
from sprites.cars.car_sprites import art_size_px, drawn_length_px
from sprites.medals import METALS

PALLOR, SHEEN = (70, 160, 190), (150, 150, 150)
"""One of these is added to the livery's greys."""
OPACITY = 0.8
OVERLAPPING_OPACITY = 0.3
CLEAR_M = 2 * CAR_LENGTH_M
"""Nearer than this it fades, so as not to hide the player's car."""


def draw_ghost(
    canvas: Canvas, lens: Lens, ghost: Ghost, lap_time_s: float, own: complex, medal: Medal
) -> None:
    """`own` is where the player's car is. Once its lap is done, the ghost is gone.

    The ghost of a medal is made of its metal.
    """
    if lap_time_s > ghost.seconds:
        return
    pose, entrant, length_px = ghost.pose(lap_time_s), ghost.entrant, drawn_length_px(lens)
    art_px = art_size_px(length_px)

    def paint() -> pygame.Surface:
        hull = pygame.transform.grayscale(art.hull(entrant.car, entrant.livery, art_px))
        hull.fill(SHEEN if medal else PALLOR, special_flags=pygame.BLEND_RGB_ADD)
        if medal:
            hull.fill(METALS[medal], special_flags=pygame.BLEND_RGB_MULT)
        return hull

    clear = min(abs(pose.position - own) / CLEAR_M, 1)
    canvas.sprite(
        canvas.cached(("ghost", ghost, medal, art_px), paint),
        lens.to_screen(pose.position),
        zoom=length_px / art_px,
        angle=(pose.heading + lens.angle) % math.tau,
        opacity=OVERLAPPING_OPACITY + (OPACITY - OVERLAPPING_OPACITY) * clear,
    )
