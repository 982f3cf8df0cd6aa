"""The charts of a race, a tab for each."""

from functools import partial

import pygame
from pygame import FRect

from game.input.actions import Action, Press
from game.input.signals import Control, Pad
from game.screens.kit.page import MARGIN, WIDTH, Page, Spot
from game.screens.kit.prompts import FOOTER_Y
from game.screens.replays.field_charts import FieldChart, LapTimes, Positions
from game.screens.replays.toolbar import (
    Command,
    Tool,
    bar_width,
    draw_tools,
    for_control,
    for_press,
)
from game.screens.replays.traces import Traces
from game.screens.screen import Screen
from game.shell import Shell
from race.replay.playback import Replay
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT

TITLES = ("Positions", "Lap times", "Speed")
TAB = FRect(WIDTH - MARGIN - 160 * len(TITLES), 58, 160, 36)


class Charts(Screen):
    def __init__(self, shell: Shell, replay: Replay, car: int) -> None:
        super().__init__(shell)
        self._title = replay.head.title
        self.tabs = (Positions(replay, car), LapTimes(replay, car), Traces(shell, replay, car))
        self.tab = 0

    def capture(self, control: Control) -> bool:
        if command := for_control(self._tools(), control):
            command.act()
        return command is not None

    def press(self, press: Press) -> None:
        if command := for_press(self._tools(), press):
            command.act()

    def update(self, dt_s: float) -> None:
        self.tabs[-1].menu.update(dt_s)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, NIGHT)
        page.heading("Charts")
        page.text(self._title, (MARGIN + 210, 82), 20, MUTED, width=TAB.x - MARGIN - 230)
        self.tabs[self.tab].draw(page)
        for index, title in enumerate(TITLES):
            area, lit = TAB.move(index * TAB.w, 0), index == self.tab
            page.slab(area, ACCENT if lit else SLATE)
            page.text(title, area.center, 18, NIGHT if lit else TEXT, anchor="center", bold=True)
            page.spot(area, Spot(click=partial(self._show, index)))
        tools = self._tools()
        draw_tools(page, tools, FRect(MARGIN, FOOTER_Y - 18, bar_width(page, tools), 36))

    def _show(self, tab: int) -> None:
        """The same driver stays lit."""
        before, self.tab = self.tabs[self.tab], tab % len(self.tabs)
        if isinstance(before, FieldChart):
            self.tabs[0].car = self.tabs[1].car = before.car
        self.shell.sound.menu("move")

    def _move(self, action: Action) -> None:
        chart, step = self.tabs[self.tab], -1 if action in (Action.UP, Action.LEFT) else 1
        if isinstance(chart, Traces) and chart.chosen:
            chart.menu.press(frozenset({action}))
        elif action in (Action.LEFT, Action.RIGHT):
            self._show(self.tab + step)
        elif isinstance(chart, FieldChart):
            chart.choose(step)

    def _tools(self) -> list[Tool]:
        def pair(*actions: Action) -> list[Command]:
            return [Command(each, each, partial(self._move, each)) for each in actions]

        choosing = isinstance(self.tabs[self.tab], Traces)
        previous = Command(pygame.KSCAN_Q, Pad.LEFT_SHOULDER, partial(self._show, self.tab - 1))
        following = Command(pygame.KSCAN_TAB, Pad.RIGHT_SHOULDER, partial(self._show, self.tab + 1))
        return [
            Tool("Next chart", [following]),
            Tool("Move" if choosing else "Driver", pair(Action.UP, Action.DOWN)),
            Tool("Change" if choosing else "", pair(Action.LEFT, Action.RIGHT)),
            Tool("Back", [Command(Action.BACK, Action.BACK, self.back)]),
            Tool("", [previous]),
        ]
