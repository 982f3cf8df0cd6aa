"""The player's own Death Race vehicles and teams."""

from pathlib import Path

from msgspec.structs import replace

from game.profile.designs import DesignStore
from rules.deathrace.catalogue import (
    ENDINGS,
    garage_folder,
    shipped_teams,
    shipped_vehicles,
    team_of,
)
from rules.deathrace.design import Design, Team
from rules.deathrace.files import entry_text, read_entry
from rules.deathrace.legality import entry_problems
from store.errors import FileError

VehicleOrTeam = Design | Team

DEATH_RACE = DesignStore[VehicleOrTeam](
    garage_folder,
    lambda: garage_folder() / "drafts",
    read_entry,
    entry_text,
    lambda: [each.name for each in shipped_vehicles() + shipped_teams()],
    ENDINGS,
)


def vehicles() -> list[Design]:
    """The player's own vehicles, then the stock ones."""
    return [each for each in DEATH_RACE.designs() if isinstance(each, Design)] + shipped_vehicles()


def raceable_teams() -> list[Team]:
    """A vehicle of the player's own stands for a team of itself."""
    legal = (each for each in DEATH_RACE.designs() if not entry_problems(each))
    return [*shipped_teams(), *(b if isinstance(b, Team) else team_of(b) for b in legal)]


def take_in(path: Path) -> VehicleOrTeam:
    """Copy a legal vehicle or team into the garage, unless it is there already."""
    design = read_entry(path)
    if found := entry_problems(design):
        raise FileError(path, f"not imported: {'; '.join(found)}")
    for own in DEATH_RACE.designs():
        if replace(own, name=design.name) == design:
            return own
    name = DEATH_RACE.free_name(design.name)
    return DEATH_RACE.write(DEATH_RACE.free_path(name), replace(design, name=name)).design
