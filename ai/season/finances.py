"""Which sponsor a manager takes, and how much it dares to spend on speed."""

import math
from collections.abc import Iterator

from ai.season.temperament import spare_cash, temperament
from rules.season import moves, sponsors
from rules.season.development import step_price
from rules.season.moves import Move
from rules.season.state import Career, Contract, Team

WINTER_FUND = 600_000
"""What a manager of middling thrift has put by when the season ends."""
RUIN = 800_000
"""A bigger fine than this frightens a manager no more, which is how teams overreach."""
EARLY_X = 1.25
"""Money in winter buys a whole year's speed, so it is worth this much of a later bonus."""


def investable(career: Career, team: Team) -> float:
    """As the year goes on it holds back more, for the winter and for a goal that is not yet met."""
    needs = WINTER_FUND + sponsors.fine_due(career, team)
    gone = career.round / len(career.calendar)
    return spare_cash(career, team) - temperament(career, team).thrift * needs * gone**2


def developments(career: Career, team: Team) -> Iterator[Move]:
    if team.contract and step_price(career, team) <= investable(career, team):
        yield moves.Develop(team.id)


def sponsorships(career: Career, team: Team, needs: int) -> Iterator[Move]:
    """It changes once, from the safe sponsor. If it `needs` more than it has, it takes the most."""
    offers = sponsors.offers(career, team) if team.contract else {}
    if not offers or team.contract != offers["safe"]:
        return
    without = team.money - offers["safe"].fee
    able = [each for each in offers if without + offers[each].fee >= needs]
    richest = max(offers, key=lambda each: offers[each].fee)
    best = max(able, key=lambda each: _appeal(career, team, offers[each]), default=richest)
    yield moves.Sign(team.id, best)


def _appeal(career: Career, team: Team, contract: Contract) -> float:
    """Finishes are reckoned to come by chance, as often as the manager hopes."""
    manager = temperament(career, team)
    hoped = sponsors.expected(career, team, contract.top) * manager.hope
    missed = sum(math.exp(-hoped) * hoped**n / math.factorial(n) for n in range(contract.count))
    return (
        EARLY_X * contract.fee
        + (1 - missed) * contract.bonus
        - missed * min(contract.fine, RUIN) * (1 + manager.thrift / 2)
    )
