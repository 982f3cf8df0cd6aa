"""The blocks of a replay file. docs/developing/file-formats.md describes them."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Raw, Struct

from rules.arrays import Points
from rules.bounded import Seed
from rules.weather import TimeOfDay
from store.blocks import Format

REPLAY = Format("replay", b"PLAY", 4)
ENDING = ".hairpin"
REAL_TIME = "realtime"

HEAD = b"HEAD"
SETUP = b"RULE"
MAP_FILES = b"MAPS"
COURSE = b"ROAD"
DATA = b"DATA"
NOTE = b"NOTE"
PICTURE = b"PICT"
END = b"DONE"

MOST_STEPS = 20_000_000
Step = Annotated[int, Meta(ge=-MOST_STEPS, le=MOST_STEPS)]
"""A tick in real time; in a turn-based game, how many moves have been made."""


class Head(Struct, frozen=True):
    mode: str
    map: str
    title: str
    seed: Seed
    laps: int | None = None
    outline: tuple[tuple[float, float], ...] = ()
    """The track's shape in metres, for a small picture."""
    time: TimeOfDay = TimeOfDay.DAY

    @property
    def points(self) -> Points:
        return np.array([complex(*pair) for pair in self.outline])


class ChunkNote(Struct, frozen=True):
    """What happened in the `DATA` block before it. It overrules earlier notes after `first`."""

    first: Step
    last: Step
    seconds: float
    """Race time at `last`, or the turn."""
    events: Raw
    """A list of steps and their events."""
    results: Raw
    """The standings at `last`."""
    done_s: list[float] = []
    """The time when each car finished or retired, or infinity."""


PlainResults = list[dict[str, Any]]
