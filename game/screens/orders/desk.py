"""One car's order while it is being written: the arrow's tip, the switches and the forecast."""

import dataclasses
from functools import cached_property

from msgspec.structs import replace

from game.screens.arrow import Fan, Tip
from race.frame import Frame
from race.orders.forecast import REACH_PEDALS, REACH_STEERS, Forecast
from race.orders.order import Order
from race.orders.turns import Turns
from rules.combat.aim import Aim

STEP = 0.04 + 0.1j
"""Of the steering and of the pedals, for one press."""


class Desk:
    """However often the order changes, a forecast is made only when one is looked at."""

    def __init__(self, turns: Turns, car: int) -> None:
        self.turns, self.car = turns, car
        self.order = turns.order(car)
        self._ahead: Forecast | None = None

    @cached_property
    def tip(self) -> Tip:
        return Tip(self._reach(), complex(self.order.steer, self.order.pedal), STEP)

    @property
    def ahead(self) -> Forecast:
        self._ahead = self._ahead or self.turns.forecast(self.car)
        return self._ahead

    @property
    def changed(self) -> bool:
        return self.order != self.turns.suggestion(self.car)[0]

    def sighted(self, frame: Frame) -> Frame:
        """With the car's sights showing this order's shot."""
        sights = {}
        for name, value in (*self.ahead.shot._asdict().items(), ("aim", self.order.aim)):
            sights[name] = getattr(frame, name).copy()
            sights[name][self.car] = value
        return dataclasses.replace(frame, **sights)

    def follow_tip(self) -> None:
        self._write(replace(self.order, steer=self.tip.setting.real, pedal=self.tip.setting.imag))

    def nudge(self, way: complex) -> None:
        self.tip.nudge(way)
        self.follow_tip()

    def toggle(self, switch: str) -> None:
        self._write(replace(self.order, **{switch: not getattr(self.order, switch)}))

    def next_target(self) -> None:
        guns = self.turns.forecaster.guns(self.car)
        target = guns.next_target(self.order, self.ahead.shot.target)
        self._write(replace(self.order, target=target))

    def next_aim(self) -> None:
        self._write(replace(self.order, aim=Aim((self.order.aim + 1) % len(Aim))))

    def reset(self) -> None:
        self._write(self.turns.suggestion(self.car)[0])
        self.tip.setting = complex(self.order.steer, self.order.pedal)

    def _write(self, order: Order) -> None:
        before, self.order = self.order, order
        if order != before:
            self.turns.write(self.car, order)
            self._ahead = None
        if (order.push, order.reverse) != (before.push, before.reverse):
            self.tip.hold_within(self._reach())

    def _reach(self) -> Fan:
        return Fan(REACH_STEERS, REACH_PEDALS, self.turns.forecaster.reach(self.car, self.order))
