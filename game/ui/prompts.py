"""Prompts: a label, its key or pad button for the device last used, and a place to click."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import pygame
from pygame import FRect

from game.input.actions import Action, Press
from game.input.bindings import Bindings
from game.input.signals import Control, Device, Pad, device_of
from game.ui import art
from game.ui.page import MARGIN, Hotspot, Page
from sprites.palette import ACCENT, CYAN, GREEN, NIGHT, RED, SLATE, TEXT, Colour, Paint, mix

CAP_HEIGHT = 24
CAP_TEXT = 14
CAP_GAP = 4
LABEL_TEXT = 16
TOOLBAR_TEXT = 15
PROMPT_GAP = 26
BUTTON_GAP = 4
BUTTON_PADDING, LEAST_PADDING = 26, 14
"""All the room in a button that its cap and its label leave."""
BUTTON_COLOUR = mix(NIGHT, SLATE, 0.8)
FOOTER_Y = 680
CAP_COLOUR: Colour = (222, 227, 236)

_ARROWS: dict[Control, complex] = {
    pygame.KSCAN_UP: -1j,
    pygame.KSCAN_DOWN: 1j,
    pygame.KSCAN_LEFT: -1,
    pygame.KSCAN_RIGHT: 1,
    Pad.DPAD_UP: -1j,
    Pad.DPAD_DOWN: 1j,
    Pad.DPAD_LEFT: -1,
    Pad.DPAD_RIGHT: 1,
}
_STICKS: dict[Control, tuple[str, complex]] = {
    Pad(f"{stick}_{way}"): (name, towards)
    for stick, name in (("stick", "LS"), ("right_stick", "RS"))
    for way, towards in (("up", -1j), ("down", 1j), ("left", -1), ("right", 1))
}
_FACES: dict[Control, Colour] = {Pad.A: GREEN, Pad.B: RED, Pad.X: CYAN, Pad.Y: ACCENT}
_SYMBOLS: dict[str, Colour] = {
    "Cross": (124, 178, 255),
    "Circle": (255, 110, 110),
    "Square": (255, 140, 235),
    "Triangle": (64, 226, 160),
}
"""The face buttons of a PlayStation pad. Each has a drawing of its name."""


@dataclass(frozen=True)
class Shortcut:
    """A key and a pad button. An action in either place follows the player's bindings."""

    key: Control | Action
    button: Control | Action


@dataclass(frozen=True)
class Prompt:
    """A prompt with no label answers to its controls, but is not drawn."""

    label: str
    actions: tuple[Action | Shortcut, ...]
    click: Callable[[], object] | None = None
    step: Callable[[int], object] | None = None
    """A pair of actions may have this in place of `click`: the first gives -1, the second 1."""
    repeats: bool = False
    """Holding its control does it again and again."""
    widest: str = ""
    """Room is kept for this label, so that a bar holds still when the label changes."""
    main: bool = False
    on: bool = False
    """A button is lit in one colour if it is the `main` one, and in another while it is `on`."""

    def run(self) -> None:
        if self.click:
            self.click()

    def parts(self) -> Iterator["Prompt"]:
        """A prompt for each action, whose `click` is what that action does."""
        for index, action in enumerate(self.actions):
            click = partial(self.step, 1 if index else -1) if self.step else self.click
            yield replace(self, actions=(action,), click=click, step=None)


def for_press(prompts: Sequence[Prompt], press: Press) -> Prompt | None:
    """The first prompt that has one of the press's actions."""
    return next((part for part, asked in _inputs(prompts, *Device) if asked in press), None)


def for_control(
    prompts: Sequence[Prompt], control: Control, bindings: Bindings | None = None
) -> Prompt | None:
    """The first that has this shortcut or, given `bindings`, an action that is bound to it."""
    device = device_of(control)
    for part, asked in _inputs(prompts, device):
        bound = bindings.controls(asked, device) if bindings and isinstance(asked, Action) else ()
        if control in (asked, *bound):
            return part
    return None


def cap_width(page: Page, control: Control) -> float:
    name, usual = page.name_of(control), control not in page.pad_names
    if (usual and control in _ARROWS) or name in _SYMBOLS or (control in _FACES and not name[1:]):
        return CAP_HEIGHT
    if usual and control in _STICKS:
        return 2 * CAP_HEIGHT
    return max(page.measure(name, CAP_TEXT, bold=True) + 14, CAP_HEIGHT)


def caps_width(page: Page, controls: Sequence[Control]) -> float:
    return sum(cap_width(page, control) + CAP_GAP for control in controls) - CAP_GAP


def draw_caps(
    page: Page, controls: Sequence[Control], left: float, y: float, height: float = CAP_HEIGHT
) -> None:
    for control in controls:
        cap = FRect(left, y - height / 2, cap_width(page, control), height)
        radius = height / 2 if isinstance(control, Pad) else 5
        name, usual = page.name_of(control), control not in page.pad_names
        page.panel(cap, _FACES.get(control, CAP_COLOUR) if usual else CAP_COLOUR, radius)
        if name in _SYMBOLS:
            page.panel(cap.inflate(-3, -3), NIGHT, radius)
            page.picture(name, partial(art.drawing, name.lower()), cap, _SYMBOLS[name])
        elif usual and control in _ARROWS:
            page.arrow(cap.center, _ARROWS[control], 12, NIGHT)
        elif usual and control in _STICKS:
            name, towards = _STICKS[control]
            page.text(name, (cap.left + 9, y), CAP_TEXT, NIGHT, bold=True)
            page.arrow((cap.right - 13, y), towards, 11, NIGHT)
        else:
            page.text(name, cap.center, CAP_TEXT, NIGHT, anchor="center", bold=True)
        left = cap.right + CAP_GAP


def prompts_width(page: Page, prompts: Sequence[Prompt], size: float = LABEL_TEXT) -> float:
    return sum(_width(page, each, size) + PROMPT_GAP for each in prompts if each.label) - PROMPT_GAP


def draw_prompts(
    page: Page,
    prompts: Sequence[Prompt],
    left: float = MARGIN,
    y: float = FOOTER_Y,
    size: float = LABEL_TEXT,
    gap: float = PROMPT_GAP,
) -> None:
    for prompt in (each for each in prompts if each.label):
        width, controls, x = _width(page, prompt, size), _controls(page, prompt), left
        draw_caps(page, controls, left, y)
        page.text(prompt.label, (left + caps_width(page, controls) + 8, y), size)
        click = partial(prompt.step, 1) if prompt.step else prompt.click
        page.spot((left - 6, y - 18, width + 12, 36), Hotspot(click=click))
        for part, control in zip(prompt.parts(), controls, strict=True) if prompt.step else ():
            cap = cap_width(page, control) + CAP_GAP
            page.spot((x - 2, y - 18, cap, 36), Hotspot(click=part.click))
            x += cap
        left += width + gap


def draw_toolbar(page: Page, prompts: Sequence[Prompt], area: FRect) -> None:
    """Smaller prompts, spread from one end of the area to the other."""
    spare = area.w - prompts_width(page, prompts, TOOLBAR_TEXT)
    gap = PROMPT_GAP + spare / max(sum(bool(each.label) for each in prompts) - 1, 1)
    draw_prompts(page, prompts, area.x, area.centery, TOOLBAR_TEXT, gap)


def draw_prompt_bar(page: Page, prompts: Sequence[Prompt], x: float, y: float) -> None:
    """Prompts on a panel of their own, centred on a point, to be read over a race."""
    width = prompts_width(page, prompts)
    page.panel(FRect(0, 0, width + 32, 40).move_to(center=(x, y)))
    draw_prompts(page, prompts, x - width / 2, y)


def buttons_width(page: Page, prompts: Sequence[Prompt], size: float) -> float:
    """What `draw_buttons` needs if no button is to be stretched or squeezed."""
    caps = sum(caps_width(page, _controls(page, each)) for each in prompts)
    labels = sum(page.measure(each.label, size, bold=True) for each in prompts)
    return caps + labels + (BUTTON_PADDING + BUTTON_GAP) * len(prompts) - BUTTON_GAP


def draw_buttons(
    page: Page,
    prompts: Sequence[Prompt],
    area: FRect,
    size: float,
    paint: Paint = BUTTON_COLOUR,
    pointer_px: complex = -1 - 1j,
) -> None:
    """Prompts as a row of buttons that fills the area. The one under the pointer is outlined."""
    labels = [page.measure(each.label, size, bold=True) for each in prompts]
    spare = BUTTON_PADDING + (area.w - buttons_width(page, prompts, size)) / len(prompts)
    padding, left = max(spare, LEAST_PADDING), area.x
    squeeze = 1 - (padding - spare) * len(prompts) / sum(labels)
    for prompt, label in zip(prompts, labels, strict=True):
        controls = _controls(page, prompt)
        cap, start = caps_width(page, controls), left + padding / 2 - 4
        box = FRect(left, area.y, cap + label * squeeze + padding, area.h)
        if page.pixels(box).collidepoint(pointer_px.real, pointer_px.imag):
            page.panel(box.inflate(4, 4), TEXT, 9)
        page.panel(box, ACCENT if prompt.main else CYAN if prompt.on else paint, 7)
        draw_caps(page, controls, start, box.centery)
        at, ink = (start + cap + 6, box.centery), NIGHT if prompt.main or prompt.on else TEXT
        page.text(prompt.label, at, size, ink, bold=True, width=box.right - at[0] - 2)
        page.spot(box, Hotspot(click=prompt.click))
        left = box.right + BUTTON_GAP


def _on(device: Device, action: Action | Shortcut) -> Action | Control:
    if isinstance(action, Action):
        return action
    return action.button if device is Device.PAD else action.key


def _inputs(
    prompts: Sequence[Prompt], *devices: Device
) -> Iterator[tuple[Prompt, Action | Control]]:
    parts = (part for prompt in prompts for part in prompt.parts())
    return ((part, _on(device, part.actions[0])) for part in parts for device in devices)


def _controls(page: Page, prompt: Prompt) -> list[Control]:
    asked = (_on(page.device, action) for action in prompt.actions)
    return [
        page.bindings.controls(a, page.device)[0] if isinstance(a, Action) else a for a in asked
    ]


def _width(page: Page, prompt: Prompt, size: float) -> float:
    words = max(page.measure(text, size) for text in (prompt.label, prompt.widest))
    return caps_width(page, _controls(page, prompt)) + 8 + words
