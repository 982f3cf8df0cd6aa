"""The ground of one chunk, from its cells: surfaces with soft edges, slopes, and the rock's top."""

import numpy as np
from pygame import gfxdraw

from maps.scenery.contours import Contour, ripple
from maps.scenery.scatter import waves, within
from maps.scenery.terrain import Cells, Terrain
from rules.arrays import Flags, Floats, Ints, Points
from rules.terrain import Surface
from sprites.palette import SHADOW_DIRECTION
from sprites.surfaces.style import Coat
from sprites.surfaces.table import STYLES, fill_of
from sprites.track.chunk_canvas import ChunkCanvas, Pixels
from sprites.track.shade import Shade
from sprites.track.textures import Fill
from sprites.track.themes.looks import rock_paint

DEEPS = (Coat(0.95, -4, 1.5), Coat(0.89, 2.5, -2))
RANKS = np.argsort([*STYLES])
"""Each surface's place in the painting order."""
POINT_EVERY_PX = 7
MOST_SAMPLES = 10
NEAR_SHARE = 0.85
"""A cell may show in a chunk if its centre is within this share of its breadth."""
REACH_M = 6.5
"""Nothing is drawn further than this from the outline that it follows."""
TOP_INSET_M = 3.0
"""The top of the rock begins under the cliff."""
SLOPE_M = 4.6
SLOPE_SHADES = (((226, 228, 234), 1.0), ((204, 208, 220), 0.62), ((180, 186, 204), 0.28))
SLOPE_LIGHT = (255, 252, 230, 44)
JUNCTION = np.exp(2j * np.pi * np.arange(6) / 6) * 3.5


class Floor:
    def __init__(self, terrain: Terrain, canvas: ChunkCanvas) -> None:
        self._canvas = canvas
        self._terrain = terrain
        self._window = terrain.window(canvas.box())
        cells = terrain.cells(self._window.columns, self._window.rows)
        self._ours = cells.landscaped | terrain.endless
        """An endless landscape goes on under the author's tiles, in case any of it shows."""
        self._rock = (cells.surfaces == Surface.WALL) & self._ours
        self._surfaces, self._levels = _under_cliffs(cells, self._window.neighbours)
        side_px = terrain.board.breadth_m * canvas.px_per_m / 2
        self._samples = int(np.clip(side_px / POINT_EVERY_PX, 2, MOST_SAMPLES))
        centres = self._window.corners.mean(axis=1)
        self._near = within(canvas.box(terrain.board.breadth_m * NEAR_SHARE), centres)
        self._reach = canvas.box(REACH_M + terrain.board.breadth_m / 2 / self._samples)
        self._top = Fill(rock_paint(terrain)[1])

    @property
    def is_all_rock(self) -> bool:
        return bool(self._rock[self._near].all())

    def paint_surfaces(self, bare: Fill | None) -> None:
        """Given the fill of bare ground, this leaves nothing of what was there before."""
        present = set(self._surfaces[self._near & self._ours].tolist())
        surfaces = [surface for surface in STYLES if surface in present - {Surface.WALL}]
        if bare:
            self._canvas.cover(fill_of(surfaces.pop(0)) if surfaces else bare)
            self._fill_junctions(surfaces)
        for surface in surfaces:
            self._coat((self._surfaces == surface) & self._ours, surface, STYLES[surface].coats)
        if Surface.WATER in present:
            self._paint_deeps()

    def paint_rock(self) -> None:
        if self.is_all_rock:
            self._canvas.cover(self._top)
        elif self._rock[self._near].any():
            inset_m = TOP_INSET_M * self._terrain.cramped
            self._fill(self._top, self._border(self._rock).inset(inset_m))

    def shade_slopes(self, shade: Shade) -> None:
        """Each step between levels, and a terrace on the rock if no theme has furnished it."""
        for level in np.unique(self._levels[self._near & ~self._rock])[1:].tolist():
            contour = self._contour(self._levels >= level)
            cells = self._terrain.cells_at(contour.points)
            self._shade_slope(contour, (cells.surfaces != Surface.WALL) * SLOPE_M, shade)
        terrace = self._heart(self._rock)
        near = terrace[self._near]
        if near.any() and not near.all() and not self._terrain.theme:
            contour = self._contour(terrace)
            self._shade_slope(contour, SLOPE_M * (0.7 + waves(contour.points * 3)).clip(0), shade)

    def _shade_slope(self, contour: Contour, width_m: Floats, shade: Shade) -> None:
        """Light the sunny side, and shade the other."""
        sunny = (contour.inward / SHADOW_DIRECTION).real
        crest_m = 1.0 + 0.7 * ripple(contour.points)
        width_m = width_m * self._terrain.cramped
        shaded_m = width_m * np.clip(0.5 - 0.7 * sunny, 0.1, 1.1)
        lit_m = width_m * np.clip(0.2 + 0.7 * sunny, 0.08, 1)
        crest, lit = contour.inset(crest_m), contour.inset(crest_m + lit_m)
        for run in contour.stretches((width_m > 0) & within(self._reach, contour.points)):
            for colour, share in SLOPE_SHADES:
                foot = crest[run] - contour.inward[run] * shaded_m[run] * share
                shade.polygon(self._band(crest[run], foot), colour)
            band = self._band(crest[run], lit[run])
            gfxdraw.filled_polygon(self._canvas.image, band, SLOPE_LIGHT)

    def _paint_deeps(self) -> None:
        deep = self._heart((self._surfaces == Surface.WATER) & self._ours & ~self._rock)
        if deep[self._near].any():
            self._coat(deep, Surface.WATER, DEEPS)

    def _coat(self, group: Flags, surface: Surface, coats: tuple[Coat, ...]) -> None:
        contour = self._border(group)
        wander = ripple(contour.points)
        for coat in coats:
            metres = (coat.inset_m + coat.ragged_m * wander) * self._terrain.cramped
            fill = fill_of(surface if coat.pattern_of is None else coat.pattern_of, coat.tone)
            self._fill(fill, contour.inset(metres))

    def _heart(self, group: Flags) -> Flags:
        """The cells of a group that have it on every side."""
        return group & group[self._window.neighbours].all(axis=1)

    def _fill_junctions(self, surfaces: list[Surface]) -> None:
        """Where three surfaces meet, their rounded corners would leave a hole."""
        if len(surfaces) < 2:
            return
        own = self._surfaces[:, None]
        after = self._surfaces[self._window.neighbours]
        before = np.roll(after, 1, axis=1)
        lowest = (RANKS[own] < RANKS[before]) & (RANKS[own] < RANKS[after]) & (before != after)
        for cell, corner in np.argwhere(lowest & (self._near & self._ours)[:, None]):
            fill = fill_of(Surface(self._surfaces[cell]))
            self._fill(fill, self._window.corners[cell, corner] + JUNCTION)

    def _contour(self, group: Flags) -> Contour:
        return self._window.contour(group, self._samples)

    def _border(self, group: Flags) -> Contour:
        return self._contour(group).within(self._reach)

    def _fill(self, fill: Fill, polygon: Points) -> None:
        self._canvas.polygon(fill, self._canvas.pixels(polygon))

    def _band(self, one_edge: Points, other_edge: Points) -> Pixels:
        return self._canvas.pixels(np.concatenate((one_edge, other_edge[::-1])))


def _under_cliffs(cells: Cells, neighbours: Ints) -> tuple[Ints, Ints]:
    """Surfaces and levels, which go on under the rock as they mostly are beside it."""
    rock = cells.surfaces == Surface.WALL
    beside = cells.surfaces[neighbours]
    votes = (beside[:, :, None] == beside[:, None, :]).sum(axis=2) * ~rock[neighbours]
    chosen = np.where(
        rock, neighbours[np.arange(len(rock)), votes.argmax(axis=1)], np.arange(len(rock))
    )
    return cells.surfaces[chosen], cells.levels[chosen]
