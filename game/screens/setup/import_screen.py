"""Makes a track of a file that was dropped on the window, says what it did, and offers a race."""

import itertools
import os
from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from pygame import FRect, Surface

from game.background import in_background
from game.destinations import Place
from game.screens.screen import MenuScreen
from game.screens.setup.race_setup import RaceSetupScreen
from game.screens.setup.sharing import share
from game.shell import Shell
from game.tracks.map_watcher import Track
from game.ui import cards
from game.ui.lists import ListRow, ScrollingMenu
from game.ui.menu import Menu
from game.ui.page import LINE_SPACING, MARGIN, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button
from maps.catalogue import known_maps, own_folder
from maps.course import Course
from maps.importing.choosing import Ambiguous, Choice
from maps.importing.convert import Imported, import_map
from maps.importing.options import ImportOptions, title_from
from maps.starters.write import write_for_tiled
from maps.tiled.mending.attributes import MOST_MB
from sprites import vector
from sprites.palette import ACCENT, MUTED, NIGHT, TEXT
from store.errors import FileError, read_or_error
from store.files import read_bytes
from store.names import plain

FIRST_ROW = FRect(MARGIN, 128, 440, 40)
ROW_PITCH = 46j
CHOICES = FRect(MARGIN, 164, 440, 476)
CARD = FRect(544, 128, 672, 512)
NOTE_SIZES = (17, 15, 13)
NOTE_GAP = 8
OUTLINE_POINTS = 2000


class ImportScreen(MenuScreen):
    def __init__(self, shell: Shell, source: Path) -> None:
        super().__init__(shell)
        self._source = source
        self._choices: Sequence[Choice] = ()
        self._notes: list[str] = []
        self._track: Track | None = None
        self._trouble: FileError | None = None
        self._work: Future[Imported | FileError] | None = None
        self._start(None)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        if self._work and self._work.done():
            outcome, self._work = self._work.result(), None
            if isinstance(outcome, Ambiguous):
                self._ask(outcome.choices)
            elif isinstance(outcome, FileError):
                self._fail(outcome)
            else:
                try:
                    self._keep(outcome)
                except FileError as error:
                    self._fail(error)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 240))
        page.heading("New track", self._source.name)
        if isinstance(self.menu, ScrollingMenu):
            page.text("This file has several laps. Which one?", (MARGIN, FIRST_ROW.y + 12), 19)
            self.menu.draw_list(page)
            _draw_lap(page, self._choices[self.menu.focus])
        else:
            self.menu.draw(page, FIRST_ROW, ROW_PITCH)
            self._draw_notes(page)
            self._draw_card(page)
        draw_prompts(page, self.prompts())

    def _start(self, line: str | None) -> None:
        read = partial(import_map, options=ImportOptions(line=line))
        self._work = in_background(partial(read_or_error, read, self._source))
        self._show([], "Cancel")

    def _show(self, rows: list[Button], leave: str) -> None:
        self.menu = Menu([*rows, Button(leave, self.back).known_as("back")], self.shell.sound.menu)

    def _fail(self, error: FileError) -> None:
        self._trouble = error
        self._show([], "Back")

    def _ask(self, choices: Sequence[Choice]) -> None:
        self._choices = choices
        rows = [
            ListRow(each.label, partial(self._start, str(at)), note=each.size).known_as(f"lap_{at}")
            for at, each in enumerate(choices, 1)
        ]
        self.menu = ScrollingMenu(rows, self.shell.sound.menu, CHOICES)

    def _keep(self, imported: Imported) -> None:
        tracks, path = self.shell.tracks, _place_for(imported.tmx, title_from(self._source))
        write_for_tiled(imported.tmx, path)
        tracks.refresh()
        name = tracks.name_of(path) or path.stem
        self._track = track = tracks.load(name)
        self._notes = [note.text for note in imported.notes]
        self._notes.append(f"It is among your tracks, and Tiled can edit it: {path}")
        rows = []
        if isinstance(track, Course):
            rows.append(Button("Race it", partial(self._race, name)).known_as("race"))
            if track.kind == "hex":
                play = partial(self._death_race, name)
                rows.append(Button("Death Race", play).known_as("death_race"))
            rows.append(Button("Pack to share", partial(share, self.shell, track)).known_as("pack"))
        self._show(rows, "Later")

    def _race(self, name: str) -> None:
        shell = self.shell
        shell.change(choices=replace(shell.settings.choices, map=name))
        shell.close(self)
        if isinstance(shell.stack[-1], RaceSetupScreen):
            shell.stack[-1].offer_map(name)
        else:
            shell.go.to(Place.QUICK_RACE)

    def _death_race(self, name: str) -> None:
        self.shell.close(self)
        self.shell.go.to(Place.DEATH_RACE)
        self.shell.stack[-1].offer_map(name)

    def _draw_card(self, page: Page) -> None:
        if self._trouble:
            page.panel(CARD, cards.CARD)
            cards.draw_fault(page, CARD.inflate(-64, -64), "No track was made", self._trouble)
        else:
            cards.draw_track(page, CARD, self._track, self.shell.settings.metric, best=False)

    def _draw_notes(self, page: Page) -> None:
        """They are as large as lets them all fit."""
        top, width = FIRST_ROW.y + ROW_PITCH.imag * len(self.menu.rows) + 10, FIRST_ROW.w - 22
        for size in NOTE_SIZES:
            heights = [
                len(page.wrap(note, size, width)) * size * LINE_SPACING for note in self._notes
            ]
            if top + sum(heights) + NOTE_GAP * len(heights) <= CARD.bottom:
                break
        for note, height in zip(self._notes, heights, strict=True):
            page.slab((MARGIN, top + size * 0.35, 10, size * 0.7), ACCENT)
            colour = MUTED if note is self._notes[-1] else TEXT
            page.paragraph(note, (MARGIN + 22, top, width, height + 1), size, colour)
            top += height + NOTE_GAP


def _draw_lap(page: Page, choice: Choice) -> None:
    page.panel(CARD, cards.CARD)
    page.picture(choice, partial(_outline, choice), CARD.inflate(-80, -80))


def _outline(choice: Choice, size: tuple[int, int]) -> Surface:
    ring = choice.survey.points
    ring = np.append(ring[:: len(ring) // OUTLINE_POINTS + 1], ring[0])
    points = vector.centred(ring, (0.97 * size[0], 0.97 * size[1]))
    return vector.render(vector.line(vector.through(points), ACCENT, size[0] / 100), size, 1)


def _place_for(tmx: bytes, title: str) -> Path:
    """A name that no map has, unless the map of that name is this very one."""
    title, taken = title.lstrip(".") or "Track", set(map(plain, known_maps()))
    stems = itertools.chain([title], (f"{title} {n}" for n in itertools.count(2)))

    def is_free(path: Path) -> bool:
        if os.path.lexists(path):
            return read_or_error(partial(read_bytes, limit_mb=MOST_MB), path) == tmx
        return plain(path.stem) not in taken

    return next(filter(is_free, (own_folder() / f"{stem}.tmx" for stem in stems)))
