import numpy as np

from race.control.flags import flags_for
from race.control.penalties import with_penalties
from race.frames.frame import Flag
from race.timing.results import Result
from tests.race.scenes import course_named, drive, lights_out, own_race, place

LAP_M = 2000.0


def flags(stations_m, stricken=()):
    cars = np.arange(len(stations_m))
    return flags_for(
        np.array(stations_m, float), LAP_M, cars >= 0, np.isin(cars, stricken)
    ).tolist()


def test_yellow_is_shown_on_the_way_to_a_stopped_car_even_across_the_line():
    assert flags([2050, 1900, 1700, 2100], stricken=[0]) == [0, Flag.YELLOW, 0, 0]


def test_blue_is_shown_only_to_a_car_that_is_about_to_be_lapped():
    assert flags([4500, 2540, 4540, 2470, 2700]) == [0, Flag.BLUE, 0, 0, 0]


def test_a_stopped_car_brings_yellows_to_a_quick_race_but_no_ban_on_passing():
    race, car = own_race(course_named("meadow"), count=2, grid=2)
    drive(lights_out(race), 3.1)
    place(race, car, race.state.timing.station_m[0] + 200)
    drive(race, 0.6)
    assert race.frame().flag.tolist() == [Flag.YELLOW, Flag.NONE]
    assert race.driver_view().no_passing is None


def classified(finishes, penalty_s):
    results = [
        Result(car, car + 1, car, "", "", None, 1, "finished" if time else "retired", laps, time, 1)
        for car, (laps, time) in enumerate(finishes)
    ]
    return [(each.index, each.position, each.time) for each in with_penalties(results, penalty_s)]


def test_a_penalty_drops_a_finisher_behind_those_who_came_within_it():
    finishes = [(5, 200.0), (5, 203.0), (5, 207.0), (4, 201.0), (2, None)]
    assert classified(finishes, [5, 0, 0, 0, 5]) == [
        *[(1, 1, 203.0), (0, 2, 205.0), (2, 3, 207.0)],
        *[(3, 4, 201.0), (4, 5, None)],
    ]


def test_a_penalty_of_more_than_a_lap_drops_it_behind_a_lapped_car():
    assert [car for car, *_ in classified([(5, 200.0), (4, 201.0)], [60, 0])] == [1, 0]
