"""The classification of a chart."""

from typing import TYPE_CHECKING, Any

from race.control.penalties import with_penalties
from race.lapchart.state import MODE
from race.simulate import ALWAYS_COUNTED, summed_up
from race.timing.results import Result, entered

if TYPE_CHECKING:
    from race.lapchart.chart import Chart


def classify(chart: "Chart") -> list[Result]:
    """A lapped car takes the flag when it next crosses the line after the winner."""
    state, clock, over = chart.state, chart.clock, chart.over
    if state.verdict:
        return state.verdict
    order = state.standings()
    leader, results = state.runners[order[0]], []
    for position, car in enumerate(order, 1):
        runner = state.runners[car]
        laps_down, behind = divmod(leader.inches - runner.inches, clock.lap_inches)
        out, best_s = runner.out, runner.best_lap_s
        result = entered(
            chart.setup,
            car,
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


def summary(chart: "Chart") -> dict[str, Any]:
    """As `--json` gives it. Its turns are laps."""
    results, state = classify(chart), chart.state
    ends_s = [result.time or 0.0 for result in results]
    ends_s += [runner.out.time_s for runner in state.runners if runner.out]
    seconds = max(ends_s) if chart.over else chart.time_s
    counts = dict.fromkeys(ALWAYS_COUNTED, 0) | state.counts
    shared = summed_up(chart.course, chart.setup, results, seconds, counts)
    return shared | {"mode": MODE, "turns": state.lap}
