"""Reads a design that a person wrote."""

from pathlib import Path

from rules.cars.design import VERSION, Design
from rules.typed_toml import read_typed


def read_design(path: Path) -> Design:
    return read_typed(path, Design, "design", VERSION)
