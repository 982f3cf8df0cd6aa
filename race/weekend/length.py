"""How long a Grand Prix is."""

from enum import StrEnum

from maps.course import MAX_LAPS, Course
from rules.units import MILE_M

FULL_MILES = 190


class RaceLength(StrEnum):
    SPRINT = "sprint"
    SHORT = "short"
    MEDIUM = "medium"
    QUARTER = "quarter"
    HALF = "half"
    FULL = "full"

    def laps(self, course: Course) -> int:
        full = min(round(FULL_MILES * MILE_M / course.road.length_m), MAX_LAPS)
        return min((3, 6, 12, full // 4, full // 2, full)[list(RaceLength).index(self)], full) or 1
