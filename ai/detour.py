"""Bends the racing line that a person is shown round what has been dropped on it."""

import numpy as np

from ai.driver_view import Hazards
from maps.road.route import Route
from rules.arrays import Floats, Ints, Points
from rules.units import CAR_WIDTH_M

WORTH_S = 0.2
"""The line goes straight through anything less dangerous, such as smoke."""
SPARE_M = 1.0
EDGE_M = 1.5
EASED_OVER_M = 45.0
"""The line leaves its usual course this far before a hazard, and is back as far after it."""
LOOK_ON_M = 30.0
"""A detour is worked out this much further than is shown, and serves until that is used up."""
_SHIFTS_M = np.array(sorted(np.arange(-18, 18.1, 0.5), key=abs))[:, None]


class Detour:
    """The way round the hazards, for a line with these offsets from its route.

    `decks` has the deck of each of the route's samples.
    """

    def __init__(self, route: Route, line_m: Floats, decks: Ints) -> None:
        self._route, self._line_m, self._decks = route, line_m, decks
        self._round: Points | None = None
        """The places of the hazards that it was worked out for."""
        self._stretch = np.zeros(1, np.intp)
        self._aside_m: Floats | None = None

    def aside_m(self, shown: Ints, hazards: Hazards) -> Floats | None:
        """How far right to move these samples of the line. None if it is clear."""
        route = self._route
        first = (shown.item(0) - self._stretch.item(0)) % len(route)
        if hazards.position is not self._round or first + len(shown) > len(self._stretch):
            count = len(shown) + round(LOOK_ON_M / route.step_m)
            first, self._round, self._stretch = 0, hazards.position, shown[0] + np.arange(count)
            self._aside_m = _way_round(route, self._stretch, self._line_m, self._decks, hazards)
        return None if self._aside_m is None else self._aside_m[first : first + len(shown)]


def _way_round(
    route: Route, shown: Ints, line_m: Floats, decks: Ints, hazards: Hazards
) -> Floats | None:
    """What lies a little behind the samples and beyond them counts too, so the line holds still."""
    eased = round(EASED_OVER_M / route.step_m)
    along = np.arange(len(shown) + 2 * eased)
    index = (shown[0] - eased + along) % len(route)
    points, offset_m = route.points[index], line_m[index]
    near = abs(hazards.position - points[len(points) // 2]) < len(points) * route.step_m / 2
    if not len(some := (near & (hazards.danger_s >= WORTH_S)).nonzero()[0]):
        return None
    level = hazards.deck[some, None] & decks[index] > 0
    at = np.where(level, abs(hazards.position[some, None] - points), np.inf).argmin(axis=1)
    local = (hazards.position[some] - points[at]) * route.backward[index[at]]
    half_m, beside_m = hazards.half_m[some], local.imag - offset_m[at]
    abreast = (abs(local.real) < route.step_m) & level.any(axis=1)
    wanted_m = (half_m.imag + CAR_WIDTH_M / 2 + SPARE_M) * abreast
    if not len(blocking := (abs(beside_m) < wanted_m).nonzero()[0]):
        return None
    low_m, high_m = (
        EDGE_M - route.left_m[index] - offset_m,
        route.right_m[index] - EDGE_M - offset_m,
    )
    shift_m = np.zeros(len(index))
    blocking = blocking[at[blocking].argsort()]
    for group in np.split(blocking, (np.diff(at[blocking]) > eased).nonzero()[0] + 1):
        held = half_m.real[group].max() / route.step_m
        first, last = at[group[0]] - held, at[group[-1]] + held
        share = np.interp(along, (first - eased, first, last, last + eased), (0, 1, 1, 0))
        share *= share * (3 - 2 * share)
        tried_m = shift_m[at] + (_SHIFTS_M - shift_m[at]) * share[at]
        tried_m = tried_m.clip(np.minimum(low_m[at], 0), np.maximum(high_m[at], 0))
        harm = np.maximum(wanted_m - abs(tried_m - beside_m), 0) @ hazards.danger_s[some]
        shift_m += (_SHIFTS_M[harm.argmin()] - shift_m) * share
    return np.asarray(shift_m.clip(np.minimum(low_m, 0), np.maximum(high_m, 0))[eased:-eased])
