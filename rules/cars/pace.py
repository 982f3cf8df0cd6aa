"""A car's pace: its mean speed round a test lap on paper, which the duelling class limits."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from rules.cars.armament import PODS
from rules.cars.boosts import boost_mph
from rules.cars.design import Design
from rules.cars.parts import PARTS
from rules.cars.performance import Performance, performance
from rules.handling.difficulty import HARMLESS_BRAKING_MPH
from rules.units import GRIP_PER_CLASS_MPS2, MPS_PER_MPH

LAP = PARTS.duel.test_lap
WINGS_FROM_MPS = 60 * MPS_PER_MPH
STEP_S = 0.1


class _Burst(NamedTuple):
    """What a booster or a surge adds, from the start of a straight."""

    mps2: float
    lasts_s: float


def pace_mph(design: Design, weight_lb: float) -> float:
    """Pods that can be thrown off are gone, and each booster and surge is used once."""
    if design.pod_ejectors:
        design = replace(design, weapons=tuple(w for w in design.weapons if w.mount not in PODS))
    figures = performance(design, weight_lb)
    bursts = [
        _Burst(boost_mph(each, weight_lb) * MPS_PER_MPH, 1)
        for each in design.boosters
        if each.face == "back"
    ]
    for name, count in design.engine.surges.items():
        surge = PARTS.surges[name]
        bursts += [_Burst(surge.acceleration_mph * MPS_PER_MPH, surge.turns)] * count
    bursts.sort(key=math.prod, reverse=True)
    return _pace_mph(figures, tuple(bursts)) if figures.acceleration_mph else 0.0


def unboosted_share(design: Design, weight_lb: float) -> float:
    """The share of its pace that the car has with its own power alone."""
    return _pace_mph(performance(design, weight_lb), ()) / pace_mph(design, weight_lb)


@lru_cache(maxsize=4096)
def _pace_mph(car: Performance, bursts: tuple[_Burst, ...]) -> float:
    corners_mps = [_corner_mps(car, radius_m) for _, radius_m, _ in LAP]
    lap_m = lap_s = 0.0
    for n, (from_mps, to_mps) in enumerate(pairwise([corners_mps[-1], *corners_mps])):
        straight_m, radius_m, degrees = LAP[n]
        corner_m = radius_m * math.radians(degrees)
        lap_m += straight_m + corner_m
        lap_s += _straight_s(car, straight_m, from_mps, to_mps, bursts[n :: len(LAP)])
        lap_s += corner_m / to_mps
    return round(lap_m / lap_s / MPS_PER_MPH, 1)


def _corner_mps(car: Performance, radius_m: float) -> float:
    slow_mps, fast_mps = (
        math.sqrt(max(handling_class, 1) * GRIP_PER_CLASS_MPS2 * radius_m)
        for handling_class in (car.handling_class, car.fast_handling_class)
    )
    return min(fast_mps if fast_mps > WINGS_FROM_MPS else slow_mps, car.top_speed_mph * MPS_PER_MPH)


def _straight_s(
    car: Performance, left_m: float, speed_mps: float, to_mps: float, bursts: tuple[_Burst, ...]
) -> float:
    brake_mps2 = (car.safe_braking_mph + HARMLESS_BRAKING_MPH) * MPS_PER_MPH
    drive_mps2, top_mps = car.acceleration_mph * MPS_PER_MPH, car.top_speed_mph * MPS_PER_MPH
    steps = 0
    while left_m > 0:
        speed_mps = max(min(speed_mps + drive_mps2 * STEP_S, top_mps), speed_mps)
        boost_mps2 = sum(each.mps2 for each in bursts if steps < each.lasts_s / STEP_S)
        speed_mps += boost_mps2 * STEP_S * PARTS.duel.boosts_pct / 100
        speed_mps = min(speed_mps, math.sqrt(to_mps**2 + 2 * brake_mps2 * left_m))
        left_m, steps = left_m - speed_mps * STEP_S, steps + 1
    return steps * STEP_S + left_m / speed_mps
