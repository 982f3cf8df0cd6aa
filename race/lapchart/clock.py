"""Turns the chart's inches into seconds, so that it has times, gaps and best laps."""

from maps.course import Course
from race.lapchart.planning import lap_miles, stepped
from race.setup import Setup
from race.timing.lap_estimate import estimate
from rules.lapchart import sheet_figures
from rules.lapchart.figures import FIGURES, Pace
from rules.terrain import Tyres
from rules.wear import shod


class Clock:
    """Par is the ideal lap of the best-rated car, which a clean push by that car matches."""

    def __init__(self, course: Course, setup: Setup) -> None:
        entrants, self._course = setup.entrants, course
        best = max(entrants, key=lambda entrant: sheet_figures.base_rating_of(entrant.car))
        rating = sheet_figures.final_rating(
            sheet_figures.base_rating_of(best.car), best.skills.driver
        )
        self.lap_inches = max(sheet_figures.lap_inches(lap_miles(course)), 1)
        self.par_gain = rating * FIGURES.paces[Pace.PUSH].times
        self._car, self._pars_s = shod(best.car, Tyres.HARD), dict[float, float]()
        self.inch_s = self.par_s(0.0) / max(self.lap_inches, self.par_gain)
        """What one inch is worth."""

    def par_s(self, wetness: float) -> float:
        """The par lap time on the right tyres."""
        wetness = stepped(wetness)
        if wetness not in self._pars_s:
            car = shod(self._car, Tyres.RAIN) if wetness else self._car
            self._pars_s[wetness] = estimate(self._course, car, wetness).lap_s
        return self._pars_s[wetness]
