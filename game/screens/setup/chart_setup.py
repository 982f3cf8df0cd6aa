"""Choosing a race for the lap chart: as for a Grand Prix, and how many people play."""

from game.screens.lapchart.hosts import OCCASION, SingleRace
from game.screens.lapchart.pit_wall import PitWallScreen
from game.screens.screen import Screen
from game.screens.setup.grand_prix_setup import GrandPrixSetupScreen
from game.shell import Shell
from game.ui.widgets import Button, Choice, Row
from maps.course import Course
from race.lapchart.chart import Chart
from race.orders.hot_seat import MOST_PEOPLE, shared_by
from rules.cars.spec import CarSpec

GO_HINT = "A lap at a time. Take the wheel when you like."


class ChartSetupScreen(GrandPrixSetupScreen):
    def __init__(self, shell: Shell) -> None:
        self._people = 1
        super().__init__(shell)
        self.heading = OCCASION

    def _rows(self) -> list[Row]:
        people = Choice(
            "People",
            lambda: range(1, min(self._field(), MOST_PEOPLE) + 1),
            lambda: min(self._people, self._field()),
            lambda count: setattr(self, "_people", count),
            hint="Several take turns at the one screen.",
        )
        track, car, *rest, _ = super()._rows()
        return [track, car, people, *rest, Button("Start race", self._start, GO_HINT)]

    def _start(self) -> None:
        if isinstance(course := self._load(), Course) and course.kind != "circuit":
            self.shell.messages.add("The lap chart needs a circuit. Choose another track.")
        else:
            super()._start()

    def _race(self, course: Course, car: CarSpec) -> Screen:
        setup = shared_by(self._entry(course, car), min(self._people, self._field()))
        return PitWallScreen(self.shell, Chart(course, setup), SingleRace(self.shell))
