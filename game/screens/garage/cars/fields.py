"""Everything that can be chosen for a design, read from the design format itself.

A part added to the tables, or a key added to the format, appears here by itself; help.toml gives
it its words.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, Literal

from msgspec import inspect

from game.screens.garage.cars.changes import (
    LAYOUTS,
    KeyPath,
    changed,
    layout_of,
    on_usual_mount,
    value_at,
    with_layout,
    with_power,
)
from game.screens.garage.cars.relevance import applies, offers
from game.screens.garage.cars.wording import HELP, shown
from rules.cars.design import MAX_LIST, Design, Unlisted, Weapon

MOST_STEPS = 1000
"""A longer range of numbers goes up in larger steps."""
FOLLOWS = ("version", "about")
"""Keys that nobody chooses here: the game sets the first, and a file the second."""
COLOUR_PATHS = (("livery", "body"), ("livery", "trim"))

Style = Literal["choice", "number", "switch", "add", "action", "text"]


@dataclass(frozen=True)
class PartField:
    """One thing to choose. `fit` gives the design with one of the `values` fitted."""

    path: KeyPath
    style: Style
    label: str
    help: str
    value: Any
    values: Sequence[Any]
    fit: Callable[[Any], Design]
    show: Callable[[Any], str] = shown


FieldOrHeading = PartField | str
"""A choice, or a heading over those that follow."""


def sections(design: Design) -> dict[str, list[FieldOrHeading]]:
    """A key that help.toml gives to no section goes in the last."""
    fields = {field.name: field for field in _design_fields() if field.name not in FOLLOWS}
    keys = {title: [fields.pop(name) for name in names] for title, names in HELP.sections.items()}
    keys[next(reversed(keys))] += fields.values()
    return {
        title: [line for field in some for line in _field(design, (), field)]
        for title, some in keys.items()
    }


@cache
def _design_fields() -> tuple[inspect.Field, ...]:
    described = inspect.type_info(Design)
    assert isinstance(described, inspect.StructType)
    return described.fields


def _field(design: Design, within: KeyPath, field: inspect.Field) -> Iterator[FieldOrHeading]:
    path = (*within, field.name)
    is_set = value_at(design, path) != field.default and path != ("kind",)  # The body sets that.
    if applies(design, path) or is_set:
        yield from _lines(design, path, field.type)


def _lines(design: Design, path: KeyPath, kind: inspect.Type) -> Iterator[FieldOrHeading]:
    match kind:
        case inspect.StructType(fields=fields):
            yield from _group(design, path, fields)
        case inspect.UnionType(types=[inspect.StructType(fields=fields), inspect.NoneType()]):
            yield from _group(design, path, fields) if value_at(design, path) else ()
        case inspect.VarTupleType(item_type=inspect.StructType() as item):
            yield from _list(design, path, item)
        case inspect.VarTupleType(item_type=item):
            yield from _names(design, path, _values(item))
        case _:
            yield _single(design, path, kind)


def _group(
    design: Design, path: KeyPath, fields: Sequence[inspect.Field]
) -> Iterator[FieldOrHeading]:
    """A table's own keys come before the tables and lists in it."""
    number = f" {path[-1] + 1}" if isinstance(path[-1], int) else ""
    yield HELP.label(path) + number
    if path == ("wheels",) and design.f1_body:
        yield _layout(design)
    if path == ("engine",) and applies(design, (*path, "power")):
        yield _power(design)
    nested = inspect.StructType | inspect.VarTupleType
    for field in sorted(fields, key=lambda field: isinstance(field.type, nested)):
        yield from _field(design, path, field)
    if path == ("unlisted",) and design.unlisted != Unlisted():
        yield _action(design, path, "Drop the unlisted parts", Unlisted())


def _list(design: Design, path: KeyPath, item: inspect.StructType) -> Iterator[FieldOrHeading]:
    items, noun = value_at(design, path), HELP.label(path).lower()
    for index in range(len(items)):
        yield from _group(design, (*path, index), item.fields)
        rest = items[:index] + items[index + 1 :]
        removal = _action(design, path, f"Remove {noun} {index + 1}", rest)
        yield replace(removal, path=(*path, index, "remove"))
    if len(items) < MAX_LIST:
        yield _adding(design, path, item)


def _names(design: Design, path: KeyPath, names: Sequence[str]) -> Iterator[FieldOrHeading]:
    """A switch for each part that is on offer or is fitted."""
    fitted = value_at(design, path)

    def switch(name: str, on: bool) -> Design:
        others = tuple(other for other in fitted if other != name)
        return changed(design, path, (*others, name) if on else others)

    yield HELP.label(path)
    offered = (name for name in names if offers(design, path, name))
    for name in dict.fromkeys([*offered, *fitted]):
        about, fit = HELP.part(path, name) or HELP.about(path), partial(switch, name)
        yield PartField(
            (*path, name), "switch", shown(name), about, name in fitted, (False, True), fit
        )


def _single(design: Design, path: KeyPath, kind: inspect.Type) -> PartField:
    value, values = value_at(design, path), _values(kind)
    style: Style = "choice" if values else "text"
    if isinstance(kind, inspect.BoolType):
        style = "switch"
    elif isinstance(kind, inspect.IntType | inspect.FloatType):
        style, values = "number", values if value in values else sorted([*values, value])
    else:
        values = [each for each in values if each == value or offers(design, path, each)]
    label, about, fit = HELP.label(path), HELP.about(path), partial(changed, design, path)
    return PartField(path, style, label, about, value, values, fit, partial(HELP.value, path))


def _layout(design: Design) -> PartField:
    path = ("wheels", "layout")
    return PartField(
        path,
        "choice",
        HELP.label(path),
        HELP.about(path),
        layout_of(design),
        list(LAYOUTS),
        partial(with_layout, design),
        lambda layout: LAYOUTS.get(layout, "Your own"),
    )


def _power(design: Design) -> PartField:
    path, words = ("engine", "power"), {False: "Gas", True: "Electric"}
    label, about, fit = HELP.label(path), HELP.about(path), partial(with_power, design)
    return PartField(
        path, "choice", label, about, design.electric, list(words), fit, words.__getitem__
    )


def _adding(design: Design, path: KeyPath, item: inspect.StructType) -> PartField:
    def fit(value: object) -> Design:
        return changed(design, path, (*value_at(design, path), _new(item, value)))

    first = item.fields[0]
    values = [each for each in _values(first.type) if offers(design, (*path, 0, first.name), each)]

    label = f"Add {HELP.label(path).lower()}"
    return PartField(path, "add", label, HELP.about(path), None, values, fit)


def _action(design: Design, path: KeyPath, label: str, value: object) -> PartField:
    fit = partial(changed, design, path)
    return PartField(path, "action", label, HELP.about(path), value, (), fit)


def _new(item: inspect.StructType, first: object) -> object:
    """A table with this first value. Any other that it needs is the first choice, or one point."""
    needed = (field for field in item.fields[1:] if field.required)
    rest = {field.name: next(v for v in _values(field.type) if v != 0) for field in needed}
    table = item.cls(**{item.fields[0].name: first}, **rest)
    return on_usual_mount(table) if isinstance(table, Weapon) else table


def _values(kind: inspect.Type) -> Sequence[Any]:
    """The values that a key may take. There are none for free text."""
    match kind:
        case inspect.Metadata(extra={"choices": choices}):
            return list(choices)
        case inspect.UnionType(types=[given, inspect.NoneType()]):
            return [None, *_values(given)]
        case inspect.BoolType():
            return False, True
        case inspect.IntType() | inspect.FloatType():
            low, high = int(kind.ge or 0), int(kind.le or 0)
            return range(low, high + 1, max(high // MOST_STEPS, 1))
    return ()
