"""What every choice in the race has: a hint, and a panel of notes."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from game.input.signals import Pad
from game.screens.derby.board import DerbyBoard
from game.screens.derby.hud import SIDE_WIDTH
from game.screens.derby.notes import ChoiceNote
from game.screens.tabletop.interfaces import MoveChooser
from game.screens.tabletop.layout import above_commands
from game.screens.tabletop.notes_panel import PanelRow, draw_notes
from game.ui.page import Page
from game.ui.prompts import Prompt, Shortcut
from race.derby.race import DerbyRace
from rules.derby.moves import Move
from sprites.palette import CYAN

HINT = Shortcut(pygame.KSCAN_H, Pad.X)
SETTLE_S = 0.3
HINTED = ChoiceNote("An ace would do this.", CYAN)


class DerbyChooser(MoveChooser):
    def __init__(self, race: DerbyRace, board: DerbyBoard, play: Callable[[Move], None]) -> None:
        self.race, self.board, self.asked = race, board, race.state.agenda[0]
        self.hinted = False
        self._play, self._done, self._age_s = play, False, 0.0

    @property
    def ready(self) -> bool:
        """Neither a press meant to skip, nor a second click on a button, makes a choice."""
        return self._age_s >= SETTLE_S and not self._done

    @abstractmethod
    def follow(self, advice: Move) -> None:
        """Set the choice to a hint, without making it."""

    def submit(self, move: Move) -> None:
        if self.ready:
            self._done = True
            self._play(move)

    def hint_command(self) -> Prompt:
        return Prompt("Hint", (HINT,), self._hint)

    def update(self, dt_s: float) -> None:
        self._age_s += dt_s

    def draw_notes(self, page: Page, title: str, notes: Sequence[ChoiceNote], top: float) -> None:
        free = above_commands(page)
        room = FRect(free.right - SIDE_WIDTH, top, SIDE_WIDTH, free.bottom - top)
        rows = [PanelRow(text, colour=colour) for text, colour in [*[HINTED] * self.hinted, *notes]]
        draw_notes(page, room, PanelRow(title), rows)

    def _hint(self) -> None:
        self.follow(self.race.think())
        self.hinted = True
        self.board.shell.sound.menu("confirm")
