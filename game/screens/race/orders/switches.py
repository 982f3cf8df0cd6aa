"""The controls of an order. Those shared with real time follow the player's bindings."""

from functools import partial

import pygame

from game.input.actions import Action
from game.input.signals import Pad
from game.screens.race.orders.editor import OrderEditor
from game.ui.prompts import Prompt, Shortcut
from race.orders.order import Use
from rules.combat.aim import Hold
from sprites.wording import usable_name

GO = Shortcut(pygame.KSCAN_RETURN, Pad.A)
RUN_ON = Shortcut(pygame.KSCAN_F, Pad.LEFT_TRIGGER)
REVERSE = Shortcut(pygame.KSCAN_V, Pad.LEFT_SHOULDER)
SUGGESTION = Shortcut(pygame.KSCAN_Z, Pad.RIGHT_CLICK)
NEXT_CAR = Shortcut(pygame.KSCAN_N, Pad.LEFT_CLICK)
FIRE = Shortcut(Action.FIRE, Pad.RIGHT_TRIGGER)
WHY = Shortcut(Action.WHY, Pad.LEFT_CLICK)
"""On a pad, Fire and Why move: here A commits the order and the D-pad moves the arrow."""
USE = Shortcut(pygame.KSCAN_U, Pad.RIGHT_STICK_UP)
NEXT_USE = Shortcut(pygame.KSCAN_I, Pad.RIGHT_STICK_LEFT)
"""These move too: their usual controls do other things here."""
_USES = {Use.NO: "Use", Use.ONCE: "Use once", Use.HELD: "Hold Use"}


def order_switches(editor: OrderEditor) -> list[Prompt]:
    order = editor.order

    def toggle(label: str, action: Action | Shortcut, name: str) -> Prompt:
        return Prompt(label, (action,), partial(editor.toggle, name), on=getattr(order, name))

    guns = [
        toggle("Fire", FIRE, "fire"),
        Prompt("Target", (Action.NEXT_TARGET,), editor.next_target),
        Prompt("Aim", (Action.AIM,), editor.next_aim),
    ]
    held = f"Push {order.pushed_s:.1f} s" if order.push else "Push"
    push = Prompt(held, (Action.PUSH,), editor.next_push, on=order.push)
    return [
        *([push] if editor.match.setup.rules.push else []),
        *(guns if editor.ahead.shot.hold is not Hold.UNARMED else []),
        toggle("Reverse", REVERSE, "reverse"),
        toggle("Back on the road", Action.RECOVER, "recover"),
        Prompt("Suggestion", (SUGGESTION,), editor.reset),
    ]


def use_switches(editor: OrderEditor) -> list[Prompt]:
    if not (editor.ready and (things := editor.match.setup.usables(editor.car))):
        return []
    order = editor.order
    use = Prompt(_USES[order.use], (USE,), editor.next_use, on=bool(order.use))
    other = Prompt(usable_name(things[order.thing % len(things)]), (NEXT_USE,), editor.next_thing)
    return [use, other] if len(things) > 1 else [use]
