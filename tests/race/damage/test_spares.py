import numpy as np
import pytest
from msgspec.structs import replace

from maps.course import Deck
from race.damage.events import DamageSource
from race.frames.frame import Out
from race.lapchart.from_race import to_chart
from race.orders.turns import OrderTurns
from race.race import Race
from race.saves.realtime import is_sound
from race.state import RaceState
from rules.damage.fresh import fresh
from rules.damage.report import DamageReport
from rules.damage.spares import replace_with_spare
from rules.house import DEFAULT, TABLETOP
from rules.lapchart.figures import Pace
from rules.phrases import phrase
from tests.race.lapchart.charts import chart_of, distances
from tests.race.scenes import drive, lights_out, of_kind, own_race, place, play_turn, spec_named
from tests.rules.dice import scripted


def under_way(course, rules=DEFAULT, **terms):
    race, car = own_race(course, car="ferrari", count=2, grid=1, rules=rules, weapons=True, **terms)
    place(lights_out(race), car, 100, speed_mps=40)
    return race


def destroy(race, *parts):
    """As a blow that has taken these parts of the person's car does."""
    for name in parts:
        part = race.state.damage.conditions[0].parts[name]
        part.left, part.off = 0, part.kind == "tyre"
    report = DamageReport(phrase("cause.gunfire"), news=[phrase("news.on_fire")])
    return race.damage.apply(0, report, DamageSource(race.time_s, "gunfire", "back", 1))


@pytest.mark.parametrize(
    ("parts", "why"),
    [
        (["crew.0"], Out.DRIVER),
        (["tyre.back-left", "tyre.back-right"], Out.WHEELS),
        (["tyre.back-left"], Out.CRIPPLED),
    ],
)
def test_a_whole_untouchable_spare_joins_within_5_s_where_the_car_was_lost(stadium, parts, why):
    race = under_way(stadium)
    whole, limits = race.frame().parts[0], race.wear.specs[0]
    (wreck,) = of_kind(destroy(race, *parts) + drive(race, 0.2, 0, throttle=1), "wreck")
    assert (race.frame().out[0], race.frame().awaits_spare(0), wreck.by) == (why, True, 1)
    while not (joined := of_kind(drive(race, 0.1, 0, throttle=1, recover=True), "spare")):
        assert race.time_s < 5
    frame = race.frame()
    assert joined[0].car == 0 and frame.ghost[0] and not frame.out[0]
    assert 95 < frame.distance_m[0] < 110 and abs(frame.velocity[0]) > 20
    assert np.array_equal(frame.parts[0], whole, equal_nan=True)
    assert race.wear.specs[0] == limits
    assert not race.state.fleet.coasting_mps2
    tally = {each.index: (each.status, each.wrecks, each.kills) for each in race.results()}
    assert tally == {0: ("running", 1, 0), 1: ("running", 0, 1)}


def test_a_spare_joins_on_its_own_deck_wherever_the_wreck_has_coasted(stadium):
    race = under_way(stadium)
    destroy(race, "engine")
    drive(race, 0.2)
    race.fleet.set_deck(0, Deck.BRIDGE)
    race.state.wrecks.spare_due_s[0] = race.time_s
    assert of_kind(drive(race, 0.1), "spare") and race.frame().deck[0] == Deck.GROUND


def test_a_stranded_car_that_has_been_taken_away_is_in_nobodys_way(stadium):
    race = under_way(stadium)
    race.state.tick = 600
    race.state.timing.gate_time_s[1] = -1000
    assert of_kind(drive(race, 0.3), "wreck")
    assert race.frame().cleared[1] and race.frame().ghost[1]


def test_a_damaged_car_limps_home_if_that_is_quicker(stadium):
    race = under_way(stadium, laps=1)
    place(race, 0, stadium.road.length_m - 150, speed_mps=40)
    assert not of_kind(destroy(race, "tyre.back-left") + drive(race, 0.2), "wreck")


def test_a_car_that_is_crippled_just_before_a_save_is_still_called_in(stadium):
    race = under_way(stadium)
    destroy(race, "tyre.back-left")
    loaded = Race(stadium, race.setup, RaceState.from_bytes(race.snapshot()))
    assert of_kind(drive(loaded, 0.2), "wreck")


def test_a_wreck_that_coasts_over_the_line_has_finished(stadium):
    race = under_way(stadium, laps=1)
    place(race, 0, stadium.road.length_m - 15, speed_mps=40)
    assert of_kind(destroy(race, "engine") + drive(race, 0.6), "finish")
    assert not race.frame().out[0] and race.results()[0].status == "finished"


@pytest.mark.parametrize("terms", [{"rules": TABLETOP}, {"grand_prix": True}])
def test_a_wreck_is_final_as_printed_and_in_a_grand_prix(stadium, terms):
    race = under_way(stadium, **terms)
    assert of_kind(destroy(race, "engine"), "retirement") and race.frame().finished[0]


def test_a_spare_saves_no_pit_stop():
    spec = spec_named("ferrari")
    wreck = replace(fresh(spec), fuel_gal=2.0, spilt_gal=3.0, back_wear=70.0, burning=True)
    assert not replace_with_spare(spec, wreck)
    assert wreck == replace(fresh(spec), fuel_gal=5.0, back_wear=70.0)


def test_running_dry_costs_more_than_a_pit_stop(stadium):
    race = under_way(stadium, replace(DEFAULT, wear=100))
    race.state.damage.conditions[0].fuel_gal = 0.01
    (penalty,) = of_kind(drive(race, 5.9, 0, throttle=1), "penalty")
    assert penalty.seconds == 30 and race.frame().fuel[0] > 0.5


def test_rounds_are_restocked_at_the_line(stadium):
    race = under_way(stadium)
    race.state.targeting.arsenals[0].guns[0].shots = 0
    place(race, 0, stadium.road.length_m - 10, speed_mps=40)
    assert of_kind(drive(race, 0.5), "lap") and race.frame().ammunition[0] == 1


def test_a_wait_for_a_spare_is_saved_needs_no_orders_and_goes_to_the_chart(stadium):
    race = under_way(stadium)
    destroy(race, "engine")
    drive(race, 3.9)
    assert is_sound(race)
    turns = OrderTurns(Race(stadium, race.setup, RaceState.from_bytes(race.snapshot())))
    assert turns.moving and of_kind(play_turn(turns), "spare") and turns.due() == 0
    assert turns.race.frame().throttle[0] > 0, "the spare is driven until its first order"
    chart = to_chart(race)
    runner = chart.state.runners[0]
    assert not runner.out and runner.condition.works("engine") and runner.owed
    assert {each.index: each.wrecks for each in chart.results()} == {0: 1, 1: 0}


def test_on_the_chart_a_spin_costs_5_to_10_s_and_not_the_race():
    chart = chart_of(people=[0], spare_cars=True)
    chart.choices(0).pace, chart.state.dice = Pace.FLAT_OUT, scripted(6, 6)
    events = chart.play_lap()
    assert of_kind(events, "spare") and not chart.over
    (roll,) = of_kind(events, "control_roll")
    lost = chart.clock.lap_inches + roll.gain - distances(chart)[0]
    assert 5 < lost * chart.clock.inch_s < 10
