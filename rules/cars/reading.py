"""Reads a design that a person wrote."""

from pathlib import Path

from rules.cars.design import VERSION, Design
from rules.typed_toml import read_typed
from store.errors import FileError


def read_design(path: Path) -> Design:
    design = read_typed(path, Design, "design", VERSION)
    if fault := design.power_fault():
        place, cause = fault
        raise FileError(path, cause, place)
    return design
