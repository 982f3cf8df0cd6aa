import numpy as np
import pytest

from physics.limits import limits_on
from rules.cars.boosts import (
    boost_difficulty,
    boost_mph,
    height_inches,
    jump_inches,
    jump_s,
    landing_difficulty,
    overspeed_change_mph,
)
from rules.cars.charge import miles_per_unit, units_in
from rules.cars.drivetrain import Booster
from rules.cars.performance import braking_difficulty
from rules.damage.strain import end_nitrous, push_plant, trigger_capacitors
from rules.terrain import Surface
from tests.rules.cars.editing import edited
from tests.rules.damage.cars import points, victim


def test_a_plants_charge_and_range():
    kart, pickup = edited("kart"), edited("pickup")
    assert units_in(kart.design.fuel_gal) == 4 * 50
    assert 1 / miles_per_unit(kart.design.engine, 90 / 135) == pytest.approx(200 * 90 / (100 * 135))
    assert (kart.performance.range_miles, round(kart.performance.cruise_range_miles)) == (100, 167)
    assert pickup.performance.range_miles == 150


@pytest.mark.parametrize(
    ("mph", "die", "units", "dp"),
    [(144, 5, 200, 8), (144, 6, 200, 7), (155, 3, 198, 8), (155, 4, 198, 7)],
)
def test_pushing_a_plant_uses_charge_and_may_harm_it(mph, die, units, dp):
    push_plant(car := victim("kart", die), mph, 135)
    assert units_in(car.condition.fuel_gal) == pytest.approx(units)
    assert points(car, "engine") == [dp]


def test_above_top_speed_a_car_pushes_its_plant_or_sheds_speed():
    plant, gas = edited("kart").design, edited("ferrari").design
    assert overspeed_change_mph(plant, 5, throttle=True) == 2.5
    assert overspeed_change_mph(plant, 5, throttle=False) == -5
    assert overspeed_change_mph(gas, 5, throttle=True) == -5


def test_capacitors_cost_a_quarter_of_the_plants_points_in_the_table():
    trigger_capacitors(car := victim("pickup", changes={"engine.extra_cells": 2}))
    assert points(car, "engine") == [12 + 2 * 2 + 1 - 3]


def test_nitrous_oxide_brings_a_critical_on_a_six():
    spared, harmed = victim("safety", 5), victim("safety", 6, 3, 3)
    end_nitrous(spared)
    end_nitrous(harmed)
    assert (spared.condition.criticals, harmed.condition.criticals) == ({}, {"misfire": 0})


def test_a_booster_goes_by_its_share_of_the_cars_weight():
    assert boost_mph(Booster("rocket-booster", 100), 4196) == 22.5
    assert boost_mph(Booster("braking-booster", 100), 5000) == -20
    assert [boost_difficulty(mph) for mph in (-20, 22.5)] == [2, 3]


def test_a_jump_rises_and_falls_a_quarter_inch_a_phase():
    assert jump_inches(Booster("jump-jet", 20), 1000) == 0.25
    assert [jump_inches(Booster("jump-jet", lb), 2500) for lb in (40, 50, 100, 200)] == [
        0,
        0.25,
        0.5,
        1,
    ]
    heights = [height_inches(0.5, phase / 5) for phase in range(6)]
    assert heights == pytest.approx([0, 0.25, 0.5, 0.25, 0, 0])
    assert jump_s(0.5) == pytest.approx(0.8)
    assert [landing_difficulty(feet) for feet in (29, 30, 60)] == [1, 2, 3]


def test_abs_eases_slippery_ground_and_oil_on_ice_is_the_worse():
    plain, fitted = edited("kart"), edited("kart", {"accessories": ["abs"]})
    assert [braking_difficulty(car.design, 2, 4) for car in (plain, fitted)] == [4, 3]
    ground = np.array([Surface.PAVEMENT, Surface.OIL])
    without, with_abs = (limits_on(car.spec, ground).full_brake_mps2 for car in (plain, fitted))
    assert without / with_abs == pytest.approx([1, 0.8])
