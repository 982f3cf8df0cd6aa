"""Bots on the command line: what `--ai` names, and `hairpin bot new`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from ai.levels import ALL_LEVELS, PACES, Level
from game.terminal import complain, say
from race.bots.roster import BotRoster, BotSource
from store.errors import FileError
from store.files import read_bytes, write_bytes

EXAMPLE = Path(__file__).parents[2] / "ai" / "examples" / "bot.py"

app = typer.Typer(help="Write a driver in Python.", no_args_is_help=True)


@app.command()
def new(out: Annotated[Path, typer.Argument(metavar="OUT.py")]) -> None:
    """Write the example bot, to start from."""
    if out.exists():
        raise FileError(out, "it exists already; choose another name")
    write_bytes(out, read_bytes(EXAMPLE, 1))
    say(f'Wrote {out}. Race it with: hairpin watch --ai "{out}:Steady" --ai rookie')


def read_drivers(typed: list[str] | None) -> list[str] | None:
    """The values of `--ai`: each level as a `Level`, and each bot as it was typed."""
    return [_driver(each) for each in typed] if typed else None


def bot_sources(drivers: Sequence[str] | None) -> dict[str, BotSource]:
    """The bots among the drivers, by what was typed for each."""
    return {each: _source(each) for each in drivers or () if not isinstance(each, Level)}


def driver_names(drivers: Sequence[str]) -> list[str]:
    """Each bot goes by its file's name, unless only their folders tell two apart."""
    bots = bot_sources(drivers)
    names = [source.name for source in bots.values()]
    short = {typed: bot.name for typed, bot in bots.items() if names.count(bot.name) == 1}
    return [short.get(each, each) for each in drivers]


def load_roster(drivers: Sequence[str] | None) -> BotRoster:
    """It runs each bot's file afresh, in a process of its own."""
    from race.bots.hosting import host_bot

    names = dict(zip(drivers or (), driver_names(drivers or ()), strict=True))
    return BotRoster(
        {names[typed]: host_bot(bot) for typed, bot in bot_sources(drivers).items()}, complain
    )


def _driver(typed: str) -> str:
    if (level := typed.strip().lower().removesuffix("%")) in ALL_LEVELS:
        return Level(level)
    file, _, class_name = typed.rpartition(":")
    if not (file and class_name.isidentifier()):
        add = "; add a colon and the class's name" if typed.lower().endswith(".py") else ""
        levels = f"{', '.join(Level)}, a whole pace from {PACES[0]} to {PACES[-1]}"
        raise typer.BadParameter(f"'{typed}' is not {levels} or FILE.py:Class{add}")
    return typed


def _source(typed: str) -> BotSource:
    """The last colon parts the file from the class, since a Windows path has a colon too."""
    file, _, class_name = typed.rpartition(":")
    return BotSource(Path(file).expanduser(), class_name)
