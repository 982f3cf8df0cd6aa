"""How a car answers its controls. Pure functions over arrays, which the AI calls too.

There is no tyre model and no friction circle: steering and pedals share the handling status.
"""

import numpy as np
from msgspec import Struct
from numpy import maximum, minimum, where

from physics.controls import TICK_S, ControlBank
from physics.limits import Limits, braking_mps2
from rules.arrays import ONE, ZERO, Flags, Floats, Ints, any_of, constant
from rules.handling import difficulty
from rules.handling.control import SAFE_STEPS_MPH, lowest_safe_status
from rules.units import MPS_PER_MPH

WINGS_MPS = 60 * MPS_PER_MPH
COAST_MPS2 = 5 * MPS_PER_MPH
TIGHTEST_RADIUS_M = 6.0
STEERING_RESPONSE = constant(0.65)
"""The share of a change of steering that the path takes up each tick: 96% in 0.05 s."""
PUSH_GRIP = 0.15
PUSH_POINT_S = 0.5
"""The pedals may go one more point past safe each time that Push has been held this long."""
_CRAWL_MPS, _BACKWARD_MPS = constant(0.01), constant(-0.01)
_TRIM_MARGIN = constant(1e-6)
_ROUNDING_D = 1e-9
_LEAST_TRIM = constant(0.5)
_MPH, _COAST_MPS2 = constant(MPS_PER_MPH), constant(COAST_MPS2)
_TIGHTEST_M = constant(TIGHTEST_RADIUS_M)
_TICK_S, _MPH_IN_A_TICK = constant(TICK_S), constant(TICK_S * MPS_PER_MPH)
_BAND_ENDS_MPS = np.sort(np.append(SAFE_STEPS_MPH * MPS_PER_MPH, WINGS_MPS))
"""Within one of these bands of speed, a car's class, budget and grip stay the same."""
_JUST_IN_BAND_MPS = np.append(0.0, _BAND_ENDS_MPS + 1e-9)
_WINGED = _JUST_IN_BAND_MPS > WINGS_MPS
_LOWEST_SAFE = lowest_safe_status(_JUST_IN_BAND_MPS / MPS_PER_MPH)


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
    bend: Floats
    """The turn, whichever way."""
    turn_d: Floats
    pace_mps: Floats
    pedalled_mps: Floats
    """The pace before this tick, and after the pedals' own work in it."""
    safe_brake_mph: Floats
    after_turn: Floats
    """The D that the steering leaves."""
    past_grip: Flags | None
    """None unless someone uses Push."""
    _pedal_d: Floats | None = None

    @property
    def grip_used(self) -> Floats:
        return self.bend * self.pace_mps / self.envelope.grip_mps2

    @property
    def pedal_d(self) -> Floats:
        """Most ticks have no need of it."""
        if self._pedal_d is None:
            pedal_mph = (self.pedalled_mps - self.pace_mps) / _MPH_IN_A_TICK
            braking_d = difficulty.of_braking(-pedal_mph - self.safe_brake_mph)
            self._pedal_d = difficulty.of_acceleration(pedal_mph) + braking_d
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

    def least_margin(self, car: int) -> float:
        """While `all_safe`, one car's margin is at least this. It is quick to tell too."""
        gained_mps = self.pedalled_mps.item(car) - self.pace_mps.item(car)
        pedal_mph, safe_mph = gained_mps / (TICK_S * MPS_PER_MPH), self.safe_brake_mph.item(car)
        pedal_d = difficulty.of_pedals_at_most(pedal_mph, safe_mph)
        return self.after_turn.item(car) - pedal_d - _ROUNDING_D


def envelope(limits: Limits, speed_mps: Floats) -> Envelope:
    handling, budget, grip = _in_band(limits, _BAND_ENDS_MPS.searchsorted(speed_mps))
    return Envelope(handling, budget, grip, _full_turn(grip, speed_mps))


def budget_at(limits: Limits, speed_mps: Floats) -> Floats:
    """The envelope's budget alone."""
    return _class_and_budget(limits, _BAND_ENDS_MPS.searchsorted(speed_mps))[1]


def turn_limit(limits: Limits, full_turn: Floats, budget: Floats) -> Floats:
    """The steering trim: as much as needs no roll, but never less than half."""
    return _trimmed(full_turn, _safe_turn(limits, budget))


def brake_limit_mps2(limits: Limits, budget: Floats) -> Floats:
    """The braking trim, for what the steering has left: never less than the safe rate."""
    return (limits.safe_brake_mph + difficulty.braking_within(budget - _TRIM_MARGIN)) * _MPH


def pedals_for(limits: Limits, acceleration_mps2: Floats) -> tuple[Floats, Floats]:
    """The throttle and brake that ask for this change of speed."""
    beyond_coasting = acceleration_mps2 + _COAST_MPS2
    throttle = beyond_coasting / (limits.drive_mps2 + _COAST_MPS2)
    brake = beyond_coasting / minimum(_COAST_MPS2 - limits.full_brake_mps2, -_CRAWL_MPS)
    return minimum(maximum(throttle, ZERO), ONE), minimum(maximum(brake, ZERO), ONE)


class _Demand(Struct):
    """What the controls ask for before any trim, at whatever speed."""

    drive_mps2: Floats
    """Negative when coasting, and 0 under braking."""
    brake_mps2: Floats | None
    """None if nobody brakes."""
    backs_below_mps: Floats
    pushing: bool


class Drive:
    """The driving model, for cars with these limits.

    Its answers depend on the arguments alone, but it keeps the parts that seldom change from one
    tick to the next: what the controls demand, and what each car's band of speed allows.
    """

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._pressed: tuple[bytes, ...] | None = None
        self._bands: bytes | None = None

    def respond(
        self, controls: ControlBank, speed_mps: Floats, turn: Floats, push_held_s: Floats
    ) -> Response:
        """One tick of driving, from the speed along the nose and the path's present turn."""
        limits, steer, pace = self.limits, controls.steer, abs(speed_mps)
        asks, (has, safe_turn) = self._demand(controls), self._envelope(pace)
        way, budget, backing = None, has.budget, speed_mps < asks.backs_below_mps
        if any_of(backing):
            way, (limits, asks) = where(backing, -1.0, 1.0), _reversed(limits, controls, backing)
            steer, budget = steer * way, budget - backing * difficulty.REVERSING_D
            safe_turn = _safe_turn(limits, budget)

        full_turn, pedal_budget = has.full_turn, budget
        if asks.pushing:
            push = controls.push
            full_turn = minimum(full_turn * (1 + PUSH_GRIP * push), pace / _TIGHTEST_M)
            safe_turn = _safe_turn(limits, budget + push)
            pedal_budget = budget + push + push * (push_held_s // PUSH_POINT_S)

        most = _trimmed(full_turn, safe_turn)
        turn = turn + (steer * full_turn - turn) * STEERING_RESPONSE
        turn = minimum(maximum(turn, -most), most)
        bend = abs(turn)
        turn_d = difficulty.of_turn(bend, limits.surface_d)
        after_turn = budget - turn_d
        change = _pedals(limits, asks, pedal_budget - turn_d if asks.pushing else after_turn)

        next_pace = pedalled = maximum(pace + change * _TICK_S, ZERO)
        if any_of(maximum(pedalled, pace) > limits.top_mps):
            dragged = pace - limits.drag_mps2 * _TICK_S
            next_pace = minimum(pedalled, maximum(limits.top_mps, dragged))
            # Only the pedals' own work is difficult: not holding top speed, nor the surface's drag.
            pedalled = minimum(pedalled, maximum(next_pace, pace))
        return Response(
            turn,
            next_pace if way is None else next_pace * way,
            has,
            bend,
            turn_d,
            pace,
            pedalled,
            limits.safe_brake_mph,
            after_turn,
            bend > has.full_turn + _TRIM_MARGIN if asks.pushing else None,
        )

    def _demand(self, controls: ControlBank) -> _Demand:
        go, stop, push = controls.throttle, controls.brake, controls.push
        if (pressed := (go.tobytes(), stop.tobytes(), push.tobytes())) != self._pressed:
            self._pressed, self._asks = pressed, _demand(self.limits, go, stop, push)
        return self._asks

    def _envelope(self, pace: Floats) -> tuple[Envelope, Floats]:
        """And the turn that needs no roll."""
        band = _BAND_ENDS_MPS.searchsorted(pace)
        if (bands := band.tobytes()) != self._bands:
            handling, budget, grip = _in_band(self.limits, band)
            self._bands = bands
            self._allowed = handling, budget, grip, _safe_turn(self.limits, budget)
        handling, budget, grip, safe_turn = self._allowed
        return Envelope(handling, budget, grip, _full_turn(grip, pace)), safe_turn


def _in_band(limits: Limits, band: Ints) -> tuple[Floats, Floats, Floats]:
    """The handling class, budget and grip."""
    grip = where(_WINGED[band], limits.fast_grip_mps2, limits.slow_grip_mps2)
    return *_class_and_budget(limits, band), grip


def _class_and_budget(limits: Limits, band: Ints) -> tuple[Floats, Floats]:
    handling = where(_WINGED[band], limits.fast_class, limits.slow_class)
    return handling, handling - _LOWEST_SAFE[band]


def _full_turn(grip_mps2: Floats, speed_mps: Floats) -> Floats:
    return minimum(speed_mps / _TIGHTEST_M, grip_mps2 / (speed_mps + _CRAWL_MPS))


def _safe_turn(limits: Limits, budget: Floats) -> Floats:
    return difficulty.turn_within(budget - _TRIM_MARGIN, limits.surface_d)


def _trimmed(full_turn: Floats, safe_turn: Floats) -> Floats:
    return minimum(maximum(safe_turn, full_turn * _LEAST_TRIM), full_turn)


def _demand(limits: Limits, go: Floats, stop: Floats, push: Flags) -> _Demand:
    drive = go * (limits.drive_mps2 + _COAST_MPS2) - _COAST_MPS2
    braking, pushing, full_brake = stop > ZERO, any_of(push), limits.full_brake_mps2
    if not any_of(braking):
        return _Demand(drive, None, _BACKWARD_MPS, pushing)
    if pushing:
        hardest_mph = limits.safe_brake_mph + difficulty.HARDEST_BRAKING_MPH
        full_brake = where(push, braking_mps2(hardest_mph, limits.grip_share), full_brake)
    brake = stop * maximum(full_brake - _COAST_MPS2, ZERO) + _COAST_MPS2
    drive[braking] = 0.0
    return _Demand(drive, brake * braking, where(braking, _CRAWL_MPS, _BACKWARD_MPS), pushing)


def _reversed(limits: Limits, controls: ControlBank, backing: Flags) -> tuple[Limits, _Demand]:
    """In reverse the pedals change places."""
    limits = limits._replace(
        top_mps=where(backing, limits.reverse_mps, limits.top_mps),
        drive_mps2=where(backing, limits.reverse_mps2, limits.drive_mps2),
    )
    go, stop = controls.throttle, controls.brake
    go, stop = where(backing, stop, go), where(backing, go * (stop == 0), stop)
    return limits, _demand(limits, go, stop, controls.push)


def _pedals(limits: Limits, asks: _Demand, budget: Floats) -> Floats:
    """The change of speed that the pedals ask for, trimmed to the budget."""
    drive = minimum(asks.drive_mps2, difficulty.acceleration_within(budget - _TRIM_MARGIN) * _MPH)
    if asks.brake_mps2 is None:
        return drive
    return drive - minimum(asks.brake_mps2, brake_limit_mps2(limits, budget))
