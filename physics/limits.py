"""What each car can do on the surface under it, in SI units."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from physics.controls import lag_share
from rules.arrays import Floats, Ints
from rules.cars.performance import braking_difficulty
from rules.cars.spec import CarSpec
from rules.damage.figures import FIGURES
from rules.handling.control import safe_speed_mph
from rules.handling.difficulty import EASY_ACCELERATION_MPH, HARMLESS_BRAKING_MPH
from rules.handling.push import PUSH, SLIPSTREAM
from rules.terrain import (
    Surface,
    footing,
    grip_share,
    on_off_road_suspension,
    on_printed_tyres,
    wetted,
)
from rules.units import GRIP_PER_CLASS_MPS2, MPS_PER_MPH

LEAST_GRIP_CLASS = 1
"""However badly a car handles, it can crawl away."""
REVERSE_SHARE = 1 / 5

_Figure = TypeVar("_Figure", float, Floats)


class Limits(NamedTuple):
    """Arrays of one shape: an entry for each car, or for each point of a line."""

    slow_class: Floats
    fast_class: Floats
    """Handling class above the speed at which wings work."""
    slow_grip_mps2: Floats
    fast_grip_mps2: Floats
    """Grip is the most sideways acceleration."""
    grip_share: Floats
    """The surface or the rain, whichever is worse, multiplies all grip by this."""
    surface_d: Floats
    top_mps: Floats
    drag_mps2: Floats
    """What a car above its top speed loses."""
    drive_mps2: Floats
    safe_brake_mph: Floats
    full_brake_mps2: Floats
    """The hardest braking that does not harm the tyres."""
    reverse_mps: Floats
    reverse_mps2: Floats
    slip: Floats
    """How far the nose leads the path at the limit of grip, in radians."""
    skid_slip: Floats
    """What a full skid adds to that."""
    steering_response: Floats
    """The share of a change of steering that the nose takes up each tick."""
    path_delay_s: Floats
    """How long the path trails the steering, on full throttle."""
    swing: Floats
    scrub: Floats
    """`swing` and `scrub` are as in the terrain table."""
    towed_top_mps: Floats
    """The top speed in a full slipstream."""
    tow_mps2: Floats
    """What the slipstream adds to full throttle now."""

    def of(self, cars: slice | list[int]) -> "Limits":
        return Limits._make([figures[cars] for figures in self])


class LimitTable:
    """The limits of some cars on every surface, worked out once."""

    def __init__(self, cars: Sequence[CarSpec]) -> None:
        rows = [[_row(car, surface) for surface in Surface] for car in cars]
        self._table = np.moveaxis(np.array(rows, float), -1, 0).copy()
        self._fitted: list[tuple[CarSpec, float | None]] = [(car, None) for car in cars]

    def refit(self, car: int, spec: CarSpec, coast_mph: float) -> bool:
        """Whether it changes anything. An engine that has lost top speed lets the car coast."""
        was, coasted_mph = self._fitted[car]
        if coasted_mph is None and was == spec:
            return False
        if coasted_mph == coast_mph and was == replace(spec, weight_lb=was.weight_lb):
            return False  # It has only burnt some fuel.
        self._fitted[car] = spec, coast_mph
        self._table[:, car] = np.array([_row(spec, s, coast_mph) for s in Surface], float).T
        return True

    def on(self, cars: Ints, surfaces: Ints) -> Limits:
        flat = self._table.reshape(len(self._table), -1)
        return Limits(*flat.take(cars * len(Surface) + surfaces, axis=1))


def limits_on(car: CarSpec, surfaces: Ints) -> Limits:
    """One car's limits, with an entry for each of these surfaces."""
    kinds = np.bincount(surfaces.ravel()).nonzero()[0]
    table = np.array([_row(car, Surface(kind)) for kind in kinds.tolist()], float).T
    return Limits(*table.take(np.searchsorted(kinds, surfaces), axis=1))


def braking_mps2(mph_per_s: _Figure, grip_share: _Figure) -> _Figure:
    return mph_per_s * grip_share * MPS_PER_MPH


def _row(car: CarSpec, surface: Surface, coast_mph: float | None = None) -> tuple[float, ...]:
    under = footing(surface, car.running_gear, car.tyres)
    under = on_off_road_suspension(under, surface) if car.off_road_suspension else under
    under = on_printed_tyres(under, surface, car.tyres) if car.printed_tyres else under
    under = wetted(under, car.rain_d) if car.rain_d else under
    difficulty = max(under.difficulty, car.rain_d)
    grip = grip_share(difficulty)
    brake_grip = grip_share(braking_difficulty(car.design, difficulty)) if difficulty else grip
    per_class_mps2 = grip * car.grip_x * GRIP_PER_CLASS_MPS2
    free_mph, safe_mph = (
        car.top_speed_mph * under.speed_share,
        safe_speed_mph(car.fast_handling_class),
    )
    top_mph = min(free_mph, safe_mph)
    if coast_mph is None and car.design and car.design.can_exceed_top_speed:
        coast_mph = FIGURES.driving.coast_mph
    loses_mph = coast_mph if coast_mph and top_mph == car.top_speed_mph else under.loses_mph
    return (
        car.handling_class,
        car.fast_handling_class,
        max(car.handling_class, LEAST_GRIP_CLASS) * per_class_mps2,
        max(car.fast_handling_class, LEAST_GRIP_CLASS) * per_class_mps2,
        grip,
        difficulty,
        top_mph * MPS_PER_MPH,
        loses_mph * MPS_PER_MPH,
        car.acceleration_mph * grip * MPS_PER_MPH,
        car.safe_braking_mph,
        braking_mps2(car.safe_braking_mph + HARMLESS_BRAKING_MPH, brake_grip),
        min(top_mph, car.top_speed_mph * REVERSE_SHARE) * MPS_PER_MPH,
        min(car.acceleration_mph * grip, EASY_ACCELERATION_MPH) * MPS_PER_MPH,
        math.radians(under.slip_deg),
        math.radians(max(PUSH.slip_deg - under.slip_deg, PUSH.least_added_deg)),
        lag_share(under.delay_s),
        under.delay_s * (1 + under.swing),
        under.swing,
        under.scrub,
        min(free_mph * (1 + SLIPSTREAM.top_speed), safe_mph) * MPS_PER_MPH,
        0.0,
    )
