"""The controls of an order. Those shared with real time follow the player's bindings."""

from functools import partial

import pygame

from game.input.actions import Action
from game.input.signals import Control, Device, Pad
from game.screens.orders.editor import OrderEditor
from game.screens.orders.panel import Switch
from game.shell import Shell
from rules.combat.aim import Hold

GO = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER, Pad.A)
RUN_ON = (pygame.KSCAN_F, Pad.LEFT_TRIGGER)
REVERSE = (pygame.KSCAN_V, Pad.LEFT_SHOULDER)
SUGGESTION = (pygame.KSCAN_Z, Pad.RIGHT_CLICK)
NEXT_CAR = (pygame.KSCAN_N, Pad.LEFT_CLICK)
_ON_THE_PAD = {Action.FIRE: Pad.RIGHT_TRIGGER, Action.WHY: Pad.LEFT_CLICK}
"""Here A commits and the D-pad moves the arrow."""


def controls_for(shell: Shell, trigger: Action | tuple[Control, ...]) -> tuple[Control, ...]:
    """Those of the device last used."""
    device = shell.presses.device
    if not isinstance(trigger, Action):
        return tuple(each for each in trigger if isinstance(each, Pad) == (device is Device.PAD))
    if device is Device.PAD and trigger in _ON_THE_PAD:
        return (_ON_THE_PAD[trigger],)
    return shell.settings.bindings.controls(trigger, device)


def order_switches(shell: Shell, desk: OrderEditor) -> list[Switch]:
    order, by = desk.order, partial(controls_for, shell)

    def toggle(label: str, trigger: Action | tuple[Control, ...], name: str) -> Switch:
        return Switch(label, by(trigger), partial(desk.toggle, name), on=getattr(order, name))

    guns = [
        toggle("Fire", Action.FIRE, "fire"),
        Switch("Target", by(Action.NEXT_TARGET), desk.next_target),
        Switch("Aim", by(Action.AIM), desk.next_aim),
    ]
    held = f"Push {order.pushed_s:.1f} s" if order.push else "Push"
    push = Switch(held, by(Action.PUSH), desk.next_push, on=order.push)
    return [
        *([push] if desk.turns.race.setup.rules.push else []),
        *(guns if desk.turns.race.state.targeting.hold[desk.car] != Hold.UNARMED else []),
        toggle("Reverse", REVERSE, "reverse"),
        toggle("Back on the road", Action.RECOVER, "recover"),
        Switch("Suggestion", by(SUGGESTION), desk.reset),
    ]
