"""Writes a new map, and whatever it needs that its folder does not have yet."""

import os
from pathlib import Path
from xml.etree import ElementTree

from maps.importing.tmx import TILESET_FOLDER
from maps.starters.project import project_files
from maps.tiled.mending.sources import OUR_TILESETS
from store.files import write_bytes

STARTERS = {kind: Path(__file__).parent / f"{kind}.tmx" for kind in ("circuit", "hex")}


def write_starter(template: Path, out: Path) -> list[Path]:
    return write_for_tiled(_map(template, _title(out)), out)


def write_for_tiled(tmx: bytes, out: Path) -> list[Path]:
    """Writes a map, the game's tilesets that it names, and the project. It gives the files written.

    Only `out` is ever replaced: other maps share the rest.
    """
    named = {each.get("source") for each in ElementTree.fromstring(tmx).iterfind("tileset")}
    used = [path for path in sorted(OUR_TILESETS.glob("*.tsx")) if _beside_map(path) in named]
    art = [*used, *(path.with_suffix(".png") for path in used)]
    shared = {out.parent / _beside_map(path): path.read_bytes() for path in art}
    shared |= {out.parent / name: data for name, data in project_files().items()}
    files = {path: data for path, data in shared.items() if not os.path.lexists(path)}
    files[out] = tmx
    for path, data in files.items():
        write_bytes(path, data)
    return list(files)


def _beside_map(tileset: Path) -> str:
    return f"{TILESET_FOLDER}/{tileset.name}"


def _map(template: Path, title: str) -> bytes:
    root = ElementTree.parse(template).getroot()
    for tileset in root.iterfind("tileset"):
        tileset.set("source", _beside_map(Path(tileset.attrib["source"])))
    for setting in root.iterfind("properties/property[@name='title']"):
        setting.set("value", title)
    text: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return text + b"\n"


def _title(out: Path) -> str:
    words = "".join(c if c.isprintable() and c not in "-_" else " " for c in out.stem).split()
    return " ".join(word[0].upper() + word[1:] for word in words)
