"""Finds a label a place where it covers no car."""

import math
from collections.abc import Iterable, Sequence

import pygame

from race.frames.frame import Frame
from rules.arrays import Floats, Points
from rules.units import CAR_LENGTH_M
from sprites.camera import Lens

CAR_RADIUS_M = 0.55 * CAR_LENGTH_M


class Discs:
    """Things that are round on the screen, such as cars."""

    def __init__(self, centres: Points, radii_px: Floats | float) -> None:
        corners = centres - radii_px * (1 + 1j)
        sides = (2 * (centres - corners).real).tolist()
        xs, ys = corners.real.tolist(), corners.imag.tolist()
        self._squares = list(map(pygame.FRect, xs, ys, sides, sides))

    def under(self, area: pygame.Rect) -> bool:
        near = area.collidelistall(self._squares)
        return bool(near) and any(_disc_meets(self._squares[each], area) for each in near)


def cars_on_screen(frame: Frame, lens: Lens) -> Discs:
    return Discs(lens.to_screen(frame.position[~frame.cleared]), CAR_RADIUS_M * lens.px_per_m)


def beside(
    size: Sequence[float], at: complex, clearance_px: float, ways: Iterable[complex]
) -> list[pygame.Rect]:
    """For each way, the box that lies that way from the square round a point."""
    width, height = size
    across, down = clearance_px + width / 2, clearance_px + height / 2
    centres = (at + way / max(abs(way.real) / across, abs(way.imag) / down) for way in ways)
    box = pygame.Rect(0, 0, width, height)
    return [box.move_to(center=(round(each.real), round(each.imag))) for each in centres]


def first_clear(places: Iterable[pygame.Rect], cars: Discs) -> pygame.Rect | None:
    return next((place for place in places if not cars.under(place)), None)


def _disc_meets(square: pygame.FRect, area: pygame.Rect) -> bool:
    across = max(abs(square.centerx - area.centerx) - area.width / 2, 0)
    down = max(abs(square.centery - area.centery) - area.height / 2, 0)
    return math.hypot(across, down) < square.width / 2
