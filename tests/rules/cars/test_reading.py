from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.cars.car import build
from rules.cars.reading import read_design
from store.errors import FileError
from tests.rules.cars.editing import edited, text_of

FERRARI = text_of("ferrari")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("designs") / "mine.toml"

    def read(text):
        path.write_bytes(text.encode())
        return read_design(path)

    return read


def test_a_version_1_file_still_gives_the_same_car():
    car = build(read_design(Path(__file__).with_name("version-1.toml")))
    assert (car.sheet.cost, car.sheet.weight_lb, car.problems) == (267_350, 2646, ())


def test_spelling_and_saving_habits_do_not_matter(read):
    typed = FERRARI.upper().replace("TRUE", "true").replace("HEAVY-DUTY", "Heavy Duty")
    typed = typed.replace("HUB_GUARDS", "hub-guards").replace("= 25", "= 25.0")
    typed = "\ufeff" + typed.replace("FERRARI", "Ferrari").replace("\n", "\r\n")
    assert build(read(typed)).spec == edited("ferrari").spec


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("machine-gun", "machin-gun", ["weapons[1].type", "did you mean machine-gun"]),
        ("gallons", "galons", ["tank", "'galons'", "did you mean gallons"]),
        ("[wings]", "[wing]", ["'wing'", "did you mean wings"]),
        ("version = 1", "version = 1\ntop_speed = 300", ["'top_speed' is not a known key"]),
        ("cid = 450", "cid = 500", ["engine.cid", "200, 250, 300, 350, 400, 450"]),
        ("cid = 450", "cid = 360", ["engine.cid", "is 350"]),
        ("cid = 450", 'cid = "450"', ["engine.cid", "without quotes"]),
        ("machine-gun", "HMG", ["weapons[1].type", "did you mean heavy-machine-gun?"]),
        ("cid = 450", "", ["engine.cid", "missing"]),
        ("cid = 450", 'cid = 450\nplant = "sport"', ["engine.plant", "not both"]),
        ("cid = 450", "cid = 450\nCID = 200", ["engine.cid", "twice"]),
        ("front = 20", "front = -20", ["armour.front", "from 0 to 500", "-20"]),
        ("front = 20", "front = nan", ["armour.front", "nan"]),
        ("front = 20", "front = 2.5", ["armour.front", "whole number"]),
        ("front = 20", "front = true", ["armour.front", "whole number"]),
        ("front = 20", "front = 0x" + "f" * 5000, ["armour.front", "whole number"]),
        ("gallons = 25", "gallons = 1e300", ["tank.gallons", "from 1 to 500"]),
        ("cost = 2000", "weight_lb = -1", ["unlisted.weight_lb", "from 0"]),
        ("cost = 2000", "weight_lb = nan", ["unlisted.weight_lb", "from 0"]),
        ("cost = 2000", "cost = -1", ["unlisted.cost", "from 0"]),
        ("spoiler = true", 'spoiler = "yes"', ["wings.spoiler", "true or false"]),
        ("#e5202a", "red", ["livery.body", "#ff8000"]),
        ("Ferrari F355", "\\u001b[2J", ["name", "1 to 40 characters"]),
        ("[[weapons]]", "[weapons]", ["weapons", "[[weapons]]"]),
        ("[engine]", "[engine", ["not valid TOML", "line 13"]),
        ("front = 20", "front = " + "[" * 5000, ["not valid TOML"]),
        ("front = 20", 'front = "20"', ["armour.front", "without quotes"]),
        ("version = 1", "a." * 400_000 + "a = 1", ["line 1", "limit of 200 dots"]),
        ("version = 1", "", ["version = 2"]),
        ("version = 1", "hovering = 1\nversion = 3", ["format 3 is newer"]),
        ("version = 1", "#" * 1024 * 1024, ["limit of 1 MB"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_names_the_file_the_key_and_the_cure(read, old, new, told):
    with pytest.raises(FileError) as caught:
        read(FERRARI.replace(old, new))
    for words in ["mine.toml", *told]:
        assert words in str(caught.value)


LINES = text_of("jordan").splitlines()
VALUES = ["0", "-1", "4", "500", "inf", "true", '""', '"turret"', "[]", "[1]", "{}", "2000-01-01"]


@given(
    st.sampled_from([n for n, line in enumerate(LINES) if " = " in line]), st.sampled_from(VALUES)
)
def test_any_value_anywhere_gives_a_car_or_a_message(read, number, value):
    key = LINES[number].split(" = ")[0]
    text = "\n".join([*LINES[:number], f"{key} = {value}", *LINES[number + 1 :]])
    try:
        assert build(read(text)).sheet.weight_lb > 0
    except FileError as error:
        assert key in error.place


def test_the_manuals_example_is_legal(read):
    manual = (Path(__file__).parents[3] / "docs/making/cars.md").read_text(encoding="utf-8")
    car = build(read(manual.split("```toml")[1].split("```")[0]))
    assert (car.design.name, car.problems) == ("Comet", ())
