"""Every shipped map, both ways round, in its usual cars: all must finish, and none stall for 10 s.

python -m benchmarks.every_map [--seeds N] [--cars N] [--laps N] [MAP ...]

A map that is named is raced only as it is named, such as `meadow` or `meadow:reverse`.
"""

import argparse
import sys

from benchmarks.common import on_all_cores
from maps.catalogue import EASIEST_FIRST
from maps.direction import with_direction
from tests.maps.trials import STALL_S, try_course
from tests.race.scenes import course_named


def trials_of(case):
    """One process runs all of a map's seeds, so that it plans the racing lines once."""
    name, asked = case
    course, terms = course_named(name), {"laps": asked.laps, "count": asked.cars, "cars": None}
    return [try_course(course, seed=seed, **terms) for seed in range(asked.seeds)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*", metavar="MAP")
    for option, default in (("--seeds", 10), ("--cars", 12), ("--laps", 2)):
        parser.add_argument(option, type=int, default=default)
    asked, good = parser.parse_args(), True
    names = asked.maps or [
        with_direction(name, reverse) for name in EASIEST_FIRST for reverse in (False, True)
    ]
    cases = [(name, asked) for name in names]
    for name, trials in zip(names, on_all_cores(trials_of, cases), strict=True):
        finished, stall_s = sum(t.finished for t in trials), max(t.stall_s for t in trials)
        print(
            f"{name:20} all finish in {finished} of {asked.seeds} races;"
            f" longest stall {stall_s:.1f} s; recoveries {sum(t.recoveries for t in trials)};"
            f" short cuts {sum(t.short_cuts for t in trials)};"
            f" walls passed {sum(t.walls_passed for t in trials)}",
            flush=True,
        )
        good &= finished == asked.seeds and stall_s < STALL_S
    return good


if __name__ == "__main__":
    sys.exit(not main())
