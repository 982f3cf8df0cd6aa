"""The main loop: events in, time on, one picture out."""

import time
from collections.abc import Iterable
from itertools import chain

import pygame

from game.crashes_and_signals import HeldSignals
from game.input.actions import DIRECTIONS, Action
from game.input.signals import Control
from game.shell import Screen, Shell
from game.sound.pieces import TITLE
from game.ui.page import Page
from game.ui.pointer import Pointer
from game.ui.text_size import TextEnlarger
from game.window import asks_full_screen

LONGEST_FRAME_S = 0.1
"""After a longer hitch the game does not catch up: the time is lost."""
MOST_FRAMES_PER_S = 144
"""The cap for a display that gives no vsync."""
POINTER_SHOWN_S = 2.0
CLICKS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
ACTS = (
    *(pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEWHEEL),
    *(pygame.DROPFILE, pygame.CONTROLLERDEVICEREMOVED),
)
"""Besides clicks and presses, these may change what a screen offers."""
FOLLOW_THROUGH = (pygame.KEYUP, pygame.CONTROLLERBUTTONUP, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION)
"""These carry on an input rather than begin another."""


class App:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self._pointer, self._enlarger = Pointer(), TextEnlarger(shell.canvas)
        self._mouse_still_s = POINTER_SHOWN_S
        self._acted = False
        """Input may have changed the screen since it was last updated."""

    def run(self) -> None:
        """Until the last screen closes. However it ends, every screen is left properly."""
        limiter, last_s, crashed = pygame.Clock(), time.perf_counter(), True
        with HeldSignals() as signals:
            try:
                # SDL may remake the window for its renderer, which is not the player looking away.
                self.advance([e for e in pygame.event.get() if e.type != pygame.WINDOWFOCUSLOST], 0)
                while self.shell.stack and not signals.caught:
                    self.draw()
                    self.shell.canvas.present()
                    limiter.tick(MOST_FRAMES_PER_S)
                    before_s, last_s = last_s, time.perf_counter()
                    self.advance(pygame.event.get(), last_s - before_s)
                crashed = False
            finally:
                signals.allow_for_saving()
                self.shell.quit(crashed=crashed)

    def advance(self, events: Iterable[pygame.Event], dt_s: float) -> None:
        shell, dt_s = self.shell, min(dt_s, LONGEST_FRAME_S)
        for event in chain.from_iterable(map(shell.pads.translated, events)):
            if shell.stack and (event.type in FOLLOW_THROUGH or self._catch_up()):
                self._handle(event)
        repeated = shell.presses.repeated(dt_s)
        if repeated and (held := self._meanings(repeated) & DIRECTIONS) and self._catch_up():
            shell.stack[-1].press(held)
        self._acted = False
        if shell.stack:
            if self._scene() is not shell.stack[-1]:
                self._scene().update_covered(dt_s)
            shell.stack[-1].update(dt_s)
        self._play_music(dt_s)
        shell.messages.update(dt_s)
        self._mouse_still_s += dt_s

    def draw(self) -> None:
        shell = self.shell
        page = self._draw_screen()
        if page.enlarger and not page.enlarger.settle():
            page = self._draw_screen()
        page.enlarger = None
        shell.messages.draw(page)
        self._pointer.show(page, shell.stack[-1])
        wanted = self._mouse_still_s < POINTER_SHOWN_S
        if wanted != pygame.mouse.get_visible():
            pygame.mouse.set_visible(wanted)

    def _play_music(self, dt_s: float) -> None:
        """A race's music plays on softly under its menus."""
        shell = self.shell
        for screen in reversed(shell.stack):
            if music := screen.music():
                if music != TITLE and screen is not shell.stack[-1]:
                    music = music._replace(soft=True)
                shell.sound.music(music, dt_s, shell.tell)
                return

    def _draw_screen(self) -> Page:
        shell = self.shell
        shell.canvas.clear(self._scene().background)
        self._scene().draw_world()
        page = Page(shell.canvas, shell.settings.bindings, shell.presses.device)
        page.pad_names = shell.pad_names
        if shell.canvas.text_size > 1:
            page.enlarger = self._enlarger
            self._enlarger.begin()
        shell.stack[-1].draw(page)
        return page

    def _catch_up(self) -> bool:
        """Let the screen take in one input before the next of the frame. False if none is left."""
        if self._acted and self.shell.stack:
            self.shell.stack[-1].update(0.0)
        self._acted = False
        return bool(self.shell.stack)

    def _handle(self, event: pygame.Event) -> None:
        shell, top = self.shell, self.shell.stack[-1]
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            shell.quit()
        elif event.type == pygame.DROPFILE:
            from game.dropped_files import take_dropped

            take_dropped(shell, event.file)
        elif asks_full_screen(event):
            shell.change(full_screen=not shell.settings.full_screen)
        else:
            if (pad := shell.pads.handle(event)) is not None:
                shell.party.restore(pad, shell.pads.model(pad))
            top.handle(event)
            for seat in shell.seats:
                seat.handle(event)
            for control in shell.presses.handle(event):
                self._press(control)
            if shell.stack:
                self._point(event)
        clicked = event.type in CLICKS and event.button <= pygame.BUTTON_RIGHT
        self._acted |= clicked or event.type in ACTS or shell.stack[-1:] != [top]
        if self._acted:
            self._pointer.outdate()

    def _press(self, control: Control) -> None:
        shell, top, self._acted = self.shell, self.shell.stack[-1], True
        if (pad := shell.presses.pad) is not None:
            shell.party.restore(pad, shell.pads.model(pad))
        if top.capture(control):
            self.shell.presses.stop_repeating()
        else:
            top.press(self._meanings(control))

    def _point(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._mouse_still_s = 0.0
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.shell.stack[-1].press(frozenset({Action.BACK, Action.PAUSE}))
        else:
            self._pointer.handle(event, self.shell.stack[-1])

    def _meanings(self, control: Control) -> frozenset[Action]:
        return self.shell.settings.bindings.meanings(control)

    def _scene(self) -> Screen:
        return next(screen for screen in reversed(self.shell.stack) if screen.has_world)
