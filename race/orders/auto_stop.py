"""Says when a race that runs on its suggested orders should stop: a corner, a rival or a hit."""

from collections.abc import Sequence

import numpy as np

from race.orders.corner import ASTRAY, CornerVerdict
from race.orders.forecast import Forecast
from race.orders.order import Order
from race.orders.turns import OrderTurns
from rules.events import Charge, Contact, Crash, Damage, Event

CLOSE_M = 14.0
"""A rival that comes this near is worth a look."""
PARTED_M = 30.0
CORNER_LOCK = 0.5
CORNER_BRAKING = 0.3
CORNER = "A corner is coming"
RIVAL = "A rival is close"
SHOT = "You have a shot"
COUNTER = "Something lies in your path"
CHARGED = "A car is about to ram you"
AIMED_AT = "A rival is taking aim"
HIT = "You were hit"
TROUBLE = "The car is in trouble"


class AutoStop:
    """It stops only for what is new: not for the corner or the rivals that it began among."""

    def __init__(self, turns: OrderTurns, cars: Sequence[int]) -> None:
        self._turns, self._cars = turns, cars
        self._shaken: str | None = None
        self._near: dict[int, set[int]] = {car: set() for car in cars}
        self._known: dict[int, list[str]] = {car: [] for car in cars}
        self.reason()

    def note(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Contact) and {event.car, event.other} & {*self._cars}:
                self._shaken = HIT
            elif isinstance(event, Charge) and event.target in self._cars:
                self._shaken = self._shaken or CHARGED
            elif isinstance(event, Damage) and event.cause == "strain":
                continue  # The driver asked for it.
            elif isinstance(event, Damage | Crash) and event.car in self._cars:
                self._shaken = self._shaken or (HIT if isinstance(event, Damage) else TROUBLE)

    def reason(self) -> str | None:
        """Ask once between turns."""
        news = [self._shaken] if self._shaken else []
        for car in filter(self._turns.is_racing, self._cars):
            order, ahead = self._turns.suggestion(car)
            present = _matters(order, ahead)
            news += [each for each in present if each not in self._known[car]]
            self._known[car] = present
            news += [RIVAL] * self._meets_someone(car, ahead)
        return news[0] if news else None

    def _meets_someone(self, car: int, ahead: Forecast) -> bool:
        gaps_m = {n: np.abs(path - ahead.path).min() for n, path in ahead.rivals.items()}
        known = {n for n in self._near[car] if gaps_m.get(n, np.inf) < PARTED_M}
        self._near[car] = known | {n for n, gap_m in gaps_m.items() if gap_m < CLOSE_M}
        return self._near[car] != known


def _matters(order: Order, ahead: Forecast) -> list[str]:
    bends = abs(order.steer) > CORNER_LOCK or min(order.pedalling) < -CORNER_BRAKING
    astray = ahead.corner.verdict in ASTRAY
    found = {
        TROUBLE: order.recover or order.reverse or astray,
        COUNTER: bool(ahead.meets),
        CORNER: bends and ahead.corner.verdict is not CornerVerdict.CLEAR,
        AIMED_AT: bool(ahead.incoming),
        SHOT: order.fire,
    }
    return [matter for matter, present in found.items() if present]
