"""What rocket boosters and jump jets do to a car, and how a car above its top speed behaves."""

import math

from rules.cars.design import Design
from rules.cars.drivetrain import Booster
from rules.cars.parts import PARTS

BOOSTING = PARTS.boosting


def boost_mph(booster: Booster, car_lb: float) -> float:
    """The change of speed over the one turn that it burns. One at the front slows the car."""
    step = PARTS.performance.speed_step_mph
    mph = BOOSTING.mph_x * booster.weight_lb // (car_lb * step) * step
    return -mph if booster.face == "front" else mph


def boost_difficulty(mph: float) -> int:
    """The hazard of that change of speed."""
    return math.ceil(abs(mph) / BOOSTING.mph_per_difficulty)


def jump_inches(jet: Booster, car_lb: float) -> float:
    """The greatest height, in whole steps. A jet too small for one step does not lift the car."""
    return BOOSTING.steps_x * jet.weight_lb // car_lb * BOOSTING.step_inches


def jump_s(peak_inches: float) -> float:
    """The time in the air."""
    return 2 * peak_inches / BOOSTING.step_inches * BOOSTING.phase_s


def height_inches(peak_inches: float, since_s: float) -> float:
    """The height this long after take-off."""
    from_ground_s = max(min(since_s, jump_s(peak_inches) - since_s), 0.0)
    return from_ground_s / BOOSTING.phase_s * BOOSTING.step_inches


def landing_difficulty(flown_ft: float) -> int:
    return BOOSTING.landing_difficulty + int(flown_ft // BOOSTING.landing_step_ft)


def overspeed_change_mph(design: Design, coast_mph: float, *, throttle: bool) -> float:
    """A turn's change of speed above top speed: a plant may be pushed, and otherwise it coasts."""
    return PARTS.electric.pushing.gain_mph if throttle and design.electric else -coast_mph
