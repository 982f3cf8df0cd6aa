"""A race in turns of one second: whose order is due, what is suggested, and when the cars move."""

from msgspec.structs import replace

from ai.levels import Level
from ai.trigger import WORTH_A_SHOT
from race.orders.forecast import Forecast, Forecaster
from race.orders.order import Order
from race.orders.pushing import PushGauge
from race.orders.suggestion import suggest
from race.race import Race
from race.weapons.targeting import NOBODY
from rules.combat.aim import Hold


class OrderTurns:
    """Making one stops the clock. All that it knows is in the race's state, and is saved with it.

    With nobody at a wheel, a spectator may command any car. It stays the AI's until its order
    is changed, so a race that is only stopped and started goes exactly as it would have.
    """

    def __init__(self, race: Race) -> None:
        self.race, self.state = race, race.state.orders
        self.forecaster = Forecaster(race)
        self._driven: dict[int, Order] = {}
        self._suggested: dict[int, tuple[Order, Forecast]] = {}
        self._written: dict[int, tuple[Order, Forecast]] = {}
        if not self.state.on:
            self._excuse_idling()
        self.state.on = True
        if len(race.setup.seats) > 1:
            for car in race.setup.seats:
                race.take_wheel(car)
        self.keep_up()

    @property
    def moving(self) -> bool:
        """Time must pass: the lights are on, or a turn is being played."""
        tick = self.race.state.tick
        return tick < 0 or self.state.ticks_left(tick) > 0

    @property
    def ticks_left(self) -> int:
        tick = self.race.state.tick
        return -tick if tick < 0 else self.state.ticks_left(tick)

    @property
    def people(self) -> list[int]:
        """The cars that people drive and that are still racing."""
        seats = (car for car in self.race.seats if car not in self.state.borrowed)
        return [car for car in seats if self.is_racing(car)]

    def is_racing(self, car: int) -> bool:
        return self.race.state.timing.is_racing(car)

    def gauge(self, car: int) -> PushGauge:
        return PushGauge.of(self.race.fleet, car)

    def due(self) -> int | None:
        """The person whose order is wanted next. A car that drives itself needs none."""
        waiting = (car for car in self.people if car not in self.state.sealed)
        return next((car for car in waiting if not self._drives_itself(car)), None)

    def driving(self, car: int) -> Order:
        """The first half of the work of a suggestion: all but whether to fire."""
        if car not in self._driven:
            self._driven[car] = suggest(self.race, car)
        return self._driven[car]

    def suggestion(self, car: int) -> tuple[Order, Forecast]:
        if car not in self._suggested:
            order = self.driving(car)
            ahead = self.forecaster.forecast(car, order)
            worth = ahead.shot.hold is Hold.READY and ahead.shot.chance >= WORTH_A_SHOT[Level.PRO]
            self._suggested[car] = replace(order, fire=worth), ahead
        return self._suggested[car]

    def order(self, car: int) -> Order:
        return self.state.orders.get(car) or self.suggestion(car)[0]

    def forecast(self, car: int) -> Forecast:
        order, (usual, ahead) = self.order(car), self.suggestion(car)
        if replace(order, fire=usual.fire) == usual:
            return ahead
        if car not in self._written or self._written[car][0] != order:
            self._written[car] = order, self.forecaster.forecast(car, order)
        return self._written[car][1]

    def thing_after(self, car: int, thing: int) -> int:
        return self.race.using.after(car, thing)

    def uses_left(self, car: int, thing: int) -> int:
        return self.race.using.left(car, thing)

    def write(self, car: int, order: Order) -> None:
        if order == self.suggestion(car)[0]:
            self.state.orders.pop(car, None)
        else:
            self.state.orders[car] = order

    def seal(self) -> None:
        """The order that is due is final. After the last, the cars move."""
        if (car := self.due()) is not None:
            self.state.orders[car] = self.order(car)
            self.state.sealed.append(car)
        if self.due() is None:
            self._begin()

    def keep_up(self) -> None:
        """Call it after time has passed."""
        if self.state.began is not None and not self.moving:
            self._clear()
        if not self.moving and self.people and all(map(self._drives_itself, self.people)):
            self._begin()

    def let_run(self, wheels: int = 1) -> None:
        """Back to real time. The AI stands in for the people beyond the number of `wheels`."""
        self._clear()
        self.state.on = False
        for car in self.race.setup.players[wheels:]:
            self.race.hand_to_ai(car)

    def _drives_itself(self, car: int) -> bool:
        """It is on the pit lane's autopilot, or is a wreck that waits for its spare."""
        return self.race.pits.drives(car) or car in self.race.state.wrecks.wrecks

    def _excuse_idling(self) -> None:
        """Someone who stood still by choice is not stuck, and is not advised to back away."""
        state = self.race.state
        idle = [car for car in self.race.seats if not state.controls.throttle[car]]
        state.driver_state.stalled_s[idle] = state.driver_state.no_progress_s[idle] = 0

    def _begin(self) -> None:
        race, state = self.race, self.state
        state.tows = {
            car: self.forecast(car).tows for car, order in state.orders.items() if not order.recover
        }
        state.borrowed = [car for car in state.orders if car not in race.seats]
        for car, order in state.orders.items():
            race.take_wheel(car)
            race.state.targeting.chosen[car] = order.target
            race.state.targeting.aim[car] = order.aim
            race.using.select(car, order.thing)
        state.began = race.state.tick

    def _clear(self) -> None:
        state = self.state
        for car in state.borrowed:
            self.race.hand_to_ai(car)
            self.race.state.targeting.chosen[car] = NOBODY
        state.orders, state.sealed, state.borrowed, state.began = {}, [], [], None
        state.tows = {}
        self._written.clear()
        self._driven.clear()
        self._suggested.clear()
