"""The lap chart's worked examples and its control table."""

import pytest
from msgspec.structs import replace

from rules.cars.performance import performance
from rules.dice import Dice
from rules.lapchart import sheet_figures
from rules.lapchart.fights import meetings, pass_chance, pass_modifiers
from rules.lapchart.figures import Pace
from rules.lapchart.pace import drive, odds, rolling_odds
from rules.terrain import Tyres
from rules.weather import Rain
from tests.race.scenes import spec_named
from tests.rules.dice import scripted


def test_the_worked_examples():
    mclaren = spec_named("mclaren")
    assert sheet_figures.base_rating_of(mclaren) == 239
    assert sheet_figures.final_rating(239, 4) == 52
    mpg = performance(mclaren.design, mclaren.weight_lb).top_speed_mpg
    assert sheet_figures.fuel_per_lap_gal(2.66, mpg) == 0.9
    assert sheet_figures.lap_inches(2.66) == 936
    assert sheet_figures.pit_loss(21.2) == 377


def test_the_final_ratings_of_the_stock_cars():
    printed = {"ferrari": 53, "mclaren": 52, "ford": 50, "jordan": 49, "bar": 48, "arrows": 46}
    assert {
        n: sheet_figures.final_rating(sheet_figures.base_rating_of(spec_named(n)), 4)
        for n in printed
    } == printed


@pytest.mark.parametrize(
    ("rain", "means", "out_percent"),
    [
        (Rain.NONE, (42.5, 44.4, 20.5), (0, 0, 2.8)),
        (Rain.LIGHT, (32.5, 28.2, 0.7), (0, 0, 8.3)),
        (Rain.HEAVY, (17.4, 10.9, -22.6), (0, 2.8, 16.7)),
        (Rain.STORM, (-15.8, -29.1, -64.7), (8.3, 16.7, 41.7)),
    ],
)
def test_the_mean_inches_of_a_lap(rain, means, out_percent):
    table = [rolling_odds(52, pace, rain) for pace in Pace]
    assert [each.mean_gain for each in table] == pytest.approx(means, abs=0.0501)
    assert [100 * each.out for each in table] == pytest.approx(out_percent, abs=0.05)


@pytest.mark.parametrize("rain", Rain)
def test_only_pushing_and_flat_out_are_risky(rain):
    assert odds(52, Pace.NORMAL, rain).gains == ((52, 1.0),)
    assert odds(52, Pace.PUSH, rain) == rolling_odds(52, Pace.PUSH, rain)


def test_flat_out_is_a_clean_78_one_time_in_six():
    flat_out = odds(52, Pace.FLAT_OUT, Rain.NONE)
    assert flat_out.clean_gain == 78
    assert (
        flat_out.clean == sum(p for gain, p in flat_out.gains if gain >= 78) == pytest.approx(1 / 6)
    )


def test_the_house_rule_makes_risk_pay():
    means = [odds(52, pace, Rain.NONE, balanced=True).mean_gain for pace in Pace]
    assert means == pytest.approx([52, 57.4, 59.3], abs=0.05)


@pytest.mark.parametrize(
    ("dice", "gain", "tyres", "brakes", "underbody"),
    [
        ((1, 3), 78, 0, 0, 0),
        ((2, 3, 4), 74, 0, 0, 0),
        ((3, 3, 4, 5), 69, 0, 0, 0),
        ((3, 4, 1, 2, 6, 5), 63, 6, 0, 3),
        ((4, 4, 2, 1, 3, 4), 58, 1, 7, 0),
        ((4, 5, 1, 2, 3, 4, 5), -30, 7, 5, 0),
        ((5, 5, 1, 2, 3, 4, 5, 6), -60, 9, 6, 0),
        ((5, 6, 1, 2, 3, 4, 1, 1, 3, 2), -100, 2, 3, 1),
    ],
)
def test_each_row_of_the_control_table(dice, gain, tyres, brakes, underbody):
    lap = drive(52, Pace.FLAT_OUT, Rain.NONE, scripted(*dice))
    assert lap[2:] == (gain, tyres, brakes, underbody)
    assert not lap.row.out


def test_fifteen_is_out_of_the_race():
    assert drive(52, Pace.FLAT_OUT, Rain.NONE, scripted(6, 6)).row.out


def test_the_dice_agree_with_the_odds():
    dice, exact = Dice(1), odds(52, Pace.PUSH, Rain.HEAVY)
    laps = [drive(52, Pace.PUSH, Rain.HEAVY, dice) for _ in range(4000)]
    gains = [lap.gain for lap in laps if not lap.row.out]
    assert sum(gains) / len(gains) == pytest.approx(exact.mean_gain, abs=3)
    assert set(gains) <= {gain for gain, _ in exact.gains}


def test_the_wrong_tyres_cost():
    assert (
        sheet_figures.tyre_loss(Tyres.HARD, 0, 936)
        == sheet_figures.tyre_loss(Tyres.RAIN, 2, 936)
        == 0
    )
    assert sheet_figures.tyre_loss(Tyres.SOFT, 2, 936) > 0.08 * 936
    assert sheet_figures.tyre_loss(Tyres.RAIN, 0, 936) > 0


def test_harm_below_the_table_still_costs():
    car = spec_named("mclaren")
    assert sheet_figures.handling_penalty(car, replace(car, handling_class=6)) == 0
    assert sheet_figures.handling_penalty(car, replace(car, handling_class=4)) == -10


def test_cars_meet_within_ten_inches_or_on_a_pass():
    before = {0: 100, 1: 90, 2: 50, 3: 60, 4: 0}
    after = {0: 211, 1: 201, 2: 190, 3: 100, 4: 89}
    assert list(meetings(before, after)) == [(0, 1), (2, 3)]


def test_the_better_car_and_the_better_guns_help_a_pass():
    assert pass_chance(pass_modifiers(0, 0)) == 15 / 36
    assert pass_chance(pass_modifiers(4, 2.5)) == 30 / 36
    assert pass_modifiers(-40, -1) == {"rating": -3, "firepower": -1}
