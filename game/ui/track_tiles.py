"""Tracks as small tiles. Each is sketched from its file alone, so a page of them opens at once."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.tracks.track_list import TrackList
from game.ui.grid_menu import GridMenu
from game.ui.menu import Cue
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.widgets import Button
from maps.catalogue import MapSummary
from maps.theme import Theme
from rules.cars.car_class import CarClass
from sprites.palette import ACCENT, MUTED, NIGHT, RED, SLATE, Colour, mix
from sprites.track.outline import sketch
from store.errors import FileError

COLUMNS, LINES, GAP = 6, 4, 10
FIRST_TILE = FRect(MARGIN, 120, (WIDTH - 2 * MARGIN + GAP) / COLUMNS - GAP, 104)
CAPTION_Y = FIRST_TILE.top + LINES * (FIRST_TILE.h + GAP) + 16
TITLE_HEIGHT = 26
CLASS_NAMES = {CarClass.F1: "F1", CarClass.DUEL: "Duellists", CarClass.OFFROAD: "Off-road"}
TINTS: dict[Theme | None, Colour] = {
    None: SLATE,
    Theme.PARK: (52, 104, 58),
    Theme.DESERT: (158, 100, 56),
    Theme.SNOW: (104, 130, 164),
    Theme.CITY: (74, 70, 100),
    Theme.COAST: (32, 116, 134),
    Theme.AUTUMN: (136, 68, 40),
}


def draw_tile(
    page: Page, area: FRect, summary: MapSummary | FileError, badge: str = "", title: str = ""
) -> None:
    """The lap on its theme's colour, over its own title or the one that is given."""
    page.panel(area, mix(NIGHT, SLATE, 0.7))
    view = FRect(area.x + 3, area.y + 3, area.w - 6, area.h - TITLE_HEIGHT - 3)
    if isinstance(summary, FileError):
        page.panel(view, mix(NIGHT, RED, 0.3), 8)
    else:
        page.panel(view, TINTS[summary.theme], 8)
        page.picture(summary, partial(sketch, summary.lap), view.inflate(-20, -6))
        title = title or summary.title
    at = area.centerx, area.bottom - TITLE_HEIGHT / 2
    page.text(title, at, 15, anchor="center", bold=True, width=area.w - 12, grows=False)
    if badge:
        tag = FRect(view.x + 3, view.y + 3, page.measure(badge, 15, bold=True) + 14, 22)
        page.panel(tag, ACCENT, 6)
        page.text(badge, tag.center, 15, NIGHT, anchor="center", bold=True, grows=False)


class _Tile(Button):
    def __init__(self, grid: "TrackGrid", name: str) -> None:
        super().__init__(name, partial(grid.choose, name))
        self.id, self._badge, self.summary = name, grid.badge, grid.tracks.summary(name)

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        unreadable = isinstance(self.summary, FileError)
        draw_tile(page, area, self.summary, self._badge(self.id), self.label * unreadable)


class TrackGrid(GridMenu):
    """Every track on offer, a page at a time. A row's id is its track's name."""

    rows: Sequence[_Tile]

    def __init__(
        self,
        tracks: TrackList,
        cue: Callable[[Cue], None],
        name: str,
        choose: Callable[[str], object],
        badge: Callable[[str], str] = lambda _: "",
    ) -> None:
        """It opens on the track of that `name`."""
        tracks.refresh()
        self.tracks, self.choose, self.badge = tracks, choose, badge
        names, each = tracks.names, COLUMNS * LINES
        self._pages = [names[first : first + each] for first in range(0, len(names), each)]
        self._page, focus = divmod(names.index(tracks.or_first(name)), each)
        turn = self._turn_to_page if len(self._pages) > 1 else None
        super().__init__(self._tiles(), cue, COLUMNS, focus, turn)

    def draw_with_caption(self, page: Page) -> None:
        self.draw_tiles(page, FIRST_TILE, GAP)
        if isinstance(summary := self.rows[self.focus].summary, FileError):
            facts, about = "Cannot be read", summary.brief
        else:
            kind = "Hex map" if summary.kind == "hex" else "Circuit"
            facts, about = f"{kind}, {CLASS_NAMES[summary.usual_class]}", summary.about
        left = page.text(facts, (MARGIN, CAPTION_Y), 17, ACCENT, bold=True, grows=False).right + 16
        page.text(about, (left, CAPTION_Y), 17, MUTED, width=WIDTH - MARGIN - 110 - left)
        if len(self._pages) > 1:
            number, at = f"Page {self._page + 1} of {len(self._pages)}", (WIDTH - MARGIN, CAPTION_Y)
            page.text(number, at, 15, MUTED, anchor="midright", width=100)

    def _tiles(self) -> list[_Tile]:
        return [_Tile(self, name) for name in self._pages[self._page]]

    def _turn_to_page(self, step: int) -> None:
        self._page = (self._page + step) % len(self._pages)
        self.rows = self._tiles()
        self.focus = 0 if step > 0 else len(self.rows) - 1
        self._cue("move")
