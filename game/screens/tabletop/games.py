"""The turn-based games by mode name. A game joins with one line in `GAMES`."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from game.screens.screen import Screen
from game.screens.tabletop.log import LogLine
from game.shell import Shell
from race.replay.turns import TurnReplay
from race.saves.turns import SavedGame
from store.errors import FileError

if TYPE_CHECKING:
    from game.screens.lapchart.replaying import ChartReplaying
    from game.screens.tabletop.replaying import Replaying


class Listing(NamedTuple):
    title: str
    about: str
    module: str
    """It is a `Tabletop`, and is imported only when it is wanted."""


GAMES = {
    "deathrace": Listing(
        "Death Race",
        "Teams of armed vehicles on hexes. Laps and kills score; the first to 30 wins.",
        "game.screens.deathrace.opening",
    ),
    "derby": Listing(
        "Animal derby",
        "A party race for up to six. Draft an animal, drag its arrow, and mind the corners.",
        "game.screens.derby.opening",
    ),
    "lapchart": Listing(
        "Lap chart",
        "A Grand Prix from the pit wall, a lap at a time. Take the wheel when a fight breaks out.",
        "game.screens.lapchart.opening",
    ),
}


class Tabletop(Protocol):
    """Each makes a screen without opening it. A file at fault raises `FileError`."""

    def set_up(self, shell: Shell) -> Screen: ...

    def resumed(self, shell: Shell, saved: SavedGame) -> Screen: ...

    def replaying(self, shell: Shell, replay: TurnReplay) -> "Replaying | ChartReplaying": ...


def tabletop(mode: str) -> Tabletop:
    return cast(Tabletop, import_module(GAMES[mode].module))


def open_replay(shell: Shell, replay: Path | TurnReplay) -> "Replaying | ChartReplaying":
    """Raises `FileError`."""
    replay = TurnReplay(replay) if isinstance(replay, Path) else replay
    screen = _known(replay.head.mode, replay.path).replaying(shell, replay)
    shell.open(screen)
    if replay.warning:
        shell.messages.add(replay.warning)
    return screen


def resume(shell: Shell, path: Path) -> None:
    """Raises `FileError`."""
    from game.screens.tabletop.play import TabletopScreen

    saved = SavedGame(path)
    lines = saved.log(list[LogLine], {"colour": (0, 255)})
    screen = _known(saved.head.mode, path).resumed(shell, saved)
    if isinstance(screen, TabletopScreen):
        screen.reel.lines += lines
    shell.open(screen)


def _known(mode: str, path: Path) -> Tabletop:
    if mode not in GAMES:
        raise FileError(path, f"this Hairpin has no game called {mode!r}")
    return tabletop(mode)
