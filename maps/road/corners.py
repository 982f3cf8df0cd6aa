"""Where a road turns, and which of its turns a fast car must brake for."""

from dataclasses import dataclass

import numpy as np

from maps.geometry.lap_samples import blurred, eased_down, runs
from maps.road.route import Route
from rules.arrays import Floats, Ints

CORNER_RADIUS_M = 220.0
LEAST_TURN = np.radians(15)
BEND_REACH_M = 12.0
LINE_REACH_M = 90.0
"""A racing line spreads a corner over about this much road each way."""

# A typical racer. These decide where gravel is wanted, and the AI's line.
TOP_SPEED_MPS = 94.0
GRIP_MPS2 = 31.0
DRIVE_MPS2 = 15.0
BRAKES_MPS2 = 20.0
REAL_BRAKING_MPS = 12.0
APPROACH_M = 200.0


@dataclass(frozen=True, eq=False)
class Corner:
    samples: Ints
    apex: int
    inside: int
    """0 in a left turn and 1 in a right turn: the row of a two-sided value."""
    braking: bool


def find_corners(road: Route) -> list[Corner]:
    """The corners in driving order, by apex."""
    bend = blurred(road.curvature, round(BEND_REACH_M / road.step_m))
    speed = _speeds(road)
    approach = np.arange(round(APPROACH_M / road.step_m))
    corners = []
    for inside, turning in enumerate((-bend, bend)):
        for samples in runs(turning > 1 / CORNER_RADIUS_M):
            if turning[samples].sum() * road.step_m >= LEAST_TURN:
                weight = (turning[samples] ** 3).cumsum()
                apex = int(samples[weight.searchsorted(weight[-1] / 2)])
                lost = speed.take(apex - approach, mode="wrap").max() - speed[samples].min()
                corners.append(Corner(samples, apex, inside, bool(lost > REAL_BRAKING_MPS)))
    return sorted(corners, key=lambda corner: corner.apex)


def _speeds(road: Route) -> Floats:
    bend = np.abs(blurred(road.curvature, round(LINE_REACH_M / road.step_m)))
    squared = GRIP_MPS2 / np.maximum(bend, GRIP_MPS2 / TOP_SPEED_MPS**2)
    return np.sqrt(eased_down(squared, 2 * DRIVE_MPS2 * road.step_m, 2 * BRAKES_MPS2 * road.step_m))
