"""`hairpin season`: championships with no window."""

import sys
from functools import cache
from typing import Annotated

import typer

from game.commands.race_options import RulesOption, SeedOption
from game.commands.results import Summary
from game.seeds import given_or_fresh
from game.terminal import JsonOption, print_json, print_table, progress_bar, say
from rules.house import load_rules
from rules.season.figures import LIMITS, dollars

ROUNDS = 16
MAX_SEASONS = 100
SHOWN_DRIVERS = 6

app = typer.Typer(help="Championships between the AI's teams.", no_args_is_help=True)


@app.command()
def sim(
    rounds: Annotated[
        int, typer.Option(min=1, max=LIMITS.rounds, help="Races in each season.")
    ] = ROUNDS,
    teams: Annotated[
        int, typer.Option(min=1, max=LIMITS.most_teams, help="Each enters two cars.")
    ] = LIMITS.teams,
    seasons: Annotated[
        int, typer.Option(min=1, max=MAX_SEASONS, help="Years in a row, of one career.")
    ] = 1,
    seed: SeedOption = None,
    rules: RulesOption = None,
    json: JsonOption = False,
) -> None:
    """Play whole seasons on the shipped circuits, with the AI running every team."""
    from maps.catalogue import load_course
    from race.season.simulation import play_rounds, year_summary
    from race.season.venues import shipped_circuits
    from rules.season.moves import NextYear
    from rules.season.play import apply
    from rules.season.state import Options
    from rules.season.years import new_career

    seed, options = given_or_fresh(seed), Options(rules=load_rules(rules))
    career = new_career(seed, shipped_circuits(), rounds=rounds, teams=teams, options=options)
    load, years = cache(load_course), []
    with progress_bar(hidden=sys.stdout.isatty() and not json) as bar:  # Each round is printed.
        task = bar.add_task("Racing", total=rounds * seasons)
        for year in range(seasons):
            if year:
                apply(career, NextYear())
            races = []
            for race in play_rounds(career, load=load):
                races.append(race)
                bar.update(task, completed=year * rounds + race["round"])
                if not json:
                    _print_round(career.year, rounds, race)
            years.append(year_summary(career, races))
            if not json:
                _print_year(years[-1], seed)
    if json:
        print_json({"seed": seed, **years[-1], "earlier": years[:-1]})


def _print_round(year: int, rounds: int, race: Summary) -> None:
    first = race["results"][0]
    winner = f"{first['driver']}, {first['team']}"
    outcome = winner if first["status"] == "finished" else "nobody finishes"
    say(f"{year} round {race['round']:2}/{rounds}  {race['map']:<12} {outcome}")


def _print_year(year: Summary, seed: int) -> None:
    say()
    print_table(
        f"Constructors, {year['year']}, seed {seed}",
        (">Pos", "Team", "Funding", ">Points", ">Wins", ">Money", ""),
        (
            (
                team["position"] or "",
                *(team[key] for key in ("name", "wealth", "points", "wins")),
                dollars(team["money"]),
                team["fate"] or "",
            )
            for team in year["teams"]
        ),
    )
    print_table(
        f"Drivers, {year['year']}",
        (">Pos", "Driver", ">Points", ">Wins"),
        (list(driver.values()) for driver in year["drivers"][:SHOWN_DRIVERS]),
    )
