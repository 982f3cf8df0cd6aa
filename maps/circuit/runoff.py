"""The ground between the road and its barriers, and the gravel traps on it."""

from dataclasses import dataclass

import numpy as np
import shapely

from maps.circuit.bridges import PARAPET_M, Bridges
from maps.circuit.pit import HALF_LANE_M, Pit
from maps.circuit.room import VERGE_M, Room, edges_of
from maps.course import Region
from maps.drawing import MapDrawing
from maps.geometry.lap_samples import SIDES, blurred, eased_down, eased_up, extended, runs
from maps.geometry.shapes import area_of, area_within
from maps.road.corners import Corner
from maps.road.route import Route
from rules.arrays import Flags, Floats
from rules.terrain import Surface

STREET_M = 6.0
"""With less run-off than this a circuit has concrete walls and no gravel."""
TRAP_DEPTH = 2.1
"""A trap is this many times as deep as the ordinary run-off."""
TRAP_BEFORE_M = 9.0
TRAP_AFTER_M = 42.0
TRAP_GAP_M = 40.0
"""Traps that are closer than this become one."""
TRAP_MARGIN_M = 2.5
"""Bare ground between a trap and both the road and the barrier."""
TRAP_ROUNDING_M = 3.5
SMALLEST_TRAP_M2 = 200.0
BARRIER_SLOPE = 0.25
"""How steeply a barrier may close in on the road: a car glances off it."""
SHORTEST_BAY_M = 150.0
"""Between traps that are closer than this, the barrier does not come back to the road."""
EASING_M = 24.0


@dataclass(frozen=True, eq=False)
class Runoff:
    """Two-sided values. Distances are from the centre line."""

    paved_m: Floats
    """The distance to the far edge of the road or pit lane."""
    barrier_m: Floats
    trapped: Flags
    """The sample lies outside a corner that needs braking."""
    street: bool


def plan_runoff(
    road: Route,
    room: Room,
    corners: list[Corner],
    bridges: Bridges,
    pit: Pit | None,
    drawing: MapDrawing,
) -> Runoff:
    depth_m = VERGE_M if drawing.board.bare is Surface.WALL else max(drawing.runoff_m, VERGE_M)
    street, slope = depth_m < STREET_M, BARRIER_SLOPE * road.step_m
    edges_m, paved_m = edges_of(road), edges_of(road)
    trapped = np.zeros(edges_m.shape, dtype=np.bool_) if street else _traps(road, corners)
    deep = _joined(trapped, round(SHORTEST_BAY_M / road.step_m))
    wanted_m = edges_m + eased_up(np.where(deep, TRAP_DEPTH * depth_m, depth_m), slope)
    wanted_m[:, bridges.walled_in] = edges_m[:, bridges.walled_in] + min(PARAPET_M, depth_m)
    if pit:
        beside = pit.side, pit.samples
        paved_m[beside] = np.maximum(edges_m[beside], pit.offsets_m + HALF_LANE_M)
        wanted_m[beside] = np.minimum(wanted_m[beside], paved_m[beside].max() + VERGE_M)
        trapped[beside] = False
    wanted_m = eased_down(np.minimum(wanted_m, room.separate_m), slope, slope)
    eased_m = np.array([blurred(side, round(EASING_M / road.step_m)) for side in wanted_m])
    eased_m[:, bridges.walled_in] = wanted_m[:, bridges.walled_in]
    barrier_m = np.maximum(eased_down(eased_m, slope, slope), eased_up(paved_m + VERGE_M, slope))
    return Runoff(
        paved_m, np.minimum(barrier_m, room.separate_m), trapped & ~bridges.walled_in, street
    )


def _traps(road: Route, corners: list[Corner]) -> Flags:
    before, after = round(TRAP_BEFORE_M / road.step_m), round(TRAP_AFTER_M / road.step_m)
    trapped = np.zeros((2, len(road)), dtype=np.bool_)
    for corner in corners:
        if corner.braking:
            trapped[1 - corner.inside, extended(corner.samples, before, after, len(road))] = True
    return _joined(trapped, round(TRAP_GAP_M / road.step_m))


def _joined(flags: Flags, gap: int) -> Flags:
    """Two-sided flags, with every shorter gap filled in."""
    joined = flags.copy()
    for side, row in enumerate(flags):
        for samples in runs(~row):
            joined[side, samples] = len(samples) < min(gap, len(row))
    return joined


def gravel_traps(road: Route, room: Room, runoff: Runoff) -> list[Region]:
    """Each swells from the road's side and tapers back to it."""
    near_m = runoff.paved_m + TRAP_MARGIN_M
    depth_m = np.maximum(np.minimum(runoff.barrier_m, room.any_m) - TRAP_MARGIN_M - near_m, 0)
    traps = []
    for side, sign in enumerate(SIDES):
        for samples in runs(runoff.trapped[side]):
            along = np.linspace(0, 1, len(samples))
            swell = np.sqrt(np.minimum(np.minimum(along / 0.2, (1 - along) / 0.35), 1))
            across = road.directions[samples] * 1j * sign
            near = road.points[samples] + across * near_m[side, samples]
            far = near + across * depth_m[side, samples] * np.sin(swell * np.pi / 2)
            if len(samples) > 1:
                core = area_within(np.append(near, far[::-1])).buffer(-TRAP_ROUNDING_M)
                traps += shapely.get_parts(core.buffer(TRAP_ROUNDING_M).simplify(0.05)).tolist()
    return [Region(Surface.GRAVEL, area_of(trap)) for trap in traps if trap.area > SMALLEST_TRAP_M2]
