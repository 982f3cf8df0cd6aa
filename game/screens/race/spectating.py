"""The view of a race that nobody here drives in: a broadcast."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.input.actions import Action
from game.input.signals import Pad
from game.screens.race.driving import wheel_rows
from game.screens.race.running_match import RunningMatch
from game.screens.race.view import MatchView
from game.screens.spectating.controls import SPEED_KEYS, WHY, SpectatorControls
from game.ui.page import WIDTH, Page
from game.ui.prompts import Prompt, Shortcut, draw_prompt_bar
from game.ui.widgets import Row
from race.broadcast.playhead import next_speed
from rules.events import Event
from sprites.broadcast.coverage import Broadcast

SPEEDS = (1, 2, 4, 8)
BAR_HEIGHT = 44
DRIVE = Shortcut(pygame.KSCAN_T, Pad.X)


class SpectatorView(MatchView):
    controls: SpectatorControls

    def __init__(self, race: RunningMatch) -> None:
        super().__init__(race)
        course, setup = self.match.course, self.match.setup
        self.broadcast = Broadcast(self.shell.canvas, course, setup, race.world, race.frame)
        self.controls = SpectatorControls(self.shell, self.broadcast, self._prompts)
        self.camera, self.frozen = self.broadcast.camera, False
        self._fresh: Sequence[Event] = ()
        if not self.match.official:
            self.broadcast.follow(race.followed)

    def take_in(self, events: Sequence[Event]) -> None:
        self._fresh = events

    def run_clock(self, dt_s: float) -> None:
        """The race waits while a crash is shown again, so nothing is missed."""
        race, broadcast, shell = self.race, self.broadcast, self.shell
        if self.frozen:
            return
        if broadcast.replaying:
            events, stands = broadcast.replay_on(dt_s), race.world.painter.stands
            shell.sound.race(broadcast.frame, events, self.match.setup, self.ears(), dt_s, stands)
        else:
            super().run_clock(dt_s * race.speed)

    def update(self, dt_s: float) -> None:
        broadcast = self.broadcast
        self.controls.update(dt_s)
        broadcast.camera.rate, self.lingers = self.race.speed, self.frozen or broadcast.replaying
        if not self.lingers:
            broadcast.take_in(self.race.frame, self._fresh, dt_s)
        self._fresh, self.race.followed = (), broadcast.subject.car
        broadcast.aim()

    def menu_rows(self) -> list[Row]:
        return wheel_rows(self.race, self.race.followed)

    def draw_world(self) -> None:
        self.broadcast.draw_world()

    def draw(self, page: Page) -> None:
        self.race.countdown.draw(page, page.window.top + self.car_px().imag / page.scale)
        shown = self.controls.active or self.frozen
        self.broadcast.graphics.caption_raised = BAR_HEIGHT + 4 if shown else 20
        self.controls.draw(page)
        if shown:
            draw_prompt_bar(page, self._prompts(), WIDTH / 2, page.window.bottom - 32)

    def _prompts(self) -> list[Prompt]:
        race, label, act = self.race, "Play" if self.frozen else "Pause", self._toggle_frozen
        if self.broadcast.replaying and not self.frozen:
            label, act = "Skip", self.broadcast.end_replay
        elif self.match.settled and not self.frozen:
            label, act = "Results", race.hurry
        return [
            Prompt(label, (Action.CONFIRM,), act, widest="Results"),
            Prompt(f"Speed {race.speed:g}\N{MULTIPLICATION SIGN}", SPEED_KEYS, step=self._shift),
            *self.controls.camera_tools(),
            Prompt("Drive", (DRIVE,), lambda: race.take_wheel(race.followed)),
            Prompt("Why?", (WHY,), partial(race.ask, Action.WHY)),
            Prompt("Menu", (Action.PAUSE,), partial(race.ask, Action.PAUSE)),
            Prompt("", (Action.LEFT, Action.RIGHT), step=self.controls.follow_next),
        ]

    def _toggle_frozen(self) -> None:
        self.frozen = not self.frozen
        self.shell.sound.hush()

    def _shift(self, step: int) -> None:
        self.race.speed = next_speed(self.race.speed, step, SPEEDS)
        self.broadcast.end_replay()
