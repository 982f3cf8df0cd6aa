"""The rules that a race is run under. house.toml explains each, and holds the Standard set."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from rules.tables import load_table
from rules.typed_toml import read_typed
from store.errors import FileError
from store.files import is_missing
from store.names import plain, suggest

VERSION = 2
MAX_DAMAGE = 10
MAX_WEAR = 100
LEAST_MULTIPLE = 1e-6
"""The least damage or wear but 0. Less could never show, and would overflow a division."""


class HouseRules(Struct, frozen=True, kw_only=True):
    """Each default is what rules that were stored without that key meant, so none ever changes."""

    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    damage: Annotated[float, Meta(ge=0, le=MAX_DAMAGE)] = 1.0
    wear: Annotated[float, Meta(ge=0, le=MAX_WEAR)] = 1.0
    aids: bool = False
    push: bool = True
    push_gauge: bool | None = None
    slipstream: bool | None = None
    """Rules that were stored without these two have both if they allow aids, and else neither."""
    spare_cars: bool = False
    dodging: bool = False
    racing_counters: bool = False
    racing_duels: bool = False
    worse_ground: bool = True
    steady_power_loss: bool = True
    bulky_engines: bool = False
    tank_with_engine: bool = False
    armour_by_compartment: bool = False
    extinguisher_cools: bool = True
    smart_links_lose_computer: bool = True
    one_third_rule: bool = True
    round_lost_spaces_up: bool = False
    mpg_floor: bool = True
    closed_to_gas: bool = False
    changing_years: bool = False
    career_limits: bool = True
    lapchart_balance: bool = False
    circuit_pace: bool = False
    round_wear: Literal["capped", "varied", "scaled"] = "capped"
    lapchart_tyres: bool = False
    lapchart_dogfights: bool = False
    lapchart_levels: bool = True
    deathrace_charges: bool = False
    deathrace_guns: bool = False
    deathrace_repairs: bool = False
    deathrace_late_laps: bool = False
    deathrace_leeway: bool = True
    derby_balance: bool = False
    derby_collisions: bool = True
    derby_acceleration_dice: bool = False
    derby_braking_dice: bool = False
    derby_showdown_dice: bool = False

    def __post_init__(self) -> None:
        for rule in ("push_gauge", "slipstream"):
            if getattr(self, rule) is None:
                force_setattr(self, rule, self.aids)


DEFAULT = load_table(__file__, "house.toml", HouseRules)
"""Standard: our house rules, chosen for play."""
TABLETOP = HouseRules(
    damage=1.0,
    wear=1.0,
    career_limits=False,
    deathrace_leeway=False,
    round_wear="scaled",
    lapchart_levels=False,
    worse_ground=False,
    round_lost_spaces_up=True,
    mpg_floor=False,
)
"""As printed: no ruling of ours overrides a printed figure."""


class RuleSet(StrEnum):
    STANDARD = "standard"
    TABLETOP = "tabletop"

    @property
    def rules(self) -> HouseRules:
        return DEFAULT if self is RuleSet.STANDARD else TABLETOP

    @property
    def label(self) -> str:
        return "Standard" if self is RuleSet.STANDARD else "As printed"


def with_multiples(rules: HouseRules, **multiples: float) -> HouseRules:
    """The rules with this `damage` or `wear`."""
    return replace(rules, **{name: x and max(x, LEAST_MULTIPLE) for name, x in multiples.items()})


def load_rules(typed: str | Path | None = None) -> HouseRules:
    """`standard`, `tabletop` or a file, in which a key that is left out is as in Standard."""
    if typed is None:
        return DEFAULT
    named = {"default": DEFAULT}
    named |= {plain(name): each.rules for each in RuleSet for name in (each, each.label)}
    path = Path(typed)
    if not path.suffix and len(path.parts) == 1 and plain(path.name) in named:
        return named[plain(path.name)]
    if not path.suffix and is_missing(path):
        raise FileError(path, f"no such file; {suggest(path.name, list(map(str, RuleSet)))}")
    rules = read_typed(path, HouseRules, "rules", VERSION, DEFAULT)
    return with_multiples(replace(rules, version=VERSION), damage=rules.damage, wear=rules.wear)
