"""The lap chart: its speed, who finishes, what choices are worth, and changes of mode.

python -m benchmarks.lapchart [speed|lethality|rolling|carrying]
python -m benchmarks.lapchart paces [SEEDS]     the best pace in each of some plain situations
python -m benchmarks.lapchart habits [SEEDS]    whole races at one pace
python -m benchmarks.lapchart firing [SEEDS]    how often both cars in a fight fire
python -m benchmarks.lapchart crashing          what leaving the road costs in a driven fight
"""

import sys
import time
from collections import Counter, defaultdict
from itertools import cycle, product
from statistics import fmean, median, stdev
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from ai.levels import Level
from benchmarks.arms import weekend_of
from benchmarks.common import shipped
from benchmarks.rounds import career_at
from benchmarks.varied_designs import DESIGNS, FERRARI
from race.grid.default_cars import default_cars
from race.lapchart.chart import Chart, simulate
from race.lapchart.duel import duel, end_fight, fight_winner, note_crashes
from race.lapchart.from_race import to_chart
from race.lapchart.state import ChartState, Fight, SeatOrders
from race.lapchart.to_race import to_race
from race.pits.planning import with_openings
from race.season.terms import terms_of
from race.season.venues import shipped_circuits
from race.setup import line_up
from race.timing.lap_estimate import with_scaled_wear
from rules.cars.car import build
from rules.dice import Dice
from rules.house import DEFAULT
from rules.lapchart.fights import SECTORS
from rules.lapchart.figures import Pace
from rules.points import points_for
from rules.units import INCH_M
from rules.weather import Weather
from tests.race.scenes import course_named, drive, of_kind, spec_named

CARS, LAPS = 20, 70
PERSON = 5
HABITS = None, *Pace


def grand_prix(name, laps, seed, count=CARS, cars=None, **terms):
    course = course_named(name)
    cars, terms = cars or default_cars(course), {"laps": laps, "grand_prix": True, **terms}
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


def a_persons(name, laps, seed, cars, count=12, **terms):
    """A Grand Prix against pros, in which a person has the sixth place on the grid."""
    course, setup = grand_prix(name, laps, seed, count, cars, **terms)
    entrants = [replace(e, level=None) if n == PERSON else e for n, e in enumerate(setup.entrants)]
    return course, replace(setup, entrants=tuple(entrants))


def played_out(chart):
    """The person's place. The AI answers any fight that has no standing answer."""
    while not chart.over:
        chart.settle() if chart.fight else chart.play_lap()
    return chart.state.standings().index(PERSON) + 1


def give_or_take(figures):
    return f"{fmean(figures):6.2f} ±{stdev(figures) / len(figures) ** 0.5:.2f}"


class Situation(NamedTuple):
    title: str
    laps_left: int
    wear: int
    """That of everyone's tyres."""
    place: int = 6
    gaps: tuple[int, int] = (12, 12)
    """The inches to the car ahead, and to the one behind. The rest are 12 apart."""
    weather: Weather = Weather.DRY

    def staged(self, course, setup):
        chart = Chart(course, setup)
        state = chart.state
        state.order.insert(self.place - 1, state.order.pop(PERSON))
        state.lap, inches = setup.laps - self.laps_left, 0
        for place, car in enumerate(state.order, 1):
            inches -= {self.place: self.gaps[0], self.place + 1: self.gaps[1]}.get(place, 12)
            runner = state.runners[car]
            runner.inches = inches
            runner.condition.front_wear = runner.condition.back_wear = float(self.wear)
        return state


SITUATIONS = (
    Situation("Mid-field, new tyres, 2 laps to go", 2, 0),
    Situation("Third, tyres 70% worn, 2 laps to go", 2, 70, 3),
    Situation("Third, heavy rain, 2 laps to go", 2, 20, 3, weather=Weather.HEAVY_RAIN),
    Situation("Last lap, leading by 35", 1, 30, 1, (0, 35)),
    Situation("Last lap, leading by 10", 1, 30, 1, (0, 10)),
    Situation("Third, tyres 10% worn, 2 laps to go", 2, 10, 3),
    Situation("Last lap, second by 25, third far back", 1, 30, 2, (25, 100)),
)


def paces(seeds=1000):
    print("Eight Ferraris on kestrel. One lap at each pace, and then the driver decides")
    print(f"{'Mean place, and points':42}", *(f"{pace.label:>26}" for pace in Pace))
    for situation in SITUATIONS:
        terms = {"count": 8, "weather": situation.weather}
        course, setup = a_persons("kestrel", 6, 0, [spec_named("ferrari")], **terms)
        staged, places = msgpack.encode(situation.staged(course, setup)), defaultdict(list)
        for seed, pace in product(range(seeds), Pace):
            chart = Chart(course, setup, msgpack.decode(staged, type=ChartState))
            chart.state.dice, chart.choices(PERSON).pace = Dice(seed), pace
            chart.play_lap()
            chart.choices(PERSON).pace = None
            places[pace].append(played_out(chart))
        points = {pace: list(map(points_for, places[pace])) for pace in Pace}
        cells = (f" {give_or_take(places[pace])} {give_or_take(points[pace])}" for pace in Pace)
        by_place = min(Pace, key=lambda pace: fmean(places[pace])).label
        by_points = max(Pace, key=lambda pace: fmean(points[pace])).label
        print(f"{situation.title:42}", *cells, f" best: {by_place}, {by_points}", flush=True)


def habits(seeds=30, first_seed=0):
    print("Twelve Ferraris in a career's rounds: the mean place of one that holds a pace all race")
    print(f"{'':12}", *(f"{pace.label if pace else 'driver decides':>15}" for pace in HABITS))
    places, laps = defaultdict(lambda: defaultdict(list)), Counter()
    for place, name in enumerate(shipped_circuits()):
        course = course_named(name)
        setup = weekend_of(place, course, 0, True, [FERRARI] * 12).grid
        kind = terms_of(career_at(place, 0), course).kind
        wet = replace(setup, weather=Weather.HEAVY_RAIN)
        rows = [(kind, setup, seeds), ("heavy rain", with_openings(course, wet), seeds // 4)]
        for row, its, count in rows:
            for seed, pace in product(range(first_seed, first_seed + count), HABITS):
                chart = Chart(course, replace(its, seed=seed))
                chart.give_orders(PERSON, SeatOrders(by_ai=False, pace=pace))
                while not chart.over:
                    chart.settle() if chart.fight else chart.play_lap()
                    if not pace and not chart.fight and its is setup:
                        laps[chart.state.runners[PERSON].pace] += 1
                for each in (row, "all dry") if its is setup else (row,):
                    places[each][pace].append(played_out(chart))
    for row, by_pace in sorted(places.items()):
        print(f"{row:12}", *(f"{give_or_take(by_pace[pace]):>15}" for pace in HABITS))
    print("The driver's dry laps:", *(f"{p.label} {laps[p] / laps.total():.0%}" for p in Pace))


def firing(seeds=100):
    print("Fights among the twelve varied designs' armed cars: the share in which both fire")
    cars = [build(design).spec for design in DESIGNS if design.weapons]
    for dogfights in (False, True):
        rules, fired = replace(DEFAULT, lapchart_dogfights=dogfights), []
        races = [grand_prix(name, 6, 0, 12, cars, rules=rules) for name in shipped("circuit")]
        for seed, (course, setup) in zip(range(seeds), cycle(races)):
            chart = Chart(course, replace(setup, seed=seed))
            while not chart.over:
                events = chart.play_lap()
                firers = {shot.car for shot in of_kind(events, "shot")}
                fired += [{each.car, each.other} <= firers for each in of_kind(events, "fight")]
        print(f"  lapchart_dogfights {dogfights!s:6}{fmean(fired):.0%} of {len(fired)}")


def crashing():
    print("The inches lost by driving straight on until the rival wins a fight, on each circuit")
    for dogfights in (False, True):
        rules, lost = replace(DEFAULT, lapchart_dogfights=dogfights), []
        for name, sector in product(shipped("circuit"), range(SECTORS)):
            course, setup = a_persons(name, 6, 0, [spec_named("ferrari")], rules=rules)
            chart = Chart(course, setup)
            chart.play_lap(fights=False)
            own, rival = chart.state.runners[PERSON], chart.state.runners[0]
            own.inches = before = rival.inches + 2
            chart.state.fights.append(Fight(PERSON, 0, sector, {}))
            race = duel(chart)
            while fight_winner(chart, race) is None:
                drive(race, 0.1, 0, throttle=0.5)
                note_crashes(chart, race)
            end_fight(chart, race)
            lost += [] if own.out or own.inches == before else [before - own.inches]
        spread = f"{min(lost)} to {max(lost)}, median {median(lost):.0f}"
        print(f"  lapchart_dogfights {dogfights!s:6}{spread}, in {len(lost)} that the car survived")


if __name__ == "__main__":
    every = speed, lethality, rolling, carrying, paces, habits, firing, crashing
    parts = {part.__name__: part for part in every}
    if not sys.argv[1:]:
        for part in every:
            part()
    elif sys.argv[1] in parts:
        parts[sys.argv[1]](*map(int, sys.argv[2:]))
    else:
        sys.exit(__doc__)
