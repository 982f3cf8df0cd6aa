"""The track as the derby sees it, and where a straight move over it ends.

Places are in metres, like every map. Moves are in yards, and `Track.yard_m` joins the two.
A direction is in degrees clockwise from east, with y downward.
"""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Struct

from rules.derby.figures import FIGURES
from store.vetting import Bounds

Measure = Annotated[float, Bounds(-1e8, 1e8)]
"""A stored length or angle."""

Zone = Literal["road", "pit", "off"]
Stop = Literal["obstacle", "gate"]
Span = tuple[float, float]
"""A stretch from one offset to a greater one, in metres to the right of the centre line."""
Fence = tuple[complex, complex, int]
"""A straight piece of wall, and its deck."""

STEP_YARDS = 0.5
"""The distance between the track's samples, and between the checks along a move."""
MOST_SAMPLES_A_STEP = 6
"""Inside a hairpin the samples crowd together."""


class Spot(Struct, frozen=True):
    x_m: Measure
    y_m: Measure
    station_m: Measure
    """The running distance along the centre line from the start, negative on the grid."""
    offset_m: Measure
    zone: Zone = "road"

    @property
    def point(self) -> complex:
        return complex(self.x_m, self.y_m)


class RunPath(Struct, frozen=True):
    """A straight move, with nobody else on the track."""

    start: Spot
    end: Spot
    degrees: float
    yards: float
    stations_m: list[float]
    """The station after each step."""
    left_at: float | None
    """The yards after which it leaves the track."""
    pit_at: float | None
    """The yards after which it enters the pit lane."""
    stop: Stop | None

    @property
    def strays_at(self) -> float | None:
        """The yards after which it is first on the grass or in the pit lane."""
        return min((at for at in (self.left_at, self.pit_at) if at is not None), default=None)


class CrossSection(Struct, frozen=True):
    point: complex
    direction: complex
    road: Span
    way: Span
    """The widest gap between the obstacles on the road."""
    pit: Span | None = None
    gate: Span | None = None
    deck: int = 1


@dataclass(frozen=True, eq=False)
class Track:
    yard_m: float
    lap_m: float
    samples: tuple[CrossSection, ...]
    """They are evenly spaced from the finish line."""
    fences: dict[tuple[int, int], list[Fence]]
    """The walls by square yard, as `index_fences` gives them."""
    grid: tuple[Spot, ...]
    """Pole first."""
    pit_doors: tuple[Spot, ...] = ()
    """A place just inside each end of the pit lane; none if there is no lane."""

    @property
    def step_m(self) -> float:
        return self.lap_m / len(self.samples)

    def sample_at(self, station_m: float) -> CrossSection:
        return self.samples[round(station_m / self.step_m) % len(self.samples)]

    def spot_at(self, station_m: float, offset_m: float = 0.0) -> Spot:
        sample = self.sample_at(station_m)
        along_m = station_m - round(station_m / self.step_m) * self.step_m
        point = sample.point + sample.direction * complex(along_m, offset_m)
        return Spot(point.real, point.imag, station_m, offset_m, _zone(sample, offset_m))

    def onward(self, station_m: float) -> float:
        """The way that the lap goes, in degrees."""
        return degrees_of(self.sample_at(station_m).direction)

    def yards_between(self, one: Spot, other: Spot) -> float:
        return abs(one.point - other.point) / self.yard_m

    def same_deck(self, one: Spot, other: Spot) -> bool:
        return bool(self.sample_at(one.station_m).deck & self.sample_at(other.station_m).deck)

    def trace(self, start: Spot, degrees: float, yards: float) -> RunPath:
        """An obstacle or a missed gate stops it; the grass and the pit lane cut it short."""
        samples, count, step_m, yard_m = self.samples, len(self.samples), self.step_m, self.yard_m
        origin, yard = start.point, cmath.rect(yard_m, math.radians(degrees))
        at, here = round(start.station_m / step_m), origin
        offset_m, zone = start.offset_m, start.zone
        gone, left_at, pit_at, half_m = 0.0, None, None, step_m / 2
        stop: Stop | None = None
        stations_m: list[float] = []
        while gone < yards:
            further = min(gone + STEP_YARDS, yards)
            there = origin + yard * further
            sample = samples[at % count]
            near = self.fences.get((round(there.real / yard_m), round(there.imag / yard_m)))
            if near and _blocked(here, there, sample.deck, near):
                stop = "obstacle"
                break
            local = (there - sample.point) / sample.direction
            sense, tries = 1 if local.real > 0 else -1, MOST_SAMPLES_A_STEP
            while local.real * sense > half_m and tries:
                at, tries = at + sense, tries - 1
                sample = samples[at % count]
                local = (there - sample.point) / sample.direction
                if sample.gate and sense > 0 and not sample.gate[0] <= local.imag <= sample.gate[1]:
                    stop = "gate"
            if stop:
                break
            gone, here, offset_m, was = further, there, local.imag, zone
            stations_m.append(at * step_m + (local.real if tries else 0.0))
            zone = _zone(sample, offset_m)
            if zone != was:
                if zone == "off" and left_at is None:
                    left_at, yards = gone, min(yards, gone - STEP_YARDS + FIGURES.off_track_speed)
                elif zone == "pit" and pit_at is None:
                    pit_at, yards = gone, min(yards, gone - STEP_YARDS + FIGURES.pit_speed)
        end = Spot(here.real, here.imag, stations_m[-1], offset_m, zone) if stations_m else start
        return RunPath(start, end, degrees, gone, stations_m, left_at, pit_at, stop)


def degrees_of(vector: complex) -> float:
    return math.degrees(cmath.phase(vector)) % 360


def index_fences(fences: Iterable[Fence], yard_m: float) -> dict[tuple[int, int], list[Fence]]:
    """For each square yard, every fence that a step which ends there could cross."""
    index: dict[tuple[int, int], list[Fence]] = {}
    for fence in fences:
        start, span = fence[0] / yard_m, (fence[1] - fence[0]) / yard_m
        parts = int(abs(span) / STEP_YARDS) + 1
        posts = (start + span * part / parts for part in range(parts + 1))
        squares = {(round(post.real), round(post.imag)) for post in posts}
        around = {(x + dx, y + dy) for x, y in squares for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        for square in around:
            index.setdefault(square, []).append(fence)
    return index


def _zone(sample: CrossSection, offset_m: float) -> Zone:
    if sample.road[0] <= offset_m <= sample.road[1]:
        return "road"
    return "pit" if sample.pit and sample.pit[0] <= offset_m <= sample.pit[1] else "off"


def _blocked(here: complex, there: complex, deck: int, fences: list[Fence]) -> bool:
    step = there - here
    for start, end, fence_deck in fences:
        first, second = (start - here) / step, (end - here) / step
        if fence_deck & deck and first.imag * second.imag <= 0 and first.imag != second.imag:
            share = first.real + (second - first).real * first.imag / (first.imag - second.imag)
            if 0 <= share <= 1:
                return True
    return False
