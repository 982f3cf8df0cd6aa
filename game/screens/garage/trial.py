"""The test drive: alone on a track, in any design, for no record."""

from collections.abc import Sequence

from ai.levels import Level
from game.screens.race.racing import Racing
from game.shell import Shell
from maps.course import Course
from race.setup import Seat, line_up
from rules.cars.spec import CarSpec
from rules.events import Event, Lap
from sprites.wording import lap_time

LAPS = 10


class Trial(Racing):
    recorded = can_save = keeps_laps = False

    def __init__(self, shell: Shell, course: Course, car: CarSpec) -> None:
        setup = line_up(
            course, [car], [Level.ROOKIE], seed=0, count=1, laps=LAPS, seats=[Seat(car)]
        )
        super().__init__(shell, course, setup)
        self._laps_s: list[float] = []

    def take_in(self, events: Sequence[Event]) -> None:
        self._laps_s += [event.seconds for event in events if isinstance(event, Lap)]
        super().take_in(events)

    def show_results(self) -> None:
        self.shell.close(self)

    def leave(self) -> None:
        super().leave()
        if self._laps_s:
            self.shell.messages.add(f"Best lap of the test drive: {lap_time(min(self._laps_s))}")
