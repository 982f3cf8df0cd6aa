"""How a car answers its controls. Pure functions over arrays, which the AI calls too.

There is no tyre model and no friction circle: steering and pedals share the handling status.
"""

import numpy as np
from msgspec import Struct
from numpy import maximum, minimum, where

from physics.controls import ControlBank
from physics.limits import Limits, braking_mps2
from rules.arrays import ONE, ZERO, Flags, Floats, any_of, constant
from rules.handling import difficulty
from rules.handling.control import lowest_safe_status
from rules.units import MPS_PER_MPH

WINGS_MPS = constant(60 * MPS_PER_MPH)
COAST_MPS2 = 5 * MPS_PER_MPH
TIGHTEST_RADIUS_M = 6.0
STEERING_RESPONSE = constant(0.65)
"""The share of a change of steering that the path takes up each tick: 96% in 0.05 s."""
PUSH_GRIP = 0.15
PUSH_POINT_S = 0.5
"""The pedals may go one more point past safe each time that Push has been held this long."""
_CRAWL_MPS = constant(0.01)
_TRIM_MARGIN = constant(1e-6)
_LEAST_TRIM = constant(0.5)
_MPH, _COAST_MPS2 = constant(MPS_PER_MPH), constant(COAST_MPS2)
_TIGHTEST_M = constant(TIGHTEST_RADIUS_M)


class Envelope(Struct):
    """What a car has to spend at one speed."""

    handling_class: Floats
    budget: Floats
    """The D that it can take on before dice are rolled."""
    grip_mps2: Floats
    full_turn: Floats
    """What full steering asks for, in radians a second."""


class Response(Struct):
    turn: Floats
    """Of the path, in radians a second."""
    next_speed_mps: Floats
    """Negative in reverse."""
    envelope: Envelope
    grip_used: Floats
    turn_d: Floats
    pedal_mph: Floats
    """The pedals' own work in a second."""
    safe_brake_mph: Floats
    after_turn: Floats
    """The D that the steering leaves."""
    past_grip: Flags | None
    """None unless someone uses Push."""
    _pedal_d: Floats | None = None

    @property
    def pedal_d(self) -> Floats:
        """Most ticks have no need of it."""
        if self._pedal_d is None:
            braking_d = difficulty.of_braking(-self.pedal_mph - self.safe_brake_mph)
            self._pedal_d = difficulty.of_acceleration(self.pedal_mph) + braking_d
        return self._pedal_d

    @property
    def margin(self) -> Floats:
        """The D that is left, hazards aside. Below 0 the driver must roll."""
        margin = self.after_turn - self.pedal_d
        if self.past_grip is None:
            return margin
        return where(self.past_grip, minimum(margin, -0.5), margin)

    @property
    def all_safe(self) -> bool:
        """No margin is below 0. It is quick to tell, as only Push takes the pedals past safe."""
        return self.past_grip is None and not any_of(self.after_turn < ZERO)


def envelope(limits: Limits, speed_mps: Floats) -> Envelope:
    winged = speed_mps > WINGS_MPS
    handling = where(winged, limits.fast_class, limits.slow_class)
    grip = where(winged, limits.fast_grip_mps2, limits.slow_grip_mps2)
    budget = handling - lowest_safe_status(speed_mps / _MPH)
    full_turn = minimum(speed_mps / _TIGHTEST_M, grip / (speed_mps + _CRAWL_MPS))
    return Envelope(handling, budget, grip, full_turn)


def turn_limit(limits: Limits, full_turn: Floats, budget: Floats) -> Floats:
    """The steering trim: as much as needs no roll, but never less than half."""
    safe = difficulty.turn_within(budget - _TRIM_MARGIN, limits.surface_d)
    return minimum(maximum(safe, full_turn * _LEAST_TRIM), full_turn)


def brake_limit_mps2(limits: Limits, budget: Floats) -> Floats:
    """The braking trim, for what the steering has left: never less than the safe rate."""
    return (limits.safe_brake_mph + difficulty.braking_within(budget - _TRIM_MARGIN)) * _MPH


def pedals_for(limits: Limits, acceleration_mps2: Floats) -> tuple[Floats, Floats]:
    """The throttle and brake that ask for this change of speed."""
    beyond_coasting = acceleration_mps2 + _COAST_MPS2
    throttle = beyond_coasting / (limits.drive_mps2 + _COAST_MPS2)
    brake = beyond_coasting / minimum(_COAST_MPS2 - limits.full_brake_mps2, -_CRAWL_MPS)
    return minimum(maximum(throttle, ZERO), ONE), minimum(maximum(brake, ZERO), ONE)


def respond(
    limits: Limits,
    controls: ControlBank,
    speed_mps: Floats,
    turn: Floats,
    push_held_s: Floats,
    dt_s: float,
) -> Response:
    """One tick of driving, from the speed along the nose and the path's present turn."""
    pace = abs(speed_mps)
    has = envelope(limits, pace)
    budget, steer, go, stop = has.budget, controls.steer, controls.throttle, controls.brake
    way, backing = None, speed_mps < _CRAWL_MPS
    if any_of(backing):
        backing &= (speed_mps < -_CRAWL_MPS) | (stop > ZERO)
    if any_of(backing):
        way = where(backing, -1.0, 1.0)
        steer, budget = steer * way, budget - backing * difficulty.REVERSING_D
        go, stop = where(backing, stop, go), where(backing, go * (stop == 0), stop)
        limits = limits._replace(
            top_mps=where(backing, limits.reverse_mps, limits.top_mps),
            drive_mps2=where(backing, limits.reverse_mps2, limits.drive_mps2),
        )

    full_turn, turn_budget, pedal_budget = has.full_turn, budget, budget
    full_brake = limits.full_brake_mps2
    push = controls.push
    pushing = any_of(push)
    if pushing:
        full_turn = minimum(full_turn * (1 + PUSH_GRIP * push), pace / _TIGHTEST_M)
        turn_budget = budget + push
        pedal_budget = turn_budget + push * (push_held_s // PUSH_POINT_S)
        hardest_mph = limits.safe_brake_mph + difficulty.HARDEST_BRAKING_MPH
        full_brake = where(push, braking_mps2(hardest_mph, limits.grip_share), full_brake)

    most = turn_limit(limits, full_turn, turn_budget)
    turn = turn + (steer * full_turn - turn) * STEERING_RESPONSE
    turn = minimum(maximum(turn, -most), most)
    bend = abs(turn)
    turn_d = difficulty.of_turn(bend, limits.surface_d)
    after_turn = budget - turn_d
    change = _pedals(limits, go, stop, pedal_budget - turn_d if pushing else after_turn, full_brake)

    lasts_s = np.array(dt_s)
    next_pace = pedalled = maximum(pace + change * lasts_s, ZERO)
    if any_of(maximum(pedalled, pace) > limits.top_mps):
        next_pace = minimum(pedalled, maximum(limits.top_mps, pace - limits.drag_mps2 * lasts_s))
        # Only the pedals' own work is difficult: not holding top speed, nor the surface's drag.
        pedalled = minimum(pedalled, maximum(next_pace, pace))
    pedal_mph = (pedalled - pace) / np.array(dt_s * MPS_PER_MPH)
    return Response(
        turn,
        next_pace if way is None else next_pace * way,
        has,
        bend * pace / has.grip_mps2,
        turn_d,
        pedal_mph,
        limits.safe_brake_mph,
        after_turn,
        bend > has.full_turn + _TRIM_MARGIN if pushing else None,
    )


def _pedals(limits: Limits, go: Floats, stop: Floats, budget: Floats, full_brake: Floats) -> Floats:
    """The change of speed that the pedals ask for, trimmed to the budget."""
    drive = minimum(
        go * (limits.drive_mps2 + _COAST_MPS2) - _COAST_MPS2,
        difficulty.acceleration_within(budget - _TRIM_MARGIN) * _MPH,
    )
    braking = stop > ZERO
    if not any_of(braking):
        return drive
    brake = minimum(
        stop * maximum(full_brake - _COAST_MPS2, ZERO) + _COAST_MPS2,
        brake_limit_mps2(limits, budget),
    )
    return where(braking, -brake, drive)
