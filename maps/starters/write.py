"""Writes a starter map, and whatever it needs that its folder does not have yet."""

import os
from pathlib import Path
from xml.etree import ElementTree

from maps.starters.project import project_files
from maps.tiled.read import read_document
from store.files import write_bytes

STARTERS = {kind: Path(__file__).parent / f"{kind}.tmx" for kind in ("circuit", "hex")}
TILESET_FOLDER = "hairpin-tilesets"


def write_starter(template: Path, out: Path) -> list[Path]:
    """The files that were written. Only `out` is ever replaced: other maps share the rest."""
    _, *art = read_document(template).files
    shared = {out.parent / TILESET_FOLDER / path.name: path.read_bytes() for path in art}
    shared |= {out.parent / name: data for name, data in project_files().items()}
    files = {path: data for path, data in shared.items() if not os.path.lexists(path)}
    files[out] = _map(template, _title(out))
    for path, data in files.items():
        write_bytes(path, data)
    return list(files)


def _map(template: Path, title: str) -> bytes:
    root = ElementTree.parse(template).getroot()
    for tileset in root.iterfind("tileset"):
        tileset.set("source", f"{TILESET_FOLDER}/{Path(tileset.attrib['source']).name}")
    for setting in root.iterfind("properties/property[@name='title']"):
        setting.set("value", title)
    text: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return text + b"\n"


def _title(out: Path) -> str:
    words = "".join(c if c.isprintable() and c not in "-_" else " " for c in out.stem).split()
    return " ".join(word[0].upper() + word[1:] for word in words)
