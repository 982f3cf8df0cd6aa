"""The houses, props and trees of each parcel of land, worked out when it is first seen."""

import random
from collections.abc import Callable, Iterator
from itertools import compress, pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import shapely

from maps.geometry.shapes import Shapes, as_points, as_spots, distances_along, unit
from maps.scenery.kinds import SIZES_M, PropKind
from maps.scenery.parcels import Parcel, Parcels
from maps.scenery.plans import Avenue, Scatter, Woodland
from maps.scenery.props import Prop, footprints, uncrowded
from maps.scenery.scatter import Box, lattice
from maps.scenery.woods import TREE_RADII_M, Tree, TreeSites, avenue_sites, tree_sites, trees_within
from rules.arrays import Flags, Floats, Points

FURNISHED_PX_PER_M = 0.7
"""From further away there are too many parcels in view to work out what each one holds."""
PAVEMENT_M = 1.8
"""A frontage stands this far inside its parcel."""
CORNER_TURN = 0.5
"""A frontage starts afresh where its line turns by more than this, in radians."""
NARROWEST_HOUSE_M = 5.0
HOUSE_OVERLAP_M = 2.5
"""Houses may run this far into each other, as they must on a bend."""
PARKING_M = 5.6
PARKED_SHARE = 0.4
CROSSING_M = 11.0
"""Nobody parks this near the end of a street."""
CENTREPIECE_STEP_M = 5.0
CENTREPIECE_TRIES = 12
ORCHARD_M = 7.5

IsFree = Callable[[Shapes, Floats | float], Flags]
"""Which shapes have nothing else within a margin."""


class Furniture(NamedTuple):
    props: list[Prop]
    trees: list[Tree]


class Countryside:
    def __init__(self, parcels: Parcels, is_free: IsFree) -> None:
        self.parcels, self._is_free = parcels, is_free
        self._furnished = WeakKeyDictionary[Parcel, Furniture]()

    def furnishing(self, box: Box) -> Iterator[None]:
        """Work out ahead what the box holds. It yields after each parcel that was new."""
        for parcel in self.parcels.within(box):
            if parcel not in self._furnished:
                self._furniture(parcel)
                yield

    def props_in(self, box: Box) -> list[Prop]:
        left, top, right, bottom = box
        return [
            prop
            for parcel in self.parcels.within(box)
            for prop in self._furniture(parcel).props
            if left - (reach_m := prop.reach_m) < prop.centre.real < right + reach_m
            and top - reach_m < prop.centre.imag < bottom + reach_m
        ]

    def trees_in(self, box: Box) -> list[Tree]:
        parcels = self.parcels.within(box)
        return [tree for each in parcels for tree in trees_within(box, self._furniture(each).trees)]

    def _furniture(self, parcel: Parcel) -> Furniture:
        if parcel not in self._furnished:
            self._furnished[parcel] = self._furnish(parcel)
        return self._furnished[parcel]

    def _furnish(self, parcel: Parcel) -> Furniture:
        if parcel.shape.is_empty:
            return Furniture([], [])
        shapely.prepare(parcel.shape)
        layout, chance = parcel.layout, random.Random(parcel.number)
        proposed = [
            *(_frontage(parcel, layout.frontage, chance) if layout.frontage else ()),
            *(_scattered(parcel, layout.scatter, chance) if layout.scatter else ()),
        ]
        props = self._centrepiece(parcel) + self._fitting(parcel, proposed)
        overlap_m = HOUSE_OVERLAP_M if layout.frontage else 0.0
        cores = [prop._replace(depth_m=prop.depth_m - overlap_m) for prop in props]
        props = uncrowded(props, footprints(cores, -overlap_m))
        plan = self.parcels.plan
        sites = _tree_sites(parcel, plan.hedgerow)
        trees = [tree for each in sites for tree in self._trees(each, props)]
        if plan.streets:
            cars = list(_parked_cars(parcel, plan.gap_m, chance))
            props += compress(cars, self._is_free(footprints(cars), 0.5))
        return Furniture(props, trees)

    def _fitting(self, parcel: Parcel, props: list[Prop], most: int | None = None) -> list[Prop]:
        """Of the first so many that lie within the parcel, those on free land."""
        if not props:
            return []
        plots = footprints(props)
        inside = np.flatnonzero(shapely.contains(parcel.shape, plots))[:most]
        return [props[number] for number in inside[self._is_free(plots[inside], 0.3)]]

    def _centrepiece(self, parcel: Parcel) -> list[Prop]:
        """It stands towards the front, where it is seen from the road."""
        if (kind := parcel.layout.centrepiece) is None:
            return []
        places = _grid(parcel, CENTREPIECE_STEP_M)
        turned = places / parcel.heading
        front = complex(turned.real.mean(), turned.imag.min() + SIZES_M[kind][1] / 2)
        props = [
            Prop(kind, centre, parcel.heading, *SIZES_M[kind], parcel.number)
            for centre in places[np.argsort(abs(turned - front))[: 4 * CENTREPIECE_TRIES]].tolist()
        ]
        return self._fitting(parcel, props, CENTREPIECE_TRIES)[:1]

    def _trees(self, sites: TreeSites, props: list[Prop]) -> list[Tree]:
        grows = sites.sprouts.copy()
        trunks, radii_m = as_spots(sites.centres[grows]), sites.radii_m[grows]
        free = self._is_free(trunks, radii_m)
        if props:
            plots = shapely.STRtree(footprints(props))
            free[plots.query(trunks, "dwithin", radii_m / 2)[0]] = False
        grows[grows] = free
        return sites.trees(grows)


def frontage_of(parcel: Parcel) -> list[Prop]:
    """Its houses as they are proposed, which is near enough for a view from far away."""
    kind = parcel.layout.frontage
    return list(_frontage(parcel, kind, random.Random(parcel.number))) if kind else []


def _frontage(parcel: Parcel, kind: PropKind, chance: random.Random) -> Iterator[Prop]:
    """Each side is filled from its start, up to the house that begins the next side."""
    usual_m, depth_m = SIZES_M[kind]
    for ring in parcel.inset(PAVEMENT_M):
        for side, ends_in_corner in _sides(ring):
            along_m = distances_along(side)
            length_m = along_m[-1] - depth_m * ends_in_corner
            if length_m < NARROWEST_HOUSE_M:
                continue
            shares = [chance.uniform(0.7, 1.3) for _ in range(max(round(length_m / usual_m), 1))]
            walls_m = np.cumsum([0, *shares]) * length_m / sum(shares)
            for start, end in pairwise(np.interp(walls_m, along_m, side).tolist()):
                heading, deep_m = (end - start) / abs(end - start), depth_m + chance.uniform(-1, 1)
                centre = (start + end) / 2 + heading * 0.5j * deep_m
                yield Prop(kind, centre, heading, abs(end - start), deep_m, chance.getrandbits(20))


def _sides(ring: Points) -> Iterator[tuple[Points, bool]]:
    """The stretches between a ring's corners, and whether the next one turns across its end."""
    steps = np.diff(ring)
    turns = np.angle(steps / np.roll(steps, 1))
    corners = np.flatnonzero(abs(turns) > CORNER_TURN).tolist() or [0]
    for first, last in pairwise([*corners, corners[0] + len(steps)]):
        side = ring[:-1].take(np.arange(first, last + 1), mode="wrap")
        yield side, bool(turns[last % len(steps)] > 2 * CORNER_TURN)


def _parked_cars(parcel: Parcel, street_m: float, chance: random.Random) -> Iterator[Prop]:
    kind = PropKind.PARKED_CAR
    for start, end in parcel.streets:
        heading = complex(unit(np.array(end - start)))
        for along_m in np.arange(CROSSING_M, abs(end - start) - CROSSING_M, PARKING_M).tolist():
            if chance.random() < PARKED_SHARE:
                centre = start + heading * complex(along_m, street_m / 2 - 1.2)
                yield Prop(kind, centre, heading, *SIZES_M[kind], chance.getrandbits(20))


def _scattered(parcel: Parcel, scatter: Scatter, chance: random.Random) -> Iterator[Prop]:
    for place in _grid(parcel, scatter.every_m).tolist():
        if chance.random() < scatter.share:
            kind = chance.choice(scatter.kinds)
            stray = complex(chance.random() - 0.5, chance.random() - 0.5) * scatter.stray
            centre = place + stray * scatter.every_m
            yield Prop(kind, centre, parcel.heading, *SIZES_M[kind], chance.getrandbits(20))


def _tree_sites(parcel: Parcel, hedgerow: Avenue | None) -> Iterator[TreeSites]:
    layout = parcel.layout
    if layout.woodland:
        sites = tree_sites(layout.woodland, parcel.shape.bounds, 1)
        inside = shapely.contains_xy(parcel.shape, sites.centres.real, sites.centres.imag)
        yield sites._replace(sprouts=sites.sprouts & inside)
    elif hedgerow:
        yield avenue_sites(hedgerow, parcel.shape)
    if layout.orchard:
        centres = _grid(parcel, ORCHARD_M)
        inside = shapely.contains_xy(parcel.shape.buffer(-3), centres.real, centres.imag)
        alike, woodland = np.zeros(len(centres)), Woodland((layout.orchard,), 1, 1)
        yield TreeSites(woodland, centres, alike + TREE_RADII_M[0], alike, inside, alike)


def _grid(parcel: Parcel, step_m: float) -> Points:
    """Places in rows that lie along the parcel and cover it."""
    turned = as_points(parcel.shape) / parcel.heading
    box = (turned.real.min(), turned.imag.min(), turned.real.max(), turned.imag.max())
    return lattice(box, step_m) * step_m * parcel.heading
