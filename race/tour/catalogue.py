"""The Tour's tiers and liveries, and the files of its events and of the player's own."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from maps.catalogue import free_name
from race.tour.event import Colours, TourEvent
from race.tour.reading import read_event
from rules.cars.spec import Livery
from rules.tables import load_table
from store.errors import FileError
from store.folders import user_folder

SHIPPED = Path(__file__).with_name("events")


class Tier(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    points: int
    """It opens at this many medal points."""
    events: tuple[str, ...]


class _EarnedLivery(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    points: int
    colours: Colours


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    tiers: tuple[Tier, ...]
    liveries: tuple[_EarnedLivery, ...]


class Prize(NamedTuple):
    """A livery, for so many medal points or else for the gold in a rival's event."""

    name: str
    livery: Livery
    points: int = 0
    event: str = ""


Unlock = Tier | Prize
_TABLE = load_table(__file__, "tour.toml", _Table)
TIERS = _TABLE.tiers
TIER_OF = {name: number for number, tier in enumerate(TIERS, 1) for name in tier.events}


def own_folder() -> Path:
    return user_folder() / "events"


def known_events() -> dict[str, Path]:
    """The Tour's in order, then the player's own. A name in use gets a prefix."""
    known = {name: SHIPPED / f"{name}.toml" for name in TIER_OF}
    with suppress(OSError):
        for path in sorted(own_folder().glob("[!.]*.[tT][oO][mM][lL]")):
            known[free_name(path.stem, known)] = path
    return known


@cache
def shipped_event(name: str) -> TourEvent:
    return read_event(SHIPPED / f"{name}.toml")


@cache
def prizes() -> tuple[Prize, ...]:
    """Those for points in order, and then the colours of the rival who ends each tier."""
    found = [Prize(each.name, each.colours.livery, each.points) for each in _TABLE.liveries]
    for name in (name for tier in TIERS for name in tier.events[-1:]):
        with suppress(FileError):  # The Tour's screen tells of it.
            if (star := shipped_event(name).star) and star.name and star.colours:
                found.append(Prize(star.name, star.colours.livery, event=name))
    return tuple(found)


def unlocks() -> list[Unlock]:
    return [*TIERS, *prizes()]
