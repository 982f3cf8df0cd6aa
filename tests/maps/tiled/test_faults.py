import base64
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maps.tiled.read import read_document
from store.errors import FileError
from tests.maps.tiled.saved_forms import PACKERS, save_as
from tests.maps.tiled.scenes import (
    PICTURES,
    SAMPLES,
    SHEET,
    TILE_OBJECTS,
    hex_attributes,
    random_gids,
    tile_layer,
    write_map,
    write_squares,
)


def refusal(path):
    with pytest.raises(FileError) as caught:
        read_document(path)
    return str(caught.value)


def data(text, attributes='encoding="csv"'):
    return f'{SHEET}<layer name="road"><data {attributes}>{text}</data></layer>'


def chunk(x, y):
    return f'<chunk x="{x}" y="{y}" width="1" height="1">1</chunk>'


def thing(attributes, inside=""):
    return f'<objectgroup name="a"><object id="7" {attributes}>{inside}</object></objectgroup>'


def typed(kind, value):
    return f'<properties><property name="laps" type="{kind}" value="{value}"/></properties>'


@pytest.mark.parametrize(
    ("body", "attributes", "message"),
    [
        (data("1,2,3"), {}, "layer 'road': it holds 3 cells, but 2 x 2 tiles need 4"),
        (data(""), {}, "it holds 0 cells"),
        (data("1,2,x,4"), {}, "cell 0, 1: 'x' is not a tile number"),
        (data("1,-2,3,4"), {}, "cell 1, 0: '-2' is not a tile number"),
        (data("1,2.5,3,4"), {}, "'2.5' is not a tile number"),
        (data("1,4294967297,3,4"), {}, "is not a tile number"),
        (data("1,2,3,99"), {}, "cell 1, 1: tile 99 is in none of the map's tilesets"),
        (data("AAAA", 'encoding="base64" compression="zlib"'), {}, "damaged"),
        (data("AAAAAAAA", 'encoding="base64" compression="zstd"'), {}, "damaged"),
        (data("AAAA", 'encoding="base64" compression="rar"'), {}, "compression is 'rar'"),
        (thing('x="nan"'), {}, "layer 'a', object 7: x is 'nan', but must be a number"),
        (thing('y="1e300"'), {}, "object 7: y is '1e300'"),
        (thing("", '<polygon points="0,0 inf,1"/>'), {}, "object 7: a point's x is 'inf'"),
        (thing("", '<polygon points=""/>'), {}, "the polygon has no points"),
        (thing('template="gone.tx"'), {}, "object 7: cannot read the template"),
        (typed("int", "three"), {}, "property 'laps': value is 'three'"),
        ('<tileset firstgid="1" source="gone.tsx"/>', {}, "gone.tsx: no such file"),
        ('<tileset firstgid="1" source="a.tmx"/>', {}, "a Tiled map, not a Tiled tileset"),
        ("", {"orientation": "isometric"}, "'isometric', but must be orthogonal or hexagonal"),
        ("", {"tilewidth": 0}, "tilewidth is '0', but must be at least 1"),
        ("", hex_attributes("x", "odd", side=99), "hexsidelength is '99'"),
        ("", {"width": 2001}, "limit of 2,000 x 2,000 tiles"),
        (data(chunk(-9000, 0) + chunk(9000, 0)), {"infinite": 1}, "limit of 2,000 x 2,000 tiles"),
        (data(chunk(0, 0) + chunk(1999, 1999)) * 5, {"infinite": 1}, "limit of 64 MB"),
        (data("") * 5, {"width": 2000, "height": 2000}, "limit of 64 MB"),
        ("<group>" * 5000 + "</group>" * 5000, {}, "nested too deeply"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_fault_is_named(body, attributes, message, tmp_path):
    path = write_map(tmp_path / "a.tmx", body, **attributes)
    assert refusal(path).startswith(str(path))
    assert message in refusal(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"x_m,y_m\n1,2", "not a Tiled map"),
        (b"<html/>", "not a Tiled map"),
        (b'{"type": "FeatureCollection"}', "not a Tiled map"),
        (b'{"layers": [', "line 1: the JSON is damaged or cut off"),
        (b'{"layers": [3], "width": 1, "height": 1}', "not laid out as Tiled writes it"),
        (b'{"layers": [{"type": "Tiles"}], "width": 1, "height": 1}', "unknown layer type"),
        (b'<map width="1">\n<layer', "line 2: the XML is damaged or cut off"),
        (b'<?xml version="1.0" encoding="klingon"?><map/>', "UTF-8"),
        (b'<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map>&b;</map>', "entities"),
    ],
)
def test_a_file_that_is_no_map(content, message, tmp_path):
    (tmp_path / "a.tmx").write_bytes(content)
    assert message in refusal(tmp_path / "a.tmx")


def test_a_tileset_is_no_map():
    assert "a Tiled tileset, not a Tiled map" in refusal(SAMPLES / "ground.tsj")


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_cells_are_unpacked_no_further_than_the_map_needs(compression, tmp_path):
    text = base64.b64encode(PACKERS[compression](bytes(1 << 22))).decode()
    body = data(text, f'encoding="base64" compression="{compression}"')
    assert "unpacks to more cells than 2 x 2" in refusal(write_map(tmp_path / "a.tmx", body))


def test_templates_in_a_loop(tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.tx").write_text(
            f'<template><object template="{other}.tx"/></template>'
        )
    path = write_map(tmp_path / "a.tmx", thing('template="a.tx"'))
    assert "in a loop: a.tx -> b.tx -> a.tx" in refusal(path)


def test_a_template_counts_each_time_it_is_used(tmp_path):
    points = "1,1 " * 25_000
    (tmp_path / "a.tx").write_text(
        f'<template><object><polyline points="{points}"/></object></template>'
    )
    path = write_map(tmp_path / "a.tmx", thing('template="a.tx"') * 700)
    assert "limit of 64 MB" in refusal(path)


def test_the_widest_map_is_read(tmp_path):
    gids = random_gids(2000, 20, range(16))
    path = write_map(tmp_path / "a.tmx", SHEET + tile_layer(gids), width=2000, height=20)
    assert (read_document(path).layers[0].gids == gids).all()


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mangled")
    return write_squares(folder / "pictures.tmx", (2, 2), more=TILE_OBJECTS + PICTURES)


ODD_VALUES = ["", "0", "-1", "nan", "1e99", "2.5", "99999999", "x", "\0", None, [], {}, [[1]], True]


@settings(max_examples=150)
@given(st.data())
def test_a_mangled_map_is_read_or_refused_but_never_crashes(scene, choices):
    as_json = scene.parent / "json" / "pictures.tmj"
    source = choices.draw(st.sampled_from([scene, as_json]))
    if not as_json.exists():
        save_as("json", scene, scene.parent)
    text, value = source.read_text("utf-8"), choices.draw(st.sampled_from(ODD_VALUES))
    pattern = r'(?<==")[^"]*' if source == scene else r'(?<=": )[^\[{,\n]+'
    start, end = choices.draw(st.sampled_from([m.span() for m in re.finditer(pattern, text)]))
    mangled = source.with_stem("mangled")
    value = str(value) if source == scene else json.dumps(value)
    mangled.write_text(text[:start] + value + text[end:], "utf-8")
    with suppress(FileError):
        assert read_document(mangled).cells.width > 0
