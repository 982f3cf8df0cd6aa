"""A crash that is driven, as a row of the control table: the least that the chart makes it cost."""

from typing import TYPE_CHECKING

from race.frames.frame import PitPhase
from race.lapchart.cars import ChartCars
from rules.lapchart.figures import FIGURES
from rules.lapchart.pace import mean_cost, row_at
from rules.motion import Motion
from rules.phrases import phrase
from rules.units import MPS_PER_MPH
from rules.wear import LapUse

if TYPE_CHECKING:
    from race.race import Race

CRASHES = FIGURES.crashes
TOTALS = {
    Motion.SKID: CRASHES.skid,
    Motion.FISHTAIL: CRASHES.skid,
    Motion.SPIN: CRASHES.spin,
    Motion.ROLL: CRASHES.beached,
    Motion.VAULT: CRASHES.beached,
    Motion.OVERTURNED: CRASHES.beached,
    Motion.BOGGED: CRASHES.beached,
}
MEAN_DIE = 3.5
AWAY_AFTER_S = 5.0
"""Until then a car that stands still is only slow off the grid."""


def trouble(race: "Race", car: int) -> int:
    """The total on the control table for what the car is in at this moment, or 0."""
    state, road, timing = race.state, race.course.road, race.state.timing
    if not (race.setup.rules.lapchart_dogfights and timing.is_racing(car)):
        return 0
    marshals, speed_mph = state.marshals, abs(state.fleet.bodies.velocity[car]) / MPS_PER_MPH
    if (
        car in state.wrecks.wrecks
        or marshals.missed[car]
        or marshals.released_s[car] > race.time_s > 0
    ):
        return CRASHES.beached
    total = TOTALS.get(Motion(race.fleet.motions()[car]), 0)
    if state.pits.phase[car] >= PitPhase.LANE_IN:
        return total
    here, offset_m = road.index(timing.station_m)[car], timing.offset_m[car]
    if not (race.course.painted or -road.left_m[here] <= offset_m <= road.right_m[here]):
        beached = speed_mph < CRASHES.beached_mph
        return max(total, CRASHES.beached if beached else CRASHES.off_the_road)
    halted = marshals.slow_s[car] > 0 and race.time_s > AWAY_AFTER_S and not race.control.neutral
    return max(total, CRASHES.spin) if halted or marshals.wrong_way_s[car] > 0 else total


def pay_for(cars: ChartCars, car: int, total: int) -> int:
    """The car takes the row's mean wear, and a note. It gives the inches that are to come off."""
    row, rules = row_at(total), cars.setup.rules
    inches = mean_cost(row, cars.rating(car).final, balanced=rules.lapchart_balance)
    cars.wear(car, LapUse(0.0, row.tyres, row.brakes).times(MEAN_DIE * min(rules.wear, 1)))
    cars.state.runners[car].notes.append(phrase("sheet.mistake", row.name, -inches))
    return inches
