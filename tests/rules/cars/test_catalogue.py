import itertools
import math

import pytest

from rules.cars.catalogue import load_spec, shipped_specs
from rules.terrain import Tyres
from store.errors import FileError
from tests.rules.cars.editing import text_of

NAMES = {
    "mclaren": "McLaren MP6-17/2",
    "ferrari": "Ferrari F355",
    "bar": "BAR 48",
    "ford": "Ford T34-P",
    "jordan": "Jordan 249",
    "arrows": "Arrows A69",
    "safety": "Safety Car",
}


@pytest.fixture
def garage(home):
    (home / "cars").mkdir(parents=True)
    return home / "cars"


@pytest.mark.parametrize(("short", "full"), NAMES.items())
def test_short_and_full_names_work_in_any_case(short, full):
    assert {load_spec(typed).name for typed in (short, short.upper(), short[:3], full)} == {full}


def test_an_unknown_name_gets_the_near_matches():
    with pytest.raises(FileError, match="did you mean ferrari"):
        load_spec("ferari")


def test_tyres_are_chosen_when_loading():
    spec = load_spec("mclaren", Tyres.SOFT)
    assert (spec.tyres, spec.handling_class) == (Tyres.SOFT, 8)


def test_the_shipped_cars_by_kind():
    assert {spec.name for spec in shipped_specs("f1")} == set(NAMES.values()) - {"Safety Car"}
    assert [spec.name for spec in shipped_specs("road")] == ["Safety Car"]


@pytest.mark.parametrize("kind", ["f1", "duel", "offroad"])
def test_liveries_stand_out_from_asphalt_and_from_each_other(kind):
    colours = [(55, 58, 64), *(spec.look.livery.body for spec in shipped_specs(kind))]
    assert all(math.dist(a, b) > 80 for a, b in itertools.combinations(colours, 2))


def test_own_designs_are_found_beside_a_broken_one(garage):
    (garage / "Mine.TOML").write_text(text_of("arrows").replace("Arrows A69", "Comet"))
    (garage / "broken.toml").write_text("version = ")
    assert load_spec("mine") == load_spec("comet") == load_spec(str(garage / "Mine.TOML"))
    assert load_spec("ferrari").name == "Ferrari F355"
    with pytest.raises(FileError, match=r"broken\.toml.*not valid TOML"):
        load_spec("broken")


def test_a_copy_does_not_take_a_shipped_name(garage):
    (garage / "copy.toml").write_text(text_of("arrows").replace("top = 12", "top = 14"))
    assert (load_spec("Arrows A69").weight_lb, load_spec("copy").weight_lb) == (2406, 2415)


def test_an_illegal_design_cannot_race(garage):
    (garage / "cheat.toml").write_text(text_of("arrows").replace('extinguisher = "racing"', ""))
    with pytest.raises(FileError, match=r"cheat\.toml.*illegal.*extinguisher"):
        load_spec("cheat")
