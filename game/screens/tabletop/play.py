"""A match at the table: people and the AI take their turns, and it is all recorded."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import pygame

from game.background import in_background
from game.input.actions import MENU_ACTIONS, Action, Press
from game.input.signals import Control, Pad
from game.profile.saves import plain_name
from game.screens.dialogs.pause import PauseMenu
from game.screens.dialogs.question import QuestionDialog
from game.screens.results.screen import Report, ResultsScreen
from game.screens.tabletop.interfaces import BoardView, MoveChooser
from game.screens.tabletop.layout import draw_commands
from game.screens.tabletop.table import TableView
from game.screens.tips.box import TipBox
from game.screens.tips.tabletop_settings import TabletopSettings
from game.shell import Screen, Shell
from game.sound.pieces import Music, board_music
from game.tracks.ignored_notice import tell_ignored
from game.ui.page import MARGIN, Page
from game.ui.prompts import Prompt, Shortcut, for_control, for_press
from game.ui.widgets import Button
from race.saves.turns import save_game
from race.turn_based import GameRecorder, TabletopMatch
from sprites.palette import ACCENT, MUTED

GOT_IT = Shortcut(pygame.KSCAN_G, Pad.LEFT_CLICK)
MENU = Shortcut(pygame.KSCAN_ESCAPE, Pad.START)
SPARE_MENU = Shortcut(pygame.KSCAN_P, Pad.START)
"""It opens the menu while Esc undoes."""
LONGEST_TITLE = 50
SAVED_LINES = 2000
RESULTS_GUARD_S = 0.6
CAMERA_HELP = (
    ("Pan", "Drag, the right stick, or Home, End, Delete and Page Down"),
    ("Zoom", "The wheel, the triggers, or + and -"),
)


class TabletopScreen(Screen):
    has_world = True

    def __init__(
        self, shell: Shell, game: TabletopMatch, board: BoardView, record: Path | None
    ) -> None:
        """With no `record`, the replay goes to the library."""
        super().__init__(shell)
        self.game, self.board, self.table = game, board, TableView(shell, board)
        self.table.point, self.table.click = self._point, self._click
        self.animations, self.settings = self.table.animations, TabletopSettings(shell)
        self.tip_box = TipBox(self.settings)
        self.chooser: MoveChooser | None = None
        self.ai_move: Future[Any] | None = None
        self._played = self._unsaved = self._concluded = False
        title = f"{game.name}, {plain_name(game.head.title)}"[:LONGEST_TITLE]
        with shell.recordings.place(title, record) as path:
            self.recorder = GameRecorder(game, path)
        tell_ignored(game.course, shell.messages)
        shell.sound.hush()
        board.show(game.state)
        self.animations.add(game.events, game.state)

    @abstractmethod
    def next_chooser(self) -> MoveChooser:
        """The chooser for the choice that is due. It gives its move to `play`."""

    @abstractmethod
    def report(self) -> Report: ...

    @abstractmethod
    def rematch(self) -> Screen: ...

    def play(self, move: object) -> None:
        game = self.game
        self._played |= not game.level
        self.animations.add(self.recorder.apply(move), game.state)
        self.chooser = self.ai_move = None
        self._unsaved = self._played and not game.over

    def save(self) -> bool:
        """Write a new save. If that fails, tell the player and return False."""
        say = self.shell.messages.add
        return self.shell.save("The match", lambda: say(f"Saved as “{self._write().stem}”."))

    def music(self) -> Music:
        return board_music(self.game.course)

    def leave(self) -> None:
        """Closing the window loses nothing."""
        if self.game.over:
            self.shell.saver.drop_autosave(self.game.head.seed)
        elif self._unsaved:
            self.shell.save("The match", lambda: self._write(auto=True))
        self.recorder.stop(self.shell.tell)

    def commands(self) -> Sequence[Prompt]:
        """If two share a control, the first has it."""
        own: list[Prompt] = []
        if self.chooser:
            own += self.chooser.commands()
        elif self._concluded:
            own.append(Prompt("Results", (Action.CONFIRM,), self._show_results, main=True))
        else:
            own.append(Prompt("Skip", (Action.CONFIRM,), self.animations.skip))
        if self.tip_box.tip:
            own.append(Prompt("Got it", (GOT_IT,), self.tip_box.dismiss))
        undoes = any(Action.BACK in each.actions for each in own)
        menu = Prompt("Menu", (SPARE_MENU if undoes else MENU,), self.open_menu)
        return [*own, *self.board.commands(), self.table.log_command(), menu]

    def handle(self, event: pygame.Event) -> None:
        self.table.handle(event)

    def capture(self, control: Control) -> bool:
        if self.shell.settings.bindings.meanings(control) & MENU_ACTIONS:
            return False
        if command := for_control(self.commands(), control):
            command.run()
        return command is not None

    def press(self, press: Press) -> None:
        if command := for_press(self.commands(), press):
            command.run()
        elif Action.PAUSE in press:
            self.open_menu()
        elif self.chooser:
            self.chooser.press(press)
        else:
            self.table.nudge_camera(press)

    def update_covered(self, dt_s: float) -> None:
        self.table.update_covered(dt_s)

    def update(self, dt_s: float) -> None:
        self.table.update(dt_s, self.settings.rate)
        self._go_on()
        if self.chooser:
            self.chooser.update(dt_s)
        self.tip_box.consider(self.chooser.due_tips() if self.chooser else ())
        self.recorder.tell_trouble(self.shell.tell)

    def draw_world(self) -> None:
        self.board.draw_ground()
        if self.chooser:
            self.chooser.draw_under()
        self.board.draw_pieces()

    def draw(self, page: Page) -> None:
        if self.chooser:
            self.chooser.draw(page)
        self.table.draw(page)
        draw_commands(page, self.commands(), self.table.pointer_px)
        self.tip_box.draw(page)

    def menu_rows(self) -> Sequence[Button]:
        """What this game adds to the pause menu."""
        return ()

    def reseat(self) -> None:
        """A seat has passed between a person and the AI, so the choice that is due starts over."""
        self.chooser = self.ai_move = None
        self._played = True
        self.shell.uncover(self)

    def open_menu(self) -> None:
        save = Button("Save", self.save, "Carry on another day.").known_as("save")
        rows = [
            *self.menu_rows(),
            *[save] * (not self.game.over),
            self.settings.speed_row(),
            *[self.settings.teaching_row()] * (None in self.game.levels),
        ]
        leave, saved = Button("Leave match", self._ask_to_leave), "An unfinished match is saved."
        self.shell.open(PauseMenu(self.shell, rows, leave, legend=_draw_help, quit_hint=saved))

    def _point(self, at: complex) -> None:
        self.board.point(at)
        if self.chooser:
            self.chooser.point(at)

    def _click(self, at: complex) -> None:
        if self.chooser:
            self.chooser.click(at)
        else:
            self.animations.skip()

    def _write(self, *, auto: bool = False) -> Path:
        game, log = self.game, self.animations.whole_log()[-SAVED_LINES:]
        head = game.head

        def write(path: Path) -> None:
            save_game(path, head, game.setup, game.course, game.state, log)

        names = (game.name, head.title, f"turn {game.turn}")
        path = self.shell.saver.add(head.seed, names, write, auto=auto)
        self._unsaved = False
        return path

    def _go_on(self) -> None:
        """The AI thinks while the last move is still being shown."""
        game, idle = self.game, not self.animations.busy
        if game.over:
            if idle and not self._concluded:
                self._concluded = True
                self._show_results()
        elif not game.level:
            if idle and not self.chooser:
                self.chooser = self.next_chooser()
        elif self.ai_move is None:
            self.ai_move = in_background(game.think)
        elif idle and self.ai_move.done():
            self.play(self.ai_move.result())

    def _ask_to_leave(self) -> None:
        if self._unsaved:
            ask_to_save_first(self.shell, "match", "moves", self.save, self._abandon)
        else:
            self._abandon()

    def _abandon(self) -> None:
        self._unsaved = False
        self.shell.close(self)

    def _show_results(self) -> None:
        shell = self.shell
        buttons = [
            Button("Play again", self._play_again).known_as("again"),
            Button("Replay", lambda: shell.go.replay(self.recorder.path)).known_as("replay"),
            Button("Leave", self._abandon).known_as("leave"),
        ]
        log = Prompt("Log", (Action.WHY,), self.table.open_log)
        results = ResultsScreen(shell, self.report(), buttons, shortcuts=[log])
        results.deaf_for_s = RESULTS_GUARD_S
        shell.open(results)

    def _play_again(self) -> None:
        self._abandon()
        self.shell.open(self.rematch())


def ask_to_save_first(
    shell: Shell, noun: str, unsaved: str, save: Callable[[], bool], leave: Callable[[], object]
) -> None:
    answers = {"Save and leave": lambda: save() and leave(), "Leave without saving": leave}
    text = f"It has {unsaved} that are not saved. Its replay is kept either way."
    shell.open(QuestionDialog(shell, f"Leave this {noun}?", text, answers))


def _draw_help(page: Page) -> None:
    for row, (label, text) in enumerate(CAMERA_HELP):
        page.text(label, (MARGIN + 12, 624 + 22 * row), 15, ACCENT, bold=True)
        page.text(text, (MARGIN + 66, 624 + 22 * row), 15, MUTED)
