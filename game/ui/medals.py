"""Medals on a page: small ones in lists, and the moment when one is won."""

import math
from collections.abc import Callable

from pygame import FRect
from pygame.typing import Point

from game.ui.cards import CARD
from game.ui.page import WIDTH, Page
from race.medals.targets import Medal, Targets
from sprites.medals import METALS, medal_picture, on_its_ribbon, rays
from sprites.palette import GREEN, MUTED, NIGHT, SLATE, TEXT, Colour, mix
from sprites.wording import lap_time

BANNER = FRect(0, 0, 440, 76)
BANNER_TOP = 44
SHOWN_S, SLIDE_S = 3.4, 0.25
LANDS_S = 0.45
"""A medal that is won swells to more than its size, and settles, in this time."""


def draw_medal(page: Page, centre: Point, width: float, medal: Medal, *, won: bool = True) -> None:
    area = FRect(0, 0, width, width).move_to(center=centre)
    page.picture((medal, "medal", won), lambda size: medal_picture(medal, size[0], won=won), area)


def draw_tally(page: Page, right: float, y: float, counts: dict[Medal, int]) -> float:
    """How many there are of each, with the best on the left. It gives where the line begins."""
    for medal, count in counts.items():
        right = page.text(str(count), (right, y), 22, anchor="midright", bold=True, grows=False).x
        draw_medal(page, (right - 21, y), 30, medal, won=bool(count))
        right -= 56
    return right


def draw_targets(
    page: Page, area: FRect, targets: Targets, held: Medal, needs: Callable[[float], str]
) -> None:
    """A line for each medal, the best at the top. The next to go for is lit."""
    pitch = area.h / len(targets.scores)
    for row, medal in enumerate(reversed(targets.medals)):
        line = FRect(area.x, area.y + row * pitch, area.w, pitch - 4)
        wanted, won, y = medal is targets.after(held), medal <= held, line.centery
        page.panel(line, mix(NIGHT, METALS[medal], 0.22) if wanted else mix(NIGHT, SLATE, 0.25), 6)
        draw_medal(page, (line.x + 22, y), min(line.h - 6, 28), medal, won=won)
        page.text(medal.label.upper(), (line.x + 44, y), 14, METALS[medal], bold=True, width=60)
        words, ink = needs(targets[medal]), TEXT if wanted else MUTED
        page.text(words, (line.x + 110, y), 17, ink, bold=wanted, width=line.w - 166)
        note, ink = ("WON", GREEN) if won else ("NEXT" * wanted, TEXT)
        page.text(note, (line.right - 12, y), 12, ink, anchor="midright", bold=True, width=40)


def draw_map_medals(page: Page, area: FRect, targets: Targets, held: Medal, note: str) -> None:
    """A map's lap times in one line, or else the `note`."""
    page.panel(area, CARD)
    page.text(note, area.center, 17, anchor="center", width=area.w - 20)
    pitch = area.w / len(targets.scores)
    for column, medal in enumerate(() if note else targets.medals):
        x, ink = area.x + column * pitch + 22, TEXT if medal is targets.after(held) else MUTED
        draw_medal(page, (x, area.centery), 24, medal, won=medal <= held)
        time = lap_time(targets[medal])
        page.text(time, (x + 17, area.centery), 16, ink, bold=True, width=pitch - 40)


def draw_award(page: Page, centre: Point, width: float, medal: Medal, age_s: float) -> None:
    """A medal that was won `age_s` ago, on its ribbon, before slowly turning rays."""
    canvas, width_px = page.canvas, round(width * page.scale)
    at = complex(*page.pixels((centre, (0, 0))).topleft)
    late = min(age_s / LANDS_S, 1.0) - 1
    size = max(1 + 2.7 * late**3 + 1.7 * late**2, 0.01)
    beams = canvas.cached(("rays", width_px), lambda: rays(round(2.9 * width_px)))
    canvas.sprite(beams, at, zoom=size, angle=0.35 * age_s % math.tau, tint=METALS[medal])
    hung = canvas.cached((medal, "ribbon", width_px), lambda: on_its_ribbon(medal, width_px))
    canvas.sprite(hung, at, zoom=size, angle=0.3 * math.exp(-2.5 * age_s) * math.sin(9 * age_s))


class MedalBanner:
    """It drops in over a race, and goes again. With no medal it tells what went wrong."""

    def __init__(self, medal: Medal, title: str, detail: str, colour: Colour | None = None) -> None:
        self._medal, self._title, self._detail = medal, title, detail
        self._colour, self.age_s = colour or METALS[medal], 0.0

    def draw(self, page: Page) -> None:
        if (hidden := 1 - min(self.age_s, SHOWN_S - self.age_s, SLIDE_S) / SLIDE_S) >= 1:
            return
        top = page.window.top + BANNER_TOP - hidden**2 * (BANNER_TOP + 2 * BANNER.h)
        area = BANNER.move_to(midtop=(WIDTH / 2, top))
        page.slab(area.inflate(8, 6), self._colour)
        page.slab(area, NIGHT)
        taken = 84 * bool(self._medal)
        x, room = area.centerx + taken / 2, area.w - 48 - taken
        title = self._title.upper()
        page.text(title, (x, top + 26), 32, self._colour, anchor="center", bold=True, width=room)
        page.text(self._detail, (x, top + 57), 17, anchor="center", width=room)
        if self._medal:
            draw_award(page, (area.x + 56, area.centery + 6), 88, self._medal, self.age_s)
