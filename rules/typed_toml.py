"""Reads a typed TOML file that a person wrote, and says exactly where a faulty one goes wrong."""

import re
import reprlib
import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from store.errors import FileError
from store.files import read_text
from store.names import plain, suggest

LIMIT_MB = 1
MAX_LIST = 40
MAX_DOTS_A_LINE = 200
"""The time that tomllib takes over a dotted key grows with the square of its length."""
Choice = TypeVar("Choice")
Shape = TypeVar("Shape")
_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


class _KeyFault(Exception):
    def __init__(self, place: str, cause: str) -> None:
        self.place = place
        self.cause = cause


def read_typed(
    path: Path, shape: type[Shape], noun: str, version: int, usual: Shape | None = None
) -> Shape:
    """Keys and names may be in any letter case, with spaces, hyphens or underscores.

    A key that is left out has its value in `usual`, or else its default.
    """
    table = read_table(path)
    check_version(path, table, noun, version)
    return convert_table(path, table, shape, usual)


def read_table(path: Path) -> dict[str, Any]:
    text = read_text(path, LIMIT_MB)
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MAX_DOTS_A_LINE:
            raise FileError(path, f"over the limit of {MAX_DOTS_A_LINE} dots", f"line {number}")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileError(path, f"this is not valid TOML: {error}") from error


def convert_table(
    path: Path, table: dict[str, Any], shape: type[Shape], usual: Shape | None = None
) -> Shape:
    try:
        given = _tidy(table, _type_info(shape), "")
        return msgspec.convert((msgspec.to_builtins(usual) or {}) | given, shape)
    except _KeyFault as fault:
        raise FileError(path, fault.cause, fault.place) from None


def check_version(path: Path, table: Mapping[str, Any], noun: str, newest: int) -> None:
    """Comes first, since a newer format's keys would otherwise be reported as slips."""
    version = next((value for key, value in table.items() if plain(key) == "version"), None)
    if version is None:
        raise FileError(path, f"this key is missing; start with `version = {newest}`", "version")
    if isinstance(version, int) and version > newest:
        cause = f"{noun} format {_shown(version)} is newer than this game's {newest}"
        raise FileError(path, f"{cause}; update Hairpin", "version")


def _tidy(value: Any, expected: inspect.Type, place: str) -> Any:
    """The value with its keys and names as the format spells them, checked against its type."""
    unquoted = ", without quotes" * (isinstance(value, str) and value.isdecimal())
    match expected:
        case inspect.Metadata(extra={"choices": choices}):
            return _choose(value, choices, place, "choice")
        case inspect.Metadata(type=inspect.StrType(pattern=str(pattern))):
            wanted = (expected.extra_json_schema or {})["description"]
            _require(isinstance(value, str) and re.search(pattern, value), wanted, value, place)
        case inspect.UnionType(types=[given, inspect.NoneType()]):
            return _tidy(value, given, place)
        case inspect.StructType():
            _require(isinstance(value, dict), f"a table, written [{place}]", value, place)
            return _tidy_table(value, expected, place)
        case inspect.VarTupleType(item_type=item):
            wanted = f"written [[{place}]]" if isinstance(item, inspect.StructType) else "in [ ]"
            _require(isinstance(value, list), f"a list, {wanted}", value, place)
            _require(len(value) <= MAX_LIST, f"at most {MAX_LIST} long", len(value), place)
            return [_tidy(each, item, f"{place}[{n}]") for n, each in enumerate(value, 1)]
        case inspect.BoolType():
            _require(isinstance(value, bool), "true or false", value, place)
        case inspect.IntType(ge=low, le=high):
            fits = type(value) in (int, float) and low <= value <= high and value == int(value)
            _require(fits, f"a whole number from {low} to {high}{unquoted}", value, place)
            return int(value)
        case inspect.FloatType(ge=least, le=most):
            fits = type(value) in (int, float) and least <= value <= most
            _require(fits, f"a number from {least} to {most}{unquoted}", value, place)
    return value


def _tidy_table(table: dict[str, Any], expected: inspect.StructType, place: str) -> dict[str, Any]:
    fields = {field.encode_name: field for field in expected.fields}
    prefix = f"{place}." if place else ""
    tidied = {}
    for typed, value in table.items():
        key = _choose(typed, fields, place, "key")
        if key in tidied:
            raise _KeyFault(prefix + key, "this key is given twice")
        tidied[key] = _tidy(value, fields[key].type, prefix + key)
    for key, field in fields.items():
        if field.required and key not in tidied:
            raise _KeyFault(prefix + key, "this key is missing")
    return tidied


def _choose(typed: object, choices: Iterable[Choice], place: str, noun: str) -> Choice:
    for choice in choices:
        if typed == choice or (isinstance(typed, str) and _spells(typed, choice)):
            return choice
    raise _KeyFault(place, f"{_shown(typed)} is not a known {noun}; {_hint(typed, list(choices))}")


def _hint(typed: object, choices: list[Choice]) -> str:
    """The nearest number, the name that has these initials, or the names that are spelt alike."""
    names, numbers = [str(choice) for choice in choices], [c for c in choices if isinstance(c, int)]
    if numbers and isinstance(typed, int):
        nearest = min(numbers, key=lambda number: abs(number - typed))
        return f"the nearest of {', '.join(names)} is {nearest}"
    if not isinstance(typed, str):
        return suggest("", names)
    if numbers and typed in names:
        return "write it without quotes"
    initials = (name for name in names if "".join(w[0] for w in name.split("-")) == plain(typed))
    meant = next((name for name in initials if "-" in name), None)
    return f"did you mean {meant}?" if meant else suggest(typed[:80], names)


def _spells(typed: str, choice: object) -> bool:
    return isinstance(choice, str) and plain(typed) == plain(choice)


def _require(holds: object, wanted: str, value: object, place: str) -> None:
    if not holds:
        raise _KeyFault(place, f"must be {wanted}, not {_shown(value)}")


def _shown(value: object) -> str:
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
