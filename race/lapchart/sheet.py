"""The chart as a spreadsheet: each car's sheet in turn, under one row of headings."""

import csv
import io
import unicodedata
from pathlib import Path

from race.lapchart.chart import Chart
from race.lapchart.state import SheetLine
from rules.units import nearest
from store.files import write_bytes

OF_THE_CAR = ("Number", "Driver", "Car", "Base Rating", "Final Rating", "Fuel per Lap")
OF_THE_LAP = ("Lap", "Distance", "Position", "Tyre Wear", "Brake Wear", "Fuel Used", "Notes")
COLUMNS = (*OF_THE_CAR, *OF_THE_LAP, "Front Tyre Wear", "Back Tyre Wear", "Time")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_text(text: str) -> str:
    """A spreadsheet takes a cell that begins with an apostrophe for text."""
    plain = unicodedata.normalize("NFKC", text)  # Some also heed the full-width signs.
    risky = plain.startswith(_FORMULA_STARTS) or plain.lstrip().startswith(_FORMULA_STARTS)
    return f"'{text}" if risky else text


def sheet_csv(chart: Chart) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    rows = sorted(chart.state.sheet, key=lambda row: chart.setup.entrants[row.car].number)
    writer.writerows(_cells(chart, row) for row in rows)
    return text.getvalue()


def write_sheet(chart: Chart, path: Path) -> None:
    """Write it with the mark by which a spreadsheet knows UTF-8. A failure is a `FileError`."""
    write_bytes(path, sheet_csv(chart).encode("utf-8-sig"))


def fuel_per_lap_gal(chart: Chart, car: int) -> float:
    return round(chart.cars.lap_use(car, chart.setup.entrants[car].car.tyres, 0.0).fuel_gal, 1)


def lap_cells(row: SheetLine) -> tuple[int, int, int, int, int, float]:
    """A row's figures, under the headings `OF_THE_LAP`."""
    wear = nearest(max(row.front_wear, row.back_wear)), nearest(row.brake_wear)
    return row.lap, row.inches, row.position, *wear, round(row.fuel_used_gal, 1)


def _cells(chart: Chart, row: SheetLine) -> tuple[object, ...]:
    entrant = chart.setup.entrants[row.car]
    return (
        entrant.number,
        as_text(entrant.driver),
        as_text(entrant.car.name),
        row.base_rating,
        row.final_rating,
        fuel_per_lap_gal(chart, row.car),
        *lap_cells(row),
        as_text(row.worded_notes),
        nearest(row.front_wear),
        nearest(row.back_wear),
        round(row.time_s, 3),
    )
