"""The charts of a race, a tab for each."""

from functools import partial

import pygame

from game.input.actions import Action, Press
from game.input.signals import Control, Pad
from game.screens.replays.field_charts import FieldChart, LapTimesChart, PositionsChart
from game.screens.replays.speed_traces import SpeedTraces
from game.shell import Screen, Shell
from game.ui.page import MARGIN, Page
from game.ui.prompts import Prompt, Shortcut, draw_prompts, for_control, for_press
from game.ui.widgets import draw_tabs
from race.replay.playback import Replay
from sprites.palette import MUTED, NIGHT

TITLES = ("Positions", "Lap times", "Speed")
TITLE_WIDTH = 442
PREVIOUS_TAB = Shortcut(pygame.KSCAN_Q, Pad.LEFT_SHOULDER)
NEXT_TAB = Shortcut(pygame.KSCAN_TAB, Pad.RIGHT_SHOULDER)


class ChartsScreen(Screen):
    def __init__(self, shell: Shell, replay: Replay, car: int | None = None) -> None:
        """With no `car`, the charts begin on the player's, or else the winner's."""
        super().__init__(shell)
        if car is None:
            car = (replay.setup.seats or [replay.results()[0].index])[0]
        self._title = replay.head.title
        self.tabs = (
            PositionsChart(replay, car),
            LapTimesChart(replay, car),
            SpeedTraces(shell, replay, car),
        )
        self.tab = 0

    def capture(self, control: Control) -> bool:
        if command := for_control(self._tools(), control):
            command.run()
        return command is not None

    def press(self, press: Press) -> None:
        if command := for_press(self._tools(), press):
            command.run()

    def update(self, dt_s: float) -> None:
        self.tabs[-1].menu.update(dt_s)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, NIGHT)
        page.heading("Charts")
        page.text(self._title, (MARGIN + 210, 82), 20, MUTED, width=TITLE_WIDTH)
        self.tabs[self.tab].draw(page)
        draw_tabs(page, TITLES, self.tab, self._show)
        draw_prompts(page, self._tools())

    def _show(self, tab: int) -> None:
        """The same driver stays lit."""
        before, self.tab = self.tabs[self.tab], tab % len(self.tabs)
        if isinstance(before, FieldChart):
            self.tabs[0].car = self.tabs[1].car = before.car
        self.shell.sound.menu("move")

    def _move(self, actions: tuple[Action, Action], step: int) -> None:
        chart = self.tabs[self.tab]
        if isinstance(chart, SpeedTraces) and chart.chosen:
            chart.menu.press(frozenset({actions[step > 0]}))
        elif Action.LEFT in actions:
            self._show(self.tab + step)
        elif isinstance(chart, FieldChart):
            chart.choose(step)

    def _tools(self) -> list[Prompt]:
        def pair(label: str, actions: tuple[Action, Action]) -> Prompt:
            return Prompt(label, actions, step=partial(self._move, actions))

        choosing = isinstance(self.tabs[self.tab], SpeedTraces)
        return [
            Prompt("Next chart", (NEXT_TAB,), partial(self._show, self.tab + 1)),
            Prompt("", (PREVIOUS_TAB,), partial(self._show, self.tab - 1)),
            pair("Move" if choosing else "Driver", (Action.UP, Action.DOWN)),
            pair("Change" if choosing else "", (Action.LEFT, Action.RIGHT)),
            Prompt("Back", (Action.BACK,), self.back),
        ]
