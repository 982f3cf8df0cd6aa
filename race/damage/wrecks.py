"""Cars that are out: they coast and pull up, until they are cleared or a spare joins."""

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple, replace

from physics.controls import ControlBank
from physics.fleet import Fleet
from race.frames.frame import Out
from race.timing.timekeeper import Timekeeper
from rules.arrays import Flags, Floats, Ints
from rules.bounded import CarIndex
from rules.damage.spares import JOINS_AFTER_S
from rules.events import Event, Retirement, Wrecked
from rules.phrases import phrase

CLEARED_AFTER_S = 8.0
"""A wreck is cleared this long after it comes to rest."""
AT_REST_MPS = 1.0
COASTS_FOR_S = 4.0
PULLING_UP = 0.3
"""After coasting, a driver who still can brakes this hard."""


class Wreck(Struct):
    retirement: Retirement | Wrecked
    steerable: bool
    moving_s: float
    """The time when it last moved."""
    rejoins_m: float | None = None
    """Where along the car's route its spare will join."""


class WreckState(Struct):
    wrecks: dict[CarIndex, Wreck]
    out: Ints
    cleared: Flags
    spare_due_s: Floats
    """The time when the latest spare joins, or did."""
    replaced: list[Wrecked] = []
    """Each wreck so far that has had a spare, or is to."""

    @staticmethod
    def none(count: int) -> "WreckState":
        return WreckState({}, np.zeros(count, np.intp), np.zeros(count, bool), np.zeros(count))

    def losses(self) -> list[Retirement]:
        """Every car that has been lost, whether or not its driver went on."""
        final = (each.retirement for each in self.wrecks.values())
        return [*self.replaced, *(each for each in final if not isinstance(each, Wrecked))]


class Wrecks:
    def __init__(
        self, fleet: Fleet, timekeeper: Timekeeper, state: WreckState, *, spares: bool
    ) -> None:
        self.state, self._spares = state, spares
        self._fleet = fleet
        self._timekeeper = timekeeper

    def beyond_harm(self, car: int) -> bool:
        """It has taken the flag, or been taken away."""
        timing = self._timekeeper.timing
        return bool(self.state.cleared[car]) or not (timing.retired[car] or timing.is_racing(car))

    def is_racing(self, car: int) -> bool:
        return self._timekeeper.timing.is_racing(car)

    def is_running(self, car: int) -> bool:
        """It is racing, and is not waiting for a spare."""
        return self.is_racing(car) and car not in self.state.wrecks

    def retire(
        self, retirement: Retirement, why: Out, *, steerable: bool, final: bool = False
    ) -> list[Event]:
        """A car that is already out keeps its first reason, though it may yet be destroyed.

        Where there are spares the driver's race goes on, unless this is `final`. A car that has
        taken the flag keeps its result.
        """
        car, wrecks = retirement.car, self.state.wrecks
        if car not in wrecks and not self.is_racing(car):
            return []
        if car in wrecks and not final:
            wrecks[car].steerable = steerable
            if retirement.status == "destroyed":
                wrecks[car].retirement = replace(wrecks[car].retirement, status="destroyed")
            return []
        if self._spares and not final:
            self.state.replaced.append(retirement := Wrecked(*astuple(retirement)))
            self.state.spare_due_s[car] = retirement.time_s + JOINS_AFTER_S
        else:
            self._timekeeper.retire(car, retirement.time_s)
        wrecks[car] = Wreck(retirement, steerable, retirement.time_s)
        self.state.out[car] = why
        return [retirement]

    def strand(self, car: int, time_s: float) -> list[Event]:
        """The car cannot get round. If its spare cannot either, there is no other."""
        reason = phrase("out.stranded")
        again = any((each.car, each.reason) == (car, reason) for each in self.state.replaced)
        self._timekeeper.timing.gate_time_s[car] = time_s
        stranded = Retirement(time_s, car, "retired", reason)
        events = self.retire(stranded, Out.STRANDED, steerable=False, final=again)
        self.clear(car)
        return events

    def forget(self, car: int) -> None:
        """The car is no longer out: its spare has joined, or it has taken the flag."""
        del self.state.wrecks[car]
        self.state.out[car], self.state.cleared[car] = Out.NO, False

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
