"""The layers of a TMX file, and the guide in its syntax."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from xml.parsers import expat

from maps.guide.outline import Edit, Slot, space_before
from maps.tiled.document import GUIDE_PROPERTY
from maps.tiled.layout import Box

LAYERS = ("group", "layer", "imagelayer", "objectgroup")


class XmlMap:
    def __init__(self, text: str) -> None:
        self._text, self._data = text, text.encode()
        self.slots: list[Slot] = []
        self.next_id: Edit | None = None
        self._open: list[tuple[str, Slot | None]] = []
        self._parser = expat.ParserCreate("UTF-8")
        self._parser.StartElementHandler = self._enter
        self._parser.EndElementHandler = self._leave
        self._parser.Parse(self._data, True)

    def guide(self, beside: Slot, settings: Mapping[str, object], picture: str, box: Box) -> str:
        layer = Element("imagelayer", {name: str(value) for name, value in settings.items()})
        layer.set("locked", "1")
        SubElement(layer, "image", source=picture, width=str(box.width), height=str(box.height))
        properties = SubElement(layer, "properties")
        SubElement(properties, "property", name=GUIDE_PROPERTY, type="bool", value="true")
        indent(layer, " ")
        markup: bytes = tostring(layer, "us-ascii")
        return markup.decode().replace("\n", self.parting(beside))

    def parting(self, slot: Slot) -> str:
        return space_before(self._text, slot.start)

    def removal(self, slot: Slot) -> Edit:
        return Edit(slot.start - len(self.parting(slot)), slot.end, "")

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        slot = None
        if not self._open:
            self._find_next_id()
        elif tag in LAYERS and (len(self._open) == 1 or self._in("group", depth=1)):
            slot = Slot(tag, attributes, self._open[-1][1], self._here())
            self.slots.append(slot)
        elif tag == "property" and self._in("imagelayer", depth=2):
            self.slots[-1].is_guide |= attributes.get("name", "").strip().lower() == GUIDE_PROPERTY
        self._open.append((tag, slot))

    def _leave(self, _tag: str) -> None:
        _, slot = self._open.pop()
        if slot and slot.is_guide:
            slot.end = self._text.index(">", self._here()) + 1

    def _in(self, tag: str, depth: int) -> bool:
        return len(self._open) > depth and self._open[-depth][0] == tag

    def _here(self) -> int:
        return len(self._data[: self._parser.CurrentByteIndex].decode())

    def _find_next_id(self) -> None:
        pattern = re.compile(r"""<map\b[^>]*?\snextlayerid\s*=\s*["'](\d+)""")
        if found := pattern.match(self._text, self._here()):
            self.next_id = Edit(*found.span(1), found[1])
