"""The nine road bodies from above: each one's proportions, its glass and what marks it out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.cars.design import Design
from sprites.cars.parts import CARBON, GLASS, LAMP, STEEL, TAIL_LAMP, TREAD, Paintwork, panel
from sprites.palette import AMBER, BLACK, WHITE, Colour, mix
from sprites.vector import box, disc, faded, line, mirrored, path

SKY: Colour = (120, 170, 214)
"""What glass reflects."""
CANVAS: Colour = (238, 234, 222)
SLOPE_CM = 24
"""How far in from the edge sloped armour reaches its full height."""


class RoadBody(NamedTuple):
    """Places are centimetres ahead of the car's centre."""

    nose: float
    cowl: float
    """The foot of the windscreen."""
    roof_front: float
    roof_back: float
    deck: float
    """The foot of the back window."""
    tail: float
    half_width: float
    front_axle: float
    back_axle: float
    rounding: float
    height: float
    features: Callable[["RoadBody", Paintwork], str]

    @property
    def half_roof(self) -> float:
        return self.half_width - (18 if self.height > 125 else 33)

    @property
    def roof_middle(self) -> float:
        return (self.roof_front + self.roof_back) / 2


def rounded(half: Sequence[complex], radius: float) -> str:
    """A closed outline from the corners of its right half, nose first, with each one rounded."""
    corners = [*half, *(corner.conjugate() for corner in reversed(half) if corner.imag)]
    steps = []
    for at, corner in enumerate(corners):
        arms = corners[at - 1] - corner, corners[(at + 1) % len(corners)] - corner
        start, end = (corner + arm * min(radius / abs(arm), 0.46) for arm in arms)
        steps.append("{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*_xy(start, corner, end)))
    return f"M{'L'.join(steps)}Z"


def _xy(*points: complex) -> list[float]:
    return [figure for point in points for figure in (point.real, point.imag)]


def shell_outline(body: RoadBody, design: Design, inset: float = 0) -> str:
    """Streamlining tapers both ends, and sloped armour is flat plates with sharp corners."""
    nose, tail, side = body.nose - inset, body.tail + inset, body.half_width - inset
    sleek = design.aerodynamics != "none"
    bow, stern = (0.56, 0.74) if sleek else (0.84, 0.9)
    if design.sloped:
        bow, stern = bow - 0.3, stern - 0.26
    corners = (
        complex(nose, side * bow * 0.3),
        complex(nose - (16 if sleek else 5), side * bow),
        complex(body.front_axle + (10 if sleek else 26), side),
        complex(body.front_axle - 50, side),
        complex((body.front_axle + body.back_axle) / 2, side - (0 if body.height > 125 else 7)),
        complex(body.back_axle + 50, side),
        complex(body.back_axle - 36, side),
        complex(tail, side * stern),
    )
    return rounded(corners, 3 if design.sloped else body.rounding + 30 * sleek)


def bold_shell(body: RoadBody, design: Design, paint: Paintwork) -> str:
    """From afar it is nearly all paint, with two windows and what gives the body its outline."""
    side, screen = body.half_width - 22, min(body.cowl - body.roof_front, 44)
    windows = box(body.roof_front - 6, -side, screen, 2 * side, GLASS, 14)
    windows += box(
        body.roof_back - 22, 8 - side, min(body.roof_back - body.deck, 26), 2 * side - 16, GLASS, 8
    )
    outline = shell_outline(body, design)
    features = body.features(body, paint) if body.features in _SEEN_FROM_AFAR else ""
    return line(outline, paint.pale, 16) + path(outline, paint.body) + windows + features


def shell(body: RoadBody, design: Design, paint: Paintwork) -> str:
    """The painted body with its lamps, its glass and its own features."""
    inset = SLOPE_CM if design.sloped else 9
    return (
        line(shell_outline(body, design), STEEL, 14, 0.45)
        + path(shell_outline(body, design), paint.body, line=CARBON, width=5)
        + faded(path(shell_outline(body, design), BLACK), 0.3 if design.sloped else 0.22)
        + path(shell_outline(body, design, inset), paint.body)
        + (line(shell_outline(body, design, inset), paint.pale, 3, 0.8) if design.sloped else "")
        + _lamps(body, design)
        + _cabin(body, design, paint)
        + body.features(body, paint)
    )


def _lamps(body: RoadBody, design: Design) -> str:
    nose, tail, side = body.nose, body.tail, body.half_width
    if design.sloped or design.aerodynamics != "none":
        head = f"M{nose - 22} {side * 0.42}L{nose - 46} {side * 0.68}"
        back = f"M{tail + 7} {side * 0.3}L{tail + 11} {side * 0.58}"
    else:
        head = f"M{nose - 12} {side * 0.46}L{nose - 18} {side * 0.72}"
        back = f"M{tail + 5} {side * 0.42}L{tail + 8} {side * 0.72}"
    lamps = line(head, CARBON, 18) + line(head, LAMP, 12)
    return mirrored(lamps + line(back, CARBON, 13) + line(back, TAIL_LAMP, 9))


def _cabin(body: RoadBody, design: Design, paint: Paintwork) -> str:
    sill, top = body.half_width - (20 if design.sloped else 11), body.half_roof - 6 * design.sloped
    radius = 3 if design.sloped else body.rounding * 0.7
    screen, brow = complex(body.cowl - 20, sill), complex(body.roof_front - 9, top)
    hatch, nape = complex(body.deck + 7, sill - 7), complex(body.roof_back + 3, top - 3)
    glass = rounded((complex(body.cowl, sill * 0.35), screen, hatch, body.deck + 0j), radius)
    roof = rounded((complex(body.roof_front, top * 0.35), brow, nape, body.roof_back + 0j), radius)
    pillars = "M{} {}L{} {}M{} {}L{} {}".format(*_xy(screen - 4 - 3j, brow, hatch + 4 - 3j, nape))
    gleam_x = (body.cowl + body.roof_front) / 2
    gleam = f"M{gleam_x - 6} {-top * 0.8}Q{gleam_x + 3} {-top * 0.4} {gleam_x + 1} {top * 0.1}"
    mirror = box(body.cowl - 34, body.half_width - 6, 13, 20, paint.shade, 5)
    return (
        path(glass, GLASS, line=CARBON, width=4)
        + line(gleam, SKY, (body.cowl - body.roof_front) * 0.26, 0.5)
        + mirrored(line(pillars, paint.body, 8) + mirror)
        + path(roof, mix(paint.body, WHITE, 0.12), line=paint.body, width=5)
    )


def _door_pillars(body: RoadBody, paint: Paintwork, *places: float) -> str:
    top, sill = body.half_roof, body.half_width - 12
    return mirrored(line("".join(f"M{x} {top}V{sill}" for x in places), paint.body, 9))


def _creases(body: RoadBody, paint: Paintwork) -> str:
    side = body.half_width
    return mirrored(
        line(f"M{body.cowl + 4} {side * 0.6}L{body.nose - 36} {side * 0.3}", paint.shade, 3)
    )


def _skylight(left: float, length: float, half_width: float) -> str:
    glass = box(left, -half_width, length, 2 * half_width, GLASS, 8)
    return glass + line(f"M{left + length * 0.6} {8 - half_width}V0", SKY, 7, 0.5)


def _bubble(body: RoadBody, paint: Paintwork) -> str:
    hatch = disc(body.roof_middle, 0, 30, paint.trim) + disc(body.roof_middle, 0, 22, GLASS)
    return hatch + mirrored(line(f"M{body.deck - 16} 12V40M{body.deck - 30} 12V36", CARBON, 6))


def _hatchback(body: RoadBody, paint: Paintwork) -> str:
    vents = mirrored(line(f"M{body.cowl + 22} 26v22M{body.cowl + 36} 24v20", CARBON, 6))
    return _door_pillars(body, paint, -46) + vents


def _coupe(body: RoadBody, paint: Paintwork) -> str:
    slats = "".join(f"M{x} -50V50" for x in range(int(body.deck) + 16, int(body.roof_back), 17))
    intake = path(f"M-40 {body.half_width - 12}l-52 -16v20Z", CARBON)
    return line(slats, paint.body, 7) + mirrored(intake) + _creases(body, paint)


def _saloon(body: RoadBody, paint: Paintwork) -> str:
    boot = line(f"M{body.deck - 8} -54H{body.tail + 30}V54H{body.deck - 8}", paint.shade, 3)
    return _door_pillars(body, paint, body.roof_middle) + _creases(body, paint) + boot


def _limousine(body: RoadBody, paint: Paintwork) -> str:
    side = body.half_width
    fin = f"M{body.deck + 50} {side - 7}L{body.tail - 14} {side + 7}L{body.tail + 16} {side - 26}Z"
    chrome = line(f"M{body.cowl + 8} 0H{body.nose - 12}M{body.nose - 2} -24V24", STEEL, 6)
    lamp = disc(body.tail - 8, side + 2, 8, TAIL_LAMP)
    return (
        chrome
        + _creases(body, paint)
        + mirrored(path(fin, paint.shine, line=CARBON, width=4) + lamp)
    )


def _estate(body: RoadBody, paint: Paintwork) -> str:
    back, front, rail = body.roof_back + 16, body.roof_front - 34, body.half_roof - 11
    rack = f"M{back} {rail}H{front}" + "".join(f"M{x} 0V{rail}" for x in (front - 14, front - 66))
    bars = mirrored(line(rack, CARBON, 10)) + mirrored(line(rack, STEEL, 4))
    return _door_pillars(body, paint, -22, -100) + _creases(body, paint) + bars


def _pickup(body: RoadBody, paint: Paintwork) -> str:
    left, length, side = body.tail + 16, body.deck - body.tail - 26, body.half_width - 20
    ribs = "".join(f"M{left + 10} {y}h{length - 20}" for y in range(-54, 55, 27))
    hoop = f"M{body.deck - 62} {side}H{body.deck - 18}V0"
    return (
        box(left, -side, length, 2 * side, CARBON, 7)
        + line(ribs, TREAD, 10)
        + mirrored(line(hoop, STEEL, 9))
        + "".join(disc(body.roof_front - 16, y, 7, AMBER) for y in (-36, -12, 12, 36))
        + _creases(body, paint)
    )


def _camper(body: RoadBody, paint: Paintwork) -> str:
    side, front = body.half_width + 5, body.roof_front + 2
    cabin = (complex(front, side - 30), complex(front - 56, side - 26), complex(front - 60, side))
    outline = rounded((*cabin, complex(body.tail - 2, side)), 14)
    band = box(body.tail + 8, side - 26, front - body.tail - 78, 16, CANVAS, 4)
    cooler = box(-140, -26, 60, 52, mix(CANVAS, BLACK, 0.2), 8)
    grille = line("M-126 -14V14M-110 -14V14M-94 -14V14", TREAD, 5)
    shell = panel(outline, paint.body) + mirrored(band)
    return shell + cooler + grille + _skylight(front - 52, 36, 40)


def _van(body: RoadBody, paint: Paintwork) -> str:
    back, front = body.roof_back + 18, body.roof_front - 84
    blind = box(body.deck + 10, body.half_roof - 8, front - body.deck + 10, 18, paint.body)
    ribs = line(f"M{back} 18H{front}M{back} 52H{front}", paint.shade, 4, 0.6)
    return mirrored(blind + ribs) + _skylight(body.roof_front - 66, 40, 44)


_SEEN_FROM_AFAR = (_pickup, _camper, _limousine)
BODIES = {
    "subcompact": RoadBody(176, 104, 42, -56, -104, -172, 84, 112, -112, 64, 104, _bubble),
    "compact": RoadBody(194, 100, 44, -126, -166, -190, 91, 124, -124, 38, 110, _hatchback),
    "mid-sized": RoadBody(212, 112, 40, -34, -122, -206, 96, 132, -132, 30, 92, _coupe),
    "sedan": RoadBody(214, 92, 40, -84, -132, -214, 96, 136, -134, 24, 108, _saloon),
    "luxury": RoadBody(226, 44, -2, -84, -126, -218, 98, 148, -136, 18, 102, _limousine),
    "station-wagon": RoadBody(216, 106, 58, -178, -204, -218, 97, 140, -134, 18, 114, _estate),
    "pickup": RoadBody(214, 106, 62, -10, -28, -220, 99, 142, -134, 16, 122, _pickup),
    "camper": RoadBody(222, 168, 126, -200, -210, -220, 99, 152, -126, 20, 150, _camper),
    "van": RoadBody(218, 172, 122, -204, -214, -220, 102, 144, -136, 26, 142, _van),
}
