"""Full fields of AI cars on every shipped circuit: who finishes, and how cleanly.

python -m benchmarks.field [SEEDS [MAP ...]]
"""

import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from ai.levels import Level
from benchmarks.common import on_all_cores, shipped
from race.timing.telemetry import recording
from tests.race.measures import limits_used, observe, read_telemetry
from tests.race.scenes import ai_race, course_named

CARS = 20
LAPS = 3
ROOKIE, _, PRO, ACE = Level
FIELDS = ([PRO], [ROOKIE, PRO, ACE, ROOKIE, ACE], [ACE], [ROOKIE])


def measure(case):
    name, seed = case
    race = ai_race(course_named(name), levels=FIELDS[seed % 4], count=CARS, laps=LAPS, seed=seed)
    seen = observe(race)
    results = race.results()
    seen.events.update(
        unfinished=sum(result.status != "finished" for result in results),
        walls_passed=seen.walls_passed,
    )
    return seen


def limits(name):
    """The most of each limit that any car used, outside contacts, crashes and recoveries."""
    race = ai_race(course_named(name), levels=FIELDS[1], count=CARS, laps=2)
    excused = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        with recording(race, Path(folder, "race.csv")):
            while not race.over:
                for event in race.step({}):
                    if event.kind in ("contact", "recovery"):
                        excused[event.car].append(event.time_s)
                        excused[getattr(event, "other", None)].append(event.time_s)
        telemetry = read_telemetry(Path(folder, "race.csv"))
    used = [
        limits_used(telemetry[entrant.number], entrant.car, excused[car])
        for car, entrant in enumerate(race.setup.entrants)
    ]
    return {limit: max(each[limit] for each in used) for limit in used[0]}


def main(seeds, names):
    kinds = ("lap", "unfinished", "recovery", "walls_passed", "contact", "crash", "overtake")
    for name in names:
        races = list(on_all_cores(measure, [(name, seed) for seed in range(seeds)]))
        events = sum((race.events for race in races), Counter())
        stall_s = max(race.longest_stall_s for race in races)
        counts = "  ".join(f"{kind} {events[kind]}" for kind in kinds)
        print(f"{name:12} {counts}  longest stall {stall_s:.1f} s", flush=True)
    used = list(on_all_cores(limits, names))
    print(
        "Most used:", ", ".join(f"{key} {max(each[key] for each in used):.1%}" for key in used[0])
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20, sys.argv[2:] or shipped("circuit"))
