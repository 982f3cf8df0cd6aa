"""What each surface costs one car in time, worked out from the terrain table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from maps.geometry.lap_samples import eased_down
from rules.arrays import Floats, Ints, Points
from rules.cars.spec import CarSpec
from rules.terrain import Surface, footing
from rules.units import GRIP_PER_CLASS_MPS2, MPS_PER_MPH

BEND_RADIUS_M = 60.0
BEND_SHARE = 0.4
"""A way is costed as if this share of it were bends of that radius."""
HAZARD_S = 0.25
"""The time lost for each point of a surface's hazard."""
BOGGED_S = 1.5
OIL_S = 0.75
"""A slick is small, but a car that loses its grip there runs wide long after it."""
PATCH_M = 40.0
"""To compare two surfaces, the cost of driving onto one is spread over this distance."""
WORSE_FROM = 1.1
"""Ground that takes less than this many times as long is as good."""
_THROWS = np.add.outer(np.arange(1, 7), np.arange(1, 7))


@dataclass(frozen=True, eq=False)
class SurfaceCosts:
    """Each array has an entry for each `Surface`."""

    top_mps: Floats
    grip_mps2: Floats
    drive_mps2: float
    brakes_mps2: float
    entry_s: Floats
    """What bogging down and hazards cost on average, each time that the car drives onto it."""

    @staticmethod
    def of(car: CarSpec) -> "SurfaceCosts":
        rows = [footing(surface, car.running_gear, car.tyres) for surface in Surface]
        top = np.array([row.speed_share for row in rows]) * car.top_speed_mph * MPS_PER_MPH
        grip = np.array([row.grip_share for row in rows]) * max(car.fast_handling_class, 1)
        drive = max(car.acceleration_mph, 1) * MPS_PER_MPH
        bogs = np.array([(row.bog > _THROWS).mean() for row in rows])
        hazards = np.array([row.hazard for row in rows])
        entry = bogs * (BOGGED_S + top / (2 * drive)) + hazards * HAZARD_S
        entry[Surface.OIL] += OIL_S * (grip[Surface.OIL] < grip[Surface.PAVEMENT])
        brakes = max(car.safe_braking_mph, 1) * MPS_PER_MPH
        return SurfaceCosts(np.maximum(top, 0.1), grip * GRIP_PER_CLASS_MPS2, drive, brakes, entry)

    @cached_property
    def s_per_m(self) -> Floats:
        in_bends = np.minimum(self.top_mps, np.sqrt(self.grip_mps2 * BEND_RADIUS_M))
        return (1 - BEND_SHARE) / self.top_mps + BEND_SHARE / in_bends

    @cached_property
    def change_s(self) -> Floats:
        """[from, to]: driving onto another surface, and regaining speed if it is quicker."""
        short_mps = np.maximum(self.top_mps - self.top_mps[:, None], 0)
        regain_s = short_mps**2 / (2 * self.drive_mps2 * self.top_mps)
        return np.asarray((self.entry_s + regain_s / 2) * (1 - np.eye(len(Surface))))

    def seconds_along(self, lap: Points, surfaces: Ints) -> Floats:
        """The rough time from each point of a closed line to the next."""
        ahead = np.roll(lap, -1) - lap
        length_m = np.abs(ahead)
        bend = np.abs(np.angle(ahead / np.roll(ahead, 1))) / length_m
        squared = np.minimum(self.top_mps[surfaces] ** 2, self.grip_mps2[surfaces] / (bend + 1e-9))
        reach_m = 2 * float(length_m.mean())
        squared = eased_down(squared, self.drive_mps2 * reach_m, self.brakes_mps2 * reach_m)
        entering = surfaces != np.roll(surfaces, 1)
        return np.asarray(length_m / np.sqrt(squared) + self.entry_s[surfaces] * entering)

    @cached_property
    def slowness(self) -> Floats:
        """A figure to compare surfaces by; see `WORSE_FROM`."""
        return self.s_per_m + self.entry_s / PATCH_M
