import pytest
from msgspec.structs import replace

from race.lapchart.chart import Chart
from race.lapchart.duel import duel, end_fight
from race.lapchart.from_race import to_chart
from race.lapchart.state import Fight
from race.lapchart.to_race import to_race
from race.season import rounds
from rules.cars.design import Armour, Engine, Tank
from rules.damage.fresh import design_of
from rules.season.entries import starters
from rules.season.state import Options
from rules.units import MILE_M
from rules.wear import mpg
from rules.weather import Weather
from tests.race.scenes import course_named
from tests.rules.season.careers import STOCK, enter_all, winter

FERRARI = STOCK["ferrari"]
STANDARD = Engine(450, mods=FERRARI.engine.mods)
THIRSTY = {
    1.32: replace(FERRARI, weapons=(), tank=Tank("racing", 50)),
    1.56: replace(FERRARI, weapons=(), tank=Tank("racing", 42), engine=STANDARD, armour=Armour()),
    2.64: FERRARI,
}
"""By miles a gallon. Each has the smallest tank that goes 65 miles."""


@pytest.fixture
def course():
    return course_named("meadow")


def career_with(design, laps=None, **rules):
    career = winter()
    enter_all(career)
    house = replace(
        career.options.rules,
        round_wear="capped",
        circuit_pace=False,
        lapchart_balance=False,
        **rules,
    )
    career.options = Options(laps=laps, weapons=False, weather=Weather.DRY, rules=house)
    starters(career)[0].car.design = design
    return career


def planned(career, course):
    first = starters(career)[0]
    return rounds.planned_stops(career, course, first.team, [first.car])[0]


@pytest.mark.parametrize("miles_a_gallon", THIRSTY)
def test_a_tankful_is_seven_tenths_of_the_race_in_either_mode(course, miles_a_gallon):
    setup = rounds.setup_of(career_with(THIRSTY[miles_a_gallon], laps=10), course)
    car, cars = setup.entrants[0].car, Chart(course, setup).cars
    assert mpg(car) == miles_a_gallon
    lap_miles = setup.rules.wear * course.road.length_m / MILE_M
    assert design_of(car).tank.gallons * mpg(car) / lap_miles == pytest.approx(7, abs=0.3)
    charted_laps = cars.designs[0].tank.gallons / cars.lap_use(0, car.tyres, 0.0).fuel_gal
    assert charted_laps == pytest.approx(7, abs=0.3)


@pytest.mark.parametrize("laps", [4, 5, 7, 12])
@pytest.mark.parametrize("miles_a_gallon", THIRSTY)
def test_every_car_makes_the_one_stop_that_is_planned(course, miles_a_gallon, laps):
    career = career_with(THIRSTY[miles_a_gallon], laps)
    assert planned(career, course) == (1, 1)
    results = rounds.simulated(career, course).outcome.results
    assert [result.pit_stops for result in results] == [1] * 4


def test_with_no_limit_the_plan_has_the_stop_that_rounding_adds(course):
    """Nine laps count as 57 miles: within the car's 66, but not the 50 of the chart."""
    wear = 57 / (9 * course.road.length_m / MILE_M)
    assert planned(career_with(THIRSTY[1.32], 9, wear=wear), course) == (0, 1)


def test_a_car_keeps_its_share_of_a_tank_from_mode_to_mode(course):
    chart = Chart(course, rounds.setup_of(career_with(THIRSTY[1.32]), course))
    chart.play_lap(fights=False)
    held_gal = chart.state.runners[0].condition.fuel_gal
    share, race = held_gal / chart.cars.designs[0].tank.gallons, to_race(chart)
    driven_tank_gal = design_of(race.setup.entrants[0].car).tank.gallons
    assert race.state.damage.conditions[0].fuel_gal == pytest.approx(share * driven_tank_gal)
    assert to_chart(race).state.runners[0].condition.fuel_gal == pytest.approx(held_gal, abs=0.1)
    chart.state.fights.append(Fight(0, 1, 0, {}))
    end_fight(chart, duel(chart))
    assert chart.state.runners[0].condition.fuel_gal == pytest.approx(held_gal)
