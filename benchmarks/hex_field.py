"""Every off-road car on every shipped hex map: all must finish, and none stall for 10 s.

python -m benchmarks.hex_field [SEEDS [MAP ...]]
"""

import sys

from benchmarks.common import on_all_cores, shipped
from tests.maps.trials import STALL_S, try_course
from tests.race.scenes import course_named

CARS = 12
LAPS = 2


def trial(case):
    name, seed = case
    return try_course(course_named(name), seed=seed, laps=LAPS, count=CARS)


def main(seeds, names):
    good = bool(names)
    for name in names:
        trials = list(on_all_cores(trial, [(name, seed) for seed in range(seeds)]))
        finished, stall_s = sum(t.finished for t in trials), max(t.stall_s for t in trials)
        print(
            f"{name:12} all finish in {finished} of {seeds} races; longest stall {stall_s:.1f} s;"
            f" recoveries {sum(t.recoveries for t in trials)};"
            f" short cuts {sum(t.short_cuts for t in trials)}",
            flush=True,
        )
        good &= finished == seeds and stall_s < STALL_S
    return good


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 10, sys.argv[2:] or shipped("hex")))
