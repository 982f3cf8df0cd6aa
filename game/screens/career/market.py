"""Hiring: newcomers, auctions, and what other teams have."""

from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.screens.career.cars import car_pane, garage_pane
from game.screens.career.move_rows import move_row, price, sum_row
from game.screens.career.offers import offer_row
from game.screens.career.page import CareerPage
from game.screens.career.rows import Figure, FigureRow, money_figure
from game.screens.career.session import CareerSession
from game.screens.career.staff import draw_person, skills
from game.ui.lists import HeadingRow, choice_row, section
from game.ui.page import Page
from game.ui.widgets import Row
from rules.season import moves, play
from rules.season.deals import deal_of
from rules.season.figures import FIGURES, Role, dollars
from rules.season.market import least_bid
from rules.season.staffing import best_skill
from rules.season.state import Record, Staff, Team
from sprites.wording import sentence

SKILL_HINTS = {
    "driving": ("Driver", "Pace when the AI drives, and the saving of a slide."),
    "gunnery": ("Gunner", "Added to every roll to hit."),
    "gloc": ("GLOC", "Fitness under g-forces. It is paid for, and has no effect."),
    "pit": ("Skill", "Quicker stops, and fewer that go wrong."),
}


def market_rows(session: CareerSession) -> list[Row]:
    career = session.career
    free = sorted(career.market, key=lambda person: (person.role, -person.value))
    roles: tuple[Role, ...] = ("driver", "gunner", "pit crew")
    rivals = [team for team in career.active if team is not session.team]
    return [
        *section("For hire, by auction", (_auction_row(session, person) for person in free)),
        *section("Newcomers, to order", (_newcomer(session, role) for role in roles)),
        *section("Deals with other teams", (_rival(session, team) for team in rivals)),
    ]


def _auction_row(session: CareerSession, person: Staff) -> FigureRow:
    least = least_bid(session.career, person)
    quote = play.quote(session.career, moves.Bid(session.team_id, person.id, least))
    return FigureRow(
        person.name,
        lambda: session.shell.open(AuctionScreen(session, person)),
        "The first bid opens an auction, which any team may join.",
        [Figure(skills(person), 110), *price(least)],
        refusal=quote.refusal,
        pane=partial(draw_person, session.career, person),
        quote=quote,
    ).known_as(f"person_{person.id}")


def _newcomer(session: CareerSession, role: Role) -> FigureRow:
    form = RecruitScreen(session, role)
    quote, hint = form.quote(), "Choose the skills, and see the price."
    act, cells = partial(session.shell.open, form), price(quote.cost)
    row = FigureRow(f"A new {role}", act, hint, cells, refusal=quote.refusal, pane=form.draw_pane)
    return row.known_as(role)


def _rival(session: CareerSession, team: Team) -> FigureRow:
    act = partial(session.shell.open, RivalTeamScreen(session, team))
    hint, cells = "Make an offer for its people or its cars.", [money_figure(team.money)]
    return FigureRow(team.name, act, hint, cells, team.livery, pane=garage_pane(team))


class RecruitScreen(CareerPage):
    def __init__(self, session: CareerSession, role: Role) -> None:
        super().__init__(session)
        self.title, self.note = f"A new {role}", "From the second year, the price is the salary."
        self._role, self._talent = role, FIGURES.staff.least[role]

    def quote(self) -> play.Quote:
        return play.quote(self.career, self._move())

    def rows(self) -> list[Row]:
        rows: list[Row] = [move_row(self.session, "Hire", self._move(), then=self.close)]
        for skill, (label, hint) in SKILL_HINTS.items():
            if (skill == "pit") == (self._role == "pit crew"):
                least = getattr(FIGURES.staff.least[self._role], skill)
                levels = range(least, best_skill(self.career) + 1)
                now, put = getattr(self._talent, skill), partial(self._train, skill)
                rows.append(choice_row(label, levels, now, put, "+{}".format, hint).known_as(skill))
        return rows

    def draw_pane(self, page: Page, area: FRect) -> None:
        person = Staff(0, self.title, self._role, self._talent, self.team.id, Record())
        draw_person(self.career, person, page, area)

    def _train(self, skill: str, level: int) -> None:
        self._talent = replace(self._talent, **{skill: level})

    def _move(self) -> moves.TeamMove:
        role, talent = self._role, self._talent
        if role == "pit crew":
            return moves.HirePitCrew(self.team.id, talent.pit)
        return moves.Recruit(self.team.id, role, talent.driving, talent.gunnery, talent.gloc)


class AuctionScreen(CareerPage):
    """An opening bid, or the reply to another team's."""

    def __init__(self, session: CareerSession, person: Staff) -> None:
        super().__init__(session)
        self.title, self._person = f"Auction: {person.name}", person
        self.note = "Your bid opens the auction. Any team may outbid you."
        self._amount = least_bid(self.career, person)
        self.pane = partial(draw_person, self.career, person)

    def quote(self) -> play.Quote | None:
        """Only the row of the amount shows this bill, since passing costs nothing."""
        bid = moves.Bid(self.team.id, self._person.id, self._amount)
        return play.quote(self.career, bid) if self.menu.row.adjustable else None

    def rows(self) -> list[Row]:
        session, auction = self.session, self.career.auction
        bid = moves.Bid(session.team_id, self._person.id, self._amount)
        rows: list[Row] = [
            move_row(session, "Bid", bid, "Only the winner pays.", then=self.close),
            sum_row(session, "Amount", self._amount, partial(setattr, self, "_amount")),
        ]
        if not auction:
            return rows
        self.note = f"{self.career.teams[auction.leader].name} bids {dollars(auction.price)}."
        away, hint = moves.Pass(bid.team, until_race=True), "You are not asked at rivals' auctions."
        passes = [
            move_row(session, "Pass", moves.Pass(session.team_id), "Leave this auction."),
            move_row(session, "Pass until the race", away, hint).known_as("pass_until_race"),
        ]
        last = session.last_move
        keen = isinstance(last, moves.Bid) and (last.team, last.person) == (bid.team, bid.person)
        teams = [self.career.teams[number] for number in (auction.leader, *auction.bidders)]
        return [
            *([*rows, *passes] if keen else [*passes, *rows]),
            HeadingRow("Still in, and what they have"),
            *(FigureRow(t.name, cells=[money_figure(t.money)], livery=t.livery) for t in teams),
        ]


class OfferReplyScreen(CareerPage):
    def __init__(self, session: CareerSession, offer: moves.Offer) -> None:
        super().__init__(session)
        self._offer, deal = offer, deal_of(self.career, offer)
        self.title, self.note = "An offer", sentence(deal.text)
        if car := deal.seller.car(offer.item):
            self.pane = car_pane(session, deal.seller, car)
        else:
            self.pane = partial(draw_person, self.career, self.career.staff[offer.item])

    def quote(self) -> play.Quote:
        return play.quote(self.career, moves.Accept(self.team.id))

    def rows(self) -> list[Row]:
        session, asker = self.session, self.career.teams[self._offer.team].name
        again = "If you have entered the next round, you will enter it afresh."
        return [
            move_row(session, "Decline", moves.Decline(session.team_id), f"Tell {asker} no."),
            move_row(session, "Accept", moves.Accept(session.team_id), again),
        ]


class RivalTeamScreen(CareerPage):
    def __init__(self, session: CareerSession, team: Team) -> None:
        super().__init__(session)
        self.title, self.note = team.name, "A car from another team can never race."
        self._rival = team

    def rows(self) -> list[Row]:
        session, rival = self.session, self._rival
        rows: list[Row] = []
        for person in self.career.employed(rival.id):
            pane = partial(draw_person, self.career, person)
            buy = offer_row(session, f"Sign {person.name}", "transfer", person.id, pane, rival.id)
            loan = offer_row(session, f"Borrow {person.name}", "loan", person.id, pane, rival.id)
            buy.cells = [Figure(skills(person), 110)]
            rows += [buy] if person.role == "pit crew" else [buy, loan]
        for car in rival.cars:
            shown = car_pane(session, rival, car)
            row = offer_row(session, f"Buy {car.name}", "car", car.id, shown, rival.id)
            row.cells = [Figure(car.design.name, 150)]
            rows.append(row)
        return rows or [FigureRow("It has nothing to sell yet")]
