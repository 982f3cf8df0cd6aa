"""A keyboard that two people share: which key is whose, and what it does."""

from enum import StrEnum

import pygame
from msgspec import Struct

from game.input.actions import LATEST, Action
from game.input.bindings import FULL_SCREEN_KEY, BindingRefused, Bindings, Scancode


class KeyboardHalf(StrEnum):
    LEFT = "left"
    RIGHT = "right"


_DEFAULTS: dict[Action, tuple[int, int]] = {
    Action.THROTTLE: (pygame.KSCAN_W, pygame.KSCAN_UP),
    Action.BRAKE: (pygame.KSCAN_S, pygame.KSCAN_DOWN),
    Action.STEER_LEFT: (pygame.KSCAN_A, pygame.KSCAN_LEFT),
    Action.STEER_RIGHT: (pygame.KSCAN_D, pygame.KSCAN_RIGHT),
    Action.PUSH: (pygame.KSCAN_X, pygame.KSCAN_L),
    Action.FIRE: (pygame.KSCAN_SPACE, pygame.KSCAN_RETURN),
    Action.NEXT_TARGET: (pygame.KSCAN_TAB, pygame.KSCAN_K),
    Action.AIM: (pygame.KSCAN_C, pygame.KSCAN_J),
    Action.USE: (pygame.KSCAN_Q, pygame.KSCAN_M),
    Action.NEXT_USE: (pygame.KSCAN_E, pygame.KSCAN_N),
    Action.PIT: (pygame.KSCAN_1, pygame.KSCAN_P),
    Action.PIT_CHANGE: (pygame.KSCAN_2, pygame.KSCAN_O),
    Action.RECOVER: (pygame.KSCAN_R, pygame.KSCAN_I),
}
"""No Shift, which Windows takes five presses of to mean something else."""
SEAT_ACTIONS = tuple(_DEFAULTS)
_IN_MENUS = {
    Action.UP: Action.THROTTLE,
    Action.DOWN: Action.BRAKE,
    Action.LEFT: Action.STEER_LEFT,
    Action.RIGHT: Action.STEER_RIGHT,
    Action.CONFIRM: Action.FIRE,
    Action.BACK: Action.RECOVER,
}
_RESERVED = (pygame.KSCAN_ESCAPE, FULL_SCREEN_KEY)
_SPARES = range(pygame.KSCAN_A, pygame.KSCAN_0 + 1)

Slot = tuple[KeyboardHalf, Action]


class SharedKeyboard(Struct, frozen=True):
    """The players' changes to the keys. Each action has one key, and no key has two uses."""

    left: dict[Action, Scancode] = {}
    right: dict[Action, Scancode] = {}

    def keys(self) -> dict[Slot, int]:
        """What was chosen, then each default that is still free, then spares."""
        chosen = {
            (half, action): key
            for half, changed in zip(KeyboardHalf, (self.left, self.right), strict=True)
            for action, key in changed.items()
            if action in _DEFAULTS
        }
        usual = {
            (half, action): key
            for action, pair in _DEFAULTS.items()
            for half, key in zip(KeyboardHalf, pair, strict=True)
        }
        keys: dict[Slot, int] = {}
        for wanted in ({slot: usual[slot] for slot in usual if slot[1] not in LATEST}, usual):
            for slot, key in (*chosen.items(), *wanted.items()):
                if slot not in keys and key not in (*keys.values(), *_RESERVED):
                    keys[slot] = key
            spares = [key for key in _SPARES if key not in keys.values()]
            keys |= dict(zip([slot for slot in wanted if slot not in keys], spares, strict=False))
        return keys

    def bindings(self, half: KeyboardHalf) -> Bindings:
        """In a menu the wheel and pedals move, Fire confirms, and Back on the road goes back."""
        own = {action: (key,) for (whose, action), key in self.keys().items() if whose is half}
        return Bindings(keys=own | {menu: own[driving] for menu, driving in _IN_MENUS.items()})

    def holder(self, key: int) -> Slot | None:
        return next((slot for slot, held in self.keys().items() if held == key), None)

    def rebound(self, half: KeyboardHalf, action: Action, key: int) -> "SharedKeyboard":
        """Whoever had the key gets the old one instead."""
        if key in _RESERVED:
            raise BindingRefused("is kept for the menus")
        changed = {KeyboardHalf.LEFT: dict(self.left), KeyboardHalf.RIGHT: dict(self.right)}
        if other := self.holder(key):
            changed[other[0]][other[1]] = self.keys()[half, action]
        changed[half][action] = key
        return SharedKeyboard(changed[KeyboardHalf.LEFT], changed[KeyboardHalf.RIGHT])
