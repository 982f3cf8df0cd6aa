"""Choosing a quick race for split screen. The cars are chosen on joining."""

from functools import partial

from msgspec.structs import replace

from game.screens.race.split import SplitRace
from game.screens.screen import Screen
from game.screens.setup.join import FEWEST_PLAYERS, JoinScreen
from game.screens.setup.race_setup import RaceSetupScreen
from game.shell import Shell
from game.ui.widgets import Button, Row
from maps.course import Course
from race.setup import Seat
from rules.cars.spec import CarSpec

HINT = "Two to four, on pads or two to a keyboard."


class SplitSetupScreen(RaceSetupScreen):
    has_players = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, driving=False)
        self.heading = "Split screen"

    def _rows(self) -> list[Row]:
        *rows, _ = super()._rows()
        return [*rows, Button("Choose players", self._start, HINT)]

    def _race(self, course: Course, car: CarSpec) -> Screen:
        cars = [each for each in self._cars if not self._own.objection(each)]
        cars = self.choices.rivals(course, []) if self.choices.equal_cars else cars
        room = max(self._room(), FEWEST_PLAYERS)
        return JoinScreen(self.shell, cars, partial(self._go, course), room=room)

    def _go(self, course: Course, cars: list[CarSpec]) -> None:
        """The field grows if it is too small for the people."""
        if len(cars) > self._room():
            self.shell.messages.add("This track's grid is too small. Choose another.")
            return
        self.choices = replace(self.choices, cars=max(self.choices.cars, len(cars)))
        setup = self._setup(course, [Seat(car) for car in cars])
        self.shell.open(SplitRace(self.shell, course, setup))
