"""Reads a vehicle from one of MegaMek's .blk files."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rules.deathrace.blk_blocks import EQUIPMENT, Blocks
from rules.deathrace.design import INNER_SPHERE, LOCATIONS, Design
from rules.deathrace.tables import PARTS, Engine, Plating
from rules.typed_toml import MAX_LIST, convert_table
from store.errors import FileError
from store.names import plain

ARMOUR_ORDER = ("front", "right", "left", "rear", "turret")
NAME_LENGTH = 40
MAX_ITEMS = 5 * MAX_LIST

_SIZED = re.compile(r"(.+?)(?::size:|[ (]+)(\d{1,3}(?:\.\d+)?)(?: ?tons?)?\)?")
"""Older files put the tons in brackets."""
_LOADS = ("cargo", "liquidcargo", "communicationsequipment")
_AMMO_WORDS = re.compile(r"ammo|full|half|\(\d+\)")
_WEAPONS = {plain(n): name for name, each in PARTS.weapons.items() for n in (name, *each.aliases)}
_MODS = {plain(n): mod for mod, each in PARTS.mods.items() for n in (mod, *each.aliases)}
_FITTINGS = ("supercharger", "bulldozer")
_HITCHES = ("hitch", "trailerhitch")
_WEIGHTLESS = re.compile(r"handles|clampmount|hitch")
"""Places to ride or tow on the outside. Their number says who is there, and is no weight."""
_IN_TONS = re.compile(r"troopspace|bay|.*cargobay|.*quarters")
_SEAT_TONS = {"standardseats": 0.075, "pillionseats": 0.025, "ejectionseats": 0.1}
_PLATOON_TONS = {"foot": 5, "jump": 6, "motorized": 7, "mechanized": 8}


def read_blk(path: Path) -> Design:
    """Equipment without rules here is listed in `unmodelled`, which makes the design illegal."""
    blocks = Blocks(path)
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
        "cargo_tons": _transport_tons(blocks, unmodelled),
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
    blocks: Blocks, tag: str, parts: Mapping[str, Engine | Plating], unmodelled: list[str]
) -> str:
    names = {float(part.code): name for name, part in parts.items()}
    code = blocks.figure(tag, "0")
    if code not in names:
        unmodelled.append(f"{tag} {code:g}")
    return names.get(code, names[0])


def _armour(blocks: Blocks, unmodelled: list[str]) -> dict[str, float]:
    points = [blocks.number("armor", line) for line in blocks.only("armor")]
    if not 4 <= len(points) <= 6:
        cause = f"this block must hold front, right, left, rear and any turret, not {len(points)}"
        raise FileError(blocks.path, f"{cause} values", "<armor>")
    if len(points) > len(ARMOUR_ORDER):
        unmodelled.append("a second turret")
    return dict(zip(ARMOUR_ORDER, points, strict=False))


def _transport_tons(blocks: Blocks, unmodelled: list[str]) -> float:
    """Each line is a kind, its size and more, between colons."""
    tons = 0.0
    for line in blocks.lines("transporters"):
        name, size, *more = map(str.strip, f"{line}:".split(":"))
        kind = plain(name)
        if _IN_TONS.fullmatch(kind) or kind in (*_SEAT_TONS, "infantrybay"):
            if (count := blocks.number("transporters", size)) < 0:
                raise blocks.error("transporters", f"the size of {kind[:NAME_LENGTH]} is negative")
            tons += count * _tons_each(kind, count, more)
        elif not _WEIGHTLESS.search(kind):
            unmodelled.append(_printable(name))
    return round(tons, 3)


def _tons_each(kind: str, count: float, more: list[str]) -> float:
    if kind == "infantrybay":
        platoon = next((word for word in map(plain, more) if word in _PLATOON_TONS), "foot")
        return _PLATOON_TONS[platoon]
    # Older files give the seats' weight instead of their number.
    return _SEAT_TONS.get(kind, 1) if count.is_integer() else 1


def _equipment(blocks: Blocks) -> list[tuple[str, str]]:
    tags = [tag for tag in blocks.tags if tag.endswith(EQUIPMENT)]
    items = [(tag.removesuffix(EQUIPMENT), item) for tag in tags for item in blocks.lines(tag)]
    if len(items) > MAX_ITEMS:
        raise FileError(blocks.path, f"over the limit of {MAX_ITEMS} pieces of equipment")
    return items


def _key(item: str) -> str:
    return plain(item.lower().replace(":omni", "")).removeprefix("is")


def _fit(table: dict[str, Any], place: str, item: str) -> bool:
    """Add one line of equipment to the design, if the game has rules for it."""
    key, lower = _key(item), item.lower().replace(":omni", "")
    if key in _WEAPONS and place in LOCATIONS:
        table["weapons"].append({"name": _WEAPONS[key], "mount": place})
    elif "ammo" in key and (fed := _WEAPONS.get(_key(_AMMO_WORDS.sub("", lower)))):
        half = "half" in key or f"({PARTS.weapons[fed].shots // 2})" in item
        table["ammo"].append({"weapon": fed, "tons": 0.5 if half else 1.0})
    elif key in _MODS:
        table["mods"].append(_MODS[key])
    elif key in _FITTINGS and key not in table:
        table[key] = True
    elif (sized := _SIZED.fullmatch(lower)) and _key(sized[1]) in _LOADS:
        table["cargo_tons"] += float(sized[2])
    else:
        # The armour's own slots are listed as equipment.
        return key == plain(table["plating"]) or key in _HITCHES
    return True


def _unfitted(place: str, item: str) -> str:
    name = _printable(item)
    return f"{name} in the {place}" if _key(item) in _WEAPONS else name


def _printable(text: str) -> str:
    return "".join(letter for letter in text if letter.isprintable()) or "?"
