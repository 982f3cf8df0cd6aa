"""Reads the data tables that lie beside the rules."""

from pathlib import Path
from typing import TypeVar

import msgspec

Table = TypeVar("Table")


def load_table(module_file: str, name: str, shape: type[Table]) -> Table:
    return msgspec.toml.decode(Path(module_file).with_name(name).read_bytes(), type=shape)
