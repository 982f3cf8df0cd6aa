"""The Tour's pictures: the kinds' signs, a rival's portrait, and the way to the next unlock."""

from collections.abc import Sequence
from functools import cache

import pygame
from pygame import FRect
from pygame.typing import Point

from game.profile.tour import TourProgress
from game.screens.career.pictures import draw_helmet
from game.screens.tour.wording import unlock_name
from game.ui.cards import CARD, draw_portrait
from game.ui.page import Page
from race.tour.catalogue import TIERS, Prize, Unlock, unlocks
from race.tour.event import Rival
from race.tour.kinds import EventKind
from rules.cars.catalogue import shipped_specs
from rules.cars.design import Paint
from rules.cars.spec import CarSpec, colour_of
from sprites import vector
from sprites.medals import rays
from sprites.palette import ACCENT, AMBER, CYAN, GREEN, MUTED, NIGHT, PURPLE, RED, TEXT, Colour, mix
from sprites.wording import counted

TIER_COLOURS = (GREEN, CYAN, (110, 150, 255), PURPLE, (255, 110, 120), ACCENT)
SIGNS: dict[EventKind, tuple[Colour, str]] = {
    EventKind.RACE: (TEXT, "M-6 9V-8H8L5 -3L8 2H-6"),
    EventKind.TIME_TRIAL: (CYAN, "M0 -6A7.5 7.5 0 1 0 0.1 -6M0 2L3 -1M-2 -9.5H2"),
    EventKind.ELIMINATION: ((255, 110, 120), "M-6 -6L6 6M6 -6L-6 6"),
    EventKind.OVERTAKING: (GREEN, "M-7 -6L-1 0L-7 6M1 -6L7 0L1 6"),
    EventKind.DRIFT: (AMBER, "M-8 7C8 6 -10 -5 3 -8M-2 9C14 6 -3 -2 9 -6"),
    EventKind.SURVIVAL: (mix(RED, TEXT, 0.2), "M0 -8L7 -5Q7 5 0 9Q-7 5 -7 -5Z"),
    EventKind.DUEL: (ACCENT, "M-7 7L7 -7M7 7L-7 -7M-7 2L-2 7M7 2L2 7"),
    EventKind.PIT: ((110, 150, 255), "M-4 8V-8H1A4.5 4.5 0 0 1 1 1H-4"),
    EventKind.WEATHER: ((130, 200, 255), "M0 -9L5.5 0A6 6 0 1 1 -5.5 0Z"),
    EventKind.PUZZLE: (PURPLE, "M-4.5 -4A4.5 4.5 0 1 1 1.5 0Q0 1 0 3M0 8V8.1"),
}
"""Each kind's colour, and the line that is drawn on its disc."""
_SHACKLE = "M-5 -1V-5A5 5 0 0 1 5 -5V-1"


@cache
def show_car() -> CarSpec:
    """The car on which liveries are shown."""
    return shipped_specs("f1")[0]


def draw_sign(page: Page, centre: Point, width: float, kind: EventKind) -> None:
    colour, outline = SIGNS[kind]
    disc = vector.disc(0, 0, 16, NIGHT) + vector.disc(0, 0, 14, colour)
    _draw_shapes(page, centre, width, disc + vector.line(outline, NIGHT, 2.6))


def draw_padlock(page: Page, centre: Point, width: float, colour: Colour = MUTED) -> None:
    body = vector.box(-9, -2, 18, 14, colour, 2.5) + vector.disc(0, 5, 2.2, NIGHT)
    _draw_shapes(page, centre, width, vector.line(_SHACKLE, colour, 3) + body)


def draw_rival(page: Page, area: FRect, rival: Rival) -> None:
    """Their helmet, before rays of their own colour."""
    paint = Paint(rival.colours.body, rival.colours.trim) if rival.colours else Paint()
    page.panel(area, mix(NIGHT, colour_of(paint.trim), 0.35), 7)
    side = min(area.size)
    square = FRect(0, 0, side, side).move_to(center=area.center)

    def beams(size: tuple[int, int]) -> pygame.Surface:
        picture = rays(round(1.5 * max(size)))
        return picture.subsurface(
            pygame.Rect((0, 0), size).move_to(center=picture.get_rect().center)
        )

    page.picture("rival's rays", beams, area, colour_of(paint.body), 0.8)
    draw_helmet(page, square.inflate(-0.14 * side, -0.14 * side), "driver", paint)


def draw_quote(page: Page, area: FRect, rival: Rival, words: str) -> None:
    draw_rival(page, face := area.move_to(width=area.h), rival)
    left, room = face.right + 14, area.right - face.right - 20
    page.text((rival.name or "").upper(), (left, area.y + 11), 13, ACCENT, bold=True, width=room)
    page.paragraph(
        f"“{words}”", (left, area.y + 21, room, area.h - 20), 18 if room > 400 else 15, TEXT
    )


def draw_next_unlock(page: Page, area: FRect, progress: TourProgress, points: float) -> None:
    """The bar stands at `points`, which may be on their way up to those of the `progress`."""
    page.panel(area, CARD)
    if (unlock := progress.next_unlock) is None:
        words = "Every tier is open, and every livery for points is yours"
        page.text(words, area.center, 18, ACCENT, anchor="center", bold=True, width=area.w - 40)
        return
    left, right, y = _draw_unlock(page, area, unlock), area.right - 22, area.centery - 11
    more = f"{counted(unlock.points - progress.points, 'more point')}"
    note = page.text(more, (right, y), 17, ACCENT, anchor="midright", bold=True, width=140)
    page.text(f"Next: {unlock_name(unlock)}", (left, y), 17, bold=True, width=note.x - left - 12)
    since = max(each.points for each in unlocks() if each.points <= progress.points)
    share = max(points - since, 0) / (unlock.points - since)
    page.panel(bar := FRect(left, y + 20, right - left, 9), NIGHT, 4)
    page.panel(bar.move_to(width=max(bar.w * share, bar.h)), ACCENT, 4)


def draw_unlocked(page: Page, area: FRect, won: Sequence[Unlock]) -> None:
    page.panel(area, mix(NIGHT, GREEN, 0.22))
    left, names = _draw_unlock(page, area, won[-1]), ". ".join(map(unlock_name, won))
    page.text("UNLOCKED", (left, area.centery - 14), 13, GREEN, bold=True)
    page.text(names, (left, area.centery + 10), 21, bold=True, width=area.right - left - 20)


def _draw_unlock(page: Page, area: FRect, unlock: Unlock) -> float:
    """Its picture is at the left. It gives where the words may begin."""
    stage = FRect(area.x + 16, area.centery - 26, 96, 52)
    if isinstance(unlock, Prize):
        draw_portrait(page, stage, show_car(), unlock.livery)
    else:
        number = TIERS.index(unlock)
        page.slab(stage.inflate(-8, -16), TIER_COLOURS[number])
        page.text(
            f"TIER {number + 1}", stage.center, 19, NIGHT, anchor="center", bold=True, width=72
        )
    return stage.right + 18


def _draw_shapes(page: Page, centre: Point, width: float, shapes: str) -> None:
    area = FRect(0, 0, width, width).move_to(center=centre)
    page.picture(shapes, lambda size: vector.render(shapes, (32, 32), size[0] / 32), area)
