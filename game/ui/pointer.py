"""The mouse, acting on the spots of the page last drawn."""

import pygame
from pygame.typing import Point

from game.ui.page import Hotspot, Page


class Pointer:
    def __init__(self) -> None:
        self._screen: object = None
        self._spots: list[tuple[pygame.Rect, Hotspot]] = []
        self._density = 1.0
        self._at: Point = (-1, -1)
        self._dragging: tuple[pygame.Rect, Hotspot] | None = None

    def show(self, page: Page, screen: object) -> None:
        """A screen has drawn this page."""
        self._leave_unless(screen)
        self._spots = page.spots
        self._density = page.canvas.size[0] / page.canvas.window.size[0]

    def outdate(self) -> None:
        """The page's rows may be gone, so its spots do nothing until another is drawn."""
        self._spots = []

    def handle(self, event: pygame.Event, screen: object) -> None:
        """`screen` is the one that has the input."""
        self._leave_unless(screen)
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

    def _leave_unless(self, screen: object) -> None:
        if screen is not self._screen:
            self._screen, self._spots, self._dragging = screen, [], None

    def _under(self) -> list[tuple[pygame.Rect, Hotspot]]:
        """The spots under the pointer, the topmost first."""
        return [(rect, spot) for rect, spot in reversed(self._spots) if rect.collidepoint(self._at)]

    def _move(self, position: Point) -> None:
        self._at = (position[0] * self._density, position[1] * self._density)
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
