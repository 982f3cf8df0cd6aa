"""What the main loop asks of a screen."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import pygame

from game.input.actions import Action, Press
from game.input.signals import Control
from game.shell import Shell
from game.ui.menu import Menu
from game.ui.page import Page
from game.ui.prompts import Prompt
from game.ui.widgets import Row
from sprites.palette import NIGHT, Colour


class Screen(ABC):
    has_world = False
    """It has a world of its own, which shows behind the menus that are opened over it."""
    background: Colour | None = NIGHT
    """It is None for a world that covers the whole window, which then needs no clearing."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def handle(self, event: pygame.Event) -> None:
        """Every raw event, before the seats hear it."""
        return

    def capture(self, control: Control) -> bool:
        """True takes a pressed control as it is, so that it means nothing else."""
        return False

    def press(self, press: Press) -> None:
        if Action.BACK in press:
            self.back()

    def update(self, dt_s: float) -> None:
        return

    @abstractmethod
    def draw(self, page: Page) -> None: ...

    def draw_world(self) -> None:
        return

    def update_covered(self, dt_s: float) -> None:
        """Time passes in the world while a menu has the input."""
        return

    def offer_map(self, name: str) -> None:
        """A map has been dropped on the window."""
        return

    def offer_design(self, name: str) -> None:
        """A Death Race vehicle or team has been dropped on the window, and imported."""
        return

    def uncovered(self) -> None:
        """A screen that lay over it has been closed."""
        return

    def leave(self) -> None:
        """The screen has been closed."""
        return

    def back(self) -> None:
        self.shell.sound.menu("back")
        self.shell.close(self)


class MenuScreen(Screen):
    menu: Menu

    def press(self, press: Press) -> None:
        if Action.BACK in press:
            self.back()
        else:
            self.menu.press(press)

    def update(self, dt_s: float) -> None:
        self.menu.update(dt_s)

    def prompts(self, back: str = "Back") -> list[Prompt]:
        return [*self.menu.prompts(), Prompt(back, (Action.BACK,), self.back)]


class ScreenPart(ABC):  # noqa: B024
    """What fills the race screen or the replay screen, which passes these calls on to it."""

    controls: "ScreenPart | None" = None
    """A spectator's controls, to which the input goes unless the part takes it itself."""

    def handle(self, event: pygame.Event) -> None:
        if self.controls:
            self.controls.handle(event)

    def capture(self, control: Control) -> bool:
        return bool(self.controls and self.controls.capture(control))

    def press(self, press: Press) -> bool:
        """True if it took the press. The screen has the rest."""
        return bool(self.controls and self.controls.press(press))

    def update_covered(self, dt_s: float) -> None:
        if self.controls:
            self.controls.update_covered(dt_s)

    def draw_world(self) -> None:
        return

    def menu_rows(self) -> Sequence[Row]:
        """What it adds to the pause menu."""
        return []
