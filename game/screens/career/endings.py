"""The end of a year, the end of a team, and the passing of the screen to another player."""

from functools import partial

from pygame import FRect

from game.screens.career import pictures
from game.screens.career.accounts import champions, draw_team
from game.screens.career.move_rows import move_row, rename_row
from game.screens.career.new_team import NewTeam, livery_rows
from game.screens.career.page import PANE, CareerPage
from game.screens.career.rows import FigureRow, money_figure
from game.screens.career.session import CareerSession
from game.screens.career.standings import drivers_table, teams_table, with_teams
from game.screens.garage.panels import draw_bay
from game.screens.results.podium import Podium
from game.screens.results.table import ResultsTable
from game.ui.lists import HeadingRow, section
from game.ui.page import Page
from game.ui.widgets import Row
from race.setup import Entrant
from rules.cars.car import build, livery_of
from rules.season import moves
from rules.season.figures import dollars
from rules.season.state import Standing, Team
from rules.season.suggestions import designs_on_offer
from rules.season.years import winter_money
from sprites.wording import ordinal

OUTLOOK_HEIGHT = 78
TABLE = PANE.inflate(-32, -44).move(0, 12)


def team_settings_rows(session: CareerSession) -> list[Row]:
    """The Office page's rows: the team's name and colours, who runs it, and retiring it."""
    team, rows = session.team, list[Row]()
    if team.fate is None:
        hand_over = moves.HandOver(team.id, player=not team.player)
        label = "Hand it to the AI" if team.player else "Take it back from the AI"
        rows += [
            rename_row(session, "team", team.name),
            *livery_rows(team.livery, lambda livery: session.make(moves.Repaint(team.id, livery))),
            move_row(session, label, hand_over, "It can be taken back here.", ask=team.player),
            retire_row(session),
        ]
    others = [each for each in session.career.active if not each.player and each is not team]
    rows += section("Take over a team", (_take_over(session, each) for each in others))
    return rows or [FigureRow("No team is left to run")]


def retire_row(session: CareerSession) -> FigureRow:
    hint = "The team is disbanded for good. Its points stand, and the championship goes on."
    return move_row(session, "Retire the team", moves.Retire(session.team_id), hint, ask=True)


def _take_over(session: CareerSession, team: Team) -> FigureRow:
    def take_seat() -> None:
        if session.career.players == [team]:
            session.team_id = team.id

    move, pane = moves.HandOver(team.id, player=True), partial(draw_team, team)
    hint = "You, or another player at this screen, run it from now on."
    row = move_row(session, team.name, move, hint, then=take_seat, ask=True, pane=pane)
    row.livery, row.cells = team.livery, [money_figure(team.money)]
    return row


class TeamClosedScreen(CareerPage):
    back_label = "Continue"

    def __init__(self, session: CareerSession, team: Team) -> None:
        super().__init__(session)
        self.pane = partial(draw_team, team)
        self.title = "Bust" if team.fate == "bust" else "Retired"
        self.note = f"{team.name} is disbanded. Its points stand, and its people are on the market."

    def rows(self) -> list[Row]:
        hint = "Take over another team on the Office page, or found one when the year ends."
        return [FigureRow("Continue", self.close, hint, id="continue")]


class NextPlayerScreen(CareerPage):
    back_label = "Continue"

    def rows(self) -> list[Row]:
        self.title, self.note = "Change seats", f"{self.team.name} must choose now."
        hint = "Pass the keys or the pad to its player."
        label, livery = f"Go on as {self.team.name}", self.team.livery
        return [FigureRow(label, self.close, hint, livery=livery, id=f"seat_{self.team.id}")]

    def draw_pane(self, page: Page, area: FRect) -> None:
        bay = area.inflate(-12, -12)
        draw_bay(page, bay)
        pictures.draw_helmet(page, bay.inflate(0, -150).move(0, -44), "driver", self.team.livery)
        at = (bay.centerx, bay.bottom - 66)
        page.text(self.team.name, at, 44, anchor="center", bold=True, width=bay.w - 40)


class SeasonEndScreen(CareerPage):
    back_label = "Headquarters"

    def __init__(self, session: CareerSession) -> None:
        super().__init__(session)
        career = self.career
        year, self._new_teams = career.history[-1], list[NewTeam]()
        self.title = f"The {career.year} season"
        if names := champions(year):
            self.note = f"The champions are {' and '.join(names)}."
        if own := next((row for row in year.teams[1:] if row.id == self.team.id), None):
            self.note = f"{self.note} {own.name} came {ordinal(own.position)}.".strip()
        drivers = with_teams(career, year.drivers)
        teams = [(row, career.teams[row.id]) for row in year.teams]
        self._standings = [
            _table_pane_row("The drivers", drivers_table(drivers, TABLE)),
            _table_pane_row("The constructors", teams_table(career, teams, TABLE)),
        ]
        entrants = [_podium_entrant(row, team) for row, team in drivers[:3] if row.points]
        self._podium = Podium.of_drivers(entrants, career.year)
        self.shell.sound.sting(self._podium.sting([team.player for _, team in drivers]))

    def rows(self) -> list[Row]:
        career = self.career
        hint = "Cars and money carry over, everyone heals, and salaries fall due."
        rows: list[Row] = [FigureRow(f"On to {career.year + 1}", self._roll_over, hint, id="next")]
        for new_team in self._new_teams:
            drop = FigureRow("Do not found it", partial(self._new_teams.remove, new_team))
            rows += [HeadingRow("A new team"), *new_team.rows(), drop]
        full = len(career.active) + len(self._new_teams) >= career.grid_teams
        reason = "The grid is full: a team must retire first" if full else None
        hint = "For you or a friend."
        rows.append(FigureRow("Found a team", self._found, hint, refusal=reason, id="found"))
        rows += [retire_row(self.session)] * (self.team.fate is None)
        return [*rows, HeadingRow("The final standings"), *self._standings]

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._podium.update(dt_s)

    def draw_pane(self, page: Page, area: FRect) -> None:
        if self._new_teams:
            self._new_teams[-1].draw(page, area)
            return
        team, floor = self.team, area.bottom - OUTLOOK_HEIGHT
        self._podium.draw(page, area.centerx, floor)
        if team.fate is None:
            top_up = winter_money(self.career, team)
            funds = team.money - team.owed
            salaries = sum(person.value for person in self.career.employed(team.id))
            sums = (("you have", funds), ("sponsors add", top_up), ("salaries", salaries))
            figures = [(label, dollars(amount)) for label, amount in sums]
            figures.append(("leaves", dollars(funds + top_up - salaries)))
            pictures.draw_figures(page, FRect(area.x, floor, area.w, OUTLOOK_HEIGHT), figures, 4)

    def _found(self) -> None:
        self._new_teams.append(NewTeam(self.shell, self._new_teams, self.career.teams))

    def _roll_over(self) -> None:
        self.session.make(moves.NextYear(tuple(new_team.founder for new_team in self._new_teams)))


def _table_pane_row(label: str, table: ResultsTable) -> FigureRow:
    return FigureRow(label, pane=lambda page, _: table.draw(page))


def _podium_entrant(row: Standing, team: Team) -> Entrant:
    design = team.cars[0].design if team.cars else next(iter(designs_on_offer().values()))
    return Entrant(row.id, row.name, build(design).spec, livery_of(team.livery), None)
