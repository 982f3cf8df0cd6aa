"""The turns of the AI's teams, and whole seasons with nobody playing."""

from collections.abc import Callable, Iterator
from typing import Any

from ai.season.manager import choose
from maps.catalogue import load_course
from race.season.prospects import Loader, forecaster
from race.season.rounds import result_of, simulated
from race.season.venues import on_calendar, venue
from race.weekend.weekend import Weekend
from rules.season.play import apply, turn
from rules.season.standings import constructors, drivers
from rules.season.state import Career, News, Team

Summary = dict[str, Any]
Saver = Callable[[Career], object]
"""It is called after every step."""


def advance(career: Career, save: Saver = lambda _: None, load: Loader = on_calendar) -> list[News]:
    """The AI's teams move until a person must choose, a round is due or the season is over.

    The AI keeps nothing outside the career, so any save goes on as it would have.
    """
    news: list[News] = []
    while (team := turn(career).team) and not team.player:
        news += apply(career, choose(career, team, forecaster(career, load)))
        save(career)
    return news


def play_rounds(
    career: Career, save: Saver = lambda _: None, load: Loader = load_course
) -> Iterator[Summary]:
    """Play the rest of the year with the AI in every team. Each race is as in `sim --json`."""
    advance(career, save, load)
    while career.phase == "racing":
        weekend = simulated(career, venue(career, load).course)
        summary = _race(career, weekend)
        apply(career, result_of(weekend))
        save(career)
        yield summary
        advance(career, save, load)


def _race(career: Career, weekend: Weekend) -> Summary:
    assert weekend.outcome
    summary, teams = weekend.outcome.summary, {e.number: e.team for e in weekend.setup.entrants}
    results = [result | {"team": teams[result["number"]]} for result in summary["results"]]
    return summary | {"round": career.round + 1, "week": career.week, "results": results}


def year_summary(career: Career, rounds: list[Summary]) -> Summary:
    """Call it before the roll-over, which closes the ledgers. Both championships are best first."""
    table = constructors(career)
    teams = [_team(career.teams[row.id], row.position, row.points, row.wins) for row in table]
    listed = {row.id for row in table}
    gone = (team for team in career.teams if team.last_year == career.year)
    teams += [_team(team, None, 0, 0) for team in gone if team.id not in listed]
    champions = [
        {"position": row.position, "name": row.name, "points": row.points, "wins": row.wins}
        for row in drivers(career)
    ]
    return {"year": career.year, "rounds": rounds, "teams": teams, "drivers": champions}


def _team(team: Team, position: int | None, points: int, wins: int) -> Summary:
    return {
        "position": position,
        "name": team.name,
        "wealth": team.wealth,
        "points": points,
        "wins": wins,
        "money": team.money,
        "fate": team.fate,
        "ledger": [
            {
                "week": line.week,
                "kind": line.kind,
                "amount": line.amount,
                "note": str(line.note or ""),
            }
            for line in team.ledger
        ],
    }
