"""The medal that an ace and a rookie earn in three laps, on the shipped maps and generated ones.

python -m benchmarks.medals [GENERATED [SHIPPED]]

Each starts from the grid, with other dice than those of the lap that set the times.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ai.levels import Level
from benchmarks.common import on_all_cores
from game.profile.map_medals import medals_of
from maps.catalogue import EASIEST_FIRST, load_course
from maps.generator.generate import kind_for
from race.medals.targets import Medal
from race.simulate import run
from tests.maps.trials import write_generated
from tests.race.scenes import ai_race

LAPS = 3


def generated(count, folder):
    return [write_generated(kind_for(seed), seed, folder) for seed in range(count)]


def trial(map_):
    """For each driver, the medal and the lap as a multiple of the ace's time."""
    course, earned = load_course(map_), []
    targets = medals_of(course).wait_for_targets()
    for level in (Level.ACE, Level.ROOKIE):
        run(race := ai_race(course, levels=[level], laps=LAPS, seed=7))
        lap_s = race.results()[0].best_lap
        earned.append((targets.earned(lap_s), lap_s / targets[Medal.ACE]))
    return earned


def report(title, maps):
    trials = list(on_all_cores(trial, maps))
    good = [ace >= Medal.GOLD > rookie >= Medal.BRONZE for (ace, _), (rookie, _) in trials]
    for map_, each, met in zip(maps, trials, good, strict=True):
        if not met:
            print(f"  {map_}: {each}")
    aces, rookies = ([each[who][1] for each in trials] for who in (0, 1))
    print(
        f"{title}: on {sum(good)} of {len(maps)} an ace earns gold, and a rookie bronze and not"
        f" gold. Aces take {min(aces):.3f} to {max(aces):.3f} of the ace's time,"
        f" and rookies {min(rookies):.3f} to {max(rookies):.3f}"
    )
    return all(good)


def main(count=50, shipped=None):
    both_ways = [name + way for name in EASIEST_FIRST[:shipped] for way in ("", ":reverse")]
    with TemporaryDirectory() as folder:
        os.environ["HAIRPIN_HOME"] = folder
        return report("shipped", both_ways) & report("generated", generated(count, Path(folder)))


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
