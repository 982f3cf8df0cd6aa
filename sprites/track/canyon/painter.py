"""A map's cells, the author's art and the cliffs, layer by layer on a chunk."""

from functools import lru_cache
from itertools import chain

import pygame

from maps.course import Course
from maps.scenery.rockface import rockface
from maps.scenery.terrain import Terrain
from maps.scenery.wilderness import Wilderness
from sprites.tiled_art import TiledArt, Which
from sprites.track.canyon import cliffs, dressing, far_view, litter
from sprites.track.canyon.floor import Floor
from sprites.track.chunk_canvas import OVERSAMPLE, SCALES_KEPT, ChunkCanvas
from sprites.track.polygons import PolygonLayers
from sprites.track.shade import Shade
from sprites.track.slicing import Stages
from sprites.track.textures import Fill

OUTLINED_FROM_PX = 5.0
"""Smaller cells are spots of colour, with no cliffs."""


class CanyonPainter:
    def __init__(self, course: Course, bare: Fill) -> None:
        self._terrain = terrain = Terrain(course)
        self._bare = bare
        self._under, self._over = TiledArt(terrain.art_under), TiledArt(terrain.art_over)
        self.wilds = Wilderness(course, terrain)
        self._strewer = lru_cache(SCALES_KEPT)(lambda _px_per_m: litter.LitterStamps())
        faces = [rockface(course.cliffs, terrain)] if course.cliffs else []
        self._cliffs = PolygonLayers(chain(*(cliffs.cliffs(face, terrain.rock) for face in faces)))
        self._shadows = PolygonLayers(chain(*map(cliffs.shadows, faces)))
        self._ruts = PolygonLayers(dressing.ruts(course, terrain) if course.painted else ())
        signs = chain(dressing.dashes(course, terrain), dressing.arrows(course, terrain))
        self._signs = PolygonLayers(signs if course.painted else ())

    @property
    def covers(self) -> bool:
        """Whether `paint_ground` leaves nothing of what was there before."""
        return self._terrain.endless

    def paint_ground(self, easel: ChunkCanvas, shade: Shade) -> Stages[None]:
        if self._terrain.art_under.layers:
            self._paint_art(self._under, easel, "ground")
        if self._terrain.exists and self._is_near(easel):
            yield from self._paint_cells(easel, shade)
        elif self._terrain.exists:
            self._paint_spots(easel)
        self._paint_art(self._over, easel, "ground")
        self._signs.paint(easel)

    def cast_shadows(self, easel: ChunkCanvas, shade: Shade) -> None:
        if self._is_near(easel):
            self._shadows.cast(easel, shade)

    def paint_cliffs(self, easel: ChunkCanvas) -> None:
        if self._is_near(easel):
            self._cliffs.paint(easel)

    def paint_objects(self, easel: ChunkCanvas) -> None:
        self._paint_art(self._over, easel, "objects")

    def _is_near(self, easel: ChunkCanvas) -> bool:
        return self._terrain.board.breadth_m * easel.px_per_m >= OUTLINED_FROM_PX

    def _paint_cells(self, easel: ChunkCanvas, shade: Shade) -> Stages[None]:
        floor = Floor(self._terrain, easel)
        if not floor.is_all_rock:
            yield
            floor.paint_surfaces(self._bare if self.covers else None)
            yield
            if easel.px_per_m >= litter.SMALLEST_PX_PER_M:
                strewn = self.wilds.litter_in(easel.box(litter.REACH_M))
                self._strewer(easel.px_per_m).strew(strewn, easel)
            self._ruts.cast(easel, shade)
        yield
        floor.paint_rock()
        floor.shade_slopes(shade)

    def _paint_spots(self, easel: ChunkCanvas) -> None:
        cells = far_view.cells_in(self._terrain, easel.corner, (easel.size_px,) * 2, easel.px_per_m)
        spots = far_view.picture(self._terrain, cells, cells.landscaped | self.covers)
        easel.canvas.blit(pygame.transform.scale_by(spots, OVERSAMPLE))

    def _paint_art(self, art: TiledArt, easel: ChunkCanvas, which: Which) -> None:
        pixel_m = self._terrain.board.metres_per_pixel
        corner = easel.corner / pixel_m
        art.draw(easel.canvas, corner.real, corner.imag, easel.scale * pixel_m, which)
