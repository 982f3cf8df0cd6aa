"""How far an animal can get in so many turns, from any place and speed, on an empty track."""

import numpy as np
from numpy.typing import NDArray

from ai.derby.road_view import LANES, NEAREST, TOP_SPEED, RoadSamples
from rules.derby.figures import FIGURES
from rules.derby.track import STEP_YARDS

Table = NDArray[np.float32]
"""Yards of progress, by post, lane and speed."""

SAMPLES_A_POST = 2
MARGIN_YARDS = 0.22
"""A move lands near a post, not on it, so plans keep this far from the edges."""
OFF_TRACK_TURNS = 2
OFF_TRACK_YARDS = 6.0
"""Plans reckon a trip over the grass at so many turns and yards lost."""
SPEEDS = np.arange(TOP_SPEED + 1)


class Planner:
    """The road is cut into posts and lanes, and each further turn of foresight is one sweep."""

    def __init__(self, road: RoadSamples) -> None:
        self.road = road
        self.posts = -(-road.count // SAMPLES_A_POST)
        shape = (self.posts, len(LANES), len(SPEEDS))
        ahead = np.stack([self._landings(post) for post in range(self.posts)], axis=1)
        posts = np.arange(self.posts)[:, None, None]
        lanes = np.arange(len(LANES))[:, None, None, None]
        landed = self.post_of(posts * SAMPLES_A_POST + ahead)
        self._landing = ((landed * len(LANES) + lanes) * len(SPEEDS) + SPEEDS).astype(np.int32)
        self._gain = np.where(ahead >= 0, ahead * STEP_YARDS, -np.inf).astype(np.float32)
        furthest = np.maximum.accumulate(ahead.max(axis=0), axis=-1).clip(0)
        self._run_off = self.post_of(posts * SAMPLES_A_POST + furthest)
        self._run_off_gain = (furthest * STEP_YARDS - OFF_TRACK_YARDS).astype(np.float32)
        self._nothing: Table = np.zeros(shape, np.float32)
        self._tables: dict[tuple[int, int, float], list[Table]] = {}

    def post_of(self, sample: NDArray[np.intp]) -> NDArray[np.intp]:
        return sample % self.road.count // SAMPLES_A_POST

    def tables(self, acceleration: int, braking: int, resolve: float, turns: int) -> list[Table]:
        """A table for 0 turns, 1 turn and so on. `resolve` is the chance that a pace takes."""
        tables = self._tables.setdefault((acceleration, braking, resolve), [self._nothing])
        faster, slower = np.minimum(SPEEDS + acceleration, TOP_SPEED), (SPEEDS - braking).clip(0)
        while len(tables) <= turns:
            on_road = (tables[-1].take(self._landing) + self._gain).max(axis=0)
            rejoined = tables[max(len(tables) - 1 - OFF_TRACK_TURNS, 0)]
            off_road = rejoined[:, len(LANES) // 2, FIGURES.off_track_speed].take(self._run_off)
            at_speed = np.where(on_road > -np.inf, on_road, off_road + self._run_off_gain)
            best = np.maximum(at_speed[..., faster], at_speed[..., slower])
            tables.append((resolve * best + (1 - resolve) * at_speed).astype(np.float32))
        return tables

    def _landings(self, post: int) -> NDArray[np.intp]:
        """Samples gained, by lane landed in, lane left and speed; -1 where no line is clear."""
        sample = post * SAMPLES_A_POST
        view = self.road.view(self.road.points[sample, :-2], sample, TOP_SPEED, MARGIN_YARDS)
        ahead = np.full((len(LANES), len(LANES), len(SPEEDS)), -1)
        start, step, lane = (view.clear & (view.yards < TOP_SPEED + 0.5)).nonzero()
        ahead[lane, start, np.rint(view.yards[start, step, lane]).astype(np.intp)] = step + NEAREST
        ahead[np.arange(len(LANES)), np.arange(len(LANES)), 0] = 0
        return ahead
