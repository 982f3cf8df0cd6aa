"""A course, painted a square at a time and at any scale."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import numpy as np
import pygame

from maps.course import Course, Deck
from maps.course_cache import remembered
from maps.scenery.furnishing import FURNISHED_PX_PER_M
from maps.scenery.landscape import Landscape
from maps.scenery.props import Prop
from maps.scenery.woods import TREE_RADII_M, Tree
from race.setup import Setup
from rules.terrain import Surface
from rules.weather import TimeOfDay
from sprites.lighting.floodlights import Floodlights
from sprites.lighting.light_map import LIGHT_REACH_M, Lighting, Square
from sprites.lighting.sunset import Sunset
from sprites.pits.markings import TeamMarkings
from sprites.surfaces.table import STYLES
from sprites.track import barriers, bridge, markings, scenery, trees
from sprites.track.areas import Area, Areas, rimmed
from sprites.track.canyon import dressing
from sprites.track.canyon.painter import CanyonPainter
from sprites.track.chunk_canvas import OVERSAMPLE, SCALES_KEPT, ChunkCanvas, ClearChunkCanvas
from sprites.track.chunks import Stages, completed
from sprites.track.polygons import PolygonLayers, Polygons
from sprites.track.roadway import Roadway
from sprites.track.shade import Shade
from sprites.track.textures import MOWN, Fill, Textures
from sprites.track.themes.looks import LOOKS
from sprites.track.themes.surroundings import Surroundings

TREE_REACH_M = float(TREE_RADII_M.max()) * (1 + trees.SHADOW_REACH)
EVERY_TREE_PX_PER_M = 0.4
"""From further away there are too many trees in view to draw each one."""
_landscape_of, _roadway_of = remembered()(Landscape), remembered()(Roadway)
_surroundings_of = remembered()(Surroundings)
"""They take most of a painter's set-up, so every race on one course shares them."""


class TrackPainter:
    """Chunks join exactly if their corners are a whole number of pixels apart."""

    def __init__(
        self, course: Course, setup: Setup | None = None, time: TimeOfDay = TimeOfDay.DAY
    ) -> None:
        """With a `setup`, the pits are in the colours of its teams."""
        self._teams = TeamMarkings(course, setup) if setup else None
        self._course = course
        self._textures = lru_cache(SCALES_KEPT)(Textures)
        self._landscape = None if course.painted else _landscape_of(course)
        self.stands = self._landscape.stands() if self._landscape else course.road.points[:1]
        """Where the crowd is. On a painted map it is at the finish line."""
        theme = self._landscape.land.theme if self._landscape else course.theme
        self._look = look = LOOKS[theme] if theme else None
        self._bare = Fill(STYLES[course.bare].open_ground or STYLES[course.bare].pattern)
        self._surroundings = None
        """Where a car can get past the barriers, the ground there must look as it drives."""
        if look and self._landscape and self._landscape.land.fenced:
            self._surroundings = _surroundings_of(self._landscape, look)
        elif look and course.bare is Surface.GRASS:
            self._bare = look.turf
        self._prop_painters = scenery.prop_painters(
            self._landscape.land.setting if self._landscape else None,
            self._teams.colour_at if self._teams else None,
        )
        self._canyon = CanyonPainter(course, self._bare)
        self._land = self._landscape or self._canyon.wilderness
        self._verges = Areas(self._verge())
        self.lighting = self._lighting_at(time)
        """None by day. Only `paint_flat` is lit: the rest may have to be soaked first."""

        paint = look.barriers if look else barriers.BarrierPaint()
        low = barriers.lines(wall for wall in course.barriers if wall.deck != Deck.BRIDGE)
        high = barriers.lines(wall for wall in course.barriers if wall.deck == Deck.BRIDGE)
        roadway = None if course.painted else _roadway_of(course)
        self._surfaces = (
            Areas(rimmed(course.runoff, look.trap if look else None)),
            PolygonLayers(_road(course, roadway) if roadway else markings.pit_lane(course)),
            Areas(rimmed(course.patches)),
            PolygonLayers(markings.start(course)),
        )
        overhead = bridge.shadows(course) if roadway else dressing.gantry_shadow(course)
        self._shadows = PolygonLayers(chain(barriers.shadows(low), overhead))
        self._walls = PolygonLayers(
            chain(barriers.barriers(low, paint), self._teams.marks() if self._teams else ())
        )
        deck = bridge.decks(course, roadway) if roadway else dressing.gantry(course)
        self._bridge = PolygonLayers(chain(deck, barriers.barriers(high, paint)))

    def paint(self, left_m: float, top_m: float, size_px: int, px_per_m: float) -> pygame.Surface:
        """All that lies under the cars on the ground."""
        return completed(self.painting(left_m, top_m, size_px, px_per_m))

    def paint_flat(
        self, left_m: float, top_m: float, size_px: int, px_per_m: float
    ) -> pygame.Surface:
        ground = self.paint(left_m, top_m, size_px, px_per_m)
        if bridge := self.paint_bridge(left_m, top_m, size_px, px_per_m):
            ground.blit(bridge)
        if self.lighting:
            self.lighting.over(Square(left_m, top_m, size_px, px_per_m)).shine_on(ground, 0)
        return ground

    def painting(
        self, left_m: float, top_m: float, size_px: int, px_per_m: float
    ) -> Stages[pygame.Surface]:
        textures = self._textures(px_per_m * OVERSAMPLE)
        canvas = ChunkCanvas(complex(left_m, top_m), size_px, px_per_m, textures)
        shade = Shade(canvas)
        yield from self._paint_ground(canvas, shade)
        yield
        if self._land.countryside and canvas.px_per_m >= FURNISHED_PX_PER_M:
            reach_m = LIGHT_REACH_M if self.lighting else TREE_REACH_M
            yield from self._land.countryside.furnishing(canvas.box(reach_m))
        props, wood = self._scenery_in(canvas)
        trees.shed_leaves(wood, canvas)
        strokes = scenery.sketch_props(props, self._prop_painters, canvas, shade)
        self._shadows.cast(canvas, shade)
        self._canyon.cast_shadows(canvas, shade)
        trees.cast(wood, shade)
        yield
        shade.fall()
        self._canyon.paint_cliffs(canvas)
        self._walls.paint(canvas)
        for stroke in strokes:
            stroke()
        self._canyon.paint_objects(canvas)
        yield
        chunk = canvas.finish()
        trees.plant(wood, canvas, chunk)
        return chunk

    def paint_bridge(
        self, left_m: float, top_m: float, size_px: int, px_per_m: float
    ) -> pygame.Surface | None:
        """All that lies over the cars on the ground and under those on a bridge, if anything."""
        textures = self._textures(px_per_m * OVERSAMPLE)
        canvas = ClearChunkCanvas(complex(left_m, top_m), size_px, px_per_m, textures)
        if not self._bridge.shows_on(canvas):
            return None
        self._bridge.paint(canvas)
        return canvas.finish()

    def _lighting_at(self, time: TimeOfDay) -> Lighting | None:
        if time is TimeOfDay.DUSK:
            return Sunset(self._course, self._land)
        return Floodlights(self._course, self._land) if time is TimeOfDay.NIGHT else None

    def _verge(self) -> Iterator[Area]:
        """The bare ground inside the barriers, where it differs from that beyond them."""
        if self._landscape is None:
            return
        land = self._landscape.land
        if self._course.bare is Surface.GRASS:
            yield Area(self._look.turf if self._look else MOWN, land.arena)
        elif self._surroundings:
            yield Area(self._bare, land.arena)

    def _scenery_in(self, canvas: ChunkCanvas) -> tuple[list[Prop], list[Tree]]:
        land = self._land
        near_px_per_m = FURNISHED_PX_PER_M if land.countryside else EVERY_TREE_PX_PER_M
        coarseness = math.ceil(near_px_per_m / canvas.px_per_m)
        wood = land.trees_in(canvas.box(TREE_REACH_M * coarseness), coarseness)
        if canvas.px_per_m < scenery.SMALLEST_PX_PER_M:
            return [], wood
        return land.props_in(scenery.props_box(canvas), coarseness), wood

    def _paint_ground(self, canvas: ChunkCanvas, shade: Shade) -> Stages[None]:
        if self._surroundings:
            self._surroundings.paint(canvas)
            yield
        elif not self._canyon.covers:
            canvas.cover(self._bare)
        self._verges.paint(canvas)
        yield from self._canyon.paint_ground(canvas, shade)
        for layer in self._surfaces:
            layer.paint(canvas)


def _road(course: Course, roadway: Roadway) -> Iterator[Polygons]:
    """The pit lane, and the road as far as a step under each end of a bridge."""
    yield from markings.pit_lane(course)
    low = course.decks != Deck.BRIDGE
    yield from roadway.marks(low | np.roll(low, 1) | np.roll(low, -1))
