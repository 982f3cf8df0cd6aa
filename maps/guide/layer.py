"""Where the guide layer goes, whichever format the map is in."""

import codecs
from collections.abc import Mapping, Sequence
from pathlib import Path

from maps.guide.json_map import JsonMap
from maps.guide.outline import Edit, Slot
from maps.guide.xml_map import XmlMap
from maps.tiled.layout import Box
from maps.tiled.mending.attributes import MOST_MB
from store.errors import FileError
from store.files import read_bytes, write_bytes

NEW_GUIDE = {"name": "Guide"}


def picture_beside(map_path: Path) -> Path:
    return map_path.with_name(f"{map_path.name}.guide.png")


def set_guide_layer(map_path: Path, pixels: Box) -> None:
    """Show `picture_beside` the map over these of its pixels. The map must be readable."""
    data = read_bytes(map_path, MOST_MB)
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        raise FileError(map_path, "this is not UTF-8 text; save it again in Tiled") from error
    is_json = data.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{")
    outline = JsonMap if is_json else XmlMap
    while len(guides := _guides(source := outline(text))) > 1:
        text = _edited(text, [source.removal(guides[-1])])
    text = _edited(text, _edits(source, picture_beside(map_path).name, pixels))
    real = map_path.resolve()
    mode = real.stat().st_mode
    write_bytes(real, text.encode())
    real.chmod(mode)


def _guides(source: JsonMap | XmlMap) -> list[Slot]:
    return [slot for slot in source.slots if slot.is_guide]


def _edited(text: str, edits: list[Edit]) -> str:
    for edit in sorted(edits, reverse=True):
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text


def _edits(source: JsonMap | XmlMap, picture: str, pixels: Box) -> list[Edit]:
    """An old guide keeps its place, its name and its look. A new one goes under the objects."""
    for old in _guides(source):
        layer = source.guide(old, _settings(old.settings, old, pixels), picture, pixels)
        return [Edit(old.start, old.end, layer)]
    above = _lowest_objects(source.slots)
    used = (int(slot.settings.get("id") or 0) for slot in source.slots)
    number = max(max(used) + 1, int(source.next_id.text) if source.next_id else 0)
    layer = source.guide(
        above, _settings({"id": number, **NEW_GUIDE}, above, pixels), picture, pixels
    )
    counted = [source.next_id._replace(text=str(number + 1))] if source.next_id else []
    return [Edit(above.start, above.start, layer + source.parting(above)), *counted]


def _lowest_objects(slots: Sequence[Slot]) -> Slot:
    return next(slot for slot in slots if slot.kind == "objectgroup" and slot.shown)


def _settings(kept: Mapping[str, object], beside: Slot, pixels: Box) -> dict[str, object]:
    corner = complex(pixels.left, pixels.top) - beside.group_offset
    return {**kept, "offsetx": round(corner.real, 3), "offsety": round(corner.imag, 3)}
