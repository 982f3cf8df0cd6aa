"""What is particular to a CSV in degrees: a logger's rows, and columns that have no names."""

from collections.abc import Iterator
from itertools import dropwhile
from pathlib import Path

import numpy as np

from maps.importing.csv_rows import ROWS_TO_JUDGE, Row, number_in
from maps.importing.globe import in_metres
from maps.importing.survey import Survey
from rules.arrays import Floats

BLANKS = ("", "nan", "na", "n/a", "null")
DEGREES_SPAN = 0.3
"""No circuit spans more degrees than this."""


def fixes_among(rows: list[Row], longitude: int, latitude: int) -> list[Row]:
    """The rows that have a position in those two columns, with it in signed degrees.

    A logger puts rows of units under the header, and leaves the cells blank while it has no fix.
    """

    def position(row: Row) -> Iterator[str]:
        return (row[1][at] for at in (longitude, latitude) if at < len(row[1]))

    signed = _signed(_signed(rows, longitude, ("E", "W")), latitude, ("N", "S"))
    data = dropwhile(lambda row: all(number_in(cell) is None for cell in position(row)), signed)
    return [row for row in data if any(cell.lower() not in BLANKS for cell in position(row))]


def _signed(rows: list[Row], at: int, letters: tuple[str, str]) -> list[Row]:
    """The hemisphere may follow each figure, or be the next column if that holds nothing else."""
    is_beside = {cell for _, cells in rows[1:] for cell in cells[at + 1 : at + 2]} <= {*letters, ""}
    signed = []
    for line, cells in rows:
        if (cell := "".join(cells[at : at + 1 + is_beside])).endswith(letters):
            figure = cell[:-1].rstrip("° ")
            if number_in(figure) is not None:
                figure = f"-{figure.lstrip('+-')}" if cell[-1] == letters[1] else figure
                cells = [*cells[:at], figure, *cells[at + 1 :]]
        signed.append((line, cells))
    return signed


def start_with_degrees(rows: list[Row]) -> bool:
    sample = [cells[:2] for _, cells in rows[:: len(rows) // ROWS_TO_JUDGE + 1] if cells[1:]]
    return are_degrees(np.array([list(map(number_in, cells)) for cells in sample], np.float64))


def are_degrees(pairs: Floats) -> bool:
    """A speck of a shape, far from the origin but on the globe."""
    if len(pairs) < 3:
        return False
    span = np.ptp(pairs, axis=0).max()
    return bool(0 < span < DEGREES_SPAN and 10 * span < np.abs(pairs).max() <= 360)


def either_way(pairs: Floats, source: Path) -> list[Survey]:
    """The line with the latitude in each column that could hold it. One is the other mirrored."""
    first, second = pairs.T
    readings = {"Latitude first": second + 1j * first, "Longitude first": first + 1j * second}
    lines = [Survey(points, reading=name) for name, points in readings.items()]
    possible = [line for line in lines if np.abs(line.points.imag).max() <= 90]
    return in_metres(possible or lines, source)
