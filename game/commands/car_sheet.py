"""`hairpin car sheet`: a record sheet to print."""

from pathlib import Path
from typing import Annotated

import typer

from game.commands.overwrite_checks import refuse_overwriting
from game.terminal import say

ENDINGS = (".html", ".htm")


def sheet(
    car: Annotated[str, typer.Argument(metavar="CAR", help="A design file or a car's name.")],
    out: Annotated[Path, typer.Argument(metavar="OUT.html", help="The page to write.")],
) -> None:
    """A record sheet to print, with a box to tick for every damage point."""
    from game.export.record_sheet import write_record_sheet
    from rules.cars.car import build
    from rules.cars.catalogue import find_car
    from rules.cars.reading import read_design

    if out.suffix.lower() not in ENDINGS:
        raise typer.BadParameter("the sheet is a web page, so end its name in .html")
    refuse_overwriting([out], [path := find_car(car)])
    write_record_sheet(build(read_design(path)), out)
    say(f"Wrote {out}. Print it from a browser.")
