"""Remembers when things last changed, for the panels that show only for a while afterwards."""

import math
from collections.abc import Hashable


class ChangeTimes:
    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[object, float]] = {}

    def age_s(self, thing: Hashable, value: object, time_s: float) -> float:
        """How long a thing has had this value. The first value that it is seen with is old."""
        before, since_s = self._last.get(thing, (value, -math.inf))
        since_s = -math.inf if since_s > time_s else since_s if value == before else time_s
        self._last[thing] = value, since_s
        return time_s - since_s
