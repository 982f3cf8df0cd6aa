"""The things on a car that the Use control works, in the order in which they are selected."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.cars import armament
from rules.cars.design import Design
from rules.combat.counters import counter_of

DROPPED, BOOSTER, JET, SURGE = "dropped", "booster", "jet", "surge"
PLANT, ROUNDS, PODS = "plant", "rounds", "pods"
BOOSTS = (BOOSTER, JET, SURGE, PLANT)
DELIBERATE = (PLANT, ROUNDS, PODS)
"""The selection never moves to one of these kinds by itself."""


class Usable(NamedTuple):
    """What one press uses: a part, or several that are linked."""

    kind: str
    """It says which of a race's equipment works it."""
    parts: tuple[int, ...]
    """Their places in the design's list of such parts."""
    names: tuple[str, ...]
    """The id of what each gives, such as "mines"."""
    mounts: tuple[str, ...]
    """Where each dropped weapon is, or the weapon that a kind of round is for."""


@lru_cache(maxsize=256)
def usables(design: Design, *, weapons: bool) -> tuple[Usable, ...]:
    """Frames hold a place in this list, so a new kind goes at the end."""
    armed = (*_rounds(design), *_pods(design)) if weapons else _pods(design)
    plant = [Usable(PLANT, (), (PLANT,), ())] * design.electric
    return (*(_dropped(design) if weapons else ()), *_boosts(design), *armed, *plant)


def _dropped(design: Design) -> Iterator[Usable]:
    links: dict[int, list[int]] = {}
    for n, weapon in enumerate(design.weapons):
        for link in (weapon.links or (-n,)) if weapon.dropped else ():
            links.setdefault(link, []).append(n)
    for parts in dict.fromkeys(map(tuple, links.values())):
        fitted = [design.weapons[n] for n in parts]
        names = tuple(counter_of(weapon).label for weapon in fitted)
        yield Usable(DROPPED, parts, names, tuple(weapon.mount for weapon in fitted))


def _boosts(design: Design) -> Iterator[Usable]:
    for name in dict.fromkeys(booster.type for booster in design.boosters):
        parts = tuple(n for n, booster in enumerate(design.boosters) if booster.type == name)
        face = design.boosters[parts[0]].face
        yield Usable(JET if face == "underbody" else BOOSTER, parts, (name,), ())
    for name, count in design.engine.surges.items():
        if count:
            yield Usable(SURGE, tuple(range(count)), (name,), ())


def _rounds(design: Design) -> Iterator[Usable]:
    for n, weapon in enumerate(design.weapons):
        kinds = dict.fromkeys(weapon.load) if weapon.rotary or weapon.switch else {}
        for kind in kinds if len(kinds) > 1 else ():
            yield Usable(ROUNDS, (n,), (kind,), (weapon.type,))


def _pods(design: Design) -> Iterator[Usable]:
    parts = tuple(n for n, weapon in enumerate(design.weapons) if weapon.mount in armament.PODS)
    if parts and design.pod_ejectors:
        yield Usable(PODS, parts, (PODS,), ())
