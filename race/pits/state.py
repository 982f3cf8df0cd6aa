"""All that a race remembers of its pit stops, as plain data."""

import numpy as np
from msgspec import Struct

from rules.arrays import Flags, Floats, Ints
from rules.bounded import CarIndex
from rules.pits import Service


class PitVisit(Struct):
    """One car's way through the pit lane, from the approach to the exit."""

    piloted: bool
    """The car drives itself."""
    entered_s: float | None = None
    fined: bool = False
    boxed: bool = False
    """It has stopped in its box."""
    job: Service | None = None
    """What its crew is at now."""
    began_s: float = 0.0
    seconds: float = 1.0
    """How long the job takes."""
    done: bool = False
    stalled_s: float = 0.0


class PitCall(Struct):
    service: Service
    made_m: float
    """Where along the road the car was."""
    self_drive: bool = False
    """The person keeps the wheel."""
    asked: bool = True
    """False if it is the strategist's own, which is weighed up again at each lap."""


class PitState(Struct):
    calls: dict[CarIndex, PitCall]
    visits: dict[CarIndex, PitVisit]
    weigh_m: Floats
    """Where along the road each car's strategy is next weighed up."""
    in_lane: Flags
    """The cars between the lines of the speed limit."""
    phase: Ints
    """This field and those after it are as in a `Frame`."""
    work: Floats
    job: Ints
    stops: Ints

    @staticmethod
    def fresh(count: int) -> "PitState":
        phase, job, stops = np.zeros((3, count), np.intp)
        weigh_m, work = np.zeros((2, count))
        return PitState({}, {}, weigh_m, np.zeros(count, bool), phase, work, job, stops)
