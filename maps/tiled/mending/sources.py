"""Opens the files of one map, XML or JSON, as XML trees, and remembers which they were."""

import base64
import codecs
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from maps.tiled.image_size import image_size, size_in_header
from maps.tiled.mending.attributes import MOST_MB, Allowance, FilePlace, check_size
from maps.tiled.mending.from_json import json_tree
from store.errors import FileError
from store.files import read_bytes

OUR_TILESETS = Path(__file__).parents[2] / "tilesets"


def find_tileset(reference: str, place: FilePlace) -> Path:
    """A copy of one of the game's maps finds the game's tilesets, wherever it is put."""
    path = place.beside(reference)
    ours = OUR_TILESETS / path.name
    lost = path.parent.name.endswith(OUR_TILESETS.name) and not os.path.lexists(path)
    return ours if lost and ours in OUR_TILESETS.iterdir() else path


class Sources:
    def __init__(self, contents: Mapping[Path, bytes] | None = None) -> None:
        """`contents` are files that have been read already, and are not read again."""
        self.allowance = Allowance()
        self.contents = dict(contents or {})
        """The contents of each map, tileset and template."""
        self.missing_images: list[Path] = []
        self.images: dict[Path, tuple[int, int] | None] = {}
        self.embedded: dict[str, tuple[Path, bytes]] = {}
        """The file that holds each embedded image, and its bytes, by a made-up source."""

    def open(self, path: Path, kind: str, wanted_by: FilePlace | None = None) -> Element:
        """The root of a map, tileset or template."""
        try:
            data = self.contents.get(path) or read_bytes(path, MOST_MB)
        except FileError as error:
            if wanted_by is None:
                raise
            raise wanted_by.error(f"cannot read the {kind} {path}: {error.cause}") from error
        place = FilePlace(path)
        self.contents[path] = data
        self.allowance.spend(len(data), wanted_by or place)
        root = _parse(data, kind, place)
        if root.tag != kind:
            found = f"a Tiled {root.tag}, " if root.tag in ("map", "tileset", "template") else ""
            raise place.error(f"this is {found}not a Tiled {kind}")
        return root

    def image(self, node: Element | None, place: FilePlace) -> tuple[Element, int, int]:
        """A plain `<image>` and its true size, or else the size that the file claims."""
        if node is not None and node.get("source"):
            source, size = self._linked(place.beside(node.attrib["source"]))
        elif node is not None and (text := node.findtext("data")):
            source, size = self._embed(text, place)
        else:
            return Element("image"), 0, 0
        plain = Element("image", source=source)
        if transparent := place.colour(node, "trans"):
            plain.set("trans", bytes(transparent).hex())
        claimed = place.whole(node, "width", 0, -1), place.whole(node, "height", 0, -1)
        width, height = size or claimed
        return plain, max(width, 0), max(height, 0)

    def _linked(self, path: Path) -> tuple[str, tuple[int, int] | None]:
        if path not in self.images:
            try:
                self.images[path] = image_size(path)
            except (OSError, ValueError):
                self.images[path] = None
                self.missing_images.append(path)
        return str(path), self.images[path]

    def _embed(self, text: str, place: FilePlace) -> tuple[str, tuple[int, int] | None]:
        """A damaged image is kept as an empty one: like a missing one, it stops no race."""
        try:
            data = base64.b64decode(text)
        except ValueError:
            data = b""
        source = f"<embedded image {len(self.embedded)}>"
        self.embedded[source] = place.path, data
        return source, size_in_header(data)


def _parse(data: bytes, kind: str, place: FilePlace) -> Element:
    start = data.removeprefix(codecs.BOM_UTF8).lstrip()
    if not start:
        raise place.error(f"the file is empty, not a Tiled {kind}")
    try:
        if start.startswith(b"{"):
            return json_tree(json.loads(data), kind, place)
        if not start.startswith((b"<", codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise place.error(f"this is not a Tiled {kind}: it is neither XML nor JSON")
        _check_opening(data, place)
        return ElementTree.fromstring(data)
    except ElementTree.ParseError as error:
        cause = f"the XML is damaged or cut off ({expat.ErrorString(error.code)})"
        raise place.within(f"line {error.position[0]}").error(cause) from error
    except json.JSONDecodeError as error:
        cause = f"the JSON is damaged or cut off ({error.msg})"
        raise place.within(f"line {error.lineno}").error(cause) from error
    except (ValueError, LookupError) as error:
        raise place.error(f"the text cannot be read ({error}); save it as UTF-8") from error


def _check_opening(data: bytes, place: FilePlace) -> None:
    """Reads only to the first tag, to refuse entities and oversized maps before any real work."""

    def refuse_entity(*_: object) -> None:
        raise place.error(
            "it defines XML entities, which Tiled never writes"
            f" and which can unpack past the limit of {MOST_MB} MB"
        )

    def check_root(tag: str, attributes: dict[str, str]) -> None:
        root = Element(tag, attributes)
        if tag == "map" and not place.flag(root, "infinite"):
            check_size(place.whole(root, "width", 0), place.whole(root, "height", 0), place)
        raise StopIteration

    parser = expat.ParserCreate()
    parser.EntityDeclHandler = refuse_entity
    parser.StartElementHandler = check_root
    with suppress(StopIteration, expat.ExpatError):
        parser.Parse(data, True)
