"""Whether the next corner can be made from the end of a move, with nobody else about."""

from typing import Literal, NamedTuple

import numpy as np

from ai.derby.line_search import MARGIN_YARDS
from ai.derby.road_view import LANES, NEAREST, TOP_SPEED, RoadSamples
from rules.derby.animals import Animal
from rules.derby.track import STEP_YARDS, Spot

TOLERANCE_YARDS = 0.6 * STEP_YARDS
SURE_YARDS = 3
"""A move as short as this fits anywhere, though it may end between two lanes."""


class CornerOutlook(NamedTuple):
    verdict: Literal["clear", "brake", "too fast"]
    """clear: it could accelerate again next turn, and still stop on the road. brake: only by
    braking next turn."""
    stops: tuple[complex, ...]
    """The ends of the moves of one way to brake to a halt, or as far as the road allows."""


def outlook(
    road: RoadSamples, animal: Animal, spot: Spot, speed: int, finish_m: float
) -> CornerOutlook:
    made, stops = _brake(road, animal.braking, spot, speed - animal.braking, finish_m)
    if not made:
        return CornerOutlook("too fast", stops)
    again, _ = _brake(road, animal.braking, spot, speed + animal.acceleration, finish_m)
    return CornerOutlook("clear" if again else "brake", stops)


def _brake(
    road: RoadSamples, braking: int, spot: Spot, speed: int, finish_m: float
) -> tuple[bool, tuple[complex, ...]]:
    """Try a move at `speed`, then ever slower ones, keeping the furthest way into each lane."""
    ways: list[tuple[int, tuple[complex, ...]]] = [(road.sample_of(spot), (spot.point,))]
    finish = finish_m / road.track.step_m
    for yards in range(min(speed, TOP_SPEED), 0, -braking):
        best: dict[int, tuple[int, tuple[complex, ...]]] = {}
        for sample, stops in ways:
            view = road.view(np.array(stops[-1:]), sample, yards, MARGIN_YARDS)
            steps, lanes = (view.clear[0] & (view.yards[0] < yards + TOLERANCE_YARDS)).nonzero()
            if len(steps) and sample + NEAREST + steps[-1] >= finish:
                return True, stops
            exact = view.yards[0][steps, lanes] > yards - TOLERANCE_YARDS
            for step, lane in zip(steps[exact].tolist(), lanes[exact].tolist(), strict=True):
                landed = sample + NEAREST + step
                if lane not in best or landed > best[lane][0]:
                    best[lane] = landed, (*stops, complex(road.points[landed % road.count, lane]))
        if not best:
            return yards <= SURE_YARDS, ways[0][1]
        ways = [best[lane] for lane in sorted(best, key=lambda n: abs(n - len(LANES) // 2))]
    return True, ways[0][1]
