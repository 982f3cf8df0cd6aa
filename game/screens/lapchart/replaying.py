"""A recorded chart, a lap or a fight at a time."""

from functools import partial

from game.input.actions import Action, Press
from game.screens.lapchart import view
from game.screens.lapchart.advice import Advice, draw_advice
from game.screens.lapchart.sheet import export
from game.screens.screen import MenuScreen
from game.screens.settings.tabletop import TabletopSettings
from game.shell import Shell
from game.ui.menu import Menu
from game.ui.page import Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button, Choice
from race.lapchart.files import ChartReplay
from race.replay.reader import read_note
from race.replay.turns import TurnReplay
from store.errors import FileError

ABOUT = Advice(
    "A step is a lap, a fight or an answer. Laps and fights that were driven are one step here, "
    "and have replays of their own in the library."
)


class ChartReplaying(MenuScreen):
    has_world = True

    def __init__(self, shell: Shell, replay: TurnReplay) -> None:
        """Raises `FileError`."""
        super().__init__(shell)
        self.replay, self.move, self.playing = replay, replay.first, True
        self._steps, self._habits = ChartReplay(replay), TabletopSettings(shell)
        self.board = view.ChartView(shell, self._steps.chart_at(self.move))
        self._play = Button("Pause", self._toggle)
        step = Choice(
            "Step",
            lambda: range(replay.first, replay.last + 1),
            lambda: self.move,
            self.seek,
            show=lambda move: f"{move} of {replay.last}",
        )
        rows = [
            self._play,
            step,
            Button("To the start", partial(self.seek, replay.first)),
            Button("To the end", partial(self.seek, replay.last)),
            self._habits.speed_row(),
            Button("Export the sheet", lambda: export(shell, self.board.chart)),
            Button("Leave replay", self.back),
        ]
        self.menu = Menu(rows, shell.sound.menu)

    def seek(self, move: int) -> None:
        self.playing = False
        self._go_to(move)
        self.board.skip()

    def seek_turn(self, lap: float) -> None:
        """To its start, or to the end of the race if it has no such lap."""
        replay = self.replay
        moves = range(replay.first + 1, replay.last + 1)
        laps = ((move, read_note(replay.file, replay.span_at(move - 1).note)) for move in moves)
        self.seek(next((move - 1 for move, note in laps if note.seconds >= lap), replay.last))

    def press(self, press: Press) -> None:
        if not self.board.press(press):
            super().press(press | {Action.BACK} if Action.PAUSE in press else press)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self.board.update(dt_s * self._habits.rate)
        self.playing &= self.move < self.replay.last
        if self.playing and not self.board.busy:
            self._go_to(self.move + 1)
        self._play.label = "Pause" if self.playing else "Play"

    def draw_world(self) -> None:
        """There is only the background."""

    def draw(self, page: Page) -> None:
        self.menu.draw(page, view.FIRST_ROW, view.ROW_PITCH)
        self.board.draw(page, "Replay")
        draw_advice(page, view.ADVICE, ABOUT)
        prompts = [*self.prompts(), *self.board.prompts()]
        draw_prompts(page, prompts, view.TITLE.x, view.PROMPTS_Y)

    def draw_still(self, page: Page) -> None:
        self.draw(page)

    def _toggle(self) -> None:
        if not self.playing and self.move == self.replay.last:
            self.seek(self.replay.first)
        self.playing = not self.playing

    def _go_to(self, move: int) -> None:
        try:
            chart = self._steps.chart_at(move)
            events = self._steps.events_at(move) if move > self.replay.first else []
        except FileError as error:
            self.playing = False
            self.shell.tell(error.brief)
            return
        if move != self.move + 1:
            lit, self.board = self.board.lit, view.ChartView(self.shell, chart)
            self.board.light(lit)
        self.move = move
        self.board.show(chart, events)
