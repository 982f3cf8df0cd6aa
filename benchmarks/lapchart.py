"""The lap chart: its speed, how many cars finish, and what a change of mode does.

python -m benchmarks.lapchart [speed|lethality|rolling|carrying]
"""

import sys
import time
from collections import Counter
from statistics import median

from ai.levels import Level
from benchmarks.common import shipped
from race.grid.default_cars import default_cars
from race.lapchart.chart import Chart, simulate
from race.lapchart.from_race import to_chart
from race.lapchart.to_race import to_race
from race.pits.planning import with_openings
from race.setup import line_up
from race.timing.lap_estimate import with_scaled_wear
from rules.dice import Dice
from rules.units import INCH_M
from rules.weather import Weather
from tests.race.scenes import course_named, drive

CARS, LAPS = 20, 70


def grand_prix(name, laps, seed, count=CARS, **terms):
    course = course_named(name)
    cars, terms = default_cars(course), {"laps": laps, "grand_prix": True, **terms}
    setup = line_up(course, cars, [Level.PRO], seed=seed, count=count, **terms)
    return course, with_openings(course, with_scaled_wear(course, setup))


def milliseconds(work):
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def speed():
    """The first chart of each kind also works out its cars' laps and plans."""

    def without_fights(course, setup):
        chart = Chart(course, setup)
        while not chart.over:
            chart.play_lap(fights=False)

    print(f"{LAPS} laps of kestrel, {CARS} cars, ms: the first, then the median of 9 more seeds")
    for label, weather, play in (
        ("dry, fights aside", Weather.DRY, without_fights),
        ("light rain, fights aside", Weather.LIGHT_RAIN, without_fights),
        ("dry, with fights", Weather.DRY, simulate),
        ("changing, with fights", Weather.CHANGING, simulate),
    ):
        races = [grand_prix("kestrel", LAPS, seed, weather=weather) for seed in range(10)]
        first, *rest = (milliseconds(lambda r=race, p=play: p(*r)) for race in races)
        print(f"  {label:26}{first:6.0f}{median(rest):6.0f}")
    dice = Dice(1)
    baseline = median(milliseconds(lambda: dice.roll(2 * CARS * LAPS)) for _ in range(9))
    print(f"  baseline: two dice for each car's lap take {baseline:.1f}")


def lethality():
    print("Dry Grands Prix, 4 seeds on each circuit: laps, cars, share that finish, fights a race")
    for laps, count in ((3, 12), (6, 12), (6, 20), (12, 20), (LAPS, 12), (LAPS, 20)):
        races = [grand_prix(n, laps, seed, count) for seed, n in enumerate(shipped("circuit") * 4)]
        outcomes = [simulate(*race) for race in races]
        ends = Counter(result.status for each in outcomes for result in each.results)
        cars = [condition for each in outcomes for condition in each.conditions]
        dry = sum(not c.fuel_gal and c.parts["tank"].left == c.parts["tank"].full for c in cars)
        fights = sum(each.events.get("fight", 0) for each in outcomes) / len(races)
        print(
            f"  {laps:4}{count:4}{ends['finished'] / ends.total():6.0%}{fights:5.0f}"
            f"   {ends['destroyed'] / ends.total():.0%} written off, {dry} sound tanks ran dry"
        )


def rolling():
    print("The first 4 s in real time after 1 and 2 laps of the chart, with no weapons")
    counts = Counter()
    for name in shipped("circuit"):
        for weather, laps in ((Weather.DRY, 1), (Weather.LIGHT_RAIN, 2)):
            chart = Chart(*grand_prix(name, 5, 1, weapons=False, weather=weather))
            for _ in range(laps):
                chart.play_lap()
            counts.update(event.kind for event in drive(to_race(chart), 4))
    print(" ", {kind: counts[kind] for kind in ("contact", "crash", "recovery", "short_cut")})


def carrying():
    print(f"A change of mode, {CARS} cars, after each of 7 laps on 3 circuits, dry and wet")
    worst, seen = Counter(), Counter()
    for seed, name in enumerate(("comet", "harbour", "kestrel")):
        for weather in (Weather.DRY, Weather.HEAVY_RAIN):
            chart = Chart(*grand_prix(name, 8, seed, weather=weather))
            while chart.state.lap < 7:
                chart.play_lap()
                race = to_race(chart)
                _compare(chart, race, "to real time", worst, seen)
                if chart.state.lap in (3, 6):
                    drive(race, 6)
                _compare(to_chart(race), race, "to the chart", worst, seen)
    for counter in (worst, seen):
        for key, figure in sorted(counter.items()):
            print(f"  {key:44}{figure:8.4g}")


def _compare(chart, race, way, worst, seen):
    """The worst differences. A car that stands in its box is served by the change."""
    real, runners, running = race.state, chart.state.runners, chart.state.running()
    at_m, inches = real.timing.station_m, [r.inches - r.owed for r in runners]
    if way == "to the chart":
        inches = [runner.inches for runner in runners]
    order = sorted(running, key=lambda car: -inches[car])
    seen["changes that alter the order"] += order != [c for c in real.timing.order if c in order]
    for car in running:
        here, there = runners[car].condition, real.damage.conditions[car]
        gap = inches[order[0]] - inches[car]
        moved_m = abs(at_m[order[0]] - at_m[car] - gap * INCH_M)
        differences = {"gap, m": moved_m}
        if car not in real.pits.visits and runners[car].pit_stops == real.pits.stops[car]:
            differences |= {
                "fuel, gal": abs(here.fuel_gal - there.fuel_gal),
                "wear, %": abs(
                    here.tyre_wear - there.tyre_wear + here.brake_wear - there.brake_wear
                ),
                "damaged parts": here.parts != there.parts,
            }
        for what, difference in differences.items():
            worst[f"{way}: worst {what}"] = max(worst[f"{way}: worst {what}"], difference)
        seen.update(
            {
                "cars": 1,
                "cars moved over 5 m": int(moved_m > 5),
                "cars lapped": gap >= chart.clock.lap_inches,
                "cars in the pits": car in real.pits.visits,
                "cars damaged": any(part.left < part.full for part in here.parts.values()),
                "cars behind the Safety Car": chart.state.safety_laps > 0,
            }
        )


if __name__ == "__main__":
    for part in (speed, lethality, rolling, carrying):
        if sys.argv[1:] in ([], [part.__name__]):
            part()
