"""How well the AI races, with equal cars or mixed ones, on every shipped circuit in turn.

    python -m benchmarks.racecraft [charge|pack|open] [RACES]

`charge`: an ace starts last behind 11 rookies in equal cars, for 5 laps.
`pack`: 20 pros on a quick race's grid, for 3 laps. Both have the default damage and no weapons.
`open`: who wins `hairpin sim MAP --seed N`, with every default.
"""

import sys
from collections import Counter

import numpy as np

from ai.levels import Level
from benchmarks.common import on_all_cores, shipped
from game.commands.race_options import prepare
from maps.road.corners import find_corners
from race.race import Race
from race.simulate import run
from rules.house import DEFAULT
from rules.terrain import Surface
from tests.race.scenes import ai_race, course_named

CAR = "ferrari"
PILE_UP = 4
RUN_OUT_M = 100
"""The first corner lasts until this far past its end."""


def charge(case):
    name, seed = case
    levels = [Level.ROOKIE] * 11 + [Level.ACE]
    terms = {"cars": [CAR], "laps": 5, "seed": seed, "rules": DEFAULT}
    race = ai_race(course_named(name), levels=levels, count=len(levels), **terms)
    while not race.over:
        race.step({})
    return next(result.position for result in race.results() if result.ai == Level.ACE)


def pack(case):
    """A contact, with a car or a wall, is damaging if the rules deal any points for it."""
    name, seed = case
    course = course_named(name)
    race = Race(*prepare(course=course, cars=20, laps=3, seed=seed, weapons=False))
    first_corner_m = first_corner_ends_m(course.road) + RUN_OUT_M
    counts, tangled, off_road = Counter(), set(), np.zeros(20, bool)
    while not race.over:
        events, state = race.step({}), race.state
        hurt = {e.car for e in events if e.kind == "damage" and e.cause == "collision"}
        for event in events:
            cars = {getattr(event, "car", None), getattr(event, "other", None)} - {None}
            counts[event.kind] += 1
            if event.kind == "contact":
                counts["wall"] += event.other is None
                counts["damaging"] += bool(cars & hurt)
            if event.kind in ("contact", "crash"):
                tangled |= {car for car in cars if state.timing.station_m[car] < first_corner_m}
        if state.tick % 6 == 0:
            was_off, off_road = off_road, state.fleet.surface != Surface.PAVEMENT
            counts["off"] += int((off_road & ~was_off & state.timing.racing).sum())
    return counts + Counter(races=1, pile_ups=len(tangled) >= PILE_UP)


def winner(case):
    name, seed = case
    race = Race(*prepare(course=course_named(name), seed=seed))
    run(race)
    return race.results()[0]


def first_corner_ends_m(road):
    return min(corner.samples.max() for corner in find_corners(road)) * road.step_m


def show_charge(cases):
    places = list(on_all_cores(charge, cases))
    for name in dict(cases):
        own = [place for (where, _), place in zip(cases, places, strict=True) if where == name]
        print(f"{name:12} the ace finishes {own}")
    print(f"In the top three in {np.mean(np.array(places) <= 3):.0%} of {len(places)} races")


def show_pack(cases):
    races = list(on_all_cores(pack, cases))
    kinds = ("lap", "overtake", "contact", "wall", "damaging", "off", "crash", "retirement")
    for name in [*dict(cases), "all"]:
        own = [
            race for (where, _), race in zip(cases, races, strict=True) if name in (where, "all")
        ]
        total = sum(own, Counter())
        print(f"{name:12}", "  ".join(f"{kind} {total[kind]}" for kind in kinds))
    print(
        f"{20 * total['damaging'] / total['lap']:.2f} damaging contacts in 20 car-laps;"
        f" a first-corner pile-up in {total['pile_ups']} of {total['races']} races"
    )


def show_open(cases):
    winners = list(on_all_cores(winner, cases))
    for field in ("car", "grid"):
        wins = Counter(getattr(each, field) for each in winners).most_common()
        print(f"Wins in {len(cases)} by {field}:", ", ".join(f"{key}: {n}" for key, n in wins))


if __name__ == "__main__":
    names, shows = shipped("circuit"), {"charge": show_charge, "pack": show_pack, "open": show_open}
    count = next((int(word) for word in sys.argv[1:] if word.isdigit()), 100)
    for show in [shows[word] for word in sys.argv[1:] if word in shows] or shows.values():
        show([(names[seed % len(names)], seed) for seed in range(count)])
