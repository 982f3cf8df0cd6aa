"""Reads a line in metres or in degrees from a CSV file, as people and spreadsheets save it."""

import math
from pathlib import Path

import numpy as np

from maps.importing.csv_degrees import are_degrees, either_way, fixes_among, start_with_degrees
from maps.importing.csv_rows import (
    ROWS_TO_JUDGE,
    Row,
    check_cell_counts,
    filled,
    is_comment,
    is_data,
    number_in,
    split_rows,
)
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
from store.errors import FileError
from store.files import MEGABYTE, as_text

LIMIT_MB = 16
COLUMNS = (X, Y, RIGHT, LEFT)
AXES = ((LONGITUDE, LATITUDE), (X, Y))
SIDE_RANGE_M = (1.5, 25.0)


def read_table(contents: bytes, path: Path) -> list[Survey]:
    if len(contents) > LIMIT_MB * MEGABYTE:
        raise FileError(path, f"the file is larger than the limit of {LIMIT_MB} MB for a CSV")
    rows = split_rows(as_text(contents, path).splitlines(), path)
    (line, header), data = _layout(rows, path)
    headings = list(map(read_heading, header))
    places = _named_places(headings, line, path)
    if in_degrees := LATITUDE in places:
        data = fixes_among(data, places[LONGITUDE], places[LATITUDE])
    values = np.array([_values(row, places, path) for row in data]).reshape(-1, len(places))
    units_m = {each.column: each.unit_m for each in headings if each and each.unit_m}
    metres = {
        column: values[:, at] * units_m.get(column, units_m.get(X, 1))
        for at, column in enumerate(places)
    }
    if not in_degrees and are_degrees(values[:, :2]):
        return either_way(values[:, :2] if places[X] < places[Y] else values[:, 1::-1], path)
    half_m = metres[WIDTH] / 2 if WIDTH in metres else metres.get(HALF)
    unread = {at: cell for at, cell in enumerate(header) if cell and at not in places.values()}
    recorded = in_degrees and any(map(is_a_time, unread.values()))
    if in_degrees:  # A log's `Left brake` or `left_right_balance` is no width.
        unread = {at: c for at, c in unread.items() if looks_like_a_width(c) and not recorded}
    survey = Survey(
        values[:, 0] + 1j * values[:, 1] if in_degrees else metres[X] - 1j * metres[Y],
        left_m=metres.get(LEFT, half_m),
        right_m=metres.get(RIGHT, half_m),
        recorded=recorded,
        names_unit=X in units_m,
        unread=tuple(unread.values()),
        like_sides=_like_sides(unread, data[:: len(data) // ROWS_TO_JUDGE + 1]),
    )
    return in_metres([survey], path) if in_degrees else [survey]


def _axes(headings: list[Heading | None]) -> tuple[str, ...]:
    """The two columns that give the place. Beside degrees, an x and a y may mean anything."""
    named = {heading.column for heading in headings if heading}
    return next((pair for pair in AXES if named >= set(pair)), ())


def _like_sides(unread: dict[int, str], sample: list[Row]) -> tuple[str, ...]:
    """Two neighbouring columns, in whatever language, whose figures are each half of a road."""
    least_m, most_m = SIDE_RANGE_M

    def fits(at: int) -> bool:
        figures = (number_in(cells[at]) if at < len(cells) else None for _, cells in sample)
        return at in unread and all(least_m <= (each or 0) <= most_m for each in figures)

    return next(((unread[at], unread[at + 1]) for at in unread if fits(at) and fits(at + 1)), ())


def _layout(rows: list[Row], path: Path) -> tuple[Row, list[Row]]:
    """The header, which is made up if there is none, and the rows of data."""
    for at, (line, cells) in enumerate(rows):
        if all(number_in(cell) is not None for cell in cells):
            continue
        header = cells[1:] if cells[0] == "#" and _is_spaced(cells, rows) else cells
        if _axes(list(map(read_heading, header))):
            data = [row for row in rows[at + 1 :] if row[1] != cells and not is_comment(row)]
            check_cell_counts(data, len(header), path)
            return (line, header), data
    rows = [row for row in rows if not is_comment(row)]
    first = next((at for at, (_, cells) in enumerate(rows) if is_data(cells)), None)
    if first is None:
        raise FileError(path, "every row of numbers is behind a #")
    line, cells = rows[first]
    count = filled(cells)
    if first and filled(rows[first - 1][1]) == count:
        cause = (
            f"the header has no x_m and y_m, nor lat and lon; the columns are {','.join(COLUMNS)}"
        )
        raise FileError(path, cause, f"line {rows[first - 1][0]}")
    if start_with_degrees(rows[first:]):
        return (line, ["x", "y"]), rows[first:]
    if count not in (2, len(COLUMNS)):
        cause = f"{count} columns and no header; add one that names x_m and y_m, or lat and lon"
        raise FileError(path, cause, f"line {line}")
    check_cell_counts(rows[first:], count, path)
    return (line, ["x", "y", "right", "left"][:count]), rows[first:]


def _is_spaced(header: list[str], rows: list[Row]) -> bool:
    """A lone # is a comment mark if it makes the header too long, and otherwise a column."""
    return len(header) > len(rows[-1][1])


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
        value = number_in(cell)
        if value is None or not math.isfinite(value):
            cause = f"{column} is '{cell[:30]}', not a number" if cell else f"{column} is missing"
            raise FileError(path, cause, f"line {line}")
        if value < 0 and column in (RIGHT, LEFT, WIDTH, HALF):
            raise FileError(path, f"{column} is {cell}; a width is never negative", f"line {line}")
        values.append(value)
    return values
