"""The pit wall: a chart is played and recorded here, and what is driven of it lies on top."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.input.actions import DIRECTIONS, Action, Press
from game.screens.dialogs.question import QuestionDialog
from game.screens.dialogs.tips import Tip, TipBox
from game.screens.lapchart import view
from game.screens.lapchart.advice import Advice, draw_advice
from game.screens.lapchart.autoplay import Autoplay, AutoplayToEnd
from game.screens.lapchart.choices_menu import ChoicesMenu
from game.screens.lapchart.duel import Duel
from game.screens.lapchart.gauges import draw_rivals
from game.screens.lapchart.hosts import OCCASION, Host
from game.screens.lapchart.menus import PitWallMenu
from game.screens.lapchart.stints import charted, stint
from game.screens.lapchart.tips import tips_for
from game.screens.race.showing import NO_RESTART
from game.screens.screen import Screen
from game.screens.settings.tabletop import TabletopSettings
from game.seeds import fresh_seed
from game.shell import Shell
from game.tracks.ignored_notice import tell_ignored
from game.ui.menu import Menu
from game.ui.page import Hotspot, Page
from game.ui.prompts import Prompt, draw_prompts
from race.lapchart.chart import Chart
from race.lapchart.duel import set_aside
from race.lapchart.to_race import to_race
from race.lapchart.turn_based import ChartGame, Driven, Move, Reply
from race.pits.planning import with_openings
from race.race import Race
from race.turn_based import GameRecorder
from rules.events import Event
from rules.lapchart.fights import Answer

RUNNING = Advice("Playing on. Stop at any lap to change your orders.")


class PitWallScreen(Screen):
    has_world = True

    def __init__(self, shell: Shell, chart: Chart, host: Host, record: Path | None = None) -> None:
        """With no `record`, the replay goes to the library."""
        super().__init__(shell)
        self.host, self._record, self._contest = host, record, ChartGame(chart)
        with shell.recordings.place(f"{OCCASION}, {chart.course.title}", record) as path:
            self.recorder = GameRecorder(self._contest, path)
        self.board = view.ChartView(shell, chart)
        tell_ignored(chart.course, shell.messages)
        if chart.over:
            self.recorder.conclude(chart.summary())
        self.stretches: dict[Path, str] = {}
        """The replays of what was driven, with their names."""
        self.reason = ""
        """Why playing on has stopped."""
        self.running: Autoplay | None = None
        self._interrupted: Autoplay | None = None
        """By a fight. It goes on if nothing comes of that."""
        self.habits = TabletopSettings(shell)
        self._coach, self._spared = TipBox(self.habits), set[tuple[int, int]]()
        self._left_in: Race | None = None
        self.unsaved = self._let_go = self._trouble_told = False
        self.lay_desk()

    @property
    def chart(self) -> Chart:
        return self._contest.chart

    @property
    def menu(self) -> Menu:
        return self.desk.menu

    @property
    def replay_path(self) -> Path | None:
        return None if self.recorder.trouble else self.recorder.path

    def play(self, move: Move) -> None:
        peaceful = isinstance(move, Reply) and move.answer is not Answer.ATTACK
        if isinstance(move, Reply) and peaceful:
            self._spared.add((move.car, self.chart.waiting().rival_of(move.car)))
        events = self.recorder.play(move)
        self.unsaved, self.reason = bool(self.board.own), ""
        self.host.checkpoint(self.chart)
        self.board.show(self.chart, events)
        if interrupted := self._interrupted:
            self.running, self._interrupted = interrupted if peaceful else None, None
        if self.running:
            self.running.note(events)
        self.lay_desk()

    def play_on(self) -> None:
        self.running = Autoplay(self.chart, self.chart.people or [self.board.lit], self._spared)

    def play_out(self) -> None:
        self.running = AutoplayToEnd(self.chart)

    def drive(self, *, by_orders: bool = False) -> None:
        self.lay_desk()
        self.shell.open(
            stint(self, to_race(self.chart, roster=self.shell.roster), by_orders=by_orders)
        )

    def drive_fight(self, *, by_orders: bool = False) -> None:
        self.shell.open(Duel(self, by_orders=by_orders))

    def take_in(self, race: Race, events: Sequence[Event], *, left: bool) -> None:
        """Laps have been driven. If the race was `left` there, it is kept in real time."""
        self._left_in = race if left and not race.over else None
        self.play(Driven(charted(race, events)))
        self.board.log += events
        self.board.skip()

    def take_verdict(self, events: Sequence[Event]) -> None:
        self.play(Driven(self.chart, events))
        self.board.skip()

    def set_fight_aside(self, race: Race) -> None:
        set_aside(self.chart, race)
        self.unsaved = True
        self.lay_desk()

    def keep_replay(self, path: Path | None, name: str) -> None:
        if path and path.exists():
            self.stretches[path] = name

    def finish(self) -> None:
        self.host.finish(self)

    def save(self, under_way: Race | Chart | None = None) -> bool:
        saved = self.host.save(under_way or self.chart)
        self.unsaved &= not saved
        return saved

    def let_go(self) -> None:
        """Close it, with nothing kept but its replay."""
        self._let_go = True
        self.shell.close(self)

    def restart(self) -> None:
        """A race of its own has new dice."""
        course, setup = self.chart.course, self.chart.setup
        if not self.host.keeps:
            setup = with_openings(course, replace(setup, seed=fresh_seed()))
        if self._record and not self.chart.over:
            self.recorder.close(whole=False)
            self.recorder.withdraw()
        self.let_go()
        self.shell.open(PitWallScreen(self.shell, Chart(course, setup), self.host, self._record))

    def ask_to_restart(self) -> None:
        if self.host.strict:
            self.shell.messages.add(NO_RESTART)
            return
        text, answers = "The whole race starts again, on the chart.", {"Restart": self.restart}
        self.shell.open(QuestionDialog(self.shell, "Back to the grid?", text, answers, focus=-1))

    def leave(self) -> None:
        """Closing the window loses nothing."""
        if not self._let_go:
            unsaved = self.unsaved or bool(self._left_in and self.board.own)
            self.host.hold(self._left_in or self.chart, unsaved=unsaved)
        self.recorder.close(whole=False)  # One that reached its end is closed already.
        if self.recorder.whereabouts:
            self.shell.tell(self.recorder.whereabouts)
        if not (self._record or self.recorder.moves or self.chart.over):
            with suppress(OSError):
                self.recorder.path.unlink()

    def press(self, press: Press) -> None:
        if self.running or self.board.busy:
            self._halt()
        elif self.board.press(press):
            return
        elif Action.BACK in press and self.desk.nested:
            self.desk.open()
        elif press & {Action.CONFIRM, *DIRECTIONS}:
            self.menu.press(press)
        elif press & {Action.BACK, Action.PAUSE}:
            self.open_menu()
        elif Action.SAVE in press:
            self.save()

    def update(self, dt_s: float) -> None:
        self.menu.update(dt_s)
        self.board.update(dt_s * self.habits.rate * (self.running.rate if self.running else 1))
        if self.running and not self.board.busy:
            if (move := self.running.next_move()) is None:
                self._interrupted = self.running if self.chart.fight else None
                self._halt()
            else:
                self.play(move)
        self._coach.consider(() if self.running or self.board.busy else self._lessons)
        if self.recorder.message and not self._trouble_told:
            self._trouble_told = True
            self.shell.tell(self.recorder.message)

    def draw_world(self) -> None:
        """There is only the background."""

    def draw(self, page: Page) -> None:
        self.menu.draw(page, view.FIRST_ROW, view.ROW_PITCH)
        self.board.draw(page, self._title(), self._coach.lesson)
        if (fight := self.chart.fight) and not (self.running or self.board.busy):
            draw_rivals(page, view.RIVALS, self.chart, fight)
        if self._coach.lesson:
            page.spot(view.NEWS, Hotspot(click=self._coach.dismiss))
        draw_advice(page, view.ADVICE, RUNNING if self.running else self.desk.advice())
        if self.running or self.board.busy:
            prompts = [Prompt("Stop" if self.running else "Skip", (Action.CONFIRM,))]
            draw_prompts(page, prompts, view.TITLE.x, view.PROMPTS_Y)
            page.spot(page.window, Hotspot(click=self._halt))
            return
        back = Prompt("Back", (Action.BACK,), self.desk.open)
        way_out = back if self.desk.nested else Prompt("Menu", (Action.PAUSE,), self.open_menu)
        prompts = [*self.menu.prompts(), *self.board.prompts(), way_out]
        draw_prompts(page, prompts, view.TITLE.x, view.PROMPTS_Y)

    def open_menu(self) -> None:
        self.shell.open(PitWallMenu(self))

    def lay_desk(self) -> None:
        chart, self.desk = self.chart, ChoicesMenu(self)
        self._lessons: list[Tip] = []
        if (car := self.desk.car) is None or chart.over:
            return
        if len(chart.setup.seats) > 1:
            self.board.light(car)
        self._lessons = tips_for(chart, car)

    def _halt(self) -> None:
        self.board.skip()
        if self.running:
            self.reason, self.running = self.running.reason, None
            self.lay_desk()

    def _title(self) -> str:
        car, chart = self.desk.car, self.chart
        if car is None or chart.over or len(chart.setup.seats) < 2:
            return "Pit wall"
        return f"{chart.setup.entrants[car].driver} to choose"
