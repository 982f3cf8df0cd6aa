"""The cars as moving bodies: plain data, and how the tyres steer them."""

import numpy as np
from msgspec import Struct
from numpy import maximum, minimum

from physics.controls import TICK_S
from physics.drive import Response
from rules.arrays import ONE, ZERO, Floats, Points, any_of, constant

NOSE_RETURN_PER_S = constant(7.0)
"""How quickly the nose comes back to the path after a knock, at speed."""
NOSE_RETURN_FROM_MPS = constant(20.0)
"""Below this speed the tyres do more of that work, by bringing the path to the nose."""
MOST_YAW_CHANGE = constant(60.0 * TICK_S)
_LEAST_YAW_CHANGE = constant(-float(MOST_YAW_CHANGE))
_TICK_S = constant(TICK_S)
_RIGHTWARD, _TURN_IN_A_TICK = np.array(1j), np.array(1j * TICK_S)
_ROUNDING_MPS = constant(1e-9)


class Bodies(Struct):
    position: Points
    velocity: Points
    heading: Floats
    yaw_rate: Floats

    @staticmethod
    def parked(position: Points, heading: Floats) -> "Bodies":
        count = len(position)
        return Bodies(position.copy(), np.zeros(count, complex), heading.copy(), np.zeros(count))


def along_nose(bodies: Bodies) -> tuple[Points, Points]:
    """Each car's nose as a unit vector, and its velocity as forward + i rightward."""
    nose = np.exp(_RIGHTWARD * bodies.heading)
    return nose, bodies.velocity * nose.conj()


def steered(
    bodies: Bodies, nose: Points, local: Points, response: Response
) -> tuple[Points, Floats]:
    """The velocity and yaw rate that the tyres give for the next tick.

    Grip that the turn does not use scrubs off any slide that a contact or a crash has left.
    """
    slide, yaw_rate = local.imag, response.turn
    moving = response.next_speed_mps.astype(complex)
    if any_of(abs(slide) > _ROUNDING_MPS):
        spare = maximum(ONE - response.grip_used, ZERO) * response.envelope.grip_mps2 * _TICK_S
        moving.imag = slide = slide - minimum(maximum(slide, -spare), spare)
        adrift = slide * local.real / np.square(maximum(abs(local), NOSE_RETURN_FROM_MPS))
        yaw_rate = yaw_rate + adrift * NOSE_RETURN_PER_S
    change = maximum(minimum(yaw_rate - bodies.yaw_rate, MOST_YAW_CHANGE), _LEAST_YAW_CHANGE)
    return moving * nose * np.exp(response.turn * _TURN_IN_A_TICK), bodies.yaw_rate + change
