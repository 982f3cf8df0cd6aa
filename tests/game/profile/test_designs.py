import pytest
from msgspec.structs import replace

from game.profile.designs import DraftFile
from game.profile.own_cars import CARS
from rules.cars.catalogue import find_car
from rules.cars.reading import read_design


def save(name):
    design = replace(read_design(find_car("ferrari")), name=name)
    return CARS.write(CARS.free_path(name), design).path


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Red Baron", "red-baron"),
        ("../../settings", "settings"),
        ("a/b\\c:d", "a-b-c-d"),
        ("..", "car-*"),
        ("CON", "con-car"),
        ("lpt1.", "lpt1-car"),
        ("Škoda Größe", "skoda-grosse-*"),
        ("Молния", "car-*"),
    ],
)
def test_any_name_gets_a_safe_file_and_is_kept(name, file, home):
    assert [save(name)] == list((home / "cars").glob(f"{file}.toml"))
    assert CARS.called(name).design.name == name


def test_names_with_the_same_letters_in_a_file_name_stay_apart():
    paths = {name: save(name) for name in ("Молния", "道", "Car", "Café", "Cafe")}
    assert len(set(paths.values())) == 5
    assert {name: find_car(name) for name in paths} == paths


def test_a_broken_file_keeps_its_place_in_any_letter_case(home):
    (home / "cars").mkdir(parents=True)
    (home / "cars" / "Bolt.TOML").write_text("name = ")
    assert save("Bolt").name == "bolt-2.toml"


def test_two_games_that_open_one_draft_do_not_write_over_each_other(home):
    DraftFile(home).write("begun")
    [path] = home.glob("*.toml")
    one, other, third = (DraftFile(home, path) for _ in range(3))
    one.write("one's")
    other.write("the other's")
    third.remove()
    assert sorted(each.read_text() for each in home.glob("*.toml")) == ["one's", "the other's"]
    one.remove()
    assert [each.read_text() for each in home.glob("*.toml")] == ["the other's"]
