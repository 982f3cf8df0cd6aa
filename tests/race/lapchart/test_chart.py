"""Laps on the chart: distance, wear, stops, weather, the Safety Car and the results."""

import subprocess
import sys
from itertools import pairwise

import pytest
from msgspec.structs import replace

from ai.levels import Level
from race.lapchart.chart import Chart, simulate
from rules.events import Retirement
from rules.lapchart.figures import Pace
from rules.phrases import phrase
from rules.pits import Service
from rules.skills import Skills
from rules.terrain import Tyres
from rules.wear import shod
from rules.weather import Weather
from tests.race.lapchart.charts import chart_of, distances, gaps, spread
from tests.race.scenes import of_kind, spec_named
from tests.rules.dice import scripted

STOCK = ("mclaren", "ferrari", "bar", "ford", "jordan", "arrows")


def test_a_normal_lap_adds_its_length_and_the_rating_and_takes_the_fuel():
    chart = chart_of(wear=1)
    assert chart.play_lap() == []
    (row,) = chart.state.sheet
    assert (row.base_rating, row.final_rating, row.inches) == (239, 52, 936 + 52)
    assert row.fuel_used_gal == pytest.approx(0.9)
    assert row.front_wear == row.back_wear > 0
    assert row.brake_wear > 0


def test_compact_tyres_wear_sooner():
    chart = chart_of(["jordan"], wear=1)
    chart.play_lap()
    assert chart.state.sheet[0].front_wear > chart.state.sheet[0].back_wear


def test_a_stop_costs_ten_inches_a_second_and_165_on_that_lap():
    chart = chart_of(wear=1, people=[0])
    chart.state.runners[0].condition.fuel_gal = 0.9 + 1e-9
    chart.choices(0).service = service = Service(Tyres.SOFT, fuel_gal=25)
    odds = dict(chart.next_lap().stop_odds(0, service))
    assert (odds[377], sum(odds.values())) == pytest.approx((1 / 6, 1))
    chart.state.dice = scripted(3, 4)
    (stop,) = chart.play_lap()
    assert (stop.seconds, distances(chart)) == (21.2, [936 + 52 - 377])
    assert chart.cars.rating(0) == (244, 53)
    assert chart.choices(0).service is None


def test_the_mclaren_needs_two_stops_in_a_full_race():
    chart = chart_of(laps=71, wear=1)
    chart.run()
    assert (chart.results()[0].status, chart.results()[0].pit_stops) == ("finished", 2)


def test_a_crew_calls_a_persons_stops_unless_told_not_to():
    called, left = (chart_of(wear=10, people=[0]) for _ in range(2))
    left.choices(0).crew_calls_stops = False
    for chart in (called, left):
        while not chart.over:
            due, stops = chart.stop_due(0), chart.state.runners[0].pit_stops
            chart.play_lap()
            assert chart is left or bool(due) == (chart.state.runners[0].pit_stops > stops)
    assert called.results()[0].status == "finished"
    assert (left.results()[0].reason, left.results()[0].laps) == (phrase("out.no_fuel"), 2)


def test_the_control_table_wears_and_damages_the_car():
    chart = chart_of(people=[0], wear=1, damage=1)
    chart.choices(0).pace = Pace.PUSH
    chart.state.dice = scripted(4, 5, 1, 2, 6, 5)
    chart.play_lap()
    condition = chart.state.runners[0].condition
    assert distances(chart) == [936 + 65 - 15]
    assert condition.parts["armour.underbody"].left == 15 - 3
    assert condition.front_wear == pytest.approx(6 + chart.next_lap().lap_use(0).tyre_percent)


def test_a_race_ends_when_the_last_car_spins_off():
    chart = chart_of(people=[0])
    chart.choices(0).pace, chart.state.dice = Pace.FLAT_OUT, scripted(6, 6)
    assert of_kind(chart.play_lap(), "retirement")
    assert chart.over
    assert chart.summary()["results"][0]["status"] == "retired"
    with pytest.raises(ValueError, match="over"):
        chart.play_lap()


def test_skill_level_damage_and_wounds_change_the_rating():
    chart = chart_of(count=4, levels=[Level.PRO, Level.ROOKIE, Level.ACE])
    entrants = (
        *chart.setup.entrants[:3],
        replace(chart.setup.entrants[3], skills=Skills(driver=6)),
    )
    chart = Chart(chart.course, replace(chart.setup, entrants=entrants))
    assert [chart.cars.rating(car).final for car in range(4)] == [52, 48, 54, 54]
    chart.state.runners[0].condition.top_speed_loss_mph = 30
    chart.state.runners[3].condition.parts["crew.0"].left = 2
    chart.cars.changed(0), chart.cars.changed(3)
    assert chart.cars.rating(0) == (205, 45)
    assert chart.cars.rating(3).final < 54 - 2


def test_slicks_lose_in_heavy_rain_and_the_crew_changes_them():
    wet = shod(spec_named("mclaren"), Tyres.RAIN)
    chart = chart_of(["mclaren", wet], weather=Weather.HEAVY_RAIN, laps=20)
    assert [chart.next_lap().tyre_loss(car) for car in (0, 1)] == [187, 0]
    assert not of_kind(chart.play_lap(fights=False), "control_roll")
    assert chart.state.runners[0].condition.compound is Tyres.RAIN


def test_the_ai_takes_risks_only_when_they_pay():
    assert chart_of().next_lap().ai_pace(0) is Pace.NORMAL
    assert chart_of(lapchart_balance=True).next_lap().ai_pace(0) is Pace.PUSH
    last = spread(chart_of(count=2, laps=1), 20, 0).next_lap()
    assert [last.ai_pace(car) for car in (0, 1)] == [Pace.NORMAL, Pace.FLAT_OUT]
    assert spread(chart_of(count=2, levels=[Level.ROOKIE]), 5, 0).next_lap().ai_pace(1) is Pace.PUSH


def test_the_safety_car_gathers_the_field_and_leaves_lapped_cars_lapped():
    chart = spread(chart_of(count=4, laps=10, grand_prix=True), 2000, 1700, 900, 0)
    chart.state.lap = 1
    chart.state.runners[3].out = Retirement(1, 3, "retired", phrase("out.spun_off"), "crash")
    chart.state.runners[3].laps_when_out, chart.state.dice = 1, scripted(2)
    phases = [e.phase for _ in range(3) for e in of_kind(chart.play_lap(), "safety_car")]
    assert phases == ["out", "ending", "in"]
    assert gaps(chart)[:3] == [0, 4, 936 + 8]
    assert chart.state.runners[1].best_lap_s == pytest.approx(chart.state.runners[0].best_lap_s)


def test_a_lapped_car_finishes_a_lap_down_and_a_penalty_costs_places():
    chart = spread(chart_of(count=3, laps=3), 1100, 1050, 0)
    chart.state.runners[0].penalty_s = 10.0
    chart.run()
    first, second, third = chart.results()
    assert [(r.index, r.laps) for r in (first, second, third)] == [(1, 3), (0, 3), (2, 2)]
    assert second.time - 10 < third.time < second.time - 10 + first.best_lap


@pytest.mark.parametrize("weather", list(Weather))
def test_a_whole_race_has_sensible_results(weather):
    chart = chart_of(STOCK, count=12, laps=12, wear=5, weather=weather, grand_prix=True)
    outcome = simulate(chart.course, chart.setup)
    assert outcome.summary == simulate(chart.course, chart.setup).summary
    finishers = [result for result in outcome.results if result.status == "finished"]
    assert finishers == outcome.results[: len(finishers)]
    assert all((-a.laps, a.time) <= (-b.laps, b.time) for a, b in pairwise(finishers))
    ideal_s = chart.clock.par_s(0)
    assert all(0.95 * ideal_s < r.best_lap <= r.time / r.laps < 3 * ideal_s for r in finishers)
    assert outcome.events["pit_stop"] == sum(result.pit_stops for result in outcome.results) > 0


def test_a_simulated_race_needs_no_physics():
    code = (
        "import sys; from game.commands import lapchart; from race.turn_based import play_out;"
        "import race.lapchart.files, race.lapchart.sheet;"
        "play_out(race := lapchart.ai_game({'laps': 6, 'grand_prix': True}, 1));"
        "assert race.chart.outcome().events['fight'] and 'pymunk' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_tank_lasts_a_lap_at_any_rate_of_wear():
    chart = chart_of(wear=100, laps=3)
    chart.run()
    assert [(each.status, each.pit_stops) for each in chart.results()] == [("finished", 2)]


def test_a_place_lost_in_the_pits_is_no_overtake():
    chart = spread(chart_of(count=2, people=[0]), 50, 0)
    chart.choices(0).service = Service(Tyres.SOFT)
    assert [event.kind for event in chart.play_lap()] == ["pit_stop"]
    assert chart.state.order == [1, 0]


@pytest.mark.parametrize("weather", [Weather.HEAVY_RAIN, Weather.STORM])
def test_at_normal_pace_rain_puts_nobody_out(weather):
    chart = chart_of(count=4, laps=70, weather=weather, wear=0)
    for _ in range(69):
        chart.play_lap(fights=False)
    assert len(chart.state.running()) == 4


def test_a_storm_that_nobody_survives_is_classified_by_laps():
    chart = chart_of(count=4, laps=200, weather=Weather.STORM, wear=0, people=range(4))
    for car in range(4):
        chart.choices(car).pace = Pace.PUSH
    while not chart.over:
        chart.play_lap(fights=False)
    laps = [result.laps for result in chart.results()]
    assert laps == sorted(laps, reverse=True)
    assert {(result.status, result.time) for result in chart.results()} == {("retired", None)}
    assert chart.state.lap == laps[0] + 1
