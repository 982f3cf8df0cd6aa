"""A full grid behind the Safety Car: does it queue with no jam and no contact, and count laps?

python -m benchmarks.safety_car [--pit] [--weather heavy-rain] [MAP...]
"""

import argparse

from msgspec.structs import replace

from ai.levels import Level
from maps.catalogue import known_maps, load_course
from maps.course import Course
from race.grid.default_cars import default_cars
from race.race import Race
from race.setup import line_up
from rules.house import DEFAULT
from rules.weather import Weather
from tests.race.control.safety_spell import behind_the_safety_car

CARS = 20


def grand_prix(course: Course, seed: int, weather: Weather) -> Race:
    setup = line_up(course, default_cars(course), list(Level), seed=seed, count=CARS, laps=12)
    rules = replace(DEFAULT, wear=0.0, damage=0.0)
    return Race(course, replace(setup, grand_prix=True, weather=weather, rules=rules))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*")
    parser.add_argument("--pit", action="store_true", help="call every car in at once")
    parser.add_argument("--weather", type=Weather, default=Weather.DRY)
    parser.add_argument("--seeds", type=int, default=1)
    asked = parser.parse_args()
    courses = [load_course(str(name)) for name in asked.maps or known_maps()]
    for course in (each for each in courses if each.pit):
        for seed in range(asked.seeds):
            race = grand_prix(course, seed, asked.weather)
            spell = behind_the_safety_car(race, 40.0 + 13 * seed, pit=asked.pit)
            counts = ("contact", "penalty", "recovery", "overtake", "shot", "pit_stop")
            print(
                f"{course.name:16} {spell.seconds:4.0f} s, queue {spell.queue_m:4.0f} m,",
                f"slowest {spell.slowest_mps:4.1f} m/s,",
                *(f"{kind} {spell.events[kind]}," for kind in counts),
                f"leader first {spell.led_the_leader}, laps right {spell.laps_right}",
            )


if __name__ == "__main__":
    main()
