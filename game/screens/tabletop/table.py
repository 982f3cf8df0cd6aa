"""A table on the screen, live or replayed: its camera, its animations and its log."""

from collections.abc import Callable, Mapping

import pygame

from game.input.actions import DIRECTIONS, Action, Press
from game.input.signals import Control, Pad, signals
from game.screens.tabletop.animation_queue import AnimationQueue
from game.screens.tabletop.interfaces import BoardView
from game.screens.tabletop.log import LogScreen, draw_tail
from game.screens.tips.tabletop_settings import RATES
from game.shell import Shell
from game.ui.page import Page
from game.ui.prompts import Prompt, Shortcut

DRAG_PX = 8
"""A press that moves further than this, at 720p, pans instead of clicking."""
PAN_PX_PER_S = 800
NUDGE_PX = 70
ZOOM_NOTCHES_PER_S = 5
SLACK = 0.25
"""A stick or a trigger does nothing until it has gone this share of its travel."""
LOG = Shortcut(pygame.KSCAN_L, Pad.BACK)
DETAILS = Shortcut(pygame.KSCAN_I, Pad.LEFT_SHOULDER)
"""It opens a game's record sheets or its cards."""
WAYS = {Action.LEFT: -1 + 0j, Action.RIGHT: 1 + 0j, Action.UP: -1j, Action.DOWN: 1j}
_PANS: dict[Control, complex] = {
    Pad.RIGHT_STICK_LEFT: -1,
    Pad.RIGHT_STICK_RIGHT: 1,
    Pad.RIGHT_STICK_UP: -1j,
    Pad.RIGHT_STICK_DOWN: 1j,
    pygame.KSCAN_DELETE: -1,
    pygame.KSCAN_PAGEDOWN: 1,
    pygame.KSCAN_HOME: -1j,
    pygame.KSCAN_END: 1j,
}
_ZOOMS: dict[Control, int] = {
    Pad.LEFT_TRIGGER: -1,
    Pad.RIGHT_TRIGGER: 1,
    pygame.KSCAN_MINUS: -1,
    pygame.KSCAN_EQUALS: 1,
    pygame.KSCAN_KP_MINUS: -1,
    pygame.KSCAN_KP_PLUS: 1,
}


def way_of(press: Press) -> complex:
    """The direction on the screen that a press asks for, or 0."""
    return sum((WAYS[action] for action in press & DIRECTIONS), 0j)


class TableView:
    def __init__(
        self,
        shell: Shell,
        board: BoardView,
        pans: Mapping[Control, complex] = _PANS,
        zooms: Mapping[Control, int] = _ZOOMS,
    ) -> None:
        """`pans` and `zooms` are the controls that move the camera while they are held."""
        self.shell, self.board, self.animations = shell, board, AnimationQueue(board)
        self.point: Callable[[complex], object] = board.point
        self.click: Callable[[complex], object] = lambda _: None
        """These two are told where on the table the mouse is, in metres."""
        self.pointer_px = -1 - 1j
        self._pans, self._zooms = pans, zooms
        self._page: Page | None = None
        self._held: dict[Control, float] = {}
        self._grabbed_px: complex | None = None
        self._dragged = False

    def nudge_camera(self, press: Press) -> None:
        if way := way_of(press):
            lens = self.board.camera.lens
            step_m = NUDGE_PX * self.shell.canvas.scale / lens.px_per_m
            self.board.camera.look_at(lens.centre + way * step_m)

    def open_log(self) -> None:
        self.shell.open(LogScreen(self.shell, self.animations.lines))

    def log_command(self) -> Prompt:
        return Prompt("Log", (LOG,), self.open_log)

    def handle(self, event: pygame.Event) -> None:
        self._held |= {each.control: each.travel for each in signals(event)}
        if event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED):
            self.update_covered(0)
        elif event.type == pygame.MOUSEWHEEL and self._over_table():
            self.board.camera.zoom(event.y, self.pointer_px)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._mouse(event)

    def update(self, dt_s: float, rate: float) -> None:
        """`rate` is how much faster than usual the events are acted out."""
        held = {control: travel for control, travel in self._held.items() if travel > SLACK}
        camera = self.board.camera
        if way := sum(self._pans.get(control, 0) * travel for control, travel in held.items()):
            camera.pan(way * PAN_PX_PER_S * self.shell.canvas.scale * dt_s)
        if zoom := sum(self._zooms.get(control, 0) * travel for control, travel in held.items()):
            camera.zoom(zoom * ZOOM_NOTCHES_PER_S * dt_s)
        self.animations.update(dt_s * rate)
        self.board.update(dt_s * min(rate, RATES["fast"]))
        camera.update(dt_s)

    def update_covered(self, dt_s: float) -> None:
        self.board.update(dt_s)
        self._held.clear()
        self._grabbed_px = None

    def draw(self, page: Page) -> None:
        self._page = page
        self.board.draw_hud(page)
        draw_tail(page, self.animations.lines, self.board.log_rows)

    def _over_table(self) -> bool:
        at = self.pointer_px.real, self.pointer_px.imag
        return not (self._page and any(rect.collidepoint(at) for rect, _ in self._page.spots))

    def _mouse(self, event: pygame.Event) -> None:
        canvas, camera, before = self.shell.canvas, self.board.camera, self.pointer_px
        now = self.pointer_px = complex(*event.pos) * canvas.size[0] / canvas.window.size[0]
        if event.type == pygame.MOUSEBUTTONDOWN:
            grabs = event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE)
            self._grabbed_px = now if grabs and self._over_table() else None
            self._dragged = event.button == pygame.BUTTON_MIDDLE
        elif event.type == pygame.MOUSEBUTTONUP:
            clicked, self._grabbed_px = self._grabbed_px is not None and not self._dragged, None
            if clicked:
                self.click(camera.lens.to_world(now))
        elif self._grabbed_px is not None:
            self._dragged |= abs(now - self._grabbed_px) > DRAG_PX * canvas.scale
            if self._dragged:
                camera.pan(before - now)
        elif self._over_table():
            self.point(camera.lens.to_world(now))
