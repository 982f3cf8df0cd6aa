"""The sheet's lines for the engine or plant, the tank and the boosters."""

import math
from collections.abc import Iterator

from rules.cars.design import Design, Engine, Tank
from rules.cars.parts import PARTS
from rules.cars.rows import Part
from rules.cars.sheet_items import SheetItem, line_of, times, words
from rules.units import nearest

GALLONS_PER_SPACE = 10


def power_lines(design: Design) -> Iterator[SheetItem]:
    yield engine_line(design)
    for name, part in _additions(design.engine):
        yield line_of(name, part)
    if tank := design.tank:
        yield tank_line(tank)
    for booster in design.boosters:
        cost = booster.weight_lb * PARTS.boosters[booster.type].cost_per_lb
        item = f"{booster.face}: {booster.weight_lb} lb {words(booster.type)}"
        yield SheetItem(item, cost, booster.weight_lb, booster.spaces)


def engine_line(design: Design) -> SheetItem:
    engine = design.engine
    built = times(engine.size, PARTS.engine_builds[engine.build])
    cost = built.cost + sum(
        mod.cost
        + (built.cost * mod.cost_pct + engine.size.power * mod.power_pct * mod.cost_per_power) / 100
        for mod in engine.fitted_mods.values()
    )
    name = f"{engine.cid} cid {engine.build} engine" if engine.cid else f"{engine.plant} plant"
    item = ", ".join([name, *engine.fitted_mods])
    return line_of(words(item), Part(cost, built.weight_lb, _own_spaces(engine)))


def engine_spaces(engine: Engine) -> float:
    """With its extra cells, capacitors and nitrous oxide."""
    return _own_spaces(engine) + sum(part.spaces for _, part in _additions(engine))


def engine_dp(engine: Engine) -> int:
    """With those that its extra cells and capacitors add."""
    own = nearest(engine.size.dp * PARTS.engine_builds[engine.build].dp_x)
    return own + sum(part.dp for _, part in _additions(engine))


def tank_line(tank: Tank) -> SheetItem:
    shell, fuel = PARTS.tanks[tank.type], PARTS.fittings.gallon
    return SheetItem(
        f"{tank.gallons} gallon {words(tank.type)} tank, full{', in cargo space' * tank.in_cargo}",
        tank.gallons * (shell.cost + fuel.cost),
        tank.gallons * (shell.weight_lb + fuel.weight_lb),
        0 if tank.in_cargo else tank_spaces(tank),
    )


def tank_spaces(tank: Tank) -> int:
    """One for each ten gallons, with the first five free."""
    return (tank.gallons + 4) // GALLONS_PER_SPACE


def _own_spaces(engine: Engine) -> int:
    return nearest(engine.size.spaces * PARTS.engine_builds[engine.build].spaces_x)


def _additions(engine: Engine) -> Iterator[tuple[str, Part]]:
    """Extra cells go by the plant's figures in the table, whatever else it has."""
    size, cells = engine.size, PARTS.electric.extra_cells
    for _ in range(engine.extra_cells):
        figures = (size.cost, size.weight_lb, size.spaces, size.dp)
        shares = (cells.cost_pct, cells.weight_pct, cells.spaces_pct, cells.dp_pct)
        added = [math.ceil(figure * pct / 100) for figure, pct in zip(figures, shares, strict=True)]
        yield "extra power cells", Part(*added)
    for name, count in engine.surges.items():
        yield from [(words(name), PARTS.surges[name])] * count
