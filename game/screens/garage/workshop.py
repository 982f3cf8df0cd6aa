"""The workshop: a rail of pages, the choices on one of them, and the car as it stands."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.input.actions import Action, Press
from game.input.signals import Control, Pad
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.dialogs.question import QuestionDialog
from game.screens.garage import panels
from game.screens.garage.filing import Filing, Then
from game.screens.garage.pages import Pages
from game.screens.garage.workbench import Workbench
from game.screens.screen import Screen
from game.shell import Shell
from game.ui.lists import ListRow, ScrollingMenu, Stepper
from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, draw_prompts
from sprites.palette import ACCENT, AMBER, GREEN, MUTED, NIGHT, RED, SLATE, TEXT, WHITE, Colour, mix

FIRST_TAB = FRect(MARGIN, panels.TOP, 158, 36)
TAB_PITCH = 40
GROUP_GAP = 12
GROUP_STARTS = ("Parts list", "Test drive")
LIST = FRect(FIRST_TAB.right + 14, panels.TOP, 470, 500)
DRAFT_AFTER_S = 1.0
"""Work is drafted once it has rested this long, so that even a power cut loses little."""
PAGE_TURNS: dict[Control, int] = {
    pygame.KSCAN_PAGEUP: -1,
    pygame.KSCAN_PAGEDOWN: 1,
    pygame.KSCAN_TAB: 1,
    Pad.LEFT_SHOULDER: -1,
    Pad.RIGHT_SHOULDER: 1,
}


def page_turn(shell: Shell, control: Control) -> int:
    """The quick ways between pages, unless the player has given them another meaning."""
    meanings = shell.settings.bindings.meanings(control)
    taken = meanings & {Action.CONFIRM, Action.BACK, Action.RESTART}
    return 0 if taken else PAGE_TURNS.get(control, 0)


class WorkshopScreen(Screen):
    has_world = True

    def __init__(self, shell: Shell, bench: Workbench, left: Callable[[], object]) -> None:
        """`left` is called once the workshop has closed."""
        super().__init__(shell)
        self.bench, self._left = bench, left
        self._filing = Filing(shell, bench)
        self._pages = Pages(self, bench, self._filing)
        self.title = self._pages.titles[0]
        self.on_rail = True
        self.menu = ScrollingMenu(self._pages.rows(self.title), shell.sound.menu, LIST)
        self._shown = self._pages.state
        self._draft_in_s: float | None = None

    def capture(self, control: Control) -> bool:
        if step := page_turn(self.shell, control):
            self._turn(step)
        return bool(step)

    def press(self, press: Press) -> None:
        self._refresh()
        if Action.RESTART in press:
            self._undo()
        elif Action.BACK in press:
            self.back()
        elif self.on_rail:
            self._press_on_rail(press)
        elif Action.LEFT in press and not self.menu.row.adjustable:
            self.back()
        else:
            self.menu.press(press)

    def back(self) -> None:
        if self.on_rail:
            self.ask_to_leave()
        else:
            self.shell.sound.menu("back")
            self.on_rail = True

    def ask_to_leave(self) -> None:
        close = partial(self.shell.close, self)
        if not self.bench.unsaved:
            super().back()
            return
        answers: dict[str, Then] = {
            "Save": partial(self._filing.save, close),
            "Keep it as a draft": self._keep_and_close,
            "Throw the changes away": self.give_up,
        }
        text = f"“{self.bench.design.name}” has changes that are not saved."
        self.shell.open(
            QuestionDialog(self.shell, "Save before leaving?", text, answers, "Keep working")
        )

    def standing(self) -> tuple[str, Colour]:
        """For the heading's corner."""
        if self.bench.unsaved:
            return "NOT SAVED", AMBER
        return ("SAVED", GREEN) if self.bench.filed else ("NEW CAR", MUTED)

    def give_up(self) -> None:
        with showing_file_errors(self.shell):
            self.bench.settle()
        self.shell.close(self)

    def leave(self) -> None:
        with showing_file_errors(self.shell):
            self.bench.keep_draft()
        self._left()

    def update(self, dt_s: float) -> None:
        self.menu.update(dt_s)
        self.update_covered(dt_s)

    def update_covered(self, dt_s: float) -> None:
        self._refresh()
        if self._draft_in_s is not None:
            self._draft_in_s -= dt_s
            if self._draft_in_s <= 0:
                self._draft_in_s = None
                with showing_file_errors(self.shell):
                    self.bench.keep_draft()

    def draw_world(self) -> None:
        panels.draw_floor(self.shell)

    def draw(self, page: Page) -> None:
        self._refresh()
        bench = self.bench
        self._draw_heading(page)
        self._draw_rail(page)
        self.menu.draw_list(page, active=not self.on_rail, wake=self._enter)
        panels.draw_car(page, bench.car, bench.before, self.shell.settings.metric)
        page.spot(panels.VERDICT, Hotspot(click=partial(self._open, "Rules")))
        hint = self._pages.about(self.title) if self.on_rail else self.menu.row.hint
        panels.draw_help(page, hint)
        draw_prompts(page, self._prompts())

    def _press_on_rail(self, press: Press) -> None:
        if press & {Action.UP, Action.DOWN}:
            self._turn(-1 if Action.UP in press else 1)
        elif press & {Action.CONFIRM, Action.RIGHT}:
            self.shell.sound.menu("confirm")
            self.shell.presses.stop_repeating()
            self._enter()

    def _enter(self) -> None:
        self.on_rail = False

    def _turn(self, step: int) -> None:
        titles = self._pages.titles
        self._open(titles[(titles.index(self.title) + step) % len(titles)])

    def _open(self, title: str) -> None:
        self.shell.sound.menu("move")
        self.title = title
        self.menu.show(self._pages.rows(title), 0)

    def _click_tab(self, title: str) -> None:
        self._open(title)
        self.on_rail = True

    def _undo(self) -> None:
        self.shell.sound.menu("back")
        self.bench.undo()

    def _keep_and_close(self) -> None:
        with showing_file_errors(self.shell):
            self.bench.keep_draft()
            self.shell.close(self)

    def _refresh(self) -> None:
        if self._shown != self._pages.state:
            self._shown, self._draft_in_s = self._pages.state, DRAFT_AFTER_S
            self.menu.show(self._pages.rows(self.title), self.menu.focus)

    def _draw_heading(self, page: Page) -> None:
        bench, y = self.bench, panels.HEADING_Y
        page.heading("Garage", y=y)
        page.text(bench.design.name, (280, y + 4), 26, ACCENT, bold=True, width=740)
        (state, colour), at = self.standing(), (WIDTH - MARGIN, y + 6)
        page.text(state, at, 15, colour, anchor="midright", bold=True, width=180)

    def _draw_rail(self, page: Page) -> None:
        tab = FIRST_TAB.copy()
        for title in self._pages.titles:
            tab.y += GROUP_GAP * (title in GROUP_STARTS)
            chosen = title == self.title
            lit = chosen and self.on_rail
            page.slab(tab, ACCENT if lit else mix(SLATE, MUTED, 0.2 * chosen), 1 if chosen else 0.4)
            ink = NIGHT if lit else ACCENT if chosen else mix(MUTED, TEXT, 0.5)
            page.text(title.upper(), (tab.x + 18, tab.centery), 17, ink, bold=True)
            page.spot(tab, Hotspot(partial(self._click_tab, title), wheel=lambda n: self._turn(-n)))
            if title == "Rules" and (count := len(self.bench.car.problems)):
                badge = FRect(tab.right - 44, tab.centery - 11, 28, 22)
                page.panel(badge, RED, 11)
                page.text(str(count), badge.center, 15, WHITE, anchor="center", bold=True)
            tab.y += TAB_PITCH

    def _prompts(self) -> list[Prompt]:
        row, prompts = self.menu.row, [Prompt("Move", (Action.UP, Action.DOWN))]
        if self.on_rail:
            prompts.append(Prompt("Open", (Action.CONFIRM,), self._enter))
        else:
            if isinstance(row, Stepper):
                prompts.append(Prompt("Change", (Action.LEFT, Action.RIGHT)))
            if not isinstance(row, ListRow) or row.act:
                prompts.append(Prompt("Select", (Action.CONFIRM,), row.confirm))
        if self.bench.can_undo:
            prompts.append(Prompt("Undo", (Action.RESTART,), self._undo))
        return [*prompts, Prompt("Leave" if self.on_rail else "Pages", (Action.BACK,), self.back)]
