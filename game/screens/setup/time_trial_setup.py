"""Choosing the track and the car for a time trial."""

from game.screens.race.time_trial import TimeTrial, trial_setup
from game.screens.screen import Screen
from game.screens.setup.race_setup import RaceSetupScreen
from game.shell import Shell
from game.ui.widgets import Button, Row
from maps.course import Course
from rules.cars.spec import CarSpec
from rules.weather import Weather

HINT = "Alone, for as many laps as you like, against your best."


class TimeTrialSetupScreen(RaceSetupScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, driving=True)
        self.heading = "Time trial"

    def _rows(self) -> list[Row]:
        track, car, *_ = super()._rows()
        return [track, car, Button("Start time trial", self._start, HINT)]

    def _record_terms(self) -> tuple[Weather, bool]:
        return Weather.DRY, False

    def _race(self, course: Course, car: CarSpec) -> Screen:
        return TimeTrial(self.shell, course, trial_setup(course, car))
