"""The bots that a person has named on the command line: the only ones that are ever run.

A set-up, and so a save or a replay, holds just a bot's name, which opens no file.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from ai.bot import Bot


class BotSource(NamedTuple):
    path: Path
    class_name: str

    @property
    def name(self) -> str:
        return f"{self.path.name}:{self.class_name}"


class LoadedBot(NamedTuple):
    path: Path
    make: Callable[[], Bot]
    """Gives one car's driver. It answers with plain `Controls`, or raises `FileError`."""
    close: Callable[[], None] = lambda: None


class BotRoster(NamedTuple):
    bots: Mapping[str, LoadedBot]
    tell: Callable[[str], object] | None = None
    """Hears of each bot that fails."""

    def close(self) -> None:
        """End the bots' processes. They end anyway when the game does."""
        for bot in self.bots.values():
            bot.close()


NO_BOTS = BotRoster({})
