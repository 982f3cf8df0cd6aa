"""The driving aids: a line coloured by the braking needed, a corner cue, and braking help."""

import msgspec
import numpy as np

from ai.guidance import Cue, Guidance
from ai.lanes import SAFE_LANE, Lanes
from ai.steering import DECISION_S
from physics.bodies import Bodies
from physics.controls import Controls
from physics.drive import pedals_for
from physics.limits import Limits
from rules.arrays import Flags
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M, MPS_PER_MPH

ADVISED_PACE = 0.92
"""Of the best possible corner speed: a person is seldom exactly on the line."""
REACTION_S = 0.25
LOOK_AHEAD_M = 480.0
LINE_S = 2.6
SHORTEST_LINE_M = 90.0
CUE_S = 1.3
CUE_GAIN_MPS = 10.0
"""The cue comes this long before the braking point of a car that has gained this much speed."""
CUE_REACH_M = 60.0
HELP_FROM_MPS = 10.0
CREEP_MPS = 3.0
"""The help never holds a car below this, so that it can steer round one that has stopped."""
FOLLOW_GAP_M = CAR_LENGTH_M + 2.0
FOLLOW_HEADWAY_S = 0.08
FOLLOW_MPS2 = 6.0
"""The help plans to lose its closing speed this gently, since the car ahead may brake too."""
IN_LINE_M = CAR_WIDTH_M + 0.4
IN_LINE_FOR_S = 0.8
"""A car that is close ahead counts as in line if it will be this soon."""


def follow_mps(bodies: Bodies, car: int, solid: Flags, grip_share: float = 1.0) -> float:
    """The most that keeps a car from running into one of the `solid` cars directly ahead."""
    velocity = bodies.velocity[car]
    # Two cars on one curve lie along the mean of their directions.
    back = np.exp(-1j * np.angle(bodies.velocity + velocity))
    apart, theirs = (bodies.position - bodies.position[car]) * back, bodies.velocity * back
    ahead = ((bodies.position - bodies.position[car]) * velocity.conjugate()).real > 0
    spare_m = apart.real - FOLLOW_GAP_M - FOLLOW_HEADWAY_S * abs(velocity)
    closing = np.maximum(abs(velocity) - theirs.real, 1.0)
    soon_s = IN_LINE_FOR_S * (spare_m < closing * IN_LINE_FOR_S * 2)
    beside_m = apart.imag + (theirs - velocity * back).imag * soon_s
    crossing = beside_m * apart.imag < 0
    in_line = solid & ahead & ((np.abs(beside_m) < IN_LINE_M) | crossing)
    gently_mps2 = FOLLOW_MPS2 * grip_share
    gaining = np.where(spare_m > 0, np.sqrt(2 * gently_mps2 * np.abs(spare_m)), spare_m)
    return float(np.min((theirs.real + gaining)[in_line], initial=np.inf))


class Aids:
    """For one car. `limits` are its own on pavement."""

    def __init__(self, lanes: Lanes, design: int, limits: Limits) -> None:
        self._route = lanes.route
        self._line = lanes.points[SAFE_LANE]
        self._advised = lanes.safe_mps[design, SAFE_LANE] * ADVISED_PACE
        self._top_mps = float(limits.top_mps[0])
        self._brake_mps2 = float(limits.full_brake_mps2[0]) * ADVISED_PACE**2
        self._cue_m = LOOK_AHEAD_M / float(limits.grip_share[0])
        """Braking takes longer in the wet."""
        reach = round(CUE_REACH_M / 2 / self._route.step_m)
        around = np.min([np.roll(self._advised, by) for by in range(-reach, reach + 1)], axis=0)
        slowest = (self._advised == around) & (self._advised < np.roll(self._advised, 1))
        self._apexes = (slowest & (self._advised < self._top_mps)).nonzero()[0]

    def guidance(self, station_m: float, speed_mps: float) -> Guidance:
        route = self._route
        samples = int(station_m // route.step_m) + 2 + np.arange(LOOK_AHEAD_M // route.step_m)
        room_m = np.maximum(samples * route.step_m - station_m - speed_mps * REACTION_S, 5.0)
        index = samples.astype(np.intp) % len(route)
        needed = (speed_mps**2 - self._advised[index] ** 2) / (2 * room_m * self._brake_mps2)
        urgency = np.maximum.accumulate(needed[::-1])[::-1].clip(0.0, 1.0)
        shown = int(max(speed_mps * LINE_S, SHORTEST_LINE_M) / route.step_m)
        cue = self._cue(station_m, speed_mps)
        return Guidance(self._line[index[:shown]], urgency[:shown], cue)

    def braking_help(
        self,
        controls: Controls,
        station_m: float,
        speed_mps: float,
        limits: Limits,
        follow_mps: float,
    ) -> Controls:
        """Lift and brake for the corners and for the car ahead, unless the driver is pushing."""
        if controls.push or speed_mps < CREEP_MPS:
            return controls
        due = (station_m + speed_mps * DECISION_S) / self._route.step_m
        before, after = self._advised.take([int(due // 1), int(due // 1) + 1], mode="wrap")
        corner_mps = before + (after - before) * (due % 1) if speed_mps >= HELP_FROM_MPS else np.inf
        change = (min(corner_mps, max(follow_mps, CREEP_MPS)) - speed_mps) / DECISION_S
        throttle, brake = pedals_for(limits, np.array([change]))
        return msgspec.structs.replace(
            controls,
            throttle=min(controls.throttle, float(throttle[0])),
            brake=max(controls.brake, float(brake[0])),
        )

    def _cue(self, station_m: float, speed_mps: float) -> Cue | None:
        route = self._route
        coming_mps = min(speed_mps + CUE_GAIN_MPS, self._top_mps)
        soon = route.index(station_m + speed_mps * np.linspace(0, CUE_S, 14))
        if not len(self._apexes) or self._advised[soon].min() > coming_mps:
            return None
        distance_m = (self._apexes * route.step_m - station_m) % route.length_m
        corner_mps = self._advised[self._apexes]
        corner = np.where(corner_mps < coming_mps, distance_m, np.inf).argmin()
        if distance_m[corner] > self._cue_m or corner_mps[corner] > coming_mps:
            return None
        reach = round(CUE_REACH_M / route.step_m)
        index = (self._apexes[corner] + np.arange(-reach, reach + 1)) % len(route)
        entry = route.directions[index[0]]
        return Cue(
            (route.points[index] - route.points[index[0]]) * entry.conjugate() * -1j,
            float(route.curvature[index].sum() * route.step_m),
            float(corner_mps[corner] / MPS_PER_MPH),
            float(distance_m[corner]),
        )
