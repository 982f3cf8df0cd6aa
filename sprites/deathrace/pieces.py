"""The vehicles on the table: where each is shown, which need not be where the rules have it yet."""

import math
from dataclasses import dataclass

from race.deathrace.hex_track import HexTrack
from rules.deathrace.state import State, Vehicle
from rules.hexes import DEGREES_A_SIDE
from sprites.deathrace.marks import HexMarks, risk_colour
from sprites.deathrace.vehicles import TEAM_COLOURS, Figure, picture
from sprites.palette import NIGHT

ANGLE_STEP = 6
"""Degrees: each angle is a picture of its own, which keeps it sharp."""
SHARING_HEXES = 0.22
SHARING_SIZE = 0.82


@dataclass
class Pose:
    at: complex
    facing: float
    """The facing is in hexsides, and between them in a turn."""


def call_sign(state: State, vehicle: Vehicle) -> str:
    """The team's letter and the vehicle's number in it."""
    number = sum(each.team == vehicle.team for each in state.vehicles[: vehicle.index + 1])
    return f"{chr(ord('A') + vehicle.team)}{number}"


def health(vehicle: Vehicle) -> float:
    """The share that is left of its weakest place, since losing any one destroys it."""
    design = vehicle.design
    return min(
        (vehicle.armour[at] + vehicle.structure[at]) / (full + design.structure_points)
        for at, full in design.armour_points.items()
    )


class Pieces:
    def __init__(self, table: HexTrack, marks: HexMarks) -> None:
        self.poses: list[Pose] = []
        self._table, self._marks = table, marks

    def set_out(self, state: State) -> None:
        self.poses = [Pose(self.place(state, each), each.facing) for each in state.vehicles]

    def place(self, state: State, vehicle: Vehicle) -> complex:
        """Two in a hex stand side by side."""
        centre, there = complex(self._table.centres[vehicle.cell]), state.occupants(vehicle.cell)
        if len(there) < 2:
            return centre
        side = self._table.strides[there[0].facing] * 1j * SHARING_HEXES
        return centre + complex(side) * (1 if there[0].index == vehicle.index else -1)

    def draw(self, state: State) -> None:
        present = sorted((v for v in state.vehicles if not v.cleared), key=lambda v: v.alive)
        for vehicle in present:
            size = SHARING_SIZE if len(state.occupants(vehicle.cell)) > 1 else 1
            self.draw_one(vehicle, self.poses[vehicle.index], size=size)
        for vehicle in present:
            if vehicle.alive:
                self._label(state, vehicle)

    def draw_one(self, vehicle: Vehicle, pose: Pose, opacity: float = 1.0, size: float = 1) -> None:
        marks = self._marks
        degrees = math.degrees(self._table.heading(0)) + DEGREES_A_SIDE * pose.facing
        figure = Figure(
            vehicle.design,
            TEAM_COLOURS[vehicle.team],
            ANGLE_STEP * round(degrees / ANGLE_STEP) % 360,
            DEGREES_A_SIDE * vehicle.turret,
            vehicle.blade,
            not vehicle.alive,
        )
        length_px = round(size * marks.hex_px * (0.7 + vehicle.design.tons / 150))
        texture = marks.canvas.cached((figure, length_px), lambda: picture(figure, length_px))
        marks.canvas.sprite(texture, marks.pixel(pose.at), opacity=opacity)

    def _label(self, state: State, vehicle: Vehicle) -> None:
        marks, at = self._marks, self.poses[vehicle.index].at
        there = state.occupants(vehicle.cell)
        upper = min(there, key=lambda each: self.poses[each.index].at.imag)
        above = len(there) > 1 and upper is vehicle
        at += marks.hex_m * (-0.42j if above else 0.42j)
        marks.tag(at, call_sign(state, vehicle), TEAM_COLOURS[vehicle.team], 10)
        if (left := health(vehicle)) < 1:
            unit = marks.canvas.scale
            corner = marks.pixel(at) + complex(-14, 8) * unit
            marks.canvas.fill((corner.real, corner.imag, 28 * unit, 6 * unit), NIGHT)
            bar = (corner.real + unit, corner.imag + unit, 26 * unit * left, 4 * unit)
            marks.canvas.fill(bar, risk_colour(min(left + 0.35, 1)))
