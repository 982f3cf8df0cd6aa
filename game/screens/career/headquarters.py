"""The first page of a career: the next step, what needs attention, and the news."""

from collections import Counter
from collections.abc import Callable, Iterator
from copy import deepcopy
from enum import StrEnum
from functools import partial
from itertools import starmap

from pygame import FRect

from ai.season.winter import essentials
from game.screens.career import pictures
from game.screens.career.accounts import draw_team
from game.screens.career.changing_years import regulation_rows, sponsor_rows
from game.screens.career.endings import SeasonEndScreen
from game.screens.career.entry import EntryScreen
from game.screens.career.market import AuctionScreen, OfferReplyScreen
from game.screens.career.move_rows import move_row, price
from game.screens.career.page import week_name
from game.screens.career.race_day import RaceDayScreen
from game.screens.career.rows import Figure, FigureRow, NewsRow
from game.screens.career.session import CareerSession
from game.screens.career.staff import draw_squad
from game.screens.garage.panels import WARNING
from game.shell import Screen
from game.ui import cards
from game.ui.lists import section
from game.ui.page import Page
from game.ui.widgets import Row
from rules.phrases import verbatim
from rules.season import moves, play
from rules.season.development import step_price
from rules.season.entries import RACE_CARS, car_fault, fit_crew, person_fault, why_finished
from rules.season.figures import dollars, weeks
from rules.season.move_effects import Charge
from rules.season.names import NAMES
from rules.season.scrutineering import is_handicapped
from rules.season.sponsors import fine_due
from rules.season.standings import constructors
from rules.season.state import Career, LedgerKind, News, Team
from rules.season.suggestions import suggested_start
from sprites.palette import AMBER
from sprites.wording import counted, ordinal, sentence

MOST_NEWS = 30
RAINY_DAY = 100_000
STRIP_HEIGHT = 74
GROUPS = {
    "car": "Cars",
    "staff": "Drivers and a pit crew",
    "gear": "Gear",
    "development": "Development",
}


class HubPage(StrEnum):
    HQ = "HQ"
    GARAGE = "Garage"
    STAFF = "Staff"
    MARKET = "Market"
    CALENDAR = "Calendar"
    DRIVERS = "Drivers"
    TEAMS = "Teams"
    LEDGER = "Ledger"
    RECORDS = "Records"
    OFFICE = "Office"


def waiting_screen(session: CareerSession) -> Screen | None:
    """The screen of the step that the career waits for, unless that is the team's own planning."""
    career = session.career
    if career.phase != "planning":
        return RaceDayScreen(session) if career.phase == "racing" else SeasonEndScreen(session)
    if career.auction:
        return AuctionScreen(session, career.staff[career.auction.person])
    return OfferReplyScreen(session, career.offer) if career.offer else None


def headquarters_rows(session: CareerSession, turn_to: Callable[[HubPage], object]) -> list[Row]:
    career, team = session.career, session.team

    def attention_row(text: str, page: HubPage, urgent: bool) -> Row:
        hint, ink = f"{sentence(text)} See to it on the {page} page.", WARNING if urgent else AMBER
        row = FigureRow(text, partial(turn_to, page), hint, [Figure(page, 56)], colour=ink)
        return row.known_as(page.name.lower())

    news = [each for each in reversed(career.news) if _worth_telling(each, team)][:MOST_NEWS]
    return [
        *_next_steps(session),
        *section("Needs attention", starmap(attention_row, _attention(career, team))),
        *sponsor_rows(session),
        *regulation_rows(session),
        *section("News", (_news_row(career, each) for each in news)),
    ]


def draw_headquarters(session: CareerSession, page: Page, area: FRect) -> None:
    career, team = session.career, session.team
    if career.phase == "review":
        draw_team(team, page, area)
        return
    track = session.circuits.track(career.calendar[career.round].circuit)
    card = area.move_to(height=area.h - STRIP_HEIGHT)
    cards.draw_track(page, card, track, session.shell.settings.metric, best=False)
    own = next((row for row in constructors(career) if row.id == team.id), None)
    gap = career.race_week - career.week
    figures = [
        ("next round", f"{career.round + 1} of {len(career.calendar)}"),
        ("away", str(weeks(gap)) if gap else "Today"),
        ("your place", ordinal(own.position) if own and career.round else "-"),
        ("points", str(own.points if own else 0)),
    ]
    pictures.draw_figures(page, FRect(area.x, card.bottom - 4, area.w, STRIP_HEIGHT), figures, 4)


def _next_steps(session: CareerSession) -> list[Row]:
    career, team, shell = session.career, session.team, session.shell
    step, whose, text = play.turn(career)

    def go_on() -> None:
        shell.open(waiting_screen(session) or EntryScreen(session))

    if whose and (whose is not team or not team.player):
        return [FigureRow("Waiting for the other teams", hint=sentence(text))]
    labels = {
        "plan": f"Enter round {career.round + 1}",
        "bid": "Back to the auction",
        "answer": "Answer the offer",
        "race": "To the circuit",
        "review": "The end of the season",
    }
    hint = "Choose the cars and their crews." if step == "plan" else sentence(text)
    steps: list[Row] = [FigureRow(labels[step], go_on, hint, id=step)]
    if step == "plan" and any(person.unpaid for person in career.employed(team.id)):
        hint = "Or pay, trade or release them one by one, on the Staff page."
        salaries = move_row(session, "Pay all salaries", moves.PaySalary(team.id), hint)
        salaries.pane = partial(draw_squad, career, team)
        steps.insert(0, salaries)
    elif step == "plan" and _is_new(career, team):
        steps.insert(0, _starter_row(session))
    return steps


def _is_new(career: Career, team: Team) -> bool:
    return career.winter and not (team.cars or team.gear or career.employed(team.id))


def _starter_row(session: CareerSession) -> FigureRow:
    career, team = session.career, session.team
    suggested = suggested_start(team, career.options.rules)
    purchases = [move for move in suggested if isinstance(move, moves.TeamMove)]
    sums: Counter[LedgerKind] = Counter()
    trial = deepcopy(career)  # Each step of development raises the price of the next.
    for move in purchases:
        for charge in play.quote(trial, move).items:
            sums[charge.kind] += charge.amount
        if isinstance(move, moves.Develop):
            trial.teams[team.id].development += 1
    items = tuple(Charge(kind, amount, verbatim(GROUPS[kind])) for kind, amount in sums.items())
    cost = sums.total()
    reason = f"It costs {dollars(cost)}" if cost > team.money else None
    buys = "All that the first race needs: three cars, their drivers and a pit crew"
    cars = [(move.design.name, move.design) for move in purchases if isinstance(move, moves.Build)]

    def buy() -> None:
        if session.make(*purchases):
            session.notice = f"{team.name} is ready for its first race."

    return FigureRow(
        "Buy the suggested team",
        buy,
        "Until the first race, any car or person can be cancelled for the full price.",
        price(cost),
        refusal=reason,
        pane=pictures.fleet_pane(cars, team.livery),
        quote=play.Quote(cost, buys, team.money - cost, items, (), None, reason),
    ).known_as("suggested_team")


def _attention(career: Career, team: Team) -> Iterator[tuple[str, HubPage, bool]]:
    """Each matter, the page that deals with it, and whether it stands in the way of a race."""
    if team.fate or not team.player:
        yield "Your team is out" if team.fate else "The AI runs this team", HubPage.OFFICE, False
        return
    if career.phase != "planning" or team.ready:
        return
    squad = career.squad(team.id)
    if team.owed:
        yield f"Sell something: {dollars(team.owed)} is owed", HubPage.GARAGE, True
    ready = sum(not car_fault(career, car) for car in team.cars)
    if ready < (needed := RACE_CARS + career.winter):
        urgent = career.winter or not ready
        yield f"{counted(ready, 'car')} of {needed} ready", HubPage.GARAGE, urgent
    drivers = sum(person.role == "driver" for person in fit_crew(career, team))
    if drivers < RACE_CARS:
        urgent = career.winter or not drivers
        yield f"{counted(drivers, 'driver')} of {RACE_CARS} fit", HubPage.MARKET, urgent
    if not career.pit_crew(team.id):
        yield "The team needs a pit crew", HubPage.MARKET, True
    for person in (each for each in squad if each.role != "pit crew"):
        if fault := person_fault(career, person):
            yield fault, HubPage.STAFF, False
        elif not person.clone:
            yield f"{person.name} has no clone", HubPage.STAFF, False
    if career.winter and (slowed := sum(is_handicapped(career, c.design) for c in team.cars)):
        yield f"The regulations slow {counted(slowed, 'car')}", HubPage.GARAGE, False
    if team.contract and ready >= needed and _spare_money(career, team) >= step_price(career, team):
        yield "There is money to develop the cars", HubPage.GARAGE, False
    if team.money < essentials(career, team) if career.winter else why_finished(career, team):
        yield "Mend that, or retire the team", HubPage.OFFICE, False


def _spare_money(career: Career, team: Team) -> int:
    """What is left after the salaries that are due, any sponsor's fine, and a cheap new car."""
    salaries = sum(person.value for person in career.employed(team.id) if person.unpaid)
    return team.money - salaries - fine_due(career, team) - RAINY_DAY


def _worth_telling(news: News, team: Team) -> bool:
    """Rivals' shopping and sponsors in winter are not worth telling."""
    return news.team == team.id or bool(news.week) or news.topic not in ("car", "staff", "money")


def _news_row(career: Career, news: News) -> Row:
    """Its label is the news in brief, and has “Oxbow” for “Oxbow Motors”."""
    livery = None if news.team is None else career.teams[news.team].livery
    whole = f"{week_name(news.week)}, {news.year}: {sentence(news.text)}"
    names = ((team.name, team.name.rpartition(" ")) for team in career.active)
    marques = {
        name: marque for name, (marque, _, rest) in names if marque and rest in NAMES.outfits
    }
    return NewsRow(str(news.text.brief.renamed(marques)), hint=whole, livery=livery)
