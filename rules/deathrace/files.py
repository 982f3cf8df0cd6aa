"""Vehicles and teams as TOML files, read and written."""

from functools import cache
from pathlib import Path
from typing import Annotated

import tomli_w
from msgspec import Meta
from msgspec.structs import asdict

from rules.cars.choices import one_of
from rules.cars.writing import table_of
from rules.deathrace.blk import read_blk
from rules.deathrace.design import Design, Team
from rules.typed_toml import read_table, read_typed
from store.errors import FileError
from store.names import plain

VERSION = 1
VEHICLE_KIND = "deathrace"
TEAM_KIND = "deathrace-team"
STOCK = {path.stem: path for path in sorted(Path(__file__).with_name("vehicles").glob("*.toml"))}
"""The shipped vehicles, which a team may list by name."""

_Version = Annotated[int, Meta(ge=1, le=VERSION)]


class _VehicleFile(Design, frozen=True, kw_only=True):
    version: _Version
    kind: Annotated[str, one_of([VEHICLE_KIND])]


class _TeamFile(Team, frozen=True, kw_only=True):
    version: _Version
    kind: Annotated[str, one_of([TEAM_KIND])]
    stock: tuple[Annotated[str, one_of(STOCK)], ...] = ()


def is_entry(path: Path) -> bool:
    """Whether a file is for the Death Race, and not a car for the other modes."""
    try:
        return _is_blk(path) or _kind(path).startswith(VEHICLE_KIND)
    except FileError:
        return False


def read_entry(path: Path) -> Design | Team:
    """A vehicle, ours or MegaMek's, or a team. It may be illegal."""
    if _is_blk(path):
        return read_blk(path)
    kind = _kind(path)
    if kind == plain(TEAM_KIND):
        team = read_typed(path, _TeamFile, "team", VERSION)
        vehicles = (*map(stock_design, team.stock), *team.vehicles)
        return Team(name=team.name, paint=team.paint, vehicles=vehicles)
    if kind != VEHICLE_KIND:
        raise FileError(path, f'the Death Race needs "{VEHICLE_KIND}" or "{TEAM_KIND}"', "kind")
    return _vehicle(path)


@cache
def stock_design(name: str) -> Design:
    return _vehicle(STOCK[name])


def entry_text(entry: Design | Team) -> str:
    """A team is written with its vehicles in full, so that the one file can be shared."""
    kind = TEAM_KIND if isinstance(entry, Team) else VEHICLE_KIND
    return tomli_w.dumps({"version": VERSION, "kind": kind, **table_of(entry)})


def _is_blk(path: Path) -> bool:
    return path.suffix.lower() == ".blk"


def _kind(path: Path) -> str:
    table = read_table(path)
    return next((plain(str(value)) for key, value in table.items() if plain(key) == "kind"), "")


def _vehicle(path: Path) -> Design:
    fields = asdict(read_typed(path, _VehicleFile, "vehicle", VERSION))
    return Design(**{name: fields[name] for name in Design.__struct_fields__})
