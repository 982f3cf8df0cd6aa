"""One choice opened into a list, where each part can be tried before it is fitted."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from pygame import FRect

from game.input.actions import Action, Press
from game.screens.garage import panels
from game.screens.garage.fittings import Fitting
from game.screens.garage.wording import HELP
from game.screens.screen import MenuScreen
from game.shell import Shell
from game.ui.lists import ListRow, ScrollingMenu
from game.ui.page import Page
from game.ui.prompts import draw_prompts
from rules.cars.car import Car, build
from rules.cars.design import Design
from rules.cars.spec import colour_of
from sprites.palette import ACCENT, MUTED

LEAP_ROWS = 10


class Option(ListRow):
    """Its car is built only when it comes into sight, since a list can have hundreds."""

    def __init__(
        self, fitting: Fitting, value: object, now: Car, choose: Callable[[Design], object]
    ) -> None:
        super().__init__(
            fitting.show(value),
            lambda: choose(self.car.design),
            marks=[colour_of(str(value))] if fitting.place[0] == "livery" else (),
        )
        self._fitting, self.value, self._now = fitting, value, now

    @cached_property
    def car(self) -> Car:
        return build(self._fitting.fit(self.value))

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        if self.value == self._fitting.value:
            self.note, self.note_colour = "On the car", ACCENT
        else:
            worse = len(self.car.problems) > len(self._now.problems)
            self.note = "  ·  ".join([*["Breaks a rule"] * worse, *self._changes()])
            self.note_colour = panels.WARNING if worse else MUTED
        super().draw(page, area, lit, turn)

    def _changes(self) -> list[str]:
        new, old = self.car.sheet, self._now.sheet
        weight_lb, cost = new.weight_lb - old.weight_lb, new.cost - old.cost
        return [f"{weight_lb:+,} lb"] * bool(weight_lb) + [panels.dollars(cost)] * bool(cost)


class Picker(MenuScreen):
    menu: ScrollingMenu

    def __init__(
        self,
        shell: Shell,
        fitting: Fitting,
        now: Car,
        fit: Callable[[Design], object],
        more: Sequence[ListRow] = (),
    ) -> None:
        """`more` are rows to go after the parts."""
        super().__init__(shell)
        self._fitting, self._now = fitting, now
        choose = partial(self._finish, fit)
        rows = [Option(fitting, value, now, choose) for value in fitting.values]
        self.menu = ScrollingMenu([*rows, *more], shell.sound.menu, panels.LIST)
        fitted = (index for index, row in enumerate(rows) if row.value == fitting.value)
        self.menu.show(self.menu.rows, next(fitted, 0))

    def press(self, press: Press) -> None:
        if press & {Action.LEFT, Action.RIGHT}:
            leap = -LEAP_ROWS if Action.LEFT in press else LEAP_ROWS
            self.menu.show(self.menu.rows, self.menu.focus + leap)
        else:
            super().press(press)

    def draw(self, page: Page) -> None:
        fitting, row = self._fitting, self.menu.row
        page.heading(fitting.label, self._now.design.name, y=panels.HEADING_Y)
        self.menu.draw_list(page)
        car, hint = self._now, row.hint
        if isinstance(row, Option):
            car, hint = row.car, f"{fitting.help} {HELP.part(fitting.place, row.value)}"
        panels.draw_car(page, car, self._now, self.shell.settings.metric)
        panels.draw_help(page, hint)
        draw_prompts(page, self.prompts(back="Cancel"))

    def _finish(self, fit: Callable[[Design], object], design: Design) -> None:
        self.shell.close(self)
        fit(design)
