"""Finds vehicles and teams: the shipped ones, and the player's own in the user folder."""

from contextlib import suppress
from pathlib import Path

from rules.deathrace.construction import battle_value
from rules.deathrace.design import Design, Team
from rules.deathrace.files import STOCK, read_entry, stock_design
from rules.deathrace.legality import LIMITS, entry_problems
from store.errors import FileError
from store.folders import user_folder
from store.names import find, first_claims

_TEAMS = {path.stem: path for path in sorted(Path(__file__).with_name("teams").glob("*.toml"))}
ENDINGS = (".toml", ".blk")


def garage_folder() -> Path:
    """Where the player's own vehicles and teams live."""
    return user_folder() / "deathrace"


def shipped_vehicles() -> list[Design]:
    return [stock_design(name) for name in STOCK]


def shipped_teams() -> list[Team]:
    return [_legal_team(path) for path in _TEAMS.values()]


def entry_files() -> list[Path]:
    """Shipped vehicles, shipped teams, then the player's own."""
    own = sorted(garage_folder().glob("[!.]*"))
    return [*STOCK.values(), *_TEAMS.values(), *(p for p in own if p.suffix.lower() in ENDINGS)]


def known_entries() -> dict[str, Path]:
    """Each entry by its file's name and by its own. The first to claim a name keeps it."""
    claims = []
    for path in entry_files():
        claims.append((path.stem, path))
        with suppress(FileError):  # It is still found by its file's name, and reports itself then.
            claims.append((read_entry(path).name, path))
    return first_claims(claims)


def load_team(typed: str) -> Team:
    """The team at a path or with a name, ready to race. A vehicle stands for a team of itself."""
    return _legal_team(find_entry(typed))


def find_entry(typed: str) -> Path:
    return find(typed, known_entries(), "Death Race team or vehicle")


def team_of(design: Design) -> Team:
    """A team of as many of one vehicle as the limits allow."""
    count = min(LIMITS.team_size, LIMITS.team_bv // battle_value(design))
    return Team(name=design.name, paint=design.paint, vehicles=(design,) * count)


def _legal_team(path: Path) -> Team:
    entry = read_entry(path)
    if found := entry_problems(entry):
        raise FileError(path, f"this design is illegal: {'; '.join(found)}")
    return entry if isinstance(entry, Team) else team_of(entry)
