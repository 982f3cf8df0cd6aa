"""A full grid behind the Safety Car: does it queue with no jam and no contact, and count laps?

python -m benchmarks.safety_car [--pit] [--weather heavy-rain] [MAP...]
"""

import argparse
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from msgspec.structs import replace

from ai.levels import Level
from maps.catalogue import known_maps, load_course
from maps.course import Course
from race.control.state import Phase
from race.grid.default_cars import default_cars
from race.race import Race
from race.setup import line_up
from rules.events import Lap, SafetyCar
from rules.house import DEFAULT
from rules.weather import Weather

CARS = 20


@dataclass
class Spell:
    events: Counter[str] = field(default_factory=Counter)
    """While the race was neutral."""
    phases: list[str] = field(default_factory=list)
    seconds: float = 0.0
    slowest_mps: float = np.inf
    """Of any car outside the pit lane."""
    queue_m: float = np.inf
    """From the Safety Car to the last car, at the closest once its lights are off."""
    led_the_leader: bool = False
    laps_right: bool = False
    """Every car's laps agree with its `Lap` events and with the distance that it drove."""


def behind_the_safety_car(race: Race, called_s: float, *, pit: bool = False) -> Spell:
    spell, state, laps = Spell(), race.state, Counter[int]()
    while race.time_s < called_s:
        laps.update(event.car for event in race.step({}) if isinstance(event, Lap))
    race.control.call_out()
    for car in range(len(race.setup.entrants) * pit):
        race.pits.call(car, race.pits.suggestion(car))
    while race.control.neutral and not race.over:
        events = race.step({})
        laps.update(event.car for event in events if isinstance(event, Lap))
        spell.events.update(event.kind for event in events)
        spell.phases += [event.phase for event in events if isinstance(event, SafetyCar)]
        on_road = ~state.pits.in_lane & state.timing.racing
        speeds = np.abs(state.fleet.bodies.velocity[on_road])
        spell.slowest_mps = float(speeds.min(initial=spell.slowest_mps))
        if state.control.safety.phase is Phase.ENDING:
            behind_m = state.control.safety.station_m - state.timing.station_m[on_road]
            if spell.queue_m == np.inf:
                spell.led_the_leader = 0 < behind_m.min() < 60
            spell.queue_m = min(spell.queue_m, (behind_m % race.course.road.length_m).max())
    spell.seconds = race.time_s - called_s
    driven = (state.timing.station_m + 10) / race.course.road.length_m
    spell.laps_right = all(
        each.laps == laps[each.index] and 0 <= driven[each.index] - each.laps < 1.02
        for each in race.results()
    )
    return spell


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
