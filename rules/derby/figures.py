"""The derby's figures and the names of its abilities. derby.toml explains each."""

from typing import Literal

from msgspec import Struct, structs

from rules.tables import load_table

Trait = Literal["charge", "dither", "pushover", "stamina"]
Action = Literal[
    "fine_control", "gallop", "rock", "hitch", "straight_ahead", "cloud", "shrug", "bite", "split"
]
Ability = Trait | Action
CollisionOutcome = Literal["nothing", "slowed", "winded", "thrown_off", "damaged", "out"]


class Description(Struct, frozen=True):
    title: str
    about: str


class Figures(Struct, frozen=True, forbid_unknown_fields=True):
    off_track_speed: int
    pit_speed: int
    damaged_speed: int
    extra_die: int
    overtake_margin: int
    contest_chances: int
    body_yards: int
    closing_turns: int
    most_turns_a_lap: int
    results: tuple[CollisionOutcome, ...]
    halved_turns: dict[CollisionOutcome, int]
    charge_yards: int
    dither_die: int
    dither_needs: int
    lap_points: int
    rock_yards: int
    rock_modifier: int
    hitch_yards: int
    cloud_yards: int
    cloud_turns: int
    abilities: dict[str, Description]


FIGURES = load_table(__file__, "derby.toml", Figures)


def dither_needs(wits: int) -> int:
    return max(FIGURES.dither_needs - wits, 1)


def describe(ability: Ability, wits: int = 0) -> Description:
    """Its title, and one line on what it does."""
    entry = FIGURES.abilities[ability]
    figures = structs.asdict(FIGURES) | {"dither_needs": dither_needs(wits)}
    return Description(entry.title, entry.about.format_map(figures))
