"""When an AI driver fires a booster, sets off a surge, pushes the plant or jumps."""

from typing import NamedTuple

import numpy as np

from ai.avoiding import REACTION_S
from ai.driver_view import Hazards
from ai.levels import Level
from physics.bodies import Bodies
from rules.arrays import Flags, Floats
from rules.cars.boosts import boost_difficulty
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M, MPS_PER_MPH

THINKS_EVERY = 3
"""A driver weighs up a boost at one in this many tenths of a second."""
MOMENTS_S = np.array([0.4, 0.8, 1.2, 2.0, 3.0])
"""A driver judges the road at the places that are this far ahead, at the present speed."""
LEAST_MPS = 12.0
GAINS_MPS = np.array([0.4, 0.8, 1.0, 1.0, 1.0])
"""The share of a booster's speed that it has given by each of those moments."""
WORTH_MPS2 = 3.5
"""A boost is worth using only if the road lets the car go on gathering this much."""
SPARED_ENGINE, LAST_LAP_ENGINE = 0.7, 0.4
"""A driver strains an engine only if it has more than this share of its points."""
LANDS_WITHIN_M = 4.0
"""A driver jumps only where the lane bends away by less than this during the flight."""
WORTH_A_JUMP_S = 0.3
"""A hazard that a driver would give up less time than this to miss is not worth a jet."""


class RoadAhead(NamedTuple):
    speed_mps: float
    safe_mps: Floats
    """The most that is safe in the driver's lane, at each of `MOMENTS_S`."""
    bend: float
    """The lane's mean curvature over the next second."""
    held_up: bool
    charging: bool
    """The driver is about to ram a car."""
    lap_m: float

    def allows(self, gain_mps: Floats | float, mps2: float = WORTH_MPS2) -> bool:
        """Whether the car could be so much quicker, and still gather speed."""
        wanted_mps = self.speed_mps + gain_mps + mps2 * MOMENTS_S
        return self.speed_mps > LEAST_MPS and bool((self.safe_mps > wanted_mps).all())


def thinks_of_it(car: int, time_s: float) -> bool:
    return (round(time_s * 10) + car) % THINKS_EVERY == 0


def fires_booster(road: RoadAhead, mph: float, margin: float) -> bool:
    """`margin` is the D that the car has to spare. A braking booster is for a corner overcooked."""
    if margin < boost_difficulty(mph):
        return False
    if mph < 0:
        return road.speed_mps + mph * MPS_PER_MPH > road.safe_mps.item(0)
    if road.charging:
        return road.allows(0.0, 0.0)
    return not road.held_up and road.allows(GAINS_MPS * mph * MPS_PER_MPH)


def surges(road: RoadAhead, health: float, *, last_lap: bool) -> bool:
    """`health` is the share of its points that the engine has."""
    sound = health > (LAST_LAP_ENGINE if last_lap else SPARED_ENGINE)
    return sound and not road.held_up and road.allows(0.0, 2 * WORTH_MPS2)


def pushes_plant(road: RoadAhead, health: float, *, last_lap: bool) -> bool:
    sound = health > (LAST_LAP_ENGINE if last_lap else SPARED_ENGINE)
    return sound and not road.held_up and road.allows(0.0)


def needs_to_jump(
    car: int,
    level: Level,
    flight_s: float,
    bodies: Bodies,
    solid: Flags,
    hazards: Hazards | None,
    shot_in_s: float,
) -> bool:
    """A jump now would clear a counter, a car ahead or a rammer, or would spoil a shot."""
    velocity, at = bodies.velocity.item(car), bodies.position.item(car)
    if (speed_mps := abs(velocity)) < LEAST_MPS or not flight_s:
        return False
    if 0 < shot_in_s < flight_s / 2:
        return True
    onward = speed_mps / velocity
    if hazards:
        seen = (hazards.position - at) * onward
        near_m = seen.real - hazards.half_m.real
        soon = (near_m > 0) & (near_m < speed_mps * flight_s / 3)
        in_path = abs(seen.imag) < hazards.half_m.imag + CAR_WIDTH_M / 2
        noticed = (hazards.age_s > REACTION_S[level]) & (hazards.danger_s >= WORTH_A_JUMP_S)
        if (soon & in_path & noticed).any():
            return True
    now = (bodies.position - at) * onward
    then = now + (bodies.velocity - velocity) * onward * flight_s
    passes = (now.real * then.real < 0) & (abs(then.real) > CAR_LENGTH_M)
    return bool((solid & passes & (abs(now.imag) < CAR_WIDTH_M)).any())


def can_land(road: RoadAhead, flight_s: float) -> bool:
    """With no steering or brakes for so long, the car will still be on the road and in time."""
    astray_m = road.bend * (road.speed_mps * flight_s) ** 2 / 2
    return (
        astray_m < LANDS_WITHIN_M
        and float(np.interp(flight_s, MOMENTS_S, road.safe_mps)) > road.speed_mps
    )
