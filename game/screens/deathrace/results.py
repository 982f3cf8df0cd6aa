"""How a Death Race went, for the results screen."""

from functools import partial

from pygame import FRect

from game.screens.results.podium import Podium, Winner
from game.screens.results.screen import Report, Summary
from game.screens.results.table import Cell, ResultsTable, TableRow
from game.ui.page import Page
from race.deathrace.match import DeathRaceMatch
from race.deathrace.results import TeamResult
from rules.cars.spec import Livery
from rules.deathrace.state import State
from rules.deathrace.wording import sentence
from sprites.deathrace.vehicles import TEAM_COLOURS, Figure, picture

COLUMNS = {"SURVIVORS": 400, "LAPS": 490, "KILLS": 576, "POINTS": 648}


def death_race_report(game: DeathRaceMatch) -> Report:
    state, results, events = game.state, game.results(), game.events
    winners = [
        Winner(each.driver, partial(_draw_leader, state, each.number - 1)) for each in results
    ]
    headline = "A draw" if state.winner is None else f"Victory to {state.teams[state.winner]}"
    return Report(
        "Death Race",
        f"{game.head.title}, turn {state.turn}",
        ResultsTable(
            ("TEAM", "PLAYED BY"),
            COLUMNS,
            [_row(each) for each in results],
            note=(sentence(events[-1], state) or "") if events else "",
        ),
        Podium(winners, game.head.seed),
        Summary(headline, f"{results[0].victory_points} points"),
    )


def _row(result: TeamResult) -> TableRow:
    colour = TEAM_COLOURS[result.number - 1]
    cells = [
        Cell(f"{result.survivors} of {len(result.vehicles)}"),
        Cell(f"{result.laps} (+{result.lap_points})"),
        Cell(f"{result.kills} (+{result.kill_points})"),
        Cell(str(result.victory_points), strong=True),
    ]
    who, livery = result.ai.label.capitalize() if result.ai else "Person", Livery(colour, colour)
    return TableRow(str(result.position), result.driver, who, livery, not result.ai, cells)


def _draw_leader(state: State, team: int, page: Page, area: FRect) -> None:
    design = next(each.design for each in state.vehicles if each.team == team)
    figure = Figure(design, TEAM_COLOURS[team], degrees=270)
    page.picture(figure, lambda size: picture(figure, size[1] * 0.85), area)
