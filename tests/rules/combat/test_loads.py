"""What a weapon is loaded with or draws on, and who may fire it."""

import pytest

from rules.cars.charge import units_in
from rules.cars.computers import computer_bonus
from rules.combat.arsenal import Armed, Arsenal
from rules.combat.firing import damage_dice
from rules.damage.fresh import fresh
from rules.house import TABLETOP
from tests.rules.cars.test_duellists import ROCKETS, luxury, weapon
from tests.rules.dice import scripted

DENSE, PLAIN = "high-density", "standard"


def armed(*weapons, changes=None):
    spec = luxury(changes, *weapons).spec
    return Armed(spec.design, fresh(spec), Arsenal.loaded(spec.design), TABLETOP)


def fired(car, count=1, wanted=None, dice=None):
    gun, kinds = car.arsenal.guns[0], []
    gun.wanted = wanted
    for _ in range(count):
        car.spend(0, 1, 0.0, dice)
        kinds.append(gun.last_round)
    return kinds


def test_without_a_switch_one_magazine_empties_before_the_next():
    car = armed(weapon("machine-gun", magazines=[{"rounds": DENSE}]))
    assert (car.shots(), car.kinds_on_offer(0)) == (40, [PLAIN])
    assert fired(car, 21, DENSE) == [PLAIN] * 20 + [DENSE]
    assert damage_dice(car, 0) == (1, {"high-density rounds": 1})


def test_a_switch_on_automatic_takes_its_preset_order_or_a_random_one():
    preset, random = (
        armed(weapon("machine-gun", magazines=[{"rounds": DENSE}], switch=switch))
        for switch in ("preset", "random")
    )
    assert preset.kinds_on_offer(0) == [PLAIN, DENSE]
    assert fired(preset, 1, DENSE) == [DENSE]
    assert fired(preset, 39, dice=scripted()) == [PLAIN] * 20 + [DENSE] * 19
    assert fired(random, 3, dice=scripted(4, 3, 6)) == [DENSE, PLAIN, DENSE]


def test_a_rotary_on_automatic_keeps_the_loading_order_and_skips_spent_chambers():
    car = armed(weapon("machine-gun", rounds=[PLAIN, DENSE], rotary=True))
    assert fired(car, 2, DENSE) == [DENSE, DENSE]
    assert fired(car, 5) == [PLAIN, PLAIN, PLAIN, DENSE, PLAIN]


def test_a_kind_of_round_that_had_run_out_is_on_offer_again_after_a_restock():
    car = armed(weapon("machine-gun", magazines=[{"rounds": DENSE}], switch="preset"))
    fired(car, 20, DENSE)
    assert car.kinds_on_offer(0) == [PLAIN]
    car.restock()
    assert car.kinds_on_offer(0) == [PLAIN, DENSE]


def test_a_gun_crew_leaves_dropped_weapons_alone():
    car = armed(weapon("machine-gun", "back", link=1), weapon("minedropper", "back", link=1))
    assert (car.duties(), car.shots(), car.shots_in(1)) == ({0: [(0,)]}, 20, 10)


def test_a_platform_fires_all_round_and_a_pod_ahead():
    assert armed(weapon("light-rocket", "platform")).covers("back")
    assert [armed(*ROCKETS).covers(arc) for arc in ("front", "left")] == [True, False]


def test_lasers_draw_on_a_battery_and_then_on_the_plant_down_to_its_reserve():
    car = armed(weapon("laser"), changes={"accessories": ["laser-battery"]})
    fired(car, 51)
    assert (car.arsenal.charge, units_in(car.condition.fuel_gal)) == (0, pytest.approx(248))
    fired(car, car.shots())
    assert (car.shots(), units_in(car.condition.fuel_gal)) == (0, pytest.approx(26))


def test_a_cyberlink_is_lost_when_both_weapons_of_a_smart_link_fire():
    crew = [{"role": "driver", "computer": "cyberlink", "computer_mount": "turret"}]
    guns = [weapon("machine-gun", mount, link=1) for mount in ("turret", "front")]
    design = luxury({"crew": crew}, *guns).design
    salvos = design.weapons[:1], design.weapons
    assert [computer_bonus(design.crew[0], salvo, TABLETOP) for salvo in salvos] == [3, 0]
