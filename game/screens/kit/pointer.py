"""The mouse, acting on the spots of the page last drawn."""

import pygame
from pygame.typing import Point

from game.screens.kit.page import Page, Spot


class Pointer:
    def __init__(self) -> None:
        self.page: Page | None = None
        self._at: Point = (-1, -1)
        self._dragging: tuple[pygame.Rect, Spot] | None = None

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._move(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(event.pos)
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._dragging = None
        elif event.type == pygame.MOUSEWHEEL and event.y:
            wheel = next((spot.wheel for _, spot in self._under() if spot.wheel), None)
            if wheel:
                wheel(1 if event.y > 0 else -1)

    def _under(self) -> list[tuple[pygame.Rect, Spot]]:
        """Topmost first."""
        spots = self.page.spots if self.page else []
        return [(rect, spot) for rect, spot in reversed(spots) if rect.collidepoint(self._at)]

    def _move(self, position: Point) -> None:
        if self.page:
            canvas = self.page.canvas
            density = canvas.size[0] / canvas.window.size[0]
            self._at = (position[0] * density, position[1] * density)
        if self._dragging:
            rect, spot = self._dragging
            if spot.drag:
                spot.drag(min(max((self._at[0] - rect.x) / rect.w, 0.0), 1.0))
            return
        for _, spot in self._under():
            if spot.hover:
                spot.hover()

    def _click(self, position: Point) -> None:
        self._move(position)
        for rect, spot in self._under():
            if spot.drag:
                self._dragging = (rect, spot)
                self._move(position)
                return
            if spot.click:
                spot.click()
                return
