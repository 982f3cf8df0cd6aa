"""The thing that Use would use, how much of it is left, and who is behind to be caught by it."""

from functools import partial

import numpy as np

from race.frames.frame import Frame, PitPhase
from race.setup import Setup
from rules.combat.usables import BOOSTER, DROPPED, JET, PLANT, PODS, ROUNDS, SURGE, Usable
from sprites.hud import emblems
from sprites.hud.pen import Pen
from sprites.palette import AMBER, CYAN, MUTED, SLATE, TEXT
from sprites.vector import scaled
from sprites.wording import usable_name

USE_SIZE = (176, 68)
LEFT, RIGHT = 54, USE_SIZE[0] - 12
EMBLEM = 34
CHASED_WITHIN_S = 3.0
SLOWEST_MPS = 8.0
NOTES = {
    BOOSTER: "Go straight",
    JET: "No steering aloft",
    SURGE: "Strains the engine",
    PLANT: "For more top speed",
    PODS: "Sheds their drag",
}


def draw_use(pen: Pen, frame: Frame, setup: Setup, car: int, use_key: str | None) -> None:
    things, left = setup.usables(car), frame.use_left.item(car)
    thing = things[selected := frame.use_selected.item(car) % len(things)]
    ready = bool(left and frame.use_ready[car])
    prompt = f"{'Hold ' * (thing.kind == PLANT)}{use_key}{' uses' * (thing.kind != PLANT)}"
    waits = "Chosen" if thing.kind == ROUNDS else "Not now"
    state = "Empty" if not left else waits if not ready else prompt if use_key else ""
    pen.steady(_draw_thing, thing, left, state, ready, (selected, len(things)))
    if ready and thing.kind == DROPPED and (behind_s := _chased_by_s(frame, car)):
        pen.steady(_draw_note, f"CAR {behind_s:.1f} S BEHIND", True)
    else:
        mounts = ", ".join(dict.fromkeys(thing.mounts)).replace("-", " ")
        pen.steady(_draw_note, (mounts or NOTES[thing.kind]).upper(), False)


def _chased_by_s(frame: Frame, car: int) -> float | None:
    """The nearest car that a drop could catch, as the camera shows little of the road behind."""
    speed_mps = np.maximum(abs(frame.velocity), SLOWEST_MPS)
    behind_s = (frame.distance_m[car] - frame.distance_m) / speed_mps
    immune = frame.finished | frame.ghost | (frame.out > 0) | (frame.pit > PitPhase.CALLED.value)
    chasing = (behind_s > 0) & ~immune
    nearest_s = float(behind_s.min(where=chasing, initial=np.inf))
    return nearest_s if nearest_s < CHASED_WITHIN_S else None


def _draw_thing(
    pen: Pen, thing: Usable, left: int, state: str, ready: bool, place: tuple[int, int]
) -> None:
    """A row of pips shows its `place` among the car's things."""
    pen.backing()
    pen.box(8, 7, (EMBLEM + 6, EMBLEM + 6), SLATE, 7)
    emblem = partial(_emblem, thing.kind, thing.names[0])
    pen.art(
        (thing.kind, thing.names[0]), emblem, 11 + EMBLEM / 2, 10 + EMBLEM / 2, (EMBLEM, EMBLEM)
    )
    pen.text(usable_name(thing), LEFT, 17, 15, TEXT if ready else MUTED, width=RIGHT - LEFT)
    pen.text(state, LEFT, 37, 12, CYAN if ready else MUTED, width=74)
    pen.text(str(left), RIGHT, 37, 18, TEXT if left else AMBER, "midright", 34)
    selected, count = place
    for pip in range(count if count > 1 else 0):
        pitch = (EMBLEM + 8) / count
        pen.box(8 + pip * pitch, 54, (max(pitch - 2, 1), 4), TEXT if pip == selected else SLATE, 1)


def _draw_note(pen: Pen, note: str, urgent: bool) -> None:
    pen.text(note, LEFT, 56, 11, AMBER if urgent else MUTED, width=RIGHT - LEFT)


def _emblem(kind: str, name: str) -> str:
    return scaled(emblems.emblem(kind, name), EMBLEM / emblems.SIDE)
