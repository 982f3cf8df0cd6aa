"""The chart rounds miles a gallon, so a car may need more fuel to reach its box in real time."""

from race.lapchart.chart import Chart
from race.timing.lap_estimate import at_wear, estimate
from rules.damage.fresh import design_of
from rules.lapchart.tanks import chart_gal_per_gal

MARGIN_LAPS = 0.3
"""Fuel is lent for this much beyond the lap, since a car may start just past the pit entry."""


def lent_gal(chart: Chart, car: int) -> float:
    """The fuel lent to a car that has enough for its next lap on the chart but not in real time.

    The gallons are those of its tank in real time.
    """
    course, setup, lap = chart.course, chart.setup, chart.next_lap()
    has_gal, built = chart.state.runners[car].condition.fuel_gal, setup.entrants[car].car
    if not setup.rules.wear or setup.circuit_pace or has_gal <= lap.lap_use(car).fuel_gal:
        return 0.0
    use = at_wear(estimate(course, built).use, setup.rules.wear, course, setup.laps, built)
    needs_gal = min(use.fuel_gal * (lap.share + MARGIN_LAPS), design_of(built).fuel_gal)
    return max(needs_gal - has_gal / chart_gal_per_gal(built), 0.0)


def repaid_gal(left: Chart, car: int, has_gal: float, laps: float) -> float:
    """What a car has that comes back, these laps on and with no stop, to the chart that it `left`.

    One that borrowed has no more than if it had stayed on the chart.
    """
    if not lent_gal(left, car):
        return has_gal
    lap = left.next_lap()
    had_gal = left.state.runners[car].condition.fuel_gal
    return min(has_gal, max(had_gal - laps / lap.share * lap.lap_use(car).fuel_gal, 0.0))
