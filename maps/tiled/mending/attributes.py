"""Checked reading of attributes and sizes, with errors that say where."""

import math
import os
import re
import reprlib
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from maps.tiled.document import Colour
from store.errors import FileError
from store.files import MEGABYTE

MOST_TILES_A_SIDE = 2000
MOST_MB = 64
MOST_DIFFERENT_TILES = 100_000
LARGEST_NUMBER = 1e9
"""No coordinate or size in a real map comes near this."""


@dataclass(frozen=True)
class FilePlace:
    """A file, and a part of it in words."""

    path: Path
    part: str = ""

    def within(self, part: str) -> "FilePlace":
        return FilePlace(self.path, f"{self.part}, {part}" if self.part else part)

    def error(self, cause: str) -> FileError:
        return FileError(self.path, cause, self.part)

    def wrong(self, name: str, text: str, wanted: str) -> FileError:
        return self.error(f"{name} is {reprlib.repr(text)}, but must be {wanted}")

    def beside(self, reference: str) -> Path:
        """The file that this one refers to."""
        return Path(os.path.normpath(self.path.parent / reference.replace("\\", "/")))

    def number(self, node: Element, name: str, default: float = 0) -> float:
        text = node.get(name)
        return self.parse_number(name, text) if text else default

    def parse_number(self, name: str, text: str, largest: float = LARGEST_NUMBER) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise self.wrong(name, text, "a number")
        if abs(value) > largest:
            raise self.wrong(name, text, f"no further from zero than {largest:,.0f}")
        return value

    def whole(self, node: Element, name: str, default: int | None = None, least: float = 0) -> int:
        """A whole number of up to 32 bits, which is required unless it has a default."""
        text = node.get(name)
        if not text:
            if default is None:
                raise self.error(f"{name} is missing")
            return default
        value = self.parse_number(name, text, 2**32 - 1)
        if not value.is_integer():
            raise self.wrong(name, text, "a whole number")
        if value < least:
            raise self.wrong(name, text, f"at least {least}")
        return int(value)

    def flag(self, node: Element, name: str, default: str = "0") -> bool:
        return self.choice(node, name, (default, "0", "1", "false", "true")) in ("1", "true")

    def choice(self, node: Element, name: str, choices: tuple[str, ...]) -> str:
        """One of the choices; the first is the default."""
        text = node.get(name) or choices[0]
        if (chosen := text.strip().lower()) not in choices:
            raise self.wrong(name, text, " or ".join(dict.fromkeys(choices)))
        return chosen

    def colour(self, node: Element, name: str) -> Colour | None:
        text = node.get(name)
        if not text:
            return None
        if not re.fullmatch(r"#?([0-9a-fA-F]{2}){3,4}", text):
            raise self.wrong(name, text, "a colour such as #80c0ff")
        alpha, red, green, blue = bytes.fromhex(text.lstrip("#").rjust(8, "f"))
        return red, green, blue, alpha


def check_size(columns: int, rows: int, place: FilePlace) -> None:
    if max(columns, rows) > MOST_TILES_A_SIDE:
        limit = f"{MOST_TILES_A_SIDE:,} x {MOST_TILES_A_SIDE:,} tiles"
        raise place.error(f"it spans {columns:,} x {rows:,} tiles, past the limit of {limit}")


class Allowance:
    """Counts bytes before they are unpacked."""

    def __init__(self) -> None:
        self._left = MOST_MB * MEGABYTE

    def spend(self, size: int, place: FilePlace) -> None:
        self._left -= size
        if self._left < 0:
            raise place.error(f"once unpacked, the map is larger than the limit of {MOST_MB} MB")


def class_of(node: Element) -> str:
    """Tiled 1.9 alone wrote `class` where other versions write `type`."""
    return (node.get("type") or node.get("class") or "").strip().lower()
