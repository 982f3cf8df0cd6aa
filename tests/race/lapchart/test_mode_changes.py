"""Going between the chart and real time."""

from copy import deepcopy

import numpy as np
import pytest

from race.frames.frame import PitPhase
from race.lapchart.duel import duel, end_fight, fight_winner
from race.lapchart.from_race import to_chart
from race.lapchart.to_race import to_race
from race.race import Race
from race.saves.realtime import resume_race, save_race
from race.simulate import run
from rules.events import Retirement
from rules.lapchart.fights import Answer
from rules.phrases import phrase
from rules.pits import Service
from rules.terrain import Tyres
from rules.units import INCH_M
from tests.race.lapchart.charts import chart_of, distances, gaps, spread
from tests.race.scenes import drive, of_kind

MAP = "comet"


def carried(runner):
    shots = [gun.shots for gun in runner.arsenal.guns], runner.arsenal.charge
    held = runner.pit_stops, runner.penalty_s, runner.fines, runner.best_lap_s, runner.out
    return runner.condition, shots, held, runner.choices


def eventful():
    """After fights and a stop, with one car lapped and one out."""
    cars = ("mclaren", "ferrari", "bar", "jordan")
    chart = chart_of(cars, count=6, map_=MAP, laps=8, wear=3, people=[2])
    chart.choices(2).standing, chart.choices(2).service = Answer.DEFEND, Service(Tyres.SOFT)
    chart.play_lap(), chart.play_lap()
    chart.cars.retire(Retirement(40.0, 5, "retired", phrase("out.spun_off"), "crash"))
    chart.state.runners[1].penalty_s, chart.state.runners[1].fines = 10.0, 1000
    chart.choices(2).service = Service(fuel_gal=3)
    for runner in chart.state.runners:
        runner.owed = 0
        runner.notes.clear()
    return spread(chart, 1500, 1530, 1400, 1490, 1460 - chart.clock.lap_inches, 700)


def test_a_round_trip_carries_everything_over_even_through_a_save(tmp_path):
    chart = eventful()
    before = deepcopy(chart.state)
    race = to_race(chart)
    assert [(r.index, r.status) for r in race.results()] == [
        (r.index, r.status) for r in chart.results()
    ]
    metres = race.state.timing.station_m
    assert (metres[1] - metres[:5]) / INCH_M == pytest.approx(gaps(chart)[:5], abs=2)
    save_race(race, tmp_path / "save")
    back = to_chart(resume_race(tmp_path / "save"))
    assert chart.state == before
    assert (back.state.order, back.state.lap, back.state.sheet) == (before.order, 2, before.sheet)
    assert distances(back)[:5] == pytest.approx(distances(chart)[:5], abs=2)
    assert back.time_s == pytest.approx(chart.time_s, abs=0.2)
    assert list(map(carried, back.state.runners)) == list(map(carried, before.runners))


def test_ammunition_that_was_spent_on_the_chart_shows_as_spent_from_the_first_frame():
    chart = chart_of(count=2, map_=MAP)
    chart.play_lap(fights=False)
    chart.state.runners[0].arsenal.charge = 0
    assert to_race(chart).frame().ammunition.tolist() == [0.0, 1.0]


def test_a_pack_rolls_on_at_speed_without_touching_and_its_laps_count():
    chart = chart_of(("mclaren", "arrows"), count=12, map_=MAP, weapons=False)
    chart.play_lap(fights=False)
    race = to_race(spread(chart, *[500] * 11, 500 - chart.clock.lap_inches))
    assert np.abs(race.state.fleet.bodies.velocity).min() > 30
    events = drive(race, 3)
    assert not [e for e in events if e.kind in ("contact", "crash", "short_cut", "recovery")]
    assert [result.laps for result in race.results()] == [1] * 11 + [0]
    assert all(lap.seconds >= chart.clock.par_s(0) for lap in of_kind(events, "lap"))


def test_cars_an_inch_apart_keep_their_gap_abreast_but_a_person_has_room():
    chart = chart_of(count=4, map_=MAP, people=[2])
    chart.play_lap(fights=False)
    metres = to_race(spread(chart, 500, 499, 480, 479)).state.timing.station_m
    assert metres[0] - metres[1] == pytest.approx(INCH_M, abs=2.5)
    assert metres[2] - metres[3] > 9


def test_a_change_of_mode_does_not_cut_the_safety_car_short():
    chart = chart_of(count=2, map_=MAP, laps=9, grand_prix=True)
    chart.play_lap(fights=False)
    chart.state.safety_laps = 2
    assert to_chart(to_race(chart)).state.safety_laps == 2


def test_driven_laps_measure_the_wear_that_every_car_then_has():
    start = chart_of(("mclaren", "arrows"), map_=MAP, wear=2, weapons=False, laps=4)
    race = Race(start.course, start.setup)
    while min(result.laps for result in race.results()) < 1:
        drive(race, 2)
    chart = to_chart(race, {"overtake": 3})
    metres, conditions = race.state.timing.station_m, race.state.damage.conditions
    assert gaps(chart) == pytest.approx((metres.max() - metres) / INCH_M, abs=1)
    assert [runner.condition for runner in chart.state.runners] == conditions
    a_lap = np.mean([c.tyre_wear for c in conditions] / (metres / race.course.road.length_m))
    each = [chart.cars.lap_use(car, Tyres.HARD, 0.0).tyre_percent for car in (0, 1)]
    assert each == pytest.approx([a_lap] * 2, rel=0.03)
    chart.run()
    assert [row.lap for row in chart.state.sheet if row.car == 0] == [1, 2, 3, 4]
    assert chart.results()[0].time == pytest.approx(4 * chart.clock.par_s(0), rel=0.15)
    assert chart.outcome().events["overtake"] >= 3


@pytest.mark.parametrize("phase", [PitPhase.LANE_IN, PitPhase.STOPPED, PitPhase.LANE_OUT])
def test_a_car_in_the_pits_has_its_stop_once(phase):
    chart = chart_of(count=2, map_=MAP, wear=1, weapons=False)
    chart.play_lap(fights=False)
    chart.choices(1).service = Service(Tyres.SOFT)
    race = to_race(spread(chart, 500, 500 - chart.clock.lap_inches // 2))
    while race.state.pits.phase[1] != phase:
        drive(race, 0.5)
    back = to_chart(race)
    runner = back.state.runners[1]
    assert (runner.condition.compound, runner.pit_stops) == (Tyres.SOFT, 1)
    assert runner.owed > 0
    assert not of_kind(back.play_lap(), "pit_stop")


def test_fuel_that_is_lent_to_reach_the_box_is_taken_back():
    chart = chart_of(count=2, map_=MAP, wear=8)
    chart.play_lap(fights=False)
    had_gal = chart.next_lap().lap_use(0).fuel_gal + 0.01
    chart.state.runners[0].condition.fuel_gal = had_gal
    race = to_race(chart)
    assert race.state.damage.conditions[0].fuel_gal > had_gal
    assert to_chart(race).state.runners[0].condition.fuel_gal == pytest.approx(had_gal, abs=0.01)


def test_a_leader_cannot_shed_a_loss_by_changing_mode():
    chart = chart_of(map_=MAP)
    chart.play_lap()
    chart.state.runners[0].owed = 100
    assert distances(to_chart(to_race(chart))) == pytest.approx([distances(chart)[0] - 100], abs=1)


def test_a_race_that_is_driven_to_the_flag_keeps_its_results():
    chart = spread(chart_of(count=2, map_=MAP, laps=2, weapons=False), 50, 0)
    chart.play_lap()
    chart.state.driven = 0.9
    race = to_race(chart)
    while not race.state.timing.flag_out:
        drive(race, 0.1)
    early = to_chart(race)
    run(race)
    assert to_chart(race).results() == race.results()
    assert early.over
    times_s = [result.time for result in race.results()]
    assert [result.time for result in early.results()] == pytest.approx(times_s, abs=0.6)


def test_a_change_on_the_grid_is_the_grid():
    chart = chart_of(count=3, map_=MAP)
    race = to_race(chart)
    assert race.time_s < 0
    assert distances(to_chart(race)) == distances(chart)


def test_a_fight_is_driven_for_one_sector_and_its_winner_and_damage_go_back():
    chart = spread(chart_of(count=3, map_=MAP, people=[1], wear=1), 100, 5, 0)
    chart.play_lap()
    chart.answer(1, Answer.DEFEND)
    with pytest.raises(ValueError, match="waiting"):
        to_race(chart)
    fuel_gal, race = chart.state.runners[1].condition.fuel_gal, duel(chart)
    ahead_m, behind_m = race.state.timing.station_m
    assert (race.seats, (ahead_m - behind_m) / INCH_M) == ([0], pytest.approx(10, abs=1))
    events = []
    while fight_winner(chart, race) is None:
        events += drive(race, 0.1, 0, brake=0.3, fire=race.state.tick % 12 == 0)
    assert [event.car for event in of_kind(events, "sector")] == [1]
    assert of_kind(events, "hit")
    (fought,) = of_kind(end_fight(chart, race), "fight")
    assert (fought.car, fought.driven, chart.fight) == (2, True, None)
    assert distances(chart)[1] == distances(chart)[2] - 12
    assert chart.state.runners[1].condition == race.state.damage.conditions[0]
    assert chart.state.runners[1].condition.fuel_gal == fuel_gal
