"""What a driver is told to do for one second, and the orders of a race as plain data."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from ai.steering import DECISION_TICKS
from physics.bodies import Bodies, speed_and_slip
from physics.controls import TICKS_PER_S, Controls
from race.weapons.targeting import NOBODY
from rules.arrays import Flags, Floats
from rules.bounded import CarIndex, Tally
from rules.combat.aim import Aim

TURN_TICKS = TICKS_PER_S
STEPS = TURN_TICKS // DECISION_TICKS
"""A turn has as many changes of steering and pedal as the AI has decisions in it."""
AT_REST_MPS = 0.01

Travel = Annotated[float, Meta(ge=-1, le=1)]
Shape = Annotated[tuple[Travel, ...], Meta(min_length=STEPS, max_length=STEPS)]
LEVEL: Shape = (0.0,) * STEPS
Held = Annotated[tuple[bool, ...], Meta(min_length=STEPS, max_length=STEPS)]
THROUGHOUT: Held = (True,) * STEPS
Share = Annotated[float, Meta(ge=0, le=1)]
Tows = Annotated[tuple[Share, ...], Meta(min_length=STEPS, max_length=STEPS)]


class Use(IntEnum):
    NO = 0
    ONCE = 1
    """As the turn begins."""
    HELD = 2


class Order(Struct, frozen=True):
    steer: Travel = 0.0
    """The steering for the whole second, from full left at -1 to full right at 1."""
    pedal: Travel = 0.0
    """The pedal for the whole second, from full brakes at -1 to full throttle at 1."""
    steering: Shape = LEVEL
    pedalling: Shape = LEVEL
    """How the suggestion spreads each over the second: when to turn in, and when to brake."""
    push: bool = False
    pushing: Held = THROUGHOUT
    """The part of the second in which Push is held."""
    reverse: bool = False
    recover: bool = False
    fire: bool = False
    target: int = NOBODY
    """With nobody chosen, the best shot on offer is taken."""
    aim: Aim = Aim.BODY
    use: Use = Use.NO
    thing: Tally = 0
    """What is used, as a place in the car's list."""

    @property
    def pushed_s(self) -> float:
        return self.push * sum(self.pushing) / STEPS

    def pushes(self, tick: int) -> bool:
        return self.push and self.pushing[tick // DECISION_TICKS]

    def uses(self, tick: int) -> bool:
        return self.use is Use.HELD or (self.use is Use.ONCE and tick == 0)

    def steps(self) -> tuple[Floats, Floats]:
        return spread(self.steer, self.steering), spread(self.pedal, self.pedalling)

    def controls(self, tick: int, forward_mps: float) -> Controls:
        """The controls for a tick of the turn, counted from 0."""
        if self.recover:
            return Controls(recover=tick == 0)
        steer, pedal = (float(each[tick // DECISION_TICKS]) for each in self.steps())
        throttle, brake = map(float, pedals(pedal, forward_mps, reverse=self.reverse))
        return Controls(
            steer, throttle, brake, self.pushes(tick), fire=self.fire, use=self.uses(tick)
        )


def spread(mean: float, shape: Sequence[float]) -> Floats:
    """The shape, drawn towards full travel one way or the other until it has this mean."""
    usual = mean_of(shape)
    full = 1.0 if mean > usual else -1.0
    steps = np.array(shape)
    return steps if mean == usual else steps + (full - steps) * ((mean - usual) / (full - usual))


def mean_of(shape: Sequence[float]) -> float:
    return sum(shape) / len(shape)


def pedals(
    pedal: Floats | float, forward_mps: Floats | float, *, reverse: Flags | bool
) -> tuple[Floats, Floats]:
    """The throttle and the brake. Braking stops the car: only the order to reverse backs it."""
    go, stop = np.maximum(pedal, 0.0), np.maximum(-pedal, 0.0)
    back = go * reverse
    throttle = go - back + stop * (forward_mps < -AT_REST_MPS)
    return throttle, back + stop * (forward_mps > AT_REST_MPS)


class OrdersState(Struct):
    on: bool = False
    """The race is in turns."""
    orders: dict[CarIndex, Order] = {}
    """Each car's order: the one being written or, once the turn has begun, carried out."""
    tows: dict[CarIndex, Tows] = {}
    """The slipstream that each order's preview showed, at each tenth of the turn.

    The car gets just that, since the true one would hang on its rivals' secret orders.
    """
    sealed: list[CarIndex] = []
    """The cars whose orders are final."""
    borrowed: list[CarIndex] = []
    """The AI's cars that a spectator commands for this turn."""
    began: int | None = None
    """The tick at which the cars began to move."""

    def ticks_left(self, tick: int) -> int:
        if self.began is None or not 0 <= tick - self.began < TURN_TICKS:
            return 0
        return self.began + TURN_TICKS - tick

    def tows_at(self, tick: int) -> dict[int, float]:
        """The promised tows, to be set after a tick on which they change."""
        if not (self.tows and (left := self.ticks_left(tick - 1))):
            return {}
        return {car: tows[(TURN_TICKS - left) // DECISION_TICKS] for car, tows in self.tows.items()}

    def controls(self, tick: int, bodies: Bodies) -> dict[int, Controls]:
        """What the orders ask for in the next tick."""
        if not (left := self.ticks_left(tick)):
            return {}
        forward_mps, _ = speed_and_slip(bodies.velocity, bodies.heading)
        return {
            car: order.controls(TURN_TICKS - left, float(forward_mps[car]))
            for car, order in self.orders.items()
        }
