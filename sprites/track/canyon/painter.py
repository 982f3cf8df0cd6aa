"""A map's cells, the author's art and the cliffs, layer by layer on a chunk."""

from itertools import chain

import pygame

from maps.course import Course
from maps.scenery.rockface import rockface
from maps.scenery.terrain import Terrain
from maps.scenery.wilderness import Wilderness
from sprites.tiled_art.art import TiledArt, Which
from sprites.track.canyon import cliffs, dressing, far_view, litter
from sprites.track.canyon.floor import Floor
from sprites.track.chunk_canvas import OVERSAMPLE, ChunkCanvas
from sprites.track.chunks import Stages
from sprites.track.polygons import PolygonLayers
from sprites.track.shade import Shade
from sprites.track.textures import Fill
from sprites.track.themes.fields import Fields
from sprites.track.themes.looks import rock_paint

OUTLINED_FROM_PX = 5.0
"""Smaller cells are spots of colour, with no cliffs."""


class CanyonPainter:
    def __init__(self, course: Course, bare: Fill) -> None:
        self._terrain = terrain = Terrain(course)
        self._bare = bare
        self._under, self._over = TiledArt(terrain.art_under), TiledArt(terrain.art_over)
        self.wilderness = Wilderness(course, terrain)
        countryside = self.wilderness.countryside
        self._fields = Fields(countryside.parcels) if countryside else None
        faces = [rockface(course.cliffs, terrain)] if course.cliffs else []
        stone, top = rock_paint(terrain)
        rock = (cliffs.cliffs(face, stone, top.base) for face in faces)
        self._cliffs = PolygonLayers(chain(*rock))
        self._shadows = PolygonLayers(chain(*map(cliffs.shadows, faces)))
        self._ruts = PolygonLayers(dressing.ruts(course, terrain) if course.painted else ())
        signs = chain(dressing.dashes(course, terrain), dressing.arrows(course, terrain))
        self._signs = PolygonLayers(signs if course.painted else ())

    @property
    def covers(self) -> bool:
        """Whether `paint_ground` leaves nothing of what was there before."""
        return self._terrain.endless

    def paint_ground(self, canvas: ChunkCanvas, shade: Shade) -> Stages[None]:
        if self._terrain.art_under.layers:
            self._paint_art(self._under, canvas, "ground")
        if self._terrain.exists and self._is_near(canvas):
            yield from self._paint_cells(canvas, shade)
        elif self._terrain.exists:
            self._paint_spots(canvas)
        if self._fields:
            self._fields.paint(canvas)
        self._paint_art(self._over, canvas, "ground")
        self._signs.paint(canvas)

    def cast_shadows(self, canvas: ChunkCanvas, shade: Shade) -> None:
        if self._is_near(canvas):
            self._shadows.cast(canvas, shade)

    def paint_cliffs(self, canvas: ChunkCanvas) -> None:
        if self._is_near(canvas):
            self._cliffs.paint(canvas)

    def paint_objects(self, canvas: ChunkCanvas) -> None:
        self._paint_art(self._over, canvas, "objects")

    def _is_near(self, canvas: ChunkCanvas) -> bool:
        return self._terrain.board.breadth_m * canvas.px_per_m >= OUTLINED_FROM_PX

    def _paint_cells(self, canvas: ChunkCanvas, shade: Shade) -> Stages[None]:
        floor = Floor(self._terrain, canvas)
        if not floor.is_all_rock:
            yield
            floor.paint_surfaces(self._bare if self.covers else None)
            yield
            if canvas.px_per_m >= litter.SMALLEST_PX_PER_M:
                litter.strew(self.wilderness.litter_in(canvas.box(litter.REACH_M)), canvas)
            self._ruts.cast(canvas, shade)
        yield
        floor.paint_rock()
        floor.shade_slopes(shade)

    def _paint_spots(self, canvas: ChunkCanvas) -> None:
        cells = far_view.cells_in(
            self._terrain, canvas.corner, (canvas.size_px,) * 2, canvas.px_per_m
        )
        spots = far_view.picture(self._terrain, cells, cells.landscaped | self.covers)
        canvas.image.blit(pygame.transform.scale_by(spots, OVERSAMPLE))

    def _paint_art(self, art: TiledArt, canvas: ChunkCanvas, which: Which) -> None:
        pixel_m = self._terrain.board.metres_per_pixel
        corner = canvas.corner / pixel_m
        art.draw(canvas.image, corner.real, corner.imag, canvas.scale * pixel_m, which)
