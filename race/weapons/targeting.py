"""What every crew is aiming at, and with what: the plain state of a race's gunnery."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from rules.arrays import Flags, Floats, Ints
from rules.cars.design import Design
from rules.combat.aim import Hold
from rules.combat.arsenal import Arsenal

NOBODY = -1


class TargetLock(Struct):
    target: int = NOBODY
    since_s: float = 0.0


class TargetingState(Struct):
    arsenals: list[Arsenal]
    marks: list[list[TargetLock]]
    """[car][crew member]."""
    free: Flags
    """The car has ended its first sector."""
    chosen: Ints
    """The target that a person has picked."""
    held: Flags
    """[car, next target and next aim]: the buttons that were down in the last tick."""
    hit_by: Ints
    hit_s: Floats
    """The time when that car began to hit it."""
    target: Ints
    """This field and those after it are as in a `Frame`."""
    aim: Ints
    chance: Floats
    hold: Ints
    shots: Ints
    turret: Floats

    @staticmethod
    def loaded(designs: Sequence[Design]) -> "TargetingState":
        count = len(designs)
        return TargetingState(
            [Arsenal.loaded(design) for design in designs],
            [[TargetLock() for _ in design.crew] for design in designs],
            free=np.zeros(count, bool),
            chosen=np.full(count, NOBODY, np.intp),
            held=np.zeros((count, 2), bool),
            hit_by=np.full(count, NOBODY, np.intp),
            hit_s=np.full(count, -np.inf),
            target=np.full(count, NOBODY, np.intp),
            aim=np.zeros(count, np.intp),
            chance=np.zeros(count),
            hold=np.full(count, Hold.UNARMED, np.intp),
            shots=np.zeros(count, np.intp),
            turret=np.zeros(count),
        )
