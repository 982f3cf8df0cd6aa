"""Each AI level alone, against the ideal lap.

    python -m benchmarks.pace [FILE ...]

A file is a map, or a centre-line CSV or GeoJSON to import. Default: the shipped circuits.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from ai.levels import Level
from benchmarks.common import on_all_cores, shipped
from maps.catalogue import load_course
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
    own_line = lap_s(race.pilots.lanes_of(0)[0].points[0], spec_named(CAR))
    return (
        f"{course.name:14} ideal {ideal:6.2f} s  ace {ace / ideal - 1:+6.1%}"
        f"  on its own line {own_line:6.2f} s  ace {ace / own_line - 1:+6.1%}"
        f"  pro {laps[Level.PRO] / ace - 1:+6.1%}  rookie {laps[Level.ROOKIE] / ace - 1:+6.1%}"
        f"  on the road {np.min(on_road):.1%}"
    )


if __name__ == "__main__":
    print("The ace is compared with a point mass on two lines, and the others with the ace.")
    for line in on_all_cores(measure, sys.argv[1:] or shipped("circuit")):
        print(line)
