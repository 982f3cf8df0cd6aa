"""Where a map's layers lie in its text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    text: str


@dataclass
class Slot:
    """A layer or a group."""

    kind: str
    settings: Mapping[str, Any]
    """Tiled's attributes, which have the same names in both formats."""
    group: "Slot | None"
    start: int
    end: int = 0
    is_guide: bool = False

    @property
    def shown(self) -> bool:
        hidden = str(self.settings.get("visible")).lower() in ("0", "false")
        return not hidden and (self.group is None or self.group.shown)

    @property
    def group_offset(self) -> complex:
        if self.group is None:
            return 0j
        x, y = (float(self.group.settings.get(name) or 0) for name in ("offsetx", "offsety"))
        return complex(x, y) + self.group.group_offset


def space_before(text: str, at: int) -> str:
    """The line break and the indent, if there are any."""
    found = re.search(r"(\r?\n)?[ \t]*\Z", text[max(at - 200, 0) : at])
    return found.group() if found else ""
