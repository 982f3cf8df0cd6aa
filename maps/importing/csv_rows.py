"""Splits a CSV file into rows, and reads its numbers, whichever separators it was saved with."""

import csv
import re
from pathlib import Path

from store.errors import FileError

SEPARATORS = "\t;|, "
ROWS_TO_JUDGE = 40
GROUPED = re.compile(r"[-+]?\d{1,3}(,\d{3})+\.\d+|[-+]?\d{1,3}(\.\d{3})+,\d+")

Row = tuple[int, list[str]]
"""A line number and its cells."""


class NoTable(FileError):
    """The text has no rows of numbers."""


def split_rows(lines: list[str], path: Path) -> list[Row]:
    """Split by the first separator that gives rows of numbers."""
    sample = [line for line in lines if any(map(str.isdigit, line))][-ROWS_TO_JUDGE:]
    try:
        for separator in SEPARATORS:
            if 2 * sum(map(is_data, _split(sample, separator))) > len(sample):
                rows = enumerate(_split(lines, separator), 1)
                return [(line, cells) for line, cells in rows if any(cells)]
    except csv.Error as error:
        raise FileError(path, f"this is not a CSV file: {error}") from error
    raise NoTable(path, "found no rows of numbers; a CSV has the columns x_m,y_m or lat,lon")


def _split(lines: list[str], separator: str) -> list[list[str]]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in cells] for cells in rows]


def number_in(cell: str) -> float | None:
    if GROUPED.fullmatch(cell):
        cell = cell.replace("," if cell.rfind(",") < cell.rfind(".") else ".", "")
    try:
        return float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return None


def is_data(cells: list[str]) -> bool:
    return sum(number_in(cell) is not None for cell in cells) >= 2


def is_comment(row: Row) -> bool:
    return row[1][0].startswith("#") and not _is_error(row[1][0])


def _is_error(cell: str) -> bool:
    """A spreadsheet's #N/A or #VALUE! is a missing number, not a comment."""
    return re.fullmatch(r"#N/A|#[A-Z/0]+[!?]|#{3,}", cell) is not None


def filled(cells: list[str]) -> int:
    return max(place for place, cell in enumerate(cells, 1) if cell)


def check_cell_counts(data: list[Row], count: int, path: Path) -> None:
    for line, cells in data:
        if any(number_in(cell) is not None for cell in cells[count:]):
            cause = f"more numbers than the {count} columns; is a comma both separator and decimal?"
            raise FileError(path, cause, f"line {line}")
