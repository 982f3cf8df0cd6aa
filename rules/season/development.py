"""Steps of development, which make all of a team's cars quicker at an ever higher price."""

from rules.phrases import phrase
from rules.season.figures import FIGURES, MONEY, percent
from rules.season.move_effects import Charge, MoveEffect, need
from rules.season.moves import Develop
from rules.season.scrutineering import gains
from rules.season.standings import last_place
from rules.season.state import Career, Team

TABLE = FIGURES.development


def surcharge_pct(career: Career, team: Team) -> int:
    """Last year's best teams have the least time in the wind tunnel, and pay more for a step."""
    place = last_place(career, team)
    return TABLE.surcharge_pct[place - 1] if place and place <= len(TABLE.surcharge_pct) else 0


def step_price(career: Career, team: Team) -> int:
    price = TABLE.first_price * (1 + TABLE.rise_pct / 100) ** team.development
    price = percent(round(price), 100 + surcharge_pct(career, team))
    return round(price / MONEY.bid_step) * MONEY.bid_step


def kept(steps: int) -> int:
    """The steps that outlast a winter."""
    return steps * TABLE.kept_pct // 100


def develop(career: Career, team: Team, move: Develop) -> MoveEffect:
    need(career.options.rules.changing_years, "This career's rules have no development")
    step = team.development + 1

    def carry_out() -> None:
        team.development = step
        career.tell("car", team.id, phrase("career.develops", team.name, step))

    charge = Charge("development", step_price(career, team), phrase("ledger.development", step))
    return MoveEffect(
        f"Step {step}: another {gains(1)} for every car, at once", carry_out, [charge]
    )
