import re
import tomllib

import pytest
from msgspec.structs import replace

from race.grid.default_cars import admitted
from rules.cars.car import build
from rules.cars.catalogue import shipped_specs
from rules.cars.design import Armour, Design
from rules.cars.legality_classes import range_cure
from rules.cars.pace import pace_mph
from rules.cars.performance import performance
from rules.cars.reading import read_design
from rules.cars.sheet_power import engine_dp
from rules.cars.sheet_weapons import face_spaces
from rules.cars.writing import design_text
from rules.house import DEFAULT
from rules.typed_toml import convert_table
from store.errors import FileError
from tests.rules.cars.editing import DUELLISTS, QUAD, edited, text_of


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("kart", (2300, 3848, 10, 135, 4)),
        ("bodyguard", (5925, 15_400, 5, 90, 3)),
        ("rhino", (4196, 9521, 5, 90, 3)),
        ("pickup", (5930, 22_101, 10, 132.5, 2)),
    ],
)
def test_a_duellist_is_legal_and_has_its_printed_figures(name, printed, tmp_path):
    car = build(read_design(DUELLISTS / f"{name}.toml"))
    sheet, goes = car.sheet, car.performance
    figures = sheet.weight_lb, sheet.cost, goes.acceleration_mph, goes.top_speed_mph
    assert (*figures, goes.handling_class, car.problems) == (*printed, ())
    (path := tmp_path / "car.toml").write_bytes(design_text(car.design).encode())
    assert read_design(path) == car.design


GAS = {"engine": {"cid": 200}, "tank": {"type": "economy", "gallons": 5}}
BARE = {"weapons": [], "armour": {"front": 10}}
ROCKETS = [{"type": "light-rocket", "mount": f"{side}-pod"} for side in ("left", "right")]


def weapon(type_, mount="front", **options):
    return {"type": type_, "mount": mount, **options}


def luxury(changes=None, *weapons):
    """An all but empty luxury car with a large plant."""
    return edited("bodyguard", {**BARE, "weapons": list(weapons), **(changes or {})})


def added(car, before=None):
    """The cost, weight and spaces beyond the empty luxury car's."""
    now, was = car.sheet, (before or luxury()).sheet
    assert car.problems == ()
    return now.cost - was.cost, now.weight_lb - was.weight_lb, now.spaces - was.spaces


def test_the_rhino_with_explosive_spikes():
    corners = [
        weapon("flaming-oil-jet", "back-left", link=1),
        weapon("spikedropper", "back-right", link=1, rounds=["explosive"]),
    ]
    assert edited("rhino", {"weapons": corners}).sheet.cost == 9821


@pytest.mark.parametrize(
    ("changes", "figures"),
    [
        ({"suspension": "off-road"}, (4000 - 1200, 0, 0)),
        ({"sloped": True}, (20, 0, 0)),
        ({"engine.mods": ["catalysts", "superconductors"]}, (1400, 0, 0)),
        ({"engine.capacitors": 1}, (500, 75, 1)),
        ({"accessories": ["roll-cage"]}, (900, 300, 1)),
        ({"accessories": ["abs"]}, (1000, 0, 0)),
        ({"wheels.back.wheelguards": 10}, (200, 80, 0)),
        ({"wheels.back.fake_wheelguards": True, "wheels.front.fake_hub_guards": True}, (8, 4, 0)),
        ({"boosters": [{"type": "rocket-booster", "weight_lb": 110}]}, (550, 110, 2)),
        ({"boosters": [{"type": "jump-jet", "weight_lb": 50}]}, (375, 50, 1)),
        ({"boosters": [{"type": "jump-jet", "weight_lb": 200}]}, (1500, 200, 2)),
        ({"weapons": [weapon("gas-streamer", "back")]}, (200, 100, 1)),
        ({"weapons": [weapon("machine-gun", magazines=[{}], switch="preset")]}, (2300, 265, 2)),
        ({"weapons": [weapon("machine-gun", "turret", magazines=[{}])]}, (3050, 415, 2)),
        ({"weapons": [weapon("machine-gun", rotary=True)]}, (2000, 210, 1)),
        ({"weapons": [weapon("vulcan", concealed=True)]}, (3200, 550, 2)),
        ({"weapons": [weapon("autocannon", concealed=True)]}, (8000, 750, 4)),
        ({"weapons": [weapon("heavy-rocket", "platform")] * 2}, (500, 300, 0)),
        ({"weapons": ROCKETS, "pod_ejectors": True}, (1150, 200, 0)),
        ({"weapons": [weapon("laser")]}, (8000, 500, 2)),
    ],
)
def test_what_each_part_adds(changes, figures):
    assert added(luxury(changes)) == figures


def test_a_cyberlink_and_nitrous_oxide():
    linked = {"role": "driver", "kit": "none", "computer": "cyberlink", "computer_mount": "front"}
    gun = weapon("machine-gun")
    assert added(luxury({"crew": [linked]}, gun), luxury({}, gun)) == (16_000, 100, 1)
    assert added(luxury({**GAS, "engine.nitrous": 1}), luxury({**GAS, "engine": {"cid": 200}})) == (
        500,
        20,
        1,
    )


def test_extra_cells_go_by_the_plants_figures_in_the_table():
    tuned = {"engine.mods": ["catalysts", "superconductors"], "engine.capacitors": 1}
    car = luxury({**tuned, "engine.extra_cells": 1})
    assert added(car, luxury(tuned)) == (500, 225, 1)
    assert (engine_dp(car.design.engine), car.design.engine.full_charge) == (10 + 1 + 1, 375)


def test_a_ramplate_is_priced_on_all_the_front_armour():
    layers = {"inner_armour": [{"material": "rubber", "front": 5}]}
    assert added(luxury({**layers, "accessories": ["ramplate"]}), luxury(layers)) == (450, 75, 0)


@pytest.mark.parametrize(
    ("streamlined", "sloped", "spaces"),
    [
        (False, False, (13, 11)),
        (True, False, (11, 9)),
        (False, True, (11, 9)),
        (True, True, (11, 9)),
    ],
)
def test_lost_spaces_are_rounded_up(streamlined, sloped, spaces):
    shape = {"aerodynamics": "streamlined" if streamlined else "none", "sloped": sloped}
    sheet = edited("pickup", shape).sheet
    assert (sheet.max_spaces, sheet.max_cargo_spaces) == spaces
    van = edited("pickup", {**shape, "body": "van"}).sheet
    assert van.max_spaces == (24, 21, 20)[streamlined + sloped]


def test_wheels_side_by_side_share_their_guards():
    quad = {"wheels.back.count": 4, "wheels.back.wheelguards": 5}
    assert added(luxury(quad), luxury({**quad, "wheels.back.side_by_side": True})) == (100, 40, 0)


def test_handling_class():
    def handling(changes):
        return luxury(changes).performance.handling_class

    assert [handling({"suspension": s}) for s in ("standard", "improved", "off-road")] == [1, 2, 2]
    assert [handling({"body": body}) for body in ("subcompact", "pickup", "van")] == [4, 3, 2]
    assert handling({"wheels.front.wheelguards": 1}) == 2
    assert handling({"wheels.front.fake_wheelguards": True}) == 3


def test_a_pod_drags_and_a_platform_slows_only_an_f1_car():
    # 360 x 2000 / (2000 + 3450) is 132.1, and nine tenths of that is 118.9.
    assert luxury({}, *ROCKETS).performance.top_speed_mph == 117.5
    assert luxury({}, weapon("heavy-rocket", "platform")).performance.top_speed_mph == 132.5
    turret, platform = (
        edited("ferrari", {"weapons": [weapon("light-rocket", mount)]}).design
        for mount in ("turret", "platform")
    )
    assert performance(platform, 2548).top_speed_mph == performance(turret, 2548).top_speed_mph


def test_a_tank_may_go_in_cargo_space():
    wagon = {**GAS, "body": "station-wagon", "tank": {"type": "economy", "gallons": 25}}
    inside = luxury(wagon)
    assert added(stowed := luxury({**wagon, "tank.in_cargo": True}), inside) == (0, 0, -2)
    assert stowed.sheet.cargo_spaces == 2


def test_capacitors_and_nitrous_are_armoured_with_the_engine():
    shell = {"component_armour": [{"around": "engine", "points": 10}]}
    for engine, spaces in (
        ({"engine.capacitors": 1}, 5 + 1),
        ({**GAS, "engine.nitrous": 1}, 4 + 1),
    ):
        assert added(luxury({**engine, **shell}), luxury(engine)) == (50 * spaces, 20 * spaces, 1)


@pytest.mark.parametrize("around", ["platform-weapons", "roof-pod-weapons", "extinguisher"])
def test_pods_platforms_and_items_with_no_damage_points_take_no_component_armour(around):
    table = tomllib.loads(text_of("kart")) | {"component_armour": [{"around": around, "points": 1}]}
    with pytest.raises(FileError, match="not a known choice"):
        convert_table(DUELLISTS, table, Design)


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"unlisted.cost": 23_401}, "$30,001 is over the duelling class's limit, $30,000"),
        (
            {**GAS, "tank.gallons": 4},
            "140 miles at cruising speed; duels require 150, so it needs 5 gal",
        ),
        ({"accessories": ["car-top-carrier"]}, "car top carrier is banned in duels"),
        ({"accessories": ["fake-car-top-carrier"]}, "car top carrier is banned in duels"),
        ({"accessories": ["nitrous-oxide"]}, "give the engine `nitrous = 1`"),
        ({"accessories": ["ramplate"], "armour": {}}, "made of the front armour"),
        ({"aerodynamics": "enhanced"}, "cannot have enhanced aerodynamics"),
        ({"engine.nitrous": 1}, "only a gas engine can have nitrous oxide"),
        ({"engine.mods": ["blueprinting"]}, "only a gas engine can have blueprinting"),
        ({"tank": GAS["tank"]}, "only a gas engine can have a fuel tank"),
        ({**GAS, "engine.capacitors": 1}, "only an electric plant can have capacitors"),
        ({**GAS, "tank.in_cargo": True}, "no cargo space for the tank"),
        ({"body": "compact", "wheels.back.count": 4}, "mid-sized body or larger"),
        ({"body": "van", "chassis": "extra-heavy"}, "must have six wheels"),
        ({"wheels.back.side_by_side": True}, "takes a set of four"),
        ({"wheels.back": {"tyres": "plasticore", "steelbelted": True}}, "take no belts"),
        ({"wheels.back.wheelguards": 11}, "over 40 lb each"),
        ({"wheels.back.hub_guards": 1, "wheels.back.fake_hub_guards": True}, "real and fake"),
        ({"weapons": [weapon("machine-gun", "back-left")]}, "an aimed weapon goes on a side"),
        ({"weapons": [weapon("oil-jet", "turret")]}, "a side, a corner or the underbody"),
        ({"weapons": [weapon("gas-streamer", "back-left")] * 3}, "a corner holds 2"),
        ({"weapons": [weapon("oil-discharger", "back-left")]}, "one face of the armour"),
        ({"weapons": [weapon("oil-discharger", "back")] * 2}, "2 dischargers and room for 1"),
        ({"weapons": [weapon("rocket-launcher", "platform")]}, "only one-shot rockets and"),
        ({"weapons": [weapon("targeting-laser", "roof-pod")]}, "only one-shot rockets"),
        ({"weapons": [weapon("heavy-rocket", "platform")] * 3}, "largest platform holds 2"),
        ({"weapons": [weapon("mini-rocket", m) for m in ("turret", "platform")]}, "only one of"),
        ({"weapons": ROCKETS[:1]}, "side pods come as a pair"),
        ({"pod_ejectors": True}, "no pod"),
        ({"weapons": [weapon("heavy-rocket", magazines=[{}])]}, "takes no magazine"),
        ({"weapons": [weapon("vulcan", switch="preset")]}, "no extra magazine"),
        ({"weapons": [weapon("vulcan", rounds=["explosive"])]}, "cannot fire explosive rounds"),
        (
            {
                "weapons": [weapon("ice-discharger")],
                "component_armour": [{"around": "front-weapons", "points": 1}],
            },
            "dischargers, which may not have component armour",
        ),
    ],
)
def test_each_broken_duelling_rule_is_named_alone(changes, named):
    (problem,) = luxury(changes).problems
    assert named in problem


def test_a_sides_third_counts_cargo_space_and_all_that_is_mounted_there():
    def on_the_back(body):
        weapons = [weapon("autocannon", "back", concealed=True, magazines=[{}])]
        weapons.append(weapon("smokescreen", "back-left"))
        booster = {"boosters": [{"type": "rocket-booster"}], "body": body}
        return luxury(booster, *weapons)

    assert on_the_back("station-wagon").problems == ()
    car = on_the_back("luxury")
    assert car.problems == ("the back weapons take 7 spaces and a third of the body holds 6",)
    assert face_spaces(car.design, "left") == 1


def test_gas_may_duel_unless_the_event_is_closed_to_it():
    closed = replace(DEFAULT, closed_to_gas=True)
    assert luxury(GAS).problems == build(luxury().design, rules=closed).problems == ()
    assert "electric plant" in build(luxury(GAS).design, rules=closed).problems[0]
    stock = shipped_specs("duel")
    legal = [spec for spec in stock if not build(spec.design, rules=closed).problems]
    assert admitted(stock, closed) == legal != stock == admitted(stock, DEFAULT)


def test_a_tank_in_cargo_space_is_never_armoured_with_the_engine():
    shell = {"component_armour": [{"around": "engine-and-tank", "points": 1}]}
    rules = replace(DEFAULT, armour_by_compartment=True, tank_with_engine=True)
    for in_cargo in (False, True):
        wagon = luxury({**GAS, **shell, "body": "station-wagon", "tank.in_cargo": in_cargo})
        assert len(build(wagon.design, rules=rules).problems) == in_cargo


def test_a_range_error_says_what_would_mend_it():
    full = edited("arrows", {"tank.gallons": 5, "unlisted.weight_lb": 1194 + 20 * 11})
    assert full.sheet.weight_lb == full.sheet.max_load_lb
    gallons, pounds = re.findall(r"needs (\d+) gallons, and (\d+) lb less", full.problems[0])[0]
    assert int(pounds) == (int(gallons) - 5) * 11
    assert range_cure(luxury().design, 200, DEFAULT) == "it needs extra cells (1 in all)"


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"weapons": [weapon("minedropper", "back-left"), weapon("ice-discharger")]}, None),
        ({"weapons": [weapon("machine-gun", magazines=[{}], switch="random", rotary=True)]}, None),
        ({"weapons": [weapon("heavy-rocket", "platform")]}, None),
        ({"boosters": [{"type": "jump-jet"}]}, None),
        ({"wheels.back.fake_wheelguards": True}, None),
        ({"sloped": True, "aerodynamics": "none"}, None),
        ({"sloped": True}, "sloped armour with enhanced aerodynamics"),
        ({"wheels.back": {**QUAD, "side_by_side": True}}, "must be in line"),
        ({"wheels.back.tyres": "plasticore"}, "no belts or tread"),
        ({"engine": {"plant": "sport"}, "tank": None}, "an F1 engine burns gas"),
        ({"engine.nitrous": 1}, "nitrous oxide is banned"),
        ({"boosters": [{"type": "rocket-booster"}]}, "rocket booster is banned"),
        ({"weapons": ROCKETS}, "weapon pod is banned"),
        ({"crew": [{"role": "driver", "computer": "cyberlink"}]}, "cyberlink is banned"),
        ({"accessories": ["car-top-carrier"]}, "carrier is banned"),
    ],
)
def test_what_an_f1_car_may_carry(changes, named):
    problems = edited("arrows", {"weapons": [], **changes}).problems
    assert named in " ".join(problems) if named else problems == ()


def test_the_pace_limit_refuses_a_featherweight_and_counts_boosters():
    stock = {spec.name: spec for spec in shipped_specs("duel")}
    assert len({spec.design.body for spec in stock.values()}) == 8
    assert not any(build(spec.design).problems for spec in stock.values())
    hornet, volt = stock["Hornet"].design, stock["Volt"]
    (problem,) = build(replace(hornet, weapons=(), pod_ejectors=False, armour=Armour())).problems
    assert "over the duelling class's limit, 122 mph" in problem
    unboosted = replace(volt.design, boosters=())
    assert pace_mph(unboosted, volt.weight_lb) < pace_mph(volt.design, volt.weight_lb) - 1
