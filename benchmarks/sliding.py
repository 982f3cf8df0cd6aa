"""How far an ace slides, what Push gains, and how the field leaves the grid.

    python -m benchmarks.sliding [slip|push|start]

`slip`: the 90th percentile while cornering in control, from telemetry, by surface.
`push`: a McLaren alone for eleven laps of each circuit, with the house rule on and off.
`start`: 20 pros in equal cars, 5 seeds on each circuit.
"""

import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from msgspec.structs import replace

from ai.levels import Level
from benchmarks.common import on_all_cores, shipped
from race.grid.default_cars import default_cars
from race.timing.telemetry import recording
from rules.house import DEFAULT
from rules.weather import Weather
from tests.race.ideal import ideal_lap_s, lap_s
from tests.race.measures import getaway, limits_used, read_telemetry
from tests.race.scenes import ai_race, course_named, spec_named

CAR = "mclaren"
NO_PUSH = replace(DEFAULT, push=False)
CORNERING = np.radians(10)
"""The path turns by more than this in a second."""


def ace_alone(name, car, laps, rules=DEFAULT, weather=Weather.DRY):
    """The race, its telemetry and its events."""
    terms = {"cars": [car], "laps": laps, "rules": rules, "weather": weather}
    race, events = ai_race(course_named(name), levels=[Level.ACE], **terms), []
    with TemporaryDirectory() as folder:
        with recording(race, path := Path(folder, "lap.csv")):
            while not race.over:
                events += race.step({})
        return race, read_telemetry(path)[1], events


def slips(case):
    name, car, rules, weather = case
    _, columns, events = ace_alone(name, car, 2, rules, weather)
    steps = np.diff(columns["x_m"] + 1j * columns["y_m"])
    nose = np.exp(1j * np.radians(columns["heading_deg"][1:-1]))
    slip = np.degrees(np.abs(np.angle(nose * (steps[1:] + steps[:-1]).conj())))
    counts = np.abs(np.angle(steps[1:] * steps[:-1].conj())) * 10 > CORNERING
    for crash in (event for event in events if event.kind == "crash"):
        counts &= np.abs(columns["time_s"][1:-1] - crash.time_s - 1.5) > 1.5
    spec = spec_named(car)
    if spec.kind == "f1":
        return {f"tarmac, {weather}, {'with' if rules.push else 'no'} Push": slip[counts]}
    if spec.running_gear == "hover":
        return {"hovercraft": slip[counts]}
    surfaces = columns["surface"][1:-1]
    return {surface: slip[counts & (surfaces == surface)] for surface in set(surfaces)}


def slip():
    ways = (NO_PUSH, Weather.DRY), (DEFAULT, Weather.DRY), (NO_PUSH, Weather.HEAVY_RAIN)
    cases = [(name, CAR, *way) for name in shipped("circuit") for way in ways]
    for name in shipped("hex"):
        cars = [spec.name.split()[0] for spec in default_cars(course_named(name))]
        cases += [(name, car, DEFAULT, Weather.DRY) for car in cars]
    angles = defaultdict(list)
    for found in on_all_cores(slips, cases):
        for ground, some in found.items():
            angles[ground] += some.tolist()
    for ground, every in sorted(item for item in angles.items() if item[1]):
        print(f"{ground:32} {np.percentile(every, 90):4.1f} degrees, of {len(every)} samples")


def push_gain(name):
    (pushed, _, events), (plain, columns, _) = (
        ace_alone(name, CAR, 11, r) for r in (DEFAULT, NO_PUSH)
    )
    spec, best_s = spec_named(CAR), plain.results()[0].best_lap
    ideals_s = (
        ideal_lap_s(plain.course.road, spec),
        lap_s(plain.ai_drivers.lanes_of(0)[0].points[0], spec),
    )
    counts = {
        kind: sum(e.kind == kind for e in events) for kind in ("control_roll", "crash", "contact")
    }
    seconds = pushed.results()[0].best_lap, best_s
    return seconds, (
        f"{name:12} Push gains {1 - seconds[0] / best_s:.1%} {counts}; without it,"
        f" {best_s / ideals_s[0] - 1:+.1%} on the ideal lap, {best_s / ideals_s[1] - 1:+.1%} on its"
        f" own line, at {max(limits_used(columns, spec).values()):.1%} of a limit"
    )


def push():
    seconds, lines = zip(*on_all_cores(push_gain, shipped("circuit")), strict=True)
    pushed_s, plain_s = np.sum(seconds, axis=0)
    print(*lines, f"Over all the circuits, Push gains {1 - pushed_s / plain_s:.1%}", sep="\n")


def start_at(name):
    course, equal = course_named(name), {"cars": ["ferrari"]}
    _, lone_mps = getaway(ai_race(course, **equal))
    starts = [getaway(ai_race(course, count=20, seed=seed, **equal)) for seed in range(5)]
    degrees, least_mps = np.array(starts).T
    share = least_mps.min() / lone_mps
    return (
        f"{name:12} at most {degrees.max():.1f} degrees; {share:.0%} of a lone car's speed at 2 s"
    )


def start():
    print(*on_all_cores(start_at, shipped("circuit")), sep="\n")


if __name__ == "__main__":
    shows = {"slip": slip, "push": push, "start": start}
    for show in [shows[word] for word in sys.argv[1:]] or shows.values():
        show()
