"""One car's order while it is being written: the arrow's tip, the switches and the forecast."""

import dataclasses
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from game.ui.move_arrow import ArrowTip, Fan
from race.frames.frame import Frame
from race.match.commands import WriteOrder
from race.match.match import Match
from race.orders.forecast import REACH_PEDALS, REACH_STEERS, Forecast
from race.orders.order import Order, Use
from race.orders.pushing import longer_push
from race.orders.turns import OrderTurns
from rules.arrays import Points
from rules.combat.aim import Aim

STEP = 0.04 + 0.1j
"""One press moves the steering and the pedals by this much."""


class OrderEditor:
    """The suggestion, the forecast and the reach each drive the cars for a second.

    That is too much for one frame, so `prepare` does one at a time. Whatever is asked for sooner
    is worked out on the spot.
    """

    def __init__(self, match: Match, turns: OrderTurns, car: int) -> None:
        self.match, self.turns, self.car = match, turns, car
        self.ready = False
        """The order and its forecast can be shown."""
        self._begun = False
        self._ahead: Forecast | None = None
        self._reached: tuple[object, ...] | None = None
        """Push and Reverse, as they were when the reach was found."""

    def prepare(self) -> None:
        """Call it once a frame."""
        if not self._begun:
            self._begun = True
            self.turns.driving(self.car)
        elif self._ahead is None:
            self._ahead = self.turns.forecast(self.car)
        else:
            self.find_reach()
        self.ready = self.ready or self._ahead is not None

    @property
    def order(self) -> Order:
        return self.turns.order(self.car)

    @cached_property
    def tip(self) -> ArrowTip:
        """Keys can move it at once. It has a place on the ground only after `find_reach`."""
        nowhere = np.zeros((len(REACH_STEERS), len(REACH_PEDALS)), complex)
        return ArrowTip(_fan(nowhere), complex(self.order.steer, self.order.pedal), STEP)

    @property
    def outline(self) -> Points | None:
        """The outline of where the car can get to, once that is known."""
        return self.tip.region.outline if self._reached else None

    def find_reach(self) -> None:
        order = self.order
        if self._reached != (switches := (order.push, order.pushing, order.reverse)):
            self._reached = switches
            self.tip.hold_within(
                _fan(self.turns.forecaster.reach(self.car, order, self.ahead.tows))
            )

    @property
    def ahead(self) -> Forecast:
        self._ahead = self._ahead or self.turns.forecast(self.car)
        return self._ahead

    @property
    def changed(self) -> bool:
        return self.order != self.turns.suggestion(self.car)[0]

    def sighted(self, frame: Frame) -> Frame:
        """The frame with the odds that this order gives and takes, and its Push held."""
        targeting = {}
        shown = self.ahead.shot._asdict() | {"aim": self.order.aim, "push": self.order.push}
        del shown["roll"]
        left = self.turns.uses_left(self.car, self.order.thing)
        shown |= {"use_selected": self.order.thing, "use_left": left}
        for name, value in shown.items():
            targeting[name] = getattr(frame, name).copy()
            targeting[name][self.car] = value
        targeting["aiming_chance"] = frame.aiming_chance.copy()
        for firer, chance in self.ahead.incoming:
            targeting["aiming_chance"][firer] = chance
        return dataclasses.replace(frame, **targeting)

    def follow_tip(self) -> None:
        self._write(replace(self.order, steer=self.tip.setting.real, pedal=self.tip.setting.imag))

    def nudge(self, way: complex) -> None:
        self.tip.nudge(way)
        self.follow_tip()

    def toggle(self, switch: str) -> None:
        self._write(replace(self.order, **{switch: not getattr(self.order, switch)}))

    def next_push(self) -> None:
        suggested, _ = self.turns.suggestion(self.car)
        self._write(longer_push(self.order, suggested, self.turns.gauge(self.car)))

    def next_target(self) -> None:
        guns = self.turns.forecaster.guns(self.car)
        target = guns.next_target(self.order, self.ahead.shot.target)
        self._write(replace(self.order, target=target))

    def next_aim(self) -> None:
        self._write(replace(self.order, aim=Aim((self.order.aim + 1) % len(Aim))))

    def next_use(self) -> None:
        self._write(replace(self.order, use=Use((self.order.use + 1) % len(Use))))

    def next_thing(self) -> None:
        self._write(replace(self.order, thing=self.turns.thing_after(self.car, self.order.thing)))

    def reset(self) -> None:
        self._write(self.turns.suggestion(self.car)[0])
        self.tip.setting = complex(self.order.steer, self.order.pedal)

    def _write(self, order: Order) -> None:
        if order != self.order:
            self.match.send(self.car, WriteOrder(order))
            self._ahead = None


def _fan(ends: Points) -> Fan:
    return Fan(REACH_STEERS, REACH_PEDALS, ends)
