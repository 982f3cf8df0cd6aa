"""Ammunition, the marked car, and what the guns can do to it."""

from race.frame import Frame
from race.setup import Setup
from rules.combat.aim import Aim, Hold
from sprites.hud.pen import Pen
from sprites.palette import AMBER, CYAN, MUTED, SLATE, TEXT
from sprites.sights import HAS_CHANCE
from sprites.wording import HOLDS, percent

WEAPONS_SIZE = (176, 76)
LEFT, RIGHT = 12, WEAPONS_SIZE[0] - 12
LOW_AMMUNITION = 0.25


def draw_weapons(pen: Pen, frame: Frame, setup: Setup, car: int, fire_key: str | None) -> None:
    hold, share, target = Hold(frame.hold[car]), float(frame.ammunition[car]), frame.target[car]
    ink = AMBER if share < LOW_AMMUNITION else TEXT
    pen.backing()
    if hold in HAS_CHANCE and target >= 0:
        pen.text(setup.entrants[target].driver, LEFT, 17, 15, TEXT, width=100)
        pen.text(percent(frame.chance[car]), RIGHT, 17, 18, CYAN, "midright")
    else:
        pen.text(HOLDS[hold], LEFT, 17, 15, MUTED, width=RIGHT - LEFT)
    pen.text(f"AIM: {Aim(frame.aim[car]).name}", LEFT, 39, 11, MUTED)
    ready = f"{fire_key} fires" if hold is Hold.READY and fire_key else ""
    state = HOLDS[hold] if hold in (Hold.RELOADING, Hold.GUNNER) else ready
    pen.text(state, RIGHT, 39, 11, CYAN if ready else MUTED, "midright", 84)
    pen.box(LEFT, 56, (112, 8), SLATE, 3)
    pen.box(LEFT, 56, (round(112 * share), 8), ink, 3)
    pen.text(str(frame.shots[car]), RIGHT, 60, 16, ink, "midright", 36)
