"""Picks the reader for a file, and names a format that has none."""

import re
from pathlib import Path

from maps.importing.centre_line import FILE_LIMIT_MB, Survey
from maps.importing.geojson import read_geojson
from maps.importing.table import read_table
from store.errors import FileError
from store.files import read_bytes

GEOJSON_ENDINGS = (".geojson", ".json")
OPENING_BYTES = 4096
_XML = rb"(?s)<(.*<)?(\w+:)?"
UNREAD: tuple[tuple[str, str, bytes | None], ...] = (
    ("a GPX file", ".gpx", _XML + rb"gpx\b"),
    ("a KML file", ".kml", _XML + rb"kml\b"),
    ("a KMZ file", ".kmz", None),
    ("an OpenStreetMap (OSM) file", ".osm .pbf", _XML + rb"osm\b"),
    ("an SVG drawing", ".svg .svgz", _XML + rb"svg\b"),
    ("a TCX file", ".tcx", _XML + rb"TrainingCenterDatabase\b"),
    ("a FIT file", ".fit", None),
    ("a DXF drawing", ".dxf", None),
    ("a shapefile", ".shp", None),
    ("a MegaMek board", ".board", rb"(?ms).*^size \d+ \d+\s.*^hex \d"),
    ("already a Tiled map", ".tmx .tmj", _XML + rb"map\s"),
    ("a spreadsheet", ".xlsx .xls .ods", None),
    ("a ZIP archive", ".zip", rb"PK\x03\x04"),
    ("an XML file", "", rb"<\?xml"),
)
"""What each is called, its endings, and how it starts."""


def read_survey(path: Path) -> Survey:
    opening = read_bytes(path, FILE_LIMIT_MB)[:OPENING_BYTES].lstrip(b"\xef\xbb\xbf \t\r\n")
    ending = path.suffix.lower()
    for name, endings, start in UNREAD:
        if ending in endings.split() or (start and re.match(start, opening)):
            raise FileError(path, f"this is {name}; only CSV and GeoJSON can be imported")
    is_json = ending in GEOJSON_ENDINGS or opening.startswith(b"{")
    return read_geojson(path) if is_json else read_table(path)
