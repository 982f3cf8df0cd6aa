"""A round's result, and what it brought and cost each team."""

from pygame import FRect

from game.screens.career import pictures
from game.screens.career.session import CareerSession
from game.screens.garage.panels import WARNING
from game.screens.results.screen import Report, ResultsScreen
from game.screens.results.table import Cell, ResultsTable, TableRow
from game.ui.cards import CARD
from game.ui.page import Page
from game.ui.widgets import Button
from rules.cars.car import livery_of
from rules.points import points_for
from rules.season.figures import dollars
from rules.season.standings import constructors
from rules.season.state import Career, News, Placing
from rules.season.workshop import car_value
from sprites.palette import ACCENT, GREEN, MUTED
from sprites.wording import ordinal, sentence

FATES = {"retired": "Retired", "destroyed": "Destroyed", "absent": "Did not start"}
COLUMNS = {"GRID": 430, "POINTS": 546}
NEWS_SIZE, NEWS_PITCH = 15, 20


def finish_of(placing: Placing) -> str:
    return ordinal(placing.place) if placing.place else FATES[placing.status]


def round_report(
    session: CareerSession, before: Career, news: list[News], circuit: str
) -> ResultsScreen:
    """`before` is the career as the round began."""
    shell, career, own = session.shell, session.career, session.team.id
    result = career.results[before.round]
    note = "Any car that is not written off is repaired for nothing."
    rows = [placing_row(career, placing) for placing in result]
    table = ResultsTable(("DRIVER", "TEAM"), COLUMNS, rows, note=note, selectable=True)

    def draw(page: Page, area: FRect) -> None:
        """Whoever has no team any more is shown the winner's until they select another."""
        mine = table.selected is None and not (before.teams[own].fate and result)
        team = own if mine else result[table.selected or 0].team
        _draw_team_day(before, career, news, team, page, area)

    report = Report(f"Round {before.round + 1}", circuit, table, draw)
    go_on = Button("Continue", lambda: shell.close(screen)).known_as("continue")
    screen = ResultsScreen(shell, report, [go_on])
    return screen


def placing_row(career: Career, placing: Placing) -> TableRow:
    team, points = career.teams[placing.team], points_for(placing.place)
    grid = Cell(ordinal(placing.grid) if placing.grid else "")
    scored = Cell(f"+{points}" * bool(points), strong=True, colour=ACCENT)
    cells = grid, scored if placing.place else Cell(finish_of(placing), colour=WARNING)
    name, livery = career.person(placing.driver).name, livery_of(team.livery)
    return TableRow(str(placing.place or "-"), name, team.name, livery, team.player, cells)


def _draw_team_day(
    before: Career, career: Career, news: list[News], number: int, page: Page, area: FRect
) -> None:
    """Draw what the round brought and cost one team."""
    page.panel(area, CARD)
    was, team = before.teams[number], career.teams[number]
    place = next((row.position for row in constructors(career) if row.id == number), 0)
    note = f"{ordinal(place)} of the teams" * bool(place)
    bays = pictures.draw_title(page, area, team.name, note).move_to(height=160)
    own = {each.driver: each for each in career.results[before.round] if each.team == number}
    cars = [
        (f"{finish_of(own[each.driver])}: {career.person(each.driver).name}", car.design)
        for each in was.entries
        if (car := was.car(each.car))
    ]
    if cars:
        pictures.draw_fleet(page, bays, cars, team.livery)
    else:
        page.text("It did not enter this round", bays.center, 18, MUTED, anchor="center")
    booked = team.ledger[len(was.ledger) :]
    fines = team.owed - was.owed - sum(line.amount for line in booked if line.kind == "fine")
    lost = sum(car_value(career, car.design) for car in was.cars if not team.car(car.id))
    figures = [
        ("points", str(sum(points_for(each.place) for each in own.values()))),
        ("prize money", dollars(sum(line.amount for line in booked if line.kind == "prize"))),
        ("fines", dollars(fines)),
        ("cars lost", dollars(lost)),
    ]
    pictures.draw_figures(page, FRect(area.x + 10, bays.bottom + 8, area.w - 20, 70), figures, 4)
    below = FRect(area.x + 20, bays.bottom + 88, area.w - 40, area.bottom - bays.bottom - 96)
    _draw_news(page, below, [each for each in news if each.team == number])


def _draw_news(page: Page, area: FRect, news: list[News]) -> None:
    lines = [
        (line, GREEN if each.topic in ("race", "staff", "title") else WARNING)
        for each in news
        for line in page.wrap(sentence(each.text), NEWS_SIZE, area.w)
    ] or [("No car was lost, and nobody was hurt.", MUTED)]
    for row, (text, colour) in enumerate(lines[: int(area.h // NEWS_PITCH)]):
        at = (area.x, area.y + (row + 0.5) * NEWS_PITCH)
        page.text(text, at, NEWS_SIZE, colour, width=area.w)
