"""How a car answers its controls. Pure functions over arrays, which the AI calls too.

There is no friction circle: steering and pedals share the handling status.
"""

import numpy as np
from msgspec import Struct
from numpy import maximum, minimum, where

from physics.bodies import Bodies
from physics.controls import TICK_S, ControlBank
from physics.limits import Limits, braking_mps2
from physics.skid import ROLLS_FROM_SKID, Skids, next_amount
from physics.slip import steer
from rules.arrays import ONE, ZERO, Flags, Floats, Ints, Points, all_zero, any_of, constant
from rules.handling import difficulty
from rules.handling.control import SAFE_STEPS_MPH, lowest_safe_status
from rules.handling.push import PUSH, PushRule, gauge_size_s
from rules.units import MPS_PER_MPH

WINGS_MPS = 60 * MPS_PER_MPH
COAST_MPS2 = 5 * MPS_PER_MPH
TIGHTEST_RADIUS_M = 6.0
MOST_YAW_PER_S2 = 90.0
"""How quickly the tyres can start or stop the body turning."""
_MOST_YAW_CHANGE, _LEAST_YAW_CHANGE = (constant(way * MOST_YAW_PER_S2 * TICK_S) for way in (1, -1))
_RIGHTWARD = np.array(1j)
_PUSH_GRIP, _SKID_LOSES_MPS2 = constant(PUSH.grip), constant(PUSH.loses_mph * MPS_PER_MPH)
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
    swing: Floats
    """How far the nose swings from the path in this tick."""
    next_slip: Floats
    """Before that swing."""
    next_speed_mps: Floats
    """Negative in reverse."""
    skid: Floats
    envelope: Envelope
    turn_d: Floats
    pace_mps: Floats
    pedalled_mps: Floats
    """The pace before this tick, and after the pedals' own work in it."""
    safe_brake_mph: Floats
    after_turn: Floats
    """The D that the steering leaves."""
    past_grip: Flags | None
    """None unless someone holds Push with the gauge empty."""
    _pedal_d: Floats | None = None

    @property
    def grip_used(self) -> Floats:
        return abs(self.turn) * self.pace_mps / self.envelope.grip_mps2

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


def push_gauge_s(limits: Limits, budget: Floats) -> Floats:
    """How long a full gauge lasts. Damage and speed lower the budget, and rain is a surface D."""
    return gauge_size_s(budget - limits.surface_d)


def moved(bodies: Bodies, response: Response) -> tuple[Points, Floats]:
    """The velocity and yaw rate that the tyres give for the next tick."""
    path = bodies.heading - response.next_slip + response.turn * _TICK_S
    change = response.turn + response.swing / _TICK_S - bodies.yaw_rate
    change = maximum(minimum(change, _MOST_YAW_CHANGE), _LEAST_YAW_CHANGE)
    return response.next_speed_mps * np.exp(_RIGHTWARD * path), bodies.yaw_rate + change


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
    tuck: Floats
    tow_mps2: Floats
    backs_below_mps: Floats


class Drive:
    """The driving model, for cars with these limits.

    Its answers depend on the arguments alone, but it keeps the parts that seldom change from one
    tick to the next: what the controls demand, and what each car's band of speed allows.
    """

    def __init__(self, limits: Limits, push: PushRule = PushRule.OFF) -> None:
        self.limits, self.push = limits, push
        self._pressed: tuple[bytes, ...] | None = None
        self._bands: bytes | None = None

    def respond(
        self, controls: ControlBank, speed_mps: Floats, slip: Floats, skids: Skids
    ) -> Response:
        """One tick of driving, from a body's `speed_and_slip`."""
        limits, wheel, pace = self.limits, controls.steer, abs(speed_mps)
        pushing = self.push is not PushRule.OFF and any_of(controls.push)
        overdrawn = self._overdrawn(controls, skids) if pushing else None
        asks, (has, safe_turn) = self._demand(controls, overdrawn), self._envelope(pace)
        way, budget, backing = None, has.budget, speed_mps < asks.backs_below_mps
        if any_of(backing):
            way, (limits, asks) = where(backing, -1.0, 1.0), _reversed(limits, controls, backing)
            wheel, budget = wheel * way, budget - backing * difficulty.REVERSING_D
            safe_turn = _safe_turn(limits, budget)

        most, grip = _trimmed(has.full_turn, safe_turn), has.grip_mps2
        asked = minimum(maximum(wheel * has.full_turn, -most), most)
        skid, skidding = skids.amount, pushing or not all_zero(skids.amount)
        own_slip = slip - skid * limits.skid_slip if skidding else slip
        turn, swing, pull, scrub_mps2 = steer(limits, grip, pace, own_slip, asked, most, asks.tuck)
        bend = abs(turn)
        if skidding:
            skid = next_amount(skid, controls.push, asked * pace / grip)
            swing += (skid - skids.amount) * limits.skid_slip
            tightest = pace / _TIGHTEST_M
            turn = minimum(maximum(turn + skid * most * _PUSH_GRIP, -tightest), tightest)
            bend = bend if overdrawn is None else where(overdrawn, abs(turn), bend)

        turn_d = difficulty.of_turn(bend, limits.surface_d)
        for_pedals = after_turn = budget - turn_d
        if overdrawn is not None:
            for_pedals = after_turn + overdrawn * (1 + skids.overdrawn_s // PUSH.point_every_s)
        pedals_mps2 = _pedals(limits, asks, for_pedals)
        change_mps2 = pedals_mps2 + asks.tow_mps2
        if skidding or scrub_mps2 is not None:
            change_mps2 = _less_losses(limits, change_mps2, abs(skid), scrub_mps2)

        pedalled = maximum(pace + pedals_mps2 * _TICK_S, ZERO)
        next_pace = maximum(pace + change_mps2 * _TICK_S, ZERO)
        if any_of(maximum(next_pace, pace) > limits.top_mps):
            dragged = pace - limits.drag_mps2 * _TICK_S
            next_pace = minimum(next_pace, maximum(limits.top_mps, dragged))
        # Only the pedals' own work is difficult: not holding top speed, nor a drag, nor a skid.
        pedalled = minimum(pedalled, maximum(next_pace, pace))
        return Response(
            turn,
            swing,
            slip if pull is None else slip - pull,
            next_pace if way is None else next_pace * way,
            skid,
            has,
            turn_d,
            pace,
            pedalled,
            limits.safe_brake_mph,
            after_turn,
            None if overdrawn is None else overdrawn & (abs(skid) > ROLLS_FROM_SKID),
        )

    def _overdrawn(self, controls: ControlBank, skids: Skids) -> Flags | None:
        """The cars that hold Push with no gauge left, if any."""
        empty = self.push is PushRule.DICE or skids.gauge <= ZERO
        return overdrawn if any_of(overdrawn := controls.push & empty) else None

    def _demand(self, controls: ControlBank, overdrawn: Flags | None) -> _Demand:
        go, stop = controls.throttle, controls.brake
        pressed = go.tobytes(), stop.tobytes(), b"" if overdrawn is None else overdrawn.tobytes()
        if pressed != self._pressed:
            self._pressed, self._asks = pressed, _demand(self.limits, go, stop, overdrawn)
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


def _demand(limits: Limits, go: Floats, stop: Floats, overdrawn: Flags | None) -> _Demand:
    braking, full_brake = stop > ZERO, limits.full_brake_mps2
    go = go * ~braking
    drive = go * (limits.drive_mps2 + _COAST_MPS2) - _COAST_MPS2
    tuck, tow_mps2 = ONE - go * limits.swing, go * limits.tow_mps2
    if not any_of(braking):
        return _Demand(drive, None, tuck, tow_mps2, _BACKWARD_MPS)
    if overdrawn is not None:
        hardest_mph = limits.safe_brake_mph + difficulty.HARDEST_BRAKING_MPH
        full_brake = where(overdrawn, braking_mps2(hardest_mph, limits.grip_share), full_brake)
    brake = stop * maximum(full_brake - _COAST_MPS2, ZERO) + _COAST_MPS2
    drive[braking] = 0.0
    backs_below_mps = where(braking, _CRAWL_MPS, _BACKWARD_MPS)
    return _Demand(drive, brake * braking, tuck, tow_mps2, backs_below_mps)


def _reversed(limits: Limits, controls: ControlBank, backing: Flags) -> tuple[Limits, _Demand]:
    """In reverse the pedals change places."""
    limits = limits._replace(
        top_mps=where(backing, limits.reverse_mps, limits.top_mps),
        drive_mps2=where(backing, limits.reverse_mps2, limits.drive_mps2),
    )
    go, stop = controls.throttle, controls.brake
    go, stop = where(backing, stop, go), where(backing, go * (stop == 0), stop)
    return limits, _demand(limits, go, stop, None)


def _pedals(limits: Limits, asks: _Demand, budget: Floats) -> Floats:
    """The change of speed that the pedals ask for, trimmed to the budget."""
    drive = minimum(asks.drive_mps2, difficulty.acceleration_within(budget - _TRIM_MARGIN) * _MPH)
    if asks.brake_mps2 is None:
        return drive
    return drive - minimum(asks.brake_mps2, brake_limit_mps2(limits, budget))


def _less_losses(
    limits: Limits, change_mps2: Floats, skid: Floats, scrub_mps2: Floats | None
) -> Floats:
    """A skid takes the drive away and loses speed besides, but never outdoes the brakes."""
    skidded = change_mps2 - skid * (maximum(change_mps2, ZERO) + _SKID_LOSES_MPS2)
    if scrub_mps2 is not None:
        skidded -= scrub_mps2
    hardest = (
        limits.full_brake_mps2
        if scrub_mps2 is None
        else maximum(limits.full_brake_mps2, scrub_mps2)
    )
    return maximum(skidded, minimum(change_mps2, -hardest))
