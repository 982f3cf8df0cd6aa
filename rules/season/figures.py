"""The season's prices, times and limits, as read from season.toml."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.phrases import Phrase, phrase
from rules.tables import load_table

Wealth = Literal["poor", "average", "rich"]
Role = Literal["driver", "gunner", "pit crew"]
Skill = Literal["driving", "gunnery", "gloc", "pit"]
Ambition = Literal["safe", "bold", "ambitious"]
Ballast = Literal["six_wheels", "extra_light", "least_weight"]
WeeksByRoll = tuple[tuple[int, int], ...]
SkillLevel = Annotated[int, Meta(ge=0, le=20)]


class Talent(Struct, frozen=True, omit_defaults=True):
    driving: SkillLevel = 0
    gunnery: SkillLevel = 0
    gloc: SkillLevel = 0
    """Fitness under g-forces. It is required and paid for, and has no effect."""
    pit: SkillLevel = 0


class _Money(Struct, frozen=True):
    funding: dict[Wealth, int]
    per_point: int
    championship: tuple[int, ...]
    sponsors_pct: int
    resale_pct: int
    bid_step: int


class _Staff(Struct, frozen=True):
    skill_price: int
    pit_skill_price: int
    price: dict[Role, int]
    best_recruit: int
    best_skill: int
    least: dict[Role, Talent]


class _Supply(Struct, frozen=True):
    dice: int
    driving: tuple[int, ...]
    gunnery: tuple[int, ...]


class _Workshop(Struct, frozen=True):
    body_pct: int
    hurry_pct: int
    most_hurry: int
    modify_weeks: WeeksByRoll
    build_weeks: WeeksByRoll


class _Health(Struct, frozen=True):
    treatment: int
    most_treated_weeks: int
    clone: int
    clone_weeks: int


class _Experience(Struct, frozen=True):
    race: int
    scoring: int
    win: int
    kill: int
    pit_roll: int
    to_advance: tuple[int, ...]


class _Terms(Struct, frozen=True):
    fee: int
    top: int
    goal_pct: int
    bonus: int
    fine: int


class _Sponsors(Struct, frozen=True):
    fee_a_place: int
    fair_reserve: int
    round_missed: int
    expected_pct: tuple[int, int]
    newcomer_pct: dict[Wealth, int]
    hardest_pct: int
    bonus_pct: tuple[int, ...]
    offers: dict[Ambition, _Terms]


class _Development(Struct, frozen=True):
    grip_pct: float
    top_speed_mph: float
    first_price: int
    rise_pct: int
    surcharge_pct: tuple[int, ...]
    kept_pct: int


class _Regulations(Struct, frozen=True):
    most_cid: tuple[int, ...]
    ballast_lb: dict[Ballast, int]


class _Limits(Struct, frozen=True):
    cars: int
    staff: int
    most_staff: int
    offers: int
    teams: int
    most_teams: int
    rounds: int
    name: int
    news: int


class _Calendar(Struct, frozen=True):
    first_year: int
    gaps: tuple[int, ...]
    rivals: tuple[Wealth, ...]


class _Suggestion(Struct, frozen=True):
    cars: tuple[str, ...]
    drivers: tuple[tuple[int, int], ...]
    pit_crew: int
    steps: int


class Figures(Struct, frozen=True):
    money: _Money
    staff: _Staff
    market: dict[Role, _Supply]
    workshop: _Workshop
    health: _Health
    experience: _Experience
    sponsors: _Sponsors
    development: _Development
    regulations: _Regulations
    limits: _Limits
    calendar: _Calendar
    suggested: dict[Wealth, _Suggestion]


FIGURES = load_table(__file__, "season.toml", Figures)
MONEY, LIMITS = FIGURES.money, FIGURES.limits


def price_of(role: Role, talent: Talent) -> int:
    """The price to hire, and again as each later year's salary."""
    staff = FIGURES.staff
    least = staff.least[role]
    levels = talent.driving + talent.gunnery + talent.gloc
    levels -= least.driving + least.gunnery + least.gloc
    return staff.price[role] + levels * staff.skill_price + talent.pit * staff.pit_skill_price


def percent(amount: int, pct: int) -> int:
    """A percentage of a sum, to the nearest dollar."""
    return (amount * pct + 50) // 100


def resale(value: int) -> int:
    """What a car or a person fetches outside the sport."""
    return percent(value, MONEY.resale_pct)


def dollars(amount: int) -> str:
    return f"-${-amount:,}" if amount < 0 else f"${amount:,}"


def weeks(count: int) -> Phrase:
    return phrase("count.week") if count == 1 else phrase("count.weeks", count)
