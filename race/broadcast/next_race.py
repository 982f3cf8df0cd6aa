"""The race that follows a watched one."""

import random

from ai.levels import Level
from maps.course import Course
from race.grid.slowest_first import slowest_first
from race.pits.planning import with_openings
from race.setup import Setup, line_up
from race.timing.lap_estimate import with_scaled_wear


def next_setup(last: Setup, last_course: Course, course: Course, seed: int) -> Setup:
    """The same cars and rules on a new grid. A map's own laps and time give way to the next's."""
    field = random.Random(seed).sample(last.entrants, len(last.entrants))
    if not last.grand_prix:
        order = slowest_first(course, [entrant.car for entrant in field], len(field))
        field.sort(key=lambda entrant: order.index(entrant.car))
    setup = line_up(
        course,
        [entrant.car for entrant in field],
        [entrant.bot or entrant.level or Level.PRO for entrant in field],
        seed=seed,
        count=len(field),
        laps=None if last.laps == last_course.laps else last.laps,
        weapons=last.weapons,
        rules=last.rules,
        weather=last.weather,
        grand_prix=last.grand_prix,
        time=None if last.time is last_course.time else last.time,
    )
    scaled = last.rules == with_scaled_wear(last_course, last).rules
    setup = with_scaled_wear(course, setup) if scaled and last.rules.wear > 1 else setup
    return with_openings(course, setup)
