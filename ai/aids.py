"""The driving aids: a line coloured by the braking needed, and a cue for the next corner."""

import numpy as np

from ai.aid_cues import Cue, Guidance
from ai.detour import Detour
from ai.driver_view import Hazards
from ai.lanes import SAFE_LANE, Lanes, LaneSpeeds
from physics.limits import Limits
from rules.arrays import Ints
from rules.units import MPS_PER_MPH

ADVISED_PACE = 0.92
"""The advice is this share of the best corner speed: a person is seldom exactly on the line."""
REACTION_S = 0.25
LOOK_AHEAD_M = 480.0
LINE_S = 2.6
SHORTEST_LINE_M = 90.0
CUE_S = 1.3
CUE_GAIN_MPS = 10.0
"""The cue comes this long before the braking point of a car that has gained this much speed."""
CUE_REACH_M = 60.0


class Aids:
    """One car's driving aids. `limits` are its own on pavement, and `decks` are its route's."""

    def __init__(self, lanes: Lanes, speeds: LaneSpeeds, limits: Limits, decks: Ints) -> None:
        self._route = lanes.route
        self._line = lanes.points[SAFE_LANE]
        self._detour = Detour(lanes.route, lanes.offset_m[SAFE_LANE], decks)
        self._advised = speeds.safe_mps[SAFE_LANE] * ADVISED_PACE
        self._top_mps = float(limits.top_mps[0])
        self._brake_mps2 = float(limits.full_brake_mps2[0]) * ADVISED_PACE**2
        self._cue_m = LOOK_AHEAD_M / float(limits.grip_share[0])
        """Braking takes longer in the wet."""
        reach = round(CUE_REACH_M / 2 / self._route.step_m)
        around = np.min([np.roll(self._advised, by) for by in range(-reach, reach + 1)], axis=0)
        slowest = (self._advised == around) & (self._advised < np.roll(self._advised, 1))
        self._apexes = (slowest & (self._advised < self._top_mps)).nonzero()[0]

    def guidance(
        self, station_m: float, speed_mps: float, hazards: Hazards | None = None
    ) -> Guidance:
        route = self._route
        samples = int(station_m // route.step_m) + 2 + np.arange(LOOK_AHEAD_M // route.step_m)
        room_m = np.maximum(samples * route.step_m - station_m - speed_mps * REACTION_S, 5.0)
        index = samples.astype(np.intp) % len(route)
        needed = (speed_mps**2 - self._advised[index] ** 2) / (2 * room_m * self._brake_mps2)
        urgency = np.maximum.accumulate(needed[::-1])[::-1].clip(0.0, 1.0)
        shown = int(max(speed_mps * LINE_S, SHORTEST_LINE_M) / route.step_m)
        index = index[:shown]
        line = self._line[index]
        if hazards and (aside_m := self._detour.aside_m(index, hazards)) is not None:
            line += route.directions[index] * 1j * aside_m
        return Guidance(line, urgency[:shown], self._cue(station_m, speed_mps))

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
