from pathlib import Path

import numpy as np
import pytest

from maps.catalogue import check_map
from maps.importing.megamek import read_board
from race.deathrace.hex_track import hex_track_of
from rules.terrain import Surface
from store.errors import FileError
from tests.maps.importing.saved import imported


def board(width, height, hexes):
    """`hexes` has the level and terrains of some, by their numbers."""
    numbers = (f"{c + 1:02}{r + 1:02}" for r in range(height) for c in range(width))
    rows = (f'hex {n} {hexes.get(n, (0, ""))[0]} "{hexes.get(n, (0, ""))[1]}" ""' for n in numbers)
    return "\r\n".join(["# A board", f"size {width} {height}", 'tag "Test"', *rows, "end"])


@pytest.mark.parametrize(
    ("terrains", "surface", "level"),
    [
        ("ice:1;water:2", Surface.ICE, -1),
        ("water:0", Surface.GRASS, -1),
        ("woods:1;foliage_elev:2;road:1:36", Surface.PAVEMENT, -1),
        ("pavement:1;building:2:9;bldg_cf:40;bldg_elev:3", Surface.WALL, -1),
        ("water:1;bridge:2:18;bridge_cf:40;bridge_elev:2:18", Surface.PAVEMENT, 1),
        ("Swamp:2;fluff:3", Surface.MUD, -1),
    ],
)
def test_the_terrain_that_a_car_meets_counts(terrains, surface, level):
    read = read_board(board(1, 1, {"0101": (-1, terrains)}).encode(), Path("a"))
    assert (read.surfaces[0, 0], read.levels[0, 0]) == (surface, level)
    assert not read.left_out


def test_a_board_keeps_its_terrain_and_levels_and_a_lap_is_forced_through(tmp_path):
    hexes = {f"{column:02}05": (0, "woods:2") for column in range(1, 6)}
    hexes |= {"0101": (7, "snow:1"), "0201": (-3, "water:1"), "0606": (0, "rough:1;fire:1")}
    course, told = imported(tmp_path, board(10, 10, hexes))
    cells = course.board
    assert cells.levels[0, :3].tolist() == [7, -3, 0]
    assert cells.surfaces[0, :2].tolist() == [Surface.SNOW, Surface.WATER]
    assert cells.counts()["wall"] == 4
    first, second, below = cells.centres([0, 1, 0], [0, 0, 1])
    assert (below - first, (second - first).imag) == pytest.approx((30j, 15), abs=0.01)
    for words in ("woods became wall (5 hexes)", "no equivalent: fire (1 hex)", "cleared: 0"):
        assert words in told
    assert check_map(str(course.path)).problems == []
    assert len(hex_track_of(course).track.starts) >= 12


def test_a_tiny_board_is_enlarged_and_may_be_scaled_and_reversed(tmp_path):
    course, told = imported(tmp_path, board(4, 4, {}), length_m=900, reverse=True)
    assert course.road.length_m == pytest.approx(900, rel=0.02)
    assert np.sum(course.road.curvature) < 0
    assert "not 30 m" in told


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (board(4, 4, {}).replace('hex 0404 0 "" ""', ""), "16 hexes, and this lists 15"),
        (board(4, 4, {"0201": ("x", "")}), "line 5: a hex is written like"),
        (board(9, 2, {}), "3 by 3 or more"),
    ],
    ids=["short", "level", "narrow"],
)
def test_a_faulty_board_names_its_cause(tmp_path, text, cause):
    with pytest.raises(FileError, match=cause):
        imported(tmp_path, text)
