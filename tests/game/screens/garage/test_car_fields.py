import random

import pytest
from msgspec import inspect

from game.screens.garage.cars.changes import LAYOUTS, changed, layout_of, with_layout, with_power
from game.screens.garage.cars.fields import PartField, sections
from game.screens.garage.cars.relevance import DUELLING_KEYS
from game.screens.garage.cars.wording import HELP, key_of
from rules.cars.car import build
from rules.cars.catalogue import shipped_designs
from rules.cars.design import Design, Weapon
from rules.cars.parts import PARTS
from rules.cars.reading import read_design
from rules.cars.writing import design_text
from tests.rules.cars.editing import DUELLISTS

STOCK = {path.stem: design for path, design in shipped_designs()}
STOCK |= {path.stem: read_design(path) for path in DUELLISTS.iterdir()}
STOCK["gas pickup"] = with_power(STOCK["pickup"], electric=False)
STOCK["podded"] = changed(STOCK["kart"], ("weapons", 0, "mount"), "roof-pod")
STOCK["six in front"] = changed(STOCK["bodyguard"], ("wheels", "front", "count"), 4)


def fittings(design):
    lines = (line for section in sections(design).values() for line in section)
    return [line for line in lines if isinstance(line, PartField)]


def keys_of(kind, key=""):
    if isinstance(kind, inspect.VarTupleType):
        return keys_of(kind.item_type, key)
    if isinstance(kind, inspect.UnionType):
        return keys_of(kind.types[0], key)
    if isinstance(kind, inspect.StructType):
        return {k for f in kind.fields for k in keys_of(f.type, f"{key}.{f.name}".lstrip("."))}
    return {key}


def with_everything(design):
    for fitting in fittings(design):
        if fitting.style == "add":
            again = next(each for each in fittings(design) if each.label == fitting.label)
            design = again.fit(again.values[0])
    return changed(design, ("component_armour", 0, "around"), "front-weapons")


def test_every_key_of_the_format_can_be_chosen_and_is_explained():
    offered = [f for design in STOCK.values() for f in fittings(with_everything(design))]
    keys = {key_of(f.path) for f in offered} | {key_of(f.path[:-1]) for f in offered}
    assert keys_of(inspect.type_info(Design)) - keys == {"version", "about"}
    assert [f.path for f in offered if not f.help] == []


def test_every_material_and_tuning_is_explained():
    assert {*PARTS.materials, *PARTS.engine_mods, *PARTS.accessories} <= set(HELP.parts)


@pytest.mark.parametrize("stock", ["ford", "safety", "ermine", "pickup"])
def test_whatever_is_chosen_builds_and_reads_back_equal(stock, tmp_path):
    chance, design, path = random.Random(stock), STOCK[stock], tmp_path / "car.toml"
    for _ in range(60):
        fitting = chance.choice(fittings(design))
        design = fitting.fit(chance.choice(fitting.values or [fitting.value]))
        path.write_bytes(design_text(design).encode())
        assert read_design(path) == build(design).design


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_wheel_layout_is_legal_as_it_comes(layout):
    design = with_layout(STOCK["arrows"], layout)
    assert layout_of(design) == layout
    assert build(design).problems == ()


@pytest.mark.parametrize("gear", PARTS.running_gear)
def test_running_gear_brings_what_it_runs_on(gear):
    problems = build(changed(STOCK["mammoth"], ("running_gear",), gear)).problems
    assert not [problem for problem in problems if "running gear" in problem]


def test_the_kind_follows_the_body():
    assert changed(STOCK["ford"], ("body",), "rally").kind == "offroad"


def row(design, key):
    return next(field for field in fittings(design) if key_of(field.path) == key)


def test_every_body_and_dropped_weapon_is_explained():
    assert set(PARTS.bodies) <= set(HELP.parts)
    assert {each.drops for each in PARTS.weapons.values() if each.drops} <= set(HELP.drops)


def test_an_f1_car_has_no_rows_that_only_a_duellist_can_use_but_may_drop_things():
    design = row(STOCK["ford"], "weapons.type").fit("oil-jet")
    keys = {step for field in fittings(design) for step in field.path}
    assert not keys & {*DUELLING_KEYS, "kind", "power", "plant", "ramplate", "catalysts"}
    assert design.weapons[0].mount == "back"
    assert "turret" not in row(design, "weapons.mount").values


@pytest.mark.parametrize(
    "choices",
    [
        {"weapons": "machine-gun", "weapons.magazines": "high-density", "weapons.switch": "random"},
        {"weapons": "light-rocket", "weapons.mount": "platform"},
        {"boosters": "jump-jet"},
        {"aerodynamics": "none", "sloped": True},
        {"wheels.back.fake_hub_guards": True, "wheels.back.fake_wheelguards": True},
    ],
)
def test_an_f1_car_is_offered_the_duelling_parts_that_f1_allows(choices):
    design = changed(STOCK["arrows"], ("weapons",), ())
    for key, value in choices.items():
        assert value in row(design, key).values
        design = row(design, key).fit(value)
    assert build(design).problems == ()
    assert row(design, "boosters").values == ["jump-jet"]


def test_a_single_weapon_computer_starts_on_a_weapon_that_is_aimed():
    design = changed(STOCK["bodyguard"], ("weapons", 1), Weapon("machine-gun", "front"))
    assert row(design, "crew.computer").fit("cyberlink").crew[0].computer_mount == "front"


def test_a_key_that_a_file_has_set_keeps_its_row():
    assert row(changed(STOCK["ford"], ("sloped",), True), "sloped").value


def test_the_body_that_suits_two_classes_offers_both():
    duellist = row(STOCK["safety"], "kind").fit("duel")
    assert {"van", "luxury"} <= set(row(duellist, "body").values)
    assert row(row(duellist, "body").fit("van"), "body").fit("luxury").kind == "duel"
