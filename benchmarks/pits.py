"""The whole field pits on one lap: is there a jam, a contact, or a lap counted wrongly?

python -m benchmarks.pits [MAP ...] [--cars 20] [--one-in 1] [--safety-car] [--teams]
"""

import argparse

from benchmarks.common import shipped
from race.pits.planning import lane_loss_s
from rules.weather import Weather
from tests.race.pits.rush import lane_cost_s, rush
from tests.race.scenes import course_named


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*")
    parser.add_argument("--cars", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--weather", type=Weather, default=Weather.DRY)
    parser.add_argument("--safety-car", action="store_true")
    parser.add_argument("--teams", action="store_true")
    parser.add_argument("--one-in", type=int, default=1, help="call only one car in so many")
    terms = vars(parser.parse_args())
    for name in terms.pop("maps") or shipped("circuit"):
        course = course_named(name)
        print(f"{course.name:12}", rush(course, **terms), flush=True)
        cost_s, planned_s = lane_cost_s(course), lane_loss_s(course)
        print(f"{'':12} alone, the lane costs {cost_s:.1f} s (planned: {planned_s:.1f})")


if __name__ == "__main__":
    main()
