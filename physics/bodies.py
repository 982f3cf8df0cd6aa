"""The cars as moving bodies: plain data, and how the tyres steer them."""

import numpy as np
from msgspec import Struct

from physics.controls import TICK_S
from physics.drive import Response
from rules.arrays import Floats, Points

NOSE_RETURN_PER_S = 7.0
"""How quickly the nose comes back to the path after a knock, at speed."""
NOSE_RETURN_FROM_MPS = 20.0
"""Below this speed the tyres do more of that work, by bringing the path to the nose."""
MOST_YAW_CHANGE = 60.0 * TICK_S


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
    nose = np.exp(1j * bodies.heading)
    return nose, bodies.velocity * nose.conj()


def steered(
    bodies: Bodies, nose: Points, local: Points, response: Response
) -> tuple[Points, Floats]:
    """The velocity and yaw rate that the tyres give for the next tick.

    Grip that the turn does not use scrubs off any slide that a contact or a crash has left.
    """
    forward, slide = local.real, local.imag
    spare = np.maximum(1.0 - response.grip_used, 0.0) * response.envelope.grip_mps2 * TICK_S
    slide = slide - np.minimum(np.maximum(slide, -spare), spare)
    velocity = (response.next_speed_mps + 1j * slide) * nose * np.exp(response.turn * (1j * TICK_S))
    adrift = slide * forward / np.maximum(np.abs(local), NOSE_RETURN_FROM_MPS) ** 2
    change = response.turn + adrift * NOSE_RETURN_PER_S - bodies.yaw_rate
    change = np.minimum(np.maximum(change, -MOST_YAW_CHANGE), MOST_YAW_CHANGE)
    return velocity, bodies.yaw_rate + change
