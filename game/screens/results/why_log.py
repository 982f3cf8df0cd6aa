"""The log that says why each hit, miss, collision and spin came about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

import pygame
from pygame import FRect

from game.input.actions import Action, Press
from game.shell import Screen, Shell
from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, draw_prompts, for_press
from game.ui.widgets import draw_tabs
from race.setup import Setup
from rules.events import Event
from sprites import vector
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT, mix
from sprites.why import account, incidents
from sprites.wording import lap_time

BODY = FRect(MARGIN, 124, WIDTH - 2 * MARGIN - 16, 525)
PITCH = 25
ROWS = int(BODY.h / PITCH)
ROWS_PER_STEP = 3
TEXT_X, DETAIL_X = 104, 124
DIE, MOST_DICE = 21, 8
TEXT_WIDTH = BODY.w - DETAIL_X - MOST_DICE * (DIE + 3) - 16
HEADLINE_SIZE, DETAIL_SIZE = 18, 16
EMPTY = "Nothing to explain yet: no shot, collision or roll of the dice."
_PIPS = {1: (0j,), 2: (1 - 1j,), 3: (0j, 1 - 1j), 4: (1 - 1j, 1 + 1j)}
_PIPS |= {5: (0j, *_PIPS[4]), 6: (1 + 0j, *_PIPS[4])}
"""Each pip has a twin across the middle."""


@dataclass(frozen=True)
class _Row:
    incident: int
    text: str
    headline: bool = False
    time: str = ""
    """An incident's first row has it."""
    dice: tuple[int, ...] = ()


class WhyScreen(Screen):
    """The newest incident is at the top. It knows nothing but the entrants and the events."""

    def __init__(
        self,
        shell: Shell,
        setup: Setup,
        events: Sequence[Event],
        car: int,
        *,
        everyone: bool = False,
    ) -> None:
        super().__init__(shell)
        self._names = [entrant.driver for entrant in setup.entrants]
        self._all, self._car = incidents(events)[::-1], car
        scaled = f". Parts lose {setup.rules.damage:.0%} of the points that they take"
        self._note = "Newest first" + scaled * (setup.rules.damage != 1)
        self._show(everyone)

    def press(self, press: Press) -> None:
        if prompt := for_press(self._prompts(), press):
            prompt.run()

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 226))
        page.heading("Why?", self._note)
        page.spot(page.window, Hotspot(wheel=lambda notch: self._scroll(-notch)))
        draw_tabs(page, (self._names[self._car], "All cars"), self._everyone, self._show)
        rows = self._rows_in_view(page)
        for place, row in enumerate(rows):
            _draw_row(page, FRect(BODY.x, BODY.y + place * PITCH, BODY.w, PITCH), row)
        if not rows:
            page.text(EMPTY, BODY.center, 20, MUTED, anchor="center")
        elif len(self._rows) > ROWS:
            first, last = rows[0].incident, rows[-1].incident + 1
            height = max(BODY.h * (last - first) / len(self._shown), 16)
            top = BODY.y + (BODY.h - height) * first / max(len(self._shown) - last + first, 1)
            page.panel((BODY.right + 10, top, 6, round(height)), MUTED)
        draw_prompts(page, self._prompts())

    def _prompts(self) -> list[Prompt]:
        return [
            Prompt("Scroll", (Action.UP, Action.DOWN), step=self._scroll),
            Prompt("One car or all", (Action.LEFT, Action.RIGHT), self._switch),
            Prompt("Close", (Action.BACK,), self.back),
            Prompt("", (Action.WHY, Action.PAUSE), self.back),
        ]

    def _show(self, everyone: int) -> None:
        self._everyone, self._top = everyone, 0
        self._shown = [
            each for each in self._all if everyone or not each.cars or self._car in each.cars
        ]
        self._rows: list[_Row] = []
        self._unread: Iterator[_Row] | None = None

    def _switch(self) -> None:
        self.shell.sound.menu("move")
        self._show(not self._everyone)

    def _scroll(self, steps: int) -> None:
        self._top = max(self._top + steps * ROWS_PER_STEP, 0)

    def _rows_in_view(self, page: Page) -> list[_Row]:
        """A long race has thousands, so they are worded only as they are scrolled to."""
        self._unread = self._unread or self._worded(page)
        self._rows += islice(self._unread, max(self._top + ROWS + 1 - len(self._rows), 0))
        self._top = max(min(self._top, len(self._rows) - ROWS), 0)
        return self._rows[self._top : self._top + ROWS]

    def _worded(self, page: Page) -> Iterator[_Row]:
        for index, incident in enumerate(self._shown):
            time = lap_time(incident.time_s)[:-2]
            for event in incident.events:
                told = account(event, self._names)
                yield _Row(index, told.headline, True, time, told.dice)
                time = ""
                for detail in told.details:
                    lines = page.wrap(detail, DETAIL_SIZE, TEXT_WIDTH)
                    yield from (_Row(index, line) for line in lines)


def _draw_row(page: Page, area: FRect, row: _Row) -> None:
    y = area.centery
    if row.time:
        page.fill((area.x, area.y, area.w, 1), mix(SLATE, MUTED, 0.25))
        page.text(row.time, (area.x + TEXT_X - 24, y), 16, ACCENT, anchor="midright", bold=True)
    if row.headline:
        ink = ACCENT if row.time else TEXT
        page.text(row.text, (area.x + TEXT_X, y), HEADLINE_SIZE, ink, bold=True, width=TEXT_WIDTH)
    else:
        ink = mix(MUTED, TEXT, 0.4)
        page.text(row.text, (area.x + DETAIL_X, y), DETAIL_SIZE, ink, width=TEXT_WIDTH + 16)
    for place, pips in enumerate(reversed(row.dice if len(row.dice) <= MOST_DICE else ()), 1):
        spot = (area.right - place * (DIE + 3), y - DIE / 2 + 1, DIE, DIE)
        page.picture(("die", pips), partial(die_picture, pips), spot)


def die_picture(pips: int, size: tuple[int, int]) -> pygame.Surface:
    spots = [side * 5 * at for at in _PIPS[pips] for side in (1, -1)]
    face = "".join(vector.disc(spot.real, spot.imag, 2, NIGHT) for spot in spots)
    return vector.render(vector.box(-10, -10, 20, 20, TEXT, 4) + face, (20, 20), size[0] / 20)
