import numpy as np
import pytest

from maps.catalogue import check_map, load_course
from rules.terrain import Surface
from tests.maps.canyons import LEVELS, SURFACES, box, hexes
from tests.maps.tiled.saved_forms import WAYS, save_as
from tests.maps.trials import facts_and_race

EXTRA = LEVELS * len(SURFACES) + 1
"""The gid of a painting's first extra tile."""


def problems(painting, folder):
    return check_map(str(painting.write(folder / "map.tmx"))).problems


def test_the_topmost_shown_tile_with_a_surface_counts_however_it_is_turned(tmp_path):
    painting = box(extra_tiles=[{"note": "a bush"}]).canyon()
    cells = int((painting.gids > 0).sum())
    painting.add_layer()
    painting.paint((5, 20), "mud", 1).paint((5, 21), "ice")
    painting.gids[5, 20] |= 0xF0000000
    painting.gids[5, 22] = EXTRA
    painting.add_layer('visible="0"')
    painting.paint((5, 21), "water")
    board = painting.course(tmp_path).board
    assert board.surfaces[5, 20:23].tolist() == [Surface.MUD, Surface.ICE, Surface.GRASS]
    assert board.levels[5, 20:22].tolist() == [1, 0]
    assert board.surfaces[16, 23] == Surface.WALL
    report = check_map(str(tmp_path / "canyon.tmx"))
    assert report.surfaces == {"grass": cells - 2, "mud": 1, "ice": 1}
    assert (report.ok, report.kind) == (True, "hex")


def test_offsets_move_the_cells_with_the_picture(tmp_path):
    painting = box().canyon()
    plain = painting.course(tmp_path)
    painting.add_layer('offsetx="160" offsety="-50"')
    painting.paint((5, 20), "mud")
    moved = load_course(str(painting.write(tmp_path / "moved.tmx", 'offsetx="100" offsety="-50"')))
    assert moved.cliffs[0].points == pytest.approx(plain.cliffs[0].points + 50 - 25j)
    assert moved.board.surfaces[5, 22] == Surface.MUD
    painting.add_layer('offsetx="13"')
    painting.paint((5, 25), "mud")
    assert any("layer 'coat 2': its offset" in each for each in problems(painting, tmp_path))


def test_an_infinite_map_may_be_painted_at_negative_cells(tmp_path):
    source = box().canyon().write(tmp_path / "finite.tmx")
    path = save_as("infinite", source, tmp_path)
    text = path.read_text()
    for x in range(0, 64, 16):
        text = text.replace(f'<chunk x="{x}"', f'<chunk  x="{x - 32}"')
    path.write_text(text.replace('type="track" x="0"', 'type="track" x="-960"'))
    moved, plain = load_course(str(path)), load_course(str(source))
    assert moved.cliffs[0].points == pytest.approx(plain.cliffs[0].points - 480)
    assert moved.road.length_m == pytest.approx(plain.road.length_m, rel=0.01)


@pytest.mark.parametrize(
    ("tile", "cause"),
    [
        ({"surface": "watr"}, "water"),
        ({"surface": "mud", "level": "1.5"}, "whole number"),
        ({"surface": "mud", "level": "nan"}, "from -99 to 99"),
    ],
)
def test_a_bad_tile_is_named_by_its_cell(tile, cause, tmp_path):
    painting = box(extra_tiles=[tile]).canyon()
    painting.gids[5, 20] = EXTRA
    (problem,) = problems(painting, tmp_path)
    assert problem.startswith("cell 20, 5 of layer 'coat 0'")
    assert cause in problem


def test_a_surface_may_be_typed_in_any_case(tmp_path):
    painting = box(extra_tiles=[{"Surface": " Mud "}]).canyon()
    painting.gids[5, 20] = EXTRA
    assert painting.course(tmp_path).board.counts()["mud"] == 1


def test_odd_hexes_get_a_warning_and_still_race(tmp_path):
    painting = box(hexes(size=(41, 35, 21))).canyon()
    (problem,) = problems(painting, tmp_path)
    assert "odd" in problem
    assert np.isfinite(painting.course(tmp_path).grid.points).all()


def test_every_way_of_saving_gives_the_same_facts_and_the_same_race(tmp_path):
    painting = box()
    painting.track = (painting.track - 50 - 50j) * 0.4 + 30 + 30j
    source = painting.canyon(20).paint((3, 12), "mud").write(tmp_path / "small.tmx")
    report, state = facts_and_race(source, 1)
    copies = {way: save_as(way, source, tmp_path) for way in WAYS}
    assert [way for way, path in copies.items() if check_map(str(path)) != report] == []
    for way in ("infinite_zstd", "json_templates"):
        assert facts_and_race(copies[way], 1) == (report, state)
