import json
from pathlib import Path

import numpy as np
import pytest

from maps.catalogue import load_course
from maps.importing.convert import import_map
from maps.importing.options import ImportOptions
from store.errors import FileError
from tests.maps.importing.saved import imported

FAULTS = Path(__file__).parents[2] / "data" / "faults"
HEADER = "x_m,y_m,w_tr_right_m,w_tr_left_m"
TURNS = np.linspace(0, 2 * np.pi, 120, endpoint=False)
ROWS = [f"{200 * np.cos(t):.3f},{200 * np.sin(t):.3f},{9 + np.sin(t):.3f},3.000" for t in TURNS]
"""Anticlockwise round a circle, with more road on the outside."""
CLEAN = "\n".join([HEADER, *ROWS])


@pytest.fixture
def convert(tmp_path):
    def run(text, name="ring.csv", exact=True, **options):
        (tmp_path / name).write_bytes(text.encode())
        return import_map(tmp_path / name, ImportOptions(exact=exact, **options)).tmx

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
        *(
            CLEAN.replace(HEADER, header)
            for header in (
                "x,y,width_right,width_left",
                "X (m),Y (m),Right width (m),Left width (m)",
                "pos_x,pos_y,trackWidthRight,trackWidthLeft",
                "x_ref_m,y_ref_m,d_right,d_left",
                "x,y,wr,wl",
            )
        ),
        "\n".join([CLEAN, *ROWS[:3]]),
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
        ("", "the file is empty"),
        (HEADER, "no rows of numbers"),
        (CLEAN.replace("200.000", "nan", 1), "line 2: x_m is 'nan'"),
        (CLEAN.replace("200.000", "#N/A", 1), "line 2: x_m is '#N/A'"),
        (CLEAN.replace(",3.000", ",-3", 1), "never negative"),
        (CLEAN[:-6], "line 121: w_tr_left_m is missing"),
        (CLEAN.replace(".", ","), "both separator and decimal"),
        (CLEAN.replace("x_m,y_m", "a,b"), "no x_m and y_m"),
        (CLEAN.replace("x_m,y_m", "lat,lon"), "not degrees of longitude and latitude"),
        (CLEAN.replace("w_tr_right_m,w_tr_left_m", "inner,outer"), "'inner', 'outer'"),
        (CLEAN.replace("w_tr_right_m,w_tr_left_m", "Widht,z"), "may be in 'Widht', which"),
        (CLEAN.replace("w_tr_right_m,w_tr_left_m", "left_x,left_y"), "'left_x', 'left_y'"),
        (CLEAN.replace("w_tr_right_m,w_tr_left_m", "destra,sinistra"), "'destra', 'sinistra'"),
        (CLEAN.replace("w_tr_right_m,w_tr_left_m", "右,左"), "may be in '右', '左'"),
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
        ({"type": "Point", "coordinates": [1, 2]}, "holds no line"),
        ({"type": "FeatureCollection", "features": [geojson(), geojson(name="B")]}, "holds 2 laps"),
        ({"type": "LineString", "coordinates": [[0, 0], [900, 0], [0, 900]]}, "not degrees"),
        ({"type": "LineString", "coordinates": [[0], [1], [2]]}, "both longitude and latitude"),
    ],
)
def test_faulty_geojson_names_its_cause(convert, value, cause):
    with pytest.raises(FileError, match=cause):
        convert(json.dumps(value), "ring.geojson")


def table(points, header="x,y", more=""):
    return "\n".join([header, *(f"{point.real:.6f},{point.imag:.6f}{more}" for point in points)])


def line_string(points, kind="LineString"):
    line = [[10 + point.real / 55_800, 60 + point.imag / 111_412] for point in points]
    return json.dumps({"type": kind, "coordinates": [line] if kind == "Polygon" else line})


FINE = np.linspace(0, 2 * np.pi, 400, endpoint=False)
CLOVER = (300 + 90 * np.cos(3 * FINE)) * np.exp(1j * FINE)
"""2,227 m round."""
BEND = -80j * np.exp(1j * np.linspace(0, np.pi, 30))
OVAL = np.concatenate([400 + BEND, -400 - BEND])
"""Two bends, with no points along the straights."""


@pytest.mark.parametrize(
    ("heading", "value", "width_m"),
    [("width", 18, 18), ("Track Width [m]", 18, 18), ("half_width", 8, 16), ("w_ft", 50, 15.2)],
)
def test_one_column_may_give_the_width(course, heading, value, width_m):
    road = course(table(CLOVER, f"x_m,y_m,{heading}", f",{value}")).road
    assert road.left_m + road.right_m == pytest.approx(width_m)


@pytest.mark.parametrize(("header", "unit_m"), [("x_ft,y_ft", 0.3048), ("X (km),Y (km)", 1000)])
def test_a_heading_may_name_its_unit(course, header, unit_m):
    assert course(table(CLOVER / unit_m, header)).road.length_m == pytest.approx(2227, abs=3)


def test_columns_that_are_not_read_are_named(tmp_path):
    _, told = imported(tmp_path, table(CLOVER, "x,y,z,speed", ",12,40"), exact=True)
    assert told == "The road is 12 m wide. Not read: 'z', 'speed'."


@pytest.mark.parametrize(
    "points",
    [
        *(np.roll(CLOVER, start)[:kept] for start in (0, 50) for kept in (200, 280, 380)),
        np.delete(CLOVER, range(100, 190)),
        OVAL[:45],
        OVAL[12:],
    ],
)
def test_an_open_line_is_refused(convert, points):
    with pytest.raises(FileError, match="not a whole lap"):
        convert(table(points))
    with pytest.raises(FileError, match="not a whole lap"):
        convert(line_string(points), "open.geojson")


@pytest.mark.parametrize(
    "points", [OVAL, np.roll(OVAL, 9), CLOVER[::31], CLOVER[:-3], np.array([0, 500, 200 + 300j])]
)
def test_a_whole_lap_need_not_repeat_its_first_point(convert, points):
    assert convert(table(points)) == convert(table([*points, points[0]]))


def test_the_file_may_say_that_a_straight_closes_the_lap(course):
    part = CLOVER[:280]
    repeated = course(table([*part, part[0]])).road.length_m
    polygon = course(line_string(part, "Polygon"), "d.geojson").road.length_m
    assert polygon == pytest.approx(repeated, abs=2)


@pytest.mark.parametrize("laps", [1.1, 2, 3.5])
def test_an_exact_lap_is_cut_from_more_than_one(course, laps):
    points = np.resize(CLOVER, round(400 * laps))
    road = course(table(points + np.linspace(0, 2, len(points)))).road
    assert road.length_m == pytest.approx(2227, abs=5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table(CLOVER / 10, HEADER, ",1.1,1.1"), "scale model"),
        (table(CLOVER / 10), "scale model"),
        (table((60 + 9 * np.cos(12 * FINE)) * np.exp(1j * FINE)), "too tight"),
        (table((60 + 9 * np.cos(12 * FINE[::4])) * np.exp(1j * FINE[::4])), "too tight"),
        (table(CLOVER / 43), "the least is 150 m"),
        (table(CLOVER * 10), "may not be in metres"),
        (table(CLOVER * 100), "limit of 30 km"),
    ],
    ids=lambda text: text[:20],
)
def test_a_lap_at_another_scale_needs_its_length(convert, course, text, cause):
    with pytest.raises(FileError, match=f"{cause}.*--length"):
        convert(text, width_m=6)
    assert course(text, length_m=4000, width_m=12).road.length_m == pytest.approx(4000, abs=2)


def test_a_small_or_a_vast_lap_is_believed_if_the_file_bears_it_out(course, convert):
    assert course(table(CLOVER / 6, HEADER, ",4,4")).road.length_m == pytest.approx(371, abs=1)
    assert b"polygon" in convert((FAULTS / "import-decimetres.csv").read_text(), length_m=22_600)
    assert course(table(CLOVER * 4, "x_m,y_m")).road.length_m == pytest.approx(8908, abs=9)


@pytest.mark.parametrize(("scale", "half_m", "width_m"), [(0.1, 1.1, 22), (3, 6, 12)])
def test_the_road_is_scaled_with_the_lap_if_it_stays_a_road(course, scale, half_m, width_m):
    road = course(table(CLOVER * scale, HEADER, f",{half_m},{half_m}"), length_m=2227).road
    assert road.left_m + road.right_m == pytest.approx(width_m, abs=0.1)


def test_degrees_under_x_and_y_are_not_scaled_as_metres(convert):
    with pytest.raises(FileError, match="which column is the latitude"):
        convert(table(11 + 48j + CLOVER / 1e5), length_m=2000)


@pytest.mark.parametrize("disguised", [False, True])
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("open-line.csv", "ends 559 m from its start"),
        ("decimetres.csv", "may not be in metres"),
    ],
)
def test_a_file_is_refused_for_what_it_is_whatever_its_name(convert, name, cause, disguised):
    with pytest.raises(FileError, match=cause):
        convert((FAULTS / f"import-{name}").read_text("utf-8"), "lap.txt" if disguised else name)
