import itertools
import math

import pytest
from msgspec.structs import replace

from ai.levels import Level
from ai.stints import LapCost, Stints
from ai.strategy import CarOutlook, Strategist
from race.pits.planning import strategist_of, with_openings
from race.setup import line_up
from rules.damage.fresh import fresh
from rules.house import DEFAULT
from rules.pits import serve
from rules.terrain import Tyres
from rules.wear import LapUse, class_change, shod, use
from rules.weather import Rain, Sky, Weather
from tests.race.scenes import course_named, spec_named

FERRARI = spec_named("ferrari")
WEAR = {Tyres.HARD: 1.5, Tyres.SOFT: 3.5, Tyres.SOFTER: 11.0, Tyres.RAIN: 9.0}


def planner(laps, wear=1.0, lane_s=16.5):
    def lap_on(tyres, wetness):
        dry_s = 57.0 if tyres in (Tyres.HARD, Tyres.RAIN) else 55.0
        wet_s = wetness * (3.0 if tyres is Tyres.RAIN else 9.0) + (tyres is Tyres.RAIN)
        return LapCost(dry_s + wet_s, LapUse(1.0, WEAR[tyres], 1.0).times(wear), 2.0)

    return Strategist(FERRARI, laps, lap_on, lane_s, wear)


def played(strategist, spec, laps):
    """The lap of each stop, and the least fuel that the car had."""
    tyres, fuel_gal = strategist.opening()
    condition, stops, least_gal = fresh(shod(spec, tyres), fuel_gal), [], math.inf
    for lap in range(1, laps + 1):
        use(condition, spec.design, strategist.lap_on(condition.compound, 0.0).use)
        least_gal = min(least_gal, condition.fuel_gal)
        if job := strategist.decide(CarOutlook(laps - lap, condition)):
            serve(job, spec.design, condition)
            stops.append(lap)
    return stops, least_gal


def kestrel(laps, **terms):
    course, cars = course_named("kestrel"), [spec_named("mclaren")]
    return course, line_up(course, cars, [Level.PRO], seed=1, count=1, laps=laps, **terms)


def test_the_mclaren_makes_two_stops_in_a_full_race():
    course, setup = kestrel(72, rules=replace(DEFAULT, wear=1))
    entrant = setup.entrants[0]
    stops, least_gal = played(strategist_of(course, setup, entrant), entrant.car, 72)
    assert len(stops) == 2
    assert least_gal > 0


@pytest.mark.parametrize(("laps", "wear"), [(1, 1), (25, 1), (50, 1), (6, 7), (9, 20), (200, 1)])
def test_no_plan_runs_dry_or_stops_on_the_last_lap(laps, wear):
    stops, least_gal = played(planner(laps, wear), FERRARI, laps)
    assert least_gal > 0
    assert laps not in stops


def test_the_plan_is_the_best_of_every_way_to_split_the_race():
    def lap_on(tyres, _):
        return LapCost(50.0 - (tyres is Tyres.SOFT), LapUse(0, 9 * WEAR[tyres], 0), 2.0)

    stints = Stints({Tyres.HARD: 7, Tyres.SOFT: 8}, lap_on, [5.0] * 6)

    def stint_s(tyres, laps):
        lap = lap_on(tyres, 0)
        worn = (min(int(lap.use.tyre_percent * (n + 0.5)), 100) for n in range(laps))
        return 5 + sum(lap.lap_s + lap.class_s * stints.fade[tyres][each] for each in worn)

    def race_s(stops):
        lengths = [b - a for a, b in itertools.pairwise([0, *stops, 8])]
        best = (min(stint_s(tyres, laps) for tyres in stints.fade) for laps in lengths)
        return sum(best) if max(lengths) <= 6 else math.inf

    splits = (c for count in range(8) for c in itertools.combinations(range(1, 8), count))
    assert stints.seconds(8, (0.0,))[8] == pytest.approx(min(map(race_s, splits)))
    assert stints.fade[Tyres.SOFT][60] == pytest.approx(-class_change(Tyres.SOFT, 60))


def test_it_changes_for_rain_when_the_rain_comes_and_if_enough_laps_are_left():
    strategist, condition = planner(20, wear=0), fresh(FERRARI)
    soon, later = (Sky.steady(Rain.NONE).then(at_s, Rain.HEAVY) for at_s in (1.0, 300.0))
    assert strategist.decide(CarOutlook(15, condition, soon)).tyres is Tyres.RAIN
    assert strategist.decide(CarOutlook(15, condition, later)) is None
    assert strategist.decide(CarOutlook(1, condition, soon)) is None
    assert strategist.opening(Sky.steady(Rain.HEAVY)).tyres is Tyres.RAIN


def test_it_goes_back_to_slicks_on_a_dry_road():
    condition = fresh(shod(FERRARI, Tyres.RAIN))
    assert planner(20).decide(CarOutlook(18, condition)).tyres is not Tyres.RAIN


def test_with_no_wear_it_stops_only_for_damage_that_pays():
    strategist, condition = planner(60, wear=0), fresh(FERRARI)
    assert strategist.decide(CarOutlook(50, condition, safety_car=True, ammunition=0.0)) is None
    condition.parts["wing.airdam"].left = condition.parts["wing.spoiler"].left = 0
    assert strategist.decide(CarOutlook(50, condition)).wings
    assert strategist.decide(CarOutlook(3, condition)) is None
    condition.parts["tyre.back-left"].left = 0
    assert strategist.decide(CarOutlook(8, condition)).tyres is Tyres.HARD


def test_the_safety_car_or_empty_guns_bring_a_stop_forward():
    strategist, condition = planner(40), fresh(shod(FERRARI, Tyres.SOFT), 9.0)
    condition.front_wear = 56.0
    assert strategist.decide(CarOutlook(24, condition)) is None
    assert strategist.decide(CarOutlook(24, condition, safety_car=True))
    assert strategist.service(CarOutlook(24, condition, ammunition=0.0)).ammunition
    assert not strategist.service(CarOutlook(24, condition)).ammunition


def test_with_no_lane_it_never_stops():
    assert played(planner(10, lane_s=math.inf), FERRARI, 10)[0] == []


def test_cars_start_on_the_weathers_tyres_unless_they_are_fixed():
    course, setup = kestrel(5, weather=Weather.HEAVY_RAIN, rules=replace(DEFAULT, wear=1))
    chosen = with_openings(course, setup).entrants[0]
    assert chosen.car.tyres is Tyres.RAIN
    assert 5 < chosen.fuel_gal < 8
    assert with_openings(course, setup, choose_tyres=False).entrants[0].car.tyres is Tyres.HARD
