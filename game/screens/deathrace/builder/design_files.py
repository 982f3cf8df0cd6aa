"""The player's vehicles, teams and drafts on disk."""

import itertools
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from game.screens.garage.design_files import LONGEST_NAME, free_paths, is_untouched, same_name
from rules.deathrace.catalogue import (
    ENDINGS,
    garage_folder,
    shipped_teams,
    shipped_vehicles,
    team_of,
)
from rules.deathrace.design import Design, Team
from rules.deathrace.files import entry_text, read_entry, write_entry
from rules.deathrace.legality import entry_problems
from store.errors import FileError

Build = Design | Team


@dataclass(frozen=True)
class Filed:
    """A file, and what it held when it was read."""

    path: Path
    build: Build

    @property
    def untouched(self) -> bool:
        return is_untouched(self.path, entry_text(self.build))


def own() -> list[Filed | FileError]:
    return _read_all(garage_folder())


def drafts() -> list[Filed | FileError]:
    return _read_all(drafts_folder())


def drafts_folder() -> Path:
    return garage_folder() / "drafts"


def own_builds() -> list[Build]:
    return [each.build for each in own() if isinstance(each, Filed)]


def vehicles() -> list[Design]:
    return [*(each for each in own_builds() if isinstance(each, Design)), *shipped_vehicles()]


def raceable_teams() -> list[Team]:
    """A vehicle of the player's own stands for a team of itself."""
    legal = (each for each in own_builds() if not entry_problems(each))
    return [*shipped_teams(), *(b if isinstance(b, Team) else team_of(b) for b in legal)]


def is_taken(name: str, but: Path | None = None) -> bool:
    others = [each.build for each in own() if isinstance(each, Filed) and each.path != but]
    builds: list[Build] = [*others, *shipped_vehicles(), *shipped_teams()]
    return any(same_name(name, each.name) for each in builds)


def free_name(wanted: str) -> str:
    numbered = (f"{wanted[: LONGEST_NAME - 4].rstrip()} {n}" for n in itertools.count(2))
    names = itertools.chain([wanted[:LONGEST_NAME].rstrip()], numbered)
    return next(name for name in names if not is_taken(name))


def file_new(build: Build) -> Filed:
    """It writes over nothing."""
    path = next(free_paths(garage_folder(), build.name, ".toml"))
    write_entry(path, build)
    return Filed(path, build)


def take_in(path: Path) -> Build:
    """Copy a legal vehicle or team into the garage, unless it is there already."""
    build = read_entry(path)
    if found := entry_problems(build):
        raise FileError(path, f"not imported: {'; '.join(found)}")
    twins = (each for each in own_builds() if replace(each, name=build.name) == build)
    return next(twins, None) or file_new(replace(build, name=free_name(build.name))).build


def _read_all(folder: Path) -> list[Filed | FileError]:
    return [_read(p) for p in sorted(folder.glob("[!.]*")) if p.suffix.lower() in ENDINGS]


def _read(path: Path) -> Filed | FileError:
    try:
        return Filed(path, read_entry(path))
    except FileError as error:
        return error
