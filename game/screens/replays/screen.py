"""The one replay player: play, pause, step, speed, a timeline and a menu, for any recording."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.input.actions import Action, Press
from game.input.presses import REPEAT_AFTER_S
from game.input.signals import RELEASED, Control, Device, Pad, signals
from game.screens.dialogs.pause import PauseMenu
from game.screens.replays.playback import Playback
from game.screens.spectating.controls import SPEED_KEYS
from game.shell import Screen
from game.sound.pieces import Music
from game.ui.page import WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, Shortcut, draw_toolbar, for_control, for_press
from game.ui.widgets import Button
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT, mix

BAR = FRect(16, 0, WIDTH - 32, 60)
CLOCK_WIDTH = 176
LEGEND_WIDTH = 56
LAP_LABEL_PITCH = 46
REPEAT_EVERY_S = 0.05
STEP_KEYS = (
    Shortcut(pygame.KSCAN_COMMA, Pad.LEFT_SHOULDER),
    Shortcut(pygame.KSCAN_PERIOD, Pad.RIGHT_SHOULDER),
)
END_KEYS = tuple(Shortcut(key, key) for key in (pygame.KSCAN_HOME, pygame.KSCAN_END))
CAMERA_HINTS = {
    Device.KEYBOARD: "Drag the picture to move the camera; the wheel zooms.",
    Device.PAD: "The left stick moves the camera; the right stick zooms.",
}


class ReplayScreen(Screen):
    has_world = True

    def __init__(self, playback: Playback) -> None:
        super().__init__(playback.shell)
        self.playback, self.head = playback, playback.head
        self._held: tuple[Control, Prompt] | None = None
        """A control that repeats, while it is down."""
        self._repeat_in_s = 0.0
        self.shell.sound.hush()
        if playback.replay.warning:
            self.shell.messages.add(playback.replay.warning)

    def handle(self, event: pygame.Event) -> None:
        released = [each.control for each in signals(event) if each.travel < RELEASED]
        lost = event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED)
        if self._held and (lost or self._held[0] in released):
            self._held = None
        self.playback.handle(event)

    def capture(self, control: Control) -> bool:
        """Whatever the player has bound to pause keeps that meaning."""
        if Action.PAUSE in self.shell.settings.bindings.meanings(control):
            return False
        moves_camera = self.playback.capture(control)
        if prompt := for_control(self._prompts(), control):
            self._held = (control, prompt) if prompt.repeats else None
            self._repeat_in_s = REPEAT_AFTER_S
            prompt.run()
        return moves_camera or prompt is not None

    def press(self, press: Press) -> None:
        self.playback.press(press)
        if prompt := for_press(self._prompts(), press):
            prompt.run()

    def update(self, dt_s: float) -> None:
        self._repeat_in_s -= dt_s
        if self._held and self._repeat_in_s <= 0:
            self._repeat_in_s = REPEAT_EVERY_S
            self._held[1].run()
        with self.playback.reading():
            self.playback.update(dt_s)

    def update_covered(self, dt_s: float) -> None:
        self._held = None
        self.playback.update_covered(dt_s)
        self.shell.sound.hush()

    def music(self) -> Music | None:
        return self.playback.music()

    def leave(self) -> None:
        self.shell.sound.hush()

    def draw_world(self) -> None:
        self.playback.draw_world()

    def draw(self, page: Page) -> None:
        playback = self.playback
        bar = BAR.inflate(0, playback.lanes_height).move_to(bottom=page.window.bottom - 3)
        playback.draw(page, bar.h if playback.shows_controls else 0)
        if not playback.shows_controls:
            return
        page.panel(bar)
        page.spot(bar, Hotspot(click=lambda: None, wheel=self.head.shift))
        inside = bar.inflate(-28, 0)
        self._draw_clock(page, FRect(inside.x, bar.y + 7 + playback.lanes_height / 4, 46, 46))
        beside = FRect(inside.x + CLOCK_WIDTH, bar.y, inside.w - CLOCK_WIDTH, bar.h)
        self._draw_timeline(page, beside.move_to(size=(beside.w - LEGEND_WIDTH, bar.h - 30)))
        tools = inside if playback.lanes_height else beside
        draw_toolbar(page, self._prompts(), FRect(tools.x, bar.bottom - 31, tools.w, 30))

    def open_menu(self) -> None:
        shell, playback = self.shell, self.playback
        rows = [
            Button(row.label, partial(self._choose, row.confirm), row.hint).known_as(row.id)
            for row in playback.menu_rows()
        ]
        leave = Button("Leave replay", partial(shell.close, self))
        menu = PauseMenu(shell, rows, leave, title=("Replay", playback.replay.path.stem))
        menu.menu.row.hint = CAMERA_HINTS[shell.presses.device] * playback.has_camera
        shell.open(menu)

    def _choose(self, act: Callable[[], object]) -> None:
        self.shell.uncover(self)
        with self.playback.reading():
            act()

    def _prompts(self) -> list[Prompt]:
        head, playback = self.head, self.playback
        play = "Pause" if head.playing else "Play"
        return [
            Prompt(play, (Action.CONFIRM,), head.toggle, widest="Pause"),
            Prompt("Skip", (Action.LEFT, Action.RIGHT), step=playback.skip),
            Prompt("Step", STEP_KEYS, step=playback.step, repeats=True),
            Prompt("Speed", SPEED_KEYS, step=head.shift),
            *playback.prompts(),
            Prompt("Menu", (Action.PAUSE,), self.open_menu),
            Prompt("", (Action.BACK,), self.open_menu),
            Prompt("", END_KEYS, step=lambda way: head.seek_share(max(way, 0))),
        ]

    def _draw_clock(self, page: Page, button: FRect) -> None:
        head, (now, whole) = self.head, self.playback.clock()
        page.panel(button, ACCENT, 23)
        page.spot(button, Hotspot(click=head.toggle))
        if head.playing:
            for left in (15, 26):
                page.fill((button.x + left, button.y + 14, 5, 18), NIGHT)
        else:
            page.arrow((button.centerx + 2, button.centery), 1, 20, NIGHT)
        x = button.right + 12
        page.text(now, (x, button.y + 12), 22, bold=True, width=CLOCK_WIDTH - 70)
        speed = f"{'-' * head.backwards}{head.speed:g}\N{MULTIPLICATION SIGN}"
        end = page.text(speed, (x, button.y + 36), 16, ACCENT, bold=True).right + 7
        room = button.x + CLOCK_WIDTH - end - 8
        page.text(f"of {whole}", (end, button.y + 37), 14, MUTED, width=room)

    def _draw_timeline(self, page: Page, area: FRect) -> None:
        head, laps = self.head, self.playback.laps()
        track = FRect(area.x, area.y + 20, area.w, 5)
        now = track.x + track.w * head.share_of(head.time_s)
        page.fill(track, mix(SLATE, MUTED, 0.25))
        page.fill(track.move_to(width=now - track.x), ACCENT)
        self.playback.draw_lanes(page, track)
        every = math.ceil(max(len(laps), 1) * LAP_LABEL_PITCH / track.w)
        for lap in (each for each in laps if each % every == 0):
            x = track.x + track.w * min(head.share_of(laps[lap]), 1)
            page.fill((x - 1, track.y - 4, 2, 13), TEXT)
            page.text(str(lap), (x, track.y - 12), 12, MUTED, anchor="center", bold=True)
        page.fill((now - 1, track.y, 2, area.bottom - track.y - 4), TEXT)
        page.panel((now - 7, track.y - 5, 15, 15), TEXT)
        page.spot(area, Hotspot(drag=head.seek_share))
