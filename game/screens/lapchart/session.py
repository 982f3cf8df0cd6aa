"""A chart as it is played and recorded in the window. The pit wall and its menus share it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.input.actions import Action
from game.screens.dialogs.question import QuestionDialog
from game.screens.lapchart.autoplay import Autoplay, AutoplayToEnd
from game.screens.lapchart.view import ChartView
from game.screens.race.host import NO_RESTART, FinishedRace, RaceHost
from game.screens.race.running_match import RunningMatch
from game.seeds import fresh_seed
from game.shell import Screen
from game.tracks.ignored_notice import tell_ignored
from game.ui.prompts import Prompt
from race.lapchart.chart import Chart
from race.lapchart.turn_based import ChartGame, Driven, Move, Reply
from race.match.match import Match
from race.match.saves import UnderWay
from race.pits.planning import with_openings
from race.turn_based import GameRecorder
from rules.events import Event
from rules.lapchart.fights import Answer
from sprites.palette import MUTED
from sprites.wording import counted


class ChartSession:
    def __init__(
        self,
        screen: Screen,
        chart: Chart,
        host: RaceHost,
        record: Path | None,
        changed: Callable[[], object],
        reopen: Callable[[Chart], object],
    ) -> None:
        """With no `record`, the replay goes to the library. `reopen` shows a chart in its place."""
        self.screen, self.host, self.shell = screen, host, host.shell
        self.changed, self._reopen = changed, reopen
        self._record, self._game = record, ChartGame(chart)
        with self.shell.recordings.place(f"{ChartGame.name}, {chart.course.title}", record) as path:
            self.recorder = GameRecorder(self._game, path)
        self.view = ChartView(self.shell, chart)
        tell_ignored(chart.course, self.shell.messages)
        if chart.over:
            self.recorder.conclude(chart.summary())
        self.stints: dict[Path, str] = {}
        """The replays of what was driven, with their names."""
        self.autoplay: Autoplay | None = None
        self.reason = ""
        """Why the autoplay has stopped."""
        self._interrupted: Autoplay | None = None
        """An autoplay that a fight has stopped. It goes on if nothing comes of that."""
        self._spared: set[tuple[int, int]] = set()
        self._left_in: Match | None = None
        self.unsaved = self._let_go = False

    @property
    def chart(self) -> Chart:
        return self._game.chart

    @property
    def can_restart(self) -> bool:
        return self.host.format.policy.may_restart(over=self.chart.over)

    @property
    def replay_path(self) -> Path | None:
        return None if self.recorder.trouble else self.recorder.path

    def play(self, move: Move) -> None:
        peaceful = isinstance(move, Reply) and move.answer is not Answer.ATTACK
        if isinstance(move, Reply) and peaceful:
            self._spared.add((move.car, self.chart.waiting().rival_of(move.car)))
        events = self.recorder.apply(move)
        self.unsaved, self.reason = bool(self.view.own), ""
        self.host.checkpoint(self.chart)
        self.view.show(self.chart, events)
        if interrupted := self._interrupted:
            self.autoplay, self._interrupted = interrupted if peaceful else None, None
        if self.autoplay:
            self.autoplay.note(events)
        self.changed()

    def order(self, car: int, **changes: object) -> None:
        """Change some of a car's standing orders."""
        self.chart.give_orders(car, replace(self.chart.choices(car), **changes))

    def play_on(self) -> None:
        self.autoplay = Autoplay(
            self.chart, self.chart.people or [self.view.selected], self._spared
        )

    def play_out(self) -> None:
        for car in self.chart.people:
            self.order(car, crew_calls_stops=True)
        self.autoplay = AutoplayToEnd(self.chart)

    def update(self) -> None:
        if self.autoplay and not self.view.busy:
            if (move := self.autoplay.next_move()) is None:
                self._interrupted = self.autoplay if self.chart.fight else None
                self.halt()
            else:
                self.play(move)
        self.recorder.tell_trouble(self.shell.tell)

    def halt(self) -> None:
        self.view.skip()
        if self.autoplay:
            self.reason, self.autoplay = self.autoplay.reason, None
            self.changed()

    def follow_on(self, driven: RunningMatch, name: str) -> None:
        """The log takes in these driven laps, and their replay is listed under this name."""
        self.view.log += driven.match.events
        self.unsaved = bool(self.view.own) and driven.match.time_s > 0
        self.list_replay(driven, name)

    def list_replay(self, driven: RunningMatch, name: str) -> None:
        if driven.recording and (path := driven.recording.in_library) and path.exists():
            self.stints[path] = name

    def take_stint(self, match: Match, *, left: bool) -> None:
        """Laps have been driven. If the race was `left` there, it is kept in real time."""
        self._left_in = match if left and not match.over else None
        self.take_driven(match.to_chart())

    def take_driven(self, chart: Chart, events: Sequence[Event] = ()) -> None:
        self.play(Driven(chart, events))
        self.view.skip()

    def finish(self) -> None:
        chart, view, self._let_go = self.chart, self.view, True
        outcome, people = chart.outcome(), chart.setup.seats
        stops = sum(result.pit_stops for result in outcome.results if result.index in people)
        remark = f"With {counted(stops, 'stop')}" if stops else "Non-stop", MUTED
        shortcuts = [
            Prompt("Why?", (Action.WHY,), view.open_dice),
            Prompt("Sheet", (Action.AIM,), view.open_sheet),
        ]
        ended = (chart.course, chart.setup, outcome, self.replay_path, people, remark)
        self.host.finish(FinishedRace(self.screen, *ended, self.restart, shortcuts))

    def save(self, under_way: UnderWay | None = None) -> bool:
        saved = self.host.save(under_way or self.chart)
        self.unsaved &= not saved
        return saved

    def let_go(self) -> None:
        """Close it, with nothing kept but its replay."""
        self._let_go = True
        self.shell.close(self.screen)

    def restart(self) -> None:
        course, setup = self.chart.course, self.chart.setup
        if self.host.format.policy.new_dice:
            setup = with_openings(course, replace(setup, seed=fresh_seed()))
        if self._record and not self.chart.over:
            self.recorder.close(whole=False)
            self.recorder.withdraw()
        self.let_go()
        self._reopen(Chart(course, setup))

    def ask_to_restart(self) -> None:
        if not self.can_restart:
            self.shell.messages.add(NO_RESTART)
            return
        text, answers = "The whole race starts again, on the chart.", {"Restart": self.restart}
        self.shell.open(QuestionDialog(self.shell, "Back to the grid?", text, answers, focus=-1))

    def leave(self) -> None:
        """Closing the window loses nothing."""
        if not self._let_go:
            unsaved = self.unsaved or bool(self._left_in and self.view.own)
            self.host.hold(self._left_in or self.chart, unsaved=unsaved)
        self.recorder.stop(self.shell.tell)
        if not (self._record or self.recorder.moves or self.chart.over):
            with suppress(OSError):
                self.recorder.path.unlink()
