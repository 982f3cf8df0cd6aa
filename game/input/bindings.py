"""Which control asks for which action."""

from functools import lru_cache
from typing import Annotated

import pygame
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.input.actions import LABELS, LATEST, Action, Press, clash
from game.input.signals import Control, Device, Pad, device_of

SCANCODES = 512
FULL_SCREEN_KEY = pygame.KSCAN_F11

_DEFAULTS: dict[Action, tuple[Control, ...]] = {
    Action.THROTTLE: (pygame.KSCAN_UP, pygame.KSCAN_W, Pad.RIGHT_TRIGGER),
    Action.BRAKE: (pygame.KSCAN_DOWN, pygame.KSCAN_S, Pad.LEFT_TRIGGER),
    Action.STEER_LEFT: (pygame.KSCAN_LEFT, pygame.KSCAN_A, Pad.STICK_LEFT),
    Action.STEER_RIGHT: (pygame.KSCAN_RIGHT, pygame.KSCAN_D, Pad.STICK_RIGHT),
    Action.PUSH: (pygame.KSCAN_X, Pad.RIGHT_SHOULDER),
    Action.FIRE: (pygame.KSCAN_SPACE, Pad.A),
    Action.NEXT_TARGET: (pygame.KSCAN_TAB, Pad.Y),
    Action.AIM: (pygame.KSCAN_C, Pad.X),
    Action.USE: (pygame.KSCAN_Z, Pad.LEFT_CLICK),
    Action.NEXT_USE: (pygame.KSCAN_V, Pad.DPAD_RIGHT),
    Action.PIT: (pygame.KSCAN_P, pygame.KSCAN_1, Pad.RIGHT_STICK_DOWN),
    Action.PIT_CHANGE: (pygame.KSCAN_LEFTBRACKET, pygame.KSCAN_2, Pad.RIGHT_STICK_RIGHT),
    Action.ORDERS: (pygame.KSCAN_O, Pad.BACK),
    Action.WHY: (pygame.KSCAN_L, Pad.DPAD_DOWN),
    Action.RECOVER: (pygame.KSCAN_R, Pad.B),
    Action.CAMERA: (pygame.KSCAN_K, Pad.DPAD_LEFT),
    Action.REWIND: (pygame.KSCAN_B, Pad.LEFT_SHOULDER),
    Action.SAVE: (pygame.KSCAN_F5, Pad.DPAD_UP),
    Action.RESTART: (pygame.KSCAN_BACKSPACE, Pad.RIGHT_CLICK),
    Action.PAUSE: (pygame.KSCAN_ESCAPE, Pad.START),
    Action.CONFIRM: (pygame.KSCAN_RETURN, pygame.KSCAN_SPACE, Pad.A),
    Action.BACK: (pygame.KSCAN_ESCAPE, Pad.B),
    Action.UP: (pygame.KSCAN_UP, pygame.KSCAN_W, Pad.DPAD_UP),
    Action.DOWN: (pygame.KSCAN_DOWN, pygame.KSCAN_S, Pad.DPAD_DOWN),
    Action.LEFT: (pygame.KSCAN_LEFT, pygame.KSCAN_A, Pad.DPAD_LEFT),
    Action.RIGHT: (pygame.KSCAN_RIGHT, pygame.KSCAN_D, Pad.DPAD_RIGHT),
}
_ALWAYS: dict[Action, tuple[Control, ...]] = {
    Action.PAUSE: (pygame.KSCAN_ESCAPE, Pad.START),
    Action.CONFIRM: (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER, Pad.A),
    Action.BACK: (pygame.KSCAN_ESCAPE, Pad.B),
    Action.UP: (pygame.KSCAN_UP, pygame.KSCAN_W, Pad.DPAD_UP, Pad.STICK_UP),
    Action.DOWN: (pygame.KSCAN_DOWN, pygame.KSCAN_S, Pad.DPAD_DOWN, Pad.STICK_DOWN),
    Action.LEFT: (pygame.KSCAN_LEFT, pygame.KSCAN_A, Pad.DPAD_LEFT, Pad.STICK_LEFT),
    Action.RIGHT: (pygame.KSCAN_RIGHT, pygame.KSCAN_D, Pad.DPAD_RIGHT, Pad.STICK_RIGHT),
}
"""These work whatever else is bound, so that no binding can lock a player out of the menus."""
_SPARES: tuple[Control, ...] = (
    *range(pygame.KSCAN_F, pygame.KSCAN_Z + 1),
    Pad.LEFT_SHOULDER,
    *(c for c in Pad if c not in (Pad.GUIDE, Pad.BACK)),
)
"""An action gets one of these if the player gave its default away before the action existed."""

Scancode = Annotated[int, Meta(gt=0, lt=SCANCODES)]


class BindingRefused(Exception):
    """The message ends a sentence that starts with the control's name."""


class Bindings(Struct, frozen=True):
    """The player's changes to the controls; every other action has its defaults."""

    keys: dict[Action, tuple[Scancode, ...]] = {}
    pad: dict[Action, tuple[Pad, ...]] = {}

    def controls(self, action: Action, device: Device) -> tuple[Control, ...]:
        """An action always has at least one control."""
        chosen = self.pad if device is Device.PAD else self.keys
        return _assigned(tuple(chosen.items()), device)[action]

    def meanings(self, control: Control) -> Press:
        fixed = {action for action, controls in _ALWAYS.items() if control in controls}
        bound = {a for a in LABELS if control in self.controls(a, device_of(control))}
        return frozenset(fixed | {a for a in bound if not any(clash(a, f) for f in fixed)})

    def holders(self, action: Action, control: Control) -> list[Action]:
        """The other actions that must give the control up if `action` is to have it."""
        others = (other for other in LABELS if other is not action and clash(action, other))
        return [other for other in others if control in self.controls(other, device_of(control))]

    def rebound(self, action: Action, slot: int, control: Control) -> "Bindings":
        """Put a control in one of an action's slots. Whoever had it gets the old one instead."""
        if not _free_for(action, control):
            raise BindingRefused("is kept for the menus")
        device = device_of(control)
        own = self.controls(action, device)
        old = own[slot : slot + 1]
        swapped = tuple(old[0] if c == control and old else c for c in own)
        changed = self._with(action, (*swapped[:slot], control, *swapped[slot + 1 :]))
        for other in self.holders(action, control):
            spare = [
                c for c in old if _free_for(other, c) and {*self.holders(other, c)} <= {action}
            ]
            left = [
                kept
                for held in self.controls(other, device)
                for kept in (spare if held == control else [held])
            ]
            if not left:
                raise BindingRefused(f"is all that {LABELS[other]} has: change that first")
            changed = changed._with(other, tuple(left))
        return changed

    def _with(self, action: Action, controls: tuple[Control, ...]) -> "Bindings":
        unique = tuple(dict.fromkeys(controls))
        if device_of(controls[0]) is Device.PAD:
            return replace(self, pad={**self.pad, action: unique})
        return replace(self, keys={**self.keys, action: unique})


@lru_cache(maxsize=16)
def _assigned(
    chosen: tuple[tuple[Action, tuple[Control, ...]], ...], device: Device
) -> dict[Action, tuple[Control, ...]]:
    """What was chosen, then each default that is still free, then spares for those with none."""
    assigned = {action: controls for action, controls in chosen if controls}

    def free(action: Action, controls: tuple[Control, ...]) -> tuple[Control, ...]:
        rivals = (held for other, held in assigned.items() if clash(action, other))
        taken = {control for held in rivals for control in held} if action in LABELS else set()
        return tuple(c for c in controls if device_of(c) is device and c not in taken)

    for actions in ([a for a in Action if a not in LATEST], [a for a in Action if a in LATEST]):
        assigned |= {a: free(a, _DEFAULTS[a]) for a in actions if a not in assigned}
        for action in actions:
            usual = tuple(c for c in _DEFAULTS[action] if device_of(c) is device)
            spares = tuple(control for control in _SPARES if _free_for(action, control))
            assigned[action] = assigned[action] or free(action, spares)[:1] or usual
    return assigned


def _free_for(action: Action, control: Control) -> bool:
    owners = (owner for owner, controls in _ALWAYS.items() if control in controls)
    taken = any(owner is not action and clash(action, owner) for owner in owners)
    return not taken and control != FULL_SCREEN_KEY


DEFAULT_BINDINGS = Bindings()
