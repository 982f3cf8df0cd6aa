"""From a hex map's file to six running gears on the grid, as the map grows tenfold.

Then what `hairpin bench` measures, on the largest: the time to the first frame, and frame times.

python -m benchmarks.hex_speed
"""

import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory

from game.bench import process, timing
from game.commands.race_options import prepare
from maps.catalogue import FIRST_MAP, load_course
from sprites.canvas import Canvas
from tests.maps.canyons import OFF_ROAD, generated_canyon
from tests.race.scenes import ai_race

SIDES = (63, 200)
"""The second has ten times the cells."""
DRAWN_S = 20
COLD = """
import sys, time
from tests.race.scenes import ai_race, load_course
ai_race(load_course(sys.argv[1]), count=20)
print(time.process_time())
"""


def write(side, ground, folder):
    """With `ground` grass, every cell is open: the most that there can be to survey."""
    painting = generated_canyon(1, side)
    if ground == "grass":
        painting.paint(painting.gids == 0, "grass")
    return str(painting.write(folder / f"{ground}-{side}.tmx"))


def to_grid(path):
    return ai_race(load_course(path), cars=OFF_ROAD, count=20)


def seconds(path):
    began = time.process_time()
    to_grid(path)
    return time.process_time() - began


def megabytes(path):
    tracemalloc.start()
    to_grid(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def cold_seconds(path):
    return float(subprocess.check_output([sys.executable, "-c", COLD, path]))


def print_drawn(name, path):
    course, setup = prepare(path, laps=2, cars=20, seed=1, car=None, ai=None, tyres=None)
    start_s = process.seconds_to_grid(course.path, 20)
    frames = timing.race_frames(Canvas.hidden(), course, setup, DRAWN_S)
    print(
        f"{name}: on the grid in {start_s:.2f} s by the wall clock; frames take a median of"
        f" {frames.median_ms:.1f} ms, 99th percentile {frames.p99_ms:.1f} ms"
    )


def main(folder):
    print(f"baseline, {FIRST_MAP}: {cold_seconds(FIRST_MAP):.2f} s with imports")
    print_drawn(f"baseline, {FIRST_MAP}", FIRST_MAP)
    for ground in ("wall", "grass"):
        costs = []
        for side in SIDES:
            path = write(side, ground, folder)
            costs.append((min(seconds(path) for _ in range(3)), megabytes(path)))
            print(
                f"{side} x {side} in {ground}: {costs[-1][0]:.2f} s, {costs[-1][1]:.0f} MB;"
                f" {cold_seconds(path):.2f} s with imports"
            )
        time_, memory = (large / small for small, large in zip(*costs, strict=True))
        print(f"  ten times the cells: {time_:.1f} times the time, {memory:.1f} times the memory")
        print_drawn(f"  {SIDES[-1]} x {SIDES[-1]}", path)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
