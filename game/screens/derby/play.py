"""The shared sitting, with an arrow to drag and a podium at the end."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.screens.derby.action_chooser import ActionChooser
from game.screens.derby.board import DerbyBoard
from game.screens.derby.ceremony import Ceremony
from game.screens.derby.draft import AnimalChooser
from game.screens.derby.game import ShownDerby
from game.screens.derby.move_chooser import RunChooser
from game.screens.derby.yes_no_chooser import YesNoChooser
from game.screens.tabletop.interfaces import MoveChooser
from game.screens.tabletop.play import TabletopScreen
from game.shell import Shell
from game.ui.widgets import Button
from race.derby.race import DerbyRace
from rules.derby.moves import Move


class DerbyScreen(TabletopScreen):
    board: DerbyBoard
    contest: ShownDerby

    def __init__(
        self, shell: Shell, race: DerbyRace, again: Callable[[], object], record: Path | None
    ) -> None:
        self.race, self._celebrated = race, False
        self._last: RunChooser | None = None
        super().__init__(
            shell, ShownDerby(race), DerbyBoard(shell, race), self._hand, again, record
        )

    def handle(self, event: pygame.Event) -> None:
        if not (isinstance(self.hand, RunChooser) and self.hand.grab(event)):
            super().handle(event)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        if self.contest.over and not self.reel.busy and not self._celebrated:
            self._celebrated = True
            if self.race.state.finishers:
                self.shell.open(Ceremony(self.shell, self.race))

    def update_covered(self, dt_s: float) -> None:
        super().update_covered(dt_s)
        if self._last:
            self._last.plan.tip.dragging = False

    def own_rows(self) -> Sequence[Button]:
        """One row, for the hurt person whose go it is, or else the first who is not handed over."""
        hurt, handed = self.contest.hurt_people, self.contest.handed_over
        if not hurt or self.contest.over:
            return ()
        asked = self.race.state.agenda[0].car
        car = min(hurt, key=lambda each: (each in handed, each != asked))
        name, swap = self.race.names[car], partial(self._swap, car)
        if car in handed:
            return [Button("Take over again", swap, f"Play {name}'s turns yourself.")]
        return [Button("Let the AI limp in", swap, f"It plays {name} until the repair.")]

    def _swap(self, car: int) -> None:
        self.contest.handed_over ^= {car}
        self._last = None
        self.reseat()

    def _hand(self, play: Callable[[Move], None]) -> MoveChooser:
        race, board, last = self.race, self.board, self._last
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
