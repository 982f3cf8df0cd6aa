"""A recorded Death Race or derby, on its table."""

from copy import copy
from dataclasses import replace

import pygame

from game.input.signals import Control, Pad
from game.screens.replays.turn_playback import TurnPlayback
from game.screens.spectating.controls import PANS, ZOOMS
from game.screens.tabletop.interfaces import BoardView
from game.screens.tabletop.replay_moves import ReplayMoves
from game.screens.tabletop.table import DETAILS, TableView
from game.shell import Shell
from game.ui.page import Page
from game.ui.prompts import Prompt

LOGGED_MOVES = 40
"""How far back the log goes after a jump."""
SPARE_DETAILS = replace(DETAILS, button=Pad.Y)
"""In a replay the shoulder buttons step."""
EXTRA_BAR_HEIGHT = 12
"""How much taller the replay's controls are than a match's buttons."""


class TablePlayback(TurnPlayback):
    def __init__(self, shell: Shell, moves: ReplayMoves, board: BoardView) -> None:
        super().__init__(shell, moves.replay)
        self.board, self.table, self._moves = board, TableView(shell, board, PANS, ZOOMS), moves
        self.animations = self.table.animations
        board.show(moves.state_at(self.move))

    @property
    def busy(self) -> bool:
        return self.animations.busy

    def act_out(self, move: int) -> None:
        self.animations.skip()
        self.animations.add(self._moves.events_at(move), self._moves.state_at(move))

    def jump_to(self, move: int) -> None:
        self.animations.skip()
        self.board.show(self._moves.state_at(move))
        self.board.camera.look_at(self.board.focus_point, at_once=True)
        self.animations.lines.clear()
        for each in range(max(move - LOGGED_MOVES, self.replay.first), move):
            self.animations.log(self._moves.events_at(each + 1))

    def animate(self, dt_s: float) -> None:
        self.table.update(dt_s, self.head.speed)

    def prompts(self) -> list[Prompt]:
        details = [replace(each, actions=(SPARE_DETAILS,)) for each in self.board.commands()]
        return [*details, self.table.log_command()]

    def handle(self, event: pygame.Event) -> None:
        self.table.handle(event)

    def capture(self, control: Control) -> bool:
        return control in PANS or control in ZOOMS

    def update_covered(self, dt_s: float) -> None:
        self.table.update_covered(dt_s)

    def draw_world(self) -> None:
        self.board.draw_ground()
        self.board.draw_pieces()

    def draw(self, page: Page, controls_height: float) -> None:
        above = copy(page)
        above.window = page.window.move_to(height=page.window.h - EXTRA_BAR_HEIGHT)
        self.table.draw(above)
