"""A list of rows with one in focus."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from pygame import FRect, Vector2
from pygame.typing import RectLike

from game.input.actions import Action, Press
from game.ui.page import Hotspot, Page
from game.ui.prompts import Prompt
from game.ui.widgets import Row
from sprites.palette import ACCENT, SLATE

GLIDE_S = 0.035
"""How long the highlight takes to close most of the way to the focus."""

Cue = Literal["move", "confirm", "back"]


class Menu:
    def __init__(
        self,
        rows: Sequence[Row],
        cue: Callable[[Cue], None],
        focus: int = 0,
        steps: tuple[Action, Action] = (Action.UP, Action.DOWN),
    ) -> None:
        """`steps` are the actions that move the focus back and on."""
        self.rows = rows
        self.focus = focus % len(rows)
        self._cue, self.steps = cue, steps
        self._highlight = float(self.focus)

    @staticmethod
    def across(rows: Sequence[Row], cue: Callable[[Cue], None]) -> "Menu":
        """A menu whose buttons stand side by side."""
        return Menu(rows, cue, steps=(Action.LEFT, Action.RIGHT))

    @property
    def row(self) -> Row:
        return self.rows[self.focus]

    def prompts(self) -> list[Prompt]:
        """What the row in focus answers to."""
        row = self.row
        act = (Action.LEFT, Action.RIGHT) if row.adjustable else (Action.CONFIRM,)
        use = Prompt("Change" if row.adjustable else "Select", act, row.confirm)
        prompts = [Prompt("Move", self.steps), use]
        if row.confirm_label:
            prompts[1] = Prompt("Change", act, partial(row.adjust, 1))
            prompts.append(Prompt(row.confirm_label, (Action.CONFIRM,), row.confirm))
        return prompts

    def press(self, press: Press) -> None:
        if press.intersection(self.steps):
            self._move(-1 if self.steps[0] in press else 1)
        elif press & {Action.LEFT, Action.RIGHT}:
            self._turn(self.focus, -1 if Action.LEFT in press else 1)
        elif Action.CONFIRM in press:
            self._confirm(self.focus)

    def update(self, dt_s: float) -> None:
        self._highlight += (self.focus - self._highlight) * (1 - math.exp(-dt_s / GLIDE_S))

    def draw(self, page: Page, first: RectLike, pitch: complex) -> None:
        """`pitch` leads from each row's place to the next."""
        shifts = (pitch * index for index in range(len(self.rows)))
        self.draw_at(page, [FRect(first).move(by.real, by.imag) for by in shifts])

    def draw_at(self, page: Page, places: Sequence[FRect]) -> None:
        page.spot(page.window, Hotspot(wheel=lambda notch: self._move(-notch)))
        for place in places:
            page.slab(place, SLATE, 0.62)
        lit = places[round(self._highlight)]
        before, after = places[math.floor(self._highlight)], places[math.ceil(self._highlight)]
        centre = Vector2(before.center).lerp(after.center, self._highlight % 1)
        page.slab(lit.move_to(center=centre), ACCENT)
        for index, (row, place) in enumerate(zip(self.rows, places, strict=True)):
            page.spot(place, Hotspot(partial(self._confirm, index), partial(self._focus_on, index)))
            row.draw(page, place, index == round(self._highlight), partial(self._turn, index))

    def _move(self, step: int) -> None:
        index = (self.focus + step) % len(self.rows)
        if index != self.focus + step:
            self._highlight = index
        self._focus_on(index)

    def _focus_on(self, index: int) -> None:
        if index != self.focus:
            self.focus = index
            self._cue("move")

    def _turn(self, index: int, step: int) -> None:
        if self.rows[index].adjustable:
            self.rows[index].adjust(step)
            self._cue("move")

    def _confirm(self, index: int) -> None:
        self._cue("confirm")
        self.rows[index].confirm()
