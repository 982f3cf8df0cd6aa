"""The table of keys and buttons, where any of them can be changed."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.input.actions import LABELS, Action
from game.input.bindings import DEFAULT_BINDINGS, BindingRefused
from game.input.names import name_of
from game.input.shared_keyboard import SEAT_ACTIONS, KeyboardHalf, SharedKeyboard
from game.input.signals import Control, Device, Pad, device_of
from game.screens.screen import MenuScreen
from game.shell import Shell
from game.ui.menu import Menu
from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from game.ui.prompts import CAP_HEIGHT, Prompt, caps_width, draw_caps, draw_prompts
from game.ui.widgets import Button, Row
from sprites.palette import ACCENT, MUTED, NIGHT

TABLE = FRect(MARGIN, 132, WIDTH - 2 * MARGIN, 496)
LABEL_HEIGHT = 33
"""Labels are sized as for a row of this height, however many rows there are."""
CELL_WIDTH = 240
WAIT_S = 5.0
CANCEL = (pygame.KSCAN_ESCAPE, Pad.START)


class OwnControls:
    """The table of a lone player's keys and buttons, which `ControlsScreen` edits."""

    heading = "Keys and buttons"
    advice = "Arrows, Enter and Esc, and the D-pad, {}, {} and {}, always work in the menus."
    actions: Sequence[Action] = tuple(LABELS)
    columns: Sequence[tuple[str, Device, int]] = (
        ("Key", Device.KEYBOARD, 0),
        ("Second key", Device.KEYBOARD, 1),
        ("Pad", Device.PAD, 0),
    )
    """Each column has a title, a device, and which of an action's controls it holds."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def controls(self, action: Action, column: int) -> Sequence[Control]:
        _, device, slot = self.columns[column]
        return self.shell.settings.bindings.controls(action, device)[slot : slot + 1]

    def name_of(self, control: Control) -> str:
        return name_of(control, self.shell.pad_names)

    def change(self, action: Action, slot: int, control: Control) -> str:
        """Bind the control, and say what became of the actions that had the control."""
        before, news = self.shell.settings.bindings, ""
        after = before.rebound(action, slot, control)
        for other in before.holders(action, control):
            names = " or ".join(map(self.name_of, after.controls(other, device_of(control))))
            news += f" {LABELS[other]} had it, and is now on {names}."
        self.shell.change(bindings=after)
        return news

    def reset(self) -> str:
        self.shell.change(bindings=DEFAULT_BINDINGS)
        return "Every key and button is back to its default."


class SharedKeys(OwnControls):
    heading = "Keys for two"
    advice = "Many keyboards miss some keys when several are held. If yours does, try others."
    actions = SEAT_ACTIONS
    columns = (("Left keys", Device.KEYBOARD, 0), ("Right keys", Device.KEYBOARD, 1))

    def controls(self, action: Action, column: int) -> Sequence[Control]:
        return [self.shell.settings.halves.keys()[list(KeyboardHalf)[column], action]]

    def change(self, action: Action, slot: int, control: Control) -> str:
        assert isinstance(control, int)
        before, half = self.shell.settings.halves, list(KeyboardHalf)[slot]
        after, other = before.rebound(half, action, control), before.holder(control)
        self.shell.change(halves=after)
        if other is None or other == (half, action):
            return ""
        whose = f"{LABELS[other[1]]} on the {other[0]}"
        return f" {whose} had it, and is now on {self.name_of(after.keys()[other])}."

    def reset(self) -> str:
        self.shell.change(halves=SharedKeyboard())
        return "Both people's keys are back to their defaults."


class ControlsScreen(MenuScreen):
    def __init__(self, shell: Shell, table: OwnControls) -> None:
        super().__init__(shell)
        self.table = table
        self.column = len(self.table.columns) - 1 if shell.presses.device is Device.PAD else 0
        self._waiting: Action | None = None
        self._left_s = 0.0
        self._news = ""
        rows = [_BindingRow(self, action) for action in self.table.actions]
        self.menu = Menu([*rows, Button("Reset to defaults", self._reset)], shell.sound.menu)

    def cell(self, row: FRect, column: int) -> FRect:
        left = row.right - 16 - (len(self.table.columns) - column) * CELL_WIDTH
        return FRect(left, row.y, CELL_WIDTH, row.h)

    def ask(self, action: Action) -> None:
        self._waiting, self._left_s, self._news = action, WAIT_S, ""

    def capture(self, control: Control) -> bool:
        if self._waiting is None:
            return False
        _, device, slot = self.table.columns[self.column]
        is_default = control in DEFAULT_BINDINGS.controls(self._waiting, device)
        if device_of(control) is device and (is_default or control not in CANCEL):
            self._bind(self._waiting, slot, control)
        elif Action.BACK in DEFAULT_BINDINGS.meanings(control) or control in CANCEL:
            self.back()
        return True

    def back(self) -> None:
        if self._waiting is None:
            super().back()
        self._waiting = None

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._left_s -= dt_s
        if self._left_s <= 0:
            self._waiting = None

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 228))
        page.heading(self.table.heading)
        if self._waiting:
            self._draw_question(page, self._waiting)
            return
        for column, (title, _, _) in enumerate(self.table.columns):
            at = (self.cell(TABLE, column).centerx, TABLE.top - 16)
            page.text(title.upper(), at, 14, MUTED, anchor="center", bold=True)
        pitch = TABLE.h // len(self.menu.rows)
        self.menu.draw(page, TABLE.move_to(height=pitch - 2), pitch * 1j)
        colour = ACCENT if self._news else MUTED
        advice = self.table.advice.format(*map(self.table.name_of, (Pad.A, Pad.B, Pad.START)))
        page.text(self._news or advice, (MARGIN, 644), 17, colour, width=TABLE.w)
        prompts = [
            Prompt("Move", (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT)),
            Prompt("Select", (Action.CONFIRM,), self.menu.row.confirm),
            Prompt("Back", (Action.BACK,), self.back),
        ]
        draw_prompts(page, prompts)

    def _draw_question(self, page: Page, action: Action) -> None:
        keys = self.table.columns[self.column][1] is Device.KEYBOARD
        ask = "Press a key for" if keys else "Press a button or move a stick for"
        page.text(ask, (WIDTH / 2, 290), 24, anchor="center")
        page.slab((WIDTH / 2 - 260, 322, 520, 72), ACCENT)
        page.text(LABELS[action].upper(), (WIDTH / 2, 358), 36, NIGHT, anchor="center", bold=True)
        cancel = self.table.name_of(CANCEL[page.device is Device.PAD])
        note = f"To leave it as it is, press {cancel} or wait {math.ceil(self._left_s)} s"
        page.text(note, (WIDTH / 2, 428), 18, MUTED, anchor="center")
        page.spot(page.window, Hotspot(click=self.back))

    def _bind(self, action: Action, slot: int, control: Control) -> None:
        self._waiting = None
        try:
            self._news = f"{LABELS[action]} is now on {self.table.name_of(control)}."
            self._news += self.table.change(action, slot, control)
        except BindingRefused as refusal:
            self._news = f"Not changed. {self.table.name_of(control)} {refusal}."
            self.shell.sound.menu("back")
        else:
            self.shell.sound.menu("confirm")

    def _reset(self) -> None:
        self._news = self.table.reset()


class _BindingRow(Row):
    def __init__(self, screen: ControlsScreen, action: Action) -> None:
        super().__init__(LABELS[action])
        self._screen, self._action, self.id = screen, action, action

    def confirm(self) -> None:
        self._screen.ask(self._action)

    def adjust(self, step: int) -> None:
        self._screen.column = (self._screen.column + step) % len(self._screen.table.columns)

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        super().draw(page, area.inflate(0, LABEL_HEIGHT - area.h), lit, turn)
        for column in range(len(self._screen.table.columns)):
            cell = self._screen.cell(area, column)
            if lit:
                chosen = column == self._screen.column
                page.slab(cell.inflate(-8, -2), NIGHT, 1.0 if chosen else 0.14)
            controls = self._screen.table.controls(self._action, column)
            left = cell.centerx - caps_width(page, controls) / 2
            draw_caps(page, controls, left, cell.centery, min(cell.h, CAP_HEIGHT))
            if not controls:
                page.fill((cell.centerx - 6, cell.centery - 1, 12, 2), MUTED)
            page.spot(cell, Hotspot(hover=partial(self._point_at, column)))

    def _point_at(self, column: int) -> None:
        self._screen.column = column
