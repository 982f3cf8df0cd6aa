"""A career's pages, and what leads from each step of it to the next."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.input.actions import Action, Press
from game.input.signals import Control
from game.screens.career import accounts, calendar, standings
from game.screens.career.cars import garage_rows
from game.screens.career.endings import NextPlayerScreen, TeamClosedScreen, team_settings_rows
from game.screens.career.headquarters import (
    HubPage,
    draw_headquarters,
    headquarters_rows,
    waiting_screen,
)
from game.screens.career.market import market_rows
from game.screens.career.page import STRIP, TITLE_WIDTH, CareerPage
from game.screens.career.rows import FigureRow, draw_colours
from game.screens.career.session import CareerSession
from game.screens.career.staff import staff_rows
from game.screens.dialogs.question import ask_to_leave_unsaved
from game.screens.garage import panels
from game.screens.garage.panels import HEADING_Y
from game.screens.garage.workshop import page_turn
from game.shell import Shell
from game.ui.page import MARGIN, Hotspot, Page
from game.ui.prompts import Prompt
from game.ui.widgets import Row
from race.season.files import CareerSlot
from race.season.simulation import advance
from rules.season.play import turn
from rules.season.state import Career
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT, mix

SWEEP_S = 1.2
SWEEP_WIDTH = 160


class CareerScreen(CareerPage):
    def __init__(self, shell: Shell, slot: CareerSlot, career: Career) -> None:
        super().__init__(CareerSession(shell, slot, career, self._return_to_hub))
        self.pages: dict[HubPage, Callable[[CareerSession], list[Row]]] = {
            HubPage.HQ: partial(headquarters_rows, turn_to=self.turn_to),
            HubPage.GARAGE: garage_rows,
            HubPage.STAFF: staff_rows,
            HubPage.MARKET: market_rows,
            HubPage.CALENDAR: calendar.calendar_rows,
            HubPage.DRIVERS: standings.driver_rows,
            HubPage.TEAMS: standings.team_rows,
            HubPage.LEDGER: accounts.ledger_rows,
            HubPage.RECORDS: accounts.record_rows,
            HubPage.OFFICE: team_settings_rows,
        }
        self.page = HubPage.HQ
        self._turn_passed, self._busy_s = True, 0.0
        self._running = {team.id for team in career.players}
        self._seated = None if len(career.players) > 1 else self.session.team_id
        """The team whose player was last called to the screen."""

    def rows(self) -> list[Row]:
        self.back_label = "Leave" if self.page == HubPage.HQ else HubPage.HQ
        return self.pages[self.page](self.session)

    def turn_to(self, page: HubPage) -> None:
        self.page = page
        self.start_at_the_top()
        if page == HubPage.CALENDAR:
            self.menu.show(self.menu.rows, self.career.round)

    def capture(self, control: Control) -> bool:
        if step := page_turn(self.shell, control):
            self._turn(step)
        return bool(step)

    def press(self, press: Press) -> None:
        if not self.session.job:
            self._open_next_step()
        if self.busy or self.shell.stack[-1] is not self:
            return
        if press & {Action.LEFT, Action.RIGHT} and not self.menu.row.adjustable:
            self._turn(-1 if Action.LEFT in press else 1)
        else:
            super().press(press)

    def back(self) -> None:
        if self.page != HubPage.HQ:
            self.shell.sound.menu("back")
            self.turn_to(HubPage.HQ)
            return
        if not self.session.saved:
            self.session.save()
        if self.session.saved:
            super().back()
        else:
            ask_to_leave_unsaved(self, "career")

    def leave(self) -> None:
        self.session.close()

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._busy_s += dt_s
        if self.session.finish_job():
            self.stale = True
        if not self.session.job and self.shell.stack[-1] is self:
            self._open_next_step()

    def draw_pane(self, page: Page, area: FRect) -> None:
        if self.page == HubPage.HQ:
            draw_headquarters(self.session, page, area)
        else:
            accounts.draw_team(self.team, page, area)

    def draw(self, page: Page) -> None:
        super().draw(page)
        if self.busy:
            page.spots.clear()

    def draw_heading(self, page: Page) -> None:
        draw_colours(page, FRect(MARGIN, HEADING_Y - 17, 48, 34), self.team.livery)
        at = (MARGIN + 62, HEADING_Y)
        page.text(self.team.name.upper(), at, 36, bold=True, width=TITLE_WIDTH)
        width = STRIP.w / len(self.pages)
        for index, title in enumerate(self.pages):
            tab, lit = STRIP.move_to(x=STRIP.x + index * width, width=width + 2), title == self.page
            page.slab(tab, TEXT if lit else SLATE, 1 if lit else 0.5)
            ink = NIGHT if lit else mix(MUTED, TEXT, 0.4)
            room = width - 16
            page.text(title.upper(), tab.center, 16, ink, anchor="center", bold=True, width=room)
            page.spot(tab, Hotspot(partial(self.turn_to, title), wheel=lambda n: self._turn(-n)))

    def draw_help(self, page: Page, row: FigureRow) -> None:
        if not (job := self.session.job):
            super().draw_help(page, row)
            return
        panels.draw_help(page, f"{job.label}…")
        track = panels.HELP_LINE.move_to(height=3, top=panels.HELP_LINE.bottom)
        left = track.x + (track.w - SWEEP_WIDTH) * (self._busy_s / SWEEP_S % 1)
        page.fill(track, SLATE)
        page.fill(track.move_to(x=left, width=SWEEP_WIDTH), ACCENT)

    def prompts(self) -> list[Prompt]:
        pages = Prompt("Page", (Action.LEFT, Action.RIGHT), partial(self._turn, 1))
        return [*[pages] * (not self.menu.row.adjustable), *super().prompts()]

    @property
    def busy(self) -> bool:
        return self._turn_passed or self.session.job is not None

    def _turn(self, step: int) -> None:
        titles = list(self.pages)
        self.shell.sound.menu("move")
        self.turn_to(titles[(titles.index(self.page) + step) % len(titles)])

    def _return_to_hub(self) -> None:
        self.shell.uncover(self)
        self._turn_passed = self.stale = True

    def _open_next_step(self) -> None:
        """Open the next screen that the career calls for. It runs again as each is closed."""
        session, career, team = self.session, self.career, turn(self.career).team
        self._running |= {each.id for each in career.players}
        if gone := [career.teams[n] for n in self._running if career.teams[n].fate]:
            self._running.remove(gone[0].id)
            self.shell.open(TeamClosedScreen(session, gone[0]))
        elif team and not team.player:
            work = partial(advance, load=session.circuits.course)
            session.start_job("The other teams are at work", work)
        elif team and team.id != self._seated:
            session.team_id = self._seated = team.id
            session.notice, self._turn_passed = "", True
            self.turn_to(HubPage.HQ)
            if len(career.players) > 1:
                self.shell.open(NextPlayerScreen(session))
        elif self._turn_passed:
            self._turn_passed = False
            if career.phase != "planning" or self.page == HubPage.HQ:
                self.turn_to(HubPage.HQ)
            if screen := waiting_screen(session):
                self.shell.open(screen)
