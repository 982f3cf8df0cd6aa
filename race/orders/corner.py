"""Whether a car that ends its turn here, at this speed, can still take the road ahead."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from ai.lanes import Lanes, LaneSpeeds
from physics.envelope import TIGHTEST_RADIUS_M, envelope
from physics.limits import Limits
from race.orders.pushing import PushGauge
from rules.arrays import Flags, Floats, Points
from rules.handling.push import PUSH, PushRule

SAME_LINE_M = 3.0
"""A car can take up any lane that is this close."""
SLACK = 1.01
DICE_GAIN = (1 + PUSH.grip) ** 0.25
"""With no gauge there is no plan for Push, so half of its gain in speed is counted on."""
VERGE_M = 1.0
"""A car with its middle this far past the edge still has two wheels on the road."""
ESCAPE_S = np.linspace(0.1, 0.8, 8)
ESCAPE_LOCKS = np.linspace(-1, 1, 13)
ESCAPE_BRAKING = 0.7
CLEAR_FOR_S = 2.5
ONWARD_S = np.linspace(0, 1.2, 14)


class CornerVerdict(Enum):
    CLEAR = auto()
    """No corner is near enough to matter."""
    MADE = auto()
    PUSH = auto()
    TOO_FAST = auto()
    WIDE = auto()
    """The speed would do, but no steering keeps the car on the road."""
    OFF = auto()
    BACKWARD = auto()


ASTRAY = (CornerVerdict.OFF, CornerVerdict.BACKWARD)


class CornerCheck(NamedTuple):
    verdict: CornerVerdict
    most_mps: float
    """The most at which the turn may end: with Push, if that is the verdict."""
    onward: Points
    """The line from there."""


def next_corner(
    lanes: Lanes,
    speeds: LaneSpeeds,
    limits: Limits,
    gauge: PushGauge,
    position: complex,
    velocity: complex,
    near_m: float,
) -> CornerCheck:
    """`limits` are of this one car, and `near_m` is about its station on the lanes' route."""
    route, speed = lanes.route, abs(velocity)
    station_m, offset_m = route.locate(np.array([position]), np.array([near_m]))
    here = int(route.index(station_m)[0])
    astray_m = np.abs(lanes.offset_m[:, here] - offset_m)
    close = (astray_m <= max(SAME_LINE_M, astray_m.min())).nonzero()[0]
    lane = close[speeds.safe_mps[close, here].argmax()]
    safe_mps = speeds.safe_mps[lane]
    ahead = route.index(station_m + speed * ONWARD_S)
    joining = (position - lanes.points[lane, here]) * np.linspace(1, 0, len(ahead)) ** 2
    most_mps = float(safe_mps[here])
    if not _on_road(lanes, np.array([position]), station_m)[0]:
        verdict = CornerVerdict.OFF
    elif (velocity * route.directions[here].conjugate()).real < 0:
        verdict = CornerVerdict.BACKWARD
    elif speed > most_mps * SLACK:
        verdict, pushed_mps = CornerVerdict.TOO_FAST, _pushed_mps(lanes, speeds, lane, here, gauge)
        if speed <= pushed_mps:
            verdict, most_mps = CornerVerdict.PUSH, pushed_mps
    elif not _can_stay_on(lanes, limits, position, velocity, float(station_m[0])):
        verdict = CornerVerdict.WIDE
    else:
        soon = route.index(station_m + np.arange(0, speed * CLEAR_FOR_S + 1, route.step_m))
        bound_mps = min(speed + float(limits.drive_mps2[0]), float(limits.top_mps[0]))
        verdict = CornerVerdict.CLEAR if safe_mps[soon].min() > bound_mps else CornerVerdict.MADE
    return CornerCheck(verdict, most_mps, lanes.points[lane, ahead] + joining)


def _pushed_mps(lanes: Lanes, speeds: LaneSpeeds, lane: int, here: int, gauge: PushGauge) -> float:
    """The most that Push allows, if the gauge will last through the next stretch that needs it."""
    safe_mps, pushed_mps = speeds.safe_mps[lane], speeds.pushed_mps[lane]
    if gauge.rule is not PushRule.GAUGE:
        return float(safe_mps[here] * (DICE_GAIN if gauge.rule is PushRule.DICE else 1.0))
    pushed = np.roll(speeds.cues.pushed, -here)
    seconds = lanes.route.step_m / np.roll(pushed_mps, -here)
    start = int(pushed.argmax())
    end = start + int(pushed[start:].argmin())
    left = min(gauge.left + seconds[:start].sum() / PUSH.refill_s, 1.0)
    lasts = left * gauge.size_s >= seconds[start:end].sum()
    return float((pushed_mps if lasts else safe_mps)[here])


def _can_stay_on(
    lanes: Lanes, limits: Limits, position: complex, velocity: complex, station_m: float
) -> bool:
    """Whether some steady lock keeps the car on the road while it brakes."""
    speeds = np.maximum(abs(velocity) - ESCAPE_BRAKING * limits.full_brake_mps2 * ESCAPE_S, 0)
    step_s, grip = ESCAPE_S[0], envelope(limits, speeds).grip_mps2
    turn = np.minimum(speeds / TIGHTEST_RADIUS_M, grip / np.maximum(speeds, 1)) * step_s
    swung = ESCAPE_LOCKS[:, None] * (turn.cumsum() - turn / 2)
    points = position + (speeds * step_s * np.exp(1j * (np.angle(velocity) + swung))).cumsum(axis=1)
    near_m = np.tile(station_m + (speeds * step_s).cumsum(), len(ESCAPE_LOCKS))
    return bool(_on_road(lanes, points.ravel(), near_m).reshape(points.shape).all(axis=1).any())


def _on_road(lanes: Lanes, points: Points, near_m: Floats) -> Flags:
    route = lanes.route
    station_m, offset_m = route.locate(points, near_m)
    here = route.index(station_m)
    return (offset_m < route.right_m[here] + VERGE_M) & (-offset_m < route.left_m[here] + VERGE_M)
