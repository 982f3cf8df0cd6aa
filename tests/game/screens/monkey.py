"""Someone who presses anything, several things to a frame. They know only what is drawn."""

from collections import Counter
from pathlib import Path
from random import Random

import pygame

from tests.game.events import axis, button, focus_lost, key, unplug
from tests.game.screens.player import name_of

DATA = Path(__file__).parents[2] / "data" / "replays"
KEYS = [
    *["UP", "DOWN", "LEFT", "RIGHT", "RETURN"] * 8,
    *["ESCAPE", "SPACE", "TAB", "BACKSPACE", "DELETE", "HOME", "END", "PAGEUP", "PAGEDOWN"],
    *["F5", "F11", "MINUS", "EQUALS", "COMMA", "PERIOD", "LEFTBRACKET", "RIGHTBRACKET"],
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
]
TEXTS = ["a", "W" * 40, " ", "鈴木", "فريق", "ễ", "../{0}%s", "\n"]
SIZES = [(800, 500), (1024, 640), (1280, 720), (801, 900), (1500, 500), (320, 200)]
FRAMES_S = [0.0, 1 / 60, 1 / 60, 0.1]
PADS = 3
STRAY_FRAMES = 4
LONGEST_WAIT = 3000
"""In frames."""


def mouse(kind, at, number=pygame.BUTTON_LEFT):
    return pygame.Event(kind, pos=at, button=number)


def motion(at):
    return pygame.Event(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))


def click(at, number=pygame.BUTTON_LEFT):
    return [mouse(kind, at, number) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)]


def tap(name):
    scancode = getattr(pygame, f"KSCAN_{name}")
    return [key(scancode), key(scancode, down=False)]


class Monkey:
    def __init__(self, player, seed):
        self.player, self.luck = player, Random(seed)
        self.pestered = Counter()
        """How many frames of random input each class of screen has had."""
        self._gestures = {
            self._key: 30,
            self._click: 22,
            self._button: 16,
            self._double_click: 6,
            self._hold: 4,
            self._stick: 5,
            self._hover: 3,
            self._drag: 4,
            self._wheel: 4,
            self._type: 2,
            self._resize: 1,
            self._interrupt: 1,
        }

    @property
    def stack(self):
        return self.player.shell.stack

    def frame(self, events=(), dt_s=0.1):
        """As the main loop does it."""
        self.player.app.advance(events, dt_s)
        if self.stack:
            self.player.app.draw()

    def pester(self):
        """One frame."""
        self.pestered[type(self.stack[-1])] += 1
        count = self.luck.choice([1, 1, 2, 3])
        gestures = self.luck.choices(list(self._gestures), self._gestures.values(), k=count)
        self.frame([event for make in gestures for event in make()], self.luck.choice(FRAMES_S))

    def pester_each(self, frames, wanted):
        """Each wanted screen that is open, from the top down, and a little of what it leads to."""
        for screen in filter(wanted, self.stack[::-1]):
            for frame in range(frames):
                if frame % STRAY_FRAMES == 0 and screen in self.stack[:-1]:
                    self._go_back_to(screen)
                if screen not in self.stack:
                    break
                self.pester()

    def follow(self, route):
        """Its steps are parted by slashes.

        Words are clicked once they show. `:KEY KEY` presses keys, and `+NAME` drops a stored file
        on the window. `~SECONDS` waits, and `@Screen` waits for that screen, pressing any keys
        that follow all the while.
        """
        self.frame(dt_s=0)
        for step in route.split("/"):
            if step[0] == ":":
                for name in step[1:].split():
                    self.frame(tap(name))
            elif step[0] == "+":
                (stored,) = DATA.parent.glob(f"*/{step[1:]}")
                self.frame([pygame.Event(pygame.DROPFILE, file=str(stored))])
            elif step[0] == "~":
                self.player.wait(float(step[1:]))
                self.frame()
            elif step[0] == "@":
                self._wait_for(*step[1:].split())
            else:
                self._choose(step)

    def _go_back_to(self, screen):
        """Each screen goes back in its own way, which may close more. One that stays is closed."""
        while screen in self.stack[:-1]:
            top = self.stack[-1]
            top.back()
            self.player.shell.close(top)
        self.frame(dt_s=0)

    def _wait_for(self, screen, *keys):
        for frame in range(LONGEST_WAIT):
            if name_of(self.stack[-1]) == screen:
                return self.player.app.draw()
            self.player.app.advance(tap(keys[frame % len(keys)]) if keys else [], 0.1)
        raise AssertionError(f"{screen} never came: {self._sight()}")

    def _choose(self, words):
        """It goes down a list to find them."""
        for _ in range(60):
            shown = [
                d for d in self.player.canvas.text_log if d.text.lower().startswith(words.lower())
            ]
            if shown:
                return self.frame(click(min(shown, key=lambda d: len(d.text)).rect.center))
            self.frame(tap("DOWN"))
        raise AssertionError(f"no {words!r}: {self._sight()}")

    def _sight(self):
        return [name_of(screen) for screen in self.stack], self.player.read()

    def _place(self):
        """Mostly on some text."""
        luck, canvas = self.luck, self.player.canvas
        if canvas.text_log and luck.random() < 0.7:
            return luck.choice(canvas.text_log).rect.center
        return tuple(luck.randrange(-5, side + 5) for side in canvas.size)

    def _key(self):
        return tap(self.luck.choice(KEYS))

    def _hold(self):
        return self._key()[:1]

    def _button(self):
        number, pad = self.luck.choice([0, 0, 0, *range(17)]), self.luck.randrange(PADS)
        return [button(number, pad=pad), button(number, False, pad)]

    def _stick(self):
        number, pad = self.luck.randrange(6), self.luck.randrange(PADS)
        return [axis(number, self.luck.uniform(-1, 1), pad), axis(number, 0, pad)][
            : self.luck.choice([1, 2, 2])
        ]

    def _click(self):
        return click(self._place(), self.luck.choice([1] * 18 + [2, 3]))

    def _double_click(self):
        return click(self._place()) * 2

    def _hover(self):
        return [motion(self._place())]

    def _drag(self):
        """It may go on into later frames."""
        to = self._place()
        return [click(self._place())[0], motion(to), click(to)[1]][: self.luck.choice([2, 3])]

    def _wheel(self):
        notch = pygame.Event(pygame.MOUSEWHEEL, x=0, y=self.luck.choice([-3, -1, 0, 1]))
        return [motion(self._place()), notch]

    def _type(self):
        kind = self.luck.choice([pygame.TEXTINPUT, pygame.TEXTINPUT, pygame.TEXTEDITING])
        return [pygame.Event(kind, text=self.luck.choice(TEXTS), start=0, length=0)]

    def _resize(self):
        self.player.canvas.window.size = self.luck.choice(SIZES)
        pygame.event.clear()
        return []

    def _interrupt(self):
        regained = pygame.Event(pygame.WINDOWFOCUSGAINED)
        return [self.luck.choice([focus_lost(), regained, unplug(self.luck.randrange(PADS))])]
