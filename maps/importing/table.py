"""Reads a line in metres or in degrees from a CSV file, as people and spreadsheets save it."""

import csv
import math
import re
from pathlib import Path

import numpy as np

from maps.importing.globe import in_metres
from maps.importing.headings import (
    HALF,
    LATITUDE,
    LEFT,
    LONGITUDE,
    RIGHT,
    WIDTH,
    Heading,
    X,
    Y,
    is_a_time,
    looks_like_a_width,
    read_heading,
)
from maps.importing.survey import Survey
from rules.arrays import Floats
from store.errors import FileError
from store.files import MEGABYTE, as_text

LIMIT_MB = 16
COLUMNS = (X, Y, RIGHT, LEFT)
AXES = ((LONGITUDE, LATITUDE), (X, Y))
SEPARATORS = "\t;|, "
BLANKS = ("", "nan", "na", "n/a", "null")
ROWS_TO_JUDGE = 40
SIDE_RANGE_M = (1.5, 25.0)
DEGREES_SPAN = 0.3
"""No circuit spans more degrees than this."""
IN_DEGREES = (
    "this CSV seems to be in latitude and longitude, but does not say which is which;"
    " name those columns lat and lon in its first row"
)
GROUPED = re.compile(r"[-+]?\d{1,3}(,\d{3})+\.\d+|[-+]?\d{1,3}(\.\d{3})+,\d+")

Row = tuple[int, list[str]]
"""A line number and its cells."""


def read_table(contents: bytes, path: Path) -> list[Survey]:
    if len(contents) > LIMIT_MB * MEGABYTE:
        raise FileError(path, f"the file is larger than the limit of {LIMIT_MB} MB for a CSV")
    rows = _rows(as_text(contents, path).splitlines(), path)
    (line, header), data = _layout(rows, path)
    headings = list(map(read_heading, header))
    places = _named_places(headings, line, path)
    if in_degrees := LATITUDE in places:
        data = [row for row in data if _has_fix(row, places)]
    values = np.array([_values(row, places, path) for row in data]).reshape(-1, len(places))
    units_m = {each.column: each.unit_m for each in headings if each and each.unit_m}
    metres = {
        column: values[:, at] * units_m.get(column, units_m.get(X, 1))
        for at, column in enumerate(places)
    }
    if not in_degrees and _are_degrees(values[:, :2]):
        raise FileError(path, IN_DEGREES)
    half_m = metres[WIDTH] / 2 if WIDTH in metres else metres.get(HALF)
    unread = {at: cell for at, cell in enumerate(header) if cell and at not in places.values()}
    recorded = any(map(is_a_time, unread.values()))
    if in_degrees:
        unread = {at: cell for at, cell in unread.items() if looks_like_a_width(cell)}
    survey = Survey(
        values[:, 0] + 1j * values[:, 1] if in_degrees else metres[X] - 1j * metres[Y],
        left_m=metres.get(LEFT, half_m),
        right_m=metres.get(RIGHT, half_m),
        recorded=recorded and in_degrees,
        names_unit=X in units_m,
        unread=tuple(unread.values()),
        like_sides=_like_sides(unread, data[:: len(data) // ROWS_TO_JUDGE + 1]),
    )
    return in_metres([survey], path) if in_degrees else [survey]


def _has_fix(row: Row, places: dict[str, int]) -> bool:
    """A log leaves both cells blank while it has no position."""
    cells = ("".join(row[1][places[axis] :][:1]) for axis in (LONGITUDE, LATITUDE))
    return any(cell.lower() not in BLANKS for cell in cells)


def _axes(headings: list[Heading | None]) -> tuple[str, ...]:
    """The two columns that give the place. Beside degrees, an x and a y may mean anything."""
    named = {heading.column for heading in headings if heading}
    return next((pair for pair in AXES if named >= set(pair)), ())


def _like_sides(unread: dict[int, str], sample: list[Row]) -> tuple[str, ...]:
    """Two neighbouring columns, in whatever language, whose figures are each half of a road."""
    least_m, most_m = SIDE_RANGE_M

    def fits(at: int) -> bool:
        figures = (_number(cells[at]) if at < len(cells) else None for _, cells in sample)
        return at in unread and all(least_m <= (each or 0) <= most_m for each in figures)

    return next(((unread[at], unread[at + 1]) for at in unread if fits(at) and fits(at + 1)), ())


def _are_degrees(points: Floats) -> bool:
    """A speck of a shape, far from the origin but on the globe."""
    if len(points) < 3:
        return False
    span = np.ptp(points, axis=0).max()
    return bool(0 < span < DEGREES_SPAN and 10 * span < np.abs(points).max() <= 360)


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


def _layout(rows: list[Row], path: Path) -> tuple[Row, list[Row]]:
    """The header, which is made up if there is none, and the rows of data."""
    for at, (line, cells) in enumerate(rows):
        if all(_number(cell) is not None for cell in cells):
            continue
        header = cells[1:] if cells[0] == "#" and _is_spaced(cells, rows) else cells
        if _axes(headings := list(map(read_heading, header))):
            data = [row for row in rows[at + 1 :] if row[1] != cells and not _is_comment(row)]
            if LATITUDE in _axes(headings) and data and not _is_data(data[0][1]):
                del data[0]  # Data loggers put a row of units under the header.
            _check_cell_counts(data, len(header), path)
            return (line, header), data
    rows = [row for row in rows if not _is_comment(row)]
    first = next((at for at, (_, cells) in enumerate(rows) if _is_data(cells)), None)
    if first is None:
        raise FileError(path, "every row of numbers is behind a #")
    line, cells = rows[first]
    count = _filled(cells)
    if first and _filled(rows[first - 1][1]) == count:
        cause = (
            f"the header has no x_m and y_m, nor lat and lon; the columns are {','.join(COLUMNS)}"
        )
        raise FileError(path, cause, f"line {rows[first - 1][0]}")
    if count not in (2, len(COLUMNS)):
        cause = f"{count} columns and no header; add one that names x_m and y_m, or lat and lon"
        raise FileError(path, cause, f"line {line}")
    _check_cell_counts(rows[first:], count, path)
    return (line, ["x", "y", "right", "left"][:count]), rows[first:]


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


def _named_places(headings: list[Heading | None], line: int, path: Path) -> dict[str, int]:
    """The columns to read, the place first. Each side's own width is preferred to the whole."""
    named, axes = [heading and heading.column for heading in headings], _axes(headings)
    if (LEFT in named) != (RIGHT in named):
        missing = RIGHT if LEFT in named else LEFT
        raise FileError(path, f"one side has a width, but {missing} is missing", f"line {line}")
    widths = next((each for each in ((RIGHT, LEFT), (WIDTH,), (HALF,)) if each[0] in named), ())
    for column in (*axes, *widths):
        if named.count(column) > 1:
            raise FileError(path, f"two columns are {column}", f"line {line}")
    return {column: named.index(column) for column in (*axes, *widths)}


def _values(row: Row, places: dict[str, int], path: Path) -> list[float]:
    line, cells = row
    values = []
    for column, place in places.items():
        cell = cells[place] if place < len(cells) else ""
        value = _number(cell)
        if value is None or not math.isfinite(value):
            cause = f"{column} is '{cell[:30]}', not a number" if cell else f"{column} is missing"
            raise FileError(path, cause, f"line {line}")
        if value < 0 and column in (RIGHT, LEFT, WIDTH, HALF):
            raise FileError(path, f"{column} is {cell}; a width is never negative", f"line {line}")
        values.append(value)
    return values
