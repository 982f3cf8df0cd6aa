"""What grows and lies about on a painted map: woods on the rock, and litter on the ground."""

from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely

from maps.course import Course
from maps.geometry.shapes import Shapes, as_points, as_spots, line_through, surroundings
from maps.scenery.artwork import Artwork
from maps.scenery.furnishing import Countryside
from maps.scenery.kinds import Species
from maps.scenery.parcels import Parcels
from maps.scenery.plans import Plan, Woodland
from maps.scenery.props import Prop, footprints, painted_garages
from maps.scenery.rockface import CLIFF_M
from maps.scenery.scatter import Box, lattice, luck_at, waves
from maps.scenery.settings import SETTINGS, Rock
from maps.scenery.terrain import Terrain
from maps.scenery.woods import Tree, tree_sites
from rules.arrays import Flags, Floats, Ints, Points
from rules.terrain import Surface

WOODLANDS = {
    Rock.SANDSTONE: Woodland((*[Species.ROCK] * 4, *[Species.SCRUB] * 3, Species.PALM), 0.8, 0.3),
    Rock.GRANITE: Woodland(
        (Species.BOULDER, *[Species.PINE] * 4, *[Species.OAK] * 2, Species.BIRCH), 0.97, 0.35
    ),
    Rock.SNOWCAP: Woodland((*[Species.BOULDER] * 3, *[Species.SNOWY_PINE] * 7), 0.9, 0.25),
    Rock.PEAT: Woodland(
        (*[Species.SCRUB] * 2, *[Species.OAK] * 2, Species.BIRCH, Species.MAPLE), 0.9, 0.3
    ),
}
AROUND = np.append(np.exp(2j * np.pi * np.arange(8) / 8), 0)
LITTER_SPACING_M = 6.0
LITTER_CLEAR_M = 2.5
"""Litter keeps this far from other surfaces."""


class Litter(NamedTuple):
    """Small things that are no obstacle, but rush past."""

    centres: Points
    surfaces: Ints
    luck: Floats


class Wilderness:
    def __init__(self, course: Course, terrain: Terrain) -> None:
        self._terrain = terrain
        walls = [line_through(wall.points) for wall in course.walls if wall.drawn]
        self._garages = painted_garages(course) if course.painted else []
        self._plots = footprints(self._garages)
        self._pits = shapely.union_all([each.shape for each in course.runoff if course.painted])
        pits = [self._pits.buffer(CLIFF_M * terrain.cramped)]
        self._taken = shapely.STRtree([*Artwork(course).pictures(), *walls, *pits])
        setting = SETTINGS[terrain.theme] if terrain.theme else None
        self._woodland = setting.woodland if setting else WOODLANDS[terrain.rock]
        self.countryside = None
        """It fills the top of the rock, if the map's theme has a plan."""
        if setting and setting.plan and course.cliffs:
            self.countryside = Countryside(self._parcels(course, setting.plan), self._is_free)

    def props_in(self, box: Box, coarseness: int = 1) -> list[Prop]:
        props = list(compress(self._garages, shapely.intersects(self._plots, shapely.box(*box))))
        if self.countryside and coarseness == 1:
            props += self.countryside.props_in(box)
        return props

    def trees_in(self, box: Box, coarseness: int = 1) -> list[Tree]:
        """Trees stand on the rock, back from the brow. `Landscape.trees_in` is its twin."""
        if self.countryside and coarseness == 1:
            return self.countryside.trees_in(box)
        terrain = self._terrain
        sites = tree_sites(self._woodland, box, coarseness)
        grows = sites.sprouts.copy()
        cells = terrain.cells_at(sites.centres[grows, None] + AROUND * (CLIFF_M + 1))
        grows[grows] = ((cells.surfaces == Surface.WALL) & cells.landscaped).all(axis=1)
        if grows.any():
            trunks, radii_m = as_spots(sites.centres[grows]), sites.radii_m[grows]
            grows[np.flatnonzero(grows)[self._taken.query(trunks, "dwithin", radii_m)[0]]] = False
        return sites.trees(grows)

    def litter_in(self, box: Box) -> Litter:
        places = lattice(box, LITTER_SPACING_M)
        luck, east, south, whim = luck_at(places, np.arange(11, 15)[:, None])
        centres = (places + east + 1j * south) * LITTER_SPACING_M
        lies = luck < 0.3 + 0.5 * waves(centres * 3)
        centres, whim = centres[lies], whim[lies]
        cells = self._terrain.cells_at(centres[:, None] + AROUND[::2] * LITTER_CLEAR_M)
        surfaces = cells.surfaces
        clear = ((surfaces == surfaces[:, :1]) & cells.landscaped).all(axis=1)
        return Litter(centres[clear], surfaces[clear, 0], whim[clear])

    def _parcels(self, course: Course, plan: Plan) -> Parcels:
        """All the rock that is back from the brow of its cliffs."""
        feet = [
            line_through(cliff.points).simplify(0.5) for cliff in course.cliffs if not cliff.ledge
        ]
        lines = shapely.union_all(
            [*feet, surroundings(line_through(course.forward.road.points)).exterior]
        )
        faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
        floor = faces[~self._is_rock(shapely.point_on_surface(faces))]
        canyon = shapely.union_all(floor).buffer(CLIFF_M * self._terrain.cramped + 1, quad_segs=3)
        return Parcels(plan, canyon, shapely.Polygon(), complex(course.forward.road.directions[0]))

    def _is_rock(self, spots: Shapes) -> Flags:
        cells = self._terrain.cells_at(as_points(spots))
        rock = cells.landscaped & np.equal(cells.surfaces, Surface.WALL)
        return np.asarray(rock & ~shapely.intersects(self._pits, spots))

    def _is_free(self, shapes: Shapes, margin_m: Floats | float) -> Flags:
        free = self._is_rock(shapely.centroid(shapes))
        free[self._taken.query(shapes, "dwithin", margin_m)[0]] = False
        return free
