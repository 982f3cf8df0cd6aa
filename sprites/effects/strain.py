"""How hard a car's tyres are working, for the eye, the ear and the pad alike."""

import numpy as np

from race.frames.frame import Frame
from rules.arrays import Flags, Floats
from rules.motion import SLIDING, Motion
from sprites.overlays.push_gauge import LOW_S, Gauge, GaugeState
from sprites.surfaces.under_car import WHEEL_EFFECTS, effect_indices

LOCKING_BRAKE = 0.5
PAST_GRIP, FAR_PAST_GRIP = 1.05, 1.45
"""Shares of the grip that only Push reaches. A replay whose Push has no skid shows it by these."""
LAST_ALARM = 0.99
"""The alarm's level when the gauge is empty, but there is too little skid to roll for."""

_SHOWS_FROM, _SHOWS_FULLY = np.radians([ground.slip_deg for ground in WHEEL_EFFECTS]).T
_OUT_OF_CONTROL = np.array([motion in SLIDING for motion in Motion])


def slides(frame: Frame) -> Floats:
    """How hard each car slides, from 0 to 1. Cornering within the grip of dry tarmac is 0."""
    under = effect_indices(frame)
    begins = _SHOWS_FROM[under]
    sideways = (abs(frame.slip) - begins) / (_SHOWS_FULLY[under] - begins)
    past_grip = (frame.grip_used - PAST_GRIP) / (FAR_PAST_GRIP - PAST_GRIP)
    skidding = np.maximum(abs(frame.skid), _OUT_OF_CONTROL[frame.motion])
    return np.asarray(np.minimum(np.maximum(np.maximum(sideways, past_grip), skidding), 1.0))


def near_limit(frame: Frame, car: int, from_grip: float) -> float:
    """A figure from 0 at this share of its grip, to 1 at the limit."""
    return min(max((float(frame.grip_used[car]) - from_grip) / (1 - from_grip), 0.0), 1.0)


def locked_up(frame: Frame) -> Flags:
    """The cars that are braking past the safe rate."""
    return (frame.brake > LOCKING_BRAKE) & (frame.handling_left < 0)


def gauge_alarm(frame: Frame, car: int) -> float:
    """It rises from 0 while Push is held on a gauge that shows low, and is 1 once dice roll."""
    gauge = Gauge.of(frame, car)
    if not (gauge.size_s and gauge.held):
        return 0.0
    if gauge.state is GaugeState.LOW:
        return min(1 - gauge.left_s / LOW_S, LAST_ALARM)
    return float(gauge.state is GaugeState.DICE)
