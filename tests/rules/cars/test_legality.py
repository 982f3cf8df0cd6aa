import pytest

from tests.rules.cars.editing import COMPACT, QUAD, edited

DRIVER = {"role": "driver"}
PLAIN = {"tyres": "standard"}
ENGINE_SHELL = {"around": "engine", "points": 1}
FEATHERWEIGHT = {"armour": {}, "weapons": [], "engine.cid": 200}


def armed(*weapons, mount="front", **options):
    return {"weapons": [{"type": weapon, "mount": mount, **options} for weapon in weapons]}


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"unlisted.weight_lb": 1195}, "over the maximum, 3,600 lb"),
        (FEATHERWEIGHT, "below the minimum, 1,500 lb"),
        ({"tank.gallons": 46}, "15 spaces and the body has 14"),
        ({"armour.top": 113}, "25% of the maximum weight, 900 lb"),
        ({"extinguisher": None}, "fire extinguisher"),
        ({"tank.gallons": 13}, "F1 requires 65, so it needs 14 gallons"),
        ({"wheels.front": PLAIN}, "must have racing tyres"),
        ({"crew": [{**DRIVER, "kit": "none"}]}, "fireproof suit"),
        ({"crew": []}, "one driver, not 0"),
        ({"crew": [DRIVER, {"role": "passenger"}]}, "no passenger"),
        ({"crew": [{**DRIVER, "computer": "single-weapon"}]}, "computer_mount"),
        ({"accessories": ["abs"]}, "abs is banned"),
        ({"accessories": ["ramplate"]}, "ramplate is banned"),
        ({"engine.mods": ["variable-pitch-turbocharger"]}, "turbocharger is banned"),
        ({"engine.mods": ["fine-tuning"]}, "needs blueprinting"),
        ({"engine.mods": ["blueprinting"] * 2}, "only once"),
        ({"suspension": "heavy"}, "built in"),
        ({"kind": "road"}, "for cars of kind f1"),
        ({"wheels.back": COMPACT}, "set of four"),
        ({"wheels.front.count": 4}, "must have compact tyres"),
        ({"wheels.front": QUAD, "wheels.back": QUAD}, "not eight"),
        ({"wheels.front.brakes": "compact-racing"}, "fit only compact tyres"),
        ({"wheels.front.tread": "compact-slick"}, "take compact racing brakes"),
        ({"wheels.front.hub_guards": 11}, "over 10 points"),
        (armed("light-laser"), "laser battery"),
        (armed("machine-gun", pulse=True), "cannot pulse"),
        (armed("machine-gun", guided=True), "cannot be guided"),
        (armed("rocket-launcher", guided=True), "needs a targeting laser"),
        (armed("machine-gun", link=1), "only weapon on link 1"),
        (armed("autocannon", mount="turret"), "largest turret holds 2"),
        ({**armed(*["medium-rocket"] * 5), "tank.gallons": 15}, "a third of the body holds 4"),
        ({"component_armour": [{"around": "gunner", "points": 5}]}, "does not have"),
        ({"component_armour": [{"around": "driver", "points": 11}]}, "over 20 lb a space"),
        ({"component_armour": [ENGINE_SHELL] * 2}, "one layer"),
    ],
)
def test_each_broken_rule_is_named_alone(changes, named):
    (problem,) = edited("arrows", changes).problems
    assert named in problem


@pytest.mark.parametrize(
    "changes",
    [
        {"unlisted.weight_lb": 1194},
        {"armour.top": 112},
        {"tank.gallons": 14},
        {"tank.gallons": 45},
        {"wheels.front": COMPACT},
        {"wheels.front": QUAD},
        {"wheels.back": QUAD},
        {"wheels.front": COMPACT, "wheels.back": QUAD},
        armed(*["mini-rocket"] * 12),
    ],
)
def test_designs_up_to_a_limit_and_all_five_wheel_layouts_are_legal(changes):
    assert edited("arrows", changes).problems == ()


def test_the_safety_car_is_exempt_only_because_it_is_no_f1_car():
    problems = " ".join(edited("safety", {"kind": "f1"}).problems)
    for named in ("luxury body", "roll cage", "active suspension", "racing tyres", "extinguisher"):
        assert named in problems


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"engine.build": "light"}, "only an F1 body"),
        ({"wheels.front.brakes": "racing"}, "need an F1 body"),
        ({"accessories": ["sunroof"]}, "no figures for it"),
        ({"unlisted.weight_lb": 10_000, "engine": {"cid": 200}}, "too weak"),
    ],
)
def test_a_road_car_obeys_the_general_rules(changes, named):
    assert named in " ".join(edited("safety", changes).problems)
