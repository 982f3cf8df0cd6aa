import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.cars.performance import base_rating, mpg_at_top_speed, performance
from rules.terrain import Tyres
from tests.rules.cars.editing import COMPACT, QUAD, edited

UNTUNED = {"engine.mods": []}


@pytest.mark.parametrize(
    ("weight_lb", "mph"),
    [
        (1000, 30),
        (1001, 25),
        (2000, 20),
        (2001, 15),
        (4000, 15),
        (8000, 10),
        (12_000, 5),
        (12_001, 0),
    ],
)
def test_acceleration_follows_power_to_weight(weight_lb, mph):
    four_thousand_power_factors = edited("arrows", UNTUNED).design
    assert performance(four_thousand_power_factors, weight_lb).acceleration_mph == mph


def test_without_enhanced_aerodynamics_acceleration_stops_at_20():
    car = edited("ferrari", {"aerodynamics": "none"})
    assert car.performance.acceleration_mph == 20
    assert car.performance.top_speed_mph == 195  # Built-in streamlining cancels the turret.
    assert (car.sheet.lines[0].cost, car.sheet.max_spaces) == (60_000, 15)


@pytest.mark.parametrize(
    ("tyres", "handling"), [("hard", 7), ("soft", 8), ("softer", 8), ("rain", 7)]
)
def test_the_compound_sets_handling_and_wings_add_one_at_speed(tyres, handling):
    figures = edited("ferrari", tyres=Tyres(tyres)).performance
    assert (figures.handling_class, figures.fast_handling_class) == (handling, handling + 1)


def test_a_car_keeps_the_kind_of_tyre_it_was_built_for():
    assert edited("safety", tyres=Tyres.SOFT).spec == edited("safety").spec
    assert edited("safety").spec.tyres is Tyres.PLAIN
    assert edited("ferrari", tyres=Tyres.PLAIN).spec.tyres is Tyres.HARD


@pytest.mark.parametrize(
    ("changes", "handling"),
    [
        ({}, (7, 7)),
        ({"wings.airdam": True}, (8, 8)),
        ({"wings.spoiler": True}, (7, 8)),
        ({"wheels.front": COMPACT, "wheels.back": QUAD, "wings.spoiler": True}, (8, 8)),
        ({"wheels.front": COMPACT, "wheels.back": QUAD, "wings.airdam": True}, (7, 8)),
    ],
)
def test_a_wing_over_four_wheels_works_at_any_speed(changes, handling):
    figures = edited("ford", changes).performance
    assert (figures.handling_class, figures.fast_handling_class) == handling


def test_four_driven_wheels_trade_acceleration_for_speed():
    figures = performance(edited("arrows", {"wheels.back": QUAD}).design, 2400)
    assert figures.acceleration_mph == 25 - 2.5
    assert figures.top_speed_mph == 212.5  # 167.5 mph and 20% + 7.5%


@pytest.mark.parametrize(
    ("changes", "mph"),
    [
        ({"wheels.back": QUAD}, 25),
        ({"wheels.front": COMPACT}, 20),
        ({"wheels.front": COMPACT, "wheels.back": QUAD}, 20),
        ({"wheels.front": {**QUAD, "brakes": "standard"}}, 15),
        ({"wheels.back.brakes": "standard"}, 10),
        ({"wheels.back.brakes": "hard-heavy-duty"}, 15),
    ],
)
def test_safe_braking_by_layout(changes, mph):
    assert edited("ferrari", changes).performance.safe_braking_mph == mph


def test_the_printed_fuel_and_rating_examples():
    assert mpg_at_top_speed(15, 200) == 3
    assert base_rating(210, 35, 25, 7) == 239


def test_figures_between_rating_rows_take_the_row_below():
    assert base_rating(200, 22.5, 20, 9) == 210
    assert base_rating(200, 5, 10, 3) == 170


@given(st.integers(0, 400))
def test_more_armour_never_makes_a_car_quicker(points):
    light = edited("jordan", {"armour.top": points})
    heavy = edited("jordan", {"armour.top": points + 10})
    assert heavy.sheet.weight_lb == light.sheet.weight_lb + 45
    assert heavy.performance.top_speed_mph <= light.performance.top_speed_mph
    assert heavy.performance.acceleration_mph <= light.performance.acceleration_mph
