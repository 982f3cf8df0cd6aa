"""Top speed and grip of each running gear on each surface, from telemetry, against the rules.

python -m benchmarks.terrain
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.race.terrain import ROWS, expected, measured

TOLERANCE = 0.02


def main(folder):
    worst = 0.0
    for surface in ROWS:
        for car, (mph, grip) in measured(surface, folder).items():
            due_mph, due_grip = expected(car, surface)
            worst = max(worst, abs(mph / due_mph - 1), abs(grip / due_grip - 1))
            print(
                f"{surface:9}{car.running_gear:11}{mph:6.1f} mph of {due_mph:5.1f}"
                f"{grip:7.2f} g of {due_grip:.2f}"
            )
    print(f"Furthest from the rules: {worst:.1%}")
    return worst < TOLERANCE


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
