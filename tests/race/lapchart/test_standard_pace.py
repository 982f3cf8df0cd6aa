"""Pace on the chart under the Standard rules."""

import pytest

from ai.levels import Level
from rules.house import TABLETOP
from rules.lapchart.figures import Pace
from rules.weather import Weather
from tests.race.lapchart.charts import STANDARD, chart_of, spread
from tests.race.scenes import of_kind
from tests.rules.dice import scripted


def worn(percent, **terms):
    chart = chart_of(**{"wear": 1, "weapons": False} | STANDARD | terms)
    for runner in chart.state.runners:
        runner.condition.front_wear = runner.condition.back_wear = float(percent)
    return chart


@pytest.mark.parametrize(
    ("percent", "weather", "best"),
    [
        (0, Weather.DRY, Pace.FLAT_OUT),
        (20, Weather.DRY, Pace.PUSH),
        (70, Weather.DRY, Pace.NORMAL),
        (20, Weather.HEAVY_RAIN, Pace.NORMAL),
    ],
)
def test_each_pace_gains_most_somewhere_and_the_driver_takes_it(percent, weather, best):
    lap = worn(percent, weather=weather, laps=3).next_lap()
    safe = [pace for pace in Pace if not lap.odds(0)[pace].out]
    assert max(safe, key=lambda pace: lap.odds(0)[pace].mean_gain) is best
    assert lap.ai_pace(0) is best


@pytest.mark.parametrize(
    ("inches", "best"),
    [((35, 0), Pace.NORMAL), ((5, 0), Pace.PUSH), ((0, 20), Pace.FLAT_OUT)],
)
def test_on_the_last_lap_the_gap_decides(inches, best):
    assert spread(worn(20, count=2, laps=1), *inches).next_lap().ai_pace(0) is best


def test_a_rookie_hurries_only_after_a_car_in_reach():
    chart = spread(worn(20, count=4, levels=[Level.ROOKIE]), 100, 95, 77, 0)
    paces = [chart.next_lap().ai_pace(car) for car in range(4)]
    assert paces == [Pace.NORMAL, Pace.PUSH, Pace.NORMAL, Pace.NORMAL]


@pytest.mark.parametrize(("pace", "times"), [(Pace.NORMAL, 0.75), (Pace.FLAT_OUT, 1.5)])
def test_a_harder_pace_wears_the_tyres_faster(pace, times):
    wear = []
    for each in (Pace.PUSH, pace):
        chart = worn(0, people=[0])
        chart.choices(0).pace, chart.state.dice = each, scripted(1, 1)
        chart.play_lap()
        wear.append(chart.state.runners[0].condition.tyre_wear)
    assert wear[1] == pytest.approx(wear[0] * times)


@pytest.mark.parametrize(
    ("percent", "result"),
    [(9, "no effect"), (10, "slight judder"), (40, "slight skid"), (70, "missed the corner")],
)
def test_tyres_move_the_roll_along_the_printed_table(percent, result):
    chart = worn(percent, people=[0])
    chart.choices(0).pace, chart.state.dice = Pace.PUSH, scripted(3, 4, *[1] * 9)
    assert of_kind(chart.play_lap(), "control_roll")[0].result == result


def test_as_printed_neither_tyres_nor_level_count():
    rules = {key: getattr(TABLETOP, key) for key in (*STANDARD, "lapchart_levels")}
    lap = worn(10, levels=[Level.ROOKIE], **rules).next_lap()
    assert [round(lap.odds(0)[pace].mean_gain, 1) for pace in Pace] == [52, 44.4, 20.5]
    assert len({lap.use_at(0, pace) for pace in Pace}) == 1
