"""`hairpin map`: list, check, start, import, pack and picture maps."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.commands.modes import modes_on
from game.commands.overwrite_checks import refuse_overwriting
from game.terminal import JsonOption, print_json, print_table, readable, say
from maps.theme import Theme
from store.errors import FileError
from store.files import write_bytes

if TYPE_CHECKING:
    from pygame import Surface

    from maps.catalogue import MapReport

app = typer.Typer(help="List, check, start, import, pack and picture maps.", no_args_is_help=True)

PICTURE_PX = 2048

MapArgument = Annotated[
    str, typer.Argument(metavar="MAP", help="A path, or a name from `map list`.")
]
OutArgument = Annotated[Path, typer.Argument(metavar="OUT.tmx", help="The Tiled map to write.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace OUT if it exists.")]


@app.command("list")
def list_maps(as_json: JsonOption = False) -> None:
    """The shipped maps, easiest first, then your own."""
    from maps.catalogue import known_maps, summarise

    known = known_maps()
    maps = list(readable(known.values(), known, summarise))
    if as_json:
        listed = [
            {"name": name, "modes": modes_on(each.kind)}
            | {key: getattr(each, key) for key in ("kind", "title", "about", "theme")}
            for name, each in maps
        ]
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
    source: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="GPX, KML, KMZ, OSM, GeoJSON, CSV, SVG or a .board."),
    ],
    out: OutArgument,
    width: Annotated[
        float | None, typer.Option(metavar="METRES", help="One road width, instead of the file's.")
    ] = None,
    length: Annotated[
        float | None, typer.Option(metavar="METRES", help="Scale the lap to this length.")
    ] = None,
    reverse: Annotated[bool, typer.Option("--reverse", help="Race the other way round.")] = False,
    exact: Annotated[
        bool, typer.Option("--exact", help="Keep every point, and follow them to 0.1 m.")
    ] = False,
    line: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which lap, if the file has several.")
    ] = None,
    theme: Annotated[
        Theme | None, typer.Option(case_sensitive=False, help="The scenery; city has street walls.")
    ] = None,
    force: ForceOption = False,
) -> None:
    """Turn a GPS log, a map's lines, a drawing or a MegaMek board into a Tiled map."""
    from maps.course import MAX_LAP_M
    from maps.drawing import MAX_WIDTH_M, MIN_WIDTH_M
    from maps.importing.convert import import_map
    from maps.importing.options import ImportOptions
    from maps.road.centre_line import MIN_LAP_M
    from maps.starters.write import write_for_tiled

    _check_metres("--width", width, MIN_WIDTH_M, MAX_WIDTH_M)
    _check_metres("--length", length, MIN_LAP_M, MAX_LAP_M)
    _check_new_map(out, force=force)
    refuse_overwriting([out], [source])
    tmx, notes = import_map(source, ImportOptions(width, length, reverse, exact, line, theme))
    written = write_for_tiled(tmx, out)
    for note in notes:
        say(f"{note.text} {note.advice}".rstrip())
    _hand_over(written)


@app.command()
def new(
    kind: Annotated[
        str,
        typer.Argument(metavar="circuit|hex|NAME", help="A kind of map, or a shipped map to copy."),
    ],
    out: OutArgument,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="Generate one. A seed always gives the same map."),
    ] = None,
    force: ForceOption = False,
) -> None:
    """Write a raceable map to edit, with its tilesets and a Tiled project."""
    from maps.catalogue import EASIEST_FIRST, SHIPPED
    from maps.starters.write import STARTERS, write_for_tiled, write_starter

    templates = STARTERS | {name: SHIPPED / f"{name}.tmx" for name in EASIEST_FIRST}
    if kind.lower() not in templates:
        raise typer.BadParameter(f"choose from {', '.join(templates)}", param_hint="KIND")
    _check_new_map(out, force=force)
    if seed is None:
        _hand_over(write_starter(templates[kind.lower()], out))
    else:
        _hand_over(write_for_tiled(_generated(kind.lower(), seed), out))


@app.command()
def pack(
    map_: MapArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.hairpin-map", help="The file to write.")],
    force: ForceOption = False,
) -> None:
    """Write a map and all that it needs as one file, which works wherever a map does."""
    from maps.catalogue import load_course
    from maps.packing.pack_file import ENDING, packed

    _check_new_map(out, ENDING, force=force)
    document = load_course(map_).document
    refuse_overwriting([out], document.files)
    write_bytes(out, packed(document))
    for image in document.missing_images:
        say(f"Left out, since it is missing: {image.name}")
    say(f"Wrote {out}")


@app.command()
def unpack(map_: MapArgument, out: OutArgument, force: ForceOption = False) -> None:
    """Turn a packed map back into a Tiled map, with its art and a Tiled project."""
    from maps.catalogue import known_maps
    from maps.packing.pack_file import unpacked
    from maps.starters.write import write_for_tiled
    from store.names import find

    _check_new_map(out, force=force)
    tmx, art = unpacked(find(map_, known_maps(), "map"), out)
    for path, data in art.items():
        write_bytes(path, data)
    _hand_over([*art, *write_for_tiled(tmx, out)])


@app.command()
def guide(map_: MapArgument) -> None:
    """Refresh the layer that shows the derived road, barriers, grid and direction in Tiled."""
    from maps.catalogue import SHIPPED, load_course
    from maps.guide.layer import picture_beside, set_guide_layer
    from maps.packing.pack_file import is_packed
    from sprites.track.tiled_guide import guide_box, guide_picture

    course = load_course(map_)
    if is_packed(course.path):
        raise FileError(course.path, "this map is packed; `hairpin map unpack` gives one to edit")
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


def _generated(kind: str, seed: int) -> bytes:
    from maps.generator.generate import IDEAS, generate

    for each in IDEAS:
        if each == kind:
            return generate(each, seed).tmx
    raise typer.BadParameter("only a circuit or a hex map is generated", param_hint="--seed")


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
    if report.length_m:
        pit = f"{report.pit_length_m:.0f} m" if report.pit else "none, so no stops or Safety Car"
        say(f"Pit lane: {pit}; grid: {report.grid} places; bridges: {report.bridges}")
    for line in (*more, *(f"Problem: {problem}" for problem in report.problems)):
        say(line)
    if report.ok:
        say("No problems.")


def _hand_over(written: list[Path]) -> None:
    """Lists the files of a new map, which is the last of them, and checks it."""
    from maps.starters.project import PROJECT_FILE

    for path in written:
        say(f"Wrote {path}")
    _check_written(out := written[-1])
    say(f"Open {out.with_name(PROJECT_FILE)} in Tiled, and then {out.name}.")


def _check_metres(option: str, metres: float | None, least: float, most: float) -> None:
    if metres is not None and not least <= metres <= most:
        raise typer.BadParameter(f"it must be from {least:g} to {most:g} metres", param_hint=option)


def _check_ending(out: Path, ending: str) -> None:
    if out.suffix.lower() != ending:
        raise typer.BadParameter(f"the name must end in {ending}", param_hint=f"OUT{ending}")


def _check_new_map(out: Path, ending: str = ".tmx", *, force: bool) -> None:
    _check_ending(out, ending)
    if os.path.lexists(out) and not force:
        raise FileError(out, "this file exists; choose another name, or replace it with --force")


def _save_picture(picture: "Surface", out: Path) -> None:
    from game.export.picture import write_png

    write_png(picture, out, keep_alpha=True)
    say(f"Wrote {out}, {picture.width} x {picture.height} pixels")
