"""The banners over a driver's view: a count to get ready, and the chequered flag."""

import math

from pygame import FRect

from game.ui.art import SLANT
from game.ui.page import WIDTH, Page
from sprites.palette import ACCENT, NIGHT
from sprites.wording import ordinal

FLAG = FRect(WIDTH / 2 - 230, 104, 460, 96)
CHEQUER = 24
BEATS = 3
BOX = FRect(WIDTH / 2 - 150, 150, 300, 72)


class Countdown:
    def __init__(self, caption: str = "", seconds: float = 0.0) -> None:
        self._caption, self._seconds, self._left_s = caption, seconds, seconds

    @property
    def running(self) -> bool:
        return self._left_s > 0

    def update(self, dt_s: float) -> None:
        self._left_s -= dt_s

    def draw(self, page: Page, car_y: float) -> None:
        """It is drawn in the half of the window that the car is not in."""
        middle = page.window.centery
        box = BOX if car_y >= middle - 40 else BOX.move_to(centery=2 * middle - BOX.centery)
        self.draw_at(page, box.midtop)

    def draw_at(self, page: Page, midtop: tuple[float, float]) -> None:
        if not self.running:
            return
        box = BOX.move_to(midtop=midtop)
        page.slab(box, ACCENT)
        page.text(self._caption.upper(), (box.x + 34, box.centery), 26, NIGHT, bold=True, width=180)
        beat = str(math.ceil(BEATS * self._left_s / self._seconds))
        page.text(beat, (box.right - 52, box.centery), 52, NIGHT, anchor="center", bold=True)


def draw_flag(page: Page, place: int, area: FRect) -> None:
    page.slab(area, ACCENT)
    for row in range(int(area.h / CHEQUER)):
        for column in range(row % 2, 3, 2):
            lean = SLANT * (area.h - (row + 1) * CHEQUER)
            top, width = area.y + row * CHEQUER, CHEQUER * (1 + SLANT)
            for left in (area.left, area.right - 3 * CHEQUER - SLANT * area.h):
                page.slab((left + lean + column * CHEQUER, top, width, CHEQUER), NIGHT)
    verdict = "YOU WIN" if place == 1 else f"{ordinal(place)} place"
    page.text(verdict, area.center, 52, NIGHT, anchor="center", bold=True, width=area.w - 190)
