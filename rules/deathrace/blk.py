"""Reads a vehicle from one of MegaMek's .blk files."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rules.deathrace.design import INNER_SPHERE, LOCATIONS, Design
from rules.deathrace.tables import PARTS, Engine, Plating
from rules.typed_toml import LIMIT_MB, MAX_LIST, convert_table
from store.errors import FileError
from store.files import read_text
from store.names import plain

ARMOUR_ORDER = ("front", "right", "left", "rear", "turret")
NAME_LENGTH = 40
MAX_ITEMS = 5 * MAX_LIST

_TAG = re.compile(r"<\s*(/?)([^<>]{1,60})>")
_RADIO = re.compile(r"communicationsequipment(\d{1,2})ton")
_AMMO_WORDS = re.compile(r"ammo|full|half|\(\d+\)")
_WEAPONS = {plain(n): name for name, each in PARTS.weapons.items() for n in (name, *each.aliases)}
_MODS = {plain(n): mod for mod, each in PARTS.mods.items() for n in (mod, *each.aliases)}
_FITTINGS = ("supercharger", "bulldozer")


class _Blocks:
    """The lines between each pair of tags, by the tag in any letter case."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines: dict[str, list[str]] = {}
        opened = ""
        for line in map(str.strip, read_text(path, LIMIT_MB).splitlines()):
            tag, first = _TAG.fullmatch(line), _TAG.match(line)
            if first and not opened and (first[1] or not tag) and _lists_equipment(first[2]):
                cause = "its items must stand between two tags, each on a line of its own"
                raise FileError(path, cause, f"<{first[2]}>")
            if tag and not opened and not tag[1]:
                opened = plain(tag[2])
                self.lines.setdefault(opened, [])
            elif tag and tag[1] and plain(tag[2]) == opened:
                opened = ""
            elif opened and line and not line.startswith("#"):
                self.lines[opened].append(line)
        if opened:
            raise FileError(
                path, "this block is never closed; is the file cut short?", f"<{opened}>"
            )

    def text(self, tag: str, default: str | None = None) -> str:
        values = list(dict.fromkeys(self.lines.get(plain(tag), ())))
        if len(values) > 1:
            raise FileError(self.path, "this block must hold one value", f"<{tag}>")
        if values:
            return values[0]
        if default is None:
            raise FileError(self.path, "this block is missing or empty", f"<{tag}>")
        return default

    def number(self, tag: str, text: str) -> float:
        if not re.fullmatch(r"-?\d{1,6}(\.\d+)?", text):
            raise FileError(self.path, f"{text[:NAME_LENGTH]!r} is not a number", f"<{tag}>")
        return float(text)

    def figure(self, tag: str, default: str | None = None) -> float:
        return self.number(tag, self.text(tag, default))


def read_blk(path: Path) -> Design:
    """Equipment without rules here is listed in `unmodelled`, which makes the design illegal."""
    blocks = _Blocks(path)
    if plain(unit := blocks.text("UnitType")) != "tank":
        raise FileError(path, f"only a Tank can race, not a {unit[:NAME_LENGTH]}", "<UnitType>")
    unmodelled: list[str] = []
    table: dict[str, Any] = {
        "name": f"{blocks.text('Name')} {blocks.text('Model', '')}"[:NAME_LENGTH].strip(),
        "tons": blocks.figure("tonnage"),
        "cruise_mp": blocks.figure("cruiseMP"),
        "jump_mp": blocks.figure("jumpingMP", "0"),
        "motive": blocks.text("motion_type"),
        "tech": _tech(blocks.text("type")),
        "engine": _coded(blocks, "engine_type", PARTS.engines, unmodelled),
        "plating": _coded(blocks, "armor_type", PARTS.platings, unmodelled),
        "armour": _armour(blocks, unmodelled),
        "cargo_tons": _transport_tons(blocks),
        "weapons": [],
        "ammo": [],
        "mods": [],
    }
    if (structure := blocks.figure("internal_type", "0")) > 0:
        unmodelled.append(f"internal_type {structure:g}")
    for place, item in _equipment(blocks):
        if not _fit(table, place, item):
            unmodelled.append(_unfitted(place, item))
    table["unmodelled"] = [item[:NAME_LENGTH] for item in dict.fromkeys(unmodelled)][:MAX_LIST]
    return convert_table(path, table, Design)


def _tech(level: str) -> str:
    return next((tech for tech in ("mixed", "clan") if tech in plain(level)), INNER_SPHERE)


def _coded(
    blocks: _Blocks, tag: str, parts: Mapping[str, Engine | Plating], unmodelled: list[str]
) -> str:
    names = {float(part.code): name for name, part in parts.items()}
    code = blocks.figure(tag, "0")
    if code not in names:
        unmodelled.append(f"{tag} {code:g}")
    return names.get(code, names[0])


def _armour(blocks: _Blocks, unmodelled: list[str]) -> dict[str, float]:
    points = [blocks.number("armor", line) for line in blocks.lines.get("armor", ())]
    if not 4 <= len(points) <= 6:
        cause = f"this block must hold front, right, left, rear and any turret, not {len(points)}"
        raise FileError(blocks.path, f"{cause} values", "<armor>")
    if len(points) > len(ARMOUR_ORDER):
        unmodelled.append("a second turret")
    return dict(zip(ARMOUR_ORDER, points, strict=False))


def _transport_tons(blocks: _Blocks) -> float:
    bays = (line.split(":") for line in blocks.lines.get("transporters", ()))
    return sum(blocks.number("transporters", bay[:2][-1].strip()) for bay in bays)


def _lists_equipment(tag: str) -> bool:
    return plain(tag).endswith("equipment")


def _equipment(blocks: _Blocks) -> list[tuple[str, str]]:
    tags = sorted(tag for tag in blocks.lines if _lists_equipment(tag))
    items = [(tag.removesuffix("equipment"), item) for tag in tags for item in blocks.lines[tag]]
    if len(items) > MAX_ITEMS:
        raise FileError(blocks.path, f"over the limit of {MAX_ITEMS} pieces of equipment")
    return items


def _key(item: str) -> str:
    return plain(item.lower().replace(":omni", "")).removeprefix("is")


def _fit(table: dict[str, Any], place: str, item: str) -> bool:
    """Add one line of equipment to the design, if the game has rules for it."""
    key, lower = _key(item), item.lower()
    name, _, size = lower.partition(":size:")
    if key in _WEAPONS and place in LOCATIONS:
        table["weapons"].append({"name": _WEAPONS[key], "mount": place})
    elif "ammo" in key and (fed := _WEAPONS.get(_key(_AMMO_WORDS.sub("", lower)))):
        half = "half" in key or f"({PARTS.weapons[fed].shots // 2})" in item
        table["ammo"].append({"weapon": fed, "tons": 0.5 if half else 1.0})
    elif key in _MODS:
        table["mods"].append(_MODS[key])
    elif key in _FITTINGS and key not in table:
        table[key] = True
    elif radio := _RADIO.fullmatch(key):
        table["cargo_tons"] += int(radio[1])
    elif _key(name) in ("cargo", "communicationsequipment") and re.fullmatch(r"\d+(\.\d+)?", size):
        table["cargo_tons"] += float(size)
    else:
        return key == plain(table["plating"])  # The armour's own slots are listed as equipment.
    return True


def _unfitted(place: str, item: str) -> str:
    name = "".join(letter for letter in item if letter.isprintable()) or "?"
    return f"{name} in the {place}" if _key(item) in _WEAPONS else name
