"""The Use control. People, bots and the AI all select and use a car's things through this.

A new kind of thing is listed by `rules.combat.usables`, and has an `Equipment` that works it.
"""

from collections.abc import Mapping
from typing import Protocol

import numpy as np
from msgspec import Struct

from ai.levels import Level
from physics.controls import Controls
from race.setup import Setup
from rules.arrays import Flags, Ints
from rules.combat.usables import DELIBERATE, Usable
from rules.events import Event

AI_SHOWN_EVERY = 5
"""What an AI driver has left is brought up to date at one in this many tenths of a second."""


class Equipment(Protocol):
    """It works one kind of thing, for every car. `held` says that the button was down already."""

    def left(self, car: int, thing: Usable) -> int:
        """How many more times the thing can be used."""

    def is_ready(self, car: int, thing: Usable) -> bool:
        """Whether the rules let the car use it where it is now."""

    def use(self, car: int, thing: Usable, time_s: float, *, held: bool) -> list[Event]:
        """It is asked only of a thing that is ready, and has some left."""

    def is_wanted(
        self, car: int, thing: Usable, level: Level, time_s: float, *, held: bool
    ) -> bool:
        """Whether an AI driver has the button down."""


class UseState(Struct):
    selected: Ints
    """This field and the next two are as in a `Frame`."""
    left: Ints
    ready: Flags
    held: Flags
    """[car, use and next]: the buttons that were down when last looked at."""

    @staticmethod
    def fresh(count: int) -> "UseState":
        selected, left = np.zeros((2, count), np.intp)
        return UseState(selected, left, np.zeros(count, bool), np.zeros((count, 2), bool))


class UseControl:
    def __init__(self, setup: Setup, state: UseState, equipment: Mapping[str, Equipment]) -> None:
        self.state, self._equipment = state, equipment
        every = range(len(setup.entrants))
        self.things = {car: things for car in every if (things := setup.usables(car))}
        """Only the cars that have any have entries."""
        self._levels = [entrant.level for entrant in setup.entrants]
        for car in self.things:
            self._show(car)

    def take(self, car: int, controls: Controls, time_s: float) -> list[Event]:
        """A person's buttons, at every tick."""
        if car not in self.things:
            return []
        state, (held, stepped) = self.state, self.state.held[car].tolist()
        state.held[car] = controls.use, controls.next_use
        if controls.next_use and not stepped:
            self._select_next(car)
            self._show(car)
        return self._use(car, time_s, held=held) if controls.use else []

    def patrol(self, time_s: float) -> list[Event]:
        """Call it at each decision. A spent thing gives way once the button is let go."""
        events: list[Event] = []
        tenth = round(time_s * 10)
        for car in self.things:
            if level := self._levels[car]:
                events += self._let_ai_use(car, level, time_s)
                if (tenth + car) % AI_SHOWN_EVERY:
                    continue
            if not self._show(car) and not self.state.held[car, 0]:
                self._give_way(car)
        return events

    def select(self, car: int, index: int) -> None:
        if things := self.things.get(car):
            self.state.selected[car] = index % len(things)
            self._show(car)

    def left(self, car: int, index: int) -> int:
        if not (things := self.things.get(car)):
            return 0
        thing = things[index % len(things)]
        return self._equipment[thing.kind].left(car, thing)

    def after(self, car: int, index: int) -> int:
        """The next of the car's things that has some left, or else the same one."""
        count = len(self.things[car])
        others = ((index + step) % count for step in range(1, count))
        return next((other for other in others if self.left(car, other)), index)

    def _let_ai_use(self, car: int, level: Level, time_s: float) -> list[Event]:
        """The driver tries the things in turn from the next, so that all of them get used."""
        state, things = self.state, self.things[car]
        held, selected = state.held.item(car, 0), state.selected.item(car)
        turn = ((selected + step) % len(things) for step in range(1, len(things) + 1))
        for index in (selected,) if held else turn:
            equipment = self._equipment[(thing := things[index]).kind]
            if equipment.is_wanted(car, thing, level, time_s, held=held) and self.left(car, index):
                state.selected[car], state.held[car, 0] = index, True
                return self._use(car, time_s, held=held)
        state.held[car, 0] = False
        return []

    def _use(self, car: int, time_s: float, *, held: bool) -> list[Event]:
        if not (self._show(car) and self.state.ready[car]):
            return []
        thing = self.things[car][self.state.selected.item(car)]
        events = self._equipment[thing.kind].use(car, thing, time_s, held=held)
        self._show(car)
        return events

    def _select_next(self, car: int) -> None:
        self.state.selected[car] = self.after(car, self.state.selected.item(car))

    def _give_way(self, car: int) -> None:
        for index, thing in enumerate(self.things[car]):
            if thing.kind not in DELIBERATE and self.left(car, index):
                self.select(car, index)
                break

    def _show(self, car: int) -> int:
        """Gives what is left of the selected thing."""
        thing = self.things[car][self.state.selected.item(car)]
        equipment = self._equipment[thing.kind]
        self.state.left[car] = left = equipment.left(car, thing)
        self.state.ready[car] = equipment.is_ready(car, thing)
        return left
