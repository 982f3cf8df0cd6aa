"""Checks on what a stranger's file holds, beyond its types."""

import functools
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import MappingProxyType
from typing import Any

import msgspec
from msgspec import inspect

from store.errors import DamagedFile

LARGEST = 1e9
"""No measure in a race comes near it."""
LONGEST_TEXT = 1000
LONGEST_LIST = 1_000_000

Bounds = Mapping[str, tuple[float, float]]
"""The least and the most for fields of certain names, at any depth."""
NO_BOUNDS: Bounds = MappingProxyType({})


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


def vet(
    value: object, name: str = "it", bounds: Bounds = NO_BOUNDS, *, endless: bool = False
) -> None:
    """Refuse absurd numbers and texts in plain data, and a choice that its field does not offer.

    With `endless`, a number that has no bounds may be infinite, as the time of "never" is.
    """
    if isinstance(value, int | float):
        least, most = bounds.get(name, (-LARGEST, LARGEST))
        never = endless and name not in bounds and math.isinf(value)
        if not (never or least <= value <= most):
            raise ValueError(f"{name} cannot be {value}")
    elif isinstance(value, str):
        require(len(value) <= LONGEST_TEXT and "\0" not in value, f"{name} is not plain text")
    elif isinstance(value, msgspec.Struct):
        for field in value.__struct_fields__:
            vet(getattr(value, field), field, bounds, endless=endless)
        if hasattr(value, "check_stored"):
            value.check_stored()
        for field, choices in _choices(type(value)).items():
            part = getattr(value, field)
            for each in part if isinstance(part, tuple | list) else (part,):
                require(each is None or each in choices, f"no {field} is {each!r}")
    elif isinstance(value, tuple | list | dict):
        require(len(value) <= LONGEST_LIST, f"{name} is too long")
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            vet(each, name, bounds, endless=endless)


@functools.cache
def _choices(kind: Any) -> dict[str, tuple[object, ...]]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return {field.name: found for field in info.fields if (found := _offered(field.type))}


def _offered(info: inspect.Type) -> tuple[object, ...]:
    if isinstance(info, inspect.Metadata):
        return tuple((info.extra or {}).get("choices", ())) or _offered(info.type)
    if isinstance(info, inspect.UnionType):
        return tuple(choice for member in info.types for choice in _offered(member))
    return _offered(info.item_type) if isinstance(info, inspect.CollectionType) else ()
