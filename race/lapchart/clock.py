"""Turns the chart's inches into seconds, so that it has times, gaps and best laps."""

from ai.levels import pace_of
from maps.course import Course
from race.lapchart.planning import lap_inches, stepped
from race.pits.planning import lane_loss_s
from race.setup import Setup
from race.timing.lap_estimate import estimate
from rules.cars.pace import unboosted_share
from rules.cars.spec import CarSpec
from rules.damage.fresh import design_of
from rules.lapchart import sheet_figures
from rules.lapchart.figures import FIGURES, Pace
from rules.terrain import Tyres
from rules.units import nearest
from rules.wear import shod


class Clock:
    """Par is the ideal lap of the best-rated car, which a clean push by that car matches.

    With `Setup.circuit_pace`, that lap is at the pace of the field's level.
    """

    def __init__(self, course: Course, setup: Setup) -> None:
        entrants, self._course = setup.entrants, course
        best = max(entrants, key=lambda entrant: sheet_figures.base_rating_of(entrant.car))
        self._skill, self._off_pace = best.skills.driver, dict[CarSpec, int]()
        self.lap_inches = lap_inches(course)
        self.par_gain = self._pushed_gain(best.car)
        self._car, self._pars_s = shod(best.car, Tyres.HARD), dict[float, float]()
        self._driven = setup.circuit_pace
        self._pace = pace_of(setup.usual_level) if self._driven else 1.0
        self.inch_s = self.par_s(0.0) / max(self.lap_inches, self.par_gain)
        """What one inch is worth."""

    def off_pace(self, car: CarSpec) -> int:
        """The inches that a duellist loses each lap, or gains, to lap as it does when driven.

        A rating tells F1 cars apart, but says too little of cars as unlike as these.
        """
        if car.kind != "duel":
            return 0
        if car not in self._off_pace:
            lap_s = estimate(self._course, car).lap_s * unboosted_share(
                design_of(car), car.weight_lb
            )
            self._off_pace[car] = nearest(self.behind_par(lap_s, 0.0, self._rating(car)))
        return self._off_pace[car]

    def behind_par(self, lap_s: float, wetness: float, rating: int) -> float:
        """The inches to come off a clean push at this rating, for the lap to take so long."""
        rated = self.par_gain - rating * FIGURES.paces[Pace.PUSH].times
        return min((lap_s - self.par_s(wetness)) / self.inch_s - rated, self.lap_inches)

    def pit_loss(self, standing_s: float) -> int:
        """The inches that a stop costs, with the lane."""
        if self._driven:
            return nearest((lane_loss_s(self._course) + standing_s) / self.inch_s)
        return sheet_figures.pit_loss(standing_s)

    def _pushed_gain(self, car: CarSpec) -> float:
        return self._rating(car) * FIGURES.paces[Pace.PUSH].times

    def _rating(self, car: CarSpec) -> int:
        return sheet_figures.final_rating(sheet_figures.base_rating_of(car), self._skill)

    def par_s(self, wetness: float) -> float:
        """The par lap time on the right tyres."""
        wetness = stepped(wetness)
        if wetness not in self._pars_s:
            car = shod(self._car, Tyres.RAIN) if wetness else self._car
            self._pars_s[wetness] = estimate(self._course, car, wetness, self._pace).lap_s
        return self._pars_s[wetness]
