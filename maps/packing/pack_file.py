"""A packed map: one file to send to a friend, which works wherever a Tiled map does."""

from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import msgspec

from maps.drawing import title_of
from maps.meaning.synonyms import in_our_words
from maps.packing.bundle import pack_map, references, unpack_map
from maps.tiled.document import Document
from maps.tiled.mending.attributes import MOST_MB
from maps.tiled.read import read_document
from store.blocks import MAGIC, BlockFile, Format, pack_all
from store.errors import FileError
from store.files import MEGABYTE, read_bytes, reading
from store.growing import unused
from store.vetting import LONGEST_TEXT, blaming, vet

ENDING = ".hairpin-map"
PACKED_MAP = Format("packed map", b"PMAP", 1)
HEAD, MAP_FILES = b"HEAD", b"MAPS"


class _Head(msgspec.Struct):
    title: str
    """A map with no `title` is called after its file, and keeps that name when it is packed."""


def read_map(path: Path) -> Document:
    """A Tiled map or a packed one."""
    return _read_packed(path) if is_packed(path) else read_document(path)


def is_packed(path: Path) -> bool:
    with reading(path) as stream:
        return path.suffix.lower() == ENDING or stream.read(len(MAGIC)) == MAGIC


def packed(document: Document) -> bytes:
    files = pack_map(document)
    if len(files) > MOST_MB * MEGABYTE:
        raise FileError(document.path, f"the map with its art is past the limit of {MOST_MB} MB")
    head = msgspec.msgpack.encode(_Head(title_of(in_our_words(document))[:LONGEST_TEXT]))
    return PACKED_MAP.opening + pack_all([(HEAD, head), (MAP_FILES, files)])


def unpacked(path: Path, out: Path) -> tuple[bytes, dict[Path, bytes]]:
    """A packed map as the TMX for `out`, and its art, in a folder beside that which is new."""
    document = _read_packed(path)
    inner, *art, _ = document.files
    folder = unused(out.with_name(f"{out.stem}-art"))
    root = ElementTree.fromstring(document.contents[inner])
    for node in root.iter():
        for attribute, _kind in references(node):
            node.set(attribute, f"{folder.name}/{node.attrib[attribute]}")
    if "title" in document.properties:
        _set_title(root, title_of(document))
    kept = [file for file in art if file not in document.missing_images]
    tmx: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return tmx + b"\n", {folder / file.name: read_bytes(file, MOST_MB) for file in kept}


def _read_packed(path: Path) -> Document:
    """Its files are those in the cache, and last the packed file itself."""
    file = BlockFile(path, PACKED_MAP, verify=False)
    with blaming(path, ""):
        head = msgspec.msgpack.decode(file.needed(HEAD), type=_Head)
        vet(head)
        document = unpack_map(file.needed(MAP_FILES, MOST_MB))
    properties = dict(document.properties)
    if not in_our_words(document).properties.get("title"):
        properties["title"] = head.title
    return replace(document, path=path, files=(*document.files, path), properties=properties)


def _set_title(root: Element, title: str) -> None:
    if (listed := root.find("properties")) is None:
        root.insert(0, listed := Element("properties"))
    if (setting := listed.find("property[@name='title']")) is None:
        setting = SubElement(listed, "property", name="title")
    setting.set("value", "".join(letter if letter.isprintable() else " " for letter in title))
