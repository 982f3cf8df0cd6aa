"""Reads the paths, polygons, tracks and pins of a KML file. Links are not followed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from maps.importing.globe import check_points, in_metres
from maps.importing.survey import Survey, named_line
from rules.arrays import Points
from store.errors import FileError

UNNAMED = re.compile(r"untitled( path| polygon)?", re.IGNORECASE)
"""What Google Earth calls a line that nobody has named."""


def read_kml(root: Element, source: Path) -> list[Survey]:
    if root.find(".//Placemark") is None and root.find(".//NetworkLink") is not None:
        cause = "it only links to another file, which is not fetched; save the path itself as KML"
        raise FileError(source, cause)
    check_points(
        sum((each.text or "").count(",") for each in root.iter("coordinates")) // 2, source
    )
    marks = list(root.iter("Placemark"))
    if any(mark.find(".//Placemark") is not None for mark in marks):
        raise FileError(source, "this is not KML: one Placemark is inside another")
    return in_metres((line for mark in marks for line in _lines(mark, source)), source)


def _lines(mark: Element, source: Path) -> Iterator[Survey]:
    name = (mark.findtext("name") or "").strip()
    name = "" if UNNAMED.fullmatch(name) else name
    for kind in ("LineString", "LinearRing", "Point"):
        for shape in mark.iter(kind):
            text = ",".join(map(str.strip, (shape.findtext("coordinates") or "").split(",")))
            points = _places((place.split(",") for place in text.split()), name, source)
            yield named_line(points, name, closed=kind == "LinearRing")
    if fixes := [fix.text.split() for fix in mark.iter("coord") if fix.text and fix.text.strip()]:
        yield replace(named_line(_places(fixes, name, source), name), recorded=True)


def _places(figures: Iterable[list[str]], name: str, source: Path) -> Points:
    places = []
    for each in figures:
        try:
            longitude, latitude, *_ = map(float, each[:2] if len(each) <= 3 else [])
        except ValueError as error:
            cause = f"'{','.join(each)[:40]}' is not a longitude and a latitude"
            raise FileError(source, cause, name[:40]) from error
        places.append(complex(longitude, latitude))
    return np.array(places)
