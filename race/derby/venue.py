"""A circuit made ready for derbies: its scale, its track and the AI's plans."""

from dataclasses import dataclass
from functools import lru_cache

from ai.derby.plans import Planner
from ai.derby.sight import Road
from maps.course import Course
from race.derby.track import lay_track
from rules.derby.track import Track

DEFAULT_MAP = "edelweiss"
USUAL_LAP_YARDS = 560
"""Short enough to keep rivals within reach of each other."""
OPEN_LAP_YARDS = 1150
"""Where a lap would take too few turns."""
TWISTING_LAP_YARDS = 850
"""Where it would take too many: finer steps of speed fit the bends better."""
LAP_TURNS = (20.0, 25.0)
"""For the yardstick, alone and at its best. In traffic a lap takes a few more."""
YARDSTICK = (8, 6)
"""An ordinary animal's acceleration and braking."""
TRIAL_TURNS = (3, 7)
"""Its pace is measured between these turns, by when its starting speed hardly matters."""


@dataclass(frozen=True, eq=False)
class Venue:
    track: Track
    planner: Planner


@lru_cache(maxsize=4)
def venue_of(course: Course) -> Venue:
    usual = _scaled(course, USUAL_LAP_YARDS)
    turns = USUAL_LAP_YARDS / _yards_a_turn(usual.planner)
    if LAP_TURNS[0] <= turns <= LAP_TURNS[1]:
        return usual
    return _scaled(course, OPEN_LAP_YARDS if turns < LAP_TURNS[0] else TWISTING_LAP_YARDS)


def _scaled(course: Course, lap_yards: int) -> Venue:
    track = lay_track(course, course.road.length_m / lap_yards)
    return Venue(track, Planner(Road(track)))


def _yards_a_turn(planner: Planner) -> float:
    early, late = TRIAL_TURNS
    tables = planner.tables(*YARDSTICK, 1.0, late)
    gained = (tables[late] - tables[early])[..., 2 * YARDSTICK[0]]
    return max(float(gained.mean()) / (late - early), 1.0)
