"""A circuit made ready for derbies: its scale, its track and the AI's plans.

A move is straight, so a lap takes at least as many turns as there are straight lines that fit
round it, whatever a yard is. A lap that takes too long is therefore drawn smaller, which makes its
road wider in yards. One that is over too soon is drawn larger and, if need be, given more yards.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property

from ai.derby.planner import Planner
from ai.derby.road_view import RoadSamples
from maps.checks.problems import Problems, Unraceable
from maps.circuit.build import build_circuit
from maps.course import Course
from maps.course_cache import remembered
from maps.drawing import board_of, read_drawing
from race.derby.track import lay_track
from rules.derby.track import Track

DEFAULT_MAP = "edelweiss"
USUAL_LAP_YARDS = 560
"""A lap this short keeps rivals within reach of each other."""
LONGER_LAP_YARDS = (850, 1150, 1500)
LAP_TURNS = (19.0, 23.0)
"""The turns that the yardstick animal's best lap takes. In traffic a lap takes a few more."""
SHRINK = 0.88
"""The ratio from one size to the next."""
SMALLEST_LAP_M = 800.0
LARGEST_LAP_M = 3500.0
"""A road of the usual width is then still five yards wide."""
YARDSTICK = (8, 6)
"""An ordinary animal's acceleration and braking."""
TRIAL_TURNS = (3, 7)
"""Its pace is measured between these turns, by when its starting speed hardly matters."""


@dataclass(frozen=True, eq=False)
class DerbyVenue:
    course: Course
    """The course as it is raced and drawn: the map's own, or that at another size."""
    track: Track

    @cached_property
    def planner(self) -> Planner:
        return Planner(RoadSamples(self.track))

    @cached_property
    def lap_turns(self) -> float:
        """The turns that the yardstick animal takes over a lap."""
        early, late = TRIAL_TURNS
        tables = self.planner.tables(*YARDSTICK, 1.0, late)
        gained = (tables[late] - tables[early])[..., 2 * YARDSTICK[0]]
        yards_a_turn = max(float(gained.mean()) / (late - early), 1.0)
        return self.track.lap_m / self.track.yard_m / yards_a_turn


@remembered()
def venue_of(course: Course) -> DerbyVenue:
    venue = _scaled(course := course.as_painted, USUAL_LAP_YARDS)
    room = LARGEST_LAP_M / course.road.length_m
    if venue.lap_turns < LAP_TURNS[0] and room > 1 and (large := resized(course, room)):
        venue = _scaled(large, USUAL_LAP_YARDS)
    if venue.lap_turns > LAP_TURNS[1]:
        venue = _widened(venue)
    if venue.lap_turns > LAP_TURNS[1]:
        finer = _scaled(venue.course, LONGER_LAP_YARDS[0])
        return min(venue, finer, key=lambda each: each.lap_turns)
    for lap_yards in LONGER_LAP_YARDS:
        if venue.lap_turns < LAP_TURNS[0]:
            venue = _scaled(venue.course, lap_yards)
    return venue


@remembered()
def venue_as_raced(course: Course, yard_m: float) -> DerbyVenue:
    """Nothing is resized, so the places in a save or a replay mean what they did."""
    return DerbyVenue(course, lay_track(course, yard_m))


def _widened(full: DerbyVenue) -> DerbyVenue:
    """The largest size that is quick enough or, failing that, the quickest that was tried."""
    tried = [full]

    def small_enough(size: int) -> bool:
        course = resized(full.course, SHRINK**size)
        if course:
            tried.append(_scaled(course, USUAL_LAP_YARDS))
        return not course or tried[-1].lap_turns <= LAP_TURNS[1]

    sizes = math.ceil(math.log(SMALLEST_LAP_M / full.track.lap_m, SHRINK))
    bisect_left(range(1, sizes + 1), True, key=small_enough)
    return min(tried, key=lambda each: (max(each.lap_turns, LAP_TURNS[1]), -each.track.lap_m))


def _scaled(course: Course, lap_yards: int) -> DerbyVenue:
    return DerbyVenue(course, lay_track(course, course.road.length_m / lap_yards))


def resized(course: Course, by: float) -> Course | None:
    """The circuit drawn smaller or larger, with its road as wide as before.

    None if the road is painted, or would no longer fit, or would lose its pit lane.
    """
    if course.painted:
        return None
    document, problems = course.document, Problems()
    tile_m = course.metres_per_pixel * document.tile_width * by
    document = replace(document, properties={**document.properties, "metres_per_tile": tile_m})
    try:
        board = board_of(document, problems)
        drawing = read_drawing(document, board, problems, reverse=course.reverse)
        drawn = build_circuit(drawing, problems)
    except Unraceable:
        return None
    return None if problems.fatal or (course.pit and not drawn.pit) else drawn
