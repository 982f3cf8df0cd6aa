"""Is the AI's plan a good one? It is set against two rotas, each on the tyre that suits it best.

python -m benchmarks.strategy [MAP...] [--car mclaren ...] [--length short ...] [--driven]

One rota stops as seldom as the tank allows, and one twice as often as the plan. A race is summed
bit by bit, from the speed profile of the car as it is then worn and fuelled. With --driven, the
same three races are also run in real time.
"""

import argparse
import math
from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from ai.levels import Level, pace_of
from ai.strategy import CarOutlook
from benchmarks.common import shipped
from race.pits.planning import lane_loss_s, strategist_of, with_openings
from race.race import Race
from race.setup import line_up
from race.timing.lap_estimate import at_wear, estimate, with_scaled_wear
from race.weekend.length import RaceLength
from rules.damage.effects import impaired
from rules.damage.fresh import fresh
from rules.pits import Service, expected_s, serve
from rules.terrain import Tyres
from rules.wear import shod, use
from tests.race.scenes import course_named, spec_named

CARS = ("mclaren", "ferrari", "ford", "jordan", "bar", "arrows")
LENGTHS = (RaceLength.SPRINT, RaceLength.SHORT, RaceLength.MEDIUM, RaceLength.FULL)
SLICKS = (Tyres.HARD, Tyres.SOFT, Tyres.SOFTER)
SPARE_LAPS = 0.3
TIE_S = 0.5
RIVALS = ("as seldom as it can", "twice as often")


def planned(course, setup):
    """The set-up, and the stop to make with so many laps left."""
    strategist = strategist_of(course, setup, setup.entrants[0])
    return with_openings(course, setup), lambda left, car: strategist.decide(CarOutlook(left, car))


def by_rota(course, setup, count, tyres):
    """Evenly spaced stops for these tyres, the stint's fuel, and brakes if they would fade."""
    entrant, laps = setup.entrants[0], setup.laps
    lap = strategist_of(course, setup, entrant).lap_on(tyres, 0.0).use
    lefts = [round(laps * stint / (count + 1)) for stint in range(count + 2)]
    stints = {left: left - then for then, left in pairwise(lefts)}
    tank_gal = entrant.car.design.tank.gallons

    def gallons(left):
        return min((stints[left] * 1.02 + SPARE_LAPS) * lap.fuel_gal, tank_gal)

    def decide(left, car):
        if left not in stints or left == laps:
            return None
        brakes = car.brake_wear + stints[left] * lap.brake_percent > 85
        return Service(tyres, brakes, gallons(left) - car.fuel_gal)

    entrant = replace(entrant, car=shod(entrant.car, tyres), fuel_gal=gallons(laps))
    return replace(setup, entrants=(entrant,)), decide


def summed(course, setup, decide):
    """The race's seconds, endless if the fuel runs out, and the tyre of each stint."""
    entrant, wear = setup.entrants[0], setup.rules.wear
    spec, pace = entrant.car, pace_of(entrant.level, entrant.skills.driver)
    car, seconds, stints = fresh(spec, entrant.fuel_gal), 0.0, [spec.tyres]
    lap_gal, parts = estimate(course, spec).use.fuel_gal, math.ceil(wear)
    for left in reversed(range(setup.laps)):
        for _ in range(parts):
            lap_s, lap = estimate(course, impaired(spec, car), 0.0, pace)
            lap = at_wear(replace(lap, fuel_gal=lap_gal), wear, course, setup.laps, spec)
            use(car, spec.design, lap.times(1 / parts))
            seconds += lap_s / parts
        if not car.fuel_gal:
            return math.inf, stints
        if job := decide(left, car):
            seconds += lane_loss_s(course) + expected_s(job, spec.design, car, wear=wear)
            serve(job, spec.design, car)
            stints.append(car.compound)
    return seconds, stints


def driven(course, setup, decide=None):
    race = Race(course, setup)
    if decide:
        state, lap_m = race.state, course.road.length_m
        race.pits.advice = lambda car: decide(
            setup.laps - round(state.timing.station_m[car] / lap_m), state.damage.conditions[car]
        )
    while not race.over:
        race.step({})
    return race.results()[0].time or math.inf


def compare(course, car, length, drive=False):
    """The plan's stints, and the seconds by which it beats each rota."""
    terms = {"seed": 1, "count": 1, "laps": length.laps(course), "weapons": False}
    setup = with_scaled_wear(course, line_up(course, [spec_named(car)], [Level.PRO], **terms))

    def best_rota(count):
        rotas = (by_rota(course, setup, count, tyres) for tyres in SLICKS)
        return min(((summed(course, *rota)[0], rota) for rota in rotas), key=lambda pair: pair[0])

    plan = planned(course, setup)
    plan_s, stints = summed(course, *plan)
    seldom = next(best for best in map(best_rota, range(setup.laps)) if best[0] < math.inf)
    often = best_rota(min(max(2 * (len(stints) - 1), 1), setup.laps - 1))
    if drive:
        plan_s = driven(course, plan[0])
        return stints, [driven(course, *rota) - plan_s for _, rota in (seldom, often)]
    return stints, [rota_s - plan_s for rota_s, _ in (seldom, often)]


def report(title, races):
    tyres = Counter(str(each) for stints, _ in races for each in stints)
    stops = Counter(len(stints) - 1 for stints, _ in races)
    print(f"{title}: races by stops {dict(sorted(stops.items()))}, stints {dict(tyres)}")
    for rival, gains in zip(RIVALS, zip(*(gains for _, gains in races), strict=True), strict=True):
        won, lost = sum(s > TIE_S for s in gains), sum(s < -TIE_S for s in gains)
        print(
            f"  against {rival:19}: won {won:3}, tied {len(gains) - won - lost:3}, lost {lost:2};",
            f"mean {sum(gains) / len(gains):+6.1f} s, worst {min(gains):+5.1f} s",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*")
    parser.add_argument("--car", action="append")
    parser.add_argument("--length", type=RaceLength, action="append")
    parser.add_argument("--driven", action="store_true")
    asked = parser.parse_args()
    courses = [course_named(name) for name in asked.maps or shipped("circuit")]
    lengths, cars = asked.length or LENGTHS, asked.car or CARS
    races = {
        (length, car): [compare(course, car, length, asked.driven) for course in courses]
        for length in lengths
        for car in cars
    }
    for (length, car), these in races.items():
        report(f"{length}, {car}", these)
    report("In all", [race for these in races.values() for race in these])


if __name__ == "__main__":
    main()
