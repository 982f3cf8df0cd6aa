"""One choice opened into a list, where each part can be tried before it is fitted."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from pygame import FRect

from game.input.actions import Action, Press
from game.screens.garage import panels
from game.screens.garage.cars.fields import COLOUR_PATHS, PartField
from game.screens.garage.cars.panels import AsRaced, draw_car, signed_dollars
from game.screens.garage.cars.wording import HELP
from game.screens.screen import MenuScreen
from game.shell import Shell
from game.ui.lists import ListRow, ScrollingMenu
from game.ui.page import Page
from game.ui.prompts import draw_prompts
from rules.cars.car import Car, build
from rules.cars.design import Design
from rules.cars.spec import colour_of
from rules.house import HouseRules
from sprites.palette import ACCENT, MUTED

LEAP_ROWS = 10


class PartRow(ListRow):
    """A part on offer. Its car is built only once in sight, since a list can have hundreds."""

    def __init__(
        self,
        field: PartField,
        value: object,
        now: Car,
        rules: HouseRules,
        choose: Callable[[Design], object],
    ) -> None:
        super().__init__(
            field.show(value),
            lambda: choose(self.car.design),
            marks=[colour_of(str(value))] if field.path in COLOUR_PATHS else (),
        )
        self._field, self.value, self._now, self.id = field, value, now, str(value)
        self._rules = rules

    @cached_property
    def car(self) -> Car:
        return build(self._field.fit(self.value), rules=self._rules)

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        if self.value == self._field.value:
            self.note, self.note_colour = "On the car", ACCENT
        else:
            worse = len(self.car.problems) > len(self._now.problems)
            self.note = "  ·  ".join([*["Breaks a rule"] * worse, *self._changes()])
            self.note_colour = panels.WARNING if worse else MUTED
        super().draw(page, area, lit, turn)

    def _changes(self) -> list[str]:
        new, old = self.car.sheet, self._now.sheet
        weight_lb, cost = new.weight_lb - old.weight_lb, new.cost - old.cost
        spaces = round(new.spaces - old.spaces, 1)
        changes = {
            f"{spaces:+g} space{'s' * (abs(spaces) != 1)}": spaces,
            f"{weight_lb:+,} lb": weight_lb,
            signed_dollars(cost): cost,
        }
        return [words for words, amount in changes.items() if amount]


class PartPickerScreen(MenuScreen):
    menu: ScrollingMenu

    def __init__(
        self,
        shell: Shell,
        field: PartField,
        design: Design,
        rules: HouseRules,
        fit: Callable[[Design], object],
        more: Sequence[ListRow] = (),
        as_raced: AsRaced | None = None,
    ) -> None:
        """`more` are rows to go after the parts."""
        super().__init__(shell)
        self._field, self._now, self._rules = field, build(design, rules=rules), rules
        self._as_raced = as_raced
        choose = partial(self._finish, fit)
        rows = [PartRow(field, value, self._now, rules, choose) for value in field.values]
        self.menu = ScrollingMenu([*rows, *more], shell.sound.menu, panels.LIST)
        fitted = (index for index, row in enumerate(rows) if row.value == field.value)
        self.menu.show(self.menu.rows, next(fitted, 0))

    def press(self, press: Press) -> None:
        if press & {Action.LEFT, Action.RIGHT}:
            leap = -LEAP_ROWS if Action.LEFT in press else LEAP_ROWS
            self.menu.show(self.menu.rows, self.menu.focus + leap)
        else:
            super().press(press)

    def draw(self, page: Page) -> None:
        field, row = self._field, self.menu.row
        page.heading(field.label, self._now.design.name, y=panels.HEADING_Y)
        self.menu.draw_list(page)
        car, hint = self._now, row.hint
        if isinstance(row, PartRow):
            car, hint = row.car, f"{field.help} {HELP.part(field.path, row.value)}"
        metric = self.shell.settings.metric
        draw_car(page, car.design, metric, self._now.design, self._rules, self._as_raced)
        panels.draw_help(page, hint)
        draw_prompts(page, self.prompts(back="Cancel"))

    def _finish(self, fit: Callable[[Design], object], design: Design) -> None:
        self.shell.close(self)
        fit(design)
