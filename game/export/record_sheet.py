"""A car's record sheet: one web page to print, with a box to tick for every damage point."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from pathlib import Path

from msgspec.structs import astuple

from rules.cars.car import Car
from rules.cars.sheet import Sheet, words
from rules.damage.condition import PartKind
from rules.damage.fresh import fresh
from store.files import write_bytes

BOXES_IN_A_GROUP = 5
GROUPS: dict[str, tuple[PartKind, ...]] = {
    "Armour": ("armour", "shell", "wing"),
    "Wheels": ("tyre", "hub"),
    "Crew": ("gear", "crew"),
    "Machinery": ("engine", "tank", "battery", "booster"),
    "Weapons": ("weapon", "discharger", "pod"),
}

DamageRow = tuple[str, int]
"""A part, and how many boxes it has."""


def write_record_sheet(car: Car, path: Path) -> None:
    write_bytes(path, record_sheet(car).encode())


def record_sheet(car: Car) -> str:
    design = car.design
    style = (files("game.export") / "record_sheet.css").read_text(encoding="utf-8")
    paint = f"--body: {design.livery.body}; --trim: {design.livery.trim}"
    groups = "".join(_group(title, rows) for title, rows in _damage_rows(car).items())
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>{escape(design.name)}: record sheet</title>
<style>
{style}</style>
</head>
<body style="{escape(paint)}">
<header><h1>{escape(design.name)}</h1><p>Hairpin record sheet</p></header>
{_figures(car)}
{_verdict(car.problems)}
<main>
{groups}</main>
{_parts(car)}
</body>
</html>
"""


def _damage_rows(car: Car) -> dict[str, list[DamageRow]]:
    parts = fresh(car.spec).parts.values()
    rows = {
        title: [(part.name, part.full) for part in parts if part.kind in kinds and part.full]
        for title, kinds in GROUPS.items()
    }
    rows["Shots"] = [
        (f"{weapon.mount} {words(weapon.type)}", shots)
        for weapon in car.design.weapons
        if (shots := weapon.shots)
    ]
    if car.design.electric:
        rows["Charge"] = [("power units", round(car.design.engine.full_charge))]
    else:
        rows["Fuel"] = [("gallons", round(car.design.fuel_gal))]
    return rows


def _group(title: str, rows: Sequence[DamageRow]) -> str:
    cells = "".join(
        f"<tr><th>{escape(name)}</th><td>{count}</td><td>{_boxes(count)}</td></tr>\n"
        for name, count in rows
    )
    return f"<section><h2>{title}</h2><table>\n{cells}</table></section>\n" if rows else ""


def _boxes(count: int) -> str:
    sizes = (min(BOXES_IN_A_GROUP, count - done) for done in range(0, count, BOXES_IN_A_GROUP))
    return "".join(f"<span>{'<i></i>' * size}</span>" for size in sizes)


def _figures(car: Car) -> str:
    figures, sheet = car.performance, car.sheet
    handling = str(figures.handling_class)
    if figures.fast_handling_class != figures.handling_class:
        handling += f" ({figures.fast_handling_class} at speed)"
    facts = {
        "Top speed": f"{figures.top_speed_mph:g} mph",
        "Acceleration": f"{figures.acceleration_mph:g} mph/s",
        "Safe braking": f"{figures.safe_braking_mph:g} mph/s",
        "Handling class": handling,
        "Range": f"{figures.range_miles:g} miles",
        "Weight": f"{sheet.weight_lb:,} lb",
        "Base rating": str(figures.base_rating),
    }
    cells = "".join(f"<div><dt>{name}</dt><dd>{value}</dd></div>" for name, value in facts.items())
    return f"<dl>{cells}</dl>"


def _verdict(problems: Sequence[str]) -> str:
    text = escape("; ".join(problems))
    return f'<p class="illegal"><b>Illegal:</b> {text}.</p>' if problems else ""


def _parts(car: Car) -> str:
    lines, totals = ("".join(map(_html_row, rows)) for rows in parts_table(car.sheet))
    return (
        '<table class="parts"><thead><tr><th>Parts</th><td>$</td><td>lb</td><td>Spaces</td></tr>'
        f"</thead>\n<tbody>\n{lines}</tbody><tfoot>\n{totals}</tfoot></table>"
    )


def _html_row(row: list[str]) -> str:
    return f"<tr><th>{escape(row[0])}</th>{''.join(f'<td>{text}</td>' for text in row[1:])}</tr>\n"


def parts_table(sheet: Sheet) -> tuple[list[list[str]], list[list[str]]]:
    """The rows of the parts, and of the total and the limit: item, cost, weight and spaces."""

    def row(item: str, *figures: float) -> list[str]:
        return [item, *(trimmed(figure) if figure else "" for figure in figures)]

    total = row("total", sheet.cost, sheet.weight_lb, sheet.spaces)
    limit = row("limit", 0, sheet.max_load_lb, sheet.max_spaces)
    return [row(*astuple(line)) for line in sheet.lines], [total, limit]


def trimmed(figure: float) -> str:
    return f"{figure:,.2f}".rstrip("0").rstrip(".")
