"""Founding, naming and closing teams."""

from random import Random
from typing import Literal

import msgspec

from rules.cars.design import Paint
from rules.phrases import phrase
from rules.season.entries import RACE_CARS, why_finished
from rules.season.figures import MONEY
from rules.season.ledger import book
from rules.season.move_effects import MoveEffect, Refused, employee, forbid, need, own_car, reopen
from rules.season.moves import Founder, HandOver, Rename, Repaint, Retire
from rules.season.names import free_livery, name_fault, team_name, tidy
from rules.season.sponsors import sign_safest
from rules.season.staffing import end_loan, set_free
from rules.season.state import Career, Staff, Team, TeamCar


def check_founders(founders: tuple[Founder, ...], others: list[Team], places: int) -> None:
    need(len(founders) <= places, f"The grid has room for {places} more teams")
    taken = [team.name for team in others]
    for founder in founders:
        need(founder.wealth in MONEY.funding, "A team is poor, average or rich")
        if founder.livery:
            _check_livery(founder.livery)
        if founder.name is not None:
            _check_name(tidy(founder.name), taken)
            taken.append(tidy(founder.name))


def _check_name(name: str, taken: list[str]) -> None:
    forbid(name_fault(name))
    need(name.casefold() not in map(str.casefold, taken), f"The name {name} is taken")


def _check_livery(livery: Paint) -> None:
    try:
        msgspec.convert(msgspec.to_builtins(livery), Paint)
    except msgspec.ValidationError as error:
        raise Refused('A colour is written like "#ff8000"') from error


def found(career: Career, founders: tuple[Founder, ...]) -> None:
    chosen = [tidy(founder.name) for founder in founders if founder.name]
    for founder in founders:
        number = len(career.teams)
        rng = Random(f"{career.dice.seed}/team/{number}")
        taken = [team.name for team in career.teams] + chosen
        name = tidy(founder.name) if founder.name else team_name(rng, taken)
        livery = founder.livery or free_livery(career)
        team = Team(number, name, founder.wealth, livery, founder.player, career.year)
        career.teams.append(team)
        note = phrase("ledger.funding", team.wealth)
        book(career, team, "funding", MONEY.funding[team.wealth], note)
        career.tell("team", team.id, phrase("career.joins", name))
        if career.options.rules.changing_years:
            sign_safest(career, team)


def fill_grid(career: Career) -> None:
    found(career, (Founder(player=False),) * (career.grid_teams - len(career.active)))


def disband(career: Career, team: Team, fate: Literal["bust", "retired"]) -> None:
    """Its points stand, and its people go on the market. In winter a new team takes its place."""
    for person in career.employed(team.id):
        set_free(career, person)
    for person in career.squad(team.id):
        end_loan(career, person)
    reopen(team)
    team.fate, team.last_year, team.cars, team.gear = fate, career.year, [], {}
    code = "career.bust" if fate == "bust" else "career.retires"
    career.tell("team", team.id, phrase(code, team.name))
    if career.winter:
        fill_grid(career)


def close_insolvent(career: Career) -> None:
    """Disband the teams that owe a fine and have nothing left to sell."""
    for team in career.active:
        if team.owed and not team.cars and not career.employed(team.id):
            disband(career, team, "bust")


def retire(career: Career, team: Team, move: Retire) -> MoveEffect:
    started = team.founded < career.year or not career.winter
    short = career.winter and len(team.cars) <= RACE_CARS
    broke = started and career.phase != "review" and (short or why_finished(career, team))
    return MoveEffect(
        f"{team.name} is disbanded for good; its points stand",
        lambda: disband(career, team, "bust" if broke else "retired"),
    )


def rename(career: Career, team: Team, move: Rename) -> MoveEffect:
    name = tidy(move.name)
    named: Team | Staff | TeamCar
    if move.what == "team":
        named, taken = team, [each.name for each in career.active if each is not team]
    elif move.what == "car":
        named = own_car(team, move.item)
        taken = [car.name for car in team.cars if car is not named]
    else:
        named = employee(career, team, move.item)
        taken = [person.name for person in career.staff.values() if person is not named]
    _check_name(name, taken)

    def carry_out() -> None:
        named.name = name

    return MoveEffect(f"{named.name} becomes {name}", carry_out)


def repaint(career: Career, team: Team, move: Repaint) -> MoveEffect:
    _check_livery(move.livery)

    def carry_out() -> None:
        team.livery = move.livery

    return MoveEffect("New colours", carry_out)


def hand_over(career: Career, team: Team, move: HandOver) -> MoveEffect:
    who = "A person" if move.player else "The AI"
    need(team.player != move.player, f"{who} already runs {team.name}")

    def carry_out() -> None:
        team.player = move.player

    return MoveEffect(f"{who} runs {team.name}", carry_out)
