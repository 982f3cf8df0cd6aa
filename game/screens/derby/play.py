"""A derby being played."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace

from game.screens.derby.action_chooser import ActionChooser
from game.screens.derby.board import DerbyBoard
from game.screens.derby.draft import AnimalChooser
from game.screens.derby.move_chooser import RunChooser
from game.screens.derby.results import derby_report
from game.screens.derby.yes_no_chooser import YesNoChooser
from game.screens.results.screen import Report
from game.screens.tabletop.interfaces import MoveChooser
from game.screens.tabletop.play import TabletopScreen
from game.seeds import fresh_seed
from game.shell import Shell
from game.ui.widgets import Button
from race.derby.race import DerbyRace


class DerbyScreen(TabletopScreen):
    board: DerbyBoard
    game: DerbyRace

    def __init__(self, shell: Shell, race: DerbyRace, record: Path | None = None) -> None:
        self._last: RunChooser | None = None
        super().__init__(shell, race, DerbyBoard(shell, race), record)

    def report(self) -> Report:
        return derby_report(self.game)

    def rematch(self) -> "DerbyScreen":
        setup = replace(self.game.setup, seed=fresh_seed())
        return DerbyScreen(self.shell, DerbyRace(self.game.course, setup))

    def handle(self, event: pygame.Event) -> None:
        if not (isinstance(self.chooser, RunChooser) and self.chooser.grab(event)):
            super().handle(event)

    def update_covered(self, dt_s: float) -> None:
        super().update_covered(dt_s)
        if self._last:
            self._last.plan.tip.dragging = False

    def menu_rows(self) -> Sequence[Button]:
        """Offer to hand a hurt animal to the AI or take it back, the one to move for choice."""
        hurt, handed = self.game.hurt_people, self.game.handed_over
        if not hurt or self.game.over:
            return ()
        asked = self.game.state.agenda[0].car
        car = min(hurt, key=lambda each: (each in handed, each != asked))
        name, swap = self.game.names[car], partial(self._swap, car)
        if car in handed:
            return [
                Button("Take over again", swap, f"Play {name}'s turns yourself.").known_as(
                    "take_over"
                )
            ]
        return [
            Button("Let the AI limp in", swap, f"It plays {name} until the repair.").known_as(
                "hand_over"
            )
        ]

    def _swap(self, car: int) -> None:
        self.game.handed_over ^= {car}
        self._last = None
        self.reseat()

    def next_chooser(self) -> MoveChooser:
        race, board, last, play = self.game, self.board, self._last, self.play
        match race.state.agenda[0].kind:
            case "pick":
                return AnimalChooser(self.shell, race, board.draft, play)
            case "pace" | "aim" as kind:
                rolled = last and kind == "aim" and not last.plan.paced and last.plan.steered
                self._last = RunChooser(
                    race, board, play, last.plan.degrees if last and rolled else None
                )
                return self._last
            case "after":
                return ActionChooser(race, board, play)
        return YesNoChooser(race, board, play)
