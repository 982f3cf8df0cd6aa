"""Reads a centre line from a CSV file, as people and spreadsheets save it."""

import csv
import math
import re
from pathlib import Path

import numpy as np

from maps.importing.survey import FILE_LIMIT_MB, Survey
from store.errors import FileError
from store.files import read_text
from store.names import plain

COLUMNS = ("x_m", "y_m", "w_tr_right_m", "w_tr_left_m")
HEADINGS = {
    heading: column
    for column, headings in zip(
        COLUMNS,
        ("xm x", "ym y", "wtrrightm wtrright rightm right", "wtrleftm wtrleft leftm left"),
        strict=True,
    )
    for heading in headings.split()
}
SEPARATORS = "\t;|, "
ROWS_TO_JUDGE = 40
GROUPED = re.compile(r"[-+]?\d{1,3}(,\d{3})+\.\d+|[-+]?\d{1,3}(\.\d{3})+,\d+")

Row = tuple[int, list[str]]
"""A line number and its cells."""


def read_table(path: Path) -> Survey:
    rows = _rows(read_text(path, FILE_LIMIT_MB).splitlines(), path)
    places, data = _layout(rows, path)
    values = np.array([_values(row, places, path) for row in data]).reshape(-1, len(places))
    points = values[:, 0] - 1j * values[:, 1]
    if len(places) == 2:
        return Survey(points)
    return Survey(points, left_m=values[:, 3], right_m=values[:, 2])


def _rows(lines: list[str], path: Path) -> list[Row]:
    """Split by the first separator that gives rows of numbers."""
    sample = [line for line in lines if any(map(str.isdigit, line))][-ROWS_TO_JUDGE:]
    try:
        for separator in SEPARATORS:
            if 2 * sum(map(_is_data, _split(sample, separator))) > len(sample):
                rows = enumerate(_split(lines, separator), 1)
                return [(line, cells) for line, cells in rows if any(cells)]
    except csv.Error as error:
        raise FileError(path, f"this is not a CSV file: {error}") from error
    raise FileError(path, f"found no rows of numbers; the columns are {','.join(COLUMNS)}")


def _split(lines: list[str], separator: str) -> list[list[str]]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in cells] for cells in rows]


def _number(cell: str) -> float | None:
    if GROUPED.fullmatch(cell):
        cell = cell.replace("," if cell.rfind(",") < cell.rfind(".") else ".", "")
    try:
        return float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return None


def _is_data(cells: list[str]) -> bool:
    return sum(_number(cell) is not None for cell in cells) >= 2


def _headings(cells: list[str]) -> list[str | None]:
    return [HEADINGS.get(plain(cell)) for cell in cells]


def _layout(rows: list[Row], path: Path) -> tuple[dict[str, int], list[Row]]:
    """Where each column is, and the rows of data."""
    for at, (line, cells) in enumerate(rows):
        headings = _headings(cells[1:] if cells[0] == "#" and _is_spaced(cells, rows) else cells)
        if COLUMNS[0] in headings and COLUMNS[1] in headings:
            data = [row for row in rows[at + 1 :] if row[1] != cells and not _is_comment(row)]
            _check_cell_counts(data, len(headings), path)
            return _named_places(headings, line, path), data
    rows = [row for row in rows if not _is_comment(row)]
    first = next((at for at, (_, cells) in enumerate(rows) if _is_data(cells)), None)
    if first is None:
        raise FileError(path, "every row of numbers is behind a #")
    line, cells = rows[first]
    count = _filled(cells)
    if first and _filled(rows[first - 1][1]) == count:
        cause = f"the header has no x_m and y_m; the columns are {','.join(COLUMNS)}"
        raise FileError(path, cause, f"line {rows[first - 1][0]}")
    if count not in (2, len(COLUMNS)):
        cause = f"{count} columns and no header; add one that names {','.join(COLUMNS)}"
        raise FileError(path, cause, f"line {line}")
    _check_cell_counts(rows[first:], count, path)
    return {column: place for place, column in enumerate(COLUMNS[:count])}, rows[first:]


def _is_spaced(header: list[str], rows: list[Row]) -> bool:
    """A lone # is a comment mark if it makes the header too long, and otherwise a column."""
    return len(header) > len(rows[-1][1])


def _is_comment(row: Row) -> bool:
    return row[1][0].startswith("#") and not _is_error(row[1][0])


def _is_error(cell: str) -> bool:
    """A spreadsheet's #N/A or #VALUE! is a missing number, not a comment."""
    return re.fullmatch(r"#N/A|#[A-Z/0]+[!?]|#{3,}", cell) is not None


def _filled(cells: list[str]) -> int:
    return max(place for place, cell in enumerate(cells, 1) if cell)


def _check_cell_counts(data: list[Row], count: int, path: Path) -> None:
    for line, cells in data:
        if any(_number(cell) is not None for cell in cells[count:]):
            cause = f"more numbers than the {count} columns; is a comma both separator and decimal?"
            raise FileError(path, cause, f"line {line}")


def _named_places(headings: list[str | None], line: int, path: Path) -> dict[str, int]:
    for column in COLUMNS:
        if headings.count(column) > 1:
            raise FileError(path, f"two columns are {column}", f"line {line}")
    places = {column: headings.index(column) for column in COLUMNS if column in headings}
    if len(places) == len(COLUMNS) - 1:
        (missing,) = set(COLUMNS) - set(places)
        raise FileError(path, f"one side has a width, but {missing} is missing", f"line {line}")
    return places


def _values(row: Row, places: dict[str, int], path: Path) -> list[float]:
    line, cells = row
    values = []
    for column, place in places.items():
        cell = cells[place] if place < len(cells) else ""
        value = _number(cell)
        if value is None or not math.isfinite(value):
            cause = f"{column} is '{cell[:30]}', not a number" if cell else f"{column} is missing"
            raise FileError(path, cause, f"line {line}")
        if value < 0 and column in COLUMNS[2:]:
            raise FileError(path, f"{column} is {cell}; a width is never negative", f"line {line}")
        values.append(value)
    return values
