"""Synonyms are accepted, solid tiles are solid, and what is ignored is named."""

import shutil
from pathlib import Path

import msgspec
import numpy as np
import pytest

from maps.catalogue import SHIPPED, check_map, load_course, understood
from maps.checks.problems import Problems
from maps.meaning.ignored import check_words
from maps.meaning.synonyms import in_our_words
from maps.packing.bundle import pack_map, unpack_map
from maps.packing.stored_course import course_from_bytes, course_to_bytes
from maps.tiled.document import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from maps.tiled.read import read_document
from rules.terrain import Surface
from store.errors import FileError
from tests.maps.canyons import tags

FAULTS = Path(__file__).parents[1] / "data" / "faults"
LAP = "0,0 -640,0 -830,-80 -910,-270 -900,-740 -600,-960 600,-960 830,-590 750,-70 580,0"
ON_ROAD, INFIELD = (
    'x="800" y="1204" width="40" height="20"',
    'x="900" y="700" width="64" height="32"',
)
CORNER = '<object type="{}" x="0" y="0" width="8" height="16"/>'


@pytest.fixture
def write(tmp_path):
    """A circuit with 10 m tiles of 32 pixels, whose road runs along y = 1200."""

    def run(map_="", track="", objects="", tile="", cells=(), more="", tile_class=""):
        chunks = "".join(
            f'<chunk x="{x}" y="{y}" width="1" height="1">{gid}</chunk>' for x, y, gid in cells
        )
        path = tmp_path / "mine.tmx"
        path.write_text(
            f'<map width="70" height="45" tilewidth="32" tileheight="32" infinite="1">{map_}'
            '<tileset firstgid="1" name="two" tilewidth="32" tileheight="32">'
            f'<image source="{FAULTS / "map-two.png"}"/>'
            f'<tile id="0" type="{tile_class}">{tile}</tile></tileset>'
            f'<layer name="Paint"><data encoding="csv">{chunks}</data></layer>'
            f'<objectgroup name="Track"><object id="1" type="track" x="1100" y="1200">{track}'
            f'<polygon points="{LAP}"/></object>{objects}</objectgroup>{more}</map>',
            encoding="utf-8",
        )
        return str(path)

    return run


def thing(attributes="", at=ON_ROAD, **properties):
    return f'<object id="2" {at} {attributes}>{tags(**properties)}</object>'


def shapes(*objects):
    return f"<objectgroup>{''.join(objects)}</objectgroup>"


def wall_boxes(path):
    """Left, top, right and bottom of each wall object, in pixels."""
    objects = understood(read_document(Path(path)), Problems()).objects
    points = (item.points for item in objects if item.class_name == "wall")
    return sorted(
        tuple(np.round([p.real.min(), p.imag.min(), p.real.max(), p.imag.max()], 1)) for p in points
    )


def test_plain_synonyms_give_the_same_course():
    course = load_course(str(FAULTS / "map-property-typos.tmx"))
    assert (course.laps, course.metres_per_pixel, course.ignored) == (10, 20 / 32, ())
    assert course.road.left_m + course.road.right_m == pytest.approx(40)
    assert course.road.curvature.mean() < 0
    assert "armco" not in {wall.material for wall in course.walls}  # No run-off: a street circuit.


def test_synonyms_for_classes_and_values(write):
    objects = (
        thing('type="patch"', Terrain="Tarmac")
        + thing('type="wall"', INFIELD, material="tires")
        + '<object type="Finish Line" x="1100" y="240"><point/></object>'
    )
    path = write(tags(**{"Num Laps": 7, "track_name": "Ring"}), objects=objects)
    course = load_course(path)
    assert (course.laps, course.title, course.ignored) == (7, "Ring", ())
    assert course.patches[0].surface is Surface.PAVEMENT
    assert course.walls[0].material == "tyres"
    assert course.road.points[0].imag < 100


IGNORED = [
    ({"map_": tags(lpas=5)}, "map property `lpas` is ignored; did you mean `laps`?"),
    ({"map_": tags(meters_per_tlie=5)}, "did you mean `metres_per_tile`?"),
    ({"map_": tags(titel="Ring")}, "did you mean `title`?"),
    ({"map_": tags(surface="snow")}, "did you mean `ground`?"),
    ({"map_": tags(road_width=30)}, "it belongs on the `track` or a `width`"),
    ({"map_": tags(reversed="true")}, "`reverse` belongs on the `track`"),
    ({"map_": tags(laps=2, lap_count=5)}, "as there is also `laps`"),
    ({"track": tags(laps=5)}, "object 1: property `laps` is ignored here; it belongs on the map"),
    ({"track": tags(road_widht=30)}, "did you mean `road_width`?"),
    ({"track": tags(width=0.5)}, "did you mean `road_width`, a number from 6 to 100?"),
    ({"track": tags(runof=3)}, "did you mean `runoff`?"),
    ({"track": tags(direction="cw")}, "did you mean `reverse`, true or false?"),
    ({"track": tags(surface="ice")}, "it belongs on a `patch` or a tile"),
    ({"objects": thing(surface="mud")}, "it needs the object's Class to be `patch`"),
    ({"objects": thing('type="puddle"', surfce="water")}, "`surface` needs the object's Class"),
    ({"objects": thing('type="pach"', surface="mud")}, "`pach` is ignored; did you mean `patch`?"),
    ({"objects": thing('class="Barrier"')}, "did you mean `wall`?"),
    ({"objects": thing('type="finsih"')}, "did you mean `finish`?"),
    ({"objects": thing('type="oil"')}, "set it to `patch`, with `surface` set to oil"),
    ({"objects": thing('name="Wall 2"')}, "put `wall` in the Class field"),
    ({"objects": thing(type="wall")}, "set the object's own Class to `wall`"),
    ({"objects": thing('type="wall"', INFIELD, materal="armco")}, "did you mean `material`?"),
    ({"more": f'<objectgroup class="wall">{thing()}</objectgroup>'}, "of object 2 to `wall`"),
    ({"more": f'<group name="G">{tags(laps=4)}</group>'}, "group 'G': property `laps`"),
    ({"more": f'<objectgroup name="O">{tags(surface="ice")}</objectgroup>'}, "layer 'O': property"),
    ({"tile": tags(surfase="ice"), "cells": [(3, 4, 1)]}, "cell 3, 4 of layer 'Paint': property"),
    ({"tile": tags(surface="mud", height=2), "cells": [(3, 4, 1)]}, "did you mean `level`?"),
    ({"tile": tags(surface="mud"), "objects": thing('gid="1"')}, "Class to be `patch`"),
    ({"tile_class": "ice", "cells": [(3, 4, 1), (25, 37, 1)]}, "cell 25, 37 of layer 'Paint'"),
    (
        {"tile": shapes(CORNER.format("")), "cells": [(3, 4, 1), (25, 37, 1), (26, 37, 1)]},
        "cell 25, 37 of layer 'Paint': this tile's collision shape lies on the road",
    ),
    ({"tile": shapes(CORNER.format("solid")), "objects": thing('gid="1"')}, "object 2: this tile"),
    ({"tile": shapes(CORNER.format("wal")), "cells": [(25, 37, 1)]}, "did you mean `wall`?"),
    ({"map_": tags(default_laps=5)}, "`default_laps` is ignored; did you mean `laps`?"),
    ({"map_": tags(feet_per_tile=30)}, "did you mean `metres_per_tile`?"),
    ({"map_": tags(pixelsPerMeter=2)}, "did you mean `metres_per_tile`?"),
    ({"track": tags(widht=30)}, "`widht` is ignored; did you mean `road_width`?"),
    ({"track": tags(runoff_distance=3)}, "did you mean `runoff`?"),
    ({"track": tags(no_barriers="true")}, "did you mean `barriers`?"),
    ({"objects": thing('type="wall"', INFIELD, kind="tyres")}, "did you mean `material`?"),
    ({"objects": thing('type="concrete_wall"', INFIELD)}, "did you mean `wall`?"),
    ({"objects": thing('type="IcePatch"')}, "did you mean `patch`?"),
    ({"objects": thing('type="finnish"')}, "did you mean `finish`?"),
    ({"objects": thing('type="oil_slick"')}, "`oil_slick` is ignored; set it to `patch`"),
    ({"objects": thing('type="dirt trap"')}, "with `surface` set to gravel"),
    ({"objects": thing('type="obstacle"')}, "to make it solid, set it to `wall`"),
    ({"objects": thing(wall="true")}, "set the object's own Class to `wall`"),
    ({"objects": thing(terrain="ice")}, "`surface` needs the object's Class to be `patch`"),
    ({"objects": thing(surface="dirt")}, "it needs the object's Class to be `patch`"),
    ({"tile": tags(material="ice"), "cells": [(3, 4, 1)]}, "did you mean `surface`?"),
    ({"tile": tags(wall="true"), "cells": [(3, 4, 1)]}, "set the tile's `surface` to wall"),
]


@pytest.mark.parametrize(("parts", "named"), IGNORED, ids=[named[-30:] for _, named in IGNORED])
def test_what_is_ignored_is_named_once_and_the_map_still_races(write, parts, named):
    (ignored,) = load_course(write(**parts)).ignored
    assert named in ignored


def test_a_surface_that_the_game_lacks_gets_the_most_alike(write):
    (problem,) = check_map(write(tags(ground="dirt"))).problems
    assert problem.endswith("the most alike is gravel")


def test_map_check_names_it_too():
    assert check_map(str(FAULTS / "map-hex-pit.tmx")).problems == [
        "object 3: this `width` is ignored, since the painted cells are the road",
    ]


def test_other_programs_words_are_left_alone(write):
    theirs = {"music": "a.ogg", "level": 3, "lamps": 4, "tile": 2, "sound": "water", "scale": 2}
    objects = [
        thing('type="path"', reverse="true", width=30, title="Patrol", material="wood"),
        thing('type="checkpoint"', lap=1, label="A"),
        thing('type="truck" name="Ball"', ground="true"),
        thing('type="water"', INFIELD),
        thing('type="fence"', INFIELD),
        thing('type="wallpaper"', surface="wood"),
        thing('type="pach" visible="0"'),
        thing('gid="1"', INFIELD),
    ]
    tile = tags(material="concrete", terrain="forest", height=2, elevation=3, block="true")
    path = write(
        tags(**theirs),
        tags(colour="red", speed=20),
        "".join(objects),
        tile + shapes(CORNER.format("")),
        [(3, 4, 1)],
        f'<objectgroup name="Collision">{tags(level=1)}{thing()}</objectgroup>',
        "water",
    )
    assert check_map(path).problems == []
    assert not load_course(path).board.levels.any()


def test_the_samples_of_tileds_features_are_left_alone():
    problems = Problems()
    for path in (FAULTS.parent / "tiled").glob("prop_*.tmx"):
        check_words(in_our_words(read_document(path)), problems)
    assert problems.found == []


@pytest.mark.parametrize(
    ("name", "place"),
    [("tile-object-wall", "object 2"), ("tile-collision", "cell 20, 37 of layer 'L2'")],
)
def test_a_solid_tile_across_the_road_blocks_it(name, place):
    with pytest.raises(FileError, match=f"{place}: this wall blocks the road"):
        load_course(str(FAULTS / f"map-{name}.tmx"))


@pytest.mark.parametrize("on_tile", [False, True])
def test_a_tile_object_whose_surface_is_wall_is_a_wall(write, on_tile):
    said = {"surface": "Wall", "material": "armco"}
    item = thing('gid="1"', INFIELD, **({} if on_tile else said))
    path = write(objects=item, tile=tags(**said) * on_tile)
    course = load_course(path)
    assert wall_boxes(path) == [(900, 668, 964, 700)]
    assert (course.walls[0].material, course.walls[0].drawn, course.ignored) == ("armco", True, ())


@pytest.mark.parametrize(
    ("flags", "box"),
    [
        (0, (96, 128, 104, 144)),
        (FLIP_X, (120, 128, 128, 144)),
        (FLIP_Y, (96, 144, 104, 160)),
        (FLIP_DIAGONAL, (96, 128, 112, 136)),
        (FLIP_DIAGONAL | FLIP_X, (112, 128, 128, 136)),
    ],
)
def test_a_wall_shape_follows_its_cells_flips(write, flags, box):
    path = write(tile=shapes(CORNER.format("Wall")), cells=[(3, 4, 1 | flags)])
    assert wall_boxes(path) == [box]


def test_a_wall_shape_is_stretched_and_turned_with_its_object(write):
    tile = tags(surface="wall") + shapes(CORNER.format("wall"))
    path = write(tile=tile, objects=thing('gid="1" rotation="90"', INFIELD))
    assert wall_boxes(path) == [(916, 700, 932, 716)]
    assert check_map(path).ok


def test_wall_shapes_that_touch_are_one_wall(write):
    tile = shapes('<object type="wall" y="8" width="32" height="8"/>')
    path = write(tile=tile, cells=[(3, 4, 1), (4, 4, 1), (5, 4, 1), (9, 4, 1)])
    assert wall_boxes(path) == [(96, 136, 192, 144), (288, 136, 320, 144)]


def test_a_json_tileset_has_collision_shapes_too(write, tmp_path):
    line = {"type": "wall", "x": 2, "y": 2, "polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 5}]}
    tileset = {"tilewidth": 32, "tileheight": 32, "image": str(FAULTS / "map-two.png")}
    tileset["tiles"] = [{"id": 0, "objectgroup": {"objects": [line]}}]
    (tmp_path / "a.tsj").write_bytes(msgspec.json.encode(tileset))
    path = write(cells=[(0, 0, 9)], more='<tileset firstgid="9" source="a.tsj"/>')
    assert wall_boxes(path) == [(2, 2, 11, 7)]


@pytest.mark.parametrize("literal", [False, True])
def test_a_stored_course_is_read_as_it_was_on_the_day(literal):
    course = load_course(str(FAULTS / "map-meters-per-tile.tmx"), literal=literal)
    stored = msgspec.msgpack.decode(course_to_bytes(course))
    if literal:
        del stored["literal"]  # As release 0.2.0 wrote it.
    again = course_from_bytes(msgspec.msgpack.encode(stored), unpack_map(pack_map(course.document)))
    assert again.ground.course.road.length_m == pytest.approx(1536 if literal else 3072, abs=1)
    assert msgspec.msgpack.decode(course_to_bytes(again))["literal"] is literal


def test_a_copy_of_a_shipped_hex_map_finds_its_tilesets(tmp_path):
    copy = Path(shutil.copy(SHIPPED / "redrock.tmx", tmp_path))
    document, shipped = read_document(copy), read_document(SHIPPED / "redrock.tmx")
    assert document.files[1:] == shipped.files[1:]
    assert not unpack_map(pack_map(document)).missing_images
