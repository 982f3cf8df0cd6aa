"""A recorded match: play, pause, a move on or back, and a timeline."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from game.input.actions import Action
from game.input.signals import Pad
from game.screens.tabletop.commands import above_commands, draw_card
from game.screens.tabletop.interfaces import BoardView
from game.screens.tabletop.log import draw_tail
from game.screens.tabletop.menus import TabletopPauseMenu
from game.screens.tabletop.replay_moves import ReplayMoves
from game.screens.tabletop.table import MENU, TableScreen
from game.shell import Shell
from game.ui.page import WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, Shortcut
from game.ui.widgets import Button
from race.replay.reader import read_note
from sprites.palette import ACCENT, MUTED, SLATE, TEXT
from store.errors import FileError

TIMELINE = FRect(0, 0, 600, 52)
SETTLED_S = 10
LOGGED_MOVES = 40
"""How far back the log goes after a jump."""
TURN_BACK = Shortcut(pygame.KSCAN_LEFTBRACKET, Pad.X)
TURN_ON = Shortcut(pygame.KSCAN_RIGHTBRACKET, Pad.RIGHT_SHOULDER)


class Replaying(TableScreen):
    def __init__(self, shell: Shell, filed: ReplayMoves[Any], board: BoardView) -> None:
        super().__init__(shell, board)
        self.replay = replay = filed.replay
        self._filed = filed
        self.move, self.playing = replay.first, True
        notes = (read_note(replay.file, replay.span_at(move - 1).note) for move in self._moves)
        self._turns = [max(round(note.seconds), 1) for note in notes]
        """After each move."""
        board.show(filed.state_at(self.move))

    @property
    def _moves(self) -> range:
        return range(self.replay.first, self.replay.last + 1)

    @property
    def turn(self) -> int:
        """The one on show, though the move being shown may end in the next."""
        return self._turns[self.move - self.reel.busy - self.replay.first]

    def seek(self, move: int) -> None:
        move = min(max(move, self.replay.first), self.replay.last)
        self._reading(partial(self._jump, move))

    def seek_turn(self, turn: float) -> None:
        """To its start, or to the end of the match if it has no such turn."""
        later = (move for move, each in zip(self._moves, self._turns, strict=True) if each >= turn)
        self.seek(self.replay.first if turn <= 1 else next(later, self.replay.last))

    def commands(self) -> Sequence[Prompt]:
        return [
            Prompt("Pause" if self.playing else "Play", (Action.CONFIRM,), self._toggle, main=True),
            Prompt("Back", (Action.LEFT,), self._step_back),
            Prompt("Step", (Action.RIGHT,), self._step_on),
            Prompt("Previous turn", (TURN_BACK,), lambda: self.seek_turn(self.turn - 1)),
            Prompt("Next turn", (TURN_ON,), lambda: self.seek_turn(self.turn + 1)),
            *self.board.commands(),
            self.log_command(),
            Prompt("Menu", (MENU,), self.open_menu),
        ]

    def open_menu(self) -> None:
        shell = self.shell
        rows = [
            Button("Resume", lambda: shell.uncover(self)),
            self.habits.speed_row(),
            Button("Leave replay", lambda: shell.close(self)),
            Button("Quit game", shell.quit),
        ]
        shell.open(TabletopPauseMenu(shell, rows))

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        if self.playing and not self.reel.busy:
            self.playing = self.move < self.replay.last
            self._reading(self._next)

    def draw(self, page: Page) -> None:
        super().draw(page)
        box = TIMELINE.move_to(midbottom=(WIDTH / 2, above_commands(page).bottom))
        draw_card(page, box)
        first, count = self.replay.first, max(len(self._moves) - 1, 1)
        bar = FRect(box.x + 20, box.y + 34, box.w - 40, 6)
        page.text("REPLAY", (bar.x, box.y + 16), 13, ACCENT, bold=True)
        where = f"Turn {self.turn} of {self._turns[-1]}, move {self.move} of {self.replay.last}"
        page.text(where, (bar.right, box.y + 16), 13, MUTED, anchor="midright")
        filled = bar.w * (self.move - first) / count
        page.panel(bar, SLATE)
        page.fill((bar.x, bar.y, filled, bar.h), ACCENT)
        page.panel((bar.x + filled - 7, bar.centery - 7, 14, 14), TEXT)
        grip = Hotspot(drag=lambda share: self.seek(first + round(share * count)))
        page.spot((bar.x, box.y, bar.w, box.h), grip)

    def draw_still(self, page: Page) -> None:
        """With no controls."""
        self.board.camera.update(SETTLED_S)
        self.draw_world()
        self.board.draw_hud(page)
        draw_tail(page, self.reel.lines)

    def _toggle(self) -> None:
        if not self.playing and self.move == self.replay.last:
            self.seek(self.replay.first)
        self.playing = not self.playing

    def _step_on(self) -> None:
        self.playing = False
        self.reel.skip()
        self._reading(self._next)

    def _step_back(self) -> None:
        self.playing = False
        self.seek(self.move - 1)

    def _next(self) -> None:
        if self.move < self.replay.last:
            self.reel.add(self._filed.events_at(self.move + 1), self._filed.state_at(self.move + 1))
            self.move += 1

    def _jump(self, move: int) -> None:
        self.reel.skip()
        self.board.show(self._filed.state_at(move))
        self.board.camera.look_at(self.board.action)
        self.move = move
        self.reel.lines.clear()
        for each in range(max(move - LOGGED_MOVES, self.replay.first), move):
            self.reel.note(self._filed.events_at(each + 1))

    def _reading(self, act: Callable[[], None]) -> None:
        try:
            act()
        except FileError as error:
            self.playing = False
            self.shell.tell(error.brief)
