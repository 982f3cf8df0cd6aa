"""Offers to another team."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from game.screens.career.move_rows import move_row, sum_row
from game.screens.career.page import CareerPage
from game.screens.career.rows import FigureRow, Pane
from game.screens.career.session import CareerSession
from game.ui.lists import choice_row
from game.ui.widgets import Row
from rules.season import play
from rules.season.figures import LIMITS, MONEY, dollars, percent
from rules.season.moves import Offer
from rules.season.workshop import car_value
from sprites.wording import counted

Terms = Literal["transfer", "loan", "car"]


def offer_row(
    session: CareerSession,
    label: str,
    terms: Terms,
    item: int,
    pane: Pane,
    owner: int | None = None,
) -> FigureRow:
    """A row that opens an offer of the team's own car or person, or for one of `owner`'s."""
    career, team = session.career, session.team
    others = [each.id for each in career.active if each is not team] if owner is None else [owner]
    offers = [Offer(team.id, other, terms, item, 0) for other in others]
    reasons = [play.refusal(career, offer) for offer in offers] or ["There is no other team"]

    def draft() -> None:
        session.shell.open(OfferScreen(session, label, offers[reasons.index(None)], others, pane))

    hint = f"At any price that both accept. Offers left: {LIMITS.offers - team.offers_made}."
    refusal = reasons[0] if all(reasons) else None
    return FigureRow(label, draft, hint, refusal=refusal, pane=pane, id=terms)


class OfferScreen(CareerPage):
    def __init__(
        self, session: CareerSession, title: str, offer: Offer, others: list[int], pane: Pane
    ) -> None:
        super().__init__(session)
        self.title, self._others, self.pane = title, others, pane
        self._offer = replace(offer, price=self._usual_price(offer))

    def quote(self) -> play.Quote:
        return play.quote(self.career, self._offer)

    def rows(self) -> list[Row]:
        offer, teams = self._offer, self.career.teams
        self.note = f"{teams[offer.other].name} has {dollars(teams[offer.other].money)}."
        rows: list[Row] = []
        if len(self._others) > 1:
            put = partial(self._change, "other")
            rows.append(choice_row("Team", self._others, offer.other, put, lambda n: teams[n].name))
        if offer.terms == "loan":
            left = range(1, len(self.career.calendar) - self.career.round + 1)
            put, show = partial(self._change, "rounds"), partial(counted, noun="round")
            hint = "The driver keeps the points. The team that borrows gets its own, and the money."
            rows.append(choice_row("For", left, offer.rounds, put, show, hint))
        return [
            *rows,
            sum_row(self.session, "Price", offer.price, partial(self._change, "price")),
            move_row(self.session, "Make the offer", offer, "The answer comes at once."),
        ]

    def _change(self, field: str, value: int) -> None:
        self._offer = replace(self._offer, **{field: value})

    def _usual_price(self, offer: Offer) -> int:
        career = self.career
        if car := self.team.car(offer.item) or career.teams[offer.other].car(offer.item):
            worth = percent(car_value(career, car.design), MONEY.resale_pct)
        else:
            worth = career.staff[offer.item].value
        worth //= len(career.calendar) if offer.terms == "loan" else 1
        return worth // MONEY.bid_step * MONEY.bid_step
