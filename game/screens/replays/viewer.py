"""Plays a real-time replay."""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame
from pygame import FRect

from game.input.actions import Action, Press
from game.input.signals import Control, Pad
from game.screens.replays.menu import ReplayMenu
from game.screens.replays.timeline import Timeline
from game.screens.results.why_log import WhyScreen
from game.screens.screen import Screen
from game.screens.spectating.controls import SPEED_KEYS, WHY, SpectatorControls
from game.shell import Shell
from game.ui.page import WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, Shortcut, draw_toolbar
from race.broadcast.replay_story import ReplayStory
from race.replay.playback import Replay
from race.weather import sky_of
from sprites.broadcast.replay_view import ReplayView
from sprites.palette import ACCENT, MUTED, NIGHT
from sprites.wording import lap_time
from store.errors import FileError

BAR = FRect(16, 0, WIDTH - 32, 116)
CLOCK_WIDTH = 176
SKIP_S = 5.0
HEARD = (0.5, 2)
"""The slowest and fastest rates that have sound."""
WHY_REACH_S = 600.0
STEP_KEYS = (
    Shortcut(pygame.KSCAN_COMMA, Pad.LEFT_SHOULDER),
    Shortcut(pygame.KSCAN_PERIOD, Pad.RIGHT_SHOULDER),
)
END_KEYS = (
    Shortcut(pygame.KSCAN_HOME, pygame.KSCAN_HOME),
    Shortcut(pygame.KSCAN_END, pygame.KSCAN_END),
)
REVERSE = Shortcut(pygame.KSCAN_R, Pad.X)
HIGHLIGHTS = Shortcut(pygame.KSCAN_H, Pad.BACK)


class Viewer(Screen):
    has_world = True

    def __init__(self, shell: Shell, replay: Replay) -> None:
        super().__init__(shell)
        self.replay, self.digest = replay, ReplayStory(replay)
        self.screening = ReplayView(shell.canvas, replay)
        self.head, self.broadcast = self.screening.head, self.screening.broadcast
        self.spectator = SpectatorControls(shell, self.broadcast, self._tools)
        self._timeline = Timeline(self.head, self.digest, sky_of(replay.course, replay.setup))
        for car in replay.setup.seats[:1]:
            self.broadcast.follow(car)
        if replay.warning:
            shell.messages.add(replay.warning)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A part of the file that is damaged stops the replay, and so does a failed export."""
        try:
            yield
        except FileError as error:
            self.head.playing = False
            self.shell.tell(error.brief)

    def handle(self, event: pygame.Event) -> None:
        self.spectator.handle(event)

    def capture(self, control: Control) -> bool:
        return self.spectator.capture(control)

    def press(self, press: Press) -> None:
        self.spectator.press(press)

    def update(self, dt_s: float) -> None:
        self.spectator.update(dt_s)
        broadcast, events = self.broadcast, []
        with self.reading():
            events = self.screening.advance(dt_s)
            self.digest.read_on()
        if HEARD[0] <= self.head.rate <= HEARD[1]:
            right = broadcast.rig.lens(self.shell.canvas.size).right
            car = broadcast.subject.car
            self.shell.sound.race(broadcast.frame, events, broadcast.setup, car, dt_s, right)
        else:
            self.shell.sound.hush()

    def update_covered(self, dt_s: float) -> None:
        self.spectator.let_go()
        self.shell.sound.hush()

    def leave(self) -> None:
        self.shell.sound.hush()

    def draw_world(self) -> None:
        self.broadcast.draw_world()

    def draw(self, page: Page) -> None:
        shown = self.spectator.active or not (self.head.playing or self.broadcast.bare)
        self.broadcast.graphics.caption_raised = BAR.h + 4 if shown else 20
        self.spectator.draw(page)
        if shown:
            self._draw_bar(page, BAR.move_to(bottom=page.window.bottom - 10))

    def show_options(self) -> None:
        self.shell.open(ReplayMenu(self))

    def explain(self) -> None:
        with self.reading():
            now_s = self.head.time_s
            events = self.replay.events(now_s - WHY_REACH_S, now_s)
            self.shell.open(
                WhyScreen(self.shell, self.replay.setup, events, self.broadcast.subject.car)
            )

    def toggle_highlights(self) -> None:
        with self.reading():
            clips = [] if self.screening.clips else self.digest.highlights()
            if not clips and not self.screening.clips:
                self.shell.messages.add("Nothing in this replay is worth a highlight.")
            self.screening.play_clips(clips)

    def _skip(self, step: int) -> None:
        if self.screening.clips:
            self.screening.skip_clip(step)
        else:
            self.head.seek(self.head.time_s + step * SKIP_S * max(self.head.speed, 0.2))

    def _tools(self) -> list[Prompt]:
        head = self.head
        return [
            Prompt(
                "Pause" if head.playing else "Play", (Action.CONFIRM,), head.toggle, widest="Pause"
            ),
            Prompt("Skip", (Action.LEFT, Action.RIGHT), step=self._skip),
            Prompt("Step", STEP_KEYS, step=head.step, repeats=True),
            Prompt("Speed", SPEED_KEYS, step=head.shift),
            Prompt("Reverse", (REVERSE,), head.reverse),
            *self.spectator.camera_tools(),
            Prompt("Highlights", (HIGHLIGHTS,), self.toggle_highlights),
            Prompt("Why?", (WHY,), self.explain),
            Prompt("Menu", (Action.PAUSE,), self.show_options),
            Prompt("", (Action.BACK,), self.show_options),
            Prompt("", END_KEYS, step=lambda way: head.seek_share(max(way, 0))),
        ]

    def _draw_bar(self, page: Page, area: FRect) -> None:
        page.panel(area)
        page.spot(area, Hotspot(click=self.spectator.let_go, wheel=self.head.shift))
        inside = area.inflate(-28, -14)
        self._draw_clock(page, inside)
        line = FRect(inside.x + CLOCK_WIDTH, inside.y + 2, inside.w - CLOCK_WIDTH, 68)
        self._timeline.draw(page, line, self.broadcast.subject.car, self.screening.clips)
        draw_toolbar(page, self._tools(), FRect(inside.x, inside.bottom - 28, inside.w, 30))

    def _draw_clock(self, page: Page, area: FRect) -> None:
        head, button = self.head, FRect(area.x, area.y + 12, 46, 46)
        page.panel(button, ACCENT, 23)
        page.spot(button, Hotspot(click=head.toggle))
        if head.playing:
            for left in (15, 26):
                page.fill((button.x + left, button.y + 14, 5, 18), NIGHT)
        else:
            page.arrow((button.centerx + 2, button.centery), 1, 20, NIGHT)
        x, clock = button.right + 12, lap_time(head.time_s)[:-1]
        page.text(clock, (x, button.y + 12), 22, bold=True, width=CLOCK_WIDTH - 70)
        speed = f"{'-' * head.backwards}{head.speed:g}\N{MULTIPLICATION SIGN}"
        end = page.text(speed, (x, button.y + 36), 16, ACCENT, bold=True).right + 7
        whole, room = f"of {lap_time(head.end_s)[:-4]}", area.x + CLOCK_WIDTH - end - 8
        page.text(whole, (end, button.y + 37), 14, MUTED, width=room)
