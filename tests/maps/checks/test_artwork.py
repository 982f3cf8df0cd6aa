import pytest

from maps.catalogue import check_map, load_course
from maps.scenery.settings import Rock
from maps.scenery.terrain import Terrain
from tests.maps.generated import stadium, write_map

GONE = '<image source="gone.png" width="32" height="32"/>'
CELL = (
    '<layer id="8" name="Paint"><data encoding="csv">'
    '<chunk x="-2" y="3" width="2" height="2">0,0,0,1</chunk></data></layer>'
)
TILE_OBJECT = '<objectgroup id="8"><object id="7" gid="1"/></objectgroup>'


def properties(**values):
    each = (f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{''.join(each)}</properties>"


def tileset(content):
    return f'<tileset firstgid="1" name="Mine"><tile id="0">{content}</tile></tileset>'


@pytest.fixture
def with_art(tmp_path):
    def write(art):
        path = tmp_path / "art.tmx"
        write_map(path, stadium())
        text = path.read_text().replace('infinite="0"', 'infinite="1"')
        path.write_text(text.replace("</map>", f"{art}</map>"))
        return str(path)

    return write


@pytest.mark.parametrize(
    ("art", "place"),
    [
        (f'<imagelayer id="9" name="Photo">{GONE}</imagelayer>', "layer 'Photo'"),
        (tileset(GONE) + CELL, "cell -1, 4 of layer 'Paint'"),
        (tileset(GONE) + TILE_OBJECT, "object 7"),
        (tileset(GONE), "an unused tile"),
    ],
)
def test_a_missing_image_is_named_by_what_shows_it(with_art, tmp_path, art, place):
    missing = tmp_path / "gone.png"
    assert check_map(with_art(art)).problems == [f"{place}: the image {missing} is missing"]


def test_the_guide_may_lose_its_picture(with_art):
    guide = f'<imagelayer id="9">{properties(hairpin_guide="true")}{GONE}</imagelayer>'
    assert check_map(with_art(guide)).ok


def test_a_mistyped_look_is_reported_and_the_map_still_races(with_art):
    path = with_art(tileset(properties(surface="mud", rock="granit", landscaped="ture")) + CELL)
    landscaped, rock = check_map(path).problems
    assert landscaped.startswith("cell -1, 4 of layer 'Paint': property `landscaped`")
    assert "did you mean granite" in rock
    assert not Terrain(load_course(path)).exists


def test_a_look_may_be_typed_as_strings(with_art):
    path = with_art(tileset(properties(surface="mud", rock=" Peat", landscaped="True")) + CELL)
    terrain = Terrain(load_course(path))
    assert terrain.exists
    assert terrain.rock is Rock.PEAT


@pytest.mark.parametrize("data", ["bm8gcGljdHVyZQ==", "A", "&#233;"])
def test_a_damaged_embedded_image_is_named(with_art, data):
    image = f'<image format="png"><data encoding="base64">{data}</data></image>'
    path = with_art(f'<imagelayer name="Photo">{image}</imagelayer>')
    assert check_map(path).problems == [
        "layer 'Photo': the image that is embedded in art.tmx is damaged"
    ]
