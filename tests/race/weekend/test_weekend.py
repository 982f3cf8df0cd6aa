from pathlib import Path

import pytest
from msgspec.structs import replace

from ai.levels import Level
from race.lapchart.chart import Chart
from race.match.match import Match
from race.weekend.files import SavedWeekend, load_weekend, save_weekend
from race.weekend.length import RaceLength
from race.weekend.weekend import Stage, Weekend
from rules.damage.fresh import fresh
from rules.phrases import phrase
from store.errors import FileError
from tests.race.scenes import ai_race, course_named, own_race, spec_named, write_map
from tests.race.weekend.qualifying_laps import driven_over_simulated

SMALL = [(100, 0), (200, 0), (240, 40), (200, 80), (0, 80), (-40, 40), (0, 0)]


@pytest.fixture
def course():
    return course_named("meadow")


@pytest.fixture
def weekend(course):
    """The person is car 2, of the team Red."""
    setup = own_race(course, count=4, grand_prix=True)[0].setup
    teams = tuple(replace(each, team="Red") for each in setup.entrants)
    weekend = Weekend.new(course, replace(setup, entrants=teams))
    weekend.end_practice()
    return weekend


def test_a_simulated_time_is_what_the_ai_really_laps(tmp_path):
    course = write_map(tmp_path / "small.tmx", SMALL)
    setup = ai_race(course, levels=[Level.ACE]).setup
    assert driven_over_simulated(course, setup) == pytest.approx(1, abs=0.015)


def test_the_grid_is_by_time_and_those_with_none_come_last(weekend):
    timed = replace(weekend, qualifying_s=[None, 31.0, 30.0, 31.0], absent=[])
    numbers = [each.number for each in timed.grid.entrants]
    assert numbers == [3, 2, 4, 1]


def test_a_full_race_is_190_miles(course):
    miles = RaceLength.FULL.laps(course) * course.road.length_m / 1609.344
    assert miles == pytest.approx(190, abs=1)


@pytest.mark.parametrize(
    ("spares", "driver_fit", "car"),
    [(None, False, "Ferrari"), (["Red"], True, "Arrows"), (["Red"], False, None), ([], True, None)],
)
def test_a_write_off_in_qualifying_costs_the_spare_or_the_start(weekend, spares, driver_fit, car):
    weekend.spares = None if spares is None else dict.fromkeys(spares, spec_named("arrows"))
    wreck = replace(fresh(weekend.setup.entrants[2].car), written_off=phrase("out.vaulted"))
    weekend.bring_back(2, wreck, driver_fit=driver_fit)
    weekend.set_time(2, 1.0)
    people = [each.car.name.split()[0] for each in weekend.grid.entrants if each.level is None]
    assert people == [car] * bool(car) and weekend.stage is Stage.RACE


def test_it_is_saved_with_a_chart_under_way(course, weekend, tmp_path):
    weekend.simulate(course, 2)
    (chart := Chart(course, weekend.grid)).play_lap(fights=False)
    save_weekend(SavedWeekend(course, weekend, chart), tmp_path / "a")
    saved = load_weekend(tmp_path / "a")
    assert saved.weekend == weekend and saved.under_way.results() == chart.results()


@pytest.mark.parametrize(
    "fault",
    [
        *({"waiting": cars} for cars in ([0], [])),
        *({"qualifying_s": times} for times in ([1.0], [float("nan")] * 4)),
        *({"stage": stage} for stage in (Stage.RACE, Stage.OVER)),
        {"absent": [9]},
    ],
)
def test_a_weekend_that_cannot_be_is_refused(course, weekend, tmp_path, fault):
    run = Match.start(course, weekend.session(course, 2))
    save_weekend(SavedWeekend(course, replace(weekend, **fault), run), tmp_path / "a")
    with pytest.raises(FileError, match="the weekend: this is damaged"):
        load_weekend(tmp_path / "a")


def test_the_kept_weekend_opens_behind_the_safety_car():
    saved = load_weekend(Path(__file__).with_name("weekend-2.hairpin-save"))
    assert saved.weekend.stage is Stage.RACE and saved.weekend.qualifying_s[1] == 12.345
    assert (
        saved.under_way.race.control.neutral and len(saved.under_way.frame().safety_position) == 1
    )
