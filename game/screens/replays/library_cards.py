"""How the library shows one replay: as a row, and as a card."""

import time
from collections.abc import Callable
from io import BytesIO

import pygame
from pygame import FRect

from game.destinations import TABLETOP_GAMES
from game.ui.cards import CARD
from game.ui.page import Page
from game.ui.widgets import Button, ink
from maps.course import MAX_LAPS
from race.lapchart.state import MODE as LAP_CHART
from race.replay import format as fmt
from race.replay.library import LibraryEntry, ReplaySummary
from rules.weather import TimeOfDay
from sprites import vector
from sprites.canvas import rounded
from sprites.palette import ACCENT, AMBER, GREEN, MUTED, NIGHT, RED, WHITE, mix
from sprites.wording import counted, lap_time, ordinal
from store.errors import FileError
from store.files import MEGABYTE

LAWN, ROAD, VERGE = (62, 112, 68), (58, 62, 72), (226, 228, 230)
THUMBNAIL = (96, 54)
PICTURE_HEIGHT = 244
INSET_HEIGHT, LEAST_INSET = 36, 0.36
"""`LEAST_INSET` is a share of the picture's height."""


class ReplayRow(Button):
    def __init__(
        self,
        entry: LibraryEntry,
        read: Callable[[LibraryEntry], ReplaySummary | FileError],
        play: Callable[[], object],
    ) -> None:
        super().__init__(entry.name, play)
        self._entry, self._read = entry, read

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        entry, card = self._entry, self._read(self._entry)
        picture = FRect(area.x + 18, area.centery - THUMBNAIL[1] / 2, *THUMBNAIL)
        _draw_picture(page, picture, entry, card)
        left, right, faint = picture.right + 14, area.right - 24, NIGHT if lit else MUTED
        page.text(entry.name, (left, area.y + 21), 19, ink(lit), bold=True, width=right - left - 70)
        page.text(_facts(card), (left, area.y + 45), 15, faint, width=right - left - 70)
        state = (
            ("BROKEN", RED) if isinstance(card, FileError) else ("CUT OFF" * card.cut_off, AMBER)
        )
        for (word, colour), down in ((("KEPT" * entry.kept, GREEN), 21), (state, 45)):
            at = (right, area.y + down)
            page.text(word, at, 13, NIGHT if lit else colour, anchor="midright", bold=True)


def date_and_time(since_1970_s: float) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(since_1970_s))


def draw_card(
    page: Page, area: FRect, entry: LibraryEntry, card: ReplaySummary | FileError
) -> None:
    page.panel(area, CARD)
    picture = FRect(area.x + 6, area.y + 6, area.w - 12, PICTURE_HEIGHT)
    _draw_picture(page, picture, entry, card)
    left, top, room = area.x + 18, picture.bottom, area.w - 36
    if isinstance(card, FileError):
        page.text("This replay cannot be played", (left, top + 22), 22, RED, bold=True)
        page.paragraph(card.brief, (left, top + 40, room, area.bottom - top - 42), 15)
        return
    page.text(_outcome(card), (left, top + 22), 22, bold=True, width=room)
    written = date_and_time(entry.written_s)
    size_mb = max(entry.size / MEGABYTE, 0.1)
    page.text(f"{written}, {size_mb:.1f} MB", (left, top + 49), 15, MUTED, width=room)
    note = "Kept until you delete it." if entry.kept else "Not kept: the oldest make way for new."
    if card.cut_off:
        note = "Cut off: it plays as far as it is whole."
    page.text(note, (left, top + 70), 15, AMBER if card.cut_off else MUTED, width=room)


def _facts(card: ReplaySummary | FileError) -> str:
    if isinstance(card, FileError):
        return card.cause
    head, cars = card.head, len(card.results)
    place = head.title if head.time is TimeOfDay.DAY else f"{head.title} at {head.time}"
    if head.mode != fmt.REAL_TIME:
        game = TABLETOP_GAMES[head.mode].title if head.mode in TABLETOP_GAMES else head.mode
        step = "lap" if head.mode == LAP_CHART else "turn"
        return f"{game}, {place}, {counted(card.seconds, step)}"
    if _is_trial(card):
        return f"{place}, time trial, {lap_time(card.seconds)[:-4]}"
    laps = counted(head.laps or 0, "lap")
    return f"{place}, {laps}, {counted(cars, 'car')}, {lap_time(card.seconds)[:-4]}"


def _is_trial(card: ReplaySummary) -> bool:
    return len(card.results) == 1 and card.head.laps == MAX_LAPS


def _outcome(card: ReplaySummary) -> str:
    """A result is plain data from anywhere, so no key can be counted on."""
    if not card.results:
        return card.head.title
    first = card.results[0]
    if _is_trial(card):
        best_s = first.get("best_lap")
        return f"Best lap {lap_time(best_s)}" if isinstance(best_s, float) else "No whole lap"
    verb = "won" if first.get("status") == "finished" else "led"
    words = f"{first['driver']} {verb}" if "driver" in first else card.head.title
    people = [at for at, each in enumerate(card.results, 1) if each.get("ai", "") is None]
    if people in ([], [1]):
        return words
    return f"{words}; you were {', '.join(map(ordinal, people))}"


def _draw_picture(
    page: Page, area: FRect, entry: LibraryEntry, card: ReplaySummary | FileError
) -> None:
    if isinstance(card, FileError):
        page.panel(area, mix(NIGHT, RED, 0.18), 6)
        page.text("!", area.center, area.h * 0.5, RED, anchor="center", bold=True)
        return

    share = max(INSET_HEIGHT / area.h, LEAST_INSET)

    def paint(size: tuple[int, int]) -> pygame.Surface:
        picture = rounded(size, WHITE, round(6 * page.scale))
        picture.blit(_scene(card, size, share), special_flags=pygame.BLEND_RGB_MIN)
        return picture

    page.picture(entry, paint, area)


def _scene(card: ReplaySummary, size: tuple[int, int], share: float) -> pygame.Surface:
    """One stretch of road looks much like another, so the track's shape goes in a corner."""
    still = _still(card, size)
    if still is None:
        return track_plan(card.head, size)
    if card.head.outline:
        inset = track_plan(card.head, (round(size[1] * share * 1.3), round(size[1] * share)))
        still.blit(inset, inset.get_rect(bottomright=size))
    return still


def _still(card: ReplaySummary, size: tuple[int, int]) -> pygame.Surface | None:
    """The recording's own picture, cropped to fill the size."""
    try:
        still = pygame.image.load(BytesIO(card.picture or b""), "still.png")
    except pygame.error:
        return None
    solid = pygame.Surface(still.size, 0, 32)
    solid.blit(still)
    crop = pygame.Rect((0, 0), size).fit(solid.get_rect())
    return pygame.transform.smoothscale(solid.subsurface(crop), size) if crop else None


def track_plan(head: fmt.Head, size: tuple[int, int]) -> pygame.Surface:
    plan = pygame.Surface(size, 0, 32)
    plan.fill(LAWN)
    if len(head.outline) > 2:
        lap = vector.centred(head.points, (0.8 * size[0], 0.8 * size[1]))
        path, width = vector.through(lap) + "Z", size[1] ** 0.6 / 3
        start = vector.disc(lap[0].real, lap[0].imag, width * 0.8, ACCENT)
        shapes = vector.line(path, VERGE, width + 2.5) + vector.line(path, ROAD, width)
        plan.blit(vector.render(shapes + start, size, 1))
    return plan
