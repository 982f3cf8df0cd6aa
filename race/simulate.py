"""Runs a race to its end with no screen, and sums it up."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import msgspec

from maps.course import Course
from physics.controls import TICKS_PER_S
from race.setup import Setup
from race.timing.results import Result

if TYPE_CHECKING:
    from race.race import Race

ALWAYS_COUNTED = (
    "overtake",
    "contact",
    "shot",
    "hit",
    "control_roll",
    "crash",
    "recovery",
    "pit_stop",
    "drop",
    "spare",
)


def run(race: "Race", progress: Callable[[float], None] | None = None) -> Counter[str]:
    """How many events of each kind there were. `progress` is told the share done, now and then."""
    counts = Counter(dict.fromkeys(ALWAYS_COUNTED, 0))
    race_m = race.setup.laps * race.course.road.length_m
    while True:
        for event in race.step({}):
            counts[event.kind] += 1
        if race.state.tick % (TICKS_PER_S // 10) == 0 and race.over:
            return counts
        if progress and race.state.tick % (5 * TICKS_PER_S) == 0:
            progress(float(race.state.timing.station_m.mean()) / race_m)


def summary(race: "Race", counts: Counter[str]) -> dict[str, Any]:
    return summed_up(race.course, race.setup, race.results(), race.time_s, counts)


def summed_up(
    course: Course,
    setup: Setup,
    classified: list[Result],
    seconds: float,
    counts: Mapping[str, int],
) -> dict[str, Any]:
    return {
        "mode": "realtime",
        "map": course.name,
        "seed": setup.seed,
        "laps": setup.laps,
        "weapons": setup.weapons,
        "weather": setup.weather.value,
        "time": setup.time.value,
        "wear": setup.rules.wear,
        "rules": msgspec.to_builtins(setup.rules),
        "seconds": round(seconds, 3),
        "results": [result.as_json() for result in classified],
        "events": dict(counts),
    }
