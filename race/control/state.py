"""What race control keeps in mind, as plain data."""

from enum import IntEnum

import numpy as np
from msgspec import Struct

from physics.bodies import ExtraCar
from physics.controls import Controls
from rules.arrays import Flags, Floats, Ints
from rules.bounded import CarIndex

SAFETY_CAR = -1
"""Stands where a car's index would."""


class Phase(IntEnum):
    PARKED = 0
    WAITING = 1
    """It waits for the leader at the end of the pit lane."""
    LEADING = 2
    ENDING = 3
    """Its lights are off, and it takes the pit lane at the end of this lap."""
    LEAVING = 4
    """It is in the pit lane, and the race is on again."""


class SafetyCarState(ExtraCar, kw_only=True):
    """The Safety Car. In the pit lane, and until it has clear road, it is not solid."""

    lights: Flags
    phase: Phase = Phase.PARKED
    controls: Controls = Controls()
    wetness: float = 0.0
    """How wet the road was when its driver last felt it."""
    station_m: float = 0.0
    """How far it is along the road, as a running distance like the leader's."""
    joined_m: float = 0.0
    """Where it joins the road."""
    leaves_m: float = 0.0
    """The pit entry that it is to take, once its lights are off."""

    @property
    def leads(self) -> bool:
        """It has set off, and has not yet come in."""
        return Phase.WAITING < self.phase < Phase.LEAVING

    @staticmethod
    def in_garage() -> "SafetyCarState":
        position, velocity = np.zeros((2, 1), complex)
        heading, yaw_rate = np.zeros((2, 1))
        deck, lights = np.zeros(1, np.intp), np.zeros(1, bool)
        return SafetyCarState(position, velocity, heading, yaw_rate, deck, lights=lights)


class OwedPlace(Struct, frozen=True):
    """A place that was taken behind the Safety Car, and must be given back."""

    car: CarIndex
    to: int
    due_s: float


class ControlState(Struct):
    flag: Ints
    """A `race.frames.frame.Flag`."""
    penalty_s: Floats
    fines: Ints
    """Each car's fines, in dollars."""
    lifted: Flags
    """On the grid, the throttle was up when last seen."""
    jumped: Flags
    trailing: Flags
    """Close behind the Safety Car when last seen."""
    safety: SafetyCarState
    neutral: bool = False
    changed_s: float | None = None
    """When the race was last neutralised or restarted."""
    debts: list[OwedPlace] = []

    @staticmethod
    def green(count: int) -> "ControlState":
        flag, fines = np.zeros((2, count), np.intp)
        lifted, jumped, trailing = np.zeros((3, count), bool)
        safety = SafetyCarState.in_garage()
        return ControlState(flag, np.zeros(count), fines, lifted, jumped, trailing, safety)
