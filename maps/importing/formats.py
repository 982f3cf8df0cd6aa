"""Knows a file by its content and its ending, picks its reader, and names a format with none."""

import codecs
import gzip
import io
import re
import zipfile
import zlib
from pathlib import Path

from maps.importing.csv_rows import NoTable
from maps.importing.geojson import read_geojson
from maps.importing.kml import read_kml
from maps.importing.megamek import MegaMekBoard, read_board
from maps.importing.osm import read_osm, read_overpass_json
from maps.importing.survey import Survey
from maps.importing.table import read_table
from maps.importing.xml_file import read_xml
from store.errors import FileError
from store.files import MEGABYTE, read_bytes, reading

FILE_LIMIT_MB = 64
MOST_MEMBERS = 5000
OPENING_BYTES = 4096
READABLE = "GPX, KML, KMZ, OpenStreetMap XML, GeoJSON, CSV, SVG and MegaMek boards"
NOT_READ = f"this format is not read; those that are: {READABLE}"
XML_ENDINGS = (".gpx", ".kml", ".osm", ".svg")
_AS_GPX = "export the activity as GPX"
UNREAD: tuple[tuple[str, str, bytes], ...] = (
    (f"a FIT file; {_AS_GPX}", ".fit", rb"(?s).{8}\.FIT"),
    (f"a TCX file; {_AS_GPX}", ".tcx", rb"(?s).*<TrainingCenterDatabase\b"),
    ("an NMEA log; convert it to GPX", ".nmea", rb"\$G[PNL][A-Z]{3},"),
    ("an OpenStreetMap PBF file; export the area as .osm", ".pbf .o5m", rb"(?s).{6}OSMHeader"),
    ("a shapefile; save the layer as GeoJSON", ".shp .shx .dbf", rb"\0\0\x27\x0a"),
    ("TopoJSON; save the layer as GeoJSON", ".topojson", rb'\{\s*"type"\s*:\s*"Topology"'),
    ("a GeoPackage; save the layer as GeoJSON", ".gpkg", rb"SQLite format 3"),
    ("a DXF or DWG drawing; save it as SVG", ".dxf .dwg", rb"0\s+SECTION\s|AC10\d\d"),
    ("a PDF or Illustrator file; save it as SVG", ".pdf .ai .eps", rb"%PDF|%!PS"),
    ("a PNG picture; trace the lap, and save that as SVG", ".png", rb"\x89PNG"),
    ("a JPEG picture; trace the lap, and save that as SVG", ".jpg .jpeg", rb"\xff\xd8\xff"),
    ("a picture; trace the lap, and save that as SVG", ".gif .bmp .webp .tif .heic", rb"GIF8"),
    (
        "a spreadsheet or office document; save it as CSV",
        ".xlsx .xls .ods",
        rb"(?s)PK.{28}(\[Content_Types|mimetype)",
    ),
    ("a bzip2 or 7-Zip archive; unpack it first", ".bz2 .7z", rb"BZh\d1AY|7z\xbc\xaf"),
    ("already a Tiled map", ".tmx .tmj", rb"(?s)(<\?xml[^>]*>\s*)?<map\s"),
    ("already a file of Hairpin's", ".hairpin-map", rb"\x89HAIRPIN"),
)
"""What each is called, with the remedy; its endings; and how it starts."""
_BOARD = re.compile(rb"(?mi)^[ \t]*size[ \t]+\d+[ \t]+\d+\s*$")
_GEOGRAPHIC_JSON = re.compile(rb'"(coordinates|features|geometry|elements|osm3s)"\s*:')

Contents = list[Survey] | MegaMekBoard


def read_source(path: Path) -> Contents:
    check_format(path)
    data, ending = _unpacked(read_bytes(path, FILE_LIMIT_MB), path)
    opening = _opening(data)
    _refuse_unread(opening, ending, path)
    if not data:
        raise FileError(path, "the file is empty")
    if _is_xml(opening):
        return _read_xml(data, path)
    if opening.startswith(b"{") or ending in (".geojson", ".json"):
        is_overpass = b'"elements"' in opening and b'"features"' not in opening
        read = read_overpass_json if is_overpass else read_geojson
        return read(data.removeprefix(codecs.BOM_UTF8), path)
    if _BOARD.search(opening) or ending == ".board":
        return read_board(data, path)
    if ending in XML_ENDINGS:
        raise FileError(path, f"this is not XML, as a {ending} file is")
    try:
        return read_table(data, path)
    except NoTable as error:
        if ending == ".csv":
            raise
        raise FileError(path, NOT_READ) from error


def check_format(path: Path) -> None:
    """Refuses a format that has no reader, without reading more than its first bytes."""
    _refuse_unread(_opening_of(path), path.suffix.lower(), path)


def is_tiled_json(path: Path) -> bool:
    """Tiled and GeoJSON share the ending `.json`."""
    return path.suffix.lower() == ".json" and not _GEOGRAPHIC_JSON.search(_opening_of(path))


def _opening_of(path: Path) -> bytes:
    with reading(path) as stream:
        return _opening(stream.read(OPENING_BYTES))


def _opening(data: bytes) -> bytes:
    return data[:OPENING_BYTES].removeprefix(codecs.BOM_UTF8).lstrip(b" \t\r\n")


def _is_xml(opening: bytes) -> bool:
    return opening.startswith((b"<", codecs.BOM_UTF16_LE + b"<", codecs.BOM_UTF16_BE + b"\0<"))


def _refuse_unread(opening: bytes, ending: str, path: Path) -> None:
    """The content counts first, so XML under a wrong ending is still read."""
    names = [name for name, _, start in UNREAD if re.match(start, opening)]
    if not _is_xml(opening):
        names += [name for name, endings, _ in UNREAD if ending in endings.split()]
    if names:
        raise FileError(path, f"this is {names[0]}")
    is_known = opening.startswith((b"PK", b"\x1f\x8b", codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if b"\0" in opening and not is_known:
        raise FileError(path, NOT_READ)


def _read_xml(data: bytes, path: Path) -> list[Survey]:
    root = read_xml(data, path)
    match root.tag:
        case "gpx":
            from maps.importing.gpx import read_gpx

            return read_gpx(root, path)
        case "svg":
            from maps.importing.svg import read_svg

            return read_svg(root, path)
        case "kml" | "Document" | "Folder" | "Placemark":
            return read_kml(root, path)
        case "osm":
            return read_osm(root, path)
    kind = "a web page" if root.tag.lower() == "html" else f"XML of the kind <{root.tag[:30]}>"
    raise FileError(path, f"this is {kind}; the formats that are read: {READABLE}")


def _unpacked(data: bytes, path: Path) -> tuple[bytes, str]:
    """The file inside a KMZ, ZIP or gzip file, and its ending. Nothing is written anywhere."""
    limit = FILE_LIMIT_MB * MEGABYTE
    try:
        if data.startswith(b"\x1f\x8b"):
            data, name = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1), path.stem
        elif data.startswith(b"PK\x03\x04"):
            data, name = _member(data, limit + 1, path)
        else:
            return data, path.suffix.lower()
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as error:
        raise FileError(path, f"the archive is damaged or locked ({str(error)[:80]})") from error
    if len(data) > limit:
        raise FileError(path, f"it is past the limit of {FILE_LIMIT_MB} MB once unpacked")
    return data, Path(name).suffix.lower()


def _member(data: bytes, most: int, path: Path) -> tuple[bytes, str]:
    """A KMZ's document is its first KML file."""
    if data.count(b"PK\x01\x02") > MOST_MEMBERS:
        raise FileError(path, f"the archive is past the limit of {MOST_MEMBERS:,} files")
    archive = zipfile.ZipFile(io.BytesIO(data))
    files = [each for each in archive.infolist() if not each.filename.startswith("__MACOSX")]
    files = [each for each in files if not each.filename.endswith("/")]
    documents = [each for each in files if each.filename.lower().endswith(".kml")]
    documents.sort(key=lambda each: "/" in each.filename)
    if not documents and len(files) != 1:
        for each in files:
            if each.filename.lower().endswith(".shp"):
                _refuse_unread(b"", ".shp", path)
        raise FileError(path, "this is a ZIP archive with no KML file in it; unpack it first")
    chosen = (documents or files)[0]
    if chosen.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileError(path, "the archive is packed in an unusual way; unpack it first")
    with archive.open(chosen) as stream:
        return stream.read(most), chosen.filename
