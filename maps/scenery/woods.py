"""Where trees grow: in woods, which have no end, and along avenues."""

from typing import NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry

from maps.scenery.kinds import SMALL_SPECIES, Species
from maps.scenery.land import borders
from maps.scenery.plans import Avenue, Woodland
from maps.scenery.scatter import Box, lattice, luck_at, waves
from rules.arrays import Flags, Floats, Points

TREE_SPACING_M = 7.0
TREE_RADII_M = np.array([2.6, 3.3, 4.0, 4.8])
AVENUE_ROOM = 0.8
"""A tree of an avenue needs only this share of its radius to itself."""


class Tree(NamedTuple):
    species: Species
    centre: complex
    radius_m: float


class TreeSites(NamedTuple):
    """Places where a tree might stand."""

    woodland: Woodland
    centres: Points
    radii_m: Floats
    luck: Floats
    sprouts: Flags
    """Where the wood is thick enough for one."""
    blend: Floats
    """The blend runs from 0 for the woodland's first species to 1 for its last."""

    def trees(self, grows: Flags) -> list[Tree]:
        kinds = (np.clip(self.blend[grows], 0, 0.999) * len(self.woodland.species)).astype(int)
        species = [self.woodland.species[kind] for kind in kinds]
        return [
            Tree(each, centre, radius_m * SMALL_SPECIES.get(each, 1.0))
            for each, centre, radius_m in zip(
                species, self.centres[grows].tolist(), self.radii_m[grows].tolist(), strict=True
            )
        ]


def tree_sites(woodland: Woodland, box: Box, coarseness: int) -> TreeSites:
    places = lattice(box, TREE_SPACING_M * coarseness)
    luck, east, south, size, whim = luck_at(places, np.arange(1, 6)[:, None])
    centres = (places + 0.8 * (east + 1j * south)) * TREE_SPACING_M * coarseness
    wooded = np.clip(waves(centres) * 4 - 0.1, 0, 1)
    share = woodland.thinnest + (woodland.thickest - woodland.thinnest) * wooded
    radii_m = TREE_RADII_M[(size * len(TREE_RADII_M)).astype(int)] * coarseness
    blend = 0.2 + 0.6 * (waves(centres * 0.6j + 500) + whim)
    return TreeSites(woodland, centres, radii_m, luck, luck < share, blend)


def avenue_sites(avenue: Avenue, area: BaseGeometry) -> TreeSites:
    """Places round the outside of an area."""
    rings = borders(area, avenue.back_m, avenue.every_m)
    centres = np.concatenate([np.empty(0, complex), *(ring.points for ring in rings)])
    luck, size, whim = luck_at(centres, np.arange(1, 4)[:, None])
    radii_m = TREE_RADII_M[(size * np.searchsorted(TREE_RADII_M, avenue.back_m)).astype(int)]
    woodland = Woodland(avenue.species, avenue.share, avenue.share)
    return TreeSites(woodland, centres, radii_m, luck, luck < avenue.share, whim)


def trees_within(box: Box, trees: list[Tree]) -> list[Tree]:
    left, top, right, bottom = box
    return [t for t in trees if left < t.centre.real < right and top < t.centre.imag < bottom]
