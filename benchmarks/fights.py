"""What skill is worth in a fight, what a wreck costs, and who survives a Grand Prix.

python -m benchmarks.fights skill [RACES]     modelled players among pros, over all the circuits
python -m benchmarks.fights keys [RACES]      whether dodging works at the keyboard too
python -m benchmarks.fights wrecks [RACES]    default quick races, over all the maps
python -m benchmarks.fights survival [RACES [LENGTH]]    armed Grands Prix
python -m benchmarks.fights speed
"""

import sys
import time
from collections import Counter
from itertools import chain
from statistics import fmean, median, quantiles, stdev

import numpy as np

from ai.levels import Level
from benchmarks.common import on_all_cores, shipped
from benchmarks.fighters import Fighter, Peaceful, Unaware, Weaver
from maps.catalogue import FIRST_MAP, known_maps
from race.grid.default_cars import default_cars
from race.grid.slowest_first import slowest_first
from race.pits.planning import with_openings
from race.race import Race
from race.setup import DEFAULT_CARS, Seat, line_up
from race.simulate import run
from race.timing.lap_estimate import with_scaled_wear
from race.weekend.length import RaceLength
from rules.damage.spares import JOINS_AFTER_S
from rules.house import DEFAULT
from rules.terrain import Surface
from tests.race.players import (
    Beginner,
    FightingPlayer,
    KeyboardPlayer,
    TriggerPlayer,
)
from tests.race.scenes import ai_race, course_named, of_kind

LAPS, LIMIT_S = 3, 900
UP_TO_SPEED_M = 400
"""A wreck's cost is taken this far on from where it happened."""


def quick_race(name, level, seed, *, equal_cars):
    """As the menu sets one up, with the person in the first car on offer."""
    course = course_named(name)
    usual = default_cars(course)[: 1 if equal_cars else None]
    rivals = slowest_first(course, usual, DEFAULT_CARS - 1)
    setup = line_up(course, rivals, [level], seed=seed, laps=LAPS, seats=[Seat(usual[0])])
    return Race(course, setup), setup.seats[0]


def play(case):
    """A `default` race runs to the last car's flag. Any other has equal cars, to the person's."""
    model, name, level, seed, default = case
    race, car = quick_race(name, level, seed, equal_cars=not default)
    player, events, trace = model(race, car, braking_help=level is Level.ROOKIE), [], []
    off_road = 0
    while not race.over and race.time_s < LIMIT_S:
        racing = race.state.timing.is_racing(car)
        if not (racing or default):
            break
        events += race.step(player() if racing else {})
        off_road += racing and race.state.fleet.surface[car] != Surface.PAVEMENT
        if race.state.tick > 0 and race.state.tick % 6 == 0:
            trace.append([race.time_s, *race.state.timing.station_m])
    results, slowings = race.results(), of_kind(events, "unsettled")
    own = next(result for result in results if result.index == car)
    figures = {
        "place": own.position,
        "seconds": own.time or LIMIT_S,
        "aimed at": sum(aim.target == car for aim in of_kind(events, "aim")),
        "hits taken": sum(hit.car == car for hit in of_kind(events, "hit")),
        "slowed": sum(each.force for each in slowings if each.car == car),
        "slowed others": sum(each.force for each in slowings if each.by == car),
        "shots": sum(shot.car == car for shot in of_kind(events, "shot")),
        "hits": sum(hit.by == car for hit in of_kind(events, "hit")),
        "contacts": sum(car in (e.car, e.other) for e in of_kind(events, "contact")),
        "off the road s": off_road / 60,
        "kills": own.kills,
        "wrecked": own.wrecks > 0,
        "all wrecks": len(wrecks := of_kind(events, "wreck")),
    }
    if default:
        figures["not home"] = sum(result.status != "finished" for result in results)
    costs = [cost_s(wreck, np.array(trace), race.course.road.length_m) for wreck in wrecks]
    return figures, [cost for cost in costs if cost], [wreck.reason.code for wreck in wrecks]


def cost_s(wreck, trace, lap_m):
    """The time that the car took over the next stretch, less its best there on another lap."""
    time_s, station_m = trace[:, 0], trace[:, 1 + wreck.car]
    from_m = np.interp(wreck.time_s, time_s, station_m)
    joined = time_s > wreck.time_s + JOINS_AFTER_S + 0.2

    def passing_s(at_m, when=True):
        there = (station_m >= at_m) & when
        return time_s[there.argmax()] if there.any() and at_m > 100 else np.nan

    others = [from_m + laps * lap_m for laps in (-2, -1, 1, 2)]
    usual_s = [passing_s(at_m + UP_TO_SPEED_M) - passing_s(at_m) for at_m in others]
    cost = passing_s(from_m + UP_TO_SPEED_M, joined) - wreck.time_s - np.fmin.reduce(usual_s)
    return None if np.isnan(cost) else float(cost)


def played(model, maps, level, races, *, default=False):
    cases = [(model, maps[seed % len(maps)], level, seed, default) for seed in range(int(races))]
    figures, costs, reasons = zip(*on_all_cores(play, cases), strict=True)
    means = "  ".join(f"{name} {fmean(f[name] for f in figures):.2f}" for name in figures[0])
    print(f"{model.__name__:15} {level:6} {means}", flush=True)
    return [f["place"] for f in figures], [*chain(*costs)], [*chain(*reasons)]


def skill(races=40):
    fighter, *_ = played(Fighter, shipped("circuit"), Level.PRO, races)
    for model, share in ((Unaware, 1), (Peaceful, 1), (Weaver, 1 / 4)):
        places, *_ = played(model, shipped("circuit"), Level.PRO, int(races) * share)
        behind = np.subtract(places, fighter[: len(places)])
        error = stdev(behind.tolist()) / len(behind) ** 0.5
        print(f"    {behind.mean():.2f} places behind the fighter, give or take {error:.2f}")


def keys(races=10):
    for model in (FightingPlayer, TriggerPlayer):
        played(model, shipped("circuit"), Level.PRO, races)


def wrecks(races=14):
    costs, reasons = [], Counter()
    for model, level in ((KeyboardPlayer, Level.ROOKIE), (KeyboardPlayer, Level.PRO)):
        _, some, why = played(model, list(known_maps()), level, races, default=True)
        costs, reasons = costs + some, reasons + Counter(why)
    played(Beginner, [FIRST_MAP], Level.ROOKIE, int(races) // 2, default=True)
    low, *_, high = quantiles(costs, n=10)
    within = fmean(5 <= cost <= 10 for cost in costs)
    print(f"{len(costs)} wrecks cost {median(costs):.1f} s (the middle 80%: {low:.1f}-{high:.1f})")
    print(f"{within:.0%} cost 5-10 s, and the least {min(costs):.1f} s. {dict(reasons)}")


def grand_prix(case):
    name, length, seed = case
    course, level = course_named(name), (Level.PRO, Level.ROOKIE, Level.PRO, Level.ACE)[seed % 4]
    terms = {"seed": seed, "laps": length.laps(course), "grand_prix": True}
    setup = with_scaled_wear(course, line_up(course, default_cars(course), [level], **terms))
    race = Race(course, with_openings(course, setup))
    counts = run(race)
    lost = [f"{each.cause}: {each.reason.code}" for each in race.state.wrecks.losses()]
    print(
        f"{name:10} {level:6} shots {counts['shot']}, hits {counts['hit']}, out {lost}", flush=True
    )
    return len(lost)


def survival(races=20, length=RaceLength.SHORT):
    maps = shipped("circuit")
    cases = [(maps[seed % len(maps)], RaceLength(length), seed) for seed in range(int(races))]
    print(f"{1 - fmean(on_all_cores(grand_prix, cases)) / DEFAULT_CARS:.0%} finish")


def speed():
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


if __name__ == "__main__":
    parts = {part.__name__: part for part in (skill, keys, wrecks, survival, speed)}
    if sys.argv[1:] and sys.argv[1] in parts:
        parts[sys.argv[1]](*sys.argv[2:])
    else:
        sys.exit(__doc__)
