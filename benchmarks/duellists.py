"""The eight duellists against each other on every map: who wins, and what wrecks them.

Run it as `python -m benchmarks.duellists [RACES] [LAPS]`. With no laps, each map has its own.
"""

import random
import sys
from collections import Counter, defaultdict
from statistics import mean
from typing import NamedTuple

from ai.levels import Level
from benchmarks.common import on_all_cores
from maps.catalogue import known_maps
from race.pits.planning import with_openings
from race.race import Race
from race.setup import line_up
from rules.cars.catalogue import shipped_specs
from rules.events import Retirement, Spare
from tests.race.scenes import course_named

CAUSES = {"gunfire": "guns", "dropped": "dropped weapons", "ram": "rams"}
COUNTED = ("shot", "drop", "boost", "jump", "ejection", "charge", "ram")
STUCK_S, ONWARD_M = 15, 20
"""A car is stuck if it gains less than this distance in this time, or fails to finish."""


class Outcome(NamedTuple):
    map: str
    places: list[str]
    """The cars' names, the winner first."""
    behind: dict[str, float]
    """Each car's race time, as a share of the field's mean."""
    wrecks: list[tuple[str, str, str | None, str]]
    """The car, the cause, the car that did it, and what ended it."""
    did: Counter
    """By car and kind of event."""
    stuck: list[str]


def raced(name, cars, seed, laps=None):
    """`cars` are in grid order."""
    course, names = course_named(name), [car.name for car in cars]
    setup = line_up(course, cars, [Level.PRO], seed=seed, count=len(cars), laps=laps)
    race, wrecks, did = Race(course, with_openings(course, setup)), [], Counter()
    marks, stuck = dict.fromkeys(range(len(cars)), (-1e9, 0.0)), set()
    while race.state.tick % 60 or not race.over:
        for event in race.step({}):
            if isinstance(event, Retirement):
                by = None if event.by is None else names[event.by]
                wrecks.append(
                    (names[event.car], CAUSES.get(event.cause, event.cause), by, event.reason.code)
                )
            elif isinstance(event, Spare):
                marks[event.car] = -1e9, race.time_s
            elif event.kind in COUNTED:
                did[names[event.car], event.kind] += 1
        if race.state.tick % 60 == 0:
            for car in race.state.timing.racing.nonzero()[0].tolist():
                if (at_m := race.state.timing.station_m[car]) > marks[car][0] + ONWARD_M:
                    marks[car] = at_m, race.time_s
                elif race.time_s - marks[car][1] > STUCK_S:
                    stuck.add(names[car])
    results = race.results()
    stuck.update(each.car for each in results if each.status != "finished")
    timed = [each for each in results if each.time and each.laps == setup.laps]
    usual_s = mean(each.time for each in timed)
    behind = {each.car: each.time / usual_s for each in timed}
    return Outcome(name, [each.car for each in results], behind, wrecks, did, sorted(stuck))


def _on_one_map(cases):
    return [raced(*case) for case in cases]


def fixtures(cars, seeds, laps=None, maps=None):
    """The maps take turns, and each round of them moves the grid on by one place."""
    maps = maps or list(known_maps())
    for seed in seeds:
        turn, name = seed // len(maps), maps[seed % len(maps)]
        grid, shift = random.Random(name).sample(cars, len(cars)), turn % len(cars)
        yield name, grid[shift:] + grid[:shift], seed, laps


def run(cases):
    """Each map's races go to one process, which prepares it once."""
    by_map = defaultdict(list)
    for case in cases:
        by_map[case[0]].append(case)
    return [each for some in on_all_cores(_on_one_map, by_map.values()) for each in some]


def report(cars, outcomes):
    count, wrecks = len(outcomes), [wreck for each in outcomes for wreck in each.wrecks]
    did = sum((each.did for each in outcomes), Counter())
    print("car       wins place  time wrecked wrecks", *(f"{kind[:6]:>6}" for kind in COUNTED))
    for name in sorted(car.name for car in cars):
        wins = mean(each.places[0] == name for each in outcomes)
        place = mean(each.places.index(name) + 1 for each in outcomes)
        time = mean(each.behind[name] for each in outcomes if name in each.behind) - 1
        lost, caused = (sum(wreck[n] == name for wreck in wrecks) / count for n in (0, 2))
        counts = (f"{did[name, kind] / count:6.1f}" for kind in COUNTED)
        print(f"{name:8} {wins:5.0%} {place:5.1f} {time:+5.1%} {lost:7.2f} {caused:6.2f}", *counts)
    causes = Counter(cause for _, cause, _, _ in wrecks).most_common()
    print(f"{count} races, {len(wrecks) / count:.1f} wrecks in each:", end=" ")
    print(", ".join(f"{cause} {n / len(wrecks):.0%}" for cause, n in causes))
    reasons = Counter(wreck[3].removeprefix("out.") for wreck in wrecks).most_common(6)
    print("ended by:", ", ".join(f"{reason} {n / len(wrecks):.0%}" for reason, n in reasons))
    print("stuck:", [(each.map, each.stuck) for each in outcomes if each.stuck] or "none")


def main(count=200, laps=None):
    cars = shipped_specs("duel")
    report(cars, run(fixtures(cars, range(count), laps)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
