import os
import shutil
from pathlib import Path

import msgspec
import numpy as np
import pytest

from maps.packing.bundle import pack_map, unpack_map
from maps.packing.stored_course import course_from_bytes, course_to_bytes
from maps.tiled.document import TileLayer
from maps.tiled.read import read_document
from store import cache
from tests.maps.canyons import box
from tests.race.scenes import course_named, write_map

TILED = Path(__file__).parents[2] / "data" / "tiled"
SAMPLES = "json_map.tmj tsj_tileset.tmx template_tile.tmx ok_collection.tmx missing_image.tmx"


def contents(document):
    return (
        [layer.gids.tolist() for layer in document.layers if isinstance(layer, TileLayer)],
        [(each.class_name, each.gid, each.points.tolist()) for each in document.objects],
        {
            gid: (tile.source, tile.image.path.is_file() and tile.image.path.read_bytes())
            for gid, tile in document.tiles.items()
        },
    )


@pytest.mark.parametrize("name", [*SAMPLES.split(), "infinite.tmx", "ok_größe 道.tmx"])
def test_a_map_comes_back_with_its_art_from_the_cache_alone(name, home):
    document = read_document(TILED / name)
    unpacked = unpack_map(packed := pack_map(document))
    assert contents(unpacked) == contents(document)
    assert all(path.is_relative_to(home / "cache") for path in unpacked.files)
    assert os.fsencode(TILED.parent) not in packed


@pytest.mark.parametrize("name", ["json_map.tmj", "tsj_tileset.tmx", "template_tile.tmx"])
def test_a_map_is_packed_as_it_was_read_whatever_has_become_of_its_files(name, tmp_path):
    document = read_document(shutil.copytree(TILED, tmp_path / "maps") / name)
    edited, *deleted = document.contents
    edited.write_text("<map")
    for path in deleted:
        path.unlink()
    assert contents(unpack_map(pack_map(document))) == contents(document)


def test_only_real_images_are_packed_and_no_path_is(tmp_path):
    (tmp_path / "diary.png").write_text("dear diary")
    art = shutil.copy(next((TILED / "art").glob("*.png")), tmp_path / "art.png")
    layers = "".join(
        f'<imagelayer id="{n + 2}"><image source="{path}"/></imagelayer>'
        for n, path in enumerate([tmp_path / "diary.png", art])
    )
    course = write_map(
        tmp_path / "a.tmx",
        objects=f'</objectgroup>{layers}<objectgroup id="9">',
        properties=f'<property name="notes" type="file" value="{tmp_path / "diary.png"}"/>',
    )
    packed = pack_map(course.document)
    assert sorted(msgspec.msgpack.decode(packed)) == ["0-a.tmx", "2-art.png"]
    assert b"dear diary" not in packed and os.fsencode(tmp_path) not in packed


@pytest.mark.parametrize(
    "files",
    [
        {"../0-a.tmx": b"<map/>"},
        {"0-a.tmx": b"<map/>", "1-a.exe": b""},
        {"0-a.tmx": b'<map><tileset source="../1-a.tsx"/></map>'},
        {"0-a.tmx": b'<map><tileset source="1-a.png"/></map>', "1-a.png": b"<tileset/>"},
        {"0-a.tmx": b'<map><object template="/1-a.tx"/></map>'},
        {"0-a.tmx": b"<map/>", "1-a.tsx": b'<tileset><image source="../a.png"/></tileset>'},
        {"0-a.tmx": b'{"layers": []}'},
    ],
)
def test_a_bundle_that_points_outside_itself_is_refused_before_anything_is_written(files, home):
    with pytest.raises(ValueError, match=r"not plain|outside itself|not Tiled's"):
        unpack_map(msgspec.msgpack.encode(files))
    assert not home.exists()


@pytest.mark.parametrize("name", ["bowtie", "redrock"])
def test_a_stored_course_is_drawn_without_deriving_it_again(name, monkeypatch):
    course = course_named(name)
    monkeypatch.setattr("maps.packing.stored_course.load_course", None)
    data = course_to_bytes(course)
    stored = course_from_bytes(data, unpack_map(pack_map(course.document)))
    assert course_to_bytes(stored) == data
    assert all(
        np.array_equal(a.points, b.points) for a, b in zip(stored.walls, course.walls, strict=True)
    )
    assert [region.shape for region in stored.runoff] == [region.shape for region in course.runoff]


def test_a_course_is_stored_whose_offset_layer_is_painted_beyond_the_maps_edge(tmp_path):
    painting = box().canyon()
    painting.add_layer('offsetx="-120"')
    course = painting.paint((5, 0), "mud").course(tmp_path)
    stored = course_from_bytes(course_to_bytes(course), unpack_map(pack_map(course.document)))
    assert stored.board.cells == course.board.cells != course.document.cells
    assert np.array_equal(stored.board.surfaces, course.board.surfaces)


def test_the_cache_is_bounded(home, monkeypatch):
    monkeypatch.setattr(cache, "LIMIT_MB", 0.0025)
    for age in range(4):
        os.utime(folder := cache.cached({"a": bytes([age]) * 1000}), (age, age))
    assert len(list((home / "cache").iterdir())) == 2
    assert folder.exists()
