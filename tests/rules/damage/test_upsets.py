import pytest

from rules.damage.effects import ability, impaired
from rules.damage.upsets import brake_hard, land, lose_control, roll_onto, run_over
from rules.events import Crash
from tests.rules.damage.cars import points, trail, victim

TYRES = [f"tyre.{end}-{side}" for end in ("front", "back") for side in ("left", "right")]


def crash(total, result):
    return Crash(0.0, 0, "crash table 1", (1, 1), {"speed": total - 2}, result)


@pytest.mark.parametrize(
    ("total", "result", "left"),
    [(4, "skid", [10] * 4), (5, "skid", [9] * 4), (8, "skid", [8] * 4), (9, "spin", [9, 8, 7, 6])],
)
def test_skids_and_spins_wear_the_tyres(total, result, left):
    car = victim("ferrari", 1, 2, 3, 4)
    lose_control(car, crash(total, result))
    assert points(car, *TYRES) == left


def test_a_bad_roll_may_start_a_fire():
    for total, die, burning in ((12, 6, False), (13, 3, False), (13, 4, True)):
        lose_control(car := victim("ferrari", die), crash(total, "roll"))
        assert car.condition.burning == burning


def test_a_roll_harms_each_face_and_the_cell_halves():
    assert trail(roll_onto(victim("ferrari", 5), "top")) == "top armour 5"
    assert trail(roll_onto(victim("ferrari", 5), "top", off_road=True)) == "top armour 3"
    bare = victim("ferrari", 6, 3, 1, left={"armour.left": 0})
    assert trail(roll_onto(bare, "left")) == "survival cell -3; fuel tank 3"
    car = victim("ferrari", 6, 6, 1, 2, left=dict.fromkeys(TYRES, 6))
    roll_onto(car, "underbody")
    assert points(car, *TYRES) == [0, 0, 5, 4]
    assert not ability(car.condition).has_controls


def test_a_vault_writes_the_car_off():
    car = victim("ferrari", 1, 1, 1, 2, 2, 2, 4, 4, 4)
    assert lose_control(car, crash(15, "vault")).written_off
    assert points(car, *TYRES, "crew.0", "gear.0") == [7, 4, 10, 10, 2, 3]
    assert trail(land(car, 40)) == "underbody armour 8"
    gentle = victim("ferrari", *[1] * 6, 3, damage=0.25)
    assert not lose_control(gentle, crash(15, "vault")).written_off


@pytest.mark.parametrize(("beyond_mph", "left"), [(20, 10), (25, 8), (30, 6), (35, 3)])
def test_hard_braking_wears_the_tyres(beyond_mph, left):
    brake_hard(car := victim("ferrari", 4, 4, 4, 4), beyond_mph)
    assert points(car, *TYRES) == [left] * 4


def test_slicks_take_double_from_debris():
    slicks, radials = victim("ferrari", 3, 4, 5, 6), victim("safety", 3, 4, 5, 6)
    assert run_over(slicks, "obstacle").hazards[0].difficulty == 3 - 1
    assert not run_over(radials, "debris").hazards
    assert (points(slicks, *TYRES), points(radials, *TYRES)) == ([10, 8, 6, 4], [8, 7, 6, 5])


def figures(name, *gone, **options):
    car = victim(name, left=dict.fromkeys(gone, 0), **options)
    now = impaired(car.spec, car.condition)
    return now.handling_class, now.fast_handling_class, now.safe_braking_mph


def test_lost_parts_change_the_drive():
    assert figures("ferrari", "wing.airdam") == (7, 8, 25)
    assert figures("ferrari", "wing.airdam", "wing.spoiler") == (7, 7, 25)
    assert figures("ferrari", "tyre.back-left") == (5, 6, 25)


def test_six_wheel_bonuses_go_with_a_compact_tyre():
    winged = {"wings.airdam": True}
    assert figures("ford", changes=winged) == (8, 8, 25)
    assert figures("ford", "tyre.front-left", changes=winged) == (7, 8, 20)


def test_a_hurt_driver():
    wounded, out = victim(left={"crew.0": 2}), victim(left={"crew.0": 1})
    assert ability(wounded.condition).driver_skill == 2
    assert impaired(wounded.spec, wounded.condition).handling_class == 6
    assert ability(wounded.condition).has_controls
    assert not ability(out.condition).has_controls
