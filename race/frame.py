"""One moment of a race: all that the picture and the sound may know of it."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from rules.arrays import Flags, Floats, Ints, Points

START_LIGHTS = 5


class Notice(IntEnum):
    """What a car's driver must be told now."""

    NONE = 0
    WRONG_WAY = 1
    SHORT_CUT = 2
    """A gate was missed: go back, or the marshals bring the car back."""
    STUCK = 3
    OVERTURNED = 4
    REJOINING = 5
    """The marshals hold the car at the roadside, or it has only just left."""


@dataclass(frozen=True, eq=False)
class Frame:
    """Each array has one entry for each entrant, in grid order. A time not yet set is NaN."""

    time_s: float
    """Since lights out, so negative on the grid."""
    lights: int
    """How many start lights are on."""
    position: Points
    velocity: Points
    heading: Floats
    """Where the nose points, in radians, not wrapped."""
    steer: Floats
    throttle: Floats
    brake: Floats
    push: Flags
    grip_used: Floats
    """Sideways force as a share of grip: 1 at the limit, more under Push."""
    handling_left: Floats
    """The gauge: 1 with nothing used, 0 at the last safe point, negative where dice are rolled."""
    motion: Ints
    """A `rules.motion.Motion`."""
    roll: Floats
    """The angle about the car's length, in radians: 0 upright, pi on its back."""
    height_m: Floats
    """Above the road, in a vault."""
    surface: Ints
    """A `rules.terrain.Surface`."""
    deck: Ints
    """A `maps.course.Deck`."""
    ghost: Flags
    """The car touches no other: it is rejoining, or has finished."""
    notice: Ints
    """A `Notice`."""
    place: Ints
    """From 1."""
    lap: Ints
    """The lap being driven, from 1, and never past the race's last."""
    finished: Flags
    distance_m: Floats
    """Progress from the start line."""
    gap_s: Floats
    """Behind the leader."""
    laps_down: Ints
    lap_time_s: Floats
    last_lap_s: Floats
    best_lap_s: Floats

    def since(self, before: "Frame", share: float) -> "Frame":
        """The moment `share` of the way from the frame before to this one."""
        put_back = np.abs(self.position - before.position) > 10
        back = np.where(put_back, 0.0, 1 - share)
        return replace(
            self,
            time_s=before.time_s + (self.time_s - before.time_s) * share,
            position=self.position + (before.position - self.position) * back,
            velocity=self.velocity + (before.velocity - self.velocity) * back,
            heading=self.heading + (before.heading - self.heading) * back,
        )
