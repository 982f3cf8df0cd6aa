"""The expected steps are worked out by hand from the F1 supplement's ram sequence."""

import pytest

from rules.damage.effects import ability, impaired
from rules.damage.rams import Ram, collide, damage_modifier, ram, ram_dice, roll_ram
from tests.rules.cars.editing import QUAD
from tests.rules.damage.cars import points, trail, used_every_die, victim
from tests.rules.dice import scripted

SEAT, LIA = "driver's safety seat", "driver's light impact armour"
# fmt: off
ENDS = [
    ("ferrari", "front", 100, (1, 5, 1, 4, 4),
     f"front armour 20; front left tyre 10; survival cell -35; {SEAT} -17; {LIA} -9; {LIA} 3; "
     "driver 3; fuel tank 3"),
    ("ferrari", "back", 80, (4, 4, 1, 1),
     "back armour 20; back left tyre 10; back right tyre 10; engine 12; survival cell -14; "
     f"fuel tank 4; {SEAT} -5; {LIA} -2; {LIA} 3"),
    ("jordan", "front", 58, (6, 6),
     "front armour 15; front rocket launcher 2; front targeting laser 1; survival cell -20; "
     f"component armour (driver) 10; {SEAT} -5; {LIA} -2; {LIA} 3"),
    ("bar", "front", 200, (5, 5, 1, 6, 6, 6, 6),
     f"front armour 26; survival cell -87; {SEAT} -43; {LIA} -22; {LIA} 3; driver 3; "
     "gunner's light impact armour -8; gunner's light impact armour 3; gunner 3; fuel tank 2"),
    ("ford", "front", 58, (5, 1, 1, 1),
     "front armour 35; front right tyre 7; inner front left tyre 7; inner front right tyre 7; "
     "front micromissile launcher 1; front micromissile launcher 1"),
    ("ford", "back", 170, (6, 6, 1, 1, 1, 1, 6, 6),
     "back armour 22; back micromissile launcher 2; back targeting laser 1; engine 13; "
     f"survival cell -66; fuel tank 4; {SEAT} -31; {LIA} -15; {LIA} 3; driver 3; "
     "front micromissile launcher 2; front micromissile launcher 2; front targeting laser 1; "
     "inner front left tyre 3; inner front right tyre 2"),
]
SIDES = [
    ("ferrari", 70, (2, 6, 1, 1, 1, 1),
     f"near armour 15; front near tyre 10; engine 12; survival cell -16; {SEAT} -4; {LIA} -2; "
     f"{LIA} 3; fuel tank 4; front far tyre 2; back far tyre 2"),
    ("mclaren", 24, (5, 5, 1, 1, 1),
     f"near armour 15; engine 3; laser battery 1; survival cell -2; {SEAT} -1; {LIA} -0; {LIA} 1; "
     "fuel tank 1"),
    ("ford", 31, (1, 1, 1),
     "near armour 20; front near tyre 4; inner front near tyre 4; back near tyre 3"),
    ("ford", 43, (1, 4, 4),
     "near armour 20; front near tyre 7; inner front near tyre 7; back near tyre 9"),
]
# fmt: on


@pytest.mark.parametrize(("name", "side", "damage", "dice", "steps"), ENDS)
def test_a_ram_from_either_end(name, side, damage, dice, steps):
    car = victim(name, *dice)
    assert trail(ram(car, side, damage)) == steps
    assert used_every_die(car)


@pytest.mark.parametrize(("near", "far"), [("left", "right"), ("right", "left")])
@pytest.mark.parametrize(("name", "damage", "dice", "steps"), SIDES)
def test_a_ram_from_either_side(name, damage, dice, steps, near, far):
    car = victim(name, *dice)
    assert trail(ram(car, near, damage)) == steps.replace("near", near).replace("far", far)
    assert used_every_die(car)


def test_four_wheels_at_the_back_are_met_from_the_tail():
    car = victim("ferrari", 1, 1, 1, 6, changes={"wheels.back": QUAD})
    expected = "back armour 20; back left tyre 7; back right tyre 7; inner back left tyre 5"
    assert trail(ram(car, "back", 39)) == expected


def test_ram_dice_and_damage_modifiers():
    speeds = (5, 10, 15, 20, 30, 35, 50, 100, 300)
    dice = [(1, -4), (1, -2), (1, -1), (1, 0), (1, 0), (2, 0), (5, 0), (15, 0), (55, 0)]
    assert [ram_dice(mph) for mph in speeds] == dice
    weights = (2000, 2001, 4000, 8000, 8001, 12001)
    assert [damage_modifier(lb) for lb in weights] == pytest.approx([1 / 3, 2 / 3, 2 / 3, 1, 2, 3])


def test_cars_that_only_rub_throw_no_dice():
    assert roll_ram(scripted(), 9, sideswipe=True).total == 0
    assert roll_ram(scripted(6), 10, sideswipe=True).total == 4


def test_the_other_cars_weight_counts_and_a_tyre_wall_halves():
    rolled = Ram(40, (6, 5, 5), 0)
    assert trail(collide(victim(), "left", rolled, 1900)) == "left armour 5"
    assert trail(collide(victim(), "left", rolled, wall="concrete")) == "left armour 11"
    assert trail(collide(victim(), "left", rolled, wall="tyres")) == "tyre wall -5; left armour 6"


@pytest.mark.parametrize(
    ("damage", "dice", "loss", "airdam"),
    [
        (10, (), 0, 1),
        (11, (5, 4), 1, 1),
        (14, (4, 5), 0, 0),
        (15, (4, 3), 1, 1),
        (20, (1, 1), 1, 0),
    ],
)
def test_suspension_and_wings(damage, dice, loss, airdam):
    car = victim("ferrari", *dice)
    report = ram(car, "front", damage)
    assert (car.condition.suspension_loss, *points(car, "wing.airdam")) == (loss, airdam)
    assert ("wing" in [shed.kind for shed in report.shed]) == (not airdam)
    assert impaired(car.spec, car.condition).handling_class == 7 - loss
    assert used_every_die(car)


def test_confetti_at_a_fiftieth_of_the_weight():
    assert not ram(victim("ferrari", *[1] * 9), "front", 50).written_off
    assert ram(victim("ferrari", *[1] * 9), "front", 51).written_off.code == "out.smashed"


def test_damage_to_the_far_armour_writes_the_car_off():
    gone = ("armour.left", "engine", "tank", "gear.0", "tyre.front-left", "tyre.back-left")
    left = dict.fromkeys((*gone, "tyre.front-right", "tyre.back-right"), 0)
    assert not ram(victim("ferrari", 6, 6, left=left), "left", 12).written_off
    report = ram(victim("ferrari", 6, 6, left=left), "left", 16)
    assert trail(report).endswith("driver 3; right armour 1")
    assert str(report.written_off) == "a collision went through the car from left to right"


@pytest.mark.parametrize(("dice", "dead"), [((4, 4), False), ((4, 3), True)])
def test_survival_needs_five_less_the_points_below_zero(dice, dead):
    car = victim("ferrari", 1, 5, 1, *dice)
    ram(car, "front", 100)
    assert (car.condition.crew[0].below_zero, car.condition.crew[0].dead) == (3, dead)


def test_two_lost_wheels_end_the_drive():
    car = victim("ferrari", 5, 6)
    report = ram(car, "left", 15)
    assert report.crashes
    assert [shed.part for shed in report.shed[:2]] == ["tyre.front-left", "tyre.back-left"]
    assert (ability(car.condition).has_controls, ability(car.condition).coast_mph) == (False, 30)


def test_metal_is_tripled_and_rubber_takes_half_in_collisions():
    layers = {
        "armour": {"material": "metal", "left": 2},
        "inner_armour": [{"material": "rubber", "left": 4}, {"left": 5}],
    }
    car = victim(changes=layers)
    report = collide(car, "left", Ram(45, (6, 4, 3, 3), 0), 5000)
    assert [step.took for step in report.steps] == [6, 8, 2]
    assert points(car, "armour.left", "armour.left.2", "armour.left.3") == [1, 0, 3]
