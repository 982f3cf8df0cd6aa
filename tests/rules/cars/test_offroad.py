"""The off-road cars' balance, judged by a point mass on laps of about 2.5 km."""

import math

import pytest

from rules.cars.catalogue import load_spec, shipped_specs
from rules.terrain import Gear, Surface, Tyres, footing
from rules.units import GRAVITY_MPS2, MPS_PER_MPH
from tests.rules.cars.editing import edited

STEP_M = 2
GRIP_G_PER_CLASS = 0.4


def canyon(ground, straight_m, radius_m, crossing="", crossing_m=0):
    """Straights and right-angle bends as (surface, radius) steps, with up to two crossings."""
    bend = [(ground, radius_m)] * round(radius_m * math.pi / 2 / STEP_M)
    straight = [(ground, math.inf)] * (straight_m // STEP_M)
    crossed = ([(crossing, math.inf)] * (crossing_m // STEP_M) + straight)[: len(straight)]
    sections = round(2500 / STEP_M / len(bend + straight))
    return (crossed + bend) * 2 + (straight + bend) * (sections - 2)


def lap_s(spec, steps):
    under = [footing(Surface[name.upper()], spec.running_gear, spec.tyres) for name, _ in steps]
    grip = GRIP_G_PER_CLASS * GRAVITY_MPS2 * spec.handling_class
    limits = [math.sqrt(grip * f.grip_share * r) for f, (_, r) in zip(under, steps, strict=True)]
    for n in reversed(range(len(steps) - 1)):
        braking = spec.safe_braking_mph * MPS_PER_MPH * under[n].grip_share
        limits[n] = min(limits[n], math.sqrt(limits[n + 1] ** 2 + 2 * braking * STEP_M))
    speed, seconds = 0, []
    for ground, limit in zip(under * 2, limits * 2, strict=True):
        top = spec.top_speed_mph * MPS_PER_MPH * ground.speed_share
        gain = 2 * STEP_M * MPS_PER_MPH * spec.acceleration_mph * ground.grip_share
        loss = 2 * STEP_M * MPS_PER_MPH * ground.loses_mph
        speed = min(limit, math.sqrt(min(speed**2 + gain, max(top**2, speed**2 - loss))))
        seconds.append(STEP_M / speed)
    return sum(seconds[len(steps) :])


LAPS = {
    "pavement": (canyon("pavement", 300, 40), Gear.WHEELED),
    "grass": (canyon("grass", 300, 40), Gear.WHEELED),
    "fords": (canyon("grass", 300, 40, "water", 60), Gear.AMPHIBIOUS),
    "lakes": (canyon("grass", 300, 40, "water", 240), Gear.HOVER),
    "open mud": (canyon("mud", 300, 60), Gear.DUNE_BUGGY),
    "twisting mud": (canyon("mud", 60, 25), Gear.TRACKED),
    "snow and ice": (canyon("snow", 300, 40, "ice", 100), Gear.SNOWMOBILE),
}


@pytest.mark.parametrize("lap", LAPS)
def test_each_car_is_the_best_choice_somewhere(lap):
    steps, gear = LAPS[lap]
    times = {spec.running_gear: lap_s(spec, steps) for spec in shipped_specs("offroad")}
    assert times.pop(gear) < 0.99 * min(times.values())


def test_there_is_one_legal_car_for_each_running_gear():
    specs = shipped_specs("offroad")
    assert sorted(spec.running_gear for spec in specs) == sorted(Gear)
    for spec in specs:
        assert load_spec(spec.name, Tyres.SOFT) == spec
        assert spec.tyres is Tyres.PLAIN
        assert 85 <= spec.top_speed_mph <= 125
        assert {spec.acceleration_mph, spec.safe_braking_mph} <= {15, 20}
        assert spec.handling_class == {Gear.HOVER: 3, Gear.TRACKED: 6}.get(spec.running_gear, 5)


@pytest.mark.parametrize(
    ("name", "changes", "named"),
    [
        ("ermine", {"wheels.front.tyres": "solid"}, "needs a ski"),
        ("mammoth", {"wheels.back.tread": "slick"}, "plain tread at the back"),
        ("whippet", {"wheels.back.tyres": "track"}, "needs tyres at the back"),
        ("dragonfly", {"wheels.front.brakes": "rally"}, "touch the ground"),
        ("dragonfly", {"suspension": "heavy"}, "built in"),
        ("arrows", {"wheels.front.brakes": "rally"}, "for off-road cars"),
        ("arrows", {"running_gear": "dune-buggy"}, "off-road cars only"),
    ],
)
def test_parts_must_suit_the_running_gear(name, changes, named):
    (problem,) = edited(name, changes).problems
    assert named in problem
