"""The ways to a derby: a new one, a save or a replay."""

from pathlib import Path

from msgspec.structs import replace

from game.screens.derby import filed
from game.screens.derby.board import DerbyBoard
from game.screens.derby.lobby import Lobby
from game.screens.derby.sitting import DerbySitting
from game.screens.turns.replaying import Replaying
from game.seeds import fresh_seed
from game.shell import Shell
from race.derby.race import DerbyRace
from race.replay.turns import TurnReplay
from race.saves.turns import SavedGame


def set_up(shell: Shell) -> Lobby:
    return Lobby(shell, lambda race: shell.open(sitting(shell, race)))


def sitting(shell: Shell, race: DerbyRace, record: Path | None = None) -> DerbySitting:
    def again() -> None:
        setup = replace(race.setup, seed=fresh_seed())
        shell.open(sitting(shell, DerbyRace(race.course, setup)))

    return DerbySitting(shell, race, again, record)


def resumed(shell: Shell, saved: SavedGame) -> DerbySitting:
    return sitting(shell, filed.saved_race(saved))


def replaying(shell: Shell, replay: TurnReplay) -> Replaying:
    fresh = filed.fresh_race(replay)
    return Replaying(shell, filed.moves_of(replay, fresh), DerbyBoard(shell, fresh))
