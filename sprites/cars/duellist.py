"""A duelling car, put together from its design, less whatever it has lost.

`lost` is as `scars.Scars.lost` gives it. A `bold` picture is for a car seen from afar.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules.cars.armament import CORNERS, SIDES
from rules.cars.design import Axle, Design
from sprites.cars import armament
from sprites.cars.armament import BRIGHT, GUNMETAL, abreast, from_middle
from sprites.cars.parts import (
    CARBON,
    GLASS,
    RUBBER,
    STEEL,
    TREAD,
    Paintwork,
    panel,
    tyre,
)
from sprites.cars.road_bodies import BODIES, CANVAS, RoadBody, bold_shell, shell, shell_outline
from sprites.palette import CYAN, Colour
from sprites.vector import box, disc, line, mirrored, path, placed, scaled

TYRE_CM = (78, 40)
IN_LINE_CM = 74
"""From one axle to the next, where two are at one end."""
BOLD_WIDTH, BOLD_TRACK = 1.7, 1.1
"""From afar, a fitting may be this much wider, and the wheels stand this much further out."""
REACH_CM = (240, 130)
"""Nothing sticks out further ahead or aside than this."""
PLASTICORE: Colour = (232, 224, 196)
NITROUS: Colour = (40, 120, 255)
FACING = {"front": 0, "right": 90, "back": 180, "left": -90}
_TORN = "M4 -50L-22 -58L-18 -30L-44 -22L-26 -4L-48 18L-22 26L-28 54L4 48Z"


class Wheel(NamedTuple):
    id: str
    """Such as `back-left`, or `back-left.2` for the inner one of a pair."""
    x: float
    y: float
    axle: Axle


def running_gear(design: Design, steer_degrees: float, lost: frozenset[str], *, bold: bool) -> str:
    shapes = "".join(_wheel(each, steer_degrees, lost) for each in wheels(design))
    return scaled(shapes, 1, BOLD_TRACK) if bold else shapes


def painted_shell(design: Design, paint: Paintwork, *, bold: bool) -> str:
    """This is what a livery's pattern covers."""
    return (bold_shell if bold else shell)(BODIES[design.body], design, paint)


def fittings(design: Design, paint: Paintwork, lost: frozenset[str], *, bold: bool) -> str:
    """All that lies over the shell, but for the turret, which turns on its own."""
    body = BODIES[design.body]
    return (
        "".join(_torn_face(body, face) for face in SIDES if f"armour.{face}" in lost)
        + ("" if bold else _power(body, design) + _wings(body, design, paint, lost))
        + "".join(_wheelguard(each, paint, lost) for each in wheels(design))
        + _ramplate(body, design, lost, bold=bold)
        + "".join(_face(body, design, face, lost, bold=bold) for face in SIDES)
        + "".join(_corner(body, design, corner, lost) for corner in CORNERS)
        + _jets(body, design)
        + _outside(body, design, paint, lost)
    )


def wheels(design: Design) -> Iterator[Wheel]:
    body = BODIES[design.body]
    for end, x, inward in (("front", body.front_axle, -1), ("back", body.back_axle, 1)):
        axle, out = design.wheels.axles[end], body.half_width - 5
        places = [(x, out)]
        if axle.count == 4 and axle.side_by_side:
            places = [(x, min(out + 25, 118)), (x, min(out + 6, 99))]
        elif axle.count == 4:
            places = [(x - inward * 22, out), (x + inward * (IN_LINE_CM - 14), out)]
        for (at, y), inner in zip(places, ("", ".2"), strict=False):
            yield Wheel(f"{end}-left{inner}", at, -y, axle)
            yield Wheel(f"{end}-right{inner}", at, y, axle)


def turret_x(design: Design) -> float:
    return max(BODIES[design.body].roof_middle, -44)


def floor(design: Design, paint: Paintwork) -> str:
    """The car from below."""
    body = BODIES[design.body]
    pan = path(shell_outline(body, design, 14), TREAD)
    pipes = line(f"M{body.front_axle} 20H-70L-100 44H{body.tail}", STEEL, 11)
    axles = line(f"M{body.front_axle} -84V84M{body.back_axle} -84V84", CARBON, 14)
    tyres = "".join(_wheel(each, 0, frozenset()) for each in wheels(design))
    return panel(shell_outline(body, design), paint.body) + pan + pipes + axles + tyres


def flank(design: Design, paint: Paintwork) -> str:
    """The car from its right, with the wheels towards the bottom of the picture."""
    body = BODIES[design.body]
    top, nose, tail = 62 - min(body.height, 120), body.nose, body.tail
    cabin = f"L{body.deck} -8L{body.roof_back} {top}H{body.roof_front}L{body.cowl} -8"
    glazed_from = body.roof_front - 70 if body.height > 125 else body.roof_back + 8
    brow = f"L{glazed_from} {top + 10}H{body.roof_front - 6}"
    window = f"M{glazed_from - 10} -10{brow}L{body.cowl - 18} -10Z"
    wheel = disc(0, 0, 38, RUBBER) + disc(0, 0, 20, STEEL) + disc(0, 0, 8, CARBON)
    return (
        panel(f"M{tail} 38V-4{cabin}L{nose} 4V38Z", paint.body)
        + (box(tail, top, body.roof_front - tail - 76, 16, CANVAS) * (design.body == "camper"))
        + path(window, GLASS)
        + line(f"M{tail + 10} 10H{nose - 10}", paint.trim, 11)
        + "".join(placed(wheel, x, 22) for x in sorted({each.x for each in wheels(design)}))
    )


def _wheel(wheel: Wheel, steer_degrees: float, lost: frozenset[str]) -> str:
    if f"wheel.{wheel.id}" in lost:
        return placed(box(-14, -16, 28, 26, STEEL, 4), wheel.x, wheel.y)
    length, width = TYRE_CM
    width = 22 if wheel.axle.side_by_side else width
    shapes = tyre(length, width)
    if f"tyre.{wheel.id}" in lost:
        shapes += box(2 - length / 2, 1 - width / 2, length - 4, width - 2, PLASTICORE, 8)
    if _has_guard(wheel, "hub guard") and f"hub.{wheel.id}" not in lost:
        cone = f"M-22 {width / 2 - 2}L-9 {width / 2 + 11}H9L22 {width / 2 - 2}Z"
        shapes += scaled(path(cone, BRIGHT, line=RUBBER, width=3), 1, 1 if wheel.y > 0 else -1)
    return placed(shapes, wheel.x, wheel.y, steer_degrees * wheel.id.startswith("front"))


def _has_guard(wheel: Wheel, sort: str) -> bool:
    """A fake looks as a real one does. Wheels side by side share the outer one's."""
    return sort in wheel.axle.guards and not (wheel.axle.side_by_side and wheel.id.endswith(".2"))


def _wheelguard(wheel: Wheel, paint: Paintwork, lost: frozenset[str]) -> str:
    if not _has_guard(wheel, "wheelguard") or lost & {f"guard.{wheel.id}", f"wheel.{wheel.id}"}:
        return ""
    rivets = "".join(disc(x, 10, 3, BRIGHT) for x in (-24, 0, 24))
    skirt = path("M-50 -4L-38 20H38L50 -4Z", paint.shade, line=CARBON, width=5) + rivets
    return placed(scaled(skirt, 1, 1 if wheel.y > 0 else -1), wheel.x, wheel.y)


def _power(body: RoadBody, design: Design) -> str:
    """A gas engine has a scoop and side pipes. Nitrous and capacitors lie on the roof."""
    engine, shapes = design.engine, ""
    if not design.electric:
        pipe = f"M{body.front_axle - 56} {body.half_width - 6}l-12 8H{body.back_axle + 62}"
        shapes += mirrored(line(pipe, RUBBER, 13) + line(pipe, BRIGHT, 7))
        if body.nose - body.cowl > 90:
            scoop = box(-26, -23, 52, 46, RUBBER, 8) + box(-22, -19, 34, 38, STEEL, 5)
            shapes += placed(scoop + line("M-16 -8H6M-16 8H6", GUNMETAL, 4), body.cowl + 42)
    if engine.nitrous or engine.capacitors:
        colour = CYAN if design.electric else NITROUS
        bottle = line("M-16 0H16", RUBBER, 20) + line("M-16 0H16", colour, 13)
        shapes += mirrored(placed(bottle, body.roof_back + 32, body.half_roof - 20))
    return shapes


def _edge(body: RoadBody, face: str, beyond: float = 0) -> tuple[float, float, float]:
    """The middle of a face, or a little outside it, and the way that it looks."""
    side = min(body.half_width + beyond, REACH_CM[1])
    x = {
        "front": min(body.nose + beyond, REACH_CM[0]),
        "back": max(body.tail - beyond, -REACH_CM[0]),
    }
    return x.get(face, 0), {"left": -side, "right": side}.get(face, 0), FACING[face]


def _torn_face(body: RoadBody, face: str) -> str:
    """Where the armour is gone, the frame shows."""
    hole = path(_TORN, CARBON, line=STEEL, width=3) + line(
        "M-6 -42V42M-6 -16L-26 -22M-6 14L-30 16", GUNMETAL, 6
    )
    return placed(
        scaled(hole, 1, 1.1 if face in ("front", "back") else 1.5), *_edge(body, face, -6)
    )


def _wings(body: RoadBody, design: Design, paint: Paintwork, lost: frozenset[str]) -> str:
    shapes, span = "", body.half_width - 2
    if design.wings.airdam and "wing.airdam" not in lost:
        lip = f"M{body.nose - 20} {span - 6}Q{body.nose + 8} {span - 16} {body.nose + 8} 0"
        shapes += mirrored(line(lip, RUBBER, 14) + line(lip, paint.trim, 8))
    if design.wings.spoiler and "wing.spoiler" not in lost:
        back = body.tail + 12
        ends = mirrored(line(f"M{back - 4} {span}h32", paint.body, 8))
        wing = f"M{back} {-span}h22V{span}h-22Z"
        shapes += path(wing, paint.trim, line=CARBON, width=5) + ends
    return shapes


def _ramplate(body: RoadBody, design: Design, lost: frozenset[str], *, bold: bool) -> str:
    if "ramplate" not in design.accessories or "armour.front" in lost:
        return ""
    blade = scaled(armament.ramplate(bold=bold), 1, (body.half_width + 22) / 120)
    return placed(blade, *_edge(body, "front", 40))


def _face(body: RoadBody, design: Design, face: str, lost: frozenset[str], *, bold: bool) -> str:
    """The weapons and boosters on one side, in a row, and its dischargers at the row's end."""
    shown = [each for each in design.weapons_on(face) if not each.concealed]
    row = [armament.booster(each) for each in design.boosters if each.face == face]
    picture = armament.bold_weapon if bold else armament.weapon
    if f"weapons.{face}" not in lost:
        row += [picture(each) for each in shown if not each.figures.discharger]
    if face in ("front", "back"):
        largest = BOLD_WIDTH if bold else armament.LONGEST if face == "back" else 1
        shapes = abreast(from_middle(row), 2 * body.half_width - 34, largest)
        spots = [(-14, body.half_width - 34)]
    else:
        shapes = scaled(abreast(from_middle(row), 170), 0.72, 1)
        spots = [(-18, 70), (-18, -70)]
    if f"armour.{face}" not in lost:
        cans = (armament.discharger(each) for each in shown if each.figures.discharger)
        shapes += "".join(placed(can, *spot) for can, spot in zip(cans, spots, strict=False))
    return placed(shapes, *_edge(body, face, 26))


def _corner(body: RoadBody, design: Design, corner: str, lost: frozenset[str]) -> str:
    end, side = corner.split("-")
    if f"weapons.{end}" in lost:
        return ""
    row = [armament.weapon(each) for each in design.weapons_on(corner) if not each.concealed]
    x, y = _edge(body, end, 4)[0], _edge(body, side, 8)[1]
    degrees = (35 if end == "front" else 145) * (1 if side == "right" else -1)
    return placed(scaled(abreast(row, 64), 0.85, 1), x, y, degrees) if row else ""


def _jets(body: RoadBody, design: Design) -> str:
    """One is on the bonnet, and pairs stand out from the sills."""
    jets = [armament.booster(each) for each in design.boosters if each.face == "underbody"]
    shapes = placed(jets.pop(), (body.cowl + body.nose) / 2 - 4) if len(jets) % 2 else ""
    places = (-40, 24) if len(jets) > 2 else (-8,)
    pairs = zip(jets[::2], places, strict=False)
    return shapes + "".join(mirrored(placed(jet, x, body.half_width - 3)) for jet, x in pairs)


def _outside(body: RoadBody, design: Design, paint: Paintwork, lost: frozenset[str]) -> str:
    """What stands on the roof or hangs from the sides."""
    shapes, roof_x, out = "", turret_x(design), min(body.half_width + 18, 104)
    if "armour.top" not in lost:
        for n, each in enumerate(design.weapons_on("top")[:2]):
            can = armament.discharger(each)
            shapes += placed(can, body.roof_front - 14, (body.half_roof - 28) * (2 * n - 1))
    for mount, x, y in (("roof-pod", roof_x, 0), ("left-pod", 0, -out), ("right-pod", 0, out)):
        if design.weapons_on(mount) and mount not in lost:
            shapes += placed(armament.pod(paint), x, y)
    if (rockets := design.weapons_on("platform")) and "platform" not in lost:
        shapes += placed(armament.platform(rockets), roof_x)
    return shapes
