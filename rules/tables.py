"""Reads the data tables that lie beside the rules, and looks rows up in them."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

Table = TypeVar("Table")
Value = TypeVar("Value")


def load_table(module_file: str, name: str, shape: type[Table]) -> Table:
    return msgspec.toml.decode(Path(module_file).with_name(name).read_bytes(), type=shape)


def row_for(figure: float, rows: Sequence[tuple[float, Value]], below: Value) -> Value:
    """The value of the highest row that the figure reaches."""
    for start, value in reversed(rows):
        if figure >= start:
            return value
    return below


def at_least(rows: Sequence[tuple[float, Value]], figure: float) -> Value:
    """As `row_for`, but the first row also serves below it."""
    return row_for(figure, rows, rows[0][1])


def up_to(rows: Sequence[tuple[float, Value]], figure: float) -> Value:
    """Look up rows that each begin with their highest figure. The last also serves beyond it."""
    return next((value for highest, value in rows if figure <= highest), rows[-1][1])
