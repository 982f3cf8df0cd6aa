import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.cars.catalogue import shipped_specs
from rules.cars.spec import CarSpec
from rules.damage.blow import Victim
from rules.damage.condition import OPPOSITE, Condition
from rules.damage.effects import ability, impaired
from rules.damage.fresh import fresh
from rules.damage.gunfire import WeaponHit, shoot, shoot_tyre
from rules.damage.rams import Ram, collide, ram
from rules.damage.turn import end_turn
from rules.damage.upsets import land, roll_onto, run_over
from rules.dice import Dice
from rules.house import TABLETOP
from tests.rules.cars.editing import QUAD, edited
from tests.rules.damage.cars import points, victim

ODD = {
    "armour": {"material": "metal", "front": 2, "left": 2, "right": 2},
    "inner_armour": [{"material": "laser-reflective-rubber", "back": 9, "left": 7, "right": 7}],
    "wheels.back": QUAD,
    "wheels.hub_guard_material": "metal",
    "weapons": [
        {"type": "vulcan", "mount": mount, "unarmoured": outside}
        for mount in ("left", "right")
        for outside in (False, True)
    ],
    "component_armour": [
        {"around": around, "points": 2, "material": material}
        for around, material in [
            ("left-weapons", "rubber"),
            ("right-weapons", "rubber"),
            ("crew", "metal"),
            ("engine-and-tank", "plastic"),
        ]
    ],
}
SPECS = [spec for kind in ("f1", "road", "offroad") for spec in shipped_specs(kind)]
SPECS += [edited("bar", ODD).spec] * 4
specs, seeds = st.sampled_from(SPECS), st.integers(0, 9999)
blows = st.lists(st.tuples(st.sampled_from(list(OPPOSITE)[:4]), st.integers(0, 120)), max_size=4)


def new(spec, seed, damage=1.0):
    return Victim(spec, fresh(spec), Dice(seed), replace(TABLETOP, damage=damage))


def ordeal(car, side, damage):
    yield shoot(car, side, WeaponHit("laser", damage // 4, (6, 1)))
    yield collide(car, side, Ram(50, (6,), damage), wall="tyres")
    yield shoot_tyre(car, "tyre.back-left", side, WeaponHit("vulcan", damage // 8))
    yield roll_onto(car, "top")
    yield land(car, damage)
    yield run_over(car, "debris")
    car.condition.burning = damage % 2 == 1
    yield end_turn(car)


@given(specs, seeds, st.sampled_from([0.15, 0.4, 1, 3]), blows)
def test_damage_adds_up_and_no_part_goes_below_zero(spec, seed, multiplier, hits):
    car = new(spec, seed, multiplier)
    for hit in hits:
        for report in ordeal(car, *hit):
            assert report.dealt == sum(s.took + s.halved for s in report.steps) + report.passed
            assert all(min(s.took, s.halved, s.lost) >= 0 for s in report.steps)
            assert all(0 <= part.left <= part.full for part in car.condition.parts.values())
    now = impaired(spec, replace(car.condition, fuel_gal=fresh(spec).fuel_gal))
    assert now.handling_class <= spec.handling_class
    assert 0 < now.top_speed_mph <= spec.top_speed_mph
    assert msgspec.json.decode(msgspec.json.encode(car.condition), type=Condition) == car.condition


@given(specs, seeds, st.lists(st.integers(0, 150), max_size=3))
def test_left_mirrors_right(spec, seed, damages):
    left, right = new(spec, seed), new(spec, seed)
    for damage in damages:
        one, other = ram(left, "left", damage), ram(right, "right", damage)
        swap = {"left": "right", "right": "left", "(left": "(right", "(right": "(left"}
        mirrored = [" ".join(swap.get(w, w) for w in step.part.split()) for step in one.steps]
        assert mirrored == [step.part for step in other.steps]
        assert [(s.took, s.halved) for s in one.steps] == [(s.took, s.halved) for s in other.steps]
        assert ability(left.condition).has_power == ability(right.condition).has_power


@given(specs, seeds, blows)
def test_damage_0_is_none(spec, seed, hits):
    car = new(spec, seed, 0)
    assert not any(report.steps for hit in hits for report in ordeal(car, *hit))
    assert car.condition.parts == fresh(spec).parts
    assert impaired(spec, car.condition) == spec
    assert ability(car.condition).out is None


@pytest.mark.parametrize(("multiplier", "lost"), [(0.1, 2), (0.15, 3), (0.4, 8), (1, 20)])
def test_small_hits_and_fire_are_scaled_without_bias(multiplier, lost):
    shot = victim("safety", damage=multiplier)
    burnt = victim("safety", *[4] * 400, damage=multiplier)
    burnt.condition.burning = True
    for _ in range(20):
        shoot(shot, "left", WeaponHit("machine-gun", 1))
        end_turn(burnt)
    assert points(shot, "armour.left") == points(burnt, "armour.left") == [30 - lost]


def test_a_spec_carries_its_design_through_a_file():
    for spec in SPECS:
        assert {msgspec.json.decode(msgspec.json.encode(spec), type=CarSpec)} == {spec}
