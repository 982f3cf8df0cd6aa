"""Wheels, wings and scraps on the track, until the marshals sweep them up."""

import cmath

import numpy as np

from physics.debris import DebrisBody
from physics.fleet import FleetState
from race.frames.frame import Piece
from rules.arrays import Points
from rules.bounded import CarIndex
from rules.damage.report import Shed
from rules.dice import Dice
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

SWEPT_AFTER_S = 12.0
NOTICED_AFTER_S = 0.4
"""An AI driver takes this long to see a piece that has fallen."""
KEEPS_SPEED = 0.6
"""The share of its car's velocity with which a piece flies off."""
SCATTER_MPS = 4.0
"""It flies this much faster to the right for each pip of a die, about the car's line."""
UNDER_OWN_WHEELS = (3, 4)
"""On these pips an airdam goes straight under its car."""
ROLLING_MPS = 1.0
"""A slower car does not run over what touches it."""
_END_M, _SIDE_M = CAR_LENGTH_M * 0.35, CAR_WIDTH_M * 0.35
_FITTED_AT = {
    "airdam": _END_M,
    "spoiler": -_END_M,
    "front-left": complex(_END_M, -_SIDE_M),
    "front-right": complex(_END_M, _SIDE_M),
    "back-left": complex(-_END_M, -_SIDE_M),
    "back-right": complex(-_END_M, _SIDE_M),
}
"""Where parts are, as ahead + i right. All are within the car, so none starts beyond a wall."""


class Debris(DebrisBody, kw_only=True):
    kind: Piece
    obstacle: bool
    """Otherwise it is mere debris."""
    car: CarIndex
    fell_s: float


def dropped(shed: Shed, car: int, fleet: FleetState, dice: Dice, time_s: float) -> Debris:
    """A piece flies off from where it was fitted, and a wheel always outward."""
    place = shed.part.split(".")[1] if shed.part else ""
    kind = {"airdam": Piece.AIRDAM, "spoiler": Piece.SPOILER}.get(
        place, Piece.WHEEL if shed.kind == "wheel" else Piece.SCRAP
    )
    pips, heading, fitted = dice.die(), float(fleet.bodies.heading[car]), _FITTED_AT.get(place, 0j)
    aside_mps = (pips - 3.5) * SCATTER_MPS
    if fitted.imag:
        aside_mps = abs(aside_mps) * fitted.imag / _SIDE_M
    nose = cmath.rect(1.0, heading)
    point = complex(fleet.bodies.position[car]) + fitted * nose
    velocity = complex(fleet.bodies.velocity[car]) * KEEPS_SPEED + aside_mps * 1j * nose
    return Debris(
        x_m=point.real,
        y_m=point.imag,
        heading=heading,
        deck=int(fleet.deck[car]),
        east_mps=velocity.real,
        south_mps=velocity.imag,
        touched_s={} if kind is Piece.AIRDAM and pips in UNDER_OWN_WHEELS else {car: time_s},
        kind=kind,
        obstacle=shed.kind != "debris",
        car=car,
        fell_s=time_s,
    )


def positions(litter: list[Debris]) -> Points:
    return np.array([piece.position for piece in litter], complex)


def driven_over(litter: list[Debris], fleet: FleetState) -> list[tuple[int, Debris]]:
    """Each moving car that has struck a piece since the last call."""
    met = [(car, piece) for piece in litter for car in piece.struck_by]
    for _, piece in met:
        piece.struck_by.clear()
    return [(car, piece) for car, piece in met if abs(fleet.bodies.velocity[car]) > ROLLING_MPS]
