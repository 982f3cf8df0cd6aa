"""The ways to play that `--mode` offers. A turn-based game joins with a line in each table."""

from collections.abc import Mapping
from enum import StrEnum
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Protocol

import typer

from game.commands import deathrace, derby, lapchart
from game.commands.bot import bot_sources
from game.commands.race_options import prepare
from game.terminal import complain

if TYPE_CHECKING:
    from race.turn_based import TurnBasedGame


class Mode(StrEnum):
    REALTIME = "realtime"
    ORDERS = "orders"
    LAPCHART = "lapchart"
    DEATHRACE = "deathrace"
    DERBY = "derby"


class TurnBased(Protocol):
    """What `sim` needs of a game's module. `options` holds the values of `prepare`."""

    UNUSED: tuple[str, ...]
    """The options that mean nothing in this game."""

    def ai_game(self, options: Mapping[str, Any], seed: int) -> "TurnBasedGame":
        """The game that the options describe, with the AI in every seat."""

    def print_summaries(self, summaries: list[dict[str, Any]]) -> None: ...


MAP_KINDS = {
    Mode.REALTIME: ("circuit", "hex"),
    Mode.ORDERS: ("circuit", "hex"),
    Mode.LAPCHART: ("circuit", "hex"),
    Mode.DEATHRACE: ("hex",),
    Mode.DERBY: ("circuit",),
}
TURN_BASED: dict[Mode, TurnBased] = {
    Mode.LAPCHART: lapchart,
    Mode.DEATHRACE: deathrace,
    Mode.DERBY: derby,
}

ModeOption = Annotated[Mode, typer.Option("--mode", case_sensitive=False, help="The game to play.")]


def modes_on(kind: str) -> list[Mode]:
    return [mode for mode, kinds in MAP_KINDS.items() if kind in kinds]


def refuse_telemetry(telemetry: Path | None) -> None:
    if telemetry:
        raise typer.BadParameter("a turn-based game has none", param_hint="--telemetry")


def check_options(mode: Mode, options: Mapping[str, Any]) -> None:
    """A turn-based game refuses bots, and warns of each option that it has no use for."""
    if bot_sources(options["ai"]):
        cause = "a bot drives with wheel and pedals, so it needs --mode realtime or orders"
        raise typer.BadParameter(cause, param_hint="--ai")
    for option in TURN_BASED[mode].UNUSED:
        if options[option] is not signature(prepare).parameters[option].default:
            typed = option.removeprefix("car_").replace("_", "-")
            complain(f"the {typed} option has no effect in this mode")
