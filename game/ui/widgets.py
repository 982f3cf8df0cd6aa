"""The rows that a menu is made of."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, Self, TypeVar

from pygame import FRect

from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT, Colour, mix

PADDING = 24
TEXT_SHARE = 0.46
"""The size of a row's text, as a share of its height."""
TIGHT_TEXT_SHARE, READABLE_TEXT = 0.6, 14.5
VALUE_SHARE = 0.56
"""A row's value takes this share of its width."""

LAST_TAB = FRect(WIDTH - MARGIN - 160, 58, 160, 36)

T = TypeVar("T")


class Row:
    adjustable = True

    id = ""
    """It is how code and tests find the row, whatever its label says."""

    def __init__(self, label: str, hint: str = "") -> None:
        self.label = label
        self.hint = hint

    def known_as(self, id: str) -> Self:
        self.id = id
        return self

    @property
    def confirm_label(self) -> str:
        """What Confirm does to an adjustable row, if that is not to adjust it."""
        return ""

    def confirm(self) -> None:
        self.adjust(1)

    def adjust(self, step: int) -> None:
        """Left is -1 and right is 1."""

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        """`turn` is `adjust` with the menu's sound, for the mouse."""
        room = area.w * (1 - VALUE_SHARE) - PADDING
        at, size = (area.x + PADDING, area.centery), _text_size(area)
        page.text(self.label, at, size, NIGHT if lit else mix(MUTED, TEXT, 0.5), width=room)


class Button(Row):
    adjustable = False

    def __init__(self, label: str, act: Callable[[], object], hint: str = "") -> None:
        super().__init__(label, hint)
        self._act = act

    def confirm(self) -> None:
        self._act()

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        at, size = (area.x + PADDING, area.centery), _text_size(area)
        page.text(self.label.upper(), at, size, ink(lit), bold=True, width=area.w - 3 * PADDING)
        if lit:
            page.arrow((area.right - PADDING - 4, area.centery), 1, size * 0.7, NIGHT)


class Choice(Row, Generic[T]):
    """One of a list of values, going round at the ends."""

    def __init__(
        self,
        label: str,
        options: Callable[[], Sequence[T]],
        get: Callable[[], T],
        put: Callable[[T], object],
        *,
        show: Callable[[T], str] = str,
        hint: str = "",
    ) -> None:
        super().__init__(label, hint)
        self._options, self._get, self._put, self._show = options, get, put, show

    def adjust(self, step: int) -> None:
        options, value = self._options(), self._get()
        index = options.index(value) + step if value in options else 0
        self._put(options[index % len(options)])

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        super().draw(page, area, lit, turn)
        box, size = value_box(area), _text_size(area)
        shown = self._show(self._get())
        colour = ink(lit) if lit or self.adjustable else MUTED
        page.text(shown, box.center, size, colour, anchor="center", bold=True, width=box.w - 48)
        if not self.adjustable:
            return
        page.spot(area, Hotspot(wheel=turn))
        for step, x in ((-1, box.left + 8), (1, box.right - 8)):
            page.arrow((x, box.centery), step, 13, NIGHT if lit else MUTED)
            page.spot((x - 28, box.y, 56, box.h), Hotspot(click=partial(turn, step)))


class Slider(Row):
    """A share, shown as a percentage."""

    STEP = 0.05

    def __init__(
        self,
        label: str,
        span: tuple[float, float],
        get: Callable[[], float],
        put: Callable[[float], object],
        hint: str = "",
    ) -> None:
        super().__init__(label, hint)
        (self._low, self._high), self._get, self._put = span, get, put

    def confirm(self) -> None:
        """A click beside the bar must not move it."""

    def adjust(self, step: int) -> None:
        self._set(self._get() + step * self.STEP)

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        super().draw(page, area, lit, turn)
        box, size, span = value_box(area), _text_size(area), self._high - self._low
        page.text(f"{self._get():.0%}", box.midright, size, ink(lit), anchor="midright", bold=True)
        bar = FRect(box.x + 4, box.centery - 3, box.w - 76, 6)
        filled = bar.w * (self._get() - self._low) / span
        page.panel(bar, mix(ACCENT, NIGHT, 0.3) if lit else mix(SLATE, MUTED, 0.2))
        page.panel((bar.x, bar.y, filled, bar.h), NIGHT if lit else ACCENT)
        page.panel((bar.x + filled - 8, bar.centery - 8, 16, 16), ink(lit))
        page.spot(area, Hotspot(wheel=turn))
        grip = (bar.x, box.y, bar.w, box.h)
        page.spot(grip, Hotspot(drag=lambda share: self._set(self._low + share * span)))

    def _set(self, value: float) -> None:
        snapped = min(max(round(round(value / self.STEP) * self.STEP, 2), self._low), self._high)
        if snapped != self._get():
            self._put(snapped)


def draw_tabs(page: Page, titles: Sequence[str], shown: int, show: Callable[[int], object]) -> None:
    """Tabs stand at the right of the page's heading."""
    for index, title in enumerate(titles):
        area, lit = LAST_TAB.move((index + 1 - len(titles)) * LAST_TAB.w, 0), index == shown
        page.slab(area, ACCENT if lit else SLATE)
        page.text(title, area.center, 18, ink(lit), anchor="center", bold=True, width=area.w - 24)
        page.spot(area, Hotspot(click=partial(show, index)))


def ink(lit: bool) -> Colour:
    return NIGHT if lit else TEXT


def value_box(area: FRect) -> FRect:
    width = area.w * VALUE_SHARE - PADDING
    return FRect(area.right - PADDING - width, area.y, width, area.h)


def _text_size(area: FRect) -> float:
    """In rows that have closed up, the text takes more of the height."""
    return max(area.h * TEXT_SHARE, min(area.h * TIGHT_TEXT_SHARE, READABLE_TEXT))
