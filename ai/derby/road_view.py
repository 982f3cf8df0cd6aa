"""The places on the road that a racer can reach in one straight line."""

from typing import NamedTuple

import numpy as np

from rules.arrays import Flags, Floats, Points
from rules.derby.track import STEP_YARDS, Spot, Track

LANES = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
"""Shares of the way across the road."""
TOP_SPEED = 80
"""Plans take any greater speed for this one."""
NEAREST = 2
"""Samples ahead at which looking begins."""
FURTHEST = round((TOP_SPEED + 2) / STEP_YARDS)


class RoadView(NamedTuple):
    """The distance to each place and whether it is in clear view, by origin, sample and lane."""

    yards: Floats
    clear: Flags


class RoadSamples:
    """A track as arrays. They run on past the end of the lap, so that a view is one slice."""

    def __init__(self, track: Track) -> None:
        self.track = track
        self.count = len(track.samples)
        samples = [track.samples[at % self.count] for at in range(self.count + FURTHEST + NEAREST)]
        centre = np.array([sample.point for sample in samples])[:, None]
        across = 1j * np.array([sample.direction for sample in samples])[:, None]
        way_m = np.array([sample.way for sample in samples])
        lanes_m = way_m[:, :1] + (way_m[:, 1:] - way_m[:, :1]) * LANES
        self.points: Points = centre + across * np.hstack((lanes_m, way_m))
        """The lanes, then the left edge and the right."""

    def sample_of(self, spot: Spot) -> int:
        """The nearest sample's number, which runs on from lap to lap."""
        return round(spot.station_m / self.track.step_m)

    def lane_of(self, spot: Spot) -> int:
        left_m, right_m = self.track.sample_at(spot.station_m).way
        share = (spot.offset_m - left_m) / max(right_m - left_m, 1e-6)
        return min(max(int(share * len(LANES)), 0), len(LANES) - 1)

    def view(self, origins: Points, sample: int, yards: float, margin_yards: float) -> RoadView:
        """Look from points at one sample. A clear line stays `margin_yards` inside both edges."""
        sample %= self.count
        ahead = min(round(1.15 * yards / STEP_YARDS) + 6, FURTHEST)
        points = self.points[sample + NEAREST : sample + NEAREST + ahead]
        forward = self.track.samples[sample].direction * self.track.yard_m
        lines = (points - origins[:, None, None]) * (1 / forward)
        angles, lengths = np.arctan2(lines.imag, lines.real), np.abs(lines)
        slack = margin_yards / (lengths[..., -2:] + 1)
        left = np.maximum.accumulate(angles[..., -2:-1] + slack[..., :1], axis=1)
        right = np.minimum.accumulate(angles[..., -1:] - slack[..., 1:], axis=1)
        return RoadView(lengths[..., :-2], (left <= angles[..., :-2]) & (angles[..., :-2] <= right))
