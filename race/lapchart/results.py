"""The classification of a chart."""

from race.control.penalties import with_penalties
from race.lapchart.clock import Clock
from race.lapchart.state import ChartState
from race.setup import Setup
from race.timing.results import Result, entered


def classify(setup: Setup, state: ChartState, clock: Clock, *, over: bool) -> list[Result]:
    """A lapped car takes the flag when it next crosses the line after the winner."""
    if state.verdict:
        return state.verdict
    order, losses = state.standings(), state.losses()
    leader, results = state.runners[order[0]], []
    for position, car in enumerate(order, 1):
        runner = state.runners[car]
        laps_down, behind = divmod(leader.inches - runner.inches, clock.lap_inches)
        out, best_s = runner.out, runner.best_lap_s
        result = entered(
            setup,
            car,
            losses,
            position=position,
            status=out.status if out else "finished" if over else "running",
            laps=runner.laps_when_out if out else max(state.lap - laps_down, 0),
            time=round(leader.time_s + behind * clock.inch_s, 3) if over and not out else None,
            best_lap=None if best_s is None else round(best_s, 3),
            pit_stops=runner.pit_stops,
            reason=out.reason if out else None,
        )
        results.append(result)
    return with_penalties(results, [runner.penalty_s for runner in state.runners])
