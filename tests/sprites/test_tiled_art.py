import base64
import io
import shutil

import numpy as np
import pygame
import pytest

from maps.packing.bundle import pack_map, unpack_map
from maps.tiled.document import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from maps.tiled.read import read_document
from sprites.tiled_art.art import TiledArt
from sprites.tiled_art.images import pixels_of
from store.errors import FileError
from tests.maps.tiled.scenes import (
    PICTURES,
    SAMPLES,
    SHEET,
    STAGGERS,
    TILE_OBJECTS,
    tile_layer,
    write_hexes,
    write_map,
    write_scenes,
    write_squares,
)
from tests.sprites.tmxrasterizer import agreement, needed, rasterize

SHEET_PATH = SAMPLES / "art" / "sheet.png"
SCALES = [0.04, 0.37, 1, 1.61, 4.3]


def art_of(path):
    return TiledArt(read_document(path))


def drawn(art, left_px, top_px, size, scale=1, which="ground"):
    target = pygame.Surface(size, pygame.SRCALPHA)
    art.draw(target, left_px, top_px, scale, which)
    return pixels_of(target)


def sheet_tile(index):
    return pixels_of(pygame.image.load(SHEET_PATH))[:, 32 * index : 32 * index + 32]


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
def test_the_picture_is_tileds(tmp_path):
    samples = [SAMPLES / f"{name}.tmx" for name in ("infinite", "template_tile", "tileoffset")]
    for path in (*samples, *write_scenes(tmp_path)):
        document = read_document(path)
        share = agreement(TiledArt(document).render(), rasterize(document, tmp_path))
        assert share >= needed(document), path.name


def test_flips(tmp_path):
    gids = [[1, 1 | FLIP_X], [1 | FLIP_Y, 1 | FLIP_DIAGONAL]]
    art, tile = art_of(write_map(tmp_path / "a.tmx", SHEET + tile_layer(gids))), sheet_tile(0)
    halves = np.hstack([tile, tile[:, ::-1]]), np.hstack([tile[::-1], tile.swapaxes(0, 1)])
    assert np.array_equal(pixels_of(art.render()), np.vstack(halves))
    assert np.array_equal(drawn(art, 0, 0, (64, 64)), np.vstack(halves))


def test_a_tile_may_be_part_of_an_image():
    picture = pixels_of(art_of(SAMPLES / "collection_subrect.tmx").render())
    assert np.array_equal(picture[:32, :32], sheet_tile(1))


def test_a_tile_may_be_drawn_at_the_grids_size(tmp_path):
    body = SHEET.replace("name=", 'tilerendersize="grid" name=') + tile_layer([[0, 0], [1, 0]])
    picture = art_of(write_map(tmp_path / "a.tmx", body, tilewidth=8, tileheight=8)).render()
    assert picture.get_bounding_rect() == (0, 8, 8, 8)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("stagger", [None, *STAGGERS])
def test_no_seams_at_any_scale(stagger, scale, tmp_path):
    if stagger:
        path = write_hexes(tmp_path / "a.tmx", *stagger, [0, 2, 5, 11], (12, 12))
    else:
        path = write_squares(tmp_path / "a.tmx", (20, 20))
    side = min(round(400 * scale), 500)
    assert drawn(art_of(path), 70.3, 81.7, (side, side), scale)[..., 3].min() >= 250


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("which", ["ground", "objects"])
def test_views_join_exactly(which, scale, tmp_path):
    art = art_of(write_squares(tmp_path / "pictures.tmx", more=TILE_OBJECTS + PICTURES))
    half, height = round(90 * scale), round(160 * scale)
    parts = [drawn(art, x / scale, 0, (half, height), scale, which) for x in (0, half)]
    whole = drawn(art, 0, 0, (2 * half, height), scale, which)
    assert whole.any()
    assert np.array_equal(np.hstack(parts), whole)


@pytest.mark.parametrize("hexes", [False, True])
def test_a_race_shows_what_tiled_shows(hexes, tmp_path):
    path = tmp_path / "pictures.tmx"
    if hexes:
        write_hexes(path, "x", "odd", range(16))
    else:
        write_squares(path, more=PICTURES + TILE_OBJECTS)
    art = art_of(path)
    frame, exact = art.frame(), art.render()
    quick = pygame.Surface(exact.size)
    for which in ("ground", "objects"):
        art.draw(quick, frame.left, frame.top, 1, which)
    opaque = pixels_of(exact)[..., 3] == 255
    assert abs(pixels_of(quick).astype(int) - pixels_of(exact))[opaque].mean() < 3


def test_a_giant_object_is_drawn_only_where_it_shows(tmp_path):
    body = '<objectgroup><object gid="2" y="1e6" width="1e6" height="1e6"/></objectgroup>'
    art = art_of(write_map(tmp_path / "a.tmx", SHEET + body))
    assert (drawn(art, 5, 5, (20, 20), 3, "objects") == sheet_tile(1)[0, 0]).all()
    assert not drawn(art, 5, 5, (20, 20), 3, "ground").any()
    assert (pixels_of(art.render()) == sheet_tile(1)[0, 0]).all()


def test_the_guide_is_in_tileds_picture_but_not_in_a_race(tmp_path):
    body = f"""<imagelayer><image source="{SHEET_PATH}"/><properties>
        <property name="Hairpin_Guide" type="bool" value="true"/></properties></imagelayer>"""
    art = art_of(write_map(tmp_path / "a.tmx", body))
    assert pixels_of(art.render()).any()
    assert not drawn(art, 0, 0, (64, 64)).any()


@pytest.mark.parametrize("content", [None, b"no picture", SHEET_PATH.read_bytes()[:60]])
@pytest.mark.parametrize("layer", [tile_layer([[1, 1], [1, 1]]), "<imagelayer>{}</imagelayer>"])
def test_a_bad_image_is_an_error_only_in_the_picture(layer, content, tmp_path):
    if content:
        (tmp_path / "bad.png").write_bytes(content)
    image = '<image source="bad.png"/>'
    body = f'<tileset firstgid="1" tilewidth="32" tileheight="32">{image}</tileset>'
    art = art_of(write_map(tmp_path / "a.tmx", body + layer.format(image)))
    assert not drawn(art, 0, 0, (64, 64)).any()
    with pytest.raises(FileError, match=r"a\.tmx: layer .*cannot draw the image .*bad\.png"):
        art.render()


def test_an_absurd_picture_is_refused(tmp_path):
    with pytest.raises(FileError, match=r"64,000 x 64,000 pixels, past the limit"):
        art_of(write_map(tmp_path / "a.tmx", "", width=2000, height=2000)).render()


def embedded(colour):
    surface, encoded = pygame.Surface((32, 32), pygame.SRCALPHA), io.BytesIO()
    surface.fill(colour)
    pygame.image.save(surface, encoded, "a.png")
    text = base64.encodebytes(encoded.getvalue()).decode()
    return f'<image format="png"><data encoding="base64">\n{text}</data></image>'


@pytest.mark.parametrize(
    "body",
    [
        "<imagelayer>{}</imagelayer>",
        '<tileset firstgid="1" tilewidth="32" tileheight="32">{}</tileset>',
        '<tileset firstgid="1"><tile id="0">{}</tile></tileset>',
    ],
)
def test_an_embedded_image_is_drawn_and_survives_packing(body, tmp_path):
    cells = tile_layer([[1, 0], [0, 0]]) * ("tileset" in body)
    document = read_document(write_map(tmp_path / "a.tmx", body.format(embedded("orange")) + cells))
    for art in TiledArt(document), TiledArt(unpack_map(pack_map(document))):
        assert art.render().get_at((9, 9)) == pygame.Color("orange")
        assert (drawn(art, 0, 0, (32, 32)) == pygame.Color("orange")).all()


@pytest.mark.parametrize(
    ("attributes", "colour"),
    [
        ('mode="normal"', (51, 204, 102)),
        ('mode="add"', (255, 255, 204)),
        ('mode="multiply"', (41, 41, 41)),
        ('mode="multiply" opacity="0.5"', (122, 46, 71)),
        ('mode="screen"', (214, 214, 163)),
        ('mode="overlay"', (173, 82, 82)),
        ('mode="darken"', (51, 51, 102)),
        ('mode="lighten"', (204, 204, 102)),
        ('mode="color-dodge"', (255, 255, 170)),
        ('mode="color-burn"', (0, 0, 0)),
        ('mode="hard-light"', (82, 173, 82)),
        ('mode="soft-light"', (180, 89, 90)),
        ('mode="difference"', (153, 153, 0)),
        ('mode="exclusion"', (173, 173, 122)),
    ],
)
def test_a_layer_blends_by_the_formulas_of_svg(attributes, colour, tmp_path):
    under, over = embedded((204, 51, 102)), embedded((51, 204, 102))
    body = (
        f'<imagelayer>{under}</imagelayer><imagelayer offsetx="16" {attributes}>{over}</imagelayer>'
    )
    art = art_of(write_map(tmp_path / "a.tmx", body))
    for picture in pixels_of(art.render()), drawn(art, 0, 0, (64, 64)):
        assert picture[9, 20].tolist() == pytest.approx([*colour, 255], abs=1)
        assert picture[9, 40, :3].tolist() == pytest.approx([51, 204, 102], abs=1)
        assert picture[9, 9].tolist() == [204, 51, 102, 255]


def test_a_tile_object_has_an_opacity_of_its_own(tmp_path):
    tileset = f'<tileset firstgid="1"><tile id="0">{embedded("red")}</tile></tileset>'
    body = f'{tileset}<objectgroup><object gid="1" y="32" opacity="0.2"/></objectgroup>'
    assert art_of(write_map(tmp_path / "a.tmx", body)).render().get_at((9, 9)) == (255, 0, 0, 51)
