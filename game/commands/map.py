"""`hairpin map`: list, check and import maps."""

import os
from pathlib import Path
from typing import Annotated

import typer

from game.commands.output import JsonOption, complain, print_json, print_table, say
from store.errors import FileError
from store.files import write_bytes

app = typer.Typer(help="List, check and import maps.", no_args_is_help=True)

MODES = {"circuit": ["realtime"], "hex": ["realtime"]}
"""The ways to play on each kind of map."""


@app.command("list")
def list_maps(as_json: JsonOption = False) -> None:
    """The shipped maps, easiest first, then your own."""
    from maps.catalogue import known_maps, summarise

    maps = []
    for name, path in known_maps().items():
        try:
            maps.append((name, summarise(path)))
        except FileError as error:
            complain(error)
    if as_json:
        listed = [{"name": name, "modes": MODES[each.kind], **vars(each)} for name, each in maps]
        print_json({"maps": listed})
    else:
        rows = [(name, each.title, each.kind, each.about) for name, each in maps]
        print_table("Maps", ("Name", "Title", "Kind", "About"), rows)


@app.command()
def check(
    map_: Annotated[str, typer.Argument(metavar="MAP", help="A path, or a name from `map list`.")],
    as_json: JsonOption = False,
) -> None:
    """One map's facts and problems."""
    from maps.catalogue import check_map

    report = check_map(map_)
    if as_json:
        print_json(report)
    else:
        length = "" if report.length_m is None else f", {report.length_m:,.0f} m"
        say(f"{report.title}: {report.kind}{length}, drawn walls: {report.walls}")
        for problem in report.problems:
            say(f"Problem: {problem}")
        if report.ok:
            say("No problems.")
    if not report.ok:
        raise typer.Exit(1)


@app.command("import")
def import_(
    source: Annotated[Path, typer.Argument(metavar="FILE", help="A centre line: CSV or GeoJSON.")],
    out: Annotated[Path, typer.Argument(metavar="OUT.tmx", help="The Tiled map to write.")],
    width: Annotated[
        float | None, typer.Option(metavar="METRES", help="One road width, instead of the file's.")
    ] = None,
    reverse: Annotated[bool, typer.Option("--reverse", help="Race the other way round.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace OUT.tmx if it exists.")] = False,
) -> None:
    """Turn a real circuit's centre line into a Tiled map."""
    from maps.importing.convert import import_circuit
    from maps.plan import MAX_WIDTH_M, MIN_WIDTH_M

    if width is not None and not MIN_WIDTH_M <= width <= MAX_WIDTH_M:
        allowed = f"it must be from {MIN_WIDTH_M:g} to {MAX_WIDTH_M:g} metres"
        raise typer.BadParameter(allowed, param_hint="--width")
    if out.suffix.lower() != ".tmx":
        raise typer.BadParameter("the name must end in .tmx", param_hint="OUT.tmx")
    if os.path.lexists(out) and not force:
        raise FileError(out, "this file exists; choose another name, or replace it with --force")
    write_bytes(out, import_circuit(source, width, reverse=reverse))
    say(f"Wrote {out}")
    check(str(out))
