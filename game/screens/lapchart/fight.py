"""A fight from the chart, driven: two cars, one sector."""

from collections.abc import Sequence

from pygame import FRect

from game.input.actions import Action, Press
from game.screens.lapchart.news import verdict
from game.screens.lapchart.session import ChartSession
from game.screens.lapchart.stints import StintHost
from game.screens.race.host import FinishedRace
from game.screens.race.running_match import ViewOptions
from game.ui.page import WIDTH, Page
from game.ui.widgets import Button, Row
from race.lapchart.duel import fight_stretch_m
from race.match.charted import DrivenFight
from race.match.commands import RunClock
from race.match.saves import UnderWay
from rules.events import Event, Lap, Sector
from rules.lapchart.events import Fought
from sprites.palette import ACCENT, GREEN, MUTED, NIGHT, RED, SLATE, TEXT, WHITE
from sprites.wording import called

COUNTDOWN_S = 3.0
VERDICT_S = 2.0
BANNER = FRect(0, 0, 420, 68)
EDGE = 12
YARD_M = 0.9144


class FightHost(StintHost):
    """A fight that is left or saved before its end goes on from there."""

    options = ViewOptions(banners=False, controls_in_countdown=True)

    def __init__(self, session: ChartSession) -> None:
        chart = session.chart
        self._fight = DrivenFight(chart, session.host.format, session.shell.roster)
        super().__init__(session, self._fight.match, f"Fight on lap {chart.state.lap}")
        self._cars, self._sector = chart.waiting().cars, chart.waiting().sector
        self._from_m, self._line_m = fight_stretch_m(chart)
        self._fought: Fought | None = None
        self._shown_s = 0.0

    def begin(self) -> None:
        if not self._match.turns:
            self.race.get_ready("Fight", COUNTDOWN_S)

    def wants_braking_help(self) -> bool:
        return self.shell.settings.braking_help.applies(self.session.chart.setup)

    def menu_rows(self) -> list[Row]:
        hint = "Back to the pit wall with the verdict."
        return [Button("Let the AI finish it", self._let_ai_finish, hint).known_as("finish")]

    def save(self, under_way: UnderWay, *, auto: bool = False) -> bool:
        self.hand_in(left=False)
        return self.session.save()

    def checkpoint(self, under_way: UnderWay) -> None:
        """A fight is short, and the chart is saved with its verdict."""

    def finish(self, race: FinishedRace) -> None:
        self._let_ai_finish()
        self.hold(self._match, unsaved=False)

    def hand_in(self, *, left: bool) -> None:
        """The chart had the verdict as soon as there was one."""
        if not self._fought:
            self._fight.set_aside()
            self.session.unsaved = True
            self.session.changed()

    def press(self, press: Press) -> bool:
        return bool(self._fought) and Action.PAUSE not in press

    def take_in(self, events: Sequence[Event]) -> Sequence[Event]:
        """A fight is no lap, so it sets no times."""
        if not self._fought:
            self._fight.watch()
        if not self._fought and self._fight.decided:
            self._give_verdict()
        return [event for event in events if not isinstance(event, Lap | Sector)]

    def holds_clock(self, dt_s: float) -> bool:
        if self._fought:
            self.shell.sound.hush()
            self._shown_s += dt_s
        if self._shown_s > VERDICT_S:
            self.switch_to_chart()
        return bool(self._fought)

    def draw(self, page: Page) -> None:
        """The panel of orders has the foot of the window."""
        area = BANNER.move_to(midbottom=(WIDTH / 2, page.window.bottom - EDGE))
        area = area.move_to(top=page.window.top + EDGE) if self._match.turns else area
        if not self._fought:
            self._draw_gap(page, area)
            return
        won = self._cars.index(self._fought.car) in self._match.people
        names = [entrant.driver for entrant in self.session.chart.setup.entrants]
        page.slab(area, GREEN if won else RED)
        words, room = verdict(self._fought, names).upper(), area.w - 56
        page.text(words, area.center, 30, NIGHT, anchor="center", bold=True, width=room)

    def _let_ai_finish(self) -> None:
        if not self._fought:
            self._fight.let_ai_finish()
            self._give_verdict()
        self.switch_to_chart()

    def _give_verdict(self) -> None:
        events = self._fight.end()
        self._match.send(self._match.people[0], RunClock(wheels=2))
        self._fought = next(event for event in events if isinstance(event, Fought))
        self.session.take_driven(self.session.chart, events)

    def _draw_gap(self, page: Page, area: FRect) -> None:
        at_m, inside = self.race.frame.distance_m, area.inflate(-32, 0)
        ahead, behind = (self._match.setup.entrants[car].driver for car in (-at_m).argsort())
        own_ahead = int(at_m.argmax()) in self._match.people
        page.panel(area, NIGHT)
        y, room = area.y + 17, inside.w - 130
        page.text(f"{ahead} ahead of {called(behind)}", (inside.x, y), 17, bold=True, width=room)
        lead, ink = self._length(abs(at_m[0] - at_m[1])), GREEN if own_ahead else RED
        page.text(f"by {lead}", (inside.right, y), 17, ink, anchor="midright", bold=True, width=120)
        goal = f"Fight: first to the end of sector {self._sector + 1} wins"
        page.text(goal, (inside.x, y + 22), 14, MUTED, width=room)
        to_go = f"{self._length(max(self._line_m - at_m.max(), 0))} to go"
        page.text(to_go, (inside.right, y + 22), 14, TEXT, anchor="midright", width=120)
        bar = FRect(inside.x, area.bottom - 13, inside.w, 4)
        page.fill(bar, SLATE)
        for car, metres in enumerate(at_m.tolist()):
            share = min(max((metres - self._from_m) / (self._line_m - self._from_m), 0), 1)
            mark = FRect(0, 0, 7, 12).move_to(center=(bar.x + share * bar.w, bar.centery))
            page.fill(mark, ACCENT if car in self._match.people else WHITE)

    def _length(self, metres: float) -> str:
        return f"{metres:.0f} m" if self.shell.settings.metric else f"{metres / YARD_M:.0f} yd"
