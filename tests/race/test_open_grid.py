import itertools
import math
from collections import Counter

import pytest

from ai.levels import Level
from game.commands.race_options import prepare
from race.broadcast.next_race import next_setup
from race.grid.default_cars import default_cars
from race.grid.names_and_liveries import TOO_ALIKE, contrast, liveries
from race.orders.hot_seat import MOST_PEOPLE, shared_by
from race.setup import Seat, line_up
from rules.cars.catalogue import shipped_specs
from tests.race.scenes import course_named, spec_named

ASPHALT = (55, 58, 64)


def makes(setup):
    return [each.car.name.split()[0] if each.level else "you" for each in setup.entrants]


def grid(map_="meadow", **options):
    return makes(prepare(course=course_named(map_), seed=1, **options)[1])


def test_the_slower_cars_start_in_front_and_the_player_in_mid_field():
    order = ["Ford", "Arrows", "Jordan", "BAR", "McLaren", "Ferrari"]
    assert grid() == [make for make in order for _ in range(2)]
    assert grid(cars=7, player=True, car=["bar"]) == [*order[:3], "you", *order[3:]]
    assert grid(cars=1) == ["Ferrari"] and grid(cars=1, player=True) == ["you"]


def test_on_a_hex_map_the_order_goes_by_its_ground():
    assert grid("whiteout", cars=6)[-1] == "Ermine"
    assert grid("redrock", cars=6)[-1] == "Whippet"


def test_named_cars_a_grand_prix_and_the_lap_chart_keep_their_order():
    assert grid(cars=3, car=["ferrari", "ford"]) == ["Ferrari", "Ford", "Ferrari"]
    best_first = ["Ferrari", "McLaren", "BAR"]
    assert grid(cars=3, grand_prix=True) == grid(cars=3, charted=True) == best_first


def test_the_next_watched_race_is_gridded_for_its_own_circuit():
    meadow, comet = course_named("meadow"), course_named("comet")
    following = next_setup(prepare(course=meadow, seed=1)[1], meadow, comet, 2)
    assert makes(following) == grid("comet") != grid("meadow")


def assert_people_stand_out(setup):
    for seat in setup.seats:
        own, bodies = setup.entrants[seat], [each.livery.body for each in setup.entrants]
        del bodies[seat]
        assert all(contrast(own.livery.body, body) >= TOO_ALIKE for body in bodies)
        assert all(math.dist(body, ASPHALT) > 80 for body in bodies)


@pytest.mark.parametrize("map_", ["meadow", "redrock"])
def test_nobody_looks_like_a_person(map_):
    course = course_named(map_)
    usual = default_cars(course)
    for own, count in itertools.product(usual, (12, 40)):
        for rivals in (usual, [own]):
            setup = line_up(course, rivals, [Level.PRO], seed=1, count=count, seats=[Seat(own)])
            assert setup.entrants[setup.seats[0]].livery == own.look.livery
            assert max(Counter(each.livery for each in setup.entrants).values()) <= 1 + count // 40
            for people in (1, 2, 4, MOST_PEOPLE)[: 1 if count == 40 else 4]:
                assert_people_stand_out(shared_by(setup, people))
    for cars in itertools.combinations(usual, 4):
        seats = [Seat(car) for car in cars]
        assert_people_stand_out(line_up(course, usual, [Level.PRO], seed=1, seats=seats))


def test_orange_gives_way_to_a_red_player_and_other_colours_are_kept():
    cars = [spec_named(name) for name in ("arrows", "ferrari", "ford")]
    orange, red, blue = (car.look.livery for car in cars)
    first, *rest = liveries(cars, [False, True, False])
    assert first.body != orange.body and rest == [red, blue]
    assert liveries(cars, [False] * 3) == [orange, red, blue]


def test_equal_cars_have_a_body_colour_each():
    painted = liveries([shipped_specs("f1")[0]] * 12, [False] * 12)
    assert len({livery.body for livery in painted}) == 12
