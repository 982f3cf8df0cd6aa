"""What every choice in the race has: a hint, and a panel of notes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from game.input.actions import Press
from game.input.signals import Pad
from game.screens.derby.board import DerbyBoard
from game.screens.derby.hud import SIDE_WIDTH
from game.screens.derby.notes import ChoiceNote
from game.screens.tabletop.commands import above_commands, draw_card
from game.ui.page import Page
from game.ui.prompts import Prompt, Shortcut
from race.derby.race import DerbyRace
from rules.derby.moves import Move
from sprites.palette import CYAN, MUTED

HINT = Shortcut(pygame.KSCAN_H, Pad.X)
SETTLE_S = 0.3
TEXT_SIZE = 14
PITCH = 19


class DerbyChooser(ABC):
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

    def hand_in(self, move: Move) -> None:
        if self.ready:
            self._done = True
            self._play(move)

    def hint_command(self) -> Prompt:
        return Prompt("Hint", (HINT,), self._hint)

    def point(self, at: complex) -> None:
        return

    def click(self, at: complex) -> None:
        return

    def press(self, press: Press) -> None:
        return

    def update(self, dt_s: float) -> None:
        self._age_s += dt_s

    def draw_under(self) -> None:
        return

    def draw_notes(self, page: Page, title: str, notes: Sequence[ChoiceNote], top: float) -> None:
        free, width = above_commands(page), SIDE_WIDTH - 24
        notes = [ChoiceNote("An ace would do this.", CYAN)] * self.hinted + list(notes)
        rows = [
            (line, note.colour)
            for note in notes
            for line in page.wrap(note.text, TEXT_SIZE - (note.colour == MUTED), width)
        ][: max(int((free.bottom - top - 46) // PITCH), 0)]
        box = FRect(free.right - SIDE_WIDTH, top, SIDE_WIDTH, 44 + PITCH * len(rows))
        draw_card(page, box)
        page.text(title, (box.x + 12, box.y + 20), 19, bold=True, width=width)
        for row, (line, colour) in enumerate(rows):
            at, size = (box.x + 12, box.y + 45 + row * PITCH), TEXT_SIZE - (colour == MUTED)
            page.text(line, at, size, colour, width=width)

    def _hint(self) -> None:
        self.follow(self.race.hint())
        self.hinted = True
        self.board.shell.sound.menu("confirm")
