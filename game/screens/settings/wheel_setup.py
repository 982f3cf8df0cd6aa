"""Setting up a wheel, or a pad that SDL has no mapping for, one control at a time."""

from pygame import FRect

from game.input.actions import DIRECTIONS, LABELS, Action, Press
from game.input.layout_learner import NEEDED, STEPS, LayoutLearner
from game.input.signals import BUTTONS, Control, Device, Pad
from game.shell import Screen, Shell
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import Prompt, draw_prompts
from sprites.palette import ACCENT, AMBER, MUTED, NIGHT, SLATE, TEXT

ROWS = len(STEPS) // 2
FIRST_ROW = FRect(MARGIN, 244, (WIDTH - 2 * MARGIN - 16) / 2, 34)
ROW_PITCH = 38
NONE_FOUND = ("Plug in a wheel or another pad", "Pads that the game knows need no setting up.")
WHEEL = "A wheel: as far as you want for full lock."
ASKED = {
    Pad.A: ("Press the button that is to confirm", "First centre the wheel and let the pedals go."),
    Pad.STICK_LEFT: ("Steer left, then back to the middle", WHEEL),
    Pad.STICK_RIGHT: ("Steer right, then back to the middle", WHEEL),
    Pad.RIGHT_TRIGGER: ("Press the throttle fully, then let go", ""),
    Pad.LEFT_TRIGGER: ("Press the brake fully, then let go", ""),
}
DONE = "It is set up. A wheel steers best with Pad dead zone at 0%."


class WheelSetupScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._learning, self._news = LayoutLearner(shell.pads), ""

    def capture(self, control: Control) -> bool:
        """A device's old layout means nothing while it is given a new one."""
        return self.shell.presses.pad in self.shell.pads.unmapped

    def press(self, press: Press) -> None:
        if Action.BACK in press:
            self.back()
        elif Action.CONFIRM in press:
            self._skip()

    def update(self, dt_s: float) -> None:
        learning, step = self._learning, self._learning.step
        known = learning.watch()
        if known is Pad.START:
            self.back()
        elif known is Pad.A:
            self._skip()
        elif known:
            self._news = f"That is taken for {self._label(known)}. Try another."
        elif learning.step > step:
            self._move_on()

    def leave(self) -> None:
        learning, shell = self._learning, self.shell
        if learning.has_enough:
            shell.change(layouts=shell.settings.layouts | {learning.model: learning.layout})
            shell.messages.add(DONE)

    def draw(self, page: Page) -> None:
        learning, devices = self._learning, self.shell.pads.unmapped
        page.canvas.fill(page.canvas.rect, (*NIGHT, 228))
        page.heading("Wheels and other pads", ", ".join(devices.values()))
        ask, note = self._question() if devices else NONE_FOUND
        page.text(ask, (MARGIN, 156), 30, ACCENT, bold=True, width=WIDTH - 2 * MARGIN)
        page.text(self._news or note, (MARGIN, 198), 18, AMBER if self._news else MUTED)
        for step, control in enumerate(STEPS if devices else ()):
            area = FIRST_ROW.move(step // ROWS * (FIRST_ROW.w + 16), step % ROWS * ROW_PITCH)
            self._draw_row(page, area, control, lit=step == learning.step)
        prompts = [Prompt("Cancel", (Action.BACK,), self.back)]
        if learning.has_enough:
            skip = Prompt("Skip", (Action.CONFIRM,), self._skip)
            prompts = [skip, Prompt("Done", (Action.BACK,), self.back)]
        draw_prompts(page.seen_by(page.bindings, Device.KEYBOARD, {}), prompts)

    def _draw_row(self, page: Page, area: FRect, control: Pad, *, lit: bool) -> None:
        source, ink = self._learning.layout.get(control), NIGHT if lit else TEXT
        page.slab(area, ACCENT if lit else SLATE, 1.0 if lit else 0.62)
        page.text(self._label(control), (area.x + 24, area.centery), 17, ink, width=area.w - 200)
        at = (area.right - 24, area.centery)
        name = f"{source.name} ({source.short_name})" if source else ""
        page.text(name, at, 17, ACCENT, anchor="midright", bold=True)

    def _question(self) -> tuple[str, str]:
        layout, wanted = self._learning.layout, STEPS[self._learning.step]
        if wanted in NEEDED:
            return ASKED[wanted]
        ends = f" {layout[Pad.START].name} ends here." if Pad.START in layout else ""
        return f"Press a button for {self._label(wanted)}", f"{layout[Pad.A].name} skips it.{ends}"

    def _label(self, control: Pad) -> str:
        meanings = self.shell.settings.bindings.meanings(control)
        moves = [f"Menu {way}" for way in meanings & DIRECTIONS if control in BUTTONS]
        uses = [*moves, *(label for action, label in LABELS.items() if action in meanings)]
        return " and ".join(uses) or "Shortcuts in other modes"

    def _skip(self) -> None:
        if self._learning.has_enough:
            self._learning.step += 1
            self._move_on()

    def _move_on(self) -> None:
        self._news = ""
        self.shell.sound.menu("confirm")
        if self._learning.wanted is None:
            self.shell.close(self)
