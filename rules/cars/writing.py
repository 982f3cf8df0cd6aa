"""Writes a design as TOML that a person can go on editing."""

from enum import Enum

import tomli_w
from msgspec import Struct, structs

from rules.cars.design import VERSION, Design


def design_text(design: Design) -> str:
    """The design in the current format. A key that has its default value is left out."""
    return tomli_w.dumps({**table_of(design), "version": VERSION})


def table_of(part: Struct) -> dict[str, object]:
    return {
        field.name: _written(value)
        for field in structs.fields(part)
        if (value := getattr(part, field.name)) != field.default
    }


def _written(value: object) -> object:
    match value:
        case Struct():
            return table_of(value)
        case tuple():
            return [_written(item) for item in value]
        case Enum():
            return value.value
    return value
