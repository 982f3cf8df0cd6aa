"""The things on a car that the Use control works, in the order in which they are selected."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.cars.design import Design
from rules.combat.counters import counter_of

DROPPED = "dropped"


class Usable(NamedTuple):
    """What one press uses: a part, or several that are linked."""

    kind: str
    """It says which of a race's equipment works it."""
    parts: tuple[int, ...]
    """Their places in the design's list of such parts."""
    names: tuple[str, ...]
    """The id of what each gives, such as "mines"."""
    mounts: tuple[str, ...]


@lru_cache(maxsize=256)
def usables(design: Design, *, weapons: bool) -> tuple[Usable, ...]:
    """Frames hold a place in this list, so a new kind goes at the end."""
    return (*(_dropped(design) if weapons else ()),)


def _dropped(design: Design) -> Iterator[Usable]:
    links: dict[int, list[int]] = {}
    for n, weapon in enumerate(design.weapons):
        for link in (weapon.links or (-n,)) if weapon.dropped else ():
            links.setdefault(link, []).append(n)
    for parts in dict.fromkeys(map(tuple, links.values())):
        fitted = [design.weapons[n] for n in parts]
        names = tuple(counter_of(weapon).label for weapon in fitted)
        yield Usable(DROPPED, parts, names, tuple(weapon.mount for weapon in fitted))
