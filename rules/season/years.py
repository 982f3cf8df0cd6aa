"""The start of a career, the end of a season and the roll-over to the next."""

from collections.abc import Sequence
from itertools import cycle, islice

from rules.dice import Dice
from rules.phrases import phrase
from rules.season.development import kept
from rules.season.figures import FIGURES, LIMITS, MONEY, percent
from rules.season.ledger import book, close_books
from rules.season.move_effects import MoveEffect, need
from rules.season.moves import Founder, NextYear
from rules.season.regulations import announce
from rules.season.sponsors import call_to_account, fee_of, sign_safest
from rules.season.standings import constructors, drivers
from rules.season.state import Career, Options, Round, Team, Year
from rules.season.teams import check_founders, fill_grid, found

SPONSORS_FLOOR = percent(MONEY.funding["poor"], MONEY.sponsors_pct)
LARGEST_SEED = 2**63 - 1


def new_career(
    seed: int,
    circuits: Sequence[str],
    founders: Sequence[Founder] = (),
    *,
    rounds: int | None = None,
    teams: int = LIMITS.teams,
    options: Options | None = None,
) -> Career:
    """The circuits come round again if there are more rounds. AI teams fill the grid."""
    rounds = len(circuits) if rounds is None else rounds
    need(circuits and all(circuits), "A season needs a circuit")
    need(1 <= rounds <= LIMITS.rounds, f"A season has from 1 to {LIMITS.rounds} rounds")
    need(1 <= teams <= LIMITS.most_teams, f"A season has from 1 to {LIMITS.most_teams} teams")
    need(abs(seed) <= LARGEST_SEED, "The seed is too large")
    check_founders(tuple(founders), [], teams)
    dice, calendar, week = Dice(seed), [], 1
    for circuit in islice(cycle(circuits), rounds):
        calendar.append(Round(circuit, week))
        week += FIGURES.calendar.gaps[dice.die() - 1]
    career = Career(dice, tuple(calendar), teams, options or Options())
    rivals = islice(cycle(FIGURES.calendar.rivals), teams - len(founders))
    found(career, (*founders, *(Founder(wealth, player=False) for wealth in rivals)))
    if career.options.rules.changing_years:
        announce(career)
    return career


def end_season(career: Career) -> None:
    year = Year(career.year, tuple(constructors(career)), tuple(drivers(career)))
    career.history.append(year)
    career.phase = "review"
    for row, prize in zip(year.teams, MONEY.championship, strict=False):
        team = career.teams[row.id]
        if (row.points or not career.options.rules.career_limits) and team.fate is None:
            book(career, team, "prize", prize, phrase("ledger.championship", row.position))
    for team in career.active:
        call_to_account(career, team)
    if year.teams and year.teams[0].points:
        team, driver = career.teams[year.teams[0].id], career.person(year.drivers[0].id)
        team.record.titles += 1
        driver.record.titles += 1
        career.tell("title", team.id, phrase("career.champion_team", team.name, career.year))
        text = phrase("career.champion_driver", driver.name, career.year)
        career.tell("title", driver.team, text)


def next_year(career: Career, move: NextYear) -> MoveEffect:
    check_founders(move.founders, career.active, career.grid_teams - len(career.active))

    def carry_out() -> None:
        for team in career.teams:
            close_books(team, career.year)
        career.year, career.week, career.results = career.year + 1, 0, []
        career.phase = "planning"
        for person in career.staff.values():
            person.fit_week = person.treatable_weeks = 0
            person.unpaid = person.team is not None
        for team in career.active:
            for car in team.cars:
                car.ready_week = 0
            team.development = kept(team.development)
            _fund(career, team)
        found(career, move.founders)
        fill_grid(career)
        if career.regulations:
            announce(career)

    return MoveEffect(f"The {career.year + 1} season", carry_out)


def winter_money(career: Career, team: Team) -> int:
    """What sponsors add as the next year begins, unless the team chooses another."""
    if team.contract:
        place = next((row.position for row in constructors(career) if row.id == team.id), None)
        return fee_of("safe", team, place)
    return max(SPONSORS_FLOOR - team.money, 0) * bool(team.money)


def _fund(career: Career, team: Team) -> None:
    if team.contract:
        sign_safest(career, team)
    elif top_up := winter_money(career, team):
        book(career, team, "sponsors", top_up, phrase("ledger.sponsors"))
        career.tell("money", team.id, phrase("career.sponsors", team.name, SPONSORS_FLOOR))
