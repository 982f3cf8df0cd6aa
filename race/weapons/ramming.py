"""Ramplates in a race: who may ram whom, and the warning of a charge."""

from collections.abc import Callable, Iterable

import numpy as np

from ai import ramming
from ai.driver_view import Rammers
from physics.fleet import Fleet
from race.damage.damage import Damage
from race.setup import Setup
from race.state import RaceState
from rules.damage.rams import leads_with_ramplate
from rules.events import Charge, Contact, Event


class Ramming:
    """A race has one only if its set-up `has_ramplates`."""

    def __init__(
        self,
        setup: Setup,
        race: RaceState,
        fleet: Fleet,
        damage: Damage,
        is_live: Callable[[int], bool],
    ) -> None:
        """`setup` is as it is driven now, and `is_live` says whether a car may fight."""
        self._setup, self._race, self._fleet, self._damage = setup, race, fleet, damage
        self._is_live, self._charges = is_live, race.driver_state.charges
        self._levels = [entrant.level for entrant in setup.entrants]
        designs = enumerate(victim.design for victim in damage.victims)
        self._fitted = [car for car, design in designs if "ramplate" in design.accessories]
        if not (setup.weapons and setup.rules.damage):  # Then a ramplate is only a bumper.
            self._fitted = []
        self._plated: list[int] = []
        self.arm()

    def arm(self) -> None:
        """Call it before each decision. A ramplate is cold when guns are, and can be shot off.

        The AI's strikes with its full force only once a charge has given its warning.
        """
        live = filter(self._is_live, self._fitted)
        self._plated = [n for n in live if leads_with_ramplate(self._damage.victims[n], "front")]
        charges, levels = self._charges, self._levels
        meant = (n for n in self._plated if not levels[n] or charges.is_committed(n))
        self._fleet.rammers = set(meant if self._setup.rules.racing_duels else ())

    def seen(self, time_s: float) -> Rammers:
        plated = np.zeros(len(self._levels), bool)
        plated[self._plated] = True
        hunters = {car: level for car in self._plated if (level := self._levels[car])}
        return Rammers(plated, hunters, lambda car: self._is_fair_game(car, time_s))

    def warn(self, time_s: float) -> list[Event]:
        """Call it after each decision. An AI driver may see a new charge in time to dodge it."""
        charges, events = self._charges, list[Event]()
        for car in self._plated:
            if (target := charges.target.item(car)) >= 0 and not charges.since_s.item(car):
                level = self._levels[target]
                charges.dodged[car] = bool(level and ramming.sees_it_coming(level, self._race.dice))
                events.append(Charge(time_s, car, target))
        return events

    def follow(self, events: Iterable[Event]) -> None:
        """A charge ends with whatever it strikes."""
        for event in events:
            if isinstance(event, Contact):
                for car in {event.car, event.other}.intersection(self._fitted):
                    if car is not None and self._charges.target.item(car) >= 0:
                        self._charges.end(car)

    def _is_fair_game(self, car: int, time_s: float) -> bool:
        return self._is_live(car) and not self._damage.is_protected(car, time_s)
