"""The calendar and both championships."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from operator import attrgetter

from pygame import FRect

from game.screens.career import pictures
from game.screens.career.charts import ChartLine, draw_line_chart
from game.screens.career.report import finish_of
from game.screens.career.rows import Figure, FigureRow, draw_colours
from game.screens.career.session import CareerSession
from game.ui import cards
from game.ui.page import Page
from game.ui.widgets import Row
from race.season.rounds import laps_of
from rules.points import POINTS, points_for
from rules.season import standings
from rules.season.figures import MONEY, dollars
from rules.season.state import Career, Placing, Standing, Team
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT, mix
from sprites.wording import counted
from store.errors import FileError

Whose = Callable[[Placing], int]
DETAIL_HEIGHT = 180


def calendar_rows(session: CareerSession) -> list[Row]:
    career, rows = session.career, list[Row]()
    for number, round_ in enumerate(career.calendar):
        raced = career.results[number] if number < career.round else None
        own = [finish_of(each) for each in raced or () if each.team == session.seat]
        state = Figure("Next" * (number == career.round), 150, ACCENT)
        cells = [Figure(", ".join(own) or "Missed", 150, TEXT) if raced is not None else state]
        ready = f"Cars and people must be ready by week {round_.week} to race here."
        rows.append(
            FigureRow(
                session.circuits.title(round_.circuit),
                hint=ready if raced is None else "The first six are shown.",
                cells=[*cells, Figure(f"Week {round_.week}", 64)],
                rank=str(number + 1),
                colour=ACCENT if number == career.round else TEXT,
                pane=partial(_draw_round, session, number),
            )
        )
    return rows


def draw_season(
    page: Page, area: FRect, draw_outline: Callable[[Page, FRect, str], None],
    names: Sequence[str], lit: int | None = None,
) -> None:  # fmt: skip
    """A tile for each round."""
    columns = 5 if len(names) <= 10 else 8 if len(names) <= 16 else 10
    width, height = (area.w + 4) / columns, (area.h + 4) / max(-(-len(names) // columns), 2)
    for index, name in enumerate(names):
        row, column = divmod(index, columns)
        tile = FRect(area.x + column * width, area.y + row * height, width - 4, height - 4)
        page.panel(tile, mix(SLATE, ACCENT, 0.55) if index == lit else mix(NIGHT, SLATE, 0.9), 6)
        draw_outline(page, tile.inflate(-14, -20).move(0, 5), name)
        page.text(str(index + 1), (tile.x + 6, tile.y + 11), 13, bold=True, grows=False)


def _draw_round(session: CareerSession, number: int, page: Page, area: FRect) -> None:
    career, circuits = session.career, session.circuits
    names = [each.circuit for each in career.calendar]
    tiles = FRect(area.x + 6, area.y + 6, area.w - 12, area.h - DETAIL_HEIGHT - 18)
    draw_season(page, tiles, circuits.draw_outline, names, number)
    below = FRect(area.x + 20, tiles.bottom + 8, area.w - 40, DETAIL_HEIGHT - 8)
    track = circuits.track(names[number])
    if number < career.round:
        for row, placing in enumerate(career.results[number][: len(POINTS)]):
            team, y = career.teams[placing.team], below.y + 16 + 28 * row
            page.text(finish_of(placing), (below.x, y), 16, MUTED, width=70)
            draw_colours(page, FRect(below.x + 76, y - 9, 26, 18), team.livery)
            name, ink = career.person(placing.driver).name, ACCENT if team.player else TEXT
            page.text(name, (below.x + 114, y), 16, ink, bold=True, width=220)
            page.text(team.name, (below.right, y), 15, MUTED, anchor="midright", width=220)
    elif isinstance(track, FileError):
        text = f"{track.brief}. A shipped circuit stands in until it is mended."
        page.paragraph(text, below, 17)
    else:
        view = FRect(area.x + 6, tiles.bottom + 6, 290, DETAIL_HEIGHT)
        cards.draw_aerial_view(page, view, track)
        left, room = view.right + 18, below.right - view.right - 18
        page.text(track.title, (left, view.y + 24), 24, bold=True, width=room)
        page.text(counted(laps_of(career, track), "lap"), (left, view.y + 54), 17, ACCENT)
        page.paragraph(track.about, (left, view.y + 72, room, view.h - 76), 16)


def driver_rows(session: CareerSession) -> list[Row]:
    career = session.career
    teams = {each.driver: career.teams[each.team] for result in career.results for each in result}
    table = [(row, teams[row.id]) for row in standings.drivers(career)]
    scores = f"The first six finishers score {', '.join(map(str, POINTS))}."
    return _rows(career, table, attrgetter("driver"), scores) or [
        FigureRow("Nobody has raced yet", hint=scores, pane=partial(_draw_chart, career, {}, None))
    ]


def team_rows(session: CareerSession) -> list[Row]:
    career = session.career
    table = [(row, career.teams[row.id]) for row in standings.constructors(career)]
    prizes = ", ".join(map(dollars, MONEY.championship))
    hint = f"A point pays {dollars(MONEY.per_point)}. The year's top three get {prizes}."
    return _rows(career, table, attrgetter("team"), hint) or [FigureRow("No team is left")]


def _rows(career: Career, table: list[tuple[Standing, Team]], whose: Whose, hint: str) -> list[Row]:
    def running_total(who: int) -> tuple[float, ...]:
        days = (sum(points_for(p.place) for p in day if whose(p) == who) for day in career.results)
        return tuple(accumulate(days, initial=0))

    lines = {
        row.id: ChartLine(running_total(row.id), pictures.team_colour(team.livery), bold=False)
        for row, team in table
    }
    return [
        FigureRow(
            row.name,
            hint=hint,
            cells=[
                Figure(counted(row.wins, "win") * bool(row.wins), 60),
                Figure(str(row.points), 36, TEXT),
            ],
            livery=team.livery,
            rank=str(row.position) if career.round else "",
            colour=MUTED if team.fate else ACCENT if team.player else TEXT,
            pane=partial(_draw_chart, career, lines, (row, team)),
        )
        for row, team in table
    ]


def _draw_chart(
    career: Career,
    lines: dict[int, ChartLine],
    chosen: tuple[Standing, Team] | None,
    page: Page,
    area: FRect,
) -> None:
    if chosen:
        row, team = chosen
        pictures.draw_title(page, area, row.name, team.name * (team.name != row.name))
        lines = lines | {row.id: lines[row.id]._replace(bold=True)}
    plot = FRect(area.x + 4, area.y + 52, area.w - 16, area.h - 60)
    draw_line_chart(page, plot, list(lines.values()), len(career.calendar), "{:g}".format)
