import tomllib
from pathlib import Path

from maps.scenery.settings import SCENERY
from rules import terrain
from rules.terrain import Surface
from sprites.surfaces.table import STYLES

STORED = ("pavement", "grass", "gravel", "mud", "snow", "ice", "water", "oil", "debris", "wall")


def test_every_surface_has_a_row_in_each_table():
    rules = tomllib.loads(Path(terrain.__file__).with_name("surfaces.toml").read_text("utf-8"))
    assert set(rules["surfaces"]) == {surface.label for surface in Surface}
    assert set(STYLES) == set(SCENERY) == set(Surface)


def test_the_numbers_in_saves_and_replays_keep_their_meaning_and_leave_no_gap():
    assert tuple(Surface(number).label for number in range(len(STORED))) == STORED
    assert list(Surface) == list(range(len(Surface)))
