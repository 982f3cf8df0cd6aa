from pathlib import Path

import msgspec
import pytest
from msgspec.structs import asdict, replace

from rules.cars.car import build, refusals
from rules.cars.catalogue import shipped_designs
from rules.cars.computers import computer_bonus
from rules.cars.tyres import tyre
from rules.house import DEFAULT, TABLETOP, HouseRules, RuleSet, load_rules
from rules.terrain import Tyres
from store.errors import FileError
from tests.rules.cars.editing import edited

GUN = {"type": "machine-gun", "mount": "front"}
SMALL = {"engine.cid": 250, "tank.gallons": 15}
STRIPPED = {
    "weapons": [],
    "armour": {},
    "engine.cid": 450,
    "tank.gallons": 50,
    "wheels.front.count": 2,
    "wheels.front.hub_guards": 0,
    "wheels.back": {"tyres": "standard", "tread": "compact-slick", "count": 4},
}
SHARED = {"component_armour": [{"around": "engine-and-tank", "points": 1}]}


def test_the_named_rules_and_a_version_1_file(tmp_path):
    tabletop = load_rules("TableTop")
    assert (tabletop.damage, tabletop.wear, tabletop.aids) == (1, 1, False)
    expected = replace(DEFAULT, damage=0.5, wear=2, aids=False, bulky_engines=True)
    assert load_rules(Path(__file__).with_name("house-1.toml")) == expected
    (path := tmp_path / "r.toml").write_text('Version = 1\n"One third rule" = false', "utf-8-sig")
    assert load_rules(str(path)) == replace(DEFAULT, one_third_rule=False)


def test_a_version_2_file_may_do_without_spare_cars_and_dodging():
    kept = load_rules(Path(__file__).with_name("house-2.toml"))
    assert kept == replace(DEFAULT, spare_cars=False, dodging=False) != DEFAULT
    assert not (load_rules("tabletop").spare_cars or load_rules("tabletop").dodging)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("version = 3", "rules format 3 is newer"),
        ("damage = 1", "version"),
        ("version = 1\ndamage = nan", "damage: must be a number from 0 to 10"),
        ("version = 1\nwear = -1", "wear: must be a number"),
        ("version = 1\ndamge = 1", "did you mean damage"),
        ("version = 1\naids = 'yes'", "true or false"),
        ("version = ", "not valid TOML"),
    ],
)
def test_a_faulty_rules_file_says_why(tmp_path, text, named):
    (path := tmp_path / "r.toml").write_text(text)
    with pytest.raises(FileError, match=named):
        load_rules(path)


def test_each_set_goes_by_either_of_its_names():
    assert load_rules("Standard") == load_rules("default") == load_rules() == DEFAULT
    assert load_rules("as-printed") == load_rules("tabletop") == TABLETOP
    assert DEFAULT.lapchart_balance and DEFAULT.derby_balance


def test_rules_that_were_stored_keep_what_they_meant():
    stored = msgspec.convert({"version": 1}, HouseRules)
    assert {key for key, value in asdict(stored).items() if value is True} == {
        *("push", "worse_ground", "steady_power_loss", "extinguisher_cools", "one_third_rule"),
        *("smart_links_lose_computer", "mpg_floor", "career_limits", "lapchart_levels"),
        *("deathrace_leeway", "derby_collisions"),
    }
    assert (stored.damage, stored.wear, stored.round_wear) == (1, 1, "capped")


def test_every_shipped_car_is_legal_under_both_sets():
    assert [design.name for _, design in shipped_designs() if refusals(design)] == []
    repainted = edited("jordan", {"name": "Mine", "armour.front": 16}).design
    assert not refusals(repainted)


@pytest.mark.parametrize(("engine", "refused"), [("extra-light", True), ("standard", False)])
def test_as_printed_a_racing_engine_has_no_range_at_250_mph(engine, refused):
    design = edited("ford", {**STRIPPED, "engine.build": engine}).design
    usual, printed = build(design).performance, build(design, rules=TABLETOP).performance
    assert usual.top_speed_mph >= 250 and usual.range_miles >= 65
    assert printed.range_miles == (0 if refused else usual.range_miles)
    assert ("no range" in str(refusals(design).get(RuleSet.TABLETOP))) == refused


def test_a_mistyped_name_gets_the_near_match():
    with pytest.raises(FileError, match="did you mean tabletop"):
        load_rules("tabeltop")


@pytest.mark.parametrize(
    ("name", "changes", "rule", "named"),
    [
        ("jordan", {}, "bulky_engines", "15 spaces and the body has 14"),
        ("jordan", {"tank.gallons": 34}, "round_lost_spaces_up", "13 as printed, though Standard"),
        ("ferrari", SHARED, "armour_by_compartment", "round engine and tank"),
        ("arrows", {**SMALL, "weapons": [GUN] * 5}, "one_third_rule", "a third of the body"),
    ],
)
def test_house_rules_change_what_is_legal(name, changes, rule, named):
    design = edited(name, changes).design
    assert not build(design, rules=replace(DEFAULT, **{rule: False})).problems
    (problem,) = build(design, rules=replace(DEFAULT, **{rule: True})).problems
    assert named in problem


@pytest.mark.parametrize(
    ("axle", "compound", "figures"),
    [
        ({"tread": "slick"}, Tyres.SOFT, (800, 100, 10)),
        ({"tread": "slick"}, Tyres.SOFTER, (800, 100, 9)),
        ({"tread": "compact-slick"}, Tyres.HARD, (600, 50, 7)),
        ({"tread": "slick", "steelbelted": True, "fireproof": True}, Tyres.HARD, (2400, 150, 13)),
        ({"tread": "radial", "steelbelted": True}, Tyres.PLAIN, (750, 90, 11)),
        ({"tread": "off-road", "steelbelted": True}, Tyres.PLAIN, (360, 80, 12)),
    ],
)
def test_the_order_of_tyre_modifications(axle, compound, figures):
    design = edited("ferrari", {"wheels.back": {"tyres": "puncture-resistant", **axle}}).design
    made = tyre(design.wheels.back, compound)
    assert (made.cost, made.weight_lb, made.dp) == pytest.approx(figures)


def test_armour_layers():
    def layered(*materials):
        return edited("ferrari", {"inner_armour": [{"material": m, "top": 2} for m in materials]})

    sheet = layered("rubber").sheet
    assert (sheet.cost, sheet.weight_lb) == (355_190 + 160, 2548 + 9)
    assert not layered("rubber").problems
    assert layered("metal").problems == ("metal armour must be the outermost layer",)
    assert layered("plastic").problems == ("a car may have only one layer of plastic armour",)


def test_the_extinguisher_is_armoured_with_the_engine():
    assert edited("ferrari", SHARED).sheet.weight_lb == 2548 + 2 * (7 + 1 + 2)


def test_a_link_to_the_turret_is_a_smart_link():
    weapons = [{**GUN, "link": 1}, {**GUN, "link": 1, "mount": "turret"}]
    lines = edited("ferrari", {"weapons": weapons}).sheet.lines
    assert [line.cost for line in lines if line.item == "smart link 1"] == [500]


def test_a_smart_link_loses_a_single_weapon_computer():
    design = edited("ferrari", {"weapons": [GUN, {**GUN, "mount": "turret"}]}).design
    driver, both = design.crew[0], design.weapons
    fired = (both[:1], both[1:], both)
    assert [computer_bonus(driver, weapons, DEFAULT) for weapons in fired] == [0, 2, 0]
    assert computer_bonus(driver, both, replace(DEFAULT, smart_links_lose_computer=False)) == 2
    assert computer_bonus(replace(driver, computer="targeting"), both, DEFAULT) == 1


@pytest.mark.parametrize("aids", [True, False])
def test_rules_stored_before_the_gauge_and_the_slipstream_have_them_with_their_aids(aids):
    stored = msgspec.convert({"version": 1, "damage": 0.6, "aids": aids}, HouseRules)
    assert (stored.push, stored.push_gauge, stored.slipstream) == (True, aids, aids)
