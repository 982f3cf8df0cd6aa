"""Reads the tracks, routes and waypoints of a GPX file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
from gpxpy.geo import Location
from gpxpy.gpx import GPX, GPXException
from gpxpy.gpxfield import gpx_fields_from_xml

from maps.importing.globe import in_metres
from maps.importing.survey import Survey, named_line
from store.errors import FileError

NEEDED = ("trk", "trkseg", "trkpt", "rte", "rtept", "wpt", "name")


def read_gpx(root: Element, source: Path) -> list[Survey]:
    """A track's segments are one line, since a pause starts a new segment."""
    title = root.findtext("metadata/name") or root.findtext("name")
    timed = [track.find("trkseg/trkpt/time") is not None for track in root.findall("trk")]
    # Heart rates, heights and times would triple the work, and a faulty one would stop it.
    for node in root.iter():
        node[:] = [child for child in node if child.tag in NEEDED]
    gpx = GPX()
    try:
        gpx_fields_from_xml(gpx, root, "1.1")  # type: ignore[arg-type]
    except (GPXException, ValueError) as error:
        raise FileError(source, f"a point has no proper lat and lon ({str(error)[:80]})") from error
    lines = []
    for track, recorded in zip(gpx.tracks, timed, strict=True):
        points = [point for segment in track.segments for point in segment.points]
        lines.append(replace(_line(points, track.name or title), recorded=recorded))
    lines += [_line(route.points, route.name or title) for route in gpx.routes]
    return in_metres(
        lines + [_line([point], point.name) for point in gpx.waypoints if point.name], source
    )


def _line(places: Sequence[Location], name: str | None) -> Survey:
    return named_line(np.array([complex(each.longitude, each.latitude) for each in places]), name)
