"""The season's calendar, with each round's circuit or result."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.screens.career.advice import demands_of, length_of
from game.screens.career.circuits import Circuits
from game.screens.career.pictures import tiled
from game.screens.career.report import COLUMNS, finish_of, placing_row
from game.screens.career.rows import Figure, FigureRow
from game.screens.career.session import CareerSession
from game.screens.results.table import ResultsTable
from game.ui import cards
from game.ui.page import Page
from game.ui.widgets import Row
from race.season.terms import terms_of
from rules.points import POINTS
from sprites.palette import ACCENT, NIGHT, SLATE, TEXT, mix
from store.errors import FileError

DETAIL_HEIGHT = 180


def calendar_rows(session: CareerSession) -> list[Row]:
    career, rows = session.career, list[Row]()
    for number, round_ in enumerate(career.calendar):
        raced = career.results[number] if number < career.round else None
        own = [finish_of(each) for each in raced or () if each.team == session.team_id]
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
    page: Page, area: FRect, circuits: Circuits, names: Sequence[str], lit: int | None = None
) -> None:
    """Draw a tile for each round, with the outline of its circuit."""
    columns = 5 if len(names) <= 10 else 8 if len(names) <= 16 else 10
    for index, (tile, name) in enumerate(tiled(area, names, columns, gap=4, least_rows=2)):
        page.panel(tile, mix(SLATE, ACCENT, 0.55) if index == lit else mix(NIGHT, SLATE, 0.9), 6)
        circuits.draw_outline(page, tile.inflate(-14, -20).move(0, 5), name)
        page.text(str(index + 1), (tile.x + 6, tile.y + 11), 13, bold=True, grows=False)


def _draw_round(session: CareerSession, number: int, page: Page, area: FRect) -> None:
    career, circuits = session.career, session.circuits
    names = [each.circuit for each in career.calendar]
    tiles = FRect(area.x + 6, area.y + 6, area.w - 12, area.h - DETAIL_HEIGHT - 18)
    draw_season(page, tiles, circuits, names, number)
    below = FRect(area.x + 20, tiles.bottom + 8, area.w - 40, DETAIL_HEIGHT - 8)
    track = circuits.track(names[number])
    if number < career.round:
        rows = [placing_row(career, each) for each in career.results[number][: len(POINTS)]]
        under_headings = below.inflate(0, -22).move(0, 11)
        ResultsTable(("DRIVER", "TEAM"), COLUMNS, rows, area=under_headings).draw(page)
    elif isinstance(track, FileError):
        text = f"{track.brief}. A shipped circuit stands in until it is mended."
        page.paragraph(text, below, 17)
    else:
        view = FRect(area.x + 6, tiles.bottom + 6, 290, DETAIL_HEIGHT)
        cards.draw_aerial_view(page, view, track)
        left, room = view.right + 18, below.right - view.right - 18
        page.text(track.title, (left, view.y + 24), 24, bold=True, width=room)
        terms = terms_of(career, track, number)
        page.text(length_of(terms), (left, view.y + 54), 17, ACCENT, width=room)
        text = f"{demands_of(track, terms)} {track.about}"
        page.paragraph(text, (left, view.y + 72, room, view.h - 76), 15)
