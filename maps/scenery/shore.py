"""The sea round a circuit on the coast, and the beach between it and the barriers."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from maps.geometry.shapes import as_points, as_spots, line_through, surroundings
from maps.road.route import Route
from maps.scenery.scatter import waves

BEACH_M = (13.0, 25.0)
"""The narrowest and the widest. Any wider, and a driver would never see the sea."""
BAY_STEP_M = 14.0
PADDOCK_M = 56.0
"""The land reaches this far from the pit lane."""
PATCH_MARGIN_M = 8.0
FURTHEST_LAND_M = 600.0
"""What the author drew may have no end, but the island does."""
SMOOTHING_M = 12.0
LAGOON_M = 70.0
"""A lagoon reaches about this far into the infield."""
LAGOON_BEACH_M = 16.0
LAGOON_ROUNDING_M = 22.0


class Shore(NamedTuple):
    dry: BaseGeometry
    """The land and its beach."""
    seaside: BaseGeometry
    """The beach and the sea."""


def lay_shore(arena: BaseGeometry, pit: Route | None, drawn: list[BaseGeometry]) -> Shore:
    """An island that holds the circuit, its infield, its paddock and all that the author drew."""
    paddock = [line_through(pit.points).simplify(1).buffer(PADDOCK_M)] if pit else []
    near = arena.envelope.buffer(FURTHEST_LAND_M, quad_segs=2)
    margins = [(each & near).buffer(PATCH_MARGIN_M, quad_segs=3) for each in drawn]
    built = shapely.union_all([arena, *paddock, *margins]).simplify(0.3)
    inland = _filled(built)
    edge = as_points(inland.simplify(4).segmentize(BAY_STEP_M))
    widths_m = np.interp(waves(edge * 0.8), (-0.5, 0.5), BEACH_M)
    coves = shapely.buffer(as_spots(edge), widths_m, quad_segs=3)
    dry = shapely.union_all([inland.buffer(BEACH_M[0]), *coves])
    dry = _filled(dry.buffer(SMOOTHING_M).buffer(-SMOOTHING_M - 8).buffer(8)).simplify(0.1)
    lagoons = _lagoons(inland - built, arena)
    dry -= lagoons
    shapely.prepare(dry)
    beaches = lagoons.buffer(LAGOON_BEACH_M + 1) - built
    return Shore(dry, (surroundings(arena) - inland) | beaches)


def _lagoons(infield: BaseGeometry, arena: BaseGeometry) -> BaseGeometry:
    """They lie beside about half of the lap."""
    room = infield.buffer(-LAGOON_BEACH_M - LAGOON_ROUNDING_M)
    edge = as_points(room.simplify(4).segmentize(2 * BAY_STEP_M))
    spots = as_spots(edge[waves(edge * 0.22) > 0.1])
    pools = shapely.buffer(spots[shapely.dwithin(arena, spots, LAGOON_M)], LAGOON_M / 2)
    return (room & shapely.union_all(pools)).buffer(LAGOON_ROUNDING_M).simplify(0.1)


def _filled(area: BaseGeometry) -> BaseGeometry:
    return shapely.union_all(shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(area))))
