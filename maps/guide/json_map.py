"""The layers of a JSON map, and the guide in its syntax."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from maps.guide.outline import Edit, Slot, space_before
from maps.tiled.document import GUIDE_PROPERTY
from maps.tiled.layout import Box

BETWEEN_VALUES = re.compile(r"[\s,:]*")
NEW_LAYER = {"type": "imagelayer", "visible": True, "opacity": 1, "x": 0, "y": 0}


class JsonMap:
    def __init__(self, text: str) -> None:
        self._text = text
        members = self._members(text.index("{"))
        self.slots = list(self._layers(members["layers"], None))
        counter = members.get("nextlayerid")
        self.next_id = counter if counter and counter.text.isdecimal() else None

    def guide(self, _beside: Slot, settings: Mapping[str, object], picture: str, box: Box) -> str:
        image = {"image": picture, "imagewidth": box.width, "imageheight": box.height}
        mark = {"name": GUIDE_PROPERTY, "type": "bool", "value": True}
        return json.dumps({**NEW_LAYER, **settings, **image, "locked": True, "properties": [mark]})

    def parting(self, slot: Slot) -> str:
        return "," + space_before(self._text, slot.start)

    def removal(self, slot: Slot) -> Edit:
        """With the comma after it or, if it is the last in its list, the one before."""
        after = self._skip(slot.end)
        if self._text[after] != "]":
            return Edit(slot.start, after, "")
        return Edit(len(self._text[: slot.start].rstrip().removesuffix(",")), slot.end, "")

    def _layers(self, listed: Edit, group: Slot | None) -> Iterator[Slot]:
        for start, end, layer in self._values(listed.start):
            kind = layer.get("type", "")
            slot = Slot(kind, layer, group, start, end, kind == "imagelayer" and _is_marked(layer))
            yield slot
            if kind == "group" and layer.get("layers"):
                yield from self._layers(self._members(start)["layers"], slot)

    def _members(self, opening: int) -> dict[str, Edit]:
        values = self._values(opening)
        pairs = zip(values, values, strict=True)
        return {key: Edit(at, end, self._text[at:end]) for (*_, key), (at, end, _) in pairs}

    def _values(self, opening: int) -> Iterator[tuple[int, int, Any]]:
        """What a list holds, or an object's keys and values in turn, with where each lies."""
        start = self._skip(opening + 1)
        while self._text[start] not in "]}":
            value, end = json.JSONDecoder().raw_decode(self._text, start)
            yield start, end, value
            start = self._skip(end)

    def _skip(self, at: int) -> int:
        found = BETWEEN_VALUES.match(self._text, at)
        return found.end() if found else at


def _is_marked(layer: Mapping[str, Any]) -> bool:
    """Before Tiled 1.2, properties were an object and not a list."""
    properties = layer.get("properties") or ()
    names = (each if isinstance(each, str) else each.get("name", "") for each in properties)
    return any(str(name).strip().lower() == GUIDE_PROPERTY for name in names)
