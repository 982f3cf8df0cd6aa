"""What a person can ask for, whatever they press to ask it."""

from enum import StrEnum


class Action(StrEnum):
    STEER_LEFT = "steer_left"
    STEER_RIGHT = "steer_right"
    THROTTLE = "throttle"
    BRAKE = "brake"
    PUSH = "push"
    FIRE = "fire"
    NEXT_TARGET = "next_target"
    AIM = "aim"
    USE = "use"
    NEXT_USE = "next_use"
    PIT = "pit"
    PIT_CHANGE = "pit_change"
    ORDERS = "orders"
    WHY = "why"
    RECOVER = "recover"
    CAMERA = "camera"
    RESTART = "restart"
    REWIND = "rewind"
    SAVE = "save"
    PAUSE = "pause"
    CONFIRM = "confirm"
    BACK = "back"
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"


Press = frozenset[Action]
"""Every meaning of one press. Each screen picks the one that it knows."""

DIRECTIONS = frozenset({Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT})
MENU_ACTIONS = DIRECTIONS | {Action.CONFIRM, Action.BACK}
LATEST = frozenset({Action.USE, Action.NEXT_USE})
"""These get their controls last, so that they take none that a player already relies on."""

LABELS = {
    Action.THROTTLE: "Throttle",
    Action.BRAKE: "Brake / reverse",
    Action.STEER_LEFT: "Steer left",
    Action.STEER_RIGHT: "Steer right",
    Action.PUSH: "Push",
    Action.FIRE: "Fire",
    Action.NEXT_TARGET: "Next target",
    Action.AIM: "Aim: body, tyres, top",
    Action.USE: "Use: drop, boost or jump",
    Action.NEXT_USE: "Next thing to use",
    Action.PIT: "Pit: call, next row",
    Action.PIT_CHANGE: "Pit: change the row",
    Action.RECOVER: "Back on the road",
    Action.CAMERA: "Camera: close to far",
    Action.ORDERS: "Orders: stop the clock",
    Action.WHY: "Why? (the log)",
    Action.REWIND: "Rewind ten seconds",
    Action.SAVE: "Save the race",
    Action.RESTART: "Restart",
    Action.PAUSE: "Pause",
    Action.CONFIRM: "Confirm",
    Action.BACK: "Go back",
}
"""The actions that can be rebound, in the order that the settings list them."""


def clash(one: Action, other: Action) -> bool:
    """Whether a screen listens for both, so that they cannot share a control."""
    if {one, other} & {Action.RESTART, Action.REWIND}:
        return True
    return (one in MENU_ACTIONS) == (other in MENU_ACTIONS)
