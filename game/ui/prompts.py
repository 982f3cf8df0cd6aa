"""Key caps and pad buttons, for the device last used."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from game.input.actions import Action
from game.input.signals import Control, Pad
from game.ui import art
from game.ui.page import MARGIN, Hotspot, Page
from sprites.palette import ACCENT, CYAN, GREEN, NIGHT, RED, Colour

CAP_HEIGHT = 24
CAP_TEXT = 14
CAP_GAP = 4
LABEL_TEXT = 16
PROMPT_GAP = 26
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
"""A PlayStation pad's, each of which has a drawing of its name."""


@dataclass(frozen=True)
class Prompt:
    label: str
    actions: tuple[Action, ...]
    click: Callable[[], object] | None = None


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


def prompts_width(page: Page, prompts: Sequence[Prompt]) -> float:
    return sum(_width(page, prompt) + PROMPT_GAP for prompt in prompts) - PROMPT_GAP


def draw_prompts(
    page: Page, prompts: Sequence[Prompt], left: float = MARGIN, y: float = FOOTER_Y
) -> None:
    for prompt in prompts:
        width = _width(page, prompt)
        controls = _controls(page, prompt)
        draw_caps(page, controls, left, y)
        page.text(prompt.label, (left + caps_width(page, controls) + 8, y), LABEL_TEXT)
        page.spot((left - 6, y - 18, width + 12, 36), Hotspot(click=prompt.click))
        left += width + PROMPT_GAP


def draw_prompt_bar(page: Page, prompts: Sequence[Prompt], x: float, y: float) -> None:
    """Prompts on a panel of their own, centred on a point, to be read over a race."""
    width = prompts_width(page, prompts)
    page.panel(FRect(0, 0, width + 32, 40).move_to(center=(x, y)))
    draw_prompts(page, prompts, x - width / 2, y)


def _controls(page: Page, prompt: Prompt) -> list[Control]:
    return [page.bindings.controls(action, page.device)[0] for action in prompt.actions]


def _width(page: Page, prompt: Prompt) -> float:
    return caps_width(page, _controls(page, prompt)) + 8 + page.measure(prompt.label, LABEL_TEXT)
