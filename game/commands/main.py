"""The `hairpin` command."""

import sys

import typer

from game.commands import bench, bot, car, play, replay, season, sim, tour
from game.commands.map import app as map_app
from game.commands.streams import guard_streams
from game.signals import exit_on_signals
from game.terminal import complain
from store.errors import FileError

app = typer.Typer(
    help="A top-down racing game whose cars obey tabletop rules.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.callback(invoke_without_command=True)(play.menu)
app.command()(play.race)
app.command()(play.watch)
app.command()(sim.sim)
app.command()(replay.replay)
app.command()(bench.bench)
app.add_typer(car.app, name="car")
app.add_typer(bot.app, name="bot")
app.add_typer(map_app, name="map")
app.add_typer(season.app, name="season")
app.add_typer(tour.app, name="tour")


def main() -> None:
    guard_streams()
    exit_on_signals()
    try:
        try:
            app(prog_name="hairpin")
        finally:
            sys.stdout.flush()
    except FileError as error:
        complain(error)
        sys.exit(1)
