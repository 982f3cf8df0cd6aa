"""A Death Race being played."""

from pathlib import Path

from msgspec.structs import replace

from game.screens.deathrace.board import DeathRaceBoard
from game.screens.deathrace.move_chooser import DriveChooser
from game.screens.deathrace.results import death_race_report
from game.screens.deathrace.shot_chooser import ShotChooser
from game.screens.results.screen import Report
from game.screens.tabletop.interfaces import MoveChooser
from game.screens.tabletop.play import TabletopScreen
from game.seeds import fresh_seed
from game.shell import Shell
from race.deathrace.match import DeathRaceMatch


class DeathRaceScreen(TabletopScreen):
    board: DeathRaceBoard
    game: DeathRaceMatch

    def __init__(self, shell: Shell, match: DeathRaceMatch, record: Path | None = None) -> None:
        super().__init__(shell, match, DeathRaceBoard(shell, match), record)

    def next_chooser(self) -> MoveChooser:
        kind = DriveChooser if self.game.state.phase == "move" else ShotChooser
        return kind(self.game, self.board, self.play)

    def report(self) -> Report:
        return death_race_report(self.game)

    def rematch(self) -> "DeathRaceScreen":
        setup = replace(self.game.setup, seed=fresh_seed())
        return DeathRaceScreen(self.shell, DeathRaceMatch(self.game.table, setup))
