"""What a spectator can do in any broadcast: choose a car, and work the camera."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.input.actions import Action, Press
from game.input.signals import Control, Pad, signals
from game.screens.screen import ScreenPart
from game.shell import Shell
from game.ui.page import Hotspot, Page
from game.ui.prompts import Prompt, Shortcut, for_control, for_press
from sprites.broadcast.cameras import Angle
from sprites.broadcast.coverage import Broadcast

CLICK_REACH = 30
BAR_SHOWN_S = 4.0
PAN_PX_PER_S = 700
ZOOM_PER_S = 3.0
ZOOM_PER_NOTCH = 1.25
STICK_SLACK = 0.3
DRAG_FROM_PX = 6
SPEED_KEYS = (
    Shortcut(pygame.KSCAN_MINUS, Pad.LEFT_TRIGGER),
    Shortcut(pygame.KSCAN_EQUALS, Pad.RIGHT_TRIGGER),
)
VIEW = Shortcut(pygame.KSCAN_C, Pad.Y)
GRAPHICS = Shortcut(pygame.KSCAN_G, Pad.RIGHT_STICK_LEFT)
WHY = Shortcut(Action.WHY, Pad.LEFT_CLICK)
PANS: dict[Control, complex] = {
    **dict.fromkeys((pygame.KSCAN_W, Pad.STICK_UP), -1j),
    **dict.fromkeys((pygame.KSCAN_S, Pad.STICK_DOWN), 1j),
    **dict.fromkeys((pygame.KSCAN_A, Pad.STICK_LEFT), -1),
    **dict.fromkeys((pygame.KSCAN_D, Pad.STICK_RIGHT), 1),
}
ZOOMS: dict[Control, int] = {
    **dict.fromkeys((pygame.KSCAN_E, Pad.RIGHT_STICK_UP), 1),
    **dict.fromkeys((pygame.KSCAN_Q, Pad.RIGHT_STICK_DOWN), -1),
}


class SpectatorControls(ScreenPart):
    def __init__(
        self, shell: Shell, broadcast: Broadcast, tools: Callable[[], Sequence[Prompt]]
    ) -> None:
        self.shell, self.broadcast, self._tools = shell, broadcast, tools
        broadcast.patient = True
        self._idle_s = 0.0
        self._held: dict[Control, float] = {}
        self._pointer: complex | None = None
        self._grip: complex | None = None
        """Where the picture is held, while it is dragged."""
        self._dragged = False

    @property
    def active(self) -> bool:
        """Something was touched a moment ago."""
        return self._idle_s < BAR_SHOWN_S

    def camera_tools(self) -> list[Prompt]:
        view, widest = (
            f"View: {each.value}" for each in (self.broadcast.camera.angle, Angle.DIRECTOR)
        )
        return [
            Prompt("Car", (Action.UP, Action.DOWN), step=self.follow_next),
            Prompt(view, (VIEW,), self._next_angle, widest=widest),
            Prompt("", (GRAPHICS,), self.toggle_graphics),
        ]

    def follow_next(self, step: int) -> None:
        self.shell.sound.menu("move")
        self.broadcast.follow_next(step)

    def toggle_graphics(self) -> None:
        self.broadcast.bare = not self.broadcast.bare

    def handle(self, event: pygame.Event) -> None:
        for signal in signals(event):
            self._held[signal.control] = max(signal.travel - STICK_SLACK, 0) / (1 - STICK_SLACK)
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._point(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            if self._grip is not None and not self._dragged:
                self._pick_car(self._grip)
            self._grip = None
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED):
            self.update_covered(0)

    def update_covered(self, dt_s: float) -> None:
        """A screen that is covered hears of no release."""
        self._held, self._grip, self._idle_s = {}, None, 0.0

    def capture(self, control: Control) -> bool:
        """Whatever the player has bound to pause keeps that meaning."""
        self._idle_s = 0.0
        if Action.PAUSE in self.shell.settings.bindings.meanings(control):
            self._held.pop(control, None)
            return False
        if command := for_control(self._tools(), control):
            command.run()
        elif control in PANS or control in ZOOMS:
            self.broadcast.camera.pan(0j, self.shell.canvas.size)
        return bool(command) or control in PANS or control in ZOOMS

    def press(self, press: Press) -> bool:
        self._idle_s = 0.0
        if command := for_press(self._tools(), press):
            command.run()
        return command is not None

    def update(self, dt_s: float) -> None:
        self._idle_s += dt_s
        camera, canvas, settings = self.broadcast.camera, self.shell.canvas, self.shell.settings
        camera.car_up, self.broadcast.graphics.metric = settings.car_up, settings.metric
        if camera.angle is Angle.FREE:
            pan = sum(self._held.get(control, 0) * way for control, way in PANS.items())
            zoom = sum(self._held.get(control, 0) * way for control, way in ZOOMS.items())
            camera.pan(pan * PAN_PX_PER_S * canvas.scale * dt_s, canvas.size)
            camera.zoom(math.pow(ZOOM_PER_S, zoom * dt_s), canvas.size)

    def draw(self, page: Page) -> None:
        """Draw the broadcast's graphics, and mark what can be clicked in them."""
        broadcast = self.broadcast
        broadcast.draw_graphics()
        page.spot(page.window, Hotspot(click=self._take_grip, wheel=self._wheel))
        for car, row in broadcast.graphics.rows.items():
            page.spot(page.from_pixels(row), Hotspot(click=partial(broadcast.follow, car)))

    def _pick_car(self, at: complex) -> bool:
        """Follow the car nearest to a point, and return whether one was in reach."""
        frame, canvas = self.broadcast.frame, self.shell.canvas
        away = abs(self.broadcast.camera.lens(canvas.size).to_screen(frame.position) - at)
        away[frame.cleared] = math.inf
        if found := bool(away.min() <= CLICK_REACH * canvas.scale):
            self.broadcast.follow(int(away.argmin()))
        return found

    def _next_angle(self) -> None:
        self.broadcast.camera.next_angle(self.shell.canvas.size)

    def _take_grip(self) -> None:
        """The free camera can be dragged by a car, so there a car is picked on letting go."""
        free = self.broadcast.camera.angle is Angle.FREE
        if self._pointer is not None and (free or not self._pick_car(self._pointer)):
            self._grip, self._dragged = self._pointer, False

    def _wheel(self, notch: int) -> None:
        self._idle_s = 0.0
        self.broadcast.camera.zoom(ZOOM_PER_NOTCH**notch, self.shell.canvas.size, self._pointer)

    def _point(self, position: tuple[int, int]) -> None:
        canvas, camera = self.shell.canvas, self.broadcast.camera
        self._idle_s = 0.0
        self._pointer = at = complex(*position) * canvas.size[0] / canvas.window.size[0]
        if self._grip is not None and (self._dragged or abs(at - self._grip) > DRAG_FROM_PX):
            camera.pan(self._grip - at, canvas.size)
            self._grip, self._dragged = at, True
