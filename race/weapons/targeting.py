"""What every crew is aiming at, and with what: the plain state of a race's gunnery."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct, field

from ai.trigger import PossibleTarget
from rules.arrays import Flags, Floats, Ints
from rules.bounded import Share
from rules.cars.design import Design
from rules.combat.aim import Aim, Hold
from rules.combat.arsenal import Arsenal
from rules.combat.dodging import Swerves, settled

NOBODY = -1


class TargetLock(Struct):
    """The car that one crew member has in their sights."""

    target: int = NOBODY
    looked_s: float = field(default=0.0, name="since_s")
    lined_up: Share = 0.0
    aim: Aim | None = None
    """What an AI crew is aiming at, from when it shows its aim until it fires."""

    def follow(self, seen: PossibleTarget, time_s: float) -> None:
        """Lining up starts afresh with each new target."""
        if seen.target != self.target:
            self.target, self.lined_up, self.looked_s = seen.target, 0.0, time_s
        self.lined_up = settled(self.lined_up, seen.in_line, time_s - self.looked_s)
        self.looked_s = time_s

    def release(self) -> None:
        self.target, self.lined_up, self.aim = NOBODY, 0.0, None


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
    firing: Flags
    """Fire was down in the last tick."""
    swerves: Swerves
    threat_by: Ints = field(name="hit_by")
    threat_s: Floats = field(name="hit_s")
    """Whose fire each driver has last set out to dodge, and when."""
    target: Ints
    """This field and those after it are as in a `Frame`."""
    aim: Ints
    chance: Floats
    lined_up: Floats
    hold: Ints
    shots: Ints
    turret: Floats
    aiming_at: Ints
    aiming_chance: Floats
    aiming_from_s: Floats
    aiming_until_s: Floats

    @staticmethod
    def loaded(designs: Sequence[Design]) -> "TargetingState":
        count = len(designs)
        return TargetingState(
            [Arsenal.loaded(design) for design in designs],
            [[TargetLock() for _ in design.crew] for design in designs],
            free=np.zeros(count, bool),
            chosen=np.full(count, NOBODY, np.intp),
            held=np.zeros((count, 2), bool),
            firing=np.zeros(count, bool),
            swerves=Swerves.none(count),
            threat_by=np.full(count, NOBODY, np.intp),
            threat_s=np.full(count, -np.inf),
            target=np.full(count, NOBODY, np.intp),
            aim=np.zeros(count, np.intp),
            chance=np.zeros(count),
            lined_up=np.zeros(count),
            hold=np.full(count, Hold.UNARMED, np.intp),
            shots=np.zeros(count, np.intp),
            turret=np.zeros(count),
            aiming_at=np.full(count, NOBODY, np.intp),
            aiming_chance=np.zeros(count),
            aiming_from_s=np.zeros(count),
            aiming_until_s=np.zeros(count),
        )
