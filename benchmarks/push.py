"""What Push gains in one corner, and loses over a race.

python -m benchmarks.push [SEEDS]
"""

import sys

import numpy as np
from tests.race.pushing import Pusher, stretch_s

from benchmarks.common import on_all_cores
from maps.catalogue import FIRST_MAP
from tests.race.measures import observe
from tests.race.scenes import course_named, own_race

TWISTY = "tangle"
AROUND_M = 110


def corner(case):
    apex_m, push, seed = case
    course = course_named(TWISTY)
    return stretch_s(course, apex_m - AROUND_M, apex_m + AROUND_M, 35, push=push, seed=seed)


def whole_race(case):
    push, seed = case
    race, car = own_race(course_named(FIRST_MAP), seed=seed)
    observe(race, Pusher(race, car, push=push))
    return race.results()[0].time


def main(seeds):
    road = course_named(TWISTY).road
    bend = np.abs(road.curvature)
    around = np.max([np.roll(bend, by) for by in range(-40, 41)], axis=0)
    for apex_m in ((bend == around) & (bend > 1 / 60)).nonzero()[0] * road.step_m:
        careful_s, _ = corner((apex_m, False, 0))
        runs = list(on_all_cores(corner, [(apex_m, True, seed) for seed in range(seeds)]))
        times, kept = np.array(runs).T
        gain = careful_s - times
        print(
            f"Corner at {apex_m:4.0f} m, radius {1 / bend[round(apex_m / road.step_m)]:2.0f} m:"
            f" {careful_s:.2f} s without Push; with it, control is kept {kept.mean():4.0%},"
            f" the gain then is {np.median(gain[kept > 0]):.2f} s; median {np.median(gain):+.2f} s,"
            f" mean {gain.mean():+.2f} s"
        )
    pushed = list(on_all_cores(whole_race, [(True, seed) for seed in range(seeds)]))
    careful_s = whole_race((False, 0))
    print(f"Three laps: {careful_s:.1f} s without Push, {np.mean(pushed):.1f} s held on it")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40)
