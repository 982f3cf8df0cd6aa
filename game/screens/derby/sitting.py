"""The shared sitting, with an arrow to drag and a podium at the end."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.screens.derby.acting import Acting
from game.screens.derby.asking import Asking
from game.screens.derby.board import DerbyBoard
from game.screens.derby.ceremony import Ceremony
from game.screens.derby.contest import DerbyContest
from game.screens.derby.draft import Picking
from game.screens.derby.running import Running
from game.screens.kit.widgets import Button
from game.screens.turns.parts import Hand
from game.screens.turns.sitting import Sitting
from game.shell import Shell
from race.derby.race import DerbyRace
from rules.derby.moves import Move


class DerbySitting(Sitting):
    board: DerbyBoard
    contest: DerbyContest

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
