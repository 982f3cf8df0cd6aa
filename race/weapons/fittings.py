"""The Use control's two switches on a car's weapons: the choice of round, and the pod ejectors."""

from collections.abc import Callable, Sequence

from ai.levels import Level
from race.damage.damage import Damage
from race.damage.events import DamageSource
from rules.cars.parts import PARTS
from rules.combat.arsenal import Armed
from rules.combat.magazines import rounds_left
from rules.combat.usables import Usable
from rules.damage import pods
from rules.events import Ejection, Event


class Magazines:
    """An `Equipment`. Each kind of round that a weapon can choose is a thing to use."""

    def __init__(self, armed: Sequence[Armed]) -> None:
        self._armed = armed

    def left(self, car: int, thing: Usable) -> int:
        armed, weapon = self._armed[car], thing.parts[0]
        fitted, gun = armed.design.weapons[weapon], armed.arsenal.guns[weapon]
        load, unspent = fitted.load, rounds_left(fitted, gun.shots, gun.out_of_turn)
        return sum(load[n] == thing.names[0] for n in unspent) * armed.works(weapon)

    def is_ready(self, car: int, thing: Usable) -> bool:
        """It is not, if it is the chosen kind already."""
        armed, weapon, kind = self._armed[car], thing.parts[0], thing.names[0]
        return armed.arsenal.guns[weapon].wanted != kind and kind in armed.kinds_on_offer(weapon)

    def use(self, car: int, thing: Usable, time_s: float, *, held: bool) -> list[Event]:
        self._armed[car].arsenal.guns[thing.parts[0]].wanted = thing.names[0]
        return []

    def is_wanted(
        self, car: int, thing: Usable, level: Level, time_s: float, *, held: bool
    ) -> bool:
        """The AI fires its best rounds first."""
        unchosen = self._armed[car].arsenal.guns[thing.parts[0]].wanted is None
        return unchosen and bool(PARTS.rounds[thing.names[0]].damage_per_die)


class Ejectors:
    """An `Equipment`."""

    def __init__(
        self, armed: Sequence[Armed], damage: Damage, is_racing: Callable[[int], bool]
    ) -> None:
        self._armed, self._damage, self._is_racing = armed, damage, is_racing

    def left(self, car: int, thing: Usable) -> int:
        armed = self._armed[car]
        return int(bool(pods.ejectable(armed.design, armed.condition)))

    def is_ready(self, car: int, thing: Usable) -> bool:
        return self._is_racing(car)

    def use(self, car: int, thing: Usable, time_s: float, *, held: bool) -> list[Event]:
        if held:
            return []
        armed = self._armed[car]
        report = pods.eject(armed.design, armed.condition)
        events = self._damage.apply(car, report, DamageSource(time_s, "strain", "top"))
        self._damage.renew(car)
        return [Ejection(time_s, car), *events]

    def is_wanted(
        self, car: int, thing: Usable, level: Level, time_s: float, *, held: bool
    ) -> bool:
        """The AI throws them off once they are empty."""
        return not (held or any(map(self._armed[car].shots_in, thing.parts)))
