"""Sponsors: each winter's offers, their goals, and what meeting or missing one brings."""

import math
from random import Random

from rules.phrases import Phrase, phrase
from rules.season.entries import RACE_CARS
from rules.season.figures import FIGURES, Ambition
from rules.season.ledger import book, fine
from rules.season.move_effects import Charge, MoveEffect, Refused, need
from rules.season.moves import Sign
from rules.season.names import NAMES
from rules.season.standings import last_place
from rules.season.state import Career, Contract, Team

TABLE = FIGURES.sponsors


def offers(career: Career, team: Team) -> dict[Ambition, Contract]:
    """This winter's offers are the same however often they are asked for. The safest is first."""
    rng = Random(f"{career.dice.seed}/sponsors/{career.year}/{team.id}")
    contracts = {}
    for name, (ambition, terms) in zip(
        rng.sample(NAMES.sponsors, len(TABLE.offers)), TABLE.offers.items(), strict=True
    ):
        asked = expected(career, team, terms.top) * terms.goal_pct / 100
        most = TABLE.hardest_pct / 100 * min(terms.top, RACE_CARS) * len(career.calendar)
        count = max(round(min(asked, most)), 1)
        bonus = terms.bonus * rng.choice(TABLE.bonus_pct) // 100
        fee = fee_of(ambition, team, last_place(career, team))
        forfeit = terms.fine and terms.fine + fee - terms.fee
        contracts[ambition] = Contract(name, fee, terms.top, count, bonus, forfeit)
    return contracts


def fee_of(ambition: Ambition, team: Team, place: int | None) -> int:
    """A team that came lower has had less in prizes, and is paid more in advance.

    That is for a team that tried. Else a year spent last on purpose would buy the next title.
    """
    return TABLE.offers[ambition].fee + max(_catch_up(place) - team.held_back, 0)


def _catch_up(place: int | None) -> int:
    return TABLE.fee_a_place * ((place or 1) - 1)


def note_effort(career: Career, team: Team) -> None:
    """Call it as each race is run, before anything is paid."""
    if not team.contract:
        return
    if career.winter:
        team.held_back = max(team.money - TABLE.fair_reserve, 0)
    if not team.entries:
        team.held_back += TABLE.round_missed


def expected(career: Career, team: Team, top: int) -> float:
    """The finishes in the first `top` that sponsors expect: a fair share, weighted by its form."""
    teams, (first, last) = career.grid_teams, TABLE.expected_pct
    behind = TABLE.newcomer_pct[team.wealth] / 100
    if place := last_place(career, team):
        behind = min((place - 1) / max(teams - 1, 1), 1)
    fair_share = min(top / teams, RACE_CARS) * len(career.calendar)
    return fair_share * first * math.pow(last / first, behind) / 100


def sign_safest(career: Career, team: Team) -> None:
    """A team begins each winter with a sponsor, and may change until the first race."""
    team.contract = contract = next(iter(offers(career, team).values()))
    book(career, team, "sponsors", contract.fee, phrase("ledger.fee", contract.sponsor))
    if docked := min(_catch_up(last_place(career, team)), team.held_back):
        career.tell("money", team.id, phrase("career.held_back", team.name, docked))


def sign(career: Career, team: Team, move: Sign) -> MoveEffect:
    if (old := team.contract) is None:
        raise Refused("This career's rules have no sponsors to choose")
    need(career.winter, "A sponsor can be changed only before the first race")
    if (new := offers(career, team).get(move.ambition)) is None:
        raise Refused("There is no such sponsor")
    need(new != old, f"{old.sponsor} is the team's sponsor already")

    def carry_out() -> None:
        team.contract = new
        text = phrase("career.signs_sponsor", team.name, new.sponsor, goal(new))
        career.tell("team" if new.fine else "money", team.id, text)

    change = Charge(
        "sponsors", old.fee - new.fee, phrase("ledger.new_fee", new.sponsor, old.sponsor)
    )
    return MoveEffect(f"{new.sponsor} in place of {old.sponsor}", carry_out, [change])


def goal(contract: Contract) -> Phrase:
    named = {1: ("goal.win", "goal.wins"), 3: ("goal.podium", "goal.podiums")}
    one, several = named.get(contract.top, ("goal.top", "goal.tops"))
    return phrase(several if contract.count > 1 else one, contract.count, contract.top)


def progress(career: Career, team: Team, rounds: int | None = None) -> int:
    """The finishes that count toward its goal, in the year's first `rounds` or in all so far."""
    top = team.contract.top if team.contract else 0
    rows = (row for result in career.results[:rounds] for row in result if row.team == team.id)
    return sum(row.place is not None and row.place <= top for row in rows)


def pay_bonus(career: Career, team: Team) -> None:
    """Call it after each round. The bonus is paid on the day that the goal is met."""
    if (deal := team.contract) and progress(career, team, -1) < deal.count <= progress(
        career, team
    ):
        book(career, team, "sponsors", deal.bonus, phrase("ledger.bonus", deal.sponsor))
        text = phrase("career.meets_goal", team.name, deal.sponsor, deal.bonus)
        career.tell("race", team.id, text)


def fine_due(career: Career, team: Team) -> int:
    """What it would be fined if the year ended now."""
    contract = team.contract
    return contract.fine if contract and progress(career, team) < contract.count else 0


def call_to_account(career: Career, team: Team) -> None:
    """Call it when the season is over, and its prizes are paid."""
    if team.contract and (amount := fine_due(career, team)):
        fine(
            career,
            team,
            amount,
            phrase("career.misses_goal", team.name, team.contract.sponsor, amount),
        )
