"""A round's result, and what it brought and cost each team."""

from functools import partial

from pygame import FRect

from game.screens.career import pictures
from game.screens.career.layout import WARNING
from game.screens.career.page import CareerPage
from game.screens.career.rows import Figure, FigureRow
from game.screens.career.session import CareerSession
from game.ui.lists import HeadingRow
from game.ui.page import Page
from game.ui.widgets import Row
from rules.points import points_for
from rules.season.figures import dollars
from rules.season.standings import constructors
from rules.season.state import Career, News, Placing
from rules.season.workshop import car_value
from sprites.palette import ACCENT, GREEN, MUTED, TEXT
from sprites.wording import ordinal, sentence

FATES = {"retired": "Retired", "destroyed": "Destroyed", "absent": "Did not start"}
NEWS_PITCH = 24


def finish_of(placing: Placing) -> str:
    return ordinal(placing.place) if placing.place else FATES[placing.status]


class RoundReportScreen(CareerPage):
    back_label = "Continue"

    def __init__(
        self, session: CareerSession, before: Career, news: list[News], circuit: str
    ) -> None:
        """`before` is the career as the round began."""
        super().__init__(session)
        self._before, self._news = before, news
        self._result = self.career.results[before.round]
        self.title = f"Round {before.round + 1}: {circuit}"
        self.note = "Any car that is not written off is repaired for nothing."

    def rows(self) -> list[Row]:
        go_on = FigureRow("Continue", self.close, "Move down the result to see any team's day.")
        return [go_on, HeadingRow("The result"), *map(self._row, self._result)]

    def draw_pane(self, page: Page, area: FRect) -> None:
        """Whoever has no team any more is shown the winner's."""
        onlooker = self._before.teams[self.team.id].fate and self._result
        self._draw_day(self._result[0].team if onlooker else self.team.id, page, area)

    def _row(self, placing: Placing) -> FigureRow:
        team, points = self.career.teams[placing.team], points_for(placing.place)
        grid = Figure(f"From {ordinal(placing.grid)}" if placing.grid else "", 76)
        end = Figure(f"+{points}" * bool(points), 88, ACCENT)
        return FigureRow(
            self.career.person(placing.driver).name,
            hint=team.name,
            cells=[grid, end if placing.place else Figure(finish_of(placing), 88, WARNING)],
            livery=team.livery,
            rank=str(placing.place or "-"),
            colour=ACCENT if team.player else TEXT,
            pane=partial(self._draw_day, team.id),
        )

    def _draw_day(self, number: int, page: Page, area: FRect) -> None:
        was, team = self._before.teams[number], self.career.teams[number]
        place = next((row.position for row in constructors(self.career) if row.id == number), 0)
        pictures.draw_title(page, area, team.name, f"{ordinal(place)} of the teams" * bool(place))
        own = {each.driver: each for each in self._result if each.team == number}
        cars = [
            (f"{finish_of(own[each.driver])}: {self.career.person(each.driver).name}", car.design)
            for each in was.entries
            if (car := was.car(each.car))
        ]
        bays = FRect(area.x + 6, area.y + 52, area.w - 12, 196)
        if cars:
            pictures.draw_fleet(page, bays, cars, team.livery)
        else:
            page.text("It did not enter this round", bays.center, 18, MUTED, anchor="center")
        booked = team.ledger[len(was.ledger) :]
        fines = team.owed - was.owed - sum(line.amount for line in booked if line.kind == "fine")
        lost = sum(car_value(self.career, car.design) for car in was.cars if not team.car(car.id))
        figures = [
            ("points", str(sum(points_for(each.place) for each in own.values()))),
            ("prize money", dollars(sum(line.amount for line in booked if line.kind == "prize"))),
            ("fines", dollars(fines)),
            ("cars lost", dollars(lost)),
        ]
        pictures.draw_figures(
            page, FRect(area.x + 10, bays.bottom + 8, area.w - 20, 70), figures, 4
        )
        below = FRect(area.x + 20, bays.bottom + 88, area.w - 40, area.bottom - bays.bottom - 96)
        self._draw_news(page, below, [each for each in self._news if each.team == number])

    def _draw_news(self, page: Page, area: FRect, news: list[News]) -> None:
        lines = [
            (sentence(each.text), GREEN if each.topic in ("race", "staff", "title") else WARNING)
            for each in news
        ] or [("No car was lost, and nobody was hurt.", MUTED)]
        for row, (text, colour) in enumerate(lines[: int(area.h // NEWS_PITCH)]):
            page.text(text, (area.x, area.y + (row + 0.5) * NEWS_PITCH), 16, colour, width=area.w)
