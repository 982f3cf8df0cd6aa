"""Transfers, loans and cars between two teams."""

from collections.abc import Callable
from typing import NamedTuple

from rules.phrases import Phrase, phrase, verbatim
from rules.season.figures import LIMITS, dollars
from rules.season.ledger import book
from rules.season.move_effects import MoveEffect, Refused, employee, need, own_car, reopen
from rules.season.moves import Accept, Decline, Offer
from rules.season.staffing import need_room
from rules.season.state import Career, Team
from rules.season.workshop import need_garage_room


class Deal(NamedTuple):
    seller: Team
    buyer: Team
    goods: Phrase
    price: int
    hand_over: Callable[[], None]

    @property
    def text(self) -> Phrase:
        return phrase("deal.pays", self.buyer.name, self.seller.name, self.price, self.goods)

    def cost_to(self, team: Team) -> int:
        return self.price if team is self.buyer else -self.price


def deal_of(career: Career, offer: Offer) -> Deal:
    """What an offer comes to. One that could not be accepted is `Refused`."""
    active = {team.id: team for team in career.active}
    known = offer.team in active and offer.other in active
    need(known and offer.team != offer.other, "A deal needs another team in the championship")
    need(offer.price >= 0, "A price cannot be negative")
    seller, buyer = active[offer.team], active[offer.other]
    person = career.staff.get(offer.item)
    if buyer.car(offer.item) or (person and person.team == buyer.id):
        seller, buyer = buyer, seller
    goods = {"car": _car, "loan": _loan, "transfer": _transfer}[offer.terms]
    what, hand_over = goods(career, seller, buyer, offer)
    need(not buyer.owed, f"{buyer.name} must pay its fine first")
    need(offer.price <= buyer.money, f"{buyer.name} has only {dollars(buyer.money)}")
    return Deal(seller, buyer, what, offer.price, hand_over)


_Goods = tuple[Phrase, Callable[[], None]]


def _car(career: Career, seller: Team, buyer: Team, offer: Offer) -> _Goods:
    car = own_car(seller, offer.item)
    need_garage_room(buyer)

    def hand_over() -> None:
        seller.cars.remove(car)
        buyer.cars.append(car)
        car.barred, car.refundable = True, False

    return phrase("deal.car", car.name), hand_over


def _transfer(career: Career, seller: Team, buyer: Team, offer: Offer) -> _Goods:
    person = employee(career, seller, offer.item)
    need(person.lent_to is None, f"{person.name} is out on loan")
    need_room(career, buyer)

    def hand_over() -> None:
        person.team, person.refundable = buyer.id, False

    due = phrase("deal.unpaid", person.name, person.value)
    return due if person.unpaid else verbatim(person.name), hand_over


def _loan(career: Career, seller: Team, buyer: Team, offer: Offer) -> _Goods:
    person = employee(career, seller, offer.item)
    left = len(career.calendar) - career.round
    need(person.role != "pit crew", "Only drivers and gunners can be lent")
    need(person.lent_to is None, f"{person.name} is out on loan")
    need(not person.unpaid, f"{person.name}'s salary must be paid first")
    need(1 <= offer.rounds <= left, f"A loan is for 1 to {left} rounds")

    def hand_over() -> None:
        person.lent_to, person.loan_rounds, person.refundable = buyer.id, offer.rounds, False

    code = "deal.short_loan" if offer.rounds == 1 else "deal.loan"
    return phrase(code, person.name, offer.rounds), hand_over


def make_offer(career: Career, team: Team, move: Offer) -> MoveEffect:
    deal = deal_of(career, move)
    need(team.offers_made < LIMITS.offers, f"A team makes {LIMITS.offers} offers between races")

    def carry_out() -> None:
        career.offer = move
        team.offers_made += 1

    return MoveEffect(f"If it is accepted, {deal.text}", carry_out, pledged=deal.cost_to(team))


def _on_the_table(career: Career) -> Deal:
    if career.offer is None:
        raise Refused("There is no offer to answer")
    return deal_of(career, career.offer)


def accept(career: Career, team: Team, move: Accept) -> MoveEffect:
    deal = _on_the_table(career)

    def carry_out() -> None:
        career.offer, number = None, career.next_serial()
        deal.hand_over()
        for side in (deal.buyer, deal.seller):
            book(career, side, "deal", -deal.cost_to(side), deal.text, number)
            reopen(side)
        career.tell("deal", deal.buyer.id, deal.text)

    return MoveEffect(str(deal.text), carry_out, pledged=deal.cost_to(team))


def decline(career: Career, team: Team, move: Decline) -> MoveEffect:
    deal = _on_the_table(career)
    asker = deal.seller if team is deal.buyer else deal.buyer

    def carry_out() -> None:
        career.offer = None
        career.tell("deal", asker.id, phrase("career.turns_down", team.name, asker.name))

    return MoveEffect("No deal", carry_out)
