"""The ways to a Death Race's table: a new match, a save or a replay."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from game.screens.deathrace import filed
from game.screens.deathrace.board import DeathRaceBoard
from game.screens.deathrace.contest import DeathRaceContest
from game.screens.deathrace.driving import Driving
from game.screens.deathrace.firing import Firing
from game.screens.deathrace.lobby import Lobby
from game.screens.turns.parts import Hand
from game.screens.turns.replaying import Replaying
from game.screens.turns.sitting import Sitting
from game.seeds import fresh_seed
from game.shell import Shell
from race.deathrace.match import Match
from race.replay.turns import TurnReplay
from race.saves.turns import SavedGame
from rules.deathrace.moves import Move


def set_up(shell: Shell) -> Lobby:
    return Lobby(shell, lambda match: shell.open(sitting(shell, match)))


def sitting(shell: Shell, match: Match, record: Path | None = None) -> Sitting:
    board = DeathRaceBoard(shell, match)

    def deal(play: Callable[[Move], None]) -> Hand:
        return (Driving if match.state.phase == "move" else Firing)(match, board, play)

    def again() -> None:
        setup = replace(match.setup, seed=fresh_seed())
        shell.open(sitting(shell, Match(match.table, setup)))

    return Sitting(shell, DeathRaceContest(match), board, deal, again, record)


def resumed(shell: Shell, saved: SavedGame) -> Sitting:
    return sitting(shell, filed.saved_match(saved))


def replaying(shell: Shell, replay: TurnReplay) -> Replaying:
    fresh = filed.fresh_match(replay)
    return Replaying(
        shell, filed.moves_of(replay, fresh), DeathRaceBoard(shell, fresh, replayed=True)
    )
