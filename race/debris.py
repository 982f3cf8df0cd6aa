"""Wheels, wings and scraps on the track, until the marshals sweep them up."""

import cmath

import numpy as np
from msgspec import Struct

from physics.fleet import FleetState
from race.frame import Piece
from rules.arrays import Points
from rules.damage.report import Shed
from rules.dice import Dice
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

SWEPT_AFTER_S = 12.0
NOTICED_AFTER_S = 0.4
"""An AI driver takes this long to see a piece that has fallen."""
PIECE_RADIUS_M = 0.35
SCATTER_M = 1.2
"""A piece falls this much further to the right for each pip of a die, about the car's line."""
CLEAR_OF_OWNER_S = 0.5


class Litter(Struct):
    kind: Piece
    obstacle: bool
    """Otherwise it is mere debris."""
    x_m: float
    y_m: float
    heading: float
    deck: int
    car: int
    fell_s: float

    @property
    def position(self) -> complex:
        return complex(self.x_m, self.y_m)


def dropped(shed: Shed, car: int, fleet: FleetState, dice: Dice, time_s: float) -> Litter:
    """An airdam falls ahead of its car, which may run over it. All else falls behind."""
    kind = {"wing.airdam": Piece.AIRDAM, "wing.spoiler": Piece.SPOILER}.get(
        shed.part or "", Piece.WHEEL if shed.kind == "wheel" else Piece.SCRAP
    )
    pips, heading = dice.die(), float(fleet.bodies.heading[car])
    local = complex(
        CAR_LENGTH_M * (0.7 if kind is Piece.AIRDAM else -0.7), (pips - 3.5) * SCATTER_M
    )
    point = complex(fleet.bodies.position[car]) + local * cmath.rect(1.0, heading)
    obstacle, deck = shed.kind != "debris", int(fleet.deck[car])
    return Litter(kind, obstacle, point.real, point.imag, heading + pips, deck, car, time_s)


def positions(litter: list[Litter]) -> Points:
    return np.array([piece.position for piece in litter], complex)


def driven_over(
    litter: list[Litter], fleet: FleetState, before: Points, time_s: float
) -> list[tuple[int, Litter]]:
    """Each car that has passed over a piece since it was at `before`."""
    moved = fleet.bodies.position - before
    length_m = np.abs(moved)
    local = (positions(litter)[:, None] - before) * np.exp(-1j * np.angle(moved))
    over = (local.real > 0) & (local.real <= length_m) & ~fleet.ghost
    over &= np.abs(local.imag) < CAR_WIDTH_M / 2 + PIECE_RADIUS_M
    met = [(int(car), litter[n]) for n, car in zip(*over.nonzero(), strict=True)]
    return [
        (car, piece)
        for car, piece in met
        if piece.deck & fleet.deck[car]
        and (
            car != piece.car
            or piece.kind is Piece.AIRDAM
            or time_s - piece.fell_s > CLEAR_OF_OWNER_S
        )
    ]
