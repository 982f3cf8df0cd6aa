"""What an order would lay on the road, and what its path would meet there."""

from physics.bodies import Bodies
from physics.controls import TICK_S
from race.orders.order import Order
from race.race import Race
from race.weapons.dropping import Placing, interval_s, placing
from rules.combat.usables import DROPPED
from rules.damage.fresh import design_of


class DropForecast:
    """Follows one car through a trial of its order. The race is left alone."""

    def __init__(self, race: Race, car: int, order: Order) -> None:
        self.laid: list[Placing] = []
        self._race, self._car, self._order = race, car, order
        self._loads: dict[int, tuple[int, float]] = {}
        """For each weapon that the order uses, its shots and when it last dropped."""
        if race.droppers and order.use and (things := race.setup.usables(car)):
            thing, guns = things[order.thing % len(things)], race.state.targeting.arsenals[car].guns
            if thing.kind == DROPPED and race.droppers.is_ready(car, thing):
                shots_in = race.droppers.shots_in
                self._loads = {n: (shots_in(car, n), guns[n].fired_s) for n in thing.parts}

    def follow(self, tick: int, bodies: Bodies, time_s: float) -> None:
        """Call it after each tick of the turn."""
        race, car = self._race, self._car
        if not (self._loads and race.hazards and self._order.uses(tick)):
            return
        due_s = time_s - interval_s(abs(bodies.velocity.item(car))) + TICK_S / 2
        weapons, rules = (
            design_of(race.setup.entrants[car].car).weapons,
            race.hazards.counters.rules,
        )
        for n, (shots, dropped_s) in self._loads.items():
            if shots and dropped_s <= due_s:
                self._loads[n] = shots - 1, time_s
                where = bodies.position.item(car), bodies.heading.item(car)
                self.laid.append(placing(weapons[n], rules, *where))
