"""The podium and the classification of a charted race."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.input.actions import Action
from game.screens.lapchart.view import ChartView
from game.screens.results.old import ResultsScreen
from game.screens.screen import Screen
from game.ui.menu import Menu
from game.ui.widgets import Button
from race.timing.results import Result
from sprites.palette import MUTED, Colour
from sprites.wording import counted


class ChartResults(ResultsScreen):
    charts_label = "Sheet"

    def __init__(
        self, screen: Screen, board: ChartView, again: Callable[[], None], replay: Path | None
    ) -> None:
        super().__init__(screen, board.chart, (), again, board.open_dice, replay)
        self._board = board
        rows = [
            Button("Race again", again),
            *([Button("Replay", partial(self._play, replay))] if replay else []),
            Button("Continue", self.back),
        ]
        self.menu = Menu(rows, self.shell.sound.menu, -1, (Action.LEFT, Action.RIGHT))

    def _show_charts(self) -> None:
        self._board.open_sheet()

    def _remark(self, own: Result) -> tuple[str, Colour]:
        return f"With {counted(own.pit_stops, 'stop')}" if own.pit_stops else "Non-stop", MUTED
