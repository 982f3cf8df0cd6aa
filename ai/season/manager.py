"""The next move of a team that the AI runs. It is read from the career alone, and always legal."""

from collections.abc import Iterator

from ai.season import bargaining, car_orders, finances, upkeep, winter
from ai.season.designer import cheapest
from ai.season.engineer import Engineer, Forecaster
from ai.season.worth import Staffing, garage
from rules.season import moves
from rules.season.entries import RACE_CARS, why_finished
from rules.season.moves import Move
from rules.season.play import refusal, turn
from rules.season.state import Career, Team
from rules.season.suggestions import suggested_entry


def choose(career: Career, team: Team, forecast: Forecaster) -> Move:
    return next(move for move in _wishes(career, team, forecast) if refusal(career, move) is None)


def _wishes(career: Career, team: Team, forecast: Forecaster) -> Iterator[Move]:
    """The moves that it wants, most wanted first. The last is never refused."""
    step = turn(career).step
    if step == "bid":
        yield from (bargaining.bid_or_pass(career, team), moves.Pass(team.id))
    elif step == "answer":
        yield from (bargaining.answer(career, team), moves.Decline(team.id))
    else:
        engineer = Engineer(career, team, forecast)
        yield from _plans(engineer)
        yield suggested_entry(career, team, engineer.merit_of)
        yield moves.SitOut(team.id)
        yield from _last_resorts(career, team)
        yield moves.Retire(team.id)


def _plans(engineer: Engineer) -> Iterator[Move]:
    career, team = engineer.career, engineer.team
    roster = Staffing(career, team)
    yield from upkeep.clear_out(career, team, roster)
    if team.owed:
        return
    if career.winter:
        yield from finances.sponsorships(career, team, winter.essentials(career, team))
        yield from winter.must_haves(engineer)
        if team.money < winter.essentials(career, team):
            return
        yield from bargaining.signings(career, team, roster)
        yield from winter.extras(career, team)
    else:
        if not career.pit_crew(team.id):
            yield winter.newcomer(career, team, "pit crew", team.money // upkeep.EASY_X)
        if not engineer.garage:
            yield from car_orders.replacements(engineer)
            return
        yield from upkeep.treatments(career, team, roster)
        yield from bargaining.signings(career, team, roster)
        if not roster.people and all(person.value > team.money for person in career.market):
            yield from upkeep.sacrifices(career, team)
        yield from car_orders.replacements(engineer)
    yield from upkeep.comforts(career, team, roster)
    yield from car_orders.upgrades(engineer)
    if len(engineer.garage) >= RACE_CARS:
        yield from finances.developments(career, team)


def _last_resorts(career: Career, team: Team) -> Iterator[Move]:
    """It can neither race nor wait. It sells what it can, unless that would not buy it a car."""
    if career.winter and not team.owed:
        yield from winter.trade_downs(career, team)
        return
    if not garage(career, team):
        means = team.money - team.owed + upkeep.staff_could_raise(career, team)
        if means < cheapest(career.options.rules).cost:
            return
    if why_finished(career, team):
        yield from upkeep.sacrifices(career, team)
