"""Which changes to a car are allowed, and what they cost."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from rules.cars.car import build
from rules.cars.design import FACES, Design, Wheels
from rules.cars.sheet import SheetItem, armour_lines, itemise
from rules.cars.sheet_power import engine_line
from rules.house import HouseRules
from rules.season.figures import FIGURES
from rules.units import nearest


def design_fault(design: Design, rules: HouseRules) -> str | None:
    if design.kind != "f1":
        return "Only an F1 car may race in the championship"
    problems = build(design, rules=rules).problems
    return f"This design is illegal: {problems[0]}" if problems else None


def same_parts(one: Design, other: Design) -> bool:
    return replace(one, name=other.name, livery=other.livery) == other


@lru_cache(maxsize=512)
def forbidden(old: Design, new: Design) -> str | None:
    if same_parts(old, new):
        return "This changes no part of the car"
    if new.crew_as("gunner") and not old.crew_as("gunner"):
        return "A gunner cannot be added to a car built without one"
    if engine_line(new).spaces > engine_line(old).spaces:
        return "An engine that takes more space cannot be fitted"
    return _wheels_fault(old.wheels, new.wheels)


def _wheels_fault(old: Wheels, new: Wheels) -> str | None:
    """A car keeps the layout of wheels that it was built with. Its tyres and brakes may change."""
    if new.count != old.count:
        more = new.count > old.count
        return "A car cannot be given six wheels" if more else "A six-wheeler must keep six wheels"
    if new.front.count != old.front.count:
        return "The six wheels cannot be moved"
    for before, after in zip(old.axles.values(), new.axles.values(), strict=True):
        if after.tread_type.compact != before.tread_type.compact:
            way = "to" if after.tread_type.compact else "from"
            return f"Wheels cannot be converted {way} compact size"
    return None


@lru_cache(maxsize=512)
def bill(old: Design, new: Design) -> tuple[tuple[str, int], ...]:
    """Each part added and its cost, and last the work on the body. Parts removed fetch nothing."""
    pct = FIGURES.workshop.body_pct
    body = itemise(new).lines[0]
    parts = [*_whole_parts(old, new), *_engine_parts(old, new), *_armour(old, new)]
    if (old.body, old.chassis, old.aerodynamics) != (new.body, new.chassis, new.aerodynamics):
        parts.insert(0, (body.item, body.cost))
    parts.append((f"work on the car, {pct}% of its body", body.cost * pct / 100))
    return tuple((item, nearest(cost)) for item, cost in parts if cost > 0)


def _faces(design: Design) -> list[SheetItem]:
    """The armour's lines, one for each layer that has any points."""
    return list(armour_lines(design))[: sum(bool(each.points) for each in design.armour_layers)]


def _whole_parts(old: Design, new: Design) -> Iterator[tuple[str, float]]:
    def parts(design: Design) -> Counter[SheetItem]:
        return Counter(itemise(design).lines[1:]) - Counter([engine_line(design), *_faces(design)])

    return ((line.item, line.cost) for line in (parts(new) - parts(old)).elements())


def _engine_parts(old: Design, new: Design) -> Iterator[tuple[str, float]]:
    """The same engine pays only for the work that it has not had."""
    line = engine_line(new)
    if (old.engine.cid, old.engine.build) != (new.engine.cid, new.engine.build):
        yield line.item, line.cost
    elif added := [mod for mod in new.engine.mods if mod not in old.engine.mods]:
        kept = tuple(mod for mod in new.engine.mods if mod not in added)
        before = engine_line(replace(new, engine=replace(new.engine, mods=kept)))
        yield ", ".join(added).replace("-", " "), line.cost - before.cost


def _armour(old: Design, new: Design) -> Iterator[tuple[str, float]]:
    """The work on armour, priced by the points that each face gains. Sloping renews it all."""
    had = {layer.material: layer for layer in old.armour_layers if old.sloped == new.sloped}
    layers = [layer for layer in new.armour_layers if layer.points]
    for layer, line in zip(layers, _faces(new), strict=True):
        before = had.get(layer.material)
        gained = sum(max(0, getattr(layer, face) - getattr(before, face, 0)) for face in FACES)
        item = f"{layer.material.replace('-', ' ')} armour, {gained} points"
        yield item, line.cost * gained / layer.points
