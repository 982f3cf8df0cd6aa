"""From a seed to a map that is known to race, and from a date to its seed."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from maps.course import MapKind
from maps.generator.chance import Chance
from maps.generator.circuits import CIRCUITS, CircuitIdea
from maps.generator.hex_maps import HEX_MAPS, HexIdea
from maps.importing.options import try_out

IDEAS: dict[MapKind, Sequence[CircuitIdea | HexIdea]] = {"circuit": CIRCUITS, "hex": HEX_MAPS}
HEX_EVERY = 3


class Generated(NamedTuple):
    title: str
    tmx: bytes


def generate(kind: MapKind, seed: int) -> Generated:
    """Seeds take the ideas in turn. The first draft with a pit lane and no problem is the map."""
    idea, chance = IDEAS[kind][seed % len(IDEAS[kind])], Chance(f"{kind} {seed}")
    properties = idea.properties(chance)
    while True:
        for tmx in idea.drafts(properties, chance):
            trial = try_out(tmx)
            if trial.has_pit and not trial.problems.found:
                return Generated(str(properties["title"]), tmx)


def kind_for(seed: int) -> MapKind:
    """Where either kind will do."""
    return "circuit" if seed % HEX_EVERY else "hex"


def seed_of_day(day: date) -> int:
    """Each day's is one more than the last, so no idea comes two days running."""
    return day.toordinal()
