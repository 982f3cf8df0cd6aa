"""Whose turn it is, and the three things to do with a move: refuse it, quote it and make it."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from rules.phrases import phrase
from rules.season import (
    deals,
    development,
    entries,
    health,
    market,
    moves,
    sponsors,
    staffing,
    teams,
    workshop,
)
from rules.season.figures import LIMITS, dollars
from rules.season.ledger import book
from rules.season.move_effects import Charge, MoveEffect, Refused, need
from rules.season.moves import FinishRound, Move, NextYear, TeamMove
from rules.season.rounds import finish_round, start_round
from rules.season.state import Career, News, Team
from rules.season.years import next_year

Step = Literal["plan", "bid", "answer", "race", "review"]

_PLANNERS: Mapping[type[TeamMove], Callable[[Career, Team, Any], MoveEffect]] = {
    moves.Build: workshop.build_car,
    moves.Modify: workshop.modify_car,
    moves.SellCar: workshop.sell_car,
    moves.Develop: development.develop,
    moves.Sign: sponsors.sign,
    moves.BuyGear: workshop.buy_gear,
    moves.Recruit: staffing.recruit,
    moves.HirePitCrew: staffing.hire_pit_crew,
    moves.SellStaff: staffing.sell_staff,
    moves.PaySalary: staffing.pay_salary,
    moves.Release: staffing.release,
    moves.Bid: market.bid,
    moves.Pass: market.pass_,
    moves.Treat: health.treat,
    moves.BuyClone: health.buy_clone,
    moves.Offer: deals.make_offer,
    moves.Accept: deals.accept,
    moves.Decline: deals.decline,
    moves.Enter: entries.enter,
    moves.SitOut: entries.sit_out,
    moves.Retire: teams.retire,
    moves.Rename: teams.rename,
    moves.Repaint: teams.repaint,
    moves.HandOver: teams.hand_over,
}
_AT_ANY_TIME = (moves.Rename, moves.Repaint, moves.HandOver)
_REPLIES = {"bid": (moves.Bid, moves.Pass), "answer": (moves.Accept, moves.Decline)}


class Turn(NamedTuple):
    step: Step
    """`plan` ends with Enter, SitOut or Retire; `bid` takes Bid or Pass; `answer` takes Accept or
    Decline; `race` takes FinishRound; and `review` takes NextYear."""
    team: Team | None
    """None for `race` and `review`."""
    text: str


class Quote(NamedTuple):
    cost: int
    """Negative for income."""
    buys: str
    left: int
    """The money left after any fine. It is negative if the team cannot pay."""
    items: tuple[Charge, ...]
    weeks: tuple[tuple[int, float], ...]
    """For work on a car, each time that it may take and its chance."""
    in_time: float | None
    """The chance that the work is done for the next race."""
    refusal: str | None


def turn(career: Career) -> Turn:
    """What the game waits for. People's teams plan before the AI's."""
    if career.phase == "review":
        return Turn("review", None, f"The {career.year} season is over")
    if career.phase == "racing":
        return Turn("race", None, f"Round {career.round + 1} is to be raced")
    if auction := career.auction:
        team, person = career.teams[auction.bidders[0]], career.staff[auction.person]
        return Turn("bid", team, f"{team.name} must bid for {person.name} or pass")
    if career.offer:
        team = career.teams[career.offer.other]
        return Turn("answer", team, f"{team.name} must answer an offer")
    team = min((each for each in career.active if not each.ready), key=lambda each: not each.player)
    return Turn("plan", team, f"It is {team.name}'s turn")


def refusal(career: Career, move: Move) -> str | None:
    """Why the move is forbidden, in one line, or None if it is legal."""
    try:
        _legal_plan(career, move)
    except Refused as error:
        return str(error)
    return None


def quote(career: Career, move: TeamMove) -> Quote:
    """It prices a move that is out of turn or too dear as well."""
    reason = refusal(career, move)
    funds = 0
    try:
        team = _team(career, move)
        funds = team.money - team.owed
        plan = _PLANNERS[type(move)](career, team, move)
    except Refused:
        return Quote(0, "", funds, (), (), None, reason)
    cost, gap = plan.cost, career.race_week - career.week
    in_time = sum(chance for weeks, chance in plan.weeks if weeks <= gap) if plan.weeks else None
    items, weeks = tuple(plan.charges), tuple(plan.weeks)
    return Quote(cost, plan.buys, funds - cost, items, weeks, in_time, reason)


def apply(career: Career, move: Move) -> list[News]:
    """Make the move, in place. A forbidden one raises `Refused` and changes nothing."""
    plan = _legal_plan(career, move)
    known = len(career.news)
    if isinstance(move, TeamMove):
        for charge in plan.charges:
            book(career, career.teams[move.team], charge.kind, -charge.amount, charge.note)
    plan.carry_out()
    _move_on(career)
    news = career.news[known:]
    career.news[known:] = (each for each in news if not _is_shopping(career, each))
    del career.news[: -LIMITS.news]
    return news


def _is_shopping(career: Career, news: News) -> bool:
    """The AI's teams buy so much in winter that it would crowd out all other news."""
    routine = not news.week and news.topic in ("car", "staff", "money")
    return routine and news.team is not None and not career.teams[news.team].player


def _move_on(career: Career) -> None:
    """Go on to the race once every team is ready, and past any round that nobody entered."""
    teams.close_insolvent(career)
    while career.phase == "planning" and all(team.ready for team in career.active):
        start_round(career)
        if not any(team.entries for team in career.active):
            career.tell("race", None, phrase("career.nobody_entered", career.round + 1))
            finish_round(career, FinishRound(())).carry_out()


def _team(career: Career, move: TeamMove) -> Team:
    need(0 <= move.team < len(career.teams), "There is no such team")
    team = career.teams[move.team]
    need(team.fate is None, f"{team.name} has been disbanded")
    return team


def _legal_plan(career: Career, move: Move) -> MoveEffect:
    now = turn(career)
    if isinstance(move, FinishRound):
        need(now.step == "race", now.text)
        return finish_round(career, move)
    if isinstance(move, NextYear):
        need(now.step == "review", "The season is not over")
        return next_year(career, move)
    team = _team(career, move)
    need(_in_turn(now, team, move), now.text)
    plan = _PLANNERS[type(move)](career, team, move)
    if (cost := plan.cost) > team.money:
        need(not team.owed, f"The fine comes first: {dollars(team.owed)} is owed")
        raise Refused(f"It costs {dollars(cost)}, and {team.name} has {dollars(team.money)}")
    return plan


def _in_turn(now: Turn, team: Team, move: TeamMove) -> bool:
    if isinstance(move, _AT_ANY_TIME):
        return True
    if now.step in _REPLIES:
        return now.team is team and isinstance(move, _REPLIES[now.step])
    return now.step != "race" if isinstance(move, moves.Retire) else now.team is team
