import pytest

from race.lapchart.from_race import to_chart
from race.lapchart.to_race import to_race
from race.timing.lap_estimate import estimate
from rules.lapchart.figures import Pace
from tests.race.lapchart.charts import chart_of

RHINO = "tests/rules/cars/duellists/rhino.toml"


@pytest.mark.parametrize("leader", ["mclaren", "phantom"])
def test_a_duellist_laps_on_the_chart_much_as_it_does_when_driven(leader):
    chart = chart_of([leader, RHINO, "longbow"], map_="meadow", laps=4, weapons=False, wear=0)
    lap, clock = chart.next_lap(), chart.clock
    for car in (1, 2):
        gain = lap.odds(car)[Pace.PUSH].clean_gain - lap.off_pace(car)
        lap_s = clock.par_s(0) + (clock.par_gain - gain) * clock.inch_s
        driven_s = estimate(chart.course, chart.setup.entrants[car].car).lap_s
        assert lap_s == pytest.approx(driven_s, rel=0.04)
    before = chart.state.runners[1].inches
    lap.play()
    assert chart.state.runners[1].inches > before


def test_going_between_the_chart_and_real_time_renews_no_boost_and_forgets_no_charge():
    race = to_race(chart_of(["volt", "longbow"], map_="meadow", laps=4))
    used = race.state.targeting.arsenals[0]
    used.boosters_spent, used.surges_spent, used.drawn_gal = (0,), 1, 0.5
    assert to_race(to_chart(race)).state.targeting.arsenals[0] == used
