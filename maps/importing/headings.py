"""What the heading of a CSV's column means, under the names that people and programs give it."""

import re
from typing import NamedTuple

from store.names import is_slip, plain

X, Y, RIGHT, LEFT, WIDTH, HALF = "x_m", "y_m", "w_tr_right_m", "w_tr_left_m", "width", "half width"
LATITUDE, LONGITUDE = "latitude", "longitude"
_METRES_IN = {
    "m|meters?|metres?": 1.0,
    "km": 1000.0,
    "dm": 0.1,
    "cm": 0.01,
    "mm": 0.001,
    "ft|feet": 0.3048,
    "yd|yards?": 0.9144,
}
_UNIT = f"(?:(?:in)?(?P<unit>{'|'.join(_METRES_IN)}))?"
_PLACE = "(?:pos|position|coord|coordinate|cent(?:re|er)(?:line)?|ref)?"
_ROAD = "(?:track|tr|road|lane)"
_ACROSS = f"(?:{_ROAD}|width|wid|w|half|distance|dist|d|to|side|edge|border|bound|boundary|margin)"
_BEFORE_SIDE = f"(?:w|wtr|tw|d|dist|half|{_ROAD}|{_ROAD}?width)"
_FIX = "(?:gps|gnss|position|pos|location|point)?"
_DEGREES = "(?:in)?(?:dd|wgs84|(?:decimal)?deg(?:rees)?)?"
_PATTERNS = {
    LATITUDE: f"{_FIX}(?:lat|latitude|latitud|breitengrad){_DEGREES}(?:ns?)?",
    LONGITUDE: f"{_FIX}(?:lon|lng|long|longitude|longitud|längengrad){_DEGREES}(?:ew?)?",
    X: f"{_PLACE}x{_PLACE}|easting",
    Y: f"{_PLACE}y{_PLACE}|northing",
    RIGHT: f"{_ACROSS}*right{_ACROSS}*|{_BEFORE_SIDE}r|r(?:w|width)",
    LEFT: f"{_ACROSS}*left{_ACROSS}*|{_BEFORE_SIDE}l|l(?:w|width)",
    WIDTH: f"(?:total|full)?{_ROAD}?(?:width|breadth|w){_ROAD}?(?:total|full)?",
    HALF: f"{_ROAD}?(?:half{_ROAD}?(?:width|w)|widthhalf)",
}
_LIKE_A_WIDTH = re.compile(
    r"wid|left|right|inner|outer|inside|outside|breite|links|rechts|larg|gauche|droit|anch[ou]"
    r"|^w(tr|\d|in|out)(?!d)|^[lr](hs)?m?$|edge"
)
_TIME = re.compile(r"time|^(t|ts|utc|date|secs?|seconds|zeit)$")
_LONGEST = 40


class Heading(NamedTuple):
    column: str
    unit_m: float | None
    """None if the heading names no unit."""


def read_heading(cell: str) -> Heading | None:
    for column, pattern in _PATTERNS.items():
        if found := re.fullmatch(f"(?:{pattern}){_UNIT}", plain(cell)[:_LONGEST]):
            units = (m for unit, m in _METRES_IN.items() if re.fullmatch(unit, found["unit"] or ""))
            return Heading(column, next(units, None))
    return None


def looks_like_a_width(cell: str) -> bool:
    words = re.findall("[a-z]+", cell[:_LONGEST].lower())
    slips = (is_slip(word, meant) for word in words for meant in ("width", "left", "right"))
    return bool(_LIKE_A_WIDTH.search(plain(cell))) or any(slips)


def is_a_time(cell: str) -> bool:
    return bool(_TIME.search(plain(cell[:_LONGEST])))
