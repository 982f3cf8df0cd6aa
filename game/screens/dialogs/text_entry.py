"""One line of text, typed or picked from a keyboard on the screen."""

import unicodedata
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.input.actions import Action, Press
from game.input.signals import Control, Device, Pad
from game.shell import Screen, Shell
from game.ui.page import Hotspot, Page
from game.ui.prompts import (
    Prompt,
    Shortcut,
    draw_prompts,
)
from sprites.palette import ACCENT, MUTED, NIGHT, RED, SCRIM, SLATE, TEXT, mix

COLUMNS = 12
ALPHABETS = {
    "ABC": "1234567890-.abcdefghijklmnopqrstuvwxyz'#&!?/()+_",
    "ÀÉÖ": "àáâãäåæçčèéêëěğìíîïłñňòóôõöøőřśšşßùúûüůýźžż",
    "#+=": "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~£€¥§°¡¿«»",
    "ΣΩ": "αβγδεζηθικλμνξοπρστυφχψω",
    "ЖЯ": "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґ",
}
FIELD = FRect(220, 140, 840, 64)
FIRST_KEY = FRect(FIELD.x, 260, 64, 56)
KEY_GAP = (FIELD.w - COLUMNS * FIRST_KEY.w) / (COLUMNS - 1)
LETTER_ROWS = 4
TEXT_SIZE, SMALLEST_TEXT = 30, 12
BLINK_S = 1.0
KEY_REPEAT_MS = (350, 40)
ENTER_KEYS = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)
STEPS = {Action.LEFT: (-1, 0), Action.RIGHT: (1, 0), Action.UP: (0, -1), Action.DOWN: (0, 1)}

Key = tuple[str, Callable[[], object]]


class TextDialog(Screen):
    """The text starts selected, so that typing replaces it."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        done: Callable[[str], object],
        *,
        longest: int,
        fault: Callable[[str], str],
    ) -> None:
        """`fault` says what is wrong with a text, or nothing if it will do."""
        super().__init__(shell)
        self.text, self.fault = text, ""
        self._title, self._done, self._longest, self._find_fault = title, done, longest, fault
        self._caret, self._selected, self._blink_s = len(text), True, 0.0
        self._composing = ""
        """The text that an input method is composing. Until it is done, the keys are its own."""
        self._alphabet, self._capitals = 0, True
        self._column, self._row = 0, 1
        self._shortcuts: dict[Control, Key] = {
            Pad.X: ("Delete", self._erase),
            Pad.Y: ("Space", partial(self._type, " ")),
            Pad.LEFT_SHOULDER: ("Shift", self._shift),
            Pad.RIGHT_SHOULDER: ("Alphabet", self._next_alphabet),
            Pad.START: ("Done", self._finish),
        }
        pygame.key.start_text_input()
        pygame.key.set_repeat(*KEY_REPEAT_MS)

    def leave(self) -> None:
        pygame.key.stop_text_input()
        pygame.key.set_repeat()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._composing = ""
            self._type(event.text)
        elif event.type == pygame.TEXTEDITING:
            self._composing = event.text
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._composing = ""
        elif event.type == pygame.KEYDOWN and not self._composing:
            self._edit(event.scancode)

    def capture(self, control: Control) -> bool:
        """Keys are for typing, whatever they are bound to."""
        if self._composing and not isinstance(control, Pad):
            return True
        if control in ENTER_KEYS:
            self._finish()
        elif control == pygame.KSCAN_ESCAPE:
            self.back()
        elif control in self._shortcuts:
            self._shortcuts[control][1]()
        return control in self._shortcuts or not isinstance(control, Pad)

    def press(self, press: Press) -> None:
        keys = self._keys()
        if Action.BACK in press:
            self.back()
        elif Action.CONFIRM in press:
            self._strike(self._column, self._row)
        for across, down in (STEPS[action] for action in press if action in STEPS):
            row = (self._row + down) % len(keys)
            column = int((self._column + 0.5) * self._slots(row) / self._slots(self._row))
            self._point_at((min(column, len(keys[row]) - 1) + across) % len(keys[row]), row)

    def update(self, dt_s: float) -> None:
        self._blink_s = (self._blink_s + dt_s) % BLINK_S

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, SCRIM)
        page.heading(self._title, y=64)
        self._draw_field(page)
        for row, keys in enumerate(self._keys()):
            for column, key in enumerate(keys):
                self._draw_key(page, key, column, row)
        prompts = [_prompt(pygame.KSCAN_RETURN, "Done"), _prompt(pygame.KSCAN_ESCAPE, "Cancel")]
        if page.device is Device.PAD:
            shortcuts = (_prompt(button, label) for button, (label, _) in self._shortcuts.items())
            prompts = [Prompt("Type", (Action.CONFIRM,)), *shortcuts, _prompt(Pad.B, "Cancel")]
        draw_prompts(page, prompts)

    def _keys(self) -> list[list[Key]]:
        names = list(ALPHABETS)
        letters = [self._cased(letter) for letter in ALPHABETS[names[self._alphabet]]]
        keys: list[Key] = [(letter, partial(self._type, letter)) for letter in letters]
        commands: list[Key] = [
            ("Shift", self._shift),
            (names[(self._alphabet + 1) % len(names)], self._next_alphabet),
            ("Space", partial(self._type, " ")),
            ("Delete", self._erase),
            ("Cancel", self.back),
            ("Done", self._finish),
        ]
        return [*(keys[at : at + COLUMNS] for at in range(0, len(keys), COLUMNS)), commands]

    def _slots(self, row: int) -> int:
        """The last row's keys are twice as wide."""
        return COLUMNS // 2 if row == len(self._keys()) - 1 else COLUMNS

    def _cased(self, letter: str) -> str:
        return letter.upper() if self._capitals and len(letter.upper()) == 1 else letter

    def _point_at(self, column: int, row: int) -> None:
        if (column, row) != (self._column, self._row):
            self._column, self._row = column, row
            self.shell.sound.menu("move")

    def _strike(self, column: int, row: int) -> None:
        self.shell.sound.menu("move")
        self._keys()[row][column][1]()

    def _shift(self) -> None:
        self._capitals = not self._capitals

    def _next_alphabet(self) -> None:
        on_commands = self._row == len(self._keys()) - 1
        self._alphabet = (self._alphabet + 1) % len(ALPHABETS)
        self._column, self._row = (self._column, len(self._keys()) - 1) if on_commands else (0, 0)

    def _edit(self, scancode: int) -> None:
        carets = {
            pygame.KSCAN_LEFT: max(self._caret - 1, 0),
            pygame.KSCAN_RIGHT: min(self._caret + 1, len(self.text)),
            pygame.KSCAN_HOME: 0,
            pygame.KSCAN_END: len(self.text),
        }
        if scancode in carets:
            self._caret, self._selected, self._blink_s = carets[scancode], False, 0.0
        elif scancode == pygame.KSCAN_BACKSPACE:
            self._erase()
        elif scancode == pygame.KSCAN_DELETE:
            self._splice(self._caret, self._caret + 1, "")

    def _type(self, typed: str) -> None:
        spaced = (" " if unicodedata.category(each) == "Zs" else each for each in typed)
        self._splice(self._caret, self._caret, "".join(filter(str.isprintable, spaced)))
        self._capitals = typed.isspace()

    def _erase(self) -> None:
        self._splice(max(self._caret - 1, 0), self._caret, "")

    def _splice(self, start: int, end: int, typed: str) -> None:
        before, after = ("", "") if self._selected else (self.text[:start], self.text[end:])
        before += typed[: self._longest - len(before + after)]
        self.text, self._caret = before + after, len(before)
        self._selected, self._blink_s, self.fault = False, 0.0, ""

    def _finish(self) -> None:
        self.fault = self._find_fault(self.text.strip())
        self.shell.sound.menu("back" if self.fault else "confirm")
        if not self.fault:
            self.shell.close(self)
            self._done(self.text.strip())

    def _draw_field(self, page: Page) -> None:
        page.panel(FIELD.inflate(4, 4), RED if self.fault else mix(SLATE, MUTED, 0.4), 12)
        page.panel(FIELD, NIGHT)
        left, y = FIELD.x + 22, FIELD.centery
        kept = "" if self._selected and self._composing else self.text
        before, after = kept[: self._caret], kept[self._caret :]
        shown, size = before + self._composing + after, TEXT_SIZE
        while page.measure(shown, size, bold=True) > FIELD.w - 44 and size > SMALLEST_TEXT:
            size -= 1
        start_x, caret_x = (
            min(left + page.measure(text, size, bold=True), FIELD.right - 22)
            for text in (before, before + self._composing)
        )
        page.fill((start_x, y + 20, caret_x - start_x, 2), ACCENT)
        _place_candidates(page, FIELD.move_to(left=start_x, width=FIELD.right - start_x))
        if self._selected and kept:
            page.panel((left - 5, y - 21, caret_x - left + 10, 42), mix(NIGHT, ACCENT, 0.3), 4)
        elif self._blink_s < BLINK_S / 2 or not page.canvas.flashes:
            page.fill((caret_x + 1, y - 18, 2, 36), ACCENT)
        page.text(shown, (left, y), size, bold=True, width=FIELD.w - 40)
        below = FIELD.bottom + 24
        page.text(self.fault, (FIELD.x, below), 17, RED, width=FIELD.w - 90)
        count = f"{len(self.text)} / {self._longest}"
        page.text(count, (FIELD.right, below), 15, MUTED, anchor="midright")

    def _draw_key(self, page: Page, key: Key, column: int, row: int) -> None:
        (label, act), command = key, self._slots(row) < COLUMNS
        pitch = (FIELD.w + KEY_GAP) / self._slots(row)
        top = FIRST_KEY.y + (LETTER_ROWS + 0.2 if command else row) * (FIRST_KEY.h + KEY_GAP)
        cap = FRect(FIRST_KEY.x + column * pitch, top, pitch - KEY_GAP, FIRST_KEY.h)
        lit = (column, row) == (self._column, self._row) and page.device is Device.PAD
        page.panel(cap, ACCENT if lit else mix(SLATE, MUTED, 0.2 * command), 7)
        ink = NIGHT if lit else ACCENT if act == self._finish else TEXT
        page.text(label, cap.center, 19 if command else 25, ink, anchor="center", bold=True)
        page.spot(cap, Hotspot(click=partial(self._strike, column, row)))


def _prompt(control: Control, label: str) -> Prompt:
    return Prompt(label, (Shortcut(control, control),))


def _place_candidates(page: Page, area: FRect) -> None:
    """An input method lists its candidates beside this area."""
    density = page.canvas.size[0] / page.canvas.window.size[0]
    pygame.key.set_text_input_rect([round(side / density) for side in page.pixels(area)])
