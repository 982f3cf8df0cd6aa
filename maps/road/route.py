"""A line with room on each side: a road, a racing line, a pit lane."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from maps.geometry.lap_samples import backwards
from maps.geometry.shapes import distances_along, unit
from rules.arrays import Floats, Ints, Points, constant

SEARCH = np.arange(-8, 9)
"""The samples that `Route.locate` tries, around the last one."""


@dataclass(frozen=True, eq=False)
class Route:
    """Evenly spaced samples in driving order. A closed route does not repeat its first point.

    A station is a distance along the route. An offset is a distance across it, positive to the
    right. `left_m` and `right_m` are the distances from each sample to the edges.
    """

    points: Points
    left_m: Floats
    right_m: Floats
    closed: bool = True

    @staticmethod
    def through(
        points: Points, left_m: Floats, right_m: Floats, step_m: float, *, closed: bool = True
    ) -> "Route":
        """Resample a polyline at close to `step_m`, from its first point."""
        order = np.arange(len(points) + closed) % len(points)
        along = distances_along(points[order])
        count = max(round(along[-1] / step_m), 4)
        at = np.linspace(0, along[-1], count, endpoint=not closed)
        return Route(
            np.interp(at, along, points[order]),
            np.interp(at, along, left_m[order]),
            np.interp(at, along, right_m[order]),
            closed,
        )

    @staticmethod
    def evenly(points: Points, step_m: float, *, closed: bool = True) -> "Route":
        """Resample a polyline that has no width."""
        no_width = np.zeros(len(points))
        return Route.through(points, no_width, no_width, step_m, closed=closed)

    def turned_round(self) -> "Route":
        """The same line the other way. A closed route still starts where it did."""
        if not self.closed:
            return Route(self.points[::-1], self.right_m[::-1], self.left_m[::-1], closed=False)
        return Route(backwards(self.points), backwards(self.right_m), backwards(self.left_m))

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def length_m(self) -> float:
        closing = abs(self.points[0] - self.points[-1]) if self.closed else 0.0
        return float(np.abs(np.diff(self.points)).sum() + closing)

    @cached_property
    def step_m(self) -> float:
        return self.length_m / (len(self) if self.closed else len(self) - 1)

    @cached_property
    def directions(self) -> Points:
        """Unit tangents."""
        return unit(self._shifted(1) - self._shifted(-1))

    @cached_property
    def backward(self) -> Points:
        """To multiply by this gives along the route + i to its right."""
        return self.directions.conj()

    @cached_property
    def around(self) -> Points:
        """For each sample of a closed route, the points that a search from it tries."""
        return self.points.take(np.arange(len(self))[:, None] + SEARCH, mode="wrap")

    @cached_property
    def curvature(self) -> Floats:
        """One over the radius in metres, positive in a right turn."""
        ahead = self._shifted(1) - self.points
        behind = self.points - self._shifted(-1)
        return np.angle(ahead * behind.conj()) / self.step_m

    def beside(self, offset_m: Floats | float) -> Points:
        """Every sample, moved sideways."""
        return self.points + self.directions * 1j * offset_m

    def index(self, station_m: Floats) -> Ints:
        """The sample nearest to each station. On a closed route, stations go round and round."""
        return self._within(np.rint(station_m / self._step_m).astype(np.intp))

    def locate(self, points: Points, near_m: Floats) -> tuple[Floats, Floats]:
        """Stations and offsets, sought near the last stations so that they never jump branches.

        On a closed route the result stays on the lap of `near_m`: it is a running distance.
        """
        near, step_m = np.rint(near_m / self._step_m).astype(np.intp), self._step_m
        if self.closed:
            tried = self.around.take(near, axis=0, mode="wrap")
        else:
            tried = self.points.take(near[:, None] + SEARCH, mode="clip")
        best = near + SEARCH[np.abs(tried - points[:, None]).argmin(axis=1)]
        index = self._within(best)
        local = (points - self.points[index]) * self.backward[index]
        along = np.minimum(np.maximum(local.real, -step_m), step_m)
        return (best if self.closed else index) * step_m + along, local.imag

    def trace(self, points: Points, from_m: float | None = None) -> tuple[Floats, Floats]:
        """The stations and offsets of a car that drives along the points.

        Where they may begin at a crossing, `from_m` says roughly at what station.
        """
        from_m = self.station_of(complex(points[0])) if from_m is None else from_m
        station_m, places = np.array([from_m]), []
        for point in points[:, None]:
            station_m, offset_m = self.locate(point, station_m)
            places.append((station_m[0], offset_m[0]))
        stations_m, offsets_m = np.array(places).T
        return stations_m, offsets_m

    def onward(self, points: Points, station_m: Floats) -> Points:
        """The way that the lap goes at points that `locate` has placed."""
        return self.directions.take(self.index(station_m))

    def station_of(self, point: complex) -> float:
        """The station of the nearest sample anywhere on the route."""
        return float(np.abs(self.points - point).argmin() * self.step_m)

    @cached_property
    def _step_m(self) -> Floats:
        return constant(self.step_m)

    @cached_property
    def _count(self) -> Ints:
        return np.array(len(self), np.intp)

    def _within(self, index: Ints) -> Ints:
        return index % self._count if self.closed else np.clip(index, 0, len(self) - 1)

    def _shifted(self, by: int) -> Points:
        return self.points[self._within(np.arange(len(self)) + by)]
