"""A circuit's own art, painted for a camera that stands much further back than a car's."""

import numpy as np

from maps.course import Course, Deck
from sprites.canvas import Canvas
from sprites.track.backdrop import COARSE_PX_PER_M
from sprites.track.painter import TrackPainter
from sprites.track.scaled_backdrop import ScaledBackdrop

YARD_PX = 15.0
"""A yard's length at the usual zoom, at 720p."""
PAINTED_YARD_PX = 19.0
OVERHANG_YARDS = 3.5
"""The furthest that an animal or a cloud reaches from its middle."""


class DerbyGround(ScaledBackdrop):
    def __init__(self, canvas: Canvas, course: Course, yard_m: float) -> None:
        shrink = yard_m * COARSE_PX_PER_M / PAINTED_YARD_PX
        super().__init__(canvas, TrackPainter(course), shrink, flat=False)
        self._course, self._yard_m = course, yard_m

    def is_underpass(self, point: complex, station_m: float) -> bool:
        """Whether a bridge may hide some of what stands here."""
        road, decks = self._course.road, self._course.decks
        above = decks == Deck.BRIDGE
        gaps_m = np.abs(road.points[above] - point) - road.left_m[above]
        low = decks[road.index(np.array([station_m]))[0]] == Deck.GROUND
        return bool(low and (gaps_m < OVERHANG_YARDS * self._yard_m).any())
