"""Everything beyond the barriers, painted onto a chunk."""

import cmath
import math
from collections.abc import Callable
from functools import partial

from maps.scenery.landscape import LOT_M, Landscape
from maps.scenery.props import PropKind
from maps.scenery.settings import Setting
from rules.terrain import Surface
from sprites.surfaces.table import fill_of
from sprites.track import buildings, colours, visitors
from sprites.track.chunk_canvas import ChunkCanvas
from sprites.track.colours import Colour, toned
from sprites.track.polygons import rectangle, stamps
from sprites.track.prop_pen import PropPen, box
from sprites.track.shade import Shade

LONGEST_SHADOW_M = 7.0
SMALLEST_PX_PER_M = 0.2
"""From further away, streets and props are left out."""
SHORE_CORNERS = 56
STREET: tuple[tuple[Colour, float, float], ...] = (
    (toned(colours.PAVING, 1.14), LOT_M + 0.2, 8.8),
    (toned(colours.TARMAC, 1.08), LOT_M + 0.2, 8.0),
    (toned(colours.PAVING, 1.1), 4.0, 0.15),
)
"""The ink, length and width of a street's kerbstones, its tarmac and the dash down its middle."""


def paint_streets(landscape: Landscape, canvas: ChunkCanvas) -> None:
    if canvas.px_per_m < SMALLEST_PX_PER_M:
        return
    centres, directions = landscape.streets_in(canvas.box())
    for ink, length_m, width_m in STREET:
        if width_m >= canvas.finest_m:
            shape = rectangle(-length_m, -width_m, length_m, width_m) / 2
            corners = canvas.pixels(stamps(shape, centres, directions))
            for start in range(0, len(corners), len(shape)):
                canvas.polygon(ink, corners[start : start + len(shape)])


def sketch_props(
    landscape: Landscape,
    canvas: ChunkCanvas,
    shade: Shade,
    team_at: Callable[[complex], Colour] | None,
) -> list[Callable[[], object]]:
    """Paint the props' ground and shadows, and return the strokes that will paint the rest."""
    if canvas.px_per_m < SMALLEST_PX_PER_M:
        return []
    wintry = landscape.land.setting is Setting.WINTER
    painters: dict[PropKind, Callable[[PropPen], None]] = {
        PropKind.GARAGE: partial(buildings.garage, team_at=team_at),
        PropKind.STAND: buildings.stand,
        PropKind.MARSHAL: buildings.marshal,
        PropKind.HOUSE: partial(buildings.house, snowy=wintry),
        PropKind.BOARD: buildings.board,
        PropKind.HOARDING: buildings.hoarding,
        PropKind.PADDOCK: visitors.paddock,
        PropKind.SPECTATORS: visitors.spectators,
        PropKind.CAMP: visitors.camp,
        PropKind.CAR_PARK: visitors.car_park,
        PropKind.BOAT: visitors.boat,
        PropKind.HELIPAD: visitors.helipad,
        PropKind.POND: partial(_pond, frozen=wintry),
        PropKind.GARDEN: _garden,
    }
    left, top, right, bottom = canvas.box(1.0)
    strokes = []
    for prop in landscape.props_in(
        (left - LONGEST_SHADOW_M, top - LONGEST_SHADOW_M, right, bottom)
    ):
        pen = PropPen(prop, canvas, shade)
        painters[prop.kind](pen)
        strokes += pen.standing
    return strokes


def _pond(pen: PropPen, *, frozen: bool) -> None:
    phases = [pen.chance.uniform(0, math.tau) for _ in range(2)]
    shore = []
    for corner in range(SHORE_CORNERS):
        angle = math.tau * corner / SHORE_CORNERS
        wobble = 0.11 * math.sin(2 * angle + phases[0]) + 0.09 * math.sin(3 * angle + phases[1])
        point = cmath.rect(0.8 + wobble, angle)
        shore.append(complex(point.real * pen.x, point.imag * pen.y))
    water = Surface.ICE if frozen else Surface.WATER
    bank = fill_of(Surface.SNOW, 0.92) if frozen else fill_of(Surface.GRAVEL, 0.9)
    for ink, size in ((bank, 1), (fill_of(water, 1.16), 0.93), (fill_of(water), 0.82)):
        pen.ground(ink, [point * size for point in shore])
    pen.ground(fill_of(water, 0.93), [point * 0.55 for point in shore])
    landing = shore[SHORE_CORNERS * 3 // 4]
    pen.block(colours.TIMBER, box(-0.9, landing.imag, 0.9, landing.imag + 7), 0.8)


def _garden(pen: PropPen) -> None:
    pen.ground(toned(colours.OAK, 0.9), box(-pen.x, -pen.y, pen.x, pen.y))
    pen.ground(fill_of(Surface.GRASS), box(0.7 - pen.x, 0.7 - pen.y, pen.x - 0.7, pen.y - 0.7))
