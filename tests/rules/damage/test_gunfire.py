import pytest

from rules.damage.effects import ability, impaired
from rules.damage.gunfire import WeaponHit, blast, shoot, shoot_tyre
from rules.damage.turn import end_turn, smoulders
from tests.rules.damage.cars import points, trail, used_every_die, victim

LIA = "driver's light impact armour"
GUN = "machine-gun"


def test_gunfire_runs_the_length_of_the_car_with_no_halving():
    car = victim("arrows", *[1] * 8)
    report = shoot(car, "front", WeaponHit(GUN, 51))
    assert trail(report) == (
        f"front armour 25; front light machine gun 2; {LIA} 3; driver 3; fuel tank 4; engine 11; "
        "back light machine gun 2; back armour 1"
    )
    assert report.written_off
    assert points(car, "wing.airdam") == [1]


@pytest.mark.parametrize(("die", "part"), [(2, LIA), (3, "fuel tank"), (6, "engine")])
def test_from_the_side_one_part_is_picked(die, part):
    report = shoot(victim("ferrari", die, 1, 1), "right", WeaponHit(GUN, 17))
    assert trail(report) == f"right armour 15; {part} 2"


def test_the_cockpit_is_open_from_the_top():
    shelled = "underbody armour 10; component armour (driver) 2"
    assert trail(shoot(victim("jordan", 1), "underbody", WeaponHit(GUN, 12))) == shelled
    assert trail(shoot(victim("jordan", 1), "top", WeaponHit(GUN, 17))) == f"top armour 15; {LIA} 2"
    assert (
        trail(shoot(victim(), "top", WeaponHit(GUN, 12))) == "top armour 10; turret machine gun 2"
    )


@pytest.mark.parametrize(
    ("material", "weapon", "dice", "took", "left"),
    [
        ("plastic", "laser", (2, 2), 4, 8),
        ("laser-reflective", "laser", (2, 2), 4, 10),
        ("laser-reflective", GUN, (2, 2), 4, 8),
        ("metal", GUN, (5, 6), 11, 11),
        ("metal", "rocket-launcher", (5, 6), 11, 10),
        ("metal", "autocannon", (5, 4, 4), 12, 11),
        ("rubber", GUN, (2,), 2, 2),
        ("rubber", GUN, (3,), 2, 0),
        ("laser-reflective-rubber", "laser", (4,), 4, 2),
        ("laser-reflective-rubber", "laser", (5,), 4, 0),
    ],
)
def test_each_armour_under_fire(material, weapon, dice, took, left):
    car = victim("ferrari", 1, changes={"armour": {"material": material, "left": 12}})
    step = shoot(car, "left", WeaponHit(weapon, sum(dice), dice)).steps[0]
    assert (step.took, step.left) == (took, left)


def test_hazards_and_debris_follow_the_damage():
    reports = [shoot(victim("safety"), "left", WeaponHit(GUN, n)) for n in (5, 6, 10, 20)]
    assert [report.hazards[0].difficulty for report in reports] == [1, 2, 3, 3]
    assert [[shed.kind for shed in r.shed] for r in reports] == [[], [], ["debris"], ["obstacle"]]


def test_hub_guards_and_a_tyre_shot_away():
    guarded = shoot_tyre(victim("ferrari", 4), "tyre.back-left", "left", WeaponHit(GUN, 12))
    assert trail(guarded) == "back left hub guard 10; back left tyre 2"
    car = victim("ferrari", 5)
    report = shoot_tyre(car, "tyre.back-left", "left", WeaponHit(GUN, 12))
    assert (report.passed, report.shed[0].kind, report.hazards[0].difficulty) == (2, "wheel", 6)
    assert impaired(car.spec, car.condition).handling_class == 7 - 3


def test_only_from_an_end_does_a_shot_reach_the_next_tyre():
    for face, left in (("front", [0, 5]), ("left", [0, 7])):
        car = victim("ford", 6)
        assert (
            shoot_tyre(car, "tyre.front-left", face, WeaponHit(GUN, 9)).hazards[0].difficulty == 2
        )
        assert points(car, "tyre.front-left", "tyre.front-left.2") == left


def engine_hit(*dice, **rules):
    car = victim("ferrari", *dice, left={"armour.back": 0}, **rules)
    shoot(car, "back", WeaponHit(GUN, 1))
    return car


def test_engine_criticals():
    assert impaired((car := engine_hit(3, 3)).spec, car.condition).acceleration_mph == 30
    assert engine_hit(5, 6).condition.burning
    assert str(engine_hit(6, 6).condition.written_off) == "gunfire wrecked the engine"
    failing, cut, dry = engine_hit(4, 4, 6), engine_hit(5, 5, 6), engine_hit(4, 5, 6, 2, 1)
    for car, turns in ((failing, 2), (cut, 2), (dry, 31)):
        for _ in range(turns):
            end_turn(car)
        assert ability(car.condition).has_power
        end_turn(car)
    assert impaired(failing.spec, failing.condition).top_speed_mph == 215 - 30
    assert str(ability(cut.condition).out) == "the fuel line was cut"
    assert str(ability(dry.condition).out) == "the engine seized"


def test_power_loss_is_steady_unless_the_house_rule_is_off():
    for steady, mph in ((True, 5), (False, 10)):
        car = engine_hit(6, 6, steady_power_loss=steady)
        assert ability(car.condition, car.rules).coast_mph == mph


def test_the_tank_may_share_the_engines_compartment():
    hit = WeaponHit(GUN, 16)
    assert "fuel tank" in trail(shoot(victim("ferrari", 3, 1), "left", hit))
    assert LIA in trail(shoot(victim("ferrari", 3, tank_with_engine=True), "left", hit))


def test_a_holed_tank_leaks():
    car = victim("ferrari", 3, 2, 6)
    shoot(car, "left", WeaponHit(GUN, 16))
    while smoulders(car.condition):
        end_turn(car)
    assert car.condition.fuel_gal == 25 - 2.5


@pytest.mark.parametrize(("die", "burning"), [(2, True), (3, False)])
def test_a_hit_engine_may_catch_fire(die, burning):
    car = engine_hit(1, 1, die, 4, *[2] * 9)
    end_turn(car)
    assert car.condition.burning == burning


@pytest.mark.parametrize(
    ("material", "heat"), [("plastic", 1), ("fireproof", 0), ("laser-reflective", 0), ("metal", 0)]
)
def test_lasers_heat_only_plain_armour(material, heat):
    car = victim(changes={"armour.material": material})
    shoot(car, "left", WeaponHit("laser", 3))
    assert car.condition.heat == heat


def test_the_extinguisher_may_cool_a_heated_car():
    for cools, dice, burning in ((True, (3,), False), (False, (1, 1, 4, *[2] * 9), True)):
        car = victim("ferrari", *dice, extinguisher_cools=cools)
        car.condition.heat = 2
        end_turn(car)
        assert car.condition.burning == burning


def alight(*dice, **options):
    car = victim("ferrari", *dice, **options)
    car.condition.burning = True
    return car


def test_the_extinguisher_comes_before_the_damage():
    for car in (alight(3), alight(4, changes={"extinguisher": "improved-racing"})):
        assert (end_turn(car).steps, car.condition.burning) == ([], False)


@pytest.mark.parametrize(
    ("layers", "left"),
    [
        (["fireproof"], [8]),
        (["metal"], [9]),
        (["rubber"], [8]),
        (["metal", "plastic", "rubber"], [9, 9, 8]),
        (["rubber", "plastic"], [9, 8]),
    ],
)
def test_fire_against_each_armour(layers, left):
    outer, *inner = ({"material": material, "left": 9} for material in layers)
    car = alight(4, 2, 1, 1, 1, changes={"armour": outer, "inner_armour": inner})
    end_turn(car)
    assert [layer.left for layer in car.condition.of_kind("armour", "left")] == left
    assert points(car, "engine", "tank", "weapon.0", "tyre.back-left", "crew.0") == [11, 3, 2, 9, 3]
    assert used_every_die(car)


def test_a_suit_holds_for_thirty_turns():
    for turn, left in ((30, 3), (39, 3), (40, 2)):
        car = alight(4, 2, 1, 1, 1)
        car.condition.burnt_turns = turn - 1
        end_turn(car)
        assert points(car, "crew.0") == [left]


def test_an_explosion_and_what_component_armour_does_about_it():
    shelled = {"component_armour": [{"around": "engine-and-tank", "points": 5}]}
    assert not end_turn(alight(4, changes=shelled)).exploded
    car = alight(4, 1, changes=shelled, armour_by_compartment=True)
    assert end_turn(car).exploded
    assert car.condition.crew[0].dead
    assert str(ability(car.condition).out) == "the burning car exploded"
    assert trail(blast(victim("ferrari", 4), "left")) == "left armour 4"
