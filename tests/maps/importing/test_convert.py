import json

import numpy as np
import pytest

from maps.catalogue import load_course
from maps.importing.convert import import_circuit
from store.errors import FileError

HEADER = "x_m,y_m,w_tr_right_m,w_tr_left_m"
TURNS = np.linspace(0, 2 * np.pi, 120, endpoint=False)
ROWS = [f"{200 * np.cos(t):.3f},{200 * np.sin(t):.3f},{9 + np.sin(t):.3f},3.000" for t in TURNS]
"""Anticlockwise round a circle, with more road on the outside."""
CLEAN = "\n".join([HEADER, *ROWS])


@pytest.fixture
def convert(tmp_path):
    def run(text, name="ring.csv", **options):
        (tmp_path / name).write_bytes(text.encode())
        return import_circuit(tmp_path / name, **options)

    return run


@pytest.fixture
def course(tmp_path, convert):
    def run(*arguments, **options):
        (tmp_path / "out.tmx").write_bytes(convert(*arguments, **options))
        return load_course(str(tmp_path / "out.tmx"))

    return run


def each_line(change):
    return "\n".join(change(line) for line in CLEAN.splitlines())


def test_the_edges_are_where_the_file_says_and_the_direction_is_kept(course):
    road = course(CLEAN).road
    assert (road.curvature < 0).all()
    inner = road.beside(-road.left_m)
    centre = complex(*(np.mean([part.min(), part.max()]) for part in (inner.real, inner.imag)))
    outer = road.beside(road.right_m) - centre
    assert np.abs(inner - centre) == pytest.approx(197, abs=0.2)
    assert np.abs(outer) == pytest.approx(209 - np.sin(np.angle(outer)), abs=0.2)


def test_width_and_reverse(course):
    road = course(CLEAN, width_m=20, reverse=True).road
    assert (road.curvature > 0).all()
    assert np.allclose(road.left_m + road.right_m, 20)


def test_only_x_and_y_get_the_usual_width(course):
    assert course(each_line(lambda line: line.rsplit(",", 2)[0])).road.left_m[0] == 6


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        "# " + CLEAN.replace(",", " "),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "\n".join(ROWS),
        "# " + CLEAN,
        "My circuit, 2024\n\n" + CLEAN,
        "My circuit\n" + "\n".join(ROWS),
        CLEAN.upper(),
        each_line(lambda line: f"note,{line},"),
        each_line(lambda line: ",".join(line.split(",")[::-1])),
        each_line(lambda line: ",".join(f'"{c.replace(".", ",")}"' for c in line.split(","))),
        f"{CLEAN}\n{ROWS[0]}",
        CLEAN.replace("\n", "\n\n,,,\n"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_a_file_saved_another_way_imports_as_the_clean_one(convert, text):
    assert convert(text) == convert(CLEAN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows of numbers"),
        (CLEAN.replace("200.000", "nan", 1), "line 2: x_m is 'nan'"),
        (CLEAN.replace("200.000", "#N/A", 1), "line 2: x_m is '#N/A'"),
        (CLEAN.replace(",3.000", ",-3", 1), "never negative"),
        (CLEAN[:-6], "line 121: w_tr_left_m is missing"),
        (CLEAN.replace(".", ","), "both separator and decimal"),
        (CLEAN.replace("x_m,y_m", "lat,lon"), "no x_m and y_m"),
        ("\n".join(f"1,{row}" for row in ROWS), "5 columns and no header"),
        ("\n".join([HEADER, *ROWS[:60]]), "not a whole lap"),
        ("\n".join([HEADER, *ROWS[:2]]), "three points"),
        (CLEAN.replace("200.000", "1e9", 1), "limit of 30 km"),
        (CLEAN.replace(",3.000", ",300"), "--width"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_csv_names_its_cause(convert, text, cause):
    with pytest.raises(FileError, match=cause):
        convert(text)


def geojson(kind="LineString", name="Ring"):
    """1 km across at 60 degrees north, where a degree is 55,800 m east and 111,412 m north."""
    ring = [[10 + 500 * np.cos(t) / 55_800, 60 + 500 * np.sin(t) / 111_412, 7] for t in TURNS]
    geometry = {"type": kind, "coordinates": [ring] if kind == "Polygon" else ring}
    return {"type": "Feature", "properties": {"Name": name}, "geometry": geometry}


@pytest.mark.parametrize("kind", ["LineString", "Polygon"])
def test_degrees_become_metres_and_the_title_stays_text(course, kind):
    ring = course(json.dumps(geojson(kind, '<Nür> & "co"\x00')), "ring.GeoJSON")
    assert ring.title == '<Nür> & "co"'
    assert ring.road.curvature == pytest.approx(-1 / 500, rel=0.03)
    assert ring.road.length_m == pytest.approx(1000 * np.pi, abs=2)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ([], "not GeoJSON"),
        ({"type": "Point", "coordinates": [1, 2]}, "holds 0"),
        ({"type": "FeatureCollection", "features": [geojson(), geojson()]}, "holds 2"),
        ({"type": "LineString", "coordinates": [[0, 0], [900, 0], [0, 900]]}, "not degrees"),
        ({"type": "LineString", "coordinates": [[0], [1], [2]]}, "both longitude and latitude"),
    ],
)
def test_faulty_geojson_names_its_cause(convert, value, cause):
    with pytest.raises(FileError, match=cause):
        convert(json.dumps(value), "ring.geojson")
