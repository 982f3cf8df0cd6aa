"""The drivers' and the teams' championships."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from operator import attrgetter

from pygame import FRect

from game.screens.career import pictures
from game.screens.career.charts import draw_line_chart, season_line
from game.screens.career.page import LIST
from game.screens.career.rows import FigureRow
from game.screens.career.session import CareerSession
from game.screens.results.table import Cell, ResultsTable, TableRow
from game.ui.page import Page
from game.ui.widgets import Row
from rules.cars.car import livery_of
from rules.points import POINTS, points_for
from rules.season import standings
from rules.season.figures import MONEY, dollars
from rules.season.state import Career, Placing, Standing, Team
from sprites.palette import ACCENT, GREEN

TABLE = LIST.move_to(y=LIST.y + 24, height=LIST.h - 24)
Standings = Sequence[tuple[Standing, Team]]


def with_teams(career: Career, drivers: Sequence[Standing]) -> Standings:
    """Each driver's standing, with the team that they last raced for."""
    teams = {each.driver: career.teams[each.team] for result in career.results for each in result}
    return [(row, teams[row.id]) for row in drivers]


def drivers_table(ranked: Standings, area: FRect) -> ResultsTable:
    rows = [_table_row(row, team)._replace(detail=team.name) for row, team in ranked]
    return ResultsTable(("DRIVER", "TEAM"), _columns(area), rows, area=area, selectable=True)


def teams_table(career: Career, ranked: Standings, area: FRect) -> ResultsTable:
    """Once the season is over, it shows the prizes too."""
    over, rows = career.phase == "review", []
    for index, (row, team) in enumerate(ranked):
        paid = index < len(MONEY.championship) and row.points and team.fate is None
        prize = Cell(dollars(MONEY.championship[index]) if paid else "", colour=GREEN)
        place, name, _, livery, own, cells = _table_row(row, team)
        name += f" ({team.fate})" * bool(team.fate)
        cells = [*cells, *[prize] * over]
        rows.append(TableRow(place * bool(career.round), name, "", livery, own, cells))
    columns = _columns(area) | ({"PRIZE": int(area.w) - 150} if over else {})
    return ResultsTable(("TEAM", ""), columns, rows, area=area, selectable=True)


def driver_rows(session: CareerSession) -> list[Row]:
    career = session.career
    ranked = with_teams(career, standings.drivers(career))
    table = drivers_table(ranked, TABLE)
    hint = f"The first six finishers score {', '.join(map(str, POINTS))}."
    pane = partial(_draw_chart, career, ranked, table, attrgetter("driver"))
    shown = table if ranked else None
    return [FigureRow("Nobody has raced yet", hint=hint, pane=pane, table=shown)]


def team_rows(session: CareerSession) -> list[Row]:
    career = session.career
    ranked = [(row, career.teams[row.id]) for row in standings.constructors(career)]
    table = teams_table(career, ranked, TABLE)
    prizes = ", ".join(map(dollars, MONEY.championship))
    hint = f"A point pays {dollars(MONEY.per_point)}. The year's top three get {prizes}."
    pane = partial(_draw_chart, career, ranked, table, attrgetter("team"))
    return [FigureRow("No team is left", hint=hint, pane=pane, table=table if ranked else None)]


def _columns(area: FRect) -> dict[str, int]:
    return {"WINS": int(area.w) - 90, "POINTS": int(area.w) - 24}


def _table_row(row: Standing, team: Team) -> TableRow:
    cells = Cell(str(row.wins or "")), Cell(str(row.points), strong=True, colour=ACCENT)
    livery = livery_of(team.livery)
    return TableRow(str(row.position), row.name, "", livery, team.player, cells)


def _draw_chart(
    career: Career,
    ranked: Standings,
    table: ResultsTable,
    id_of: Callable[[Placing], int],
    page: Page,
    area: FRect,
) -> None:
    """Draw everyone's points, round by round. The selected row's line, or the leader's, is bold."""
    lines = []
    for index, (row, team) in enumerate(ranked):
        days = (sum(points_for(p.place) for p in d if id_of(p) == row.id) for d in career.results)
        if bold := index == (table.selected or 0):
            pictures.draw_title(page, area, row.name, team.name * (team.name != row.name))
        totals = accumulate(days, initial=0)
        lines.append(season_line(totals, pictures.team_colour(team.livery), bold=bold))
    lines.sort(key=attrgetter("width"))
    plot = FRect(area.x + 4, area.y + 52, area.w - 16, area.h - 60)
    draw_line_chart(page, plot, lines, len(career.calendar), "{:g}".format)
