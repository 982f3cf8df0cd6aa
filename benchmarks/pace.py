"""Each AI level alone, against the ideal lap.

    python -m benchmarks.pace [--paces] [FILE ...]

A file is a map, or a centre-line CSV or GeoJSON to import. Default: the shipped circuits.
`--paces` drives every pace from 70 to 100 instead, and gives the gain from each to the next.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from ai.levels import NUMBERED, Level
from benchmarks.common import on_all_cores, shipped
from maps.catalogue import load_course
from race.simulate import run
from tests.race.ideal import ideal_lap_s, lap_s
from tests.race.measures import observe
from tests.race.scenes import ai_race, spec_named

CAR = "mclaren"


def measure(source):
    with tempfile.TemporaryDirectory() as folder:
        if Path(source).suffix in (".csv", ".geojson"):
            imported = str(Path(folder, Path(source).stem + ".tmx"))
            command = [Path(sys.executable).with_name("hairpin"), "map", "import", source, imported]
            subprocess.run(command, check=True, capture_output=True)
            source = imported
        course = load_course(source)
    laps, on_road = {}, []
    for level in Level:
        race = ai_race(course, levels=[level], cars=[CAR], seed=len(course.name))
        on_road.append(observe(race).on_road[0])
        laps[level] = race.results()[0].best_lap
    ace, ideal = laps[Level.ACE], ideal_lap_s(course.road, spec_named(CAR))
    own_line = lap_s(race.ai_drivers.lanes_of(0)[0].points[0], spec_named(CAR))
    others = "  ".join(
        f"{level} {laps[level] / ace - 1:+6.1%}" for level in reversed(list(Level)[:-1])
    )
    return (
        f"{course.name:14} ideal {ideal:6.2f} s  ace {ace / ideal - 1:+6.1%}"
        f"  on its own line {own_line:6.2f} s  ace {ace / own_line - 1:+6.1%}"
        f"  {others}"
        f"  on the road {np.min(on_road):.1%}"
    )


def every_pace(source):
    course, laps = load_course(source), []
    for level in NUMBERED:
        run(race := ai_race(course, levels=[level], cars=[CAR], seed=len(course.name)))
        laps.append(race.results()[0].best_lap)
    gains = 1 - np.divide(laps[1:], laps[:-1])
    return (
        f"{course.name:14} pace 70 {laps[0] / laps[-1] - 1:+6.1%}"
        f"  each point gains {gains.min():.1%} to {gains.max():.1%}"
    )


if __name__ == "__main__":
    sources = [word for word in sys.argv[1:] if word != "--paces"] or shipped("circuit")
    print("The ace is compared with a point mass on two lines, and the others with the ace.")
    for line in on_all_cores(every_pace if "--paces" in sys.argv else measure, sources):
        print(line)
