"""The shared sitting, with an arrow to drag and a podium at the end."""

from collections.abc import Callable
from pathlib import Path

import pygame

from game.screens.derby.acting import Acting
from game.screens.derby.asking import Asking
from game.screens.derby.board import DerbyBoard
from game.screens.derby.ceremony import Ceremony
from game.screens.derby.contest import DerbyContest
from game.screens.derby.draft import Picking
from game.screens.derby.running import Running
from game.screens.turns.parts import Hand
from game.screens.turns.sitting import Sitting
from game.shell import Shell
from race.derby.race import DerbyRace
from rules.derby.moves import Move


class DerbySitting(Sitting):
    board: DerbyBoard

    def __init__(
        self, shell: Shell, race: DerbyRace, again: Callable[[], object], record: Path | None
    ) -> None:
        self.race, self._celebrated = race, False
        self._last: Running | None = None
        super().__init__(
            shell, DerbyContest(race), DerbyBoard(shell, race), self._hand, again, record
        )

    def handle(self, event: pygame.Event) -> None:
        if not (isinstance(self.hand, Running) and self.hand.grab(event)):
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

    def _hand(self, play: Callable[[Move], None]) -> Hand:
        race, board, last = self.race, self.board, self._last
        match race.state.agenda[0].kind:
            case "pick":
                return Picking(self.shell, race, board.draft, play)
            case "pace" | "aim" as kind:
                rolled = last and kind == "aim" and not last.plan.paced and last.plan.steered
                self._last = Running(
                    race, board, play, last.plan.degrees if last and rolled else None
                )
                return self._last
            case "after":
                return Acting(race, board, play)
        return Asking(race, board, play)
