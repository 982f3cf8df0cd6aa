"""`hairpin map`: list, check, start, import and picture maps."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.commands.modes import modes_on
from game.commands.overwrite_checks import refuse_overwriting
from game.terminal import JsonOption, print_json, print_table, readable, say
from store.errors import FileError
from store.files import write_bytes

if TYPE_CHECKING:
    from pygame import Surface

    from maps.catalogue import MapReport

app = typer.Typer(help="List, check, start, import and picture maps.", no_args_is_help=True)

PICTURE_PX = 2048

MapArgument = Annotated[
    str, typer.Argument(metavar="MAP", help="A path, or a name from `map list`.")
]
OutArgument = Annotated[Path, typer.Argument(metavar="OUT.tmx", help="The Tiled map to write.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace OUT.tmx if it exists.")]


@app.command("list")
def list_maps(as_json: JsonOption = False) -> None:
    """The shipped maps, easiest first, then your own."""
    from maps.catalogue import known_maps, summarise

    known = known_maps()
    maps = list(readable(known.values(), known, summarise))
    if as_json:
        listed = [{"name": name, "modes": modes_on(each.kind), **vars(each)} for name, each in maps]
        print_json({"maps": listed})
    else:
        rows = [(name, each.title, each.kind, each.about) for name, each in maps]
        print_table("Maps", ("Name", "Title", "Kind", "About"), rows)


@app.command()
def check(map_: MapArgument, as_json: JsonOption = False) -> None:
    """One map's facts, medal times and problems."""
    from maps.catalogue import check_map

    report = check_map(map_)
    medals, car = _medal_times(map_) if report.length_m else (None, None)
    if as_json:
        print_json(vars(report) | {"medals": medals, "medal_car": car})
    else:
        times = ", ".join(f"{medal} {seconds:g} s" for medal, seconds in (medals or {}).items())
        _tell_report(report, *[f"Medals in the {car}: {times}"] * bool(medals))
    if not report.ok:
        raise typer.Exit(1)


@app.command("import")
def import_(
    source: Annotated[Path, typer.Argument(metavar="FILE", help="A centre line: CSV or GeoJSON.")],
    out: OutArgument,
    width: Annotated[
        float | None, typer.Option(metavar="METRES", help="One road width, instead of the file's.")
    ] = None,
    length: Annotated[
        float | None, typer.Option(metavar="METRES", help="Scale the lap to this length.")
    ] = None,
    reverse: Annotated[bool, typer.Option("--reverse", help="Race the other way round.")] = False,
    force: ForceOption = False,
) -> None:
    """Turn a real circuit's centre line into a Tiled map."""
    from maps.course import MAX_LAP_M
    from maps.drawing import MAX_WIDTH_M, MIN_WIDTH_M
    from maps.importing.convert import import_circuit
    from maps.road.centre_line import MIN_LAP_M

    _check_metres("--width", width, MIN_WIDTH_M, MAX_WIDTH_M)
    _check_metres("--length", length, MIN_LAP_M, MAX_LAP_M)
    _check_new_map(out, force=force)
    notes: list[str] = []
    tmx = import_circuit(source, width, length_m=length, reverse=reverse, tell=notes.append)
    write_bytes(out, tmx)
    for note in notes:
        say(note)
    say(f"Wrote {out}")
    _check_written(out)


@app.command()
def new(
    kind: Annotated[
        str,
        typer.Argument(metavar="circuit|hex|NAME", help="A kind of map, or a shipped map to copy."),
    ],
    out: OutArgument,
    force: ForceOption = False,
) -> None:
    """Write a raceable map to edit, with its tilesets and a Tiled project."""
    from maps.catalogue import EASIEST_FIRST, SHIPPED
    from maps.starters.project import PROJECT_FILE
    from maps.starters.write import STARTERS, write_starter

    templates = STARTERS | {name: SHIPPED / f"{name}.tmx" for name in EASIEST_FIRST}
    if kind.lower() not in templates:
        raise typer.BadParameter(f"choose from {', '.join(templates)}", param_hint="KIND")
    _check_new_map(out, force=force)
    for path in write_starter(templates[kind.lower()], out):
        say(f"Wrote {path}")
    _check_written(out)
    say(f"Open {out.with_name(PROJECT_FILE)} in Tiled, and then {out.name}.")


@app.command()
def guide(map_: MapArgument) -> None:
    """Refresh the layer that shows the derived road, barriers, grid and direction in Tiled."""
    from maps.catalogue import SHIPPED, load_course
    from maps.guide.layer import picture_beside, set_guide_layer
    from sprites.track.tiled_guide import guide_box, guide_picture

    course = load_course(map_)
    if course.path.resolve().is_relative_to(SHIPPED.resolve()):
        raise FileError(course.path, "this map belongs to the game; work on a copy of it")
    _save_picture(guide_picture(course), picture_beside(course.path))
    set_guide_layer(course.path, guide_box(course))
    say(f"Refreshed the guide in {course.path}")


@app.command()
def render(
    map_: MapArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.png", help="The picture to write.")],
    as_tiled: Annotated[
        bool, typer.Option("--as-tiled", help="Just the map's own art, pixel for pixel.")
    ] = False,
    size: Annotated[
        int | None,
        typer.Option(
            metavar="PIXELS", min=64, max=8192, help=f"The longer side. Default: {PICTURE_PX}."
        ),
    ] = None,
) -> None:
    """Draw a map as the game does, or as Tiled does."""
    from maps.catalogue import find_document, load_course
    from sprites.tiled_art.art import TiledArt
    from sprites.track.tiled_guide import whole_map

    _check_ending(out, ".png")
    if as_tiled and size:
        raise typer.BadParameter("--as-tiled draws at the map's own size", param_hint="--size")
    course = None if as_tiled else load_course(map_)
    document = course.document if course else find_document(map_)
    refuse_overwriting([out], document.files)
    picture = whole_map(course, size or PICTURE_PX) if course else TiledArt(document).render()
    _save_picture(picture, out)


def _medal_times(map_: str) -> tuple[dict[str, float] | None, str | None]:
    """Each medal's lap, and the car that it is for. A map that cannot be raced has none."""
    from game.profile.map_medals import medals_of
    from maps.catalogue import load_course

    with suppress(FileError):
        medals = medals_of(load_course(map_))
        if targets := medals.wait_for_targets():
            return {medal.label: targets[medal] for medal in targets.medals}, medals.car.name
    return None, None


def _check_written(out: Path) -> None:
    from maps.catalogue import check_map

    _tell_report(report := check_map(str(out)))
    if not report.ok:
        raise typer.Exit(1)


def _tell_report(report: "MapReport", *more: str) -> None:
    length = "" if report.length_m is None else f", {report.length_m:,.0f} m"
    say(f"{report.title}: {report.kind}{length}, drawn walls: {report.walls}")
    for line in (*more, *(f"Problem: {problem}" for problem in report.problems)):
        say(line)
    if report.ok:
        say("No problems.")


def _check_metres(option: str, metres: float | None, least: float, most: float) -> None:
    if metres is not None and not least <= metres <= most:
        raise typer.BadParameter(f"it must be from {least:g} to {most:g} metres", param_hint=option)


def _check_ending(out: Path, ending: str) -> None:
    if out.suffix.lower() != ending:
        raise typer.BadParameter(f"the name must end in {ending}", param_hint=f"OUT{ending}")


def _check_new_map(out: Path, *, force: bool) -> None:
    _check_ending(out, ".tmx")
    if os.path.lexists(out) and not force:
        raise FileError(out, "this file exists; choose another name, or replace it with --force")


def _save_picture(picture: "Surface", out: Path) -> None:
    from game.export.picture import write_png

    write_png(picture, out, keep_alpha=True)
    say(f"Wrote {out}, {picture.width} x {picture.height} pixels")
