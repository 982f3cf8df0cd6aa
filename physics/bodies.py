"""The cars as moving bodies: plain data, and how the tyres steer them."""

import numpy as np
from msgspec import Struct

from physics.controls import TICK_S
from physics.drive import Response
from rules.arrays import ONE, ZERO, Floats, Points, constant

NOSE_RETURN_PER_S = constant(7.0)
"""How quickly the nose comes back to the path after a knock, at speed."""
NOSE_RETURN_FROM_MPS = constant(20.0)
"""Below this speed the tyres do more of that work, by bringing the path to the nose."""
MOST_YAW_CHANGE = constant(60.0 * TICK_S)
_LEAST_YAW_CHANGE = constant(-float(MOST_YAW_CHANGE))
_TICK_S = constant(TICK_S)
_RIGHTWARD = np.array(1j)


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
    forward, slide = local.real, local.imag
    spare = np.maximum(ONE - response.grip_used, ZERO) * response.envelope.grip_mps2 * _TICK_S
    slide = slide - np.minimum(np.maximum(slide, -spare), spare)
    turned = np.exp(_RIGHTWARD * (response.turn * _TICK_S))
    velocity = (response.next_speed_mps + _RIGHTWARD * slide) * nose * turned
    adrift = slide * forward / np.square(np.maximum(np.abs(local), NOSE_RETURN_FROM_MPS))
    change = response.turn + adrift * NOSE_RETURN_PER_S - bodies.yaw_rate
    change = np.maximum(np.minimum(change, MOST_YAW_CHANGE), _LEAST_YAW_CHANGE)
    return velocity, bodies.yaw_rate + change
