"""The workshop: a column of tabs, the rows of one of them, and the design as it stands."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from game.input.actions import DIRECTIONS, Action, Press
from game.input.signals import Control, Pad
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.dialogs.question import QuestionDialog, ask_to_delete
from game.screens.garage import panels
from game.screens.garage.editor import Editor, WorkshopTab
from game.screens.garage.saving import Callback, DesignSaver
from game.shell import Screen, Shell
from game.ui.lists import ListRow, ScrollingMenu, Stepper
from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, draw_prompts
from game.ui.widgets import Row
from sprites.palette import ACCENT, AMBER, GREEN, MUTED, NIGHT, RED, SLATE, TEXT, WHITE, Colour, mix
from sprites.wording import capitalised
from store.files import delete_file

FIRST_TAB = FRect(MARGIN, panels.TOP, 158, 36)
TAB_PITCH = 40
GROUP_GAP = 12
LIST = FRect(FIRST_TAB.right + 14, panels.TOP, 470, 500)
DRAFT_EVERY_S = 1.0
"""A change is drafted at once, but no more often than this, so even a power cut loses little."""
PAGE_TURNS: dict[Control, int] = {
    pygame.KSCAN_PAGEUP: -1,
    pygame.KSCAN_PAGEDOWN: 1,
    pygame.KSCAN_TAB: 1,
    Pad.LEFT_SHOULDER: -1,
    Pad.RIGHT_SHOULDER: 1,
}


def page_turn(shell: Shell, control: Control) -> int:
    """How many pages a control turns: none if the player has given it another meaning."""
    meanings = shell.settings.bindings.meanings(control)
    taken = meanings & {Action.CONFIRM, Action.BACK, Action.RESTART}
    return 0 if taken else PAGE_TURNS.get(control, 0)


class WorkshopScreen(Screen):
    has_world = True

    def __init__(self, editor: Editor[Any], on_close: Callback) -> None:
        super().__init__(editor.shell)
        self.editor, self.bench, self._on_close = editor, editor.bench, on_close
        self._saver = DesignSaver(editor)
        about = f"Every construction rule that this {editor.noun} breaks."
        self._rules_tab = WorkshopTab(
            "Rules", f"{about} An illegal design can be saved, but not raced.", self._rules_rows
        )
        save_tab = WorkshopTab("Save", "Save it, copy it or delete it.", self._save_rows)
        self._groups = editor.tabs(self._rules_tab, save_tab)
        self._tabs = [tab for group in self._groups for tab in group]
        self.on_tabs = True
        """The focus is in the column of tabs, and not among the rows."""
        self.menu = ScrollingMenu(self.tab.rows(), self.shell.sound.menu, LIST)
        self._shown_tab, self._shown_state = self.tab, self._state()
        self._drafted, self._since_draft_s = self.bench.design, DRAFT_EVERY_S

    @property
    def tab(self) -> WorkshopTab:
        return self._tabs[self.editor.tab_index]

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
        elif Action.AIM in press and not press & {Action.CONFIRM, *DIRECTIONS}:
            self._saver.save()
        elif self.on_tabs:
            self._press_on_tabs(press)
        elif Action.LEFT in press and not self.menu.row.adjustable:
            self.back()
        else:
            self.menu.press(press)

    def back(self) -> None:
        if self.on_tabs:
            self.ask_to_leave()
        else:
            self.shell.sound.menu("back")
            self.on_tabs = True

    def ask_to_leave(self) -> None:
        if not self.bench.unsaved:
            super().back()
            return
        answers = {
            "Save": DesignSaver(self.editor, partial(self.shell.close, self)).save,
            "Keep it as a draft": self._keep_and_close,
            "Throw the changes away": self._discard_and_close,
        }
        text = f"“{self.bench.design.name}” has changes that are not saved."
        self.shell.open(
            QuestionDialog(self.shell, "Save before leaving?", text, answers, "Keep working")
        )

    def status(self) -> tuple[str, Colour]:
        """The words in the heading's corner, and their colour."""
        if self.bench.unsaved:
            return "NOT SAVED", AMBER
        return ("SAVED", GREEN) if self.bench.file else (f"NEW {self.editor.noun.upper()}", MUTED)

    def leave(self) -> None:
        with showing_file_errors(self.shell):
            self.bench.keep_draft()
        self._on_close()

    def update(self, dt_s: float) -> None:
        self.menu.update(dt_s)
        self.update_covered(dt_s)

    def update_covered(self, dt_s: float) -> None:
        self._refresh()
        self._since_draft_s += dt_s
        if self._drafted is not self.bench.design and self._since_draft_s >= DRAFT_EVERY_S:
            self._drafted, self._since_draft_s = self.bench.design, 0.0
            with showing_file_errors(self.shell):
                self.bench.keep_draft()

    def draw_world(self) -> None:
        panels.draw_floor(self.shell)

    def draw(self, page: Page) -> None:
        self._refresh()
        self._draw_heading(page)
        self._draw_tabs(page)
        self.menu.draw_list(page, active=not self.on_tabs, wake=self._enter)
        self.editor.draw(page)
        page.spot(panels.VERDICT, Hotspot(click=partial(self._open, self._rules_tab)))
        panels.draw_help(page, self.tab.about if self.on_tabs else self.menu.row.hint)
        draw_prompts(page, self.prompts())

    def prompts(self) -> list[Prompt]:
        row, prompts = self.menu.row, [Prompt("Move", (Action.UP, Action.DOWN))]
        if self.on_tabs:
            prompts.append(Prompt("Open", (Action.CONFIRM,), self._enter))
        else:
            if isinstance(row, Stepper):
                prompts.append(Prompt("Change", (Action.LEFT, Action.RIGHT)))
            if not isinstance(row, ListRow) or row.act:
                prompts.append(
                    Prompt(row.confirm_label or "Select", (Action.CONFIRM,), row.confirm)
                )
        if self.bench.can_undo:
            prompts.append(Prompt("Undo", (Action.RESTART,), self._undo))
        prompts.append(Prompt("Save", (Action.AIM,), self._saver.save))
        return [*prompts, Prompt("Leave" if self.on_tabs else "Pages", (Action.BACK,), self.back)]

    def _rules_rows(self) -> list[Row]:
        problems = [f"{capitalised(problem)}." for problem in self.editor.problems()]
        rows: list[Row] = [ListRow(problem, None, problem, marks=[RED]) for problem in problems]
        none = ListRow("No rule is broken.", None, "It may be raced.", marks=[GREEN])
        return [*self.editor.rules_rows(), *(rows or [none])]

    def _save_rows(self) -> list[Row]:
        saver, copy = self._saver, "Save a copy under another name."
        rows: list[Row] = [
            ListRow("Save", saver.save, "An illegal design can be saved too.").known_as("save"),
            ListRow("Save as", saver.save_as, copy).known_as("save_as"),
            *self.editor.export_rows(),
        ]
        if file := self.bench.file:
            delete, then = partial(delete_file, file.path), self._discard_and_close
            ask = partial(ask_to_delete, self.shell, "design", file.design.name, delete, then)
            rows.append(ListRow("Delete", ask, "Remove its file. You will be asked first."))
        return [*rows, ListRow("Leave", self.ask_to_leave, "Back to the list.").known_as("leave")]

    def _press_on_tabs(self, press: Press) -> None:
        if press & {Action.UP, Action.DOWN}:
            self._turn(-1 if Action.UP in press else 1)
        elif press & {Action.CONFIRM, Action.RIGHT}:
            self.shell.sound.menu("confirm")
            self.shell.presses.stop_repeating()
            self._enter()

    def _enter(self) -> None:
        self.on_tabs = False

    def _turn(self, step: int) -> None:
        self._open(self._tabs[(self.editor.tab_index + step) % len(self._tabs)])

    def _open(self, tab: WorkshopTab) -> None:
        self.shell.sound.menu("move")
        self.editor.tab_index = self._tabs.index(tab)
        self._refresh()

    def _click_tab(self, tab: WorkshopTab) -> None:
        self._open(tab)
        self.on_tabs = True

    def _undo(self) -> None:
        self.shell.sound.menu("back")
        self.bench.undo()

    def _keep_and_close(self) -> None:
        with showing_file_errors(self.shell):
            self.bench.keep_draft()
            self.shell.close(self)

    def _discard_and_close(self) -> None:
        with showing_file_errors(self.shell):
            self.bench.drop_draft()
        self.shell.close(self)

    def _state(self) -> Hashable:
        return self.bench.design, self.bench.file, self.editor.selection

    def _refresh(self) -> None:
        same_tab = self._shown_tab is self.tab
        if not same_tab or self._shown_state != self._state():
            self._shown_tab, self._shown_state = self.tab, self._state()
            self.menu.show(self.tab.rows(), self.menu.focus if same_tab else 0)

    def _draw_heading(self, page: Page) -> None:
        y = panels.HEADING_Y
        page.heading("Garage", y=y)
        page.text(self.bench.design.name, (280, y + 4), 26, ACCENT, bold=True, width=740)
        (status, colour), at = self.status(), (WIDTH - MARGIN, y + 6)
        page.text(status, at, 15, colour, anchor="midright", bold=True, width=180)

    def _draw_tabs(self, page: Page) -> None:
        area = FIRST_TAB.copy()
        for group in self._groups:
            for tab in group:
                self._draw_tab(page, area, tab)
                area.y += TAB_PITCH
            area.y += GROUP_GAP

    def _draw_tab(self, page: Page, area: FRect, tab: WorkshopTab) -> None:
        chosen = tab is self.tab
        lit = chosen and self.on_tabs
        page.slab(area, ACCENT if lit else mix(SLATE, MUTED, 0.2 * chosen), 1 if chosen else 0.4)
        ink = NIGHT if lit else ACCENT if chosen else mix(MUTED, TEXT, 0.5)
        page.text(tab.title.upper(), (area.x + 18, area.centery), 17, ink, bold=True)
        page.spot(area, Hotspot(partial(self._click_tab, tab), wheel=lambda n: self._turn(-n)))
        if tab is self._rules_tab and (count := len(self.editor.problems())):
            badge = FRect(area.right - 44, area.centery - 11, 28, 22)
            page.panel(badge, RED, 11)
            page.text(str(count), badge.center, 15, WHITE, anchor="center", bold=True)
