import pytest

from rules.combat.aim import Aim
from rules.combat.arcs import Bearing
from rules.combat.to_hit import spot
from rules.damage.dropped import set_off, spike
from rules.damage.effects import ability, impaired
from rules.damage.gunfire import WeaponHit, shoot, shoot_pod, shoot_tyre
from rules.damage.pods import eject
from rules.damage.rams import Ram, collide, leads_with_ramplate, ram
from rules.damage.turn import end_turn
from rules.damage.upsets import brake_hard, roll_onto, touch_down
from rules.phrases import verbatim
from tests.rules.cars.test_duellists import BARE, GAS, ROCKETS, weapon
from tests.rules.damage.cars import points, trail, used_every_die, victim

CAUSE = verbatim("a mine")
ONE_DIE = (1, 0)


def luxury(*dice, changes=None, weapons=(), **others):
    """It has 10 points of front armour and no other, a large plant and solid tyres."""
    return victim(
        "bodyguard", *dice, changes={**BARE, "weapons": list(weapons), **(changes or {})}, **others
    )


def hit(damage):
    return WeaponHit("machine-gun", damage)


def news(report):
    return [str(each) for each in report.news]


def aimed(car, aim, face="back"):
    return spot(car.design, car.condition, Bearing("front", face, None, 30, 0, 60, 60, False), aim)


@pytest.mark.parametrize(
    ("order", "face", "way"),
    [
        ("engine-crew-cargo", "front", "front armour 10; power plant 3"),
        ("crew-cargo-engine", "back", "power plant 10; laser battery 1; driver 2"),
        ("cargo-engine-crew", "front", "front armour 10; laser battery 1; power plant 2"),
    ],
)
def test_an_end_shot_meets_the_compartments_in_the_designs_order(order, face, way):
    car = luxury(changes={"compartments": order, "accessories": ["laser-battery"]})
    assert trail(shoot(car, face, hit(13))) == way


@pytest.mark.parametrize(
    ("in_cargo", "with_engine", "dice"),
    [(False, False, (5,)), (False, True, (1, 1)), (True, True, (5,))],
)
def test_a_side_shot_picks_one_compartment_and_a_tank_is_cargo(in_cargo, with_engine, dice):
    changes = {**GAS, "body": "station-wagon", "tank.in_cargo": in_cargo}
    car = luxury(*dice, 1, changes=changes, tank_with_engine=with_engine)
    assert trail(shoot(car, "left", hit(1))) == "fuel tank 1"
    assert used_every_die(car)


def test_a_corner_weapon_is_hit_from_both_its_faces_and_a_magazine_adds_a_point():
    for face in ("back", "left"):
        car = luxury(weapons=[weapon("smokescreen", "back-left", magazines=[{}])])
        assert trail(shoot(car, face, hit(5))) == "back left smokescreen 5"


def test_a_ram_on_a_duelling_car_spares_the_wheels_and_the_suspension():
    assert trail(ram(car := luxury(), "front", 15)) == "front armour 10; power plant 5"
    assert (car.condition.suspension_loss, ability(car.condition).out) == (0, None)
    assert trail(ram(luxury(), "left", 3)) == "power plant 2; driver 1"


def test_a_ramplate_deals_double_takes_half_and_goes_with_the_armour():
    rhino, rolled = victim("rhino"), Ram(50, (4, 4, 4, 4, 4), 0)
    assert [leads_with_ramplate(rhino, side) for side in ("front", "back")] == [True, False]
    assert trail(collide(rhino, "front", rolled, 5925)) == "ramplate -10; front armour 10"
    assert (
        trail(collide(victim("bodyguard"), "back", rolled, 4196, by_ramplate=True))
        == "back armour 40"
    )
    assert "ramplate destroyed" in news(shoot(rhino, "front", hit(75)))
    assert not leads_with_ramplate(rhino, "front")


def test_a_roll_cage_halves_rams_and_keeps_rolls_out():
    cage = {"accessories": ["roll-cage"]}
    assert (
        trail(ram(luxury(changes=cage), "front", 15))
        == "front armour 10; roll cage -2; power plant 3"
    )
    assert trail(roll_onto(luxury(6, changes=cage), "top")) == "roll cage -6"
    assert trail(shoot(luxury(changes=cage), "front", hit(15))) == "front armour 10; power plant 5"


def test_sloping_makes_the_body_harder_to_hit():
    assert aimed(victim("pickup"), Aim.BODY, "left").modifiers == {"sloped armour": -1}
    assert aimed(victim("pickup"), Aim.TYRES, "left").modifiers == {"tyre": -3}


def test_a_plasticore_is_stripped_by_four_points_for_all_to_see():
    car = victim("pickup")
    assert news(shoot_tyre(car, "tyre.front-left", "left", hit(3))) == []
    assert impaired(car.spec, car.condition).handling_class == 2
    told = news(shoot_tyre(car, "tyre.front-left", "left", hit(1)))
    assert told == ["front left tyre stripped to its plastic core"]
    assert impaired(car.spec, car.condition).handling_class == 1


@pytest.mark.parametrize(("face", "inner"), [("left", 9), ("back", 12)])
def test_only_from_the_side_does_a_shot_reach_the_inner_tyre_of_a_pair(face, inner):
    pairs = {"tyres": "solid", "count": 4, "side_by_side": True, "wheelguards": 5}
    car = luxury(4, changes={"wheels.back": pairs})
    shoot_tyre(car, "tyre.back-left", face, hit(20))
    assert points(car, "guard.back-left", "tyre.back-left", "tyre.back-left.2") == [0, 0, inner]
    assert "guard.back-left.2" not in car.condition.parts


def test_a_wheelguard_takes_a_hit_on_one_to_four():
    ways = [
        trail(shoot_tyre(victim("rhino", die), "tyre.back-left", "left", hit(2))) for die in (4, 5)
    ]
    assert ways == ["back left wheelguard 2", "back left tyre 2"]


def test_a_fake_guard_passes_for_real_until_it_is_shot_off():
    fake = {"wheels.back.fake_wheelguards": True}
    missed, real = (
        shoot_tyre(car, "tyre.back-left", "left", hit(2))
        for car in (luxury(5, changes=fake), victim("rhino", 5))
    )
    assert (missed.rolls, missed.news) == (real.rolls, [])
    report = shoot_tyre(car := luxury(4, changes=fake), "tyre.back-left", "left", hit(2))
    assert news(report) == ["back left wheelguard shot off: it was a fake"]
    assert points(car, "guard.back-left", "tyre.back-left") == [0, 10]


def test_a_platforms_laser_dies_with_it():
    car = luxury(weapons=[weapon(each, "platform") for each in ("heavy-rocket", "targeting-laser")])
    where = aimed(car, Aim.TOP)
    assert (where.pod, where.modifiers) == ("platform", {"pod": -2})
    shoot_pod(car, where.pod, hit(1))
    assert points(car, "platform", "weapon.0", "weapon.1") == [0, 0, 0]
    assert aimed(car, Aim.TOP).aim is Aim.BODY


def test_a_pod_is_hit_crushed_and_drags_until_it_is_ejected():
    car = luxury(weapons=ROCKETS, changes={"pod_ejectors": True, "armour.left": 10})
    assert aimed(car, Aim.TOP, "right").pod == "right-pod"
    ram(car, "left", 1)
    assert points(car, "weapon.0", "weapon.1") == [0, 1]
    # 360 x 2000 / (2000 + 3550) is 129.7, and nine tenths of that is 116.8.
    assert impaired(car.spec, car.condition).top_speed_mph == 115
    assert len(eject(car.design, car.condition).shed) == 2
    assert (points(car, "weapon.1"), impaired(car.spec, car.condition).top_speed_mph) == (
        [0],
        127.5,
    )
    fixed = luxury(weapons=ROCKETS)
    assert eject(fixed.design, fixed.condition).shed == []


def test_a_discharger_stops_nothing_and_is_lost_with_its_face():
    car = luxury(weapons=[weapon("smoke-discharger")])
    shoot(car, "front", hit(9))
    assert points(car, "weapon.0") == [1]
    assert trail(shoot(car, "front", hit(2))) == "front armour 1; power plant 1"
    assert points(car, "weapon.0") == [0]


@pytest.mark.parametrize(
    ("changes", "explodes"),
    [
        ({}, False),
        ({"weapons": [weapon("oil-jet")]}, False),
        ({"weapons": [weapon("flaming-oil-jet")]}, True),
        ({"boosters": [{"type": "jump-jet", "weight_lb": 200}]}, True),
        (
            {
                "weapons": [weapon("flaming-oil-jet")],
                "component_armour": [{"around": "front-weapons", "points": 5}],
            },
            False,
        ),
    ],
)
def test_an_electric_car_explodes_only_for_a_volatile_part_with_no_armour_round_it(
    changes, explodes
):
    car = luxury(1, changes=changes)
    car.condition.burning = True
    assert end_turn(car).exploded is explodes


def test_a_hit_may_light_a_flaming_oil_jet():
    for jet, chance in (("oil-jet", 0), ("flaming-oil-jet", 2)):
        shoot(car := luxury(weapons=[weapon(jet, "back")]), "back", hit(1))
        assert car.condition.spark == chance


@pytest.mark.parametrize("fire_modifier", [0, 3])
def test_mines_and_flames_are_gunfire_to_rubber(fire_modifier):
    car = luxury(3, 4, changes={"armour": {"material": "rubber", "underbody": 20}})
    report = set_off(car, CAUSE, {"underbody": ONE_DIE}, ONE_DIE, ["back-left"], fire_modifier)
    assert points(car, "armour.underbody", "tyre.back-left", "tyre.back-right") == [5, 8, 12]
    assert (report.dealt, report.hazards[0].difficulty, car.condition.heat) == (7, 2, fire_modifier)


def test_fireproof_armour_keeps_a_flames_heat_out():
    car = luxury(3, changes={"armour": {"material": "fireproof", "underbody": 20}})
    set_off(car, CAUSE, {"underbody": ONE_DIE}, ONE_DIE, [], 3)
    assert (points(car, "armour.underbody"), car.condition.heat) == ([17], 0)


@pytest.mark.parametrize(
    ("name", "lost"), [("rhino", 4), ("bodyguard", 2), ("pickup", 2), ("ferrari", 8)]
)
def test_spikes_do_half_to_solids_and_plasticores_and_double_to_slicks(name, lost):
    assert spike(victim(name, 4), CAUSE, ONE_DIE, ["front-left"]).lost == lost


def test_braking_with_abs_harms_no_tyre():
    assert [brake_hard(luxury(changes={"accessories": a}), 25).lost for a in ([], ["abs"])] == [
        8,
        0,
    ]


def test_a_jumps_landing_harms_each_tyre_but_a_solid_on_one_to_three():
    assert trail(touch_down(victim("rhino", 3, 4, 6, 1))) == "front left tyre 1; back right tyre 1"
    assert touch_down(victim("bodyguard")).steps == []
