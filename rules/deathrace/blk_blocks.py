"""Splits one of MegaMek's .blk files into the blocks that describe a vehicle."""

import re
from pathlib import Path

from rules.typed_toml import LIMIT_MB
from store.errors import FileError
from store.files import read_text
from store.names import plain

SHOWN_LETTERS = 40
EQUIPMENT = "equipment"
"""The end of the tag of each list of equipment."""
_WANTED = {
    *("unittype", "name", "model", "type", "tonnage", "cruisemp", "jumpingmp", "motiontype"),
    *("enginetype", "armortype", "internaltype", "armor", "transporters"),
}
_TAG = re.compile(r"<\s*(/?)([^<>]{1,60})>")
_NUMBER = re.compile(r"-?\d{1,6}(\.\d+)?")
_MISPLACED = "its items must stand between two tags, each on a line of its own"


class Blocks:
    """The lines between each pair of tags, by the tag in any letter case.

    As in MegaMek, every other block is passed over, whether or not it is closed.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._blocks: dict[str, list[list[str]]] = {}
        opened, strays = "", []
        for line in map(str.strip, read_text(path, LIMIT_MB).splitlines()):
            tag = _TAG.match(line)
            name = plain(tag[2]) if tag else ""
            if tag and (name in _WANTED or name.endswith(EQUIPMENT)):
                opens, closes = (tag[0] == line and tag[1] == slash for slash in ("", "/"))
                if opened and not (closes and name == opened):
                    break
                if opens:
                    self._blocks.setdefault(name, []).append([])
                elif not opened:
                    strays.append(tag[2])
                opened = name if opens else ""
            elif opened and line and not line.startswith("#"):
                self._blocks[opened][-1].append(line)
        if opened:
            raise self.error(opened, "this block is never closed; is the file cut short?")
        for stray in strays:
            if plain(stray).endswith(EQUIPMENT) or plain(stray) not in self._blocks:
                raise self.error(stray, _MISPLACED)

    @property
    def tags(self) -> list[str]:
        return sorted(self._blocks)

    def error(self, tag: str, cause: str) -> FileError:
        return FileError(self.path, cause, f"<{tag}>")

    def lines(self, tag: str) -> list[str]:
        """The lines of all blocks with this tag. One that only repeats another counts once."""
        blocks = {tuple(map(_meaning, block)): block for block in self._blocks.get(plain(tag), ())}
        return [line for block in blocks.values() for line in block]

    def only(self, tag: str) -> list[str]:
        """The lines of a block to which a second cannot add."""
        lines, blocks = self.lines(tag), self._blocks.get(plain(tag), ())
        if any(0 < len(block) < len(lines) for block in blocks):
            raise self.error(tag, "there must be one such block, and the file has two that differ")
        return lines

    def text(self, tag: str, default: str | None = None) -> str:
        lines = [line for block in self._blocks.get(plain(tag), ()) for line in block]
        if other := next((line for line in lines if _meaning(line) != _meaning(lines[0])), None):
            both = " and ".join(repr(line[:SHOWN_LETTERS]) for line in (lines[0], other))
            raise self.error(tag, f"there must be one value, and the file gives {both}")
        if lines:
            return lines[0]
        if default is None:
            raise self.error(tag, "this block is missing or empty")
        return default

    def number(self, tag: str, text: str) -> float:
        if not _NUMBER.fullmatch(text):
            raise self.error(tag, f"{text[:SHOWN_LETTERS]!r} is not a number")
        return float(text)

    def figure(self, tag: str, default: str | None = None) -> float:
        return self.number(tag, self.text(tag, default))


def _meaning(line: str) -> float | str:
    return float(line) if _NUMBER.fullmatch(line) else line.casefold()
