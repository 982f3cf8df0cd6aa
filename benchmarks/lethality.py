"""Who survives a race under the default settings, on all the shipped maps in turn.

python -m benchmarks.lethality [RACES [PLAYERS_RACES [DAMAGE]]]
python -m benchmarks.lethality speed
"""

import sys
import time
from collections import Counter

from msgspec.structs import replace

from ai.levels import Level
from benchmarks.common import on_all_cores, shipped
from maps.catalogue import FIRST_MAP, known_maps
from race.simulate import run
from rules.house import DEFAULT
from tests.race.players import Beginner, KeyboardPlayer
from tests.race.scenes import ai_race, course_named, own_race

CARS = 12
LIMIT_S = 900
FIELDS = ([Level.PRO], list(Level))
"""That of `hairpin sim`, and one of all levels."""


def field(case):
    name, seed, rules = case
    levels, course = FIELDS[seed // len(known_maps()) % 2], course_named(name)
    race = ai_race(
        course, levels=levels, count=CARS, laps=None, seed=seed, weapons=True, rules=rules
    )
    counts, events = Counter(), []
    while not race.over and race.time_s < LIMIT_S:
        events += race.step({})
    for index, event in enumerate(events):
        out = event.kind == "retirement"
        counts[f"out by {cause_of(event, events[:index])}" if out else event.kind] += 1
    return counts + Counter(result.status for result in race.results())


def cause_of(retirement, before):
    """A crash is put down to the collision or the hit that came in the second before it."""
    if retirement.cause != "crash":
        return retirement.cause
    car = retirement.car
    lost_s = max(e.time_s for e in before if e.kind == "crash" and e.car == car)
    for event in reversed([e for e in before if lost_s - 1.25 <= e.time_s <= lost_s]):
        if event.kind == "contact" and car in (event.car, event.other):
            return "a crash after a collision"
        if event.kind == "shot" and event.target == car and event.result == "hit":
            return "a crash after gunfire"
    return "another crash"


def person(case):
    model, name, seed, rules = case
    course = course_named(name)
    race, car = own_race(course, count=CARS, laps=None, seed=seed, weapons=True, rules=rules)
    player = model(race, car, braking_help=True)
    while race.state.timing.done_s[car] > race.time_s < LIMIT_S:
        race.step(player())
    own = next(result for result in race.results() if result.index == car)
    return own.position if own.status == "finished" else f"{name}: {own.reason}"


def speeds():
    """Times real time, by this process's own clock."""
    for title, terms in (
        ("driving only", {}),
        ("collisions", {"rules": DEFAULT}),
        ("weapons", {"rules": DEFAULT, "weapons": True}),
    ):
        race = ai_race(course_named(FIRST_MAP), count=20, laps=3, **terms)
        began_s = time.process_time()
        run(race)
        print(f"20 cars, {title}: {race.time_s / (time.process_time() - began_s):.0f}x real time")


def summed_up(counts):
    kinds = ("cars", "shot", "hit", "contact", "crash", *sorted(k for k in counts if "out by" in k))
    listed = "  ".join(f"{kind} {counts[kind]}" for kind in kinds)
    return f"finish {counts['finished'] / counts['cars']:4.0%}  {listed}"


def main(races=100, players_races=10, damage=DEFAULT.damage):
    rules, names = replace(DEFAULT, damage=damage), list(known_maps())
    cases = [(names[seed % len(names)], seed, rules) for seed in range(int(races))]
    total = Counter()
    for done, counts in enumerate(on_all_cores(field, cases), 1):
        total += counts + Counter(cars=CARS)
        if done % len(names) == 0 or done == len(cases):
            print(f"{done:3} races: {summed_up(total)}", flush=True)
    for where, maps in (("the first map", [FIRST_MAP]), ("each circuit", shipped("circuit"))):
        for model in (KeyboardPlayer, Beginner) if players_races else ():
            cases = [(model, maps[n % len(maps)], n, rules) for n in range(int(players_races))]
            print(f"{model.__name__} on {where}: {list(on_all_cores(person, cases))}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["speed"]:
        speeds()
    else:
        main(*map(float, sys.argv[1:]))
