import dataclasses
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from maps.tiled.read import read_document
from tests.maps.tiled.saved_forms import WAYS, save_as
from tests.maps.tiled.scenes import PICTURES, SAMPLES, TILE_OBJECTS, write_hexes, write_squares

SHAPES = """<properties><property name="Title" value="Größe &amp; 道"/>
<property name="laps" type="int" value="3"/></properties>
<objectgroup name="course" offsetx="0.5" draworder="index">
<object id="11" type="Track" x="10.25" y="20" rotation="33"><properties>
<property name="road_width" type="float" value="18.5"/>
<property name="reverse" type="bool" value="true"/><property name="note">two
lines</property></properties><polygon points="0,0 100,5.5 80,90"/></object>
<object id="12" type="pit" x="1" y="2"><polyline points="0,0 9,9"/></object>
<object id="13" type="finish" name="line" x="4" y="4"><point/></object>
<object id="14" type="patch" x="4" y="4" width="9" height="5"><ellipse/></object>
<object id="15" type="wall" x="4" y="4" width="9" height="5" visible="0"/></objectgroup>"""
HOW_IT_WAS_SAVED = ("files", "contents", "infinite")


def plain(value):
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        return {name: plain(getattr(value, name)) for name in names if name not in HOW_IT_WAS_SAVED}
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return [plain(each) for each in value]
    if isinstance(value, Path):
        return value.resolve()
    return value.tolist() if isinstance(value, np.ndarray) else value


def facts(path):
    return {**plain(read_document(path)), "path": None}


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    more = TILE_OBJECTS + PICTURES + SHAPES
    squares = write_squares(folder / "pictures.tmx", (20, 18), more=more, backgroundcolor="#102030")
    return squares, write_hexes(folder / "hexes.tmx", "x", "even", range(16), (17, 3))


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_saving_gives_the_same_document(way, scenes, tmp_path):
    names = ("prop_class_tile", "prop_kinds", "prop_list", "collection_subrect", "tileoffset")
    for source in (*scenes, *(SAMPLES / f"{name}.tmx" for name in names)):
        assert facts(save_as(way, source, tmp_path / source.stem)) == facts(source)


@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
def test_tileds_own_json_gives_the_same_document(scenes, tmp_path):
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path)}
    for source in scenes:
        saved = tmp_path / "saved.tmj"
        command = ["tiled", "--export-map", "json", source, saved]
        subprocess.run(command, env=environment, check=True, capture_output=True)
        ours, theirs = facts(source), facts(saved)
        for layer in (*ours["layers"], *theirs["layers"]):
            layer["id"] = None  # Tiled numbers the layers that had no id.
        assert ours == theirs
