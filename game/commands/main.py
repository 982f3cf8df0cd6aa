"""The `hairpin` command."""

import sys

import typer

from game.commands import car
from game.commands.map import app as map_app
from game.commands.output import complain
from store.errors import FileError

app = typer.Typer(
    help="A top-down racing game whose cars obey tabletop rules.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(car.app, name="car")
app.add_typer(map_app, name="map")


def main() -> None:
    try:
        app(prog_name="hairpin")
    except FileError as error:
        complain(error)
        sys.exit(1)
