"""Events as the Tour lists them, and taking one in among the player's own."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from race.tour.catalogue import (
    TIER_OF,
    known_events,
    own_folder,
)
from race.tour.event import TourEvent
from race.tour.reading import read_event
from rules.typed_toml import LIMIT_MB, read_table
from store.errors import FileError
from store.files import read_bytes, write_bytes
from store.growing import unused
from store.locks import locked


class Listing(NamedTuple):
    """An event as the Tour's screen offers it."""

    name: str
    path: Path
    event: TourEvent | FileError
    key: str
    """What its medal is filed under. That of a player's own event changes when the event does."""


def listing_of(name: str, path: Path) -> Listing:
    try:
        event = read_event(path)
        if name in TIER_OF:
            return Listing(name, path, event, name)
        written = json.dumps(read_table(path), sort_keys=True).encode()
        return Listing(name, path, event, f"own {hashlib.sha256(written).hexdigest()[:16]}")
    except FileError as error:
        return Listing(name, path, error, "")


def take_in_event(path: Path) -> Listing:
    """Copy an event among the player's own, unless it is there. A faulty one is a `FileError`."""
    if isinstance((dropped := listing_of("", path)).event, FileError):
        raise dropped.event
    if not (held := _own_with(dropped.key)):
        target = own_folder() / f"{path.stem.lstrip('.')}.toml"
        with locked(target):
            write_bytes(unused(target), read_bytes(path, LIMIT_MB))
    return held or _own_with(dropped.key) or dropped


def _own_with(key: str) -> Listing | None:
    own = (listing_of(name, path) for name, path in known_events().items() if name not in TIER_OF)
    return next((each for each in own if each.key == key), None)
