"""A match at the table: people and the AI take their turns, and it is all recorded."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import pygame

from game.background import in_background
from game.destinations import Place
from game.input.actions import Action, Press
from game.input.signals import Pad
from game.profile.saves import plain_name
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.dialogs.question import QuestionDialog
from game.screens.dialogs.tips import TipBox
from game.screens.tabletop.games import open_replay
from game.screens.tabletop.interfaces import BoardView, MoveChooser, ShownGame
from game.screens.tabletop.menus import TableResults, TabletopPauseMenu
from game.screens.tabletop.table import MENU, TableScreen
from game.shell import Shell
from game.tracks.ignored_notice import tell_ignored
from game.ui.page import Page
from game.ui.prompts import Prompt, Shortcut
from game.ui.widgets import Button
from race.saves.turns import save_game
from race.turn_based import GameRecorder

GOT_IT = Shortcut(pygame.KSCAN_G, Pad.LEFT_CLICK)
SPARE_MENU = Shortcut(pygame.KSCAN_P, MENU.button)
"""For while Esc undoes."""
LONGEST_TITLE = 50
SAVED_LINES = 2000
Deal = Callable[[Callable[[Any], None]], MoveChooser]
"""Makes the hand for the choice that is due, given what takes its move."""


class TabletopScreen(TableScreen):
    def __init__(
        self,
        shell: Shell,
        contest: ShownGame,
        board: BoardView,
        deal: Deal,
        again: Callable[[], object],
        record: Path | None = None,
    ) -> None:
        """`again` opens a rematch. With no `record`, the replay goes to the library."""
        super().__init__(shell, board)
        self.contest, self.coach = contest, TipBox(self.habits)
        self.hand: MoveChooser | None = None
        self.thought: Future[Any] | None = None
        self._deal, self._again, self._record = deal, again, record
        self._played = self._unsaved = self._concluded = False
        with shell.recordings.place(self._title, record) as path:
            self.recorder = GameRecorder(contest, path)
        self._trouble_told = False
        tell_ignored(contest.course, shell.messages)
        board.show(contest.state)
        self.reel.add(contest.opening(), contest.state)

    @property
    def _title(self) -> str:
        """Fit for a file's name on any system."""
        track = plain_name(self.contest.head.title)
        return f"{self.contest.name}, {track}"[:LONGEST_TITLE]

    def play(self, move: object) -> None:
        contest = self.contest
        self._played |= contest.person_to_move
        self.reel.add(self.recorder.play(move), contest.state)
        self.hand = self.thought = None
        self._unsaved = self._played and not contest.over

    def save(self) -> bool:
        """Each save is a new file. False if it failed, which the player is told."""
        say = self.shell.messages.add
        return self.shell.save("The match", lambda: say(f"Saved as “{self._write().stem}”."))

    def leave(self) -> None:
        """Closing the window loses nothing."""
        if self.contest.over:
            self.shell.saver.drop_autosave(self.contest.head.seed)
        elif self._unsaved:
            self.shell.save("The match", lambda: self._write(auto=True))
        self.recorder.close(whole=False)  # One that reached its end is closed already.
        if self.recorder.whereabouts:
            self.shell.tell(self.recorder.whereabouts)

    def commands(self) -> Sequence[Prompt]:
        own: list[Prompt] = []
        if self.hand:
            own += self.hand.commands()
        elif self._concluded:
            own.append(Prompt("Results", (Action.CONFIRM,), self._show_results, main=True))
        else:
            own.append(Prompt("Skip", (Action.CONFIRM,), self.reel.skip))
        if self.coach.lesson:
            own.append(Prompt("Got it", (GOT_IT,), self.coach.dismiss))
        undoes = any(Action.BACK in each.actions for each in own)
        menu = Prompt("Menu", (SPARE_MENU if undoes else MENU,), self.open_menu)
        return [*own, *self.board.commands(), self.log_command(), menu]

    def point(self, at: complex) -> None:
        super().point(at)
        if self.hand:
            self.hand.point(at)

    def click(self, at: complex) -> None:
        if self.hand:
            self.hand.click(at)
        else:
            self.reel.skip()

    def steer(self, press: Press) -> None:
        if self.hand:
            self.hand.press(press)
        else:
            super().steer(press)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._go_on()
        if self.hand:
            self.hand.update(dt_s)
        self.coach.consider(self.hand.lessons() if self.hand else ())
        if self.recorder.message and not self._trouble_told:
            self._trouble_told = True
            self.shell.tell(self.recorder.message)

    def draw_world(self) -> None:
        self.board.draw_ground()
        if self.hand:
            self.hand.draw_under()
        self.board.draw_pieces()

    def draw(self, page: Page) -> None:
        if self.hand:
            self.hand.draw(page)
        super().draw(page)
        self.coach.draw(page)

    def own_rows(self) -> Sequence[Button]:
        """What this game adds to the pause menu."""
        return ()

    def reseat(self) -> None:
        """A seat has passed between a person and the AI, so the choice that is due starts over."""
        self.hand = self.thought = None
        self._played = True
        self.shell.uncover(self)

    def open_menu(self) -> None:
        shell = self.shell
        rows = [
            Button("Resume", lambda: shell.uncover(self)),
            *self.own_rows(),
            *([] if self.contest.over else [Button("Save", self.save, "Carry on another day.")]),
            self.habits.speed_row(),
            *[self.habits.teaching_row()] * self.contest.has_people,
            Button("Settings", lambda: shell.go.to(Place.SETTINGS)),
            Button("Leave match", self._ask_to_leave),
            Button("Quit game", shell.quit, "An unfinished match is saved."),
        ]
        shell.open(TabletopPauseMenu(shell, rows))

    def _write(self, *, auto: bool = False) -> Path:
        contest, log = self.contest, self.reel.whole_log()[-SAVED_LINES:]
        head = contest.head

        def write(path: Path) -> None:
            save_game(path, head, contest.setup, contest.course, contest.state, log)

        names = (contest.name, head.title, f"turn {contest.turn}")
        path = self.shell.saver.add(head.seed, names, write, auto=auto)
        self._unsaved = False
        return path

    def _go_on(self) -> None:
        """The AI thinks while the last move is still being shown."""
        contest, idle = self.contest, not self.reel.busy
        if contest.over:
            if idle and not self._concluded:
                self._concluded = True
                self._show_results()
        elif contest.person_to_move:
            if idle and not self.hand:
                self.hand = self._deal(self.play)
        elif self.thought is None:
            self.thought = in_background(contest.think)
        elif idle and self.thought.done():
            self.play(self.thought.result())

    def _ask_to_leave(self) -> None:
        if not self._unsaved:
            self._abandon()
            return
        answers = {
            "Save and leave": lambda: self.save() and self._abandon(),
            "Leave without saving": self._abandon,
        }
        text = "It has moves that are not saved. Its replay is kept either way."
        self.shell.open(QuestionDialog(self.shell, "Leave this match?", text, answers))

    def _abandon(self) -> bool:
        self._unsaved = False
        self.shell.close(self)
        return True

    def _show_results(self) -> None:
        buttons = [
            Button("Play again", lambda: self._abandon() and self._again()),
            Button("Watch replay", self._watch_replay),
            Button("Log", self.log_command().run),
            Button("Leave", self._abandon),
        ]
        self.shell.open(TableResults(self.shell, self.contest.outcome(), buttons))

    def _watch_replay(self) -> None:
        with showing_file_errors(self.shell):
            open_replay(self.shell, self.recorder.path)
