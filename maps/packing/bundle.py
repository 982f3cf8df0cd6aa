"""A map with its tilesets, templates and images, packed so that it refers to nothing outside."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Annotated
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import msgspec

from maps.tiled.document import Document
from maps.tiled.image_size import UNSIZED, image_size
from maps.tiled.mending.attributes import FilePlace
from maps.tiled.mending.sources import Sources, find_tileset
from maps.tiled.read import read_document
from store.cache import cached
from store.errors import FileError
from store.files import MEGABYTE, read_bytes
from store.vetting import require

LIMIT_MB = 128
MOST_FILES = 5000
_Files = Annotated[dict[str, bytes], msgspec.Meta(max_length=MOST_FILES)]
_ENDINGS = {"map": ".tmx", "tileset": ".tsx", "template": ".tx"}
_SIZED_IMAGES = (".png", ".gif", ".bmp", ".jpg", ".jpeg")
_IMAGE_ENDINGS = (*_SIZED_IMAGES, *UNSIZED)
_PLAIN_NAME = re.compile(r"[0-9]{1,5}-[a-z0-9-]{0,40}\.[a-z]{2,4}")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ATTRIBUTE = re.compile(r"(?!xml|image$|editorsettings$)[a-z]+")
"""The two that are left out are JSON's, and hold paths."""


@lru_cache(maxsize=2)
def pack_map(document: Document) -> bytes:
    """The map as it was read, so a race can be saved after its file is edited or deleted."""
    packer = _Packer(document)
    packer.add(document.files[0], "map")
    return msgspec.msgpack.encode(packer.files)


def unpack_map(packed: bytes) -> Document:
    """The map, read from a folder of the cache. Contents that are not sound raise ValueError."""
    files: dict[str, bytes] = msgspec.msgpack.decode(packed, type=_Files)
    maps = [name for name in files if name.endswith(_ENDINGS["map"])]
    require(len(maps) == 1, "it must hold one map")
    for name, data in files.items():
        require(
            _is_plain(name, (*_ENDINGS.values(), *_IMAGE_ENDINGS)), "a file's name is not plain"
        )
        if not name.endswith(_IMAGE_ENDINGS):
            _check_references(Path(name), data)
    folder = cached(files)
    with _as_unsound():
        return read_document(folder / maps[0])


@contextmanager
def _as_unsound() -> Iterator[None]:
    """The fault is the bundle's, and the name of the file inside it would mean nothing."""
    try:
        yield
    except FileError as error:
        raise ValueError(": ".join(filter(None, (error.place, error.cause)))) from error


class _Packer:
    def __init__(self, document: Document) -> None:
        self.files: dict[str, bytes] = {}
        self._map = document.path
        self._own = {os.path.realpath(path) for path in document.files if "\0" not in str(path)}
        self._names: dict[tuple[str, str], str] = {}
        self._sources = Sources(document.contents)
        self._size = 0

    def add(self, path: Path, kind: str) -> str:
        """The file's name in the bundle. One that is not the map's own is named, but left out."""
        key = ("" if "\0" in str(path) else os.path.realpath(path), kind)
        if key not in self._names:
            self._names[key] = name = _name(len(self._names), path, kind)
            if key[0] in self._own:
                self._keep(name, _image(path) if kind == "image" else self._xml(path, kind))
        return self._names[key]

    def _keep(self, name: str, data: bytes | None) -> None:
        if data is not None:
            self.files[name] = data
            self._size += len(name) + len(data) + 16
        if self._size > LIMIT_MB * MEGABYTE or len(self.files) > MOST_FILES:
            limit = f"{LIMIT_MB} MB or {MOST_FILES} files"
            raise FileError(self._map, f"the map with its art is past the limit of {limit}")

    def _xml(self, path: Path, kind: str) -> bytes:
        root, place = self._sources.open(path, kind), FilePlace(path)
        for node in root.iter():
            node[:] = [each for each in node if each.tag != "editorsettings" and each.tag.isalpha()]
            node.attrib = {k: v for k, v in node.attrib.items() if _ATTRIBUTE.fullmatch(k)}
            for attribute, refers_to in references(node):
                named = node.attrib[attribute]
                file = find_tileset(named, place) if refers_to == "tileset" else place.beside(named)
                node.set(attribute, self.add(file, refers_to))
            if node.get("type") == "file" and "value" in node.attrib:
                node.set("value", re.split(r"[\\/]", node.attrib["value"])[-1])
        return _NOT_XML.sub(" ", ElementTree.tostring(root, "unicode")).encode()


def references(node: Element) -> list[tuple[str, str]]:
    """The attributes that name a file, and what kind of file."""
    kinds = {"source": "tileset" if node.tag == "tileset" else "image", "template": "template"}
    return [(attribute, kind) for attribute, kind in kinds.items() if node.get(attribute)]


def _name(number: int, path: Path, kind: str) -> str:
    ending = path.suffix.lower() if path.suffix.lower() in _IMAGE_ENDINGS else ".png"
    stem = re.sub(r"[^a-z0-9]+", "-", path.stem.lower())[:40]
    return f"{number}-{stem}{_ENDINGS.get(kind, ending)}"


def _image(path: Path) -> bytes | None:
    """A file's bytes, if it really is an image."""
    ending = path.suffix.lower()
    try:
        if ending in _SIZED_IMAGES:
            return read_bytes(path, LIMIT_MB) if image_size(path) else None
    except OSError:
        return None
    if ending not in UNSIZED or not path.is_file():
        return None
    data = read_bytes(path, LIMIT_MB)
    return data if re.match(UNSIZED[ending], data) else None


def _is_plain(name: str, endings: tuple[str, ...]) -> bool:
    return bool(_PLAIN_NAME.fullmatch(name)) and name.endswith(endings)


def _check_references(name: Path, data: bytes) -> None:
    # With nothing before the first tag, there is no entity and no other encoding.
    tag = next((kind for kind in _ENDINGS if data.startswith(f"<{kind}".encode())), "")
    require(bool(tag), "a file is not Tiled's")
    with _as_unsound():
        root = Sources({name: data}).open(name, tag)
    for node in root.iter():
        for attribute, kind in references(node):
            endings = (_ENDINGS[kind],) if kind in _ENDINGS else _IMAGE_ENDINGS
            require(_is_plain(node.attrib[attribute], endings), "it names a file outside itself")
