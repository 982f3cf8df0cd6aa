import json
import re
import shutil
from pathlib import Path

import pygame
import pytest

from maps.catalogue import check_map, load_course
from maps.drawing import CLASSES
from maps.tiled.document import GUIDE_PROPERTY, ObjectLayer
from maps.tiled.read import read_document
from sprites.tiled_art.art import TiledArt
from store.errors import FileError
from tests.game.commands.test_map import run
from tests.maps.tiled.scenes import SAMPLES

CORNERS = [(0, 0), (150, 0), (250, 100), (150, 200), (-150, 200), (-250, 100), (-150, 0)]
POINTS = " ".join(f"{x},{y}" for x, y in CORNERS)
TMX = f"""\ufeff<?xml version="1.0" encoding="UTF-8"?>
<!-- größe -->
<map orientation='orthogonal' width="9" height="9" tilewidth="10" tileheight="10" infinite="1"
     nextlayerid="4">
 <objectgroup id="3" name="Notes" visible="0"/>
 <group id="1" name="道" offsetx="30.5" offsety="-40">
  <objectgroup id="2"><object id="1" type="track"><polygon points="{POINTS}"/></object>
  </objectgroup>
 </group>
</map>""".replace("\n", "\r\n")
TRACK = {
    "id": 1,
    "type": "track",
    "x": 0,
    "y": 0,
    "polygon": [{"x": x, "y": y} for x, y in CORNERS],
}
OBJECTS = {"type": "objectgroup", "id": 2, "name": "道 ]", "objects": [TRACK]}
GROUP = {"type": "group", "id": 1, "offsetx": 30.5, "offsety": -40, "layers": [OBJECTS]}
SIZES = {"width": 9, "height": 9, "tilewidth": 10, "tileheight": 10}
TMJ = json.dumps(
    {"type": "map", "orientation": "orthogonal", "layers": [GROUP], "nextlayerid": 4, **SIZES},
    indent=3,
    ensure_ascii=False,
)
GUIDE = re.compile(r'<imagelayer.*?</imagelayer>\s*|\{"type": "imagelayer".*?\]\},\s*', re.S)


def guides(path):
    return [layer for layer in read_document(path).layers if GUIDE_PROPERTY in layer.properties]


@pytest.fixture(params=[("a&b.tmx", TMX), ("a.tmj", TMJ)], ids=["tmx", "json"])
def authored(request, tmp_path):
    name, text = request.param
    (tmp_path / name).write_bytes(text.encode())
    return tmp_path / name


def test_starters_race_and_share_a_folder_without_touching_what_is_there(tmp_path):
    assert run("new", "circuit", tmp_path / "one.tmx").exit_code == 0
    props = tmp_path / "hairpin-tilesets" / "props.tsx"
    props.write_text(mine := props.read_text().replace("oak", "elm"))
    assert run("new", "HEX", tmp_path / "r&d_two.tmx").exit_code == 0
    report = check_map(str(tmp_path / "r&d_two.tmx"))
    assert (report.ok, report.kind, report.title) == (True, "hex", "R&d Two")
    assert isinstance(run("new", "hex", tmp_path / "one.tmx").exception, FileError)
    assert load_course(str(tmp_path / "one.tmx")).kind == "circuit"
    run("new", "hex", tmp_path / "one.tmx", "--force")
    course = load_course(str(tmp_path / "one.tmx"))
    assert (course.kind, props.read_text()) == ("hex", mine)
    assert all(path.is_relative_to(tmp_path) for path in course.document.files)


def test_a_shipped_map_is_copied_with_tilesets_that_tiled_can_find(tmp_path):
    assert run("new", "Quagmire", tmp_path / "bog.tmx").exit_code == 0
    files = read_document(tmp_path / "bog.tmx").files
    assert tmp_path / "hairpin-tilesets" / "hex-flat.png" in files
    assert run("new", "moon", tmp_path / "moon.tmx").exit_code == 2


def test_the_project_has_every_class_and_the_enums(tmp_path):
    run("new", "circuit", tmp_path / "one.tmx")
    project = json.loads((tmp_path / "hairpin.tiled-project").read_text())
    types = {each["name"]: each for each in project["propertyTypes"]}
    assert {name for name in types if types[name].get("useAs") == ["object"]} == set(CLASSES)
    of_a_tile = [member["name"] for member in types["terrain"]["members"]]
    assert of_a_tile == ["landscaped", "level", "rock", "surface"]
    assert types["theme"]["values"] == ["park", "desert", "snow", "city", "coast", "autumn"]
    assert "granite" in types["rock"]["values"]
    assert types["material"]["values"] == ["concrete", "armco", "tyres"]
    assert "mud" in types[types["patch"]["members"][0]["propertyType"]]["values"]
    assert (tmp_path / project["objectTypesFile"]).is_file()


def test_the_guide_adds_one_layer_and_changes_nothing_else(authored):
    before = authored.read_bytes().decode()
    assert run("guide", authored).exit_code == 0
    once = authored.read_bytes().decode()
    run("guide", authored)
    assert authored.read_bytes().decode() == once
    assert re.sub(r"(nextlayerid\W+)5", r"\g<1>4", GUIDE.sub("", once)) == before
    *_, guide, objects = read_document(authored).layers
    assert (guide.id, guide.visible, type(objects)) == (4, True, ObjectLayer)
    assert re.search(r'locked(="1"|": true)', GUIDE.search(once)[0])


def test_copies_of_the_guide_are_dropped(authored):
    run("guide", authored)
    once = authored.read_bytes().decode()
    authored.write_bytes(GUIDE.sub(lambda found: found.group() * 3, once).encode())
    assert len(guides(authored)) == 3
    run("guide", authored)
    assert authored.read_bytes().decode() == once


def test_the_guide_lies_on_the_course_and_a_race_does_without_it(authored):
    run("guide", authored)
    course, (guide,) = load_course(str(authored)), guides(authored)
    picture = pygame.image.load(guide.image.path)

    def colour_at(point):
        at = point / course.metres_per_pixel - guide.offset
        return picture.get_at((int(at.real), int(at.imag)))

    assert all(colour_at(point).a > 100 for point in course.road.points)
    assert all(colour_at(point).r > 200 for point in course.walls[0].points)
    assert colour_at(course.road.points.mean()).a == 0
    pictures = [authored.with_name(name) for name in ("with.png", "without.png")]
    run("render", authored, pictures[0], "--size", 200)
    guide.image.path.unlink()
    run("render", authored, pictures[1], "--size", 200)
    assert pictures[0].read_bytes() == pictures[1].read_bytes()
    assert pygame.image.load(pictures[0]).width == 200


def test_a_shipped_map_gets_no_guide():
    assert "belongs to the game" in str(run("guide", "meadow").exception)


def test_as_tiled_draws_a_map_that_cannot_be_raced_but_never_over_its_art(tmp_path):
    folder = Path(shutil.copytree(SAMPLES, tmp_path / "samples"))
    path, out = folder / "hex_rot60.tmx", tmp_path / "out.png"
    assert isinstance(run("render", path, out).exception, FileError)
    assert run("render", path, out, "--as-tiled").exit_code == 0
    document = read_document(path)
    drawn = (pygame.image.load(out), TiledArt(document).render())
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in drawn}) == 1
    refusal = run("render", path, document.files[-1], "--as-tiled").exception
    assert "uses that file" in str(refusal)
