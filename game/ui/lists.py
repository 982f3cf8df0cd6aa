"""Long lists that scroll, and the rows in them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from pygame import FRect

from game.ui.menu import Cue, Menu
from game.ui.page import Hotspot, Page
from game.ui.widgets import Row, ink
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT, Colour, mix

PITCH = 36
GAP = 4
PADDING = 20
TEXT_SIZE = 17
SMALL_TEXT = 14
"""This size is for a row that is only to be read, which may take two lines."""
LOOK_AHEAD = 1
"""This many rows are kept in sight beyond the focus."""
WHEEL_ROWS = 2
LABEL: Colour = mix(MUTED, TEXT, 0.55)

T = TypeVar("T")


class HeadingRow(Row):
    """A heading never has the focus."""

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        y = area.centery + 4
        drawn = page.text(self.label.upper(), (area.x + 8, y), 14, ACCENT, bold=True)
        left = drawn.x + drawn.w * page.canvas.text_size + 12
        page.fill((left, y, max(area.right - left - 8, 0), 1), mix(SLATE, MUTED, 0.2))


def section(heading: str, rows: Iterable[Row]) -> list[Row]:
    """The rows under their heading. With no rows there is no heading."""
    listed = list(rows)
    return [HeadingRow(heading), *listed] if listed else []


class ListRow(Row):
    """A label and a note, perhaps with a mark of colour, that does something when chosen."""

    adjustable = False

    def __init__(
        self,
        label: str,
        act: Callable[[], object] | None = None,
        hint: str = "",
        *,
        note: str = "",
        note_colour: Colour = MUTED,
        marks: Sequence[Colour] = (),
    ) -> None:
        super().__init__(label, hint)
        self.act, self.note, self.note_colour, self._marks = act, note, note_colour, marks

    def confirm(self) -> None:
        if self.act:
            self.act()

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        left, y = area.x + PADDING, area.centery
        if self._marks:
            page.slab((left - 2, y - 11, 14 * len(self._marks) + 9, 22), NIGHT)
            for index, colour in enumerate(self._marks):
                page.slab((left + 1 + 14 * index, y - 9, 18, 18), colour)
            left += 14 * len(self._marks) + 16
        colour = NIGHT if lit else self.note_colour
        at = (area.right - PADDING, y)
        note = page.text(self.note, at, 15, colour, anchor="midright", width=area.w * 0.5)
        room = note.left - left - 12 * bool(self.note)
        if self.act:
            page.text(self.label, (left, y), TEXT_SIZE, ink(lit), bold=True, width=room)
            return
        first, *rest = page.wrap(self.label, SMALL_TEXT, room)
        for line, down in ((first, -7.8 * bool(rest)), (" ".join(rest), 7.8)):
            page.text(line, (left, y + down), SMALL_TEXT - 2 * bool(rest), ink(lit), width=room)


class Stepper(Row):
    """A value that left and right step through, and that may open into a list."""

    def __init__(
        self,
        label: str,
        value: str,
        hint: str,
        step: Callable[[int], object],
        act: Callable[[], object],
        swatch: Colour | None = None,
        *,
        off: bool = False,
    ) -> None:
        """A value that is `off` is greyed."""
        super().__init__(label, hint)
        self.value, self._step, self._act, self._swatch, self._off = value, step, act, swatch, off

    def confirm(self) -> None:
        self._act()

    def adjust(self, step: int) -> None:
        self._step(step)

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        box, y = FRect(area.x + area.w * 0.43, area.y, area.w * 0.57 - 16, area.h), area.centery
        room = box.x - area.x - PADDING - 4
        page.text(self.label, (area.x + PADDING, y), TEXT_SIZE, NIGHT if lit else LABEL, width=room)
        colour = MUTED if self._off and not lit else ink(lit)
        page.text(
            self.value, box.center, TEXT_SIZE, colour, anchor="center", bold=True, width=box.w - 44
        )
        if self._swatch:
            page.slab((box.x + 26, y - 11, 44, 22), NIGHT)
            page.slab((box.x + 29, y - 9, 38, 18), self._swatch)
        for step, x in ((-1, box.left + 8), (1, box.right - 8)):
            page.arrow((x, y), step, 12, NIGHT if lit else mix(SLATE, MUTED, 0.6))
            page.spot((x - 20, box.y, 40, box.h), Hotspot(click=partial(turn, step)))


def choice_row(
    label: str,
    options: Sequence[T],
    value: T,
    put: Callable[[T], object],
    show: Callable[[T], str] = str,
    hint: str = "",
    swatch: Colour | None = None,
) -> Stepper:
    """A row that steps round a few options. A value that is not among them steps to the first."""

    def step(by: int) -> None:
        if options:
            put(options[(options.index(value) + by if value in options else 0) % len(options)])

    off = value is None or value is False
    return Stepper(label, show(value), hint, step, partial(step, 1), swatch, off=off)


class ScrollingMenu(Menu):
    """A menu that scrolls, skips its headings and can have its rows replaced."""

    pitch = PITCH

    def __init__(self, rows: Sequence[Row], cue: Callable[[Cue], None], area: FRect) -> None:
        super().__init__(rows, cue)
        self._area, self._room = area, int((area.h + GAP) // self.pitch)
        self._top = 0
        self.show(rows, 0)

    def show(self, rows: Sequence[Row], focus: int) -> None:
        """The focus goes to the nearest row that can have it, by preference a later one."""
        self.rows = rows
        self.focus = min(self._stops(), key=lambda index: abs(index - focus - 0.1))
        self._highlight = self.focus
        self._follow()

    def draw_list(
        self, page: Page, *, active: bool = True, wake: Callable[[], object] = lambda: None
    ) -> None:
        """`wake` is called when the mouse comes to a row."""
        area, visible = self._area, range(self._top, min(self._top + self._room, len(self.rows)))
        page.spot(area, Hotspot(wheel=lambda notch: self._scroll(self._top - WHEEL_ROWS * notch)))
        stops = [index for index in visible if not isinstance(self.rows[index], HeadingRow)]
        for index in stops:
            page.slab(self._place(index), SLATE, 0.62)
            hover = partial(self._hover, index, wake)
            page.spot(self._place(index), Hotspot(partial(self._confirm, index), hover))
        lit = min(max(self._highlight, visible[0]), visible[-1])
        if active:
            page.slab(self._place(lit), ACCENT)
        for index in visible:
            turn = partial(self._turn, index)
            self.rows[index].draw(page, self._place(index), active and index == round(lit), turn)
        if len(self.rows) > self._room:
            self._draw_scroll_bar(page)

    def _draw_scroll_bar(self, page: Page) -> None:
        track = FRect(self._area.right + 5, self._area.y, 4, self._room * self.pitch - GAP)
        height = max(track.h * self._room / len(self.rows), 24)
        top = track.y + (track.h - height) * self._top / (len(self.rows) - self._room)
        page.panel(track, SLATE)
        page.panel((track.x, top, track.w, height), MUTED)
        for y, pages in ((track.y, -1), (top + height / 2, 1)):
            reach = top + height / 2 - y if pages < 0 else track.bottom - y
            turn_page = partial(self._scroll, self._top + pages * (self._room - 1))
            page.spot((track.x - 5, y, 14, reach), Hotspot(click=turn_page))

    def _place(self, index: float) -> FRect:
        top = self._area.y + (index - self._top) * self.pitch
        return self._area.move_to(y=top, height=self.pitch - GAP)

    def _stops(self) -> list[int]:
        return [index for index, row in enumerate(self.rows) if not isinstance(row, HeadingRow)]

    def _hover(self, index: int, wake: Callable[[], object]) -> None:
        wake()
        self._focus_on(index)

    def _move(self, step: int) -> None:
        stops = self._stops()
        index = stops[(stops.index(self.focus) + step) % len(stops)]
        if (index - self.focus) * step < 0:
            self._highlight = index
        self._focus_on(index)
        self._follow()

    def _follow(self) -> None:
        lowest = self.focus + LOOK_AHEAD + 1 - self._room
        self._scroll(min(max(self._top, lowest), self.focus - LOOK_AHEAD))

    def _scroll(self, top: int) -> None:
        self._top = max(min(top, len(self.rows) - self._room), 0)
        in_sight = [index for index in self._stops() if 0 <= index - self._top < self._room]
        self.focus = min(in_sight, key=lambda index: abs(index - self.focus))


class FileList(ScrollingMenu):
    """The mouse may cross it on the way to Delete, so a first click picks and a second opens."""

    pitch = 66

    def _hover(self, index: int, wake: Callable[[], object]) -> None:
        wake()

    def _confirm(self, index: int) -> None:
        if index == self.focus:
            super()._confirm(index)
        else:
            self._focus_on(index)
