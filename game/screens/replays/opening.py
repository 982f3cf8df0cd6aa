"""The one place where a replay of any mode gets its screen."""

from pathlib import Path

from game.screens.replays.charts import ChartsScreen
from game.screens.replays.viewer import Viewer
from game.screens.screen import Screen
from game.screens.tabletop import games
from game.shell import Shell
from race.replay.opening import open_replay
from race.replay.playback import Replay
from race.replay.turns import TurnReplay
from store.errors import FileError


def show(shell: Shell, recording: Replay | TurnReplay) -> Screen:
    if isinstance(recording, TurnReplay):
        return games.open_replay(shell, recording)
    shell.open(viewer := Viewer(shell, recording))
    return viewer


def play(shell: Shell, path: Path) -> Screen | None:
    """If it cannot be played, the player is told why."""
    try:
        return show(shell, open_replay(path))
    except FileError as error:
        shell.tell(error.brief)
        return None


def show_charts(shell: Shell, path: Path) -> None:
    """They begin on the player's car, or else the winner's."""
    try:
        replay = Replay(path)
        shell.open(
            ChartsScreen(shell, replay, (replay.setup.seats or [replay.results()[0].index])[0])
        )
    except FileError as error:
        shell.tell(error.brief)
