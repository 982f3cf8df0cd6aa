"""Laps as a phone would log them, and as each kind of program saves them. Here y is north."""

import io
import json
import zipfile
from datetime import datetime, timedelta

import numpy as np
from scipy.signal import lfilter
from scipy.spatial import KDTree

from maps.catalogue import load_course
from maps.geometry.shapes import as_xy, distances_along
from maps.importing.convert import import_map
from maps.importing.options import ImportOptions
from maps.road.route import Route
from maps.starters.write import write_for_tiled

_TURNS = np.linspace(0, 2 * np.pi, 720, endpoint=False)
LOBES = (270 + 80 * np.cos(3 * _TURNS) + 35 * np.sin(2 * _TURNS)) * np.exp(1j * _TURNS)
"""A circuit of 2 km."""
BLOCKS = np.array([0, 420, 420 + 160j, 300 + 160j, 300 + 330j, 120 + 330j, 120 + 90j, 90j])
"""Streets of 1,500 m."""


def along(points, step_m):
    """Even steps along a polyline."""
    stations_m = distances_along(points)
    return np.interp(np.arange(0, stations_m[-1], step_m), stations_m, points)


def laps_of(ring, laps, step_m):
    path = along(np.resize(ring, len(ring) * (int(laps) + 1) + 1), step_m)
    return path[: round(laps * Route.evenly(ring, 0.5).length_m / step_m)]


def with_stops(path, *shares, fixes=40):
    """It stands still for so many fixes at each share of the way."""
    counts = np.ones(len(path), int)
    counts[[int(share * (len(path) - 1)) for share in shares]] = fixes
    return path.repeat(counts)


def noisy(path, seed, error_m=3.0, drift_fixes=0):
    """Each axis has that standard error. A drifting one takes so many fixes to change."""
    white = np.random.default_rng(seed).normal(size=(len(path) + 300, 2)) @ [1, 1j]
    held = np.exp(-1 / drift_fixes) if drift_fixes else 0.0
    return path + error_m * lfilter([np.sqrt(1 - held**2)], [1, -held], white)[300:]


def degrees(points):
    """At 60 degrees north, where a degree is 55,800 m east and 111,412 m north."""
    return [(round(10 + p.real / 55_800, 7), round(60 + p.imag / 111_412, 7)) for p in points]


def _time(second):
    return (datetime(2024, 5, 1) + timedelta(seconds=second)).isoformat() + "Z"


def gpx_log(points, segments=2):
    """As Strava and Garmin save it."""
    extension = (
        "<extensions><t:TrackPointExtension><t:hr>120</t:hr></t:TrackPointExtension></extensions>"
    )
    fixes = [
        f'<trkpt lat="{lat}" lon="{lon}"><ele>9.2</ele><time>{_time(at)}</time>'
        f"{extension}</trkpt>\n"
        for at, (lon, lat) in enumerate(degrees(points))
    ]
    size = len(fixes) // segments + 1
    parts = (
        f"<trkseg>{''.join(fixes[at : at + size])}</trkseg>" for at in range(0, len(fixes), size)
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<gpx version="1.1" xmlns:t="urn:garmin"'
        f' xmlns="http://www.topografix.com/GPX/1/1"><trk><name>Walk</name>{"".join(parts)}</trk></gpx>'
    )


def gpx_route(points):
    stops = "".join(f'<rtept lat="{lat}" lon="{lon}"/>' for lon, lat in degrees(points))
    return f'<gpx version="1.0"><rte>{stops}</rte></gpx>'


def placemark(points, name="Untitled Path"):
    kind = "LineString" if len(points) > 1 else "Point"
    places = " ".join(f"{lon},{lat},0" for lon, lat in degrees(points))
    shape = f"<{kind}><coordinates>\n\t{places}\n</coordinates></{kind}>"
    return f"<Placemark><name>{name}</name>{shape}</Placemark>"


def kml_of(*marks):
    return (
        f'<kml xmlns="http://www.opengis.net/kml/2.2"><Document>{"".join(marks)}</Document></kml>'
    )


def kml(points):
    return kml_of(placemark(points))


def kml_track(points):
    times = "".join(f"<when>{_time(at)}</when>" for at in range(len(points)))
    fixes = "".join(f"<gx:coord>{lon} {lat} 9</gx:coord>" for lon, lat in degrees(points))
    return kml_of(f"<Placemark><gx:Track>{times}{fixes}</gx:Track></Placemark>")


def zipped(**members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return stream.getvalue()


def kmz(points):
    return zipped(**{"files/pin.png": "", "doc.kml": kml(points)})


def osm_of(ways, relations="", marks=()):
    """Each way, and each mark, is its points and its tags. Ways are numbered from 1."""
    ids, lines = {}, []

    def tagged(tags):
        return "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items())

    for number, (points, tags) in enumerate(ways, 1):
        refs = "".join(f'<nd ref="{ids.setdefault(p, len(ids) + 1)}"/>' for p in degrees(points))
        lines.append(f'<way id="{number}">{refs}{tagged(tags)}</way>')
    said = {degrees([point])[0]: tagged(tags) for point, tags in marks}
    nodes = (
        f'<node id="{number}" lat="{place[1]}" lon="{place[0]}">{said.get(place, "")}</node>'
        for place, number in ids.items()
    )
    return f'<osm version="0.6">{"".join(nodes)}{"".join(lines)}{relations}</osm>'


def thirds(points):
    """A ring as three lines, out of order, and one of them backwards."""
    ring, third = np.append(points, points[0]), len(points) // 3
    return [ring[: third + 1], ring[2 * third :], ring[third : 2 * third + 1][::-1]]


def osm(points):
    return osm_of([(part, {"highway": "raceway"}) for part in thirds(points)])


def geojson_of(*lines):
    features = [
        {
            "type": "Feature",
            "properties": tags,
            "geometry": {"type": "LineString", "coordinates": degrees(points)},
        }
        for points, tags in lines
    ]
    return json.dumps({"type": "FeatureCollection", "features": features})


def geojson(points):
    return geojson_of(*((part, {}) for part in thirds(points)))


def csv_degrees(points):
    rows = (f"{at},{lat},{lon}" for at, (lon, lat) in enumerate(degrees(points)))
    return "\n".join(["Time,Latitude,Longitude", *rows])


def csv_metres(points):
    return "\n".join(["x_m,y_m", *(f"{point.real:.3f},{point.imag:.3f}" for point in points)])


def outline(points):
    return "M " + " L ".join(f"{point.real:.3f},{-point.imag:.3f}" for point in points) + " Z"


def svg(points):
    """As Inkscape saves it, with a moved layer over a backdrop."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="210mm"'
        ' viewBox="0 0 1000 1000" xmlns:inkscape="urn:inkscape">'
        '<rect width="1000" height="1000" fill="#cfc"/>'
        '<g inkscape:label="Layer 1" transform="translate(500,500) scale(2)">'
        f'<path id="path12" style="fill:none;stroke:#000" d="{outline(points / 2)}"/></g></svg>'
    )


FORMATS = {
    "log.gpx": gpx_log,
    "route.gpx": gpx_route,
    "path.kml": kml,
    "track.kml": kml_track,
    "path.kmz": kmz,
    "ways.osm": osm,
    "ways.geojson": geojson,
    "degrees.csv": csv_degrees,
    "metres.csv": csv_metres,
    "drawing.svg": svg,
}


def imported(folder, contents, name="lap.txt", **options):
    """The course of a file with these contents, and what was said of it."""
    source, out = folder / name, folder / "out.tmx"
    source.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    tmx, notes = import_map(source, ImportOptions(**options))
    write_for_tiled(tmx, out)
    return load_course(str(out)), " ".join(note.text for note in notes)


def errors_m(course, ring):
    """How far each sample of the road is from the ring, once the two are laid on each other."""
    road, true = course.road.points.conj(), Route.evenly(ring, 0.2).points
    road, tree = road - road.mean() + true.mean(), KDTree(as_xy(true))
    for _ in range(8):
        apart_m, near = tree.query(as_xy(road))
        road = road + 1.5 * (true[near] - road).mean()
    return apart_m
