"""Dropped weapons: what they cost a frame and a tick, and how often the AI is caught by them.

`frames` draws 20 duellists with 200 counters on the road, and an F1 race on the same map, a frame
of each in turn. `dodging` races duellists of each level. Times are the processor's.
"""

import gc
import sys
from collections import Counter as Tally

import numpy as np

from ai.levels import Level
from game.bench.timing import CLOCK, FrameTimes, frame_drawer
from game.live_race import LiveRace
from maps.catalogue import FIRST_MAP
from race.grid.default_cars import default_cars
from race.match.match import Match
from race.race import Race
from race.setup import line_up
from rules.cars.car_class import CarClass
from rules.combat.counters import Counter
from sprites.canvas import Canvas
from tests.race.scenes import course_named

CARS, THINGS, SECONDS = 20, 200, 30


def field(course, level=Level.PRO, count=CARS, seed=1, laps=3):
    cars = default_cars(course, car_class=CarClass.DUEL)
    return line_up(course, cars, [level], seed=seed, count=count, laps=laps)


def top_up(race, chance):
    """Keep `THINGS` counters of all kinds spread over the road."""
    road, counters = race.course.road, race.hazards.counters
    while len(counters.slots) < THINGS:
        at, kind = chance.integers(len(road)), Counter(chance.integers(1, Counter.SMOKE_STREAM))
        point = road.points[at] + road.directions[at] * 1j * chance.uniform(-8, 8)
        slot = counters.lay(kind, 0, point, np.angle(road.directions[at]), 1, race.time_s)
        counters.state.station_m[slot] = at * road.step_m


def frames():
    course, chance = course_named(FIRST_MAP), np.random.default_rng(1)
    f1 = line_up(course, default_cars(course), [Level.PRO], seed=1, count=CARS, laps=3)
    races = [Race(course, setup) for setup in (f1, field(course))]
    for race in races:
        while not race.state.targeting.free.all():
            race.step({})
    shows = [frame_drawer(Canvas.hidden(), LiveRace(Match(race)), CARS // 2) for race in races]
    seconds, met = [[], []], Tally()
    gc.freeze()
    for _ in range(SECONDS * 60):
        top_up(races[1], chance)
        met.update(event.kind for event in races[1].events)
        for show, taken in zip(shows, seconds, strict=True):
            started = CLOCK()
            show()
            taken.append(CLOCK() - started)
    for name, taken in zip(("F1", f"{THINGS} counters"), seconds, strict=True):
        times = FrameTimes.of(taken[1:])
        print(f"{name:13} median {times.median_ms:.2f} ms, 99th percentile {times.p99_ms:.1f} ms")
    print(f"The duellists met {met['run_over']} counters, and had {met['wreck']} wrecks.")


def dodging(races=4):
    course = course_named(FIRST_MAP)
    print("level   drops  hits  most on the road  recoveries  wrecks by cause")
    for level in (Level.ROOKIE, Level.PRO):
        seen, causes, most = Tally(), Tally(), 0
        for seed in range(races):
            race = Race(course, field(course, level, count=8, seed=seed))
            while not race.over:
                for event in race.step({}):
                    seen[event.kind] += getattr(event, "result", "") != "missed"
                    causes.update([event.cause] if event.kind == "wreck" else [])
                most = max(most, len(race.hazards.counters.slots))
        drops, hits, put_back = (seen[kind] / races for kind in ("drop", "run_over", "recovery"))
        print(f"{level:7} {drops:5.0f} {hits:5.1f} {most:17} {put_back:11.1f}  {dict(causes)}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("frames", "dodging"):
        {"frames": frames, "dodging": dodging}[part]()
