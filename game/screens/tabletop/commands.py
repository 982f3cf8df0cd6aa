"""The bar of things that can be done now. Each has a key, a pad button and a place to click."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pygame import FRect

from game.input.actions import Action
from game.input.signals import Control, Device, Pad
from game.ui.page import WIDTH, Hotspot, Page
from game.ui.prompts import caps_width, draw_caps
from sprites.palette import ACCENT, NIGHT, TEXT

CARD = (*NIGHT, 243)
HEIGHT = 38
TEXT_SIZE = 15
PADDING = 9
GAP = 5
EDGE = 12
"""Between a panel and the edge of the window."""


class Shortcut(NamedTuple):
    key: int
    pad: Pad


@dataclass(frozen=True)
class Command:
    label: str
    trigger: Action | Shortcut
    run: Callable[[], object]
    main: bool = False


def draw_commands(page: Page, commands: Sequence[Command], pointer_px: complex) -> None:
    caps = [[_control(page, each.trigger)] for each in commands]
    labels = [page.measure(each.label, TEXT_SIZE, bold=True) + 1 for each in commands]
    fixed = [caps_width(page, cap) + 3 * PADDING for cap in caps]
    room = WIDTH - 2 * EDGE - sum(fixed) - GAP * len(commands)
    squeeze = min(room / sum(labels), 1)
    left = (WIDTH - sum(fixed) - squeeze * sum(labels) - GAP * (len(commands) - 1)) / 2
    for command, cap, label, rest in zip(commands, caps, labels, fixed, strict=True):
        box = FRect(left, page.window.bottom - EDGE - HEIGHT, rest + label * squeeze, HEIGHT)
        lit = page.pixels(box).collidepoint(pointer_px.real, pointer_px.imag)
        if lit:
            page.panel(box.inflate(4, 4), TEXT, 10)
        page.panel(box, ACCENT if command.main else NIGHT if lit else CARD, 8)
        draw_caps(page, cap, box.x + PADDING, box.centery)
        at, ink = (box.x + rest - PADDING - 2, box.centery), NIGHT if command.main else TEXT
        page.text(command.label, at, TEXT_SIZE, ink, bold=True, width=label * squeeze + 2)
        page.spot(box, Hotspot(click=command.run))
        left = box.right + GAP


def draw_card(page: Page, area: FRect) -> None:
    """A panel that keeps the mouse from the table under it."""
    page.panel(area, CARD)
    page.spot(area, Hotspot())


def above_commands(page: Page) -> FRect:
    """The part of the window that panels may use."""
    free = page.window.inflate(-2 * EDGE, -2 * EDGE)
    return free.move_to(height=free.h - HEIGHT - 8)


def _control(page: Page, trigger: Action | Shortcut) -> Control:
    if isinstance(trigger, Shortcut):
        return trigger.pad if page.device is Device.PAD else trigger.key
    return page.bindings.controls(trigger, page.device)[0]
