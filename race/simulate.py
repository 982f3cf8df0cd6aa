"""Runs a race to its end with no screen, and sums it up."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import msgspec

from physics.controls import TICKS_PER_S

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
    results = msgspec.to_builtins(race.results())
    for result in results:
        del result["index"]
    return {
        "mode": "realtime",
        "map": race.course.name,
        "seed": race.setup.seed,
        "laps": race.setup.laps,
        "weapons": race.setup.weapons,
        "weather": race.setup.weather.value,
        "wear": race.setup.rules.wear,
        "rules": msgspec.to_builtins(race.setup.rules),
        "seconds": round(race.time_s, 3),
        "results": results,
        "events": dict(counts),
    }
