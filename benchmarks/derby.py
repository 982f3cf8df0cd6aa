"""AI derbies: that all end, win rates by animal, abilities used, drafts, levels, turns a lap.

python -m benchmarks.derby [field] [printed] [draft] [levels] [maps]
    [--races N] [--seed FIRST] [--map MAP]...
"""

import argparse
import statistics
import time
from collections import Counter
from functools import partial

from ai.levels import Level
from benchmarks.common import on_all_cores, shipped
from race.derby.race import DerbyRace
from race.derby.setup import line_up
from race.derby.venue import DEFAULT_MAP, venue_of
from rules.derby.animals import shipped_animals
from rules.derby.figures import FIGURES
from rules.house import DEFAULT, TABLETOP
from tests.race.scenes import course_named


def timed(setup, map_=DEFAULT_MAP):
    course = course_named(map_)
    start = time.process_time()
    return DerbyRace(course, setup).run().summary(), time.process_time() - start


def field(seeds, rules=DEFAULT):
    setups, races = [line_up(seed=seed, rules=rules) for seed in seeds], len(seeds)
    summaries, seconds = zip(*on_all_cores(timed, setups), strict=True)
    firsts = [summary["results"][0] for summary in summaries]
    won = sum(first["status"] == "finished" for first in firsts)
    longest = max(summary["turns"] for summary in summaries)
    print(
        f"{races} derbies, {won} with a winner, longest {longest} turns, {sum(seconds):.0f} s CPU"
    )
    wins = Counter(first["car"] for first in firsts)
    print("  wins:", {a.species: f"{wins[a.species] / races:.1%}" for a in shipped_animals()})
    print("  wins by grid:", sorted(Counter(first["grid"] for first in firsts).items()))
    print("  ends:", Counter(r["status"] for summary in summaries for r in summary["results"]))
    used = sum((Counter(summary["abilities"]) for summary in summaries), Counter())
    print("  abilities:", {ability: used[ability] for ability in FIGURES.abilities})


def printed(seeds):
    field(seeds, TABLETOP)


def drafters_race(case):
    """The level whose pick wins, when two levels draft and pros then race both animals."""
    seed, pair, rules = case
    setup = line_up(seed=seed, count=2, levels=pair[:: (-1) ** seed], rules=rules)
    race = DerbyRace(course_named(DEFAULT_MAP), setup)
    while race.question.kind == "pick":
        race.apply(race.think())
    race.levels = [Level.PRO] * 2
    return race.run().summary()["results"][0]["ai"]


def draft(seeds):
    """Each level picks first half the time."""
    cases = (Level.ACE, TABLETOP), (Level.CLUB, TABLETOP), (Level.ACE, DEFAULT)
    for level, rules in cases:
        races = [(seed, (level, Level.ROOKIE), rules) for seed in seeds]
        won = statistics.mean(each == level for each in on_all_cores(drafters_race, races))
        name = "Standard" if rules is DEFAULT else "As printed"
        print(f"{name}: the {level}'s pick beats the rookie's in {won:.0%} of {len(seeds)}")


def levels(seeds):
    """Two of one animal, with pole going to each level in turn."""
    for pair in ((Level.ACE, Level.ROOKIE), (Level.ACE, Level.PRO), (Level.PRO, Level.ROOKIE)):
        rates = {}
        for animal in shipped_animals():
            setups = [
                line_up(
                    seed=seed,
                    count=2,
                    animals=[animal],
                    levels=pair[:: (-1) ** seed],
                    rules=TABLETOP,
                )
                for seed in seeds[: max(len(seeds) // 12, 2)]
            ]
            won = [s["results"][0]["ai"] == pair[0] for s, _ in on_all_cores(timed, setups)]
            rates[animal.species] = statistics.mean(won)
        shown = {species: f"{rate:.0%}" for species, rate in rates.items()}
        print(f"{pair[0]} beats {pair[1]} in {statistics.mean(rates.values()):.0%}:", shown)


def maps(seeds, names=()):
    setups = [line_up(seed=seed) for seed in seeds[: max(len(seeds) // 100, 2)]]
    for name in names or shipped("circuit"):
        course, start = course_named(name), time.process_time()
        track = venue_of(course).track
        scaling_s = time.process_time() - start
        results = [r for s, _ in map(partial(timed, map_=name), setups) for r in s["results"]]
        turns = statistics.median(r["time"] / r["laps"] for r in results if r["time"])
        print(
            f"{name}: {track.lap_m / course.road.length_m:.0%} size, "
            f"{track.lap_m / track.yard_m:.0f} yards, median {turns:.1f} turns a lap; "
            f"scaled in {scaling_s:.1f} s"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (field, printed, draft, levels, maps)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--races", type=int, default=600)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--map", action="append", help="for `maps`, in place of the shipped ones")
    asked = parser.parse_args()
    parts["maps"] = partial(maps, names=asked.map)
    for part in asked.parts:
        parts[part](range(asked.seed, asked.seed + asked.races))
