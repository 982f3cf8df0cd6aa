"""The bases of a screen with a menu, and of the parts that fill a race or a replay screen."""

from abc import ABC
from collections.abc import Sequence

import pygame

from game.input.actions import Action, Press
from game.input.signals import Control
from game.shell import Screen
from game.ui.menu import Menu
from game.ui.prompts import Prompt
from game.ui.widgets import Row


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
