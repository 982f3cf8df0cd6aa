"""A chart as a `TurnBasedGame`, so that it is recorded as the other such games are."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from race.lapchart.chart import Chart
from race.lapchart.state import MODE, ChartState
from race.turn_based import TurnBasedGame
from rules.events import Event
from rules.lapchart.fights import Answer


class PlayLap(NamedTuple):
    """Play a lap with the choices as they stand."""


class Reply(NamedTuple):
    car: int
    answer: Answer


class Simulate(NamedTuple):
    """Leave the fight that waits to the dice."""


class Driven(NamedTuple):
    """Laps or a fight were taken in real time, and the race goes on from this chart."""

    chart: Chart
    events: Sequence[Event] = ()


Move = PlayLap | Reply | Simulate | Driven


class ChartGame(TurnBasedGame):
    name = "Lap chart"
    state: ChartState
    """The state as a replay keeps it: its sheet has only the rows that the last move wrote."""

    def __init__(self, chart: Chart) -> None:
        super().__init__(MODE, chart.course, chart.setup, chart.setup.laps)
        self.chart, self.state, self._rows_kept = chart, chart.state, len(chart.state.sheet)

    @property
    def turn(self) -> int:
        return self.chart.state.lap

    @property
    def over(self) -> bool:
        return self.chart.over

    def think(self) -> Move:
        return Simulate() if self.chart.fight else PlayLap()

    def apply(self, move: Move) -> Sequence[Event]:
        events, state = self._make(move), self.chart.state
        self.state = replace(state, sheet=state.sheet[self._rows_kept :])
        self._rows_kept = len(state.sheet)
        return events

    def _make(self, move: Move) -> Sequence[Event]:
        if isinstance(move, Driven):
            self.chart = move.chart
            return move.events
        if isinstance(move, Reply):
            return self.chart.answer(move.car, move.answer)
        return self.chart.settle() if isinstance(move, Simulate) else self.chart.play_lap()

    def results(self) -> Sequence[object]:
        return self.chart.results()

    def summary(self) -> dict[str, Any]:
        return self.chart.summary()
