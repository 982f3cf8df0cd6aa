"""A round's result, why each car finished where it did, and what it cost each team."""

from typing import NamedTuple

from pygame import FRect

from game.screens.career import advice, pictures
from game.screens.career.debrief_lines import reasons, verdict
from game.screens.career.session import CareerSession
from game.screens.garage.panels import WARNING, draw_bay
from game.screens.results.screen import Report, ResultsScreen
from game.screens.results.table import Cell, ResultsTable, TableRow
from game.ui.cards import CARD
from game.ui.page import Page
from game.ui.widgets import Button
from maps.course import Course
from race.season.debrief import Debrief, debriefs
from race.weekend.weekend import Weekend
from rules.cars.car import livery_of
from rules.points import points_for
from rules.season.figures import dollars
from rules.season.standings import constructors
from rules.season.state import Career, News, Placing
from rules.season.workshop import car_value
from sprites.palette import ACCENT, GREEN, MUTED, TEXT
from sprites.wording import gap, lap_time, ordinal, sentence

FATES = {"retired": "Retired", "destroyed": "Destroyed", "absent": "Did not start"}
COLUMNS = {"GRID": 430, "POINTS": 546}
FULL_COLUMNS = {"GRID": 418, "STOPS": 474, "GAP": 572, "POINTS": 644}
NEWS_SIZE, NEWS_PITCH = 15, 20
CAR_HEIGHT = 156


def finish_of(placing: Placing) -> str:
    return ordinal(placing.place) if placing.place else FATES[placing.status]


class RaceDay(NamedTuple):
    """A round that has been raced."""

    before: Career
    after: Career
    news: list[News]
    debriefs: dict[int, Debrief]
    safety_car: bool


def round_report(
    session: CareerSession, before: Career, news: list[News], course: Course, weekend: Weekend
) -> ResultsScreen:
    """`before` is the career as the round began."""
    assert weekend.outcome
    shell, career, own = session.shell, session.career, session.team.id
    safety_car = bool(weekend.outcome.events.get("safety_car"))
    day = RaceDay(before, career, news, debriefs(before, course, weekend), safety_car)
    result = career.results[before.round]
    note = "Any car that is not written off is repaired for nothing."
    note = "The Safety Car closed the gaps. " * safety_car + note
    rows = [_full_row(career, each, day.debriefs.get(each.driver)) for each in result]
    table = ResultsTable(("DRIVER", "TEAM"), FULL_COLUMNS, rows, note=note, selectable=True)

    def draw(page: Page, area: FRect) -> None:
        """Whoever has no team any more is shown the winner's until they select another."""
        mine = table.selected is None and not (before.teams[own].fate and result)
        _draw_team_day(day, own if mine else result[table.selected or 0].team, page, area)

    report = Report(f"Round {before.round + 1}", course.title, table, draw)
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


def _full_row(career: Career, placing: Placing, debrief: Debrief | None) -> TableRow:
    row = placing_row(career, placing)
    grid, scored = row.cells
    stops = Cell(str(debrief.result.pit_stops) if debrief else "")
    if not (placing.place and debrief):
        return row._replace(cells=(grid, stops, scored, Cell("")))
    return row._replace(cells=(grid, stops, Cell(_gap_of(debrief), strong=True), scored))


def _gap_of(debrief: Debrief) -> str:
    """The winner has its time."""
    result, behind = debrief.result, debrief.gap
    if result.time is None:
        return "Running"
    if result.position == 1 or not behind:
        return lap_time(result.time)
    return gap(behind.seconds, behind.to.laps - result.laps) or "+0.0"


def _draw_team_day(day: RaceDay, number: int, page: Page, area: FRect) -> None:
    page.panel(area, CARD)
    before, career = day.before, day.after
    was, team = before.teams[number], career.teams[number]
    place = next((row.position for row in constructors(career) if row.id == number), 0)
    note = f"{ordinal(place)} of the teams" * bool(place)
    room = pictures.draw_title(page, area, team.name, note)
    own = {each.driver: each for each in career.results[before.round] if each.team == number}
    designs = {each.driver: car.design for each in was.entries if (car := was.car(each.car))}
    cars = room.move_to(height=CAR_HEIGHT * max(len(own), 1))
    for cell, (driver, placing) in pictures.tiled(cars, list(own.items()), 1):
        bay = FRect(cell.x + 8, cell.y, 96, 46)
        draw_bay(page, bay)
        pictures.draw_car(page, bay.inflate(0, 4), designs[driver], team.livery)
        name = f"{finish_of(placing)}: {career.person(driver).name}"
        page.text(name, (bay.right + 12, bay.y + 12), 18, bold=True, width=cell.w - 130)
        if debrief := day.debriefs.get(driver):
            page.text(verdict(debrief), (bay.right + 12, bay.y + 35), 15, MUTED, width=cell.w - 130)
            _draw_why(page, FRect(bay.x + 6, bay.bottom + 4, cell.w - 28, 0), debrief, day)
    if not own:
        page.text("It did not enter this round", cars.center, 18, MUTED, anchor="center")
    booked = team.ledger[len(was.ledger) :]
    fines = team.owed - was.owed - sum(line.amount for line in booked if line.kind == "fine")
    lost = sum(car_value(career, car.design) for car in was.cars if not team.car(car.id))
    figures = [
        ("points", str(sum(points_for(each.place) for each in own.values()))),
        ("prize money", dollars(sum(line.amount for line in booked if line.kind == "prize"))),
        ("fines", dollars(fines)),
        ("cars lost", dollars(lost)),
    ]
    pictures.draw_figures(page, FRect(area.x + 10, cars.bottom, area.w - 20, 62), figures, 4)
    below = FRect(area.x + 20, cars.bottom + 64, area.w - 40, area.bottom - cars.bottom - 66)
    _draw_news(page, below, [each for each in day.news if each.team == number])


def _draw_why(page: Page, area: FRect, debrief: Debrief, day: RaceDay) -> None:
    """Each cause stands beside the seconds that it lost or gained."""
    y = area.y + NEWS_PITCH / 2
    for seconds, text in reasons(debrief, safety_car=day.safety_car):
        indent = 0 if seconds is None else 90
        if seconds is not None:
            lost = f"{abs(seconds):.0f} s {'lost' if seconds > 0 else 'gained'}"
            page.text(lost, (area.x, y), NEWS_SIZE, WARNING if seconds > 0 else GREEN, width=84)
        page.text(text, (area.x + indent, y), NEWS_SIZE, TEXT, width=area.w - indent)
        y += NEWS_PITCH
    cure = advice.cure(debrief.want, debrief.range_miles)
    page.text(cure, (area.x, y), NEWS_SIZE, ACCENT, width=area.w)


def _draw_news(page: Page, area: FRect, news: list[News]) -> None:
    lines = [
        (line, GREEN if each.topic in ("race", "staff", "title") else WARNING)
        for each in news
        for line in page.wrap(sentence(each.text), NEWS_SIZE, area.w)
    ] or [("No car was lost, and nobody was hurt.", MUTED)]
    for row, (text, colour) in enumerate(lines[: int(area.h // NEWS_PITCH)]):
        at = (area.x, area.y + (row + 0.5) * NEWS_PITCH)
        page.text(text, at, NEWS_SIZE, colour, width=area.w)
