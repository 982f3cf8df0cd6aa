"""The ways to a derby: a new one, a save or a replay."""

from pathlib import Path

from msgspec.structs import replace

from game.screens.derby import loading
from game.screens.derby.board import DerbyBoard
from game.screens.derby.play import DerbyScreen
from game.screens.derby.setup import DerbySetupScreen
from game.screens.tabletop.replaying import Replaying
from game.seeds import fresh_seed
from game.shell import Shell
from race.derby.race import DerbyRace
from race.replay.turns import TurnReplay
from race.saves.turns import SavedGame


def set_up(shell: Shell) -> DerbySetupScreen:
    return DerbySetupScreen(shell, lambda race: shell.open(sitting(shell, race)))


def sitting(shell: Shell, race: DerbyRace, record: Path | None = None) -> DerbyScreen:
    def again() -> None:
        setup = replace(race.setup, seed=fresh_seed())
        shell.open(sitting(shell, DerbyRace(race.course, setup)))

    return DerbyScreen(shell, race, again, record)


def resumed(shell: Shell, saved: SavedGame) -> DerbyScreen:
    return sitting(shell, loading.saved_race(saved))


def replaying(shell: Shell, replay: TurnReplay) -> Replaying:
    fresh = loading.fresh_race(replay)
    return Replaying(shell, loading.moves_of(replay, fresh), DerbyBoard(shell, fresh))
