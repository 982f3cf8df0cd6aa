"""How a car answers its controls: one pure function over arrays, which the AI can call too.

There is no friction circle: steering and pedals share the handling status.
"""

import numpy as np
from msgspec import Struct
from numpy import maximum, minimum, where

from physics.bodies import Bodies
from physics.controls import TICK_S, ControlBank
from physics.envelope import (
    BAND_ENDS_MPS,
    Envelope,
    in_band,
    push_gauge_s,
    safe_turn,
    trimmed_turn,
    turns_at,
)
from physics.limits import Limits
from physics.pedals import AT_REST_MPS, Pedals, difficulty_of, pressed, trimmed_change
from physics.push import REFILL, ROLLS_FROM_SKID, Skids, less_skid, next_amount
from physics.slip import steer
from rules.arrays import ONE, ZERO, Flags, Floats, Points, all_zero, any_of, constant
from rules.handling import difficulty
from rules.handling.push import PUSH, PushRule

MOST_YAW_PER_S2 = 90.0
"""How quickly the tyres can start or stop the body turning."""
_MOST_YAW_CHANGE, _LEAST_YAW_CHANGE = (constant(way * MOST_YAW_PER_S2 * TICK_S) for way in (1, -1))
_RIGHTWARD, _TICK_S, _PUSH_GRIP = np.array(1j), constant(TICK_S), constant(PUSH.grip)


class Response(Struct):
    turn: Floats
    """The path's turn, in radians a second."""
    swing: Floats
    """How far the nose swings from the path in this tick."""
    next_slip: Floats
    """The next tick's slip, before that swing."""
    next_speed_mps: Floats
    """The speed is negative in reverse."""
    skid: Floats
    gauge: Floats
    """The Push gauge after this tick, for a car that is in no trouble."""
    limits: Limits
    envelope: Envelope
    pace_mps: Floats
    turn_d: Floats
    after_turn: Floats
    """The D that the steering leaves."""
    asked_d: Floats
    """The D that the pedals ask for, before their trim."""
    pedals_mps2: Floats
    """The change of speed that they make, after it."""
    overdrawn: Flags | None
    """The cars that hold Push with the gauge empty, if any."""
    past_grip: Flags | None
    """The overdrawn cars that are in a skid."""
    _pedal_d: Floats | None = None

    @property
    def grip_used(self) -> Floats:
        return abs(self.turn) * self.pace_mps / self.envelope.grip_mps2

    @property
    def pedal_d(self) -> Floats:
        """Only the pedals' own work is difficult: not holding top speed, nor a drag, nor a skid."""
        if self._pedal_d is None:  # Most ticks have no need of it.
            gained_mps2 = maximum(abs(self.next_speed_mps) - self.pace_mps, ZERO) / _TICK_S
            self._pedal_d = difficulty_of(self.limits, minimum(self.pedals_mps2, gained_mps2))
        return self._pedal_d

    @property
    def margin(self) -> Floats:
        """The D that is left, hazards aside. Below 0 the driver must roll."""
        margin = self.after_turn - self.pedal_d
        if self.past_grip is None:
            return margin
        return where(self.past_grip, minimum(margin, -0.5), margin)

    def least_margin(self, car: int) -> float:
        """A quick bound on one car's margin, while nobody is `past_grip`."""
        left = self.after_turn.item(car)
        return max(left - self.asked_d.item(car), min(left, 0.0))


def moved(bodies: Bodies, response: Response) -> tuple[Points, Floats]:
    """The velocity and yaw rate that the tyres give for the next tick."""
    path = bodies.heading - response.next_slip + response.turn * _TICK_S
    change = response.turn + response.swing / _TICK_S - bodies.yaw_rate
    change = maximum(minimum(change, _MOST_YAW_CHANGE), _LEAST_YAW_CHANGE)
    return response.next_speed_mps * np.exp(_RIGHTWARD * path), bodies.yaw_rate + change


class _Demand(Struct):
    """What the controls ask for, the steering aside."""

    pedals: Pedals
    push: Floats | None
    """1 where it is held. None if nobody holds it."""
    refill: Floats
    """What each gauge gains in a tick."""


class _Band(Struct):
    """What each car's band of speed allows."""

    handling_class: Floats
    budget: Floats
    grip_mps2: Floats
    safe_turn: Floats
    drain: Floats
    """What a tick of full skid takes from the gauge."""


class Drive:
    """The driving model, for cars with these limits.

    Its answers depend on the arguments alone, but it keeps the two parts that seldom change from
    one tick to the next: what the controls demand, and what each car's band of speed allows.
    """

    def __init__(self, limits: Limits, push: PushRule = PushRule.OFF) -> None:
        self.limits = limits
        self._may_push, self._has_gauge = push is not PushRule.OFF, push is PushRule.GAUGE
        self._demand_for: tuple[bytes, ...] | None = None
        self._band_for: bytes | None = None

    def respond(
        self, controls: ControlBank, speed_mps: Floats, slip: Floats, skids: Skids
    ) -> Response:
        """One tick of driving, from a body's `speed_and_slip`."""
        limits, pace, overdrawn = self.limits, abs(speed_mps), self.overdrawn(controls, skids)
        asks, band = self._demand(controls, speed_mps, overdrawn), self._band(pace)
        pedals, wheel, budget, safe = asks.pedals, controls.steer, band.budget, band.safe_turn
        if (backing := pedals.backing) is not None:
            wheel = where(backing, -wheel, wheel)
            budget = budget - backing * difficulty.REVERSING_D
            safe = safe_turn(limits, budget)

        # Steering is served first.
        at_grip, tightest = turns_at(band.grip_mps2, pace)
        most = full_turn = minimum(at_grip, tightest)
        asked = wheel * full_turn
        if any_of(full_turn > safe):
            most = trimmed_turn(full_turn, safe)
            asked = minimum(maximum(asked, -most), most)
        skid, gauge = skids.amount, skids.gauge
        skidding = asks.push is not None or not all_zero(skid)
        own_slip = slip - skid * limits.skid_slip if skidding else slip
        tyres = steer(limits, band.grip_mps2, at_grip, pace, own_slip, asked, most, pedals.tuck)
        turn, bend, swing = tyres.turn, tyres.bend, tyres.swing
        if skidding:
            skid, size = next_amount(skid, asks.push, asked, at_grip)
            swing += (skid - skids.amount) * limits.skid_slip
            turn = minimum(maximum(turn + skid * most * _PUSH_GRIP, -tightest), tightest)
            bend = bend if overdrawn is None else where(overdrawn, abs(turn), bend)

        # The pedals have what it leaves.
        turn_d = difficulty.of_turn(bend, limits.surface_d)
        for_pedals = after_turn = budget - turn_d
        if overdrawn is not None:
            for_pedals = after_turn + overdrawn * (1 + skids.overdrawn_s // PUSH.point_every_s)
        pedals_mps2, hardest_mps2 = pedals.change_mps2, pedals.hardest_mps2
        if any_of(for_pedals < pedals.difficulty):
            pedals_mps2 = trimmed_change(limits, pedals_mps2, for_pedals)
            hardest_mps2 = minimum(pedals_mps2, -limits.full_brake_mps2)

        # A skid or a scrub loses speed, but adds nothing to full braking.
        change_mps2 = pedals_mps2 + pedals.tow_mps2
        if skidding:
            change_mps2 = maximum(less_skid(change_mps2, size), hardest_mps2)
        if (scrub := tyres.scrub_mps2) is not None:
            change_mps2 = maximum(change_mps2 - scrub, minimum(hardest_mps2, -scrub))
        next_pace = maximum(pace + change_mps2 * _TICK_S, ZERO)
        if any_of(next_pace > pedals.top_mps):
            dragged = pace - limits.drag_mps2 * _TICK_S
            next_pace = minimum(next_pace, maximum(pedals.top_mps, dragged))

        if self._has_gauge:
            gauge = gauge + asks.refill
            gauge = minimum(maximum(gauge - size * band.drain, ZERO) if skidding else gauge, ONE)
        return Response(
            turn,
            swing,
            slip if tyres.pull is None else slip - tyres.pull,
            next_pace if backing is None else where(backing, -next_pace, next_pace),
            skid,
            gauge,
            limits,
            Envelope(band.handling_class, band.budget, band.grip_mps2, full_turn),
            pace,
            turn_d,
            after_turn,
            pedals.difficulty,
            pedals_mps2,
            overdrawn,
            None if overdrawn is None else overdrawn & (size > ROLLS_FROM_SKID),
        )

    def overdrawn(self, controls: ControlBank, skids: Skids) -> Flags | None:
        """The cars that hold Push with no gauge left, if any."""
        if self._has_gauge:
            if not any_of(empty := skids.gauge <= ZERO):
                return None
            return holding if any_of(holding := controls.push & empty) else None
        return controls.push if self._may_push and any_of(controls.push) else None

    def _demand(self, controls: ControlBank, speed_mps: Floats, overdrawn: Flags | None) -> _Demand:
        rolling, push = AT_REST_MPS.searchsorted(speed_mps), controls.push
        key = (
            controls.throttle.tobytes(),
            controls.brake.tobytes(),
            push.tobytes(),
            rolling.tobytes(),
            b"" if overdrawn is None else overdrawn.tobytes(),
        )
        if key != self._demand_for:
            held = push.astype(float) if self._may_push and any_of(push) else None
            refill = REFILL if held is None else (ONE - held) * REFILL
            pedals = pressed(self.limits, controls, rolling, overdrawn)
            self._demanded, self._demand_for = _Demand(pedals, held, refill), key
        return self._demanded

    def _band(self, pace: Floats) -> _Band:
        band, limits = BAND_ENDS_MPS.searchsorted(pace), self.limits
        if (key := band.tobytes()) != self._band_for:
            handling, budget, grip = in_band(limits, band)
            drain = _TICK_S / push_gauge_s(limits, budget)
            self._allowed = _Band(handling, budget, grip, safe_turn(limits, budget), drain)
            self._band_for = key
        return self._allowed
