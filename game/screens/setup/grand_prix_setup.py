"""Choosing a Grand Prix: the circuit, the car, the field, the length and the weather."""

from msgspec.structs import replace

from game.screens.screen import Screen
from game.screens.setup.choice_rows import choice_row
from game.screens.setup.race_setup import RaceSetupScreen
from game.screens.weekend.paddock import PaddockScreen
from game.shell import Shell
from game.ui.widgets import Button, Row
from maps.course import Course
from race.pits.planning import with_openings
from race.setup import Seat, Setup
from race.timing.lap_estimate import with_scaled_wear
from race.weekend.files import SavedWeekend
from race.weekend.length import FULL_MILES, RaceLength
from race.weekend.weekend import TITLE, Weekend
from rules.cars.spec import CarSpec
from rules.weather import Weather
from sprites.wording import counted

LENGTH_HINT = f"Full is {FULL_MILES} miles. Shorter races wear the car faster."
GO_HINT = "Practice, qualifying and the race. Skip what you like."


class GrandPrixSetupScreen(RaceSetupScreen):
    slowest_in_front = False

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, driving=True)
        self.heading = TITLE

    def _rows(self) -> list[Row]:
        length = choice_row(
            self, "length", "Length", lambda: list(RaceLength), LENGTH_HINT, self._length
        )
        rows = [row for row in super()._rows()[:-1] if row.label not in ("Play", "Wear")]
        rows = [length if row.label == "Laps" else row for row in rows]
        return [*rows, Button("Start weekend", self._start, GO_HINT)]

    def _length(self, length: RaceLength) -> str:
        laps = f", {counted(length.laps(self._course), 'lap')}" if self._course else ""
        return length.title() + laps

    def _record_terms(self) -> tuple[Weather, bool]:
        return self.choices.weather, True

    def _race(self, course: Course, car: CarSpec) -> Screen:
        weekend = Weekend.new(course, self._entry(course, car))
        return PaddockScreen(self.shell, SavedWeekend(course, weekend, None), None)

    def _entry(self, course: Course, car: CarSpec) -> Setup:
        setup = self._line_up(course, [Seat(car)], self.choices.length.laps(course))
        setup = replace(setup, weather=self.choices.weather, grand_prix=True)
        return with_openings(course, with_scaled_wear(course, setup))
