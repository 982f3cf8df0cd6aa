"""Cars that are out of the race: they coast, pull up, and are cleared by the marshals."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from physics.controls import ControlBank
from physics.fleet import Fleet
from race.frames.frame import Out
from race.timing.timekeeper import Timekeeper
from rules.arrays import Flags, Ints
from rules.bounded import CarIndex
from rules.events import Event, Retirement

CLEARED_AFTER_S = 8.0
"""A wreck is cleared this long after it comes to rest."""
AT_REST_MPS = 1.0
COASTS_FOR_S = 4.0
PULLING_UP = 0.3
"""After coasting, a driver who still can brakes this hard."""


class Wreck(Struct):
    retirement: Retirement
    steerable: bool
    moving_s: float
    """The time when it last moved."""


class WreckState(Struct):
    wrecks: dict[CarIndex, Wreck]
    out: Ints
    cleared: Flags

    @staticmethod
    def none(count: int) -> "WreckState":
        return WreckState({}, np.zeros(count, np.intp), np.zeros(count, bool))


class Wrecks:
    def __init__(self, fleet: Fleet, timekeeper: Timekeeper, state: WreckState) -> None:
        self.state = state
        self._fleet = fleet
        self._timekeeper = timekeeper

    def beyond_harm(self, car: int) -> bool:
        """It has taken the flag, or been taken away."""
        timing = self._timekeeper.timing
        return bool(self.state.cleared[car]) if timing.retired[car] else not timing.is_racing(car)

    def is_racing(self, car: int) -> bool:
        return self._timekeeper.timing.is_racing(car)

    def retire(self, retirement: Retirement, why: Out, *, steerable: bool) -> list[Event]:
        """A car that is already out keeps its first reason, though it may yet be destroyed."""
        car, wrecks = retirement.car, self.state.wrecks
        if car in wrecks:
            wrecks[car].steerable = steerable
            if retirement.status == "destroyed":
                wrecks[car].retirement = replace(wrecks[car].retirement, status="destroyed")
            return []
        wrecks[car] = Wreck(retirement, steerable, retirement.time_s)
        self.state.out[car] = why
        self._timekeeper.retire(car, retirement.time_s)
        return [retirement]

    def clear(self, car: int) -> None:
        bodies = self._fleet.state.bodies
        self.state.cleared[car] = True
        self._fleet.put(car, complex(bodies.position[car]), float(bodies.heading[car]))
        self._fleet.set_ghost(car, ghost=True)

    def patrol(self, time_s: float) -> None:
        for car, wreck in self.state.wrecks.items():
            if abs(self._fleet.state.bodies.velocity[car]) > AT_REST_MPS:
                wreck.moving_s = time_s
            elif time_s - wreck.moving_s > CLEARED_AFTER_S and not self.state.cleared[car]:
                self.clear(car)

    def overrule(self, controls: ControlBank, time_s: float) -> None:
        """Leave each wreck only the controls that it still has."""
        for car, wreck in self.state.wrecks.items():
            controls.throttle[car], controls.recover[car] = 0.0, False
            if self.state.cleared[car] or not wreck.steerable:
                controls.steer[car] = controls.brake[car] = 0.0
            elif time_s - wreck.retirement.time_s > COASTS_FOR_S:
                controls.brake[car] = max(controls.brake[car], PULLING_UP)
