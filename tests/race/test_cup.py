import pytest

from ai.levels import Level
from maps.catalogue import EASIEST_FIRST, load_course
from race.cup import CUPS, CupProgress, CupRound
from race.grid.default_cars import default_cars
from rules.cars.car_class import CarClass
from tests.race.scenes import course_named


def table(*rounds):
    cars = len(rounds[0].finished + rounds[0].retired)
    standings = CupProgress("", Level.PRO, 1, cars, rounds).standings()
    return [(each.number, each.points) for each in standings]


def test_every_shipped_map_is_in_one_cup_its_own_way_round():
    names = [name for cup in CUPS.values() for name in cup.maps]
    assert sorted(name for name in names if ":" not in name) == sorted(EASIEST_FIRST)
    assert {name.removesuffix(":reverse") for name in names} == set(EASIEST_FIRST)


def test_the_rivals_keep_their_class_on_a_map_that_is_made_for_another():
    progress = CupProgress("", Level.PRO, 1, car_class=CarClass.OFFROAD)
    car = default_cars(course_named("jekyll"))[0]
    first, last = (progress.next_race(course_named(name), car) for name in ("jekyll", "diesel"))
    assert first.entrants == last.entrants


def test_the_first_six_finishers_score():
    points = [points for _, points in table(CupRound((8, 7, 6, 5, 4, 3, 2, 1)))]
    assert points == [10, 6, 4, 3, 2, 1, 0, 0]
    assert table(CupRound((2,), retired=(1,))) == [(2, 10), (1, 0)]


def test_a_tie_goes_to_the_better_places_and_then_to_the_latest_race():
    assert table(CupRound((1, 2, 3), (4,)), CupRound((4, 3, 2), (1,))) == [
        (4, 10),
        (1, 10),
        (3, 10),
        (2, 10),
    ]


def test_a_cup_keeps_its_weapons_and_damage():
    meadow = load_course("meadow")
    progress = CupProgress("", Level.PRO, 1, weapons=False, damage=1.0)
    setup = progress.next_race(meadow, default_cars(meadow)[0])
    assert (setup.weapons, setup.rules.damage) == (False, 1)


def test_a_race_must_list_each_driver_once():
    with pytest.raises(ValueError, match="each driver once"):
        table(CupRound((1, 1, 3)))


def test_the_rivals_stay_the_same_and_the_leader_starts_last():
    meadow, comet = load_course("meadow"), load_course("comet")
    car, order = default_cars(meadow)[2], (3, 1, 2, 8, 7, 6, 5, 4)
    first = CupProgress(car.name, Level.ACE, 9).next_race(meadow, car)
    second = CupProgress(car.name, Level.ACE, 9, rounds=(CupRound(order),)).next_race(comet, car)
    assert set(first.entrants) == set(second.entrants)
    assert tuple(each.number for each in second.entrants) == order[::-1]
    assert (second.laps, second.seed != first.seed) == (comet.laps, True)
