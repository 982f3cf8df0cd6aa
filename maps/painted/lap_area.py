"""The way: which ground is an honest part of the lap, and how far round the lap each spot is.

Each spot belongs to the nearest place on the road, by driving distance. Where two neighbours
belong to places far apart there is a seam, and to cross it is to skip the road between them.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import diags_array
from scipy.sparse.linalg import splu

from maps.geometry.shapes import unit
from maps.painted.lattice import STEPS, Lattice, Links
from maps.road.route import Route
from rules.arrays import Flags, Floats, Ints, Points, any_of
from rules.terrain import Gear, Surface, Tyres, footing

VERGE_M = 40.0
"""Ground this close to the road is part of the way even in open country."""
UNPAINTED_VERGE_M = 25.0
PAINTED_SHARE = 0.9
"""If so much of the lap is painted, unpainted ground is off the road, and its verge narrower."""
SEAM_M = 40.0
SAVING_M = 60.0
"""To save more than this over open ground, in an ordinary car, is a short cut."""
LAP_SHARE = 0.4
"""To skip more of the lap than this by a shorter way is a short cut, whatever the ground."""
PASS_M = 120.0
"""A seam from wall to wall that is no longer than this lies in a pass: another route."""
FLAT_SLOPE = 0.05
"""Where progress has less slope than this, as in a dead end, the road says which way is on."""
BLEND_M = 400.0
"""Progress is evened out so far on each side of a seam that may be crossed."""


def _toll(surface: Surface) -> float:
    under = footing(surface, Gear.WHEELED, Tyres.PLAIN)
    return 1.0 if under.difficulty < 2 and under.cost == 1 else 2 / under.speed_share


TOLLS = np.array([_toll(surface) for surface in Surface])
"""How many metres of firm ground a metre of each surface is worth to an ordinary car."""


@dataclass(frozen=True, eq=False)
class LapArea:
    lattice: Lattice
    lap_m: float
    station_m: Floats
    """The station of each spot; NaN where no car can get."""
    honest: Flags
    cut: Flags
    """Ground that short cuts cross. Far open country is neither this nor `honest`."""
    keep_to_paint: bool
    """The road is painted, so unpainted ground is off the road."""

    @cached_property
    def links(self) -> Links:
        return self.lattice.within(self.honest)

    @cached_property
    def slope(self) -> Points:
        """At each spot, the direction of progress, times the progress in a metre."""
        lattice = self.lattice
        gain_m = self.ahead_m(self.station_m[lattice.links], self.station_m[:, None])
        gain_m = np.where(np.abs(gain_m) < SEAM_M, gain_m, 0)
        return np.asarray((gain_m @ STEPS.real + 1j * (gain_m @ STEPS.imag)) / lattice.pitch_m / 6)

    def ahead_m(self, station_m: Floats, of_m: Floats) -> Floats:
        return _shorter_way(station_m - of_m, self.lap_m)

    def started_at(self, station_m: float) -> "LapArea":
        return replace(self, station_m=self.station_m - station_m)


@dataclass(frozen=True, eq=False, kw_only=True)
class PaintedRoad(Route):
    """A road whose stations are read off the ground, so that they hold on every other route."""

    way: LapArea

    def locate(self, points: Points, near_m: Floats) -> tuple[Floats, Floats]:
        spot, gain_m = self._spots(points, near_m)
        past = (points - self.way.lattice.points[spot]) * self.way.slope[spot].conj()
        station_m = near_m + gain_m + past.real
        if any_of(lost := gain_m == np.inf):  # As in a pit lane that is cut into the rock.
            station_m[lost] = super().locate(points[lost], near_m[lost])[0]
        index = self.index(station_m)
        return station_m, ((points - self.points[index]) * self.directions[index].conj()).imag

    def onward(self, points: Points, station_m: Floats) -> Points:
        spot, gain_m = self._spots(points, station_m)
        slope = np.where(gain_m < np.inf, self.way.slope[spot], 0)
        along_road = super().onward(points, station_m) * FLAT_SLOPE
        return unit(slope + along_road)

    def _spots(self, points: Points, near_m: Floats) -> tuple[Links, Floats]:
        """Of the spots round each point, the nearest in station: never one across a thin wall."""
        spots = self.way.lattice.around(points)
        gain_m = self.way.ahead_m(self.way.station_m[spots], near_m[:, None])
        gain_m[(spots < 0) | np.isnan(gain_m)] = np.inf
        best = np.arange(len(points)), np.abs(gain_m).argmin(axis=1)
        return spots[best], gain_m[best]


def survey_way(line: Route, lattice: Lattice) -> LapArea:
    under = lattice.nearest(line.points)
    samples = (under >= 0).nonzero()[0]
    road = under[samples].astype(np.intp)
    past = (lattice.points[road] - line.points[samples]) * line.directions[samples].conj()
    on_road_m = np.zeros(len(lattice))
    on_road_m[road] = samples * line.step_m + past.real
    away_m, source = lattice.spread(lattice.links, road)
    station_m = np.where(source >= 0, on_road_m[np.maximum(source, 0)], np.nan)
    skipped_m = np.abs(_shorter_way(station_m[lattice.links] - station_m[:, None], line.length_m))
    seam = np.asarray((skipped_m > min(SEAM_M, line.length_m / 8)).any(axis=1))
    cut = np.zeros(len(lattice), bool)
    cut[seam] = _cuts(lattice, seam, skipped_m, away_m, line.length_m)
    keep_to_paint = bool(lattice.painted[road].mean() > PAINTED_SHARE)
    off_road = ~lattice.painted & keep_to_paint
    far = (away_m > np.where(off_road, UNPAINTED_VERGE_M, VERGE_M)) & (source >= 0)
    infield, country = _open_ground(lattice, far, cut, away_m, source, line.length_m)
    fields = infield | country
    barred = off_road | ~_shores(lattice, (source >= 0) & ~cut & ~fields, fields)
    cut = (cut | (infield & barred)) & (away_m > lattice.pitch_m)
    honest = (source >= 0) & ~cut & ~(country & barred)
    way = LapArea(lattice, line.length_m, station_m, honest, cut, keep_to_paint)
    return replace(way, station_m=_evened(way, seam & honest, road))


def _shorter_way(apart_m: Floats, lap_m: float) -> Floats:
    return apart_m - lap_m * np.rint(apart_m / lap_m)


def _cuts(lattice: Lattice, seam: Flags, skipped: Floats, away_m: Floats, lap_m: float) -> Flags:
    """Which of the seam's spots lie on a short cut."""
    skipped_m, across_m = np.nanmax(skipped[seam], axis=1), 2 * away_m[seam]
    too_much = (skipped_m > LAP_SHARE * lap_m) & (skipped_m > across_m)
    pays = skipped_m - across_m * TOLLS[lattice.surfaces[seam]] > SAVING_M
    piece = lattice.pieces(lattice.within(seam))[seam]
    length_m = np.bincount(piece) * lattice.pitch_m / 2.5
    # A seam in the open fades out towards the bend that made it; one in a pass does not.
    fades = np.bincount(piece, skipped_m - across_m < SAVING_M / 2) > 0
    in_pass = (length_m <= PASS_M) & ~fades
    return np.asarray(too_much | (pays & ~in_pass[piece]))


def _open_ground(
    lattice: Lattice, far: Flags, cut: Flags, away_m: Floats, source: Ints, lap_m: float
) -> tuple[Flags, Flags]:
    """Beyond the verges: the fields that hold a short cut, and those that go round the lap."""
    rough = TOLLS[lattice.surfaces] > 1
    alike = far[:, None] & far[lattice.links] & (rough[:, None] == rough[lattice.links])
    field = lattice.pieces(lattice.keeping(alike))
    infield = np.bincount(field, cut) > 0
    deep = np.bincount(field, far & (away_m > 3 * VERGE_M)) > 0
    beside = np.unique(field[far] * len(lattice) + source[far]) // len(lattice)
    frontage_m = np.bincount(beside, minlength=len(deep)) * lattice.pitch_m
    return far & infield[field], far & (deep & (frontage_m > LAP_SHARE * lap_m))[field]


def _shores(lattice: Lattice, honest: Flags, fields: Flags) -> Flags:
    """The firm part of fields that is beside the way's rough ground: a lake's far shore."""
    rough = TOLLS[lattice.surfaces] > 1
    firm = fields & ~rough
    edge = (honest & rough & firm[lattice.links].any(axis=1)).nonzero()[0]
    if not len(edge):
        return np.zeros_like(firm)
    return firm & (lattice.spread(lattice.links, edge, VERGE_M)[0] < np.inf)


def _evened(way: LapArea, seam: Flags, road: Ints) -> Floats:
    """Near the seams, make each spot's station the mean of its neighbours'."""
    lattice = way.lattice
    if not seam.any():
        return way.station_m
    free = np.ones(len(lattice), bool)
    free[road] = False
    free &= way.honest
    free &= lattice.spread(lattice.within(free), seam.nonzero()[0], BLEND_M)[0] < np.inf
    # Round a circle, so that the finish line is no step. A slight pull home keeps it solvable.
    turn = np.exp(2j * np.pi * np.nan_to_num(way.station_m) / way.lap_m)
    joined = lattice.graph(way.links, np.ones(len(STEPS)))[free.nonzero()[0]]
    balance = diags_array(np.full(free.sum(), len(STEPS) + 1e-6)) - joined[:, free.nonzero()[0]]
    pull = joined @ (turn * ~free) + 1e-6 * turn[free]
    factors = splu(balance.tocsc(), "MMD_AT_PLUS_A", 0, options={"SymmetricMode": True})
    station_m = way.station_m.copy()
    station_m[free] = np.arctan2(factors.solve(pull.imag), factors.solve(pull.real))
    station_m[free] *= way.lap_m / (2 * np.pi)
    return station_m
