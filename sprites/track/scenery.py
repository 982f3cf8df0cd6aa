"""Everything beyond the barriers, painted onto a chunk."""

import cmath
import math
from collections.abc import Callable
from functools import partial

from maps.scenery.kinds import PropKind
from maps.scenery.plans import Setting
from maps.scenery.props import Prop
from maps.scenery.scatter import Box
from rules.terrain import Surface
from sprites.surfaces.table import fill_of
from sprites.track import buildings, colours, visitors
from sprites.track.chunk_canvas import ChunkCanvas
from sprites.track.colours import Colour
from sprites.track.prop_pen import PropPen, box
from sprites.track.shade import Shade
from sprites.track.themes import coast, desert, farm, park, snow, town

PropPainter = Callable[[PropPen], None]

LONGEST_SHADOW_M = 7.0
SMALLEST_PX_PER_M = 0.2
"""From further away, streets and props are left out."""
SHORE_CORNERS = 56


def prop_painters(
    setting: Setting | None, team_at: Callable[[complex], Colour] | None
) -> dict[PropKind, PropPainter]:
    frozen = bool(setting and setting.frozen)
    return {
        PropKind.GARAGE: partial(buildings.garage, team_at=team_at),
        PropKind.STAND: buildings.stand,
        PropKind.MARSHAL: buildings.marshal,
        PropKind.BOARD: buildings.board,
        PropKind.HOARDING: buildings.hoarding,
        PropKind.PADDOCK: visitors.paddock,
        PropKind.SPECTATORS: visitors.spectators,
        PropKind.CAMP: visitors.camp,
        PropKind.CAR_PARK: visitors.car_park,
        PropKind.BOAT: visitors.boat,
        PropKind.HELIPAD: visitors.helipad,
        PropKind.POND: partial(_pond, frozen=frozen),
        PropKind.FLOWER_BED: park.flower_bed,
        PropKind.BANDSTAND: park.bandstand,
        PropKind.TENNIS_COURT: park.tennis_court,
        PropKind.DUNE: desert.dune,
        PropKind.BUTTE: desert.butte,
        PropKind.ADOBE: desert.adobe,
        PropKind.WIND_PUMP: desert.wind_pump,
        PropKind.BONES: desert.bones,
        PropKind.DRIFT: snow.drift,
        PropKind.CHALET: snow.chalet,
        PropKind.SNOWMAN: snow.snowman,
        PropKind.RINK: snow.rink,
        PropKind.LOG_PILE: snow.log_pile,
        PropKind.SKIERS: snow.skiers,
        PropKind.TOWNHOUSE: town.townhouse,
        PropKind.PARKED_CAR: town.parked_car,
        PropKind.FOUNTAIN: town.fountain,
        PropKind.CAFE: town.cafe,
        PropKind.STALL: town.stall,
        PropKind.DOME: town.dome,
        PropKind.SUNBATHERS: coast.sunbathers,
        PropKind.BEACH_HUTS: coast.beach_huts,
        PropKind.PIER: coast.pier,
        PropKind.LIGHTHOUSE: coast.lighthouse,
        PropKind.SAILBOAT: coast.sailboat,
        PropKind.VILLA: coast.villa,
        PropKind.BARN: farm.barn,
        PropKind.BALE: farm.bale,
        PropKind.TRACTOR: farm.tractor,
        PropKind.COW: farm.cow,
    }


def props_box(canvas: ChunkCanvas) -> Box:
    """Where a prop may stand, and show in the chunk or cast a shadow on it."""
    left, top, right, bottom = canvas.box(1.0)
    return left - LONGEST_SHADOW_M, top - LONGEST_SHADOW_M, right, bottom


def sketch_props(
    props: list[Prop], painters: dict[PropKind, PropPainter], canvas: ChunkCanvas, shade: Shade
) -> list[Callable[[], object]]:
    """Paint the props' ground and shadows, and return the strokes that will paint the rest."""
    strokes = []
    for prop in props:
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
