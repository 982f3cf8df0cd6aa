import gzip
import json
from pathlib import Path

import numpy as np
import pytest

from maps.importing import formats, lap
from maps.importing.choosing import Ambiguous, choose_lap
from maps.importing.formats import read_source
from maps.importing.globe import in_metres
from maps.importing.survey import Role, Survey
from store.errors import FileError
from tests.maps.importing import saved
from tests.maps.importing.saved import imported

FAULTS = Path(__file__).parents[2] / "data" / "faults"
RING = saved.LOBES[::8]
RING_M = lap.polygon_length_m(RING)
RACEWAY = {"highway": "raceway"}


@pytest.fixture
def read(tmp_path):
    def run(contents, name="lap.txt"):
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return read_source(tmp_path / name)

    return run


@pytest.fixture
def chosen(read):
    return lambda contents, line=None: choose_lap(
        read(contents), line, Path("lap"), lambda *_: None
    )


def turning(survey):
    """Positive for a lap that is anticlockwise with north up."""
    return -(survey.points.conj() * np.roll(survey.points, -1)).imag.sum()


@pytest.mark.parametrize("name", saved.FORMATS)
def test_every_format_gives_the_same_lap_whatever_the_file_is_called(chosen, name):
    survey = chosen(saved.FORMATS[name](RING))
    assert lap.polygon_length_m(survey.points) == pytest.approx(RING_M, rel=0.001)
    assert np.ptp(survey.points.real) == pytest.approx(np.ptp(RING.real), abs=0.5)
    assert turning(survey) > 0


@pytest.mark.parametrize(
    "text",
    [
        "\n  " + saved.gpx_log(RING).replace("<ele>9.2", "<ele>n/a"),
        saved.gpx_log(RING).replace("UTF-8", "UTF-16").encode("utf-16"),
        saved.gpx_log(RING).replace("UTF-8", "ISO-8859-1").replace("Walk", "Nür").encode("latin-1"),
        gzip.compress(saved.gpx_log(RING).encode()),
        saved.kml(RING).replace(",", ", "),
        "\ufeff" + saved.geojson(RING),
        saved.csv_degrees(RING).replace(
            "Time,Latitude,Longitude", "t,GPS Lat (°),lng\ns,°,°\n0,,\n0,0,0"
        ),
        saved.csv_degrees(RING).replace("tude\n", "tude\ns,deg,deg\n,100: gps,100: gps\n"),
        "\n".join(["LAT,N/S,LON,E/W", *(f"{y},N,{20 - x},W" for x, y in saved.degrees(RING))]),
        "\n".join(["t,n,LAT N/S,LON", *(f"0,0,{120 - y}S,{x}E" for x, y in saved.degrees(RING))]),
        saved.geojson_of((RING, {"natural": "water"})),
        saved.geojson_of((RING, [])).replace("], [", ", null], ["),
        saved.kml_of(saved.placemark(RING, "No pit lane"), saved.placemark(RING[:9] / 3, "Gate")),
        saved.svg(RING).replace("path12", "start-to-finish"),
        "\n".join(["LON;LAT", *(f"{x};{y}".replace(".", ",") for x, y in saved.degrees(RING))]),
    ],
    ids=lambda text: ascii(text[:16]),
)
def test_files_as_programs_really_save_them(chosen, text):
    survey = chosen(text)
    assert lap.polygon_length_m(survey.points) == pytest.approx(RING_M, rel=0.001)
    assert turning(survey) > 0


@pytest.mark.parametrize("origin", [180 - 16.8j, 15 + 78.2j, 51.5j])
def test_a_lap_keeps_its_shape_on_the_date_line_and_in_the_arctic(origin):
    east = RING.real / (111_500 * np.cos(np.radians(origin.imag)))
    ring = (origin.real + east + 180) % 360 - 180 + 1j * (origin.imag + RING.imag / 111_300)
    far = np.array([origin + 0.25j])
    _, survey = in_metres([Survey(far), Survey(ring)], Path("lap"))
    assert np.ptp(survey.points.real) == pytest.approx(np.ptp(RING.real), rel=0.003)
    assert lap.polygon_length_m(survey.points) == pytest.approx(RING_M, rel=0.005)
    assert turning(survey) > 0


def test_degrees_with_no_header_are_offered_both_ways_unless_only_one_is_on_the_globe(chosen):
    text = "\n".join(f"{x},{y},0" for x, y in saved.degrees(RING))
    with pytest.raises(Ambiguous, match=r"1: Latitude first .*; 2: Longitude first \(2,01\d m"):
        chosen(text)
    assert turning(chosen(text, "lat")) < 0 < turning(chosen(text, "lon"))
    assert turning(chosen("\n".join(f"{y},{x + 130}" for x, y in saved.degrees(RING)))) > 0


def test_a_log_that_is_split_into_tracks_is_one_log_and_two_rides_are_two(chosen):
    def tracks(points):
        return saved.gpx_log(points).replace("</trkseg><trkseg>", "</trkseg></trk><trk><trkseg>")

    assert len(chosen(tracks(RING)).points) == len(RING)
    with pytest.raises(Ambiguous, match="2 laps"):
        chosen(tracks(np.concatenate([RING, RING[:1], (RING + RING[0]) / 2])))


def test_a_loggers_channels_are_not_taken_for_widths(read):
    (log,) = read(saved.csv_degrees(RING).replace("Longitude", "Longitude,Left brake"))
    assert (log.recorded, log.unread) == (True, ())


@pytest.mark.parametrize(
    ("contents", "name", "cause"),
    [
        (b"\x0e\x10\xd9\x07\0\0\0\0.FIT", "a.gpx", "a FIT file; export the activity as GPX"),
        ("<?xml version='1.0'?><TrainingCenterDatabase/>", "a.xml", "a TCX file"),
        (b"\0\0\0\x0e\n\tOSMHeader", "a.osm", "PBF"),
        (saved.zipped(**{"a.shp": "", "a.dbf": ""}), "a.zip", "a shapefile"),
        (b"\x89PNG\r\n", "a.svg", "a PNG picture"),
        (gzip.compress(b"\x0e\x10\xd9\x07\0\0\0\0.FIT"), "a.gz", "a FIT file"),
        (b"\x01\0\x02", "a.dat", "this format is not read"),
        ("LINESTRING EMPTY", "a.wkt", "this format is not read"),
        ('{"type": "Topology"}', "a.json", "TopoJSON"),
        ("<!DOCTYPE html><html></html>", "a.gpx", "a web page"),
        (saved.gpx_log(RING)[:900], "a.gpx", "damaged or cut off"),
        ("<kml><NetworkLink/></kml>", "a.kml", "only links to another file"),
        ('<gpx><rte><rtept lat="x" lon="1"/></rte></gpx>', "a.gpx", "no proper lat and lon"),
        ('<osm><way id="1"><nd ref="2"/></way></osm>', "a.osm", "out geom"),
    ],
    ids=lambda text: ascii(text[:16]),
)
def test_what_cannot_be_read_is_named(read, contents, name, cause):
    with pytest.raises(FileError, match=cause):
        read(contents, name)


def nested_uses():
    groups = ('<g id="a{}">{}</g>'.format(n + 1, f'<use href="#a{n}"/>' * 9) for n in range(9))
    return f"<svg>{''.join(groups)}</svg>"


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ('<!DOCTYPE k [<!ENTITY e SYSTEM "other.txt">]><kml>&e;</kml>', "refers outside"),
        ('<!DOCTYPE k [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><kml>&b;</kml>', "could unpack"),
        (f'<!DOCTYPE k [<!ENTITY a "{"x" * 9000}">]><kml>{"&a;" * 9000}</kml>', "could unpack"),
        ('<!DOCTYPE k [<!ATTLIST a b CDATA "x">]><kml/>', "could unpack"),
        (nested_uses(), "limit of 10,000 shapes"),
        ('<svg><g id="a"><use href="#a"/></g></svg>', "limit of 10,000 shapes"),
        (saved.zipped(**{"doc.kml": " " * 2**21}), "limit of 1 MB once unpacked"),
        (gzip.compress(b" " * 2**21), "limit of 1 MB once unpacked"),
        ("<kml>" + "<Placemark/>" * 20_001, "limit of 20,000 lines"),
        ("size 9999 9999\nend", "limit is 20,000 hexes"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_a_file_past_the_limits_is_refused(read, monkeypatch, contents, cause):
    monkeypatch.setattr(formats, "FILE_LIMIT_MB", 1)
    with pytest.raises(FileError, match=cause):
        read(contents)


@pytest.mark.parametrize("text", [saved.kml(RING), '{"elements":' + '"lat"' * 90], ids=len)
def test_points_are_counted_before_they_are_read(read, monkeypatch, text):
    monkeypatch.setattr("maps.importing.globe.MOST_POINTS", 89)
    with pytest.raises(FileError, match="limit of 89 points"):
        read(text)


def test_an_archive_writes_nothing(read, tmp_path):
    assert read(saved.zipped(**{"../doc.kml": saved.kml(RING)}))
    assert [path.name for path in tmp_path.rglob("*.*")] == ["lap.txt"]
    assert not (tmp_path.parent / "doc.kml").exists()


def test_an_illustrator_drawing_with_its_entities_and_decoration(chosen):
    survey = chosen(
        '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns_ai "urn:ai">]>'
        '<svg xmlns:i="&ns_ai;" viewBox="0 0 900 900"><style>.st1{display:none;}</style><switch>'
        '<foreignObject/><g i:extraneous="self"><path d="M-9-9H900V900H-9Z"/><text>Start</text>'
        '<circle r="20"/><ellipse class="st1" rx="400" ry="90"/><g transform="scale(2 1)">'
        '<path d="M0,100A100,100 0 0 0 0,-100C-133.3,-100 -133.3,100 0,100z"/>'
        "</g></g></switch></svg>"
    )
    assert np.ptp(survey.points.real) == pytest.approx(400, abs=1)
    assert np.ptp(survey.points.imag) == pytest.approx(200, abs=1)


def test_a_road_drawn_as_two_edges_gives_its_middle(chosen):
    circle = np.exp(2j * np.pi * np.arange(90) / 90)
    edges = f"{saved.outline(310 * circle)} {saved.outline(290 * circle)}"
    assert np.abs(chosen(f'<svg><path d="{edges}"/></svg>').points) == pytest.approx(300, abs=0.3)


def test_a_drawing_too_small_for_metres_gets_a_usual_length(tmp_path):
    course, told = imported(tmp_path, saved.svg(RING / 40))
    assert course.road.length_m == pytest.approx(2500, abs=3)
    assert "scaled to a lap of 2,500 m" in told


def two_layouts(**more):
    """The whole ring, and a link that cuts half of it off."""
    link = np.array([RING[0], 40j, RING[45]])
    parts = {"North": RING[:46], "South": np.append(RING[45:], RING[0]), "Link": link}
    return [(points, RACEWAY | {"name": name} | more) for name, points in parts.items()]


def test_several_laps_are_listed_and_one_is_picked_by_name_or_number(chosen):
    text = saved.osm_of(two_layouts(oneway="yes"))
    with pytest.raises(Ambiguous, match=r"2 laps.*1: .*y North \(2,0\d\d m\); 2: .*y Link"):
        chosen(text)
    for typed in ("1", "north", "North+South"):
        assert lap.polygon_length_m(chosen(text, typed).points) == pytest.approx(RING_M, abs=2)
    with pytest.raises(Ambiguous, match="no lap is called 'East'"):
        chosen(text, "East")


def test_a_circuit_relation_says_which_ways_and_which_way(chosen):
    members = "".join(f'<member type="way" ref="{n}" role="backward"/>' for n in (1, 2))
    tags = '<tag k="type" v="circuit"/><tag k="name" v="Grand Prix"/>'
    survey = chosen(saved.osm_of(two_layouts(), f'<relation id="1">{members}{tags}</relation>'))
    assert survey.name == "Grand Prix"
    assert lap.polygon_length_m(survey.points) == pytest.approx(RING_M, abs=2)
    assert turning(survey) < 0


def test_overpass_gives_each_way_its_own_points(chosen):
    parts = [[{"lat": y, "lon": x} for x, y in saved.degrees(each)] for each in saved.thirds(RING)]
    ways = [{"type": "way", "id": n, "geometry": p, "tags": RACEWAY} for n, p in enumerate(parts)]
    nodes = ("".join('<nd lat="{lat}" lon="{lon}"/>'.format(**at) for at in p) for p in parts)
    members = "".join(f'<member type="way" ref="{n}">{p}</member>' for n, p in enumerate(nodes, 1))
    xml = f'<osm><relation id="1">{members}<tag k="type" v="circuit"/></relation></osm>'
    for text in (json.dumps({"version": 0.6, "elements": ways}), xml):
        assert lap.polygon_length_m(chosen(text).points) == pytest.approx(RING_M, abs=2)


def test_a_towns_streets_give_the_lap_round_them_all_or_round_those_named(chosen):
    line, street = np.arange(6) * 100, {"highway": "residential"}
    ways = [(line + 1j * at, street | {"name": f"Row {at}"}) for at in line]
    ways += [(at + 1j * line, street | {"name": f"Lane {at}"}) for at in line]
    ways += [(np.array([-300, 900, 900j, -300]), {"building": "yes"})]
    survey = chosen(saved.osm_of(ways))
    assert (survey.role, round(lap.polygon_length_m(survey.points))) == (Role.STREET, 2000)
    block = chosen(saved.osm_of(ways), "Row 0+Lane 300+Row 200+Lane 100")
    assert lap.polygon_length_m(block.points) == pytest.approx(800, abs=1)


def test_hand_drawn_paths_join_across_small_gaps(chosen):
    marks = (saved.placemark(part + 4 * n) for n, part in enumerate(saved.thirds(RING)))
    points = chosen(saved.kml_of(*marks)).points
    assert lap.polygon_length_m(points) == pytest.approx(RING_M, rel=0.02)


def test_the_files_pit_lane_is_used(tmp_path):
    course, told = imported(tmp_path, (FAULTS / "import-osm-ways.geojson").read_text())
    assert "pit lane is the file's own" in told
    assert [each.class_name for each in course.document.objects] == ["track", "pit"]


def test_a_pin_called_finish_moves_the_line(tmp_path):
    marks = saved.placemark(RING), saved.placemark(RING[30:31], "Start/Finish")
    road = imported(tmp_path, saved.kml_of(*marks))[0].road.points.conj()
    assert road[0] - road.mean() == pytest.approx(RING[30] - saved.along(RING, 1).mean(), abs=8)
