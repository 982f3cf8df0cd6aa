"""How two cars lie to each other. A car's diagonals divide its four arcs."""

import cmath

from msgspec import Struct

from rules.events import Side
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M, MPS_PER_MPH

ENDS = ("front", "back")
_HALF_LENGTH_M, _HALF_WIDTH_M = CAR_LENGTH_M / 2, CAR_WIDTH_M / 2


class Pose(Struct, frozen=True):
    position: complex
    velocity: complex
    heading: float


class Bearing(Struct, frozen=True):
    arc: Side
    """The firer's arc that the target is in."""
    face: Side
    """The target's arc that the firer is in."""
    also_seen: Side | None
    """A second face of the target that shows."""
    range_m: float
    """The range from edge to edge."""
    angle: float
    """The angle from the firer's nose, clockwise."""
    firer_mph: float
    target_mph: float
    opposed: bool


def bearing(firer: Pose, target: Pose) -> Bearing:
    out, back = seen_from(firer, target.position), seen_from(target, firer.position)
    face, second = arc_of(back), None
    if abs(back.real) > _HALF_LENGTH_M and abs(back.imag) > _HALF_WIDTH_M:
        second = arc_of(back.imag * 1j if face in ENDS else back.real)
    return Bearing(
        arc_of(out),
        face,
        second,
        max(abs(out) - _to_edge_m(out) - _to_edge_m(back), 0.0),
        cmath.phase(out),
        abs(firer.velocity) / MPS_PER_MPH,
        abs(target.velocity) / MPS_PER_MPH,
        (firer.velocity * target.velocity.conjugate()).real < 0,
    )


def seen_from(car: Pose, point: complex) -> complex:
    """Where a point is, as metres ahead + i metres to the right."""
    return (point - car.position) * cmath.rect(1.0, -car.heading)


def arc_of(local: complex) -> Side:
    if abs(local.real) * CAR_WIDTH_M >= abs(local.imag) * CAR_LENGTH_M:
        return "front" if local.real >= 0 else "back"
    return "right" if local.imag > 0 else "left"


def in_the_way(car: Pose, start: complex, end: complex) -> bool:
    """Whether the car stands across the line between two others."""
    line = end - start
    length_m, way = cmath.polar(line)
    local = (car.position - start) * cmath.rect(1.0, -way)
    nose = cmath.rect(1.0, car.heading - way)
    across_m = abs(nose.imag) * _HALF_LENGTH_M + abs(nose.real) * _HALF_WIDTH_M
    return 0 < local.real < length_m and abs(local.imag) < across_m


def _to_edge_m(local: complex) -> float:
    return abs(local) / max(abs(local.real) / _HALF_LENGTH_M, abs(local.imag) / _HALF_WIDTH_M, 1.0)
