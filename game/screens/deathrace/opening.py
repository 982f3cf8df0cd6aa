"""The ways to a Death Race's table: a new match, a save or a replay."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from game.screens.deathrace import loading
from game.screens.deathrace.board import DeathRaceBoard
from game.screens.deathrace.game import ShownDeathRace
from game.screens.deathrace.move_chooser import DriveChooser
from game.screens.deathrace.setup import DeathRaceSetupScreen
from game.screens.deathrace.shot_chooser import ShotChooser
from game.screens.tabletop.interfaces import MoveChooser
from game.screens.tabletop.play import TabletopScreen
from game.screens.tabletop.replaying import Replaying
from game.seeds import fresh_seed
from game.shell import Shell
from race.deathrace.match import DeathRaceMatch
from race.replay.turns import TurnReplay
from race.saves.turns import SavedGame
from rules.deathrace.moves import Move


def set_up(shell: Shell) -> DeathRaceSetupScreen:
    return DeathRaceSetupScreen(shell, lambda match: shell.open(sitting(shell, match)))


def sitting(shell: Shell, match: DeathRaceMatch, record: Path | None = None) -> TabletopScreen:
    board = DeathRaceBoard(shell, match)

    def deal(play: Callable[[Move], None]) -> MoveChooser:
        return (DriveChooser if match.state.phase == "move" else ShotChooser)(match, board, play)

    def again() -> None:
        setup = replace(match.setup, seed=fresh_seed())
        shell.open(sitting(shell, DeathRaceMatch(match.table, setup)))

    return TabletopScreen(shell, ShownDeathRace(match), board, deal, again, record)


def resumed(shell: Shell, saved: SavedGame) -> TabletopScreen:
    return sitting(shell, loading.saved_match(saved))


def replaying(shell: Shell, replay: TurnReplay) -> Replaying:
    fresh = loading.fresh_match(replay)
    return Replaying(
        shell, loading.moves_of(replay, fresh), DeathRaceBoard(shell, fresh, replayed=True)
    )
