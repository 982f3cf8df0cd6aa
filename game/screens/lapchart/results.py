"""The podium and the classification of a charted race."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.input.actions import Action
from game.screens.kit.menu import Menu
from game.screens.kit.page import Page
from game.screens.kit.widgets import Button
from game.screens.lapchart.board import Board
from game.screens.results import SUMMARY, Results, came, draw_party_summary, verdict
from game.screens.screen import Screen
from sprites.palette import MUTED, SLATE
from sprites.wording import capitalised, counted


class ChartResults(Results):
    charts_label = "Sheet"

    def __init__(
        self, screen: Screen, board: Board, again: Callable[[], None], replay: Path | None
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

    def _draw_summary(self, page: Page) -> None:
        winner, own = self.results[0], list(filter(self._is_seat, self.results))
        if len(own) > 1:
            headline = f"{winner.driver} wins" if winner.time else "Nobody finished"
            draw_party_summary(page, headline, [(each.driver, came(each)) for each in own])
        elif own:
            page.panel(SUMMARY, (*SLATE, 158))
            stops = f"with {counted(own[0].pit_stops, 'stop')}" if own[0].pit_stops else "non-stop"
            detail = capitalised(own[0].reason or stops)
            x, room = SUMMARY.centerx, SUMMARY.w - 32
            page.text(
                verdict(own[0]), (x, SUMMARY.y + 36), 30, anchor="center", bold=True, width=room
            )
            page.text(detail, (x, SUMMARY.y + 76), 19, MUTED, anchor="center", width=room)
        else:
            super()._draw_summary(page)
