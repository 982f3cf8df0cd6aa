"""A car's Push gauge as orders plan with it, and the ways to spend it in one second."""

import math
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ai.pushing import SPARE_S
from physics.envelope import envelope, push_gauge_s
from physics.fleet import Fleet
from race.orders.order import STEPS, THROUGHOUT, Order
from rules.handling.push import PushRule


class PushGauge(NamedTuple):
    rule: PushRule
    left: float
    """The share of the gauge that is left."""
    size_s: float
    """0 unless the rule has a gauge."""

    @staticmethod
    def of(fleet: Fleet, car: int) -> "PushGauge":
        budget = envelope(fleet.limits, np.abs(fleet.state.bodies.velocity)).budget
        size_s = push_gauge_s(fleet.limits, budget).item(car) * (fleet.push is PushRule.GAUGE)
        return PushGauge(fleet.push, fleet.state.skids.gauge.item(car), size_s)

    @property
    def left_s(self) -> float:
        return self.left * self.size_s

    @property
    def safe_steps(self) -> int:
        """For how many tenths of a second Push can be held with no fear of dice."""
        return max(math.ceil((self.left_s - SPARE_S) * STEPS), 0)


def longer_push(order: Order, suggested: Order, gauge: PushGauge) -> Order:
    """The next longest of: as suggested, while the gauge lasts, and all second. Then none."""
    lasting = tuple(step < gauge.safe_steps for step in range(STEPS))
    ways = [*[suggested.pushing] * suggested.push, lasting, THROUGHOUT]
    longer = [way for way in ways if sum(way) > order.push * sum(order.pushing)]
    return replace(order, push=bool(longer), pushing=min(longer, key=sum, default=THROUGHOUT))
