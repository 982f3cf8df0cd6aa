"""The ledger, and the records of a whole career."""

from collections.abc import Mapping
from functools import partial

from pygame import FRect

from game.screens.career import pictures
from game.screens.career.charts import Bar, draw_bars, draw_line_chart, season_line
from game.screens.career.page import week_name
from game.screens.career.rows import Figure, FigureRow, Pane
from game.screens.career.session import CareerSession
from game.screens.career.staff import draw_person, record_figures
from game.screens.garage.panels import WARNING
from game.ui.lists import HeadingRow, section
from game.ui.page import Page
from game.ui.widgets import Row
from rules.cars.design import Paint
from rules.season.figures import dollars
from rules.season.ledger import totals
from rules.season.state import Career, LedgerKind, Staff, Team, Year
from sprites.palette import ACCENT, GREEN, MUTED, TEXT
from sprites.wording import capitalised, counted

MOST_DRIVERS = 40
CHART_HEIGHT = 190


def ledger_rows(session: CareerSession) -> list[Row]:
    career, team = session.career, session.team
    this_year = partial(_draw_year, career, team)
    rows: list[Row] = [HeadingRow(f"{career.year}, the latest first")]
    balance = team.money
    for line in reversed(team.ledger):
        note = capitalised(str(line.note or line.kind))
        cells = [Figure(week_name(line.week), 60), _signed(line.amount)]
        hint = f"{note}. It left {dollars(balance)}."
        rows.append(FigureRow(note, hint=hint, cells=cells, pane=this_year))
        balance -= line.amount
    rows += [HeadingRow("Earlier years")] * bool(team.accounts)
    for year, sums in reversed(team.accounts.items()):
        cells = [Figure(f"Closed at {dollars(sum(sums.values()))}", 200)]
        rows.append(FigureRow(str(year), cells=cells, pane=partial(_draw_accounts, year, sums)))
    return rows


def _signed(amount: int) -> Figure:
    return Figure("+" * (amount > 0) + dollars(amount), 92, GREEN if amount > 0 else WARNING)


def _bars(sums: Mapping[LedgerKind, int]) -> list[Bar]:
    largest_first = sorted(sums.items(), key=lambda each: -abs(each[1]))
    return [
        Bar(kind.capitalize(), amount, _signed(amount).text, _signed(amount).colour)
        for kind, amount in largest_first
    ]


def _draw_year(career: Career, team: Team, page: Page, area: FRect) -> None:
    """Chart the balance as each round's week ended, over the year's totals."""
    pictures.draw_title(page, area, "The balance", str(career.year))
    ends = [0, *(each.week for each in career.calendar[: career.round])]
    balances = tuple(sum(line.amount for line in team.ledger if line.week <= end) for end in ends)
    chart = FRect(area.x + 10, area.y + 48, area.w - 22, CHART_HEIGHT)
    series = season_line(balances, ACCENT)
    draw_line_chart(page, chart, [series], len(career.calendar), lambda sum_: f"${sum_ / 1000:,g}k")
    below = FRect(area.x + 20, chart.bottom + 8, area.w - 40, area.bottom - chart.bottom - 14)
    draw_bars(page, below, _bars(totals(team)))


def _draw_accounts(year: int, sums: Mapping[LedgerKind, int], page: Page, area: FRect) -> None:
    pictures.draw_title(page, area, f"The accounts for {year}")
    draw_bars(page, FRect(area.x + 20, area.y + 56, area.w - 40, area.h - 64), _bars(sums))


def record_rows(session: CareerSession) -> list[Row]:
    career = session.career
    teams = [t for t in career.teams if t.fate is None or t.record.entries or t is session.team]
    teams.sort(key=lambda team: (team is not session.team, -team.record.points))
    everyone = [*career.staff.values(), *career.former.values()]
    crews = [each for each in everyone if each.role != "pit crew" and each.record.starts]
    crews.sort(key=lambda each: (-each.record.points, -each.record.starts))

    def year_row(year: Year) -> Row:
        cells = [Figure(name, 190, TEXT) for name in champions(year)]
        return FigureRow(str(year.year), cells=cells, pane=partial(_draw_history, career, year))

    def record_row(whose: Team | Staff, pane: Pane, livery: Paint | None = None) -> Row:
        cells = [Figure(counted(whose.record.points, "point"), 90)]
        ink = MUTED if whose.fate else ACCENT if whose in career.players else TEXT
        return FigureRow(whose.name, cells=cells, livery=livery, colour=ink, pane=pane)

    people = (record_row(p, partial(draw_person, career, p)) for p in crews[:MOST_DRIVERS])
    return [
        *section("Champions", map(year_row, reversed(career.history))),
        *section("Teams", (record_row(t, partial(draw_team, t), t.livery) for t in teams)),
        *section("Drivers and gunners", people),
    ]


def champions(year: Year) -> list[str]:
    """The champion driver and team, if anyone scored."""
    return [table[0].name for table in (year.drivers, year.teams) if table and table[0].points]


def draw_team(team: Team, page: Page, area: FRect) -> None:
    ending = f", {team.fate} in {team.last_year}" if team.fate else ""
    story = f"{team.wealth.capitalize()} class, from {team.founded}{ending}"
    bays = pictures.draw_title(page, area, team.name, story).move_to(height=area.h - 210)
    pictures.draw_fleet(page, bays, [(car.name, car.design) for car in team.cars], team.livery)
    below = FRect(area.x + 10, bays.bottom + 8, area.w - 20, 142)
    pictures.draw_figures(page, below, record_figures(team.record), 5)


def _draw_history(career: Career, year: Year, page: Page, area: FRect) -> None:
    pictures.draw_title(page, area, f"The {year.year} season", "Drivers, then teams")
    drivers = [Bar(row.name, row.points, str(row.points), ACCENT) for row in year.drivers]
    colours = [pictures.team_colour(team.livery) for team in career.teams]
    teams = [Bar(row.name, row.points, str(row.points), colours[row.id]) for row in year.teams]
    draw_bars(page, FRect(area.x + 20, area.y + 50, area.w - 40, 131), drivers)
    draw_bars(page, FRect(area.x + 20, area.y + 194, area.w - 40, area.h - 200), teams)
