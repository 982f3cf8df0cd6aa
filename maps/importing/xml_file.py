"""Reads a stranger's XML: within limits, and without following it to any other file."""

import codecs
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from maps.importing.globe import MOST_LINES, MOST_POINTS
from store.errors import FileError
from store.files import MEGABYTE

LIMITS = {
    "XML tags": (3_000_000, (b"<",)),
    "points": (MOST_POINTS, (b"<trkpt", b"<rtept", b"<node", b"<nd lat", b"<gx:coord")),
    "lines": (MOST_LINES, (b"<way", b"<LineString", b"<Placemark", b"<wpt", b"<trk>", b"<rte>")),
    "shapes": (
        10_000,
        (b"<path", b"<g ", b"<g>", b"<use", b"<rect", b"<circle", b"<line", b"<poly"),
    ),
}
"""The most of each, and the tags that start one. They are counted before anything is parsed."""
MOST_ENTITY_TEXT = 8 * MEGABYTE


def read_xml(data: bytes, source: Path) -> Element:
    """The tags lose their prefixes, which real files often use without declaring them."""
    for noun, (most, starts) in LIMITS.items():
        if any(data.count(start) > most for start in starts):
            raise FileError(source, f"it is past the limit of {most:,} {noun}; export less")
    mentions = data.count(b"&")

    def check_entity(_name: str, is_parameter: bool, text: str | None, *_: object) -> None:
        """Illustrator gives short names to its namespaces and styles, and only such are allowed."""
        if text is None or is_parameter:
            raise FileError(source, "it has an XML entity that refers outside it; it is not read")
        if "&" in text or "<" in text or len(text) * mentions > MOST_ENTITY_TEXT:
            raise FileError(source, "its XML entities could unpack past any limit; it is not read")

    def refuse_defaults(*_: object) -> None:
        raise FileError(source, "its XML declares attributes, which could unpack past any limit")

    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler, parser.AttlistDeclHandler = check_entity, refuse_defaults
    try:
        parser.Parse(data.removeprefix(codecs.BOM_UTF8).lstrip(), True)
    except expat.ExpatError as error:
        cause = f"the XML is damaged or cut off ({expat.ErrorString(error.code)})"
        raise FileError(source, cause, f"line {error.lineno}") from error
    except (ValueError, LookupError) as error:
        raise FileError(source, f"the text cannot be read ({error}); save it as UTF-8") from error
    root = builder.close()
    for node in root.iter():
        if ":" in node.tag:
            node.tag = unprefixed(node.tag)
    return root


def unprefixed(name: str) -> str:
    return name.rpartition(":")[2]
