"""The ground of each parcel of land: a field within its hedge, or a block within its streets."""

import cmath
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from maps.scenery.furnishing import FURNISHED_PX_PER_M, frontage_of
from maps.scenery.kinds import LandUse
from maps.scenery.parcels import PARCELS_KEPT, Parcel, Parcels, outlines
from rules.arrays import Points
from sprites.palette import mix
from sprites.track import colours
from sprites.track.chunk_canvas import ChunkCanvas, Ink
from sprites.track.colours import toned
from sprites.track.polygons import PolygonLayers, Polygons, rectangle, stamps
from sprites.track.prop_pen import around
from sprites.track.scenery import SMALLEST_PX_PER_M
from sprites.track.textures import GRASS_BLADES, Fill, Flecks, Pattern, Stripes, blades, leaves
from sprites.track.themes.looks import FLAGSTONE, HEDGE
from sprites.track.themes.town import TILES

STREET = (132, 134, 142)
"""Paler than the circuit's own asphalt, so that nobody turns into one."""
FAR_TILES = [mix(tiles, FLAGSTONE, 0.35) for tiles in TILES]
"""Haze lets the circuit stand out from a whole town."""
DASH, DASH_EVERY_M = rectangle(-1.2, 0, 1.2, 0.14), 6.0
BAR, BAR_EVERY_M = rectangle(-1.4, 0, 1.4, 0.6), 1.2
CROSSING_M = 7.5
"""From the end of a street to the middle of its crossing."""
SHORTEST_MARKED_M = 24.0
FURROWS = ((8, 0), (7, 3), (6, 6), (3, 7), (0, 8), (-3, 7), (-6, 6), (-7, 3))
"""The ways that rows may run, as the number of them across and down a tile."""


class Crop(NamedTuple):
    """A pattern whose rows follow its field."""

    ways: tuple[Pattern, ...]

    @staticmethod
    def of(pattern: Pattern, *tones: float) -> "Crop":
        base, flecks, seed = pattern.base, pattern.flecks, pattern.seed
        return Crop(
            tuple(Pattern(base, flecks, seed, None, Stripes(*way, tones)) for way in FURROWS)
        )

    def along(self, heading: complex) -> Fill:
        way = round(cmath.phase(heading * 1j) / cmath.pi * len(self.ways))
        return Fill(self.ways[way % len(self.ways)])


SOIL, STRAW, MEADOW, LEAF_MOULD = (146, 108, 76), (224, 188, 98), (136, 162, 78), (164, 126, 66)
_HEDGED: tuple[tuple[Ink, float], ...] = ((toned(HEDGE, 1.05), 0), ((160, 150, 80), 1.0))
_KERBED: tuple[tuple[Ink, float], ...] = (
    (toned(FLAGSTONE, 1.12), 0),
    (toned(FLAGSTONE, 0.96), 0.35),
)
_LAWN = Fill(Pattern(colours.GRASS, GRASS_BLADES, seed=33))
_PUMPKINS = (
    Flecks(120, 1.1, 0.8, (88, 120, 58)),
    Flecks(46, 1.05, 0.95, (238, 132, 34), corners=9),
)
COATS: dict[LandUse, tuple[tuple[Ink | Crop, float], ...]] = {
    LandUse.HOUSING: (*_KERBED, ((126, 158, 100), 14.5)),
    LandUse.SQUARE: (
        *_KERBED,
        ((176, 124, 104), 1.8),
        (Fill(Pattern((218, 192, 180), (), slab_m=(2.0, 2.0))), 2.6),
    ),
    LandUse.GARDENS: (*_KERBED, (toned(colours.OAK, 0.9), 1.6), (_LAWN, 2.6)),
    LandUse.PLOUGHED: (*_HEDGED, (Crop.of(Pattern(SOIL, leaves(5), 34), 1.14, 1, 0.8), 2.2)),
    LandUse.STUBBLE: (*_HEDGED, (Crop.of(Pattern(STRAW, blades(STRAW), 35), 1.04, 1, 0.9), 2.2)),
    LandUse.PUMPKINS: (*_HEDGED, (Crop.of(Pattern(SOIL, _PUMPKINS, 36), 1, 0.86), 2.2)),
    LandUse.PASTURE: (*_HEDGED, (Fill(Pattern(MEADOW, (*blades(MEADOW), *leaves(8)), 37)), 1.0)),
    LandUse.WOOD: ((Fill(Pattern(LEAF_MOULD, leaves(70), 38)), 0),),
}
"""The layers of each use, the lowest first, and how far inside the parcel each begins."""


class Fields:
    def __init__(self, parcels: Parcels) -> None:
        self._parcels = parcels
        self._has_ground = any(layout.use in COATS for layout in parcels.plan.layouts)
        self._coats = lru_cache(PARCELS_KEPT)(self._coat)
        self._markings = lru_cache(PARCELS_KEPT)(self._mark)

    def paint(self, canvas: ChunkCanvas) -> None:
        """From far away, houses are flat spots of colour, and streets have no markings."""
        if not self._has_ground or canvas.px_per_m < SMALLEST_PX_PER_M:
            return
        for parcel in self._parcels.within(canvas.box()):
            for ink, outline in self._coats(parcel):
                canvas.polygon(ink, canvas.pixels(outline))
            if canvas.px_per_m < FURNISHED_PX_PER_M:
                _paint_roofs(parcel, canvas)
            elif self._parcels.plan.streets:
                self._markings(parcel).paint(canvas)

    def _coat(self, parcel: Parcel) -> list[tuple[Ink, Points]]:
        streets = outlines(parcel.land) if self._parcels.plan.streets else []
        return [
            *((STREET, outline) for outline in streets),
            *(
                (ink.along(parcel.heading) if isinstance(ink, Crop) else ink, outline)
                for ink, inset_m in COATS.get(parcel.layout.use, ())
                for outline in parcel.inset(inset_m)
            ),
        ]

    def _mark(self, parcel: Parcel) -> PolygonLayers:
        return PolygonLayers(_street_markings(parcel, self._parcels.plan.gap_m))


def _street_markings(parcel: Parcel, width_m: float) -> Iterator[Polygons]:
    """The parcel's own half of the dashes down each street, and of a crossing near each end."""
    dashes, bars = [], []
    for start, end in parcel.streets:
        if (length_m := abs(end - start)) < SHORTEST_MARKED_M:
            continue
        middle, way = (start + end) / 2, (end - start) / length_m
        count = round((length_m - 4 * CROSSING_M) / DASH_EVERY_M) + 1
        dashes += [(middle + way * (n - (count - 1) / 2) * DASH_EVERY_M, way) for n in range(count)]
        bars += [
            (crossing + way * 1j * (n + 0.25) * BAR_EVERY_M, way)
            for crossing in (start + way * CROSSING_M, end - way * CROSSING_M)
            for n in range(int(width_m / 2 / BAR_EVERY_M))
        ]
    for shape, places in ((DASH, dashes), (BAR, bars)):
        centres, ways = np.array(places, complex).reshape(-1, 2).T
        yield Polygons(toned(colours.WHITE, 0.92), stamps(shape, centres, ways), 0.25)


def _paint_roofs(parcel: Parcel, canvas: ChunkCanvas) -> None:
    for house in frontage_of(parcel):
        roof = canvas.placed(around(0, house.length_m, house.depth_m), house.centre, house.heading)
        canvas.polygon(FAR_TILES[house.number % len(FAR_TILES)], roof)
