"""Checks on what a stranger's file holds, beyond what decoding it checks."""

import functools
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, cycle
from pathlib import Path
from types import MappingProxyType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

import msgspec

from store.errors import DamagedFile

LARGEST = 1e9
"""No measure in a race comes near it."""
LONGEST_TEXT = 1000
LONGEST_LIST = 1_000_000

Sizes = Mapping[str, int]
"""What differs from one race to the next, such as how many "cars" or "laps" it has."""
NO_SIZES: Sizes = MappingProxyType({})


@dataclass(frozen=True)
class Bounds:
    """The least and the most that a stored number may be: `Annotated[int, Bounds(1, "laps")]`."""

    least: float = -LARGEST
    most: float | str = LARGEST
    """A number, or a key of the `Sizes`. If `vet` is not told that size, it is `LARGEST`."""
    exclusive: bool = False
    """The number must be less than `most`."""

    def allow(self, value: float, sizes: Sizes) -> bool:
        most = sizes.get(self.most, LARGEST) if isinstance(self.most, str) else self.most
        return self.least <= value <= most and not (self.exclusive and value == most)


def index_into(size: int | str) -> Bounds:
    return Bounds(0, size, exclusive=True)


class _Rule(NamedTuple):
    """What the annotations of a type ask of a value."""

    bounds: Bounds | None = None
    choices: tuple[object, ...] = ()
    items: tuple["_Rule", ...] = ()
    """The rules for a collection's items in turn, or for a dict's keys and values."""


_NO_RULE = _Rule()


def require(condition: object, cause: str) -> None:
    if not condition:
        raise ValueError(cause)


@contextmanager
def blaming(path: Path, place: str) -> Iterator[None]:
    """Turn a failed check, or bytes that do not decode, into the file's error."""
    try:
        yield
    except (msgspec.MsgspecError, ValueError, TypeError, OverflowError, RecursionError) as error:
        raise DamagedFile(path, f"this is damaged: {error}", place) from error


def vet(value: object, name: str = "it", sizes: Sizes = NO_SIZES, *, endless: bool = False) -> None:
    """Refuse absurd numbers and texts, and whatever is outside its type's `Bounds` or choices.

    With `endless`, a number that has no bounds may be infinite, as the time of "never" is.
    A Struct may add a check of its own, as a method `check_stored`.
    """

    def walk(value: object, name: str, rule: _Rule) -> None:
        if isinstance(value, int | float):
            ordinary = abs(value) <= LARGEST or (endless and math.isinf(value))
            if not (rule.bounds.allow(value, sizes) if rule.bounds else ordinary):
                raise ValueError(f"{name} cannot be {value}")
        elif isinstance(value, str):
            require(len(value) <= LONGEST_TEXT and "\0" not in value, f"{name} is not plain text")
        elif isinstance(value, msgspec.Struct):
            for field, its_rule in _field_rules(type(value)).items():
                walk(getattr(value, field), field, its_rule)
            if hasattr(value, "check_stored"):
                value.check_stored()
        elif isinstance(value, tuple | list | dict):
            require(len(value) <= LONGEST_LIST, f"{name} is too long")
            items = chain.from_iterable(value.items()) if isinstance(value, dict) else value
            for each, its_rule in zip(items, cycle(rule.items or (_NO_RULE,))):
                walk(each, name, its_rule)
        if rule.choices and value is not None and value not in rule.choices:
            raise ValueError(f"no {name} is {value!r}")

    walk(value, name, _NO_RULE)


@functools.cache
def _field_rules(kind: Any) -> dict[str, _Rule]:
    return {field.name: _rule(field.type) for field in msgspec.structs.fields(kind)}


def _rule(hint: object) -> _Rule:
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        bounds = next((mark for mark in args if isinstance(mark, Bounds)), None)
        extras = (mark.extra or {} for mark in args if isinstance(mark, msgspec.Meta))
        choices = tuple(choice for extra in extras for choice in extra.get("choices", ()))
        return _Rule(bounds, choices, _rule(args[0]).items)
    rules = tuple(_rule(each) for each in args if each is not ...)
    if origin in (Union, UnionType):
        return next((rule for rule in rules if rule != _NO_RULE), _NO_RULE)
    return _Rule(items=rules) if origin in (tuple, list, dict) else _NO_RULE
