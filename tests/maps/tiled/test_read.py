import subprocess
import sys

import pygame
import pytest

from maps.tiled.document import FLIP_X, TURN_60, TURN_120, ImageLayer, ObjectLayer, TileLayer
from maps.tiled.image_size import image_size
from maps.tiled.read import read_document
from tests.maps.tiled.scenes import SAMPLES, SHEET, tile_layer, write_map

READABLE = sorted(path.name for path in SAMPLES.glob("*.tm[xj]") if path.stem != "missing_tsx")


def sample(name):
    return read_document(next(SAMPLES.glob(f"{name}.tm[xj]")))


@pytest.mark.parametrize("name", READABLE)
def test_every_sample_is_read_with_its_images(name):
    document = read_document(SAMPLES / name)
    assert document.layers
    assert bool(document.missing_images) == (name == "missing_image.tmx")
    assert [file for file in document.files if not file.exists()] == list(document.missing_images)


@pytest.mark.parametrize(
    "name",
    "ok_base64 ok_zlib ok_gzip zstd xml_tiles ok_bom_crlf ok_tsx tsj_tileset json_map"  # noqa: SIM905
    " stale_image_size image_no_size".split(),
)
def test_cells_and_their_tiles(name):
    document = sample(name)
    assert document.layers[0].gids.tolist() == [[1, 2], [3, 4]]
    assert document.tiles[4].source == (96, 0, 32, 32)
    assert document.tiles[4].image.path == SAMPLES / "art" / "sheet.png"


def test_hex_turns_are_kept():
    gids = sample("hex_rot120").layers[0].gids
    assert gids.tolist() == [[1, 1 | TURN_120], [1 | TURN_60 | TURN_120, 0]]


def test_an_infinite_map_may_start_below_zero():
    document = sample("infinite")
    assert document.cells == (-16, 0, 2, 1)
    assert (document.layers[0].origin, document.layers[0].gids.tolist()) == ((-16, 0), [[1, 2]])
    assert not sample("infinite_empty_layer").layers[0].gids.any()


def test_layers_keep_their_order():
    assert list(map(type, sample("layer_order").layers)) == [ImageLayer, ObjectLayer, TileLayer]


def test_layers_inherit_from_every_group_round_them(tmp_path):
    body = """<group visible="0" locked="1" opacity="0.5" offsetx="1.5" tintcolor="#ff8000">
        <group opacity="0.5" offsety="2" tintcolor="#80808080"><objectgroup offsetx="1">
        <object id="1" x="10" y="10"><point/></object></objectgroup></group></group>"""
    document = read_document(write_map(tmp_path / "a.tmx", body))
    (layer,), (item,) = document.layers, document.objects
    assert (layer.visible, layer.opacity) == (False, 0.25)
    assert (layer.offset, layer.tint) == (2.5 + 2j, (128, 64, 0, 128))
    assert (item.visible, item.points.tolist()) == (False, [12.5 + 12j])


@pytest.mark.parametrize(
    ("name", "shape", "points"),
    [
        ("rotated_shapes", "polygon", [30 + 10j, 30 + 30j, 20 + 30j]),
        ("template", "rectangle", [5 + 6j, 45 + 6j, 45 + 14j, 5 + 14j]),
        ("template_polyline", "polyline", [5 + 6j, 25 + 6j, 25 + 16j]),
        ("template_tile", "tile", [5 + 8j, 37 + 8j, 37 + 40j, 5 + 40j]),
        ("tileobject_alignment", "tile", [20 + 20j, 40 + 20j, 40 + 40j, 20 + 40j]),
        ("tileobject_rotated", "tile", [30 + 30j, 30 + 50j, 10 + 50j, 10 + 30j]),
    ],
)
def test_outlines(name, shape, points):
    item = sample(name).objects[0]
    assert (item.shape, item.points.tolist()) == (shape, pytest.approx(points))


def test_every_sized_shape_fills_its_box():
    objects = sample("shape_kinds").objects
    assert [item.shape for item in objects] == ["rectangle", "ellipse", "point", "text", "capsule"]
    for points in (item.points for item in objects if item.shape != "point"):
        box = points.real.min(), points.imag.min(), points.real.max(), points.imag.max()
        assert box == pytest.approx((4, 4, 24, 14))


@pytest.mark.parametrize(
    ("name", "class_name", "properties"),
    [
        ("class_1_9", "start", {}),
        ("template", "checkpoint", {"order": 2, "bonus": 5}),
        ("tile_class_inherit", "cone", {"mass": 2.5}),
        ("prop_clash_width", "", {"width": 90}),
        ("prop_named_points", "", {"points": 100}),
        ("prop_class_object", "", {"surface": {"grip": 0.4}}),
        ("prop_list", "", {"laps": [3]}),
        ("prop_colour_unset", "", {"paint": ""}),
    ],
)
def test_classes_and_properties(name, class_name, properties):
    item = min(sample(name).objects, key=lambda item: item.id)
    assert (item.class_name, item.properties) == (class_name, properties)


def test_properties_may_share_tileds_own_names():
    assert sample("prop_clash_map_name").properties == {"name": "Harbour", "version": "2"}
    assert sample("prop_clash_tile").tiles[1].properties == {
        "width": 7,
        "id": "tarmac",
        "frames": 3,
    }


def test_tiles():
    assert sample("collection_subrect").tiles[1].source == (32, 0, 32, 32)
    assert sample("tileoffset").tiles[1].offset == 2 + 5j
    assert [item.name for item in sample("tile_collider_leak").objects] == ["start"]


def test_a_templates_tile_gets_the_maps_number_and_its_files_are_listed():
    document = sample("template_tile")
    assert document.objects[0].gid == 3
    names = {"template_tile.tmx", "ground.tsx", "cone.tx", "cone.png", "sheet.png"}
    assert {file.name for file in document.files} == names


def test_a_template_brings_a_tileset_that_the_map_lacks(tmp_path):
    body = f'<objectgroup><object id="1" template="{SAMPLES / "cone.tx"}"/></objectgroup>'
    document = read_document(write_map(tmp_path / "a.tmx", SHEET + body))
    assert document.tiles[document.objects[0].gid].source == (32, 0, 32, 32)


def test_flags_on_an_empty_cell_leave_it_empty(tmp_path):
    path = write_map(tmp_path / "a.tmx", SHEET + tile_layer([[FLIP_X, 1], [0, 0]]))
    assert read_document(path).layers[0].gids.tolist() == [[0, 1], [0, 0]]


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp"])
def test_images_are_measured(suffix, tmp_path):
    pygame.image.save(pygame.Surface((37, 21)), tmp_path / f"a.{suffix}")
    assert image_size(tmp_path / f"a.{suffix}") == (37, 21)


def test_reading_neither_imports_pygame_nor_prints():
    script = (
        "import sys, pathlib; from maps.tiled.read import read_document;"
        "read_document(pathlib.Path(sys.argv[1])); assert 'pygame' not in sys.modules"
    )
    command = [sys.executable, "-c", script, SAMPLES / "ok_tsx.tmx"]
    done = subprocess.run(command, capture_output=True, check=True, cwd=SAMPLES.parents[2])
    assert done.stdout + done.stderr == b""
