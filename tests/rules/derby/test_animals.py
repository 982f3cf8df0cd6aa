from pathlib import Path
from typing import get_args

import pytest

from rules.derby.animals import load_animal
from rules.derby.figures import FIGURES, Action, Trait, describe
from rules.house import DEFAULT, TABLETOP
from store.errors import FileError

GOAT = (Path(__file__).parent / "files" / "goat-1.toml").read_text()


@pytest.mark.parametrize(
    ("typed", "figures"),
    [
        ("Maximilian", (8, 6, 6, 6, -1, 2, 4)),
        ("MUS", (10, 6, 3, 3, 0, 0, 4)),
        ("troll", (6, 6, 5, 5, -2, 0, 4)),
        ("ostrich", (15, 6, 5, 0, 1, 0, 3)),
        ("fat furry", (7, 5, 5, 6, -1, 1, 4)),
        ("wolf", (7, 7, 5, 5, -1, 0, 3)),
    ],
)
def test_the_default_figures_are_the_tabletops(typed, figures):
    a = load_animal(typed).under(TABLETOP)
    speeds = a.acceleration, a.braking, a.overtake, a.defence
    assert (*speeds, a.own_collision, a.rival_collision, a.action_points) == figures


def test_the_balance_rule_replaces_only_what_the_file_lists():
    troll = load_animal("troll").under(DEFAULT)
    assert troll.acceleration == troll.balanced.acceleration > 6
    assert troll.defence == 5


def test_every_ability_is_described():
    assert set(FIGURES.abilities) == {*get_args(Action), *get_args(Trait)}
    assert describe("rock").about == "A rival within 20 yards rolls a collision result at -2."
    assert "needs 5 or more" in describe("dither").about
    assert "needs 2 or more" in describe("dither", wits=3).about


def test_the_manuals_goat_is_found_in_the_user_folder(home):
    assert GOAT in (Path(__file__).parents[3] / "docs/making/vehicles-and-animals.md").read_text(
        encoding="utf-8"
    )
    (home / "animals").mkdir(parents=True)
    typed = "\ufeff" + GOAT.replace('"split"', '"Fine control"').replace("braking", "Braking")
    (home / "animals" / "Goat.toml").write_text(typed, encoding="utf-8")
    goat = load_animal("goat")
    assert (goat.name, goat.braking, goat.actions) == ("Lala", 8, ("fine_control",))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("version = 1", "version = 2", "newer than"),
        ('"split"', '"splat"', "did you mean split"),
        ('"split"', '"charge"', "not a known choice"),
        ("acceleration = 7", "acceleration = nan", "from 1 to 30"),
        ("braking = 8", "", "braking: this key is missing"),
        ('"Lala"', "5", "1 to 40 letters"),
    ],
)
def test_a_faulty_animal_is_refused_by_name(tmp_path, old, new, said):
    (tmp_path / "goat.toml").write_text(GOAT.replace(old, new))
    with pytest.raises(FileError, match=said):
        load_animal(str(tmp_path / "goat.toml"))
