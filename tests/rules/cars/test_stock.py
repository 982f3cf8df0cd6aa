"""The stock cars against the figures that the F1 supplement prints."""

import pytest

from tests.rules.cars.editing import edited

PRINTED = {  # acceleration, top speed, weight, cost, handling class
    "mclaren": (35, 210, 2718, 389_690, 7),
    "ferrari": (35, 215, 2548, 355_190, 7),
    "bar": (30, 207.5, 2936, 312_700, 7),
    "ford": (25, 210, 2998, 290_335, 7),
    "jordan": (25, 215, 2646, 267_350, 7),
    "arrows": (25, 200, 2406, 247_690, 7),
    "safety": (20, 175, 5475, 55_415, 5),
}


@pytest.mark.parametrize("name", PRINTED)
def test_a_stock_car_is_legal_and_has_its_printed_figures(name):
    acceleration, top_speed, weight, cost, handling = PRINTED[name]
    car = edited(name)
    assert car.problems == ()
    assert car.performance.acceleration_mph == acceleration
    assert car.performance.top_speed_mph == top_speed
    assert car.performance.handling_class == handling
    assert car.sheet.weight_lb == pytest.approx(weight, abs=5)
    assert car.sheet.cost == cost
    assert edited(name, {"unlisted": {}}).sheet.cost == pytest.approx(cost, rel=0.03)


@pytest.mark.parametrize(
    ("name", "braking", "miles", "final_rating"),
    [
        ("ferrari", 25, 66, 53),
        ("mclaren", 25, 66, 52),
        ("ford", 25, 96, 50),
        ("jordan", 20, 134, 49),
        ("bar", 20, 78, 48),
        ("arrows", 20, 120, 46),
    ],
)
def test_braking_range_and_rating(name, braking, miles, final_rating):
    figures = edited(name).performance
    assert figures.safe_braking_mph == braking
    assert figures.range_miles == pytest.approx(miles, abs=0.5)
    assert round(figures.base_rating / 5) + 4 == final_rating


def test_the_ferrari_line_by_line():
    car = edited("ferrari", {"unlisted": {}})
    worked = {  # words that pick out the lines: cost, weight, spaces
        ("body",): (120_000, 200, 0),
        ("engine",): (189_540, 375, 7),
        ("tank",): (1250, 275, 2),
        ("tyres",): (3200, 400, 0),
        ("brakes", "shocks"): (9600, 40, 0),
        ("extinguisher",): (900, 75, 1),
        ("driver",): (2500, 163, 2),
        ("one-space turret",): (1000, 150, 1),
        ("machine gun",): (2000, 215, 0),
        ("armour",): (14_400, 405, 0),
        ("hub guards",): (800, 160, 0),
        ("spoiler", "airdam"): (8000, 90, 0),
    }
    for picks, expected in worked.items():
        lines = [line for line in car.sheet.lines if any(pick in line.item for pick in picks)]
        figures = [(line.cost, line.weight_lb, line.spaces) for line in lines]
        assert tuple(map(sum, zip(*figures, strict=True))) == expected, picks
    sheet = car.sheet
    assert (sheet.cost, sheet.weight_lb, sheet.spaces, sheet.max_spaces) == (353_190, 2548, 13, 14)
    assert car.performance.power_factors == 10_920


def test_the_unlisted_line_is_visible():
    line = edited("mclaren").sheet.lines[-1]
    assert (line.item, line.cost, line.weight_lb) == ("unlisted parts", 1500, 25)


def test_the_look_shows_the_parts():
    ford, bar = edited("ford").spec.look, edited("bar").spec.look
    assert (ford.front_wheels, ford.rear_wheels, ford.compact_front) == (4, 2, True)
    assert not any((ford.turret, ford.spoiler, ford.airdam, ford.gunner, ford.compact_rear))
    assert all((bar.turret, bar.gunner, bar.long_wheelbase, bar.spoiler, bar.airdam))
    assert edited("ford", {"livery.body": "#FF8001"}).spec.look.livery.body == (255, 128, 1)
