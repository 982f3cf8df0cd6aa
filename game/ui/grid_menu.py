"""A menu whose rows are tiles, laid out in lines."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.input.actions import Action, Press
from game.ui.menu import Cue, Menu
from game.ui.page import Hotspot, Page
from game.ui.widgets import Row
from sprites.palette import ACCENT

OUTLINE = 4


class GridMenu(Menu):
    def __init__(
        self,
        rows: Sequence[Row],
        cue: Callable[[Cue], None],
        columns: int,
        focus: int = 0,
        turn_page: Callable[[int], object] | None = None,
    ) -> None:
        """`turn_page` is given -1 or 1 when the focus would leave the first line or the last."""
        super().__init__(rows, cue, focus, (Action.LEFT, Action.RIGHT))
        self._columns, self._turn_page = columns, turn_page

    def press(self, press: Press) -> None:
        if press & {Action.UP, Action.DOWN}:
            self._move(self._columns * (-1 if Action.UP in press else 1))
        else:
            super().press(press)

    def draw_tiles(self, page: Page, first: FRect, gap: float) -> None:
        page.spot(page.window, Hotspot(wheel=lambda notch: self._move(-notch)))
        for index, row in enumerate(self.rows):
            line, column = divmod(index, self._columns)
            place = first.move(column * (first.w + gap), line * (first.h + gap))
            if index == self.focus:
                page.panel(place.inflate(2 * OUTLINE, 2 * OUTLINE), ACCENT, 10 + OUTLINE)
            page.spot(place, Hotspot(partial(self._confirm, index), partial(self._focus_on, index)))
            row.draw(page, place, index == self.focus, partial(self._turn, index))

    def _move(self, step: int) -> None:
        index, last = self.focus + step, len(self.rows) - 1
        if step > 1 and index // self._columns == last // self._columns:
            index = min(index, last)
        if 0 <= index <= last or not self._turn_page:
            self._focus_on(index % len(self.rows))
        else:
            self._turn_page(1 if step > 0 else -1)
