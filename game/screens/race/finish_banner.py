"""The chequered banner that tells a person where they came."""

from pygame import FRect

from game.ui.art import SLANT
from game.ui.page import WIDTH, Page
from sprites.palette import ACCENT, NIGHT
from sprites.wording import ordinal

FLAG = FRect(WIDTH / 2 - 230, 104, 460, 96)
CHEQUER = 24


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
