"""Ammunition, the marked car, and what the guns can do to it."""

from race.frames.frame import Frame
from race.setup import Setup
from rules.combat.aim import Aim, Hold
from sprites.hud.pen import Pen
from sprites.overlays.target_marks import HAS_CHANCE
from sprites.palette import AMBER, CYAN, MUTED, SLATE, TEXT
from sprites.wording import HOLDS, percent

WEAPONS_SIZE = (176, 76)
LEFT, RIGHT = 12, WEAPONS_SIZE[0] - 12
LOW_AMMUNITION = 0.25


def draw_weapons(pen: Pen, frame: Frame, setup: Setup, car: int, fire_key: str | None) -> None:
    hold, share, target = Hold(frame.hold[car]), float(frame.ammunition[car]), frame.target[car]
    marked = hold in HAS_CHANCE and target >= 0
    mark = (setup.entrants[target].driver, percent(frame.chance[car])) if marked else None
    pen.steady(_draw_aim, hold, mark, Aim(frame.aim[car]), fire_key)
    pen.steady(_draw_ammunition, share, int(frame.shots[car]))


def _draw_aim(
    pen: Pen, hold: Hold, mark: tuple[str, str] | None, aim: Aim, fire_key: str | None
) -> None:
    """`mark` is the marked driver, and the chance of a hit."""
    pen.backing()
    if mark:
        pen.text(mark[0], LEFT, 17, 15, TEXT, width=100)
        pen.text(mark[1], RIGHT, 17, 18, CYAN, "midright")
    else:
        pen.text(HOLDS[hold], LEFT, 17, 15, MUTED, width=RIGHT - LEFT)
    pen.text(f"AIM: {aim.name}", LEFT, 39, 11, MUTED)
    ready = f"{fire_key} fires" if hold is Hold.READY and fire_key else ""
    state = HOLDS[hold] if hold in (Hold.RELOADING, Hold.GUNNER) else ready
    pen.text(state, RIGHT, 39, 11, CYAN if ready else MUTED, "midright", 84)


def _draw_ammunition(pen: Pen, share: float, shots: int) -> None:
    ink = AMBER if share < LOW_AMMUNITION else TEXT
    pen.box(LEFT, 56, (112, 8), SLATE, 3)
    pen.box(LEFT, 56, (round(112 * share), 8), ink, 3)
    pen.text(str(shots), RIGHT, 60, 16, ink, "midright", 36)
