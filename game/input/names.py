"""What prompts call each control."""

from functools import cache
from string import ascii_uppercase

import pygame

from game.input.bindings import SCANCODES
from game.input.signals import Control, Pad

_PAD_NAMES = {
    Pad.LEFT_SHOULDER: "LB",
    Pad.RIGHT_SHOULDER: "RB",
    Pad.LEFT_TRIGGER: "LT",
    Pad.RIGHT_TRIGGER: "RT",
    Pad.LEFT_CLICK: "L3",
    Pad.RIGHT_CLICK: "R3",
    Pad.RIGHT_STICK_DOWN: "RS down",
    Pad.RIGHT_STICK_RIGHT: "RS right",
    Pad.RIGHT_STICK_UP: "RS up",
    Pad.RIGHT_STICK_LEFT: "RS left",
}
_KEY_NAMES = {
    pygame.KSCAN_RETURN: "Enter",
    pygame.KSCAN_ESCAPE: "Esc",
    pygame.KSCAN_UP: "Up",
    pygame.KSCAN_DOWN: "Down",
    pygame.KSCAN_LEFT: "Left",
    pygame.KSCAN_RIGHT: "Right",
}
_PRINTED = [*range(0x21, 0x7F), *range(0xA1, 0x100)]
"""The keycodes of keys that print a Latin character."""


def name_of(control: Control) -> str:
    if isinstance(control, Pad):
        spelled = control.value.replace("dpad", "D-pad").replace("_", " ").capitalize()
        return _PAD_NAMES.get(control, spelled)
    return _KEY_NAMES.get(control) or _layout().get(control, f"Key {control}")


@cache
def _layout() -> dict[int, str]:
    """What this keyboard has printed at each position: the W position is Z in France."""
    scancode_of = pygame.key.ScancodeWrapper(range(SCANCODES))  # type: ignore[arg-type]
    named = [code for name, code in vars(pygame).items() if name.startswith("K_")]
    letters = {getattr(pygame, f"KSCAN_{letter}"): letter for letter in ascii_uppercase}
    return letters | {
        scancode_of[code]: pygame.key.name(code, use_compat=False)
        for code in (*named, *_PRINTED)
        if scancode_of[code]
    }
