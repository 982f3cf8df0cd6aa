"""Makes a track of a file that was dropped on the window, says what it did, and offers a race."""

import dataclasses
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace
from pygame import FRect, Surface

from game.background import in_background
from game.destinations import Place
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.dialogs.text_entry import TextDialog
from game.screens.screen import MenuScreen
from game.screens.setup.race_setup import RaceSetupScreen
from game.screens.setup.sharing import share
from game.shell import Shell
from game.tracks.imported_map import ImportedMap
from game.tracks.map_watcher import Track
from game.ui import cards
from game.ui.lists import ListRow, ScrollingMenu
from game.ui.menu import Menu
from game.ui.page import LINE_SPACING, MARGIN, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button, Choice, Row
from maps.course import Course
from maps.importing.choosing import Ambiguous
from maps.importing.choosing import Choice as Lap
from maps.importing.convert import Imported, import_map
from maps.importing.options import ImportOptions, SizeNeeded, title_from
from maps.importing.survey import LONGEST_NAME
from maps.theme import Theme
from sprites import vector
from sprites.palette import ACCENT, NIGHT, TEXT
from store.errors import FileError, read_or_error

FIRST_ROW = FRect(MARGIN, 128, 440, 32)
ROW_PITCH = 35j
CHOICES = FRect(MARGIN, 164, 440, 476)
CARD = FRect(544, 128, 672, 512)
PLACE = FRect(CARD.x, CARD.bottom + 8, CARD.w, 44)
NOTES_BOTTOM = 656
NOTE_SIZES = (17, 15, 13, 11)
NOTE_GAP = 6
OUTLINE_POINTS = 2000
WIDTHS_M = (8, 10, 12, 14, 16, 18, 20, 24, 30)
LENGTHS_M = (500, 750, *range(1000, 4000, 500), *range(4000, 8001, 1000), 10_000)
SIZE_LABELS = {"length_m": "Lap length", "width_m": "Road width"}
REST_S = 0.35
"""The track is made again once the options have been left alone for this long."""


class ImportScreen(MenuScreen):
    def __init__(self, shell: Shell, source: Path) -> None:
        super().__init__(shell)
        self._source = source
        self._map = ImportedMap(title_from(source))
        self._options = self._tried = ImportOptions()
        self._laps: Sequence[Lap] = ()
        self._notes: list[str] = []
        self._name, self._path = "", source
        self._track: Track | None = None
        self._trouble: FileError | None = None
        self._work: Future[Imported | FileError] | None = None
        self._rested_s = 0.0
        self._waiting: Callable[[Course], object] | None = None
        """What was asked for, until the track for the present options has been made."""
        self._start(None)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._rested_s += dt_s
        if self._work and self._work.done():
            outcome, self._work = self._work.result(), None
            self._take(outcome)
        if self._work:
            return
        if self._options == self._tried:
            self._act()
        elif self._rested_s >= REST_S:
            self._import()

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 240))
        page.heading("New track", self._source.name)
        if isinstance(self.menu, ScrollingMenu):
            page.text("Which of these is your lap?", (MARGIN, FIRST_ROW.y + 12), 19)
            self.menu.draw_list(page)
            _draw_lap(page, self._laps[self.menu.focus])
        else:
            self.menu.draw(page, FIRST_ROW, ROW_PITCH)
            self._draw_notes(page)
            self._draw_card(page)
        draw_prompts(page, self.prompts())

    def back(self) -> None:
        """From one of several laps it leads to their list, and that lap's map is not kept."""
        if self._options.line is None:
            super().back()
            return
        self.shell.sound.menu("back")
        self._delete_map()
        self._options = self._tried = ImportOptions()
        self._work = self._waiting = None
        self._ask(self._laps)

    def _start(self, line: str | None) -> None:
        self._change("line", line)
        self._import()
        self.menu = Menu([Button("Cancel", self.back).known_as("back")], self.shell.sound.menu)

    def _import(self) -> None:
        self._tried = self._options
        read = partial(import_map, options=self._options)
        self._work = in_background(partial(read_or_error, read, self._source))

    def _change(self, option: str, value: Any) -> None:
        self._options = dataclasses.replace(self._options, **{option: value})
        self._rested_s, self._waiting = 0.0, None

    def _take(self, outcome: Imported | FileError) -> None:
        if isinstance(outcome, Ambiguous):
            self._ask(outcome.choices)
        elif isinstance(outcome, FileError):
            self._fail(outcome)
        else:
            try:
                self._keep(outcome)
            except FileError as error:
                self._fail(error)

    def _show(self, rows: list[Row], wanted: str = "") -> None:
        """The focus stays on the option that is being changed, unless another is `wanted`."""
        ids, row = [each.id for each in rows], self.menu.row
        if wanted or ids != [each.id for each in self.menu.rows] or len(ids) == 1:
            wanted = wanted or (row.id if row.adjustable else "")
            focus = ids.index(wanted) if wanted in ids else 0
            self.menu = Menu(rows, self.shell.sound.menu, focus)

    def _fail(self, error: FileError) -> None:
        self._trouble, self._track, self._notes = error, None, []
        back = Button("Back", self.back).known_as("back")
        if isinstance(error, SizeNeeded):
            remedy = f"set “{SIZE_LABELS[error.option]}”, on the left"
            self._trouble = FileError(error.path, f"{error.finding}; {remedy}")
            self._show([*self._option_rows(), back], error.option)
        else:
            self._show([*self._option_rows(), back] if len(self.menu.rows) > 1 else [back])

    def _ask(self, laps: Sequence[Lap]) -> None:
        self._laps = laps
        rows = [
            ListRow(each.label, partial(self._start, str(at)), note=each.size).known_as(f"lap_{at}")
            for at, each in enumerate(laps, 1)
        ]
        self.menu = ScrollingMenu(rows, self.shell.sound.menu, CHOICES)

    def _keep(self, imported: Imported) -> None:
        tracks, path = self.shell.tracks, self._map.keep(imported.tmx)
        tracks.refresh()
        self._name, self._path = tracks.name_of(path) or path.stem, path
        self._trouble, self._track = None, tracks.load(self._name)
        self._notes = [note.text for note in imported.notes]
        rows = self._option_rows()
        if isinstance(self._track, Course):
            races = [self._button("race", "Race it", self._race)]
            if self._track.kind == "hex":
                races.append(self._button("death_race", "Death Race", self._death_race))
            rows = [
                *races,
                *rows,
                self._button("rename", "Rename", self._rename),
                self._button("pack", "Pack to share", partial(share, self.shell)),
            ]
        if self._map.is_new:
            rows.append(Button("Discard", self._discard).known_as("discard"))
        self._show([*rows, Button("Keep for later", super().back).known_as("later")])

    def _option_rows(self) -> list[Row]:
        def row(option: str, label: str, values: Sequence[Any], show: Callable[[Any], str]) -> Row:
            return Choice(
                label,
                lambda: [None, *values],
                lambda: getattr(self._options, option),
                partial(self._change, option),
                show=lambda value: "Automatic" if value is None else show(value),
            ).known_as(option)

        width = row("width_m", SIZE_LABELS["width_m"], WIDTHS_M, "{} m".format)
        is_board = isinstance(self._track, Course) and self._track.kind == "hex"
        return [
            row("length_m", SIZE_LABELS["length_m"], LENGTHS_M, "{:,} m".format),
            *([] if is_board else [width]),
            row("theme", "Theme", list(Theme), str.capitalize),
        ]

    def _button(self, id: str, label: str, act: Callable[[Course], object]) -> Row:
        def ask() -> None:
            self._waiting = act
            if not self._work and self._options == self._tried:
                self._act()

        return Button(label, ask).known_as(id)

    def _act(self) -> None:
        act, self._waiting = self._waiting, None
        if act and isinstance(self._track, Course):
            act(self._track)

    def _rename(self, course: Course) -> None:
        def fault(text: str) -> str:
            return "" if text else "A track needs a name."

        shell, title, done = self.shell, "Name the track", partial(self._change, "title")
        shell.open(TextDialog(shell, title, course.title, done, longest=LONGEST_NAME, fault=fault))

    def _discard(self) -> None:
        self._delete_map()
        self.shell.close(self)

    def _delete_map(self) -> None:
        with showing_file_errors(self.shell):
            self._map.discard()
        self._track, self._notes = None, []
        self.shell.tracks.refresh()

    def _race(self, _: Course) -> None:
        shell = self.shell
        shell.change(choices=replace(shell.settings.choices, map=self._name))
        shell.close(self)
        if isinstance(shell.stack[-1], RaceSetupScreen):
            shell.stack[-1].offer_map(self._name)
        else:
            shell.go.to(Place.QUICK_RACE)

    def _death_race(self, _: Course) -> None:
        self.shell.close(self)
        self.shell.go.to(Place.DEATH_RACE)
        self.shell.stack[-1].offer_map(self._name)

    def _draw_card(self, page: Page) -> None:
        if self._work or self._options != self._tried:
            cards.draw_track(page, CARD, None, self.shell.settings.metric)
        elif self._trouble:
            page.panel(CARD, cards.CARD)
            cards.draw_fault(page, CARD.inflate(-64, -64), "No track was made", self._trouble)
        else:
            cards.draw_track(page, CARD, self._track, self.shell.settings.metric, best=False)
            if self._track:
                page.paragraph(
                    f"It is among your tracks, and Tiled can edit it: {self._path}", PLACE, 15
                )

    def _draw_notes(self, page: Page) -> None:
        """They are as large as lets them all fit."""
        top, width = FIRST_ROW.y + ROW_PITCH.imag * len(self.menu.rows) + 10, FIRST_ROW.w - 22
        for size in NOTE_SIZES:
            heights = [
                len(page.wrap(note, size, width)) * size * LINE_SPACING for note in self._notes
            ]
            if top + sum(heights) + NOTE_GAP * len(heights) <= NOTES_BOTTOM:
                break
        for note, height in zip(self._notes, heights, strict=True):
            page.slab((MARGIN, top + size * 0.35, 10, size * 0.7), ACCENT)
            page.paragraph(note, (MARGIN + 22, top, width, height + 1), size, TEXT)
            top += height + NOTE_GAP


def _draw_lap(page: Page, lap: Lap) -> None:
    page.panel(CARD, cards.CARD)
    page.picture(lap, partial(_outline, lap), CARD.inflate(-80, -80))


def _outline(lap: Lap, size: tuple[int, int]) -> Surface:
    ring = lap.survey.points
    ring = np.append(ring[:: len(ring) // OUTLINE_POINTS + 1], ring[0])
    points = vector.centred(ring, (0.97 * size[0], 0.97 * size[1]))
    return vector.render(vector.line(vector.through(points), ACCENT, size[0] / 100), size, 1)
