"""Invented names, and the check on those that people type."""

from random import Random

from msgspec import Struct

from rules.cars.design import Paint
from rules.season.figures import LIMITS, Role
from rules.season.state import Career, Team
from rules.tables import load_table


class _Names(Struct, frozen=True):
    given: tuple[str, ...]
    openings: tuple[str, ...]
    endings: tuple[str, ...]
    marques: tuple[str, ...]
    outfits: tuple[str, ...]
    sponsors: tuple[str, ...]
    crews: tuple[str, ...]
    liveries: tuple[Paint, ...]


NAMES = load_table(__file__, "names.toml", _Names)


def name_fault(name: str) -> str | None:
    if not name.strip():
        return "A name cannot be empty"
    if len(name) > LIMITS.name:
        return f"A name has at most {LIMITS.name} characters"
    return None if name.isprintable() else "A name is one line of plain text"


def tidy(name: str) -> str:
    return " ".join(name.split())


def person_name(career: Career, role: Role, serial: int) -> str:
    """The surname is one that nobody in the sport has, if one comes up. It throws no dice."""
    rng = Random(f"{career.dice.seed}/person/{serial}")
    taken = "|".join([person.name for person in career.staff.values()])
    for _ in NAMES.openings:
        surname = rng.choice(NAMES.openings) + rng.choice(NAMES.endings)
        if surname not in taken:
            break
    if role == "pit crew":
        return f"{surname}'s {rng.choice(NAMES.crews)}"
    return f"{rng.choice(NAMES.given)} {surname}"


def team_name(rng: Random, taken: list[str]) -> str:
    """Its first word is the one that has been used least."""
    used = "|".join(taken).casefold()
    marques = rng.sample(NAMES.marques, len(NAMES.marques))
    marque = min(marques, key=lambda each: used.count(each.casefold()))
    outfits = rng.sample(NAMES.outfits, len(NAMES.outfits))
    return min((f"{marque} {outfit}" for outfit in outfits), key=lambda n: used.rfind(n.casefold()))


def free_livery(career: Career) -> Paint:
    worn = [team.livery.body for team in career.active]
    return min(NAMES.liveries, key=lambda livery: worn.count(livery.body))


def designation(team: Team, year: int) -> str:
    """A name for the team's next car, such as `OR48-3`."""
    initials = "".join(word[0] for word in team.name.split()[:3]).upper()
    return f"{initials}{year % 100:02}-{team.cars_built + 1}"
