"""What prompts call each control."""

import re
from collections.abc import Mapping
from functools import cache
from string import ascii_uppercase

import pygame

from game.input.bindings import SCANCODES
from game.input.signals import Control, Pad

PadNames = Mapping[Pad, str]
"""Where a pad's controls are not called as an Xbox pad's are."""

_PLAYSTATION = {
    Pad.A: "Cross",
    Pad.B: "Circle",
    Pad.X: "Square",
    Pad.Y: "Triangle",
    Pad.LEFT_SHOULDER: "L1",
    Pad.RIGHT_SHOULDER: "R1",
    Pad.LEFT_TRIGGER: "L2",
    Pad.RIGHT_TRIGGER: "R2",
    Pad.BACK: "Share",
    Pad.START: "Options",
    Pad.GUIDE: "PS",
}
_NINTENDO = {
    **{face: face.name for face in (Pad.A, Pad.B, Pad.X, Pad.Y)},
    Pad.LEFT_SHOULDER: "L",
    Pad.RIGHT_SHOULDER: "R",
    Pad.LEFT_TRIGGER: "ZL",
    Pad.RIGHT_TRIGGER: "ZR",
    Pad.BACK: "Minus",
    Pad.START: "Plus",
    Pad.GUIDE: "Home",
}
"""SDL goes by the letters on its buttons, which have no colours."""
_BY_NAME: dict[str, PadNames] = {
    "ps5|dualsense": _PLAYSTATION | {Pad.BACK: "Create"},
    r"ps[123]|playstation\W*r?\W*[23]": _PLAYSTATION | {Pad.BACK: "Select", Pad.START: "Start"},
    "ps4|dualshock|playstation": _PLAYSTATION,
    "nintendo|switch|joy-?con": _NINTENDO,
}
_BY_VENDOR: dict[str, PadNames] = {"4c05": _PLAYSTATION, "7e05": _NINTENDO}
_VENDOR = slice(8, 12)
"""Where SDL's GUID has the USB vendor's number, low byte first."""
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


@cache
def names_on(model: str, name: str) -> PadNames:
    """The names of the controls on a pad with this GUID and name."""
    named = (names for words, names in _BY_NAME.items() if re.search(words, name.lower()))
    return next(named, _BY_VENDOR.get(model[_VENDOR], {}))


def name_of(control: Control, pad_names: PadNames) -> str:
    if isinstance(control, Pad):
        spelled = control.value.replace("dpad", "D-pad").replace("_", " ").capitalize()
        return pad_names.get(control) or _PAD_NAMES.get(control, spelled)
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
