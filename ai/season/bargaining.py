"""The most that a team pays and the least that it takes: its bids, its offers and its answers."""

import math
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from ai.season.temperament import spare_cash
from ai.season.worth import Staffing, garage, rounds_left, strength
from rules.season import moves
from rules.season.deals import deal_of
from rules.season.entries import RACE_CARS
from rules.season.figures import MONEY, resale
from rules.season.market import least_bid
from rules.season.moves import Move, Offer
from rules.season.staffing import best_skill
from rules.season.state import Career, Staff, Team, TeamCar
from rules.season.workshop import car_value

MOST_X = 1.5
"""Nobody is paid more than this many times their value, however badly they are needed."""
MARGIN = 0.1
"""The share of a thing's value that a team means to gain by a deal."""
COVER_X = 0.3
"""As cover, a team's own reserve is worth this many times their value beyond resale."""
LOAN_SHARE = 0.06
"""A lender's fee for the risk is this share of their value, each round."""
LONGEST_LOAN = 3
RAISE_SHARE = 0.25
"""Each bid goes this share of the way to the team's limit."""
ASKS_A_PERSON = 0.3
"""The chance in each round that a team will put an offer to a person, if it has one."""


def limit(career: Career, team: Team, person: Staff, roster: Staffing) -> int:
    """The most that it pays to employ them, leaving aside who else is to be had."""
    if person.role == "pit crew":
        return _crew_limit(career, team, person)
    worth = min(resale(person.value) + roster.gain(person), MOST_X * person.value)
    needed = roster.gain(person, 1) > 0 and not roster.idle
    cash = team.money if needed and not career.winter else spare_cash(career, team)
    return min(round(worth), cash) - person.unpaid * person.value


def asking(person: Staff, roster: Staffing) -> int:
    """The least that it takes for one of its own."""
    if person.role == "pit crew":
        return round((1 + MARGIN) * person.value)
    loss = roster.gain(person)
    keeping = (1 + MARGIN) * person.value + loss if loss else COVER_X * person.value
    return round(resale(person.value) + keeping)


def bid_or_pass(career: Career, team: Team) -> Move:
    assert career.auction
    person = career.staff[career.auction.person]
    least = least_bid(career, person)
    most = _price_cap(career, team, person, Staffing(career, team))
    if least > most:
        return moves.Pass(team.id)
    return moves.Bid(team.id, person.id, least + _in_steps(RAISE_SHARE * (most - least)))


def answer(career: Career, team: Team) -> Move:
    assert career.offer
    offer = career.offer
    deal = deal_of(career, offer)
    if team is deal.buyer:
        agreed = offer.price <= _most_for(career, team, deal.seller, offer)
    else:
        agreed = offer.price >= _least_for(career, team, offer)
    return moves.Accept(team.id) if agreed else moves.Decline(team.id)


def signings(career: Career, team: Team, roster: Staffing) -> list[Move]:
    """The bids and offers that are worth making, best first."""
    chances: list[tuple[float, Move]] = [*_approaches(career, team, roster)]
    for person in career.market:
        if person.value <= _price_cap(career, team, person, roster):
            profit = roster.gain(person) + resale(person.value) - person.value
            chances.append((profit, moves.Bid(team.id, person.id, person.value)))
    chances.sort(key=lambda chance: -chance[0])
    return [move for profit, move in chances if profit > 0]


def _approaches(career: Career, team: Team, roster: Staffing) -> Iterator[tuple[float, Offer]]:
    """Offers to buy or borrow another team's reserve, at a price halfway between the teams'."""
    rng = Random(f"{career.dice.seed}/offer/{career.year}/{career.round}/{team.id}")
    asks_people = rng.random() < ASKS_A_PERSON and not team.offers_made
    for other in career.active:
        if other is team or (other.player and not asks_people):
            continue
        if sum(person.role != "pit crew" for person in career.squad(other.id)) <= RACE_CARS:
            continue
        for person in Staffing(career, other).idle:
            if person.team == other.id and not person.unpaid and roster.gain(person, 1):
                yield from _terms(career, team, other, person, roster)


def _terms(
    career: Career, team: Team, other: Team, person: Staff, roster: Staffing
) -> Iterator[tuple[float, Offer]]:
    transfer = Offer(team.id, other.id, "transfer", person.id, 0)
    deals = [(transfer, roster.gain(person) + resale(person.value))]
    for rounds in range(1, min(LONGEST_LOAN, rounds_left(career)) + 1):
        loan = Offer(team.id, other.id, "loan", person.id, 0, rounds)
        deals.append((loan, roster.gain(person, rounds)))
    for offer, worth in deals:
        least, most = _least_for(career, other, offer), _most_for(career, team, other, offer)
        if least <= most and (price := _in_steps((least + most) / 2)) >= least:
            yield worth - price, replace(offer, price=price)


def _most_for(career: Career, team: Team, seller: Team, offer: Offer) -> float:
    """Only an empty seat lets a rival make a profit on someone whom it hired to sell."""
    if car := seller.car(offer.item):
        scrap = (1 - MARGIN) * resale(car_value(career, car.design))
        return min(scrap, spare_cash(career, team))
    person, roster = career.staff[offer.item], Staffing(career, team)
    if offer.terms == "transfer":
        most = _price_cap(career, team, person, roster)
        return most if roster.short else min(most, person.value)
    if career.winter or not (gain := roster.gain(person, offer.rounds)):
        return -1
    hiring = _elsewhere(career, person) - resale(person.value)
    return min((1 - MARGIN) * gain, hiring, person.value, team.money)


def _least_for(career: Career, team: Team, offer: Offer) -> float:
    if car := team.car(offer.item):
        return _car_price(career, team, car)
    person, roster = career.staff[offer.item], Staffing(career, team)
    if offer.terms == "loan":
        needed = career.winter or roster.gain(person, offer.rounds)
        return math.inf if needed else LOAN_SHARE * person.value * offer.rounds
    last = person.role != "pit crew" and sum(p.team == team.id for p in roster.people) == 1
    return math.inf if last and not career.winter else asking(person, roster)


def _car_price(career: Career, team: Team, car: TeamCar) -> float:
    """It never parts with a car that it races, or in winter with one that it must enter."""
    value = car_value(career, car.design)
    if car.barred:
        return resale(value)
    needed = car in garage(career, team)[: RACE_CARS + career.winter]
    return math.inf if needed else (1 + MARGIN) * value


def _price_cap(career: Career, team: Team, person: Staff, roster: Staffing) -> float:
    """Nobody is worth more than their equal would cost, nor is a reserve bought to be resold."""
    most = limit(career, team, person, roster)
    if person.role != "pit crew" and not roster.gain(person):
        return min(most, (1 - MARGIN) * resale(person.value))
    return min(most, _elsewhere(career, person) - person.unpaid * person.value)


def _elsewhere(career: Career, person: Staff) -> float:
    """The price of someone else as good."""
    talent = person.talent
    to_order = career.winter or person.role == "pit crew"
    if to_order and max(talent.driving, talent.gunnery, talent.pit) <= best_skill(career):
        return person.value
    equals = (
        other.value
        for other in career.market
        if other is not person
        and other.role == person.role
        and other.fit_week <= career.race_week
        and strength(other) >= strength(person)
    )
    return min(equals, default=math.inf)


def _crew_limit(career: Career, team: Team, crew: Staff) -> int:
    """A team that has a pit crew pays no more for another than it could sell it for."""
    worth = round((1 - MARGIN) * resale(crew.value)) if career.pit_crew(team.id) else crew.value
    return min(worth, spare_cash(career, team)) - crew.unpaid * crew.value


def _in_steps(dollars: float) -> int:
    return int(dollars // MONEY.bid_step) * MONEY.bid_step
