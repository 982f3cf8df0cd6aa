"""The Safety Car on the chart of a Grand Prix."""

from itertools import pairwise

from race.lapchart.lap import NEUTRAL
from race.lapchart.state import ChartState
from rules.events import Event, SafetyCar


def gather(state: ChartState, lap_inches: int) -> None:
    """Each car closes on the one ahead, as far as racing speed allows. Lapped cars stay lapped."""
    runners = [state.runners[car] for car in state.running()]
    most = int(lap_inches * (NEUTRAL.lap_time - 1))
    for place, (ahead, runner) in enumerate(pairwise(runners), 1):
        laps_down = (runners[0].inches - runner.inches) // lap_inches
        slot = runners[0].inches - laps_down * lap_inches - place * NEUTRAL.gap
        closed = min(slot, ahead.inches - NEUTRAL.gap, runner.inches + most)
        runner.inches = max(runner.inches, closed)


def review(state: ChartState, laps: int, time_s: float) -> list[Event]:
    """Call it after each lap. It may come out for a car that crashed or was shot out on it."""
    if state.safety_laps:
        state.safety_laps -= 1
        return [SafetyCar(time_s, "ending" if state.safety_laps else "in")]
    fresh = [r.out for r in state.runners if r.out and r.laps_when_out == state.lap - 1]
    if not any(out.cause for out in fresh) or laps - state.lap <= NEUTRAL.laps:
        return []
    if state.dice.die() > NEUTRAL.out_up_to:
        return []
    state.safety_laps = NEUTRAL.laps
    return [SafetyCar(time_s, "out")]
