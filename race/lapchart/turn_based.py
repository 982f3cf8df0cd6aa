"""A chart as a `TurnBasedGame`, so that it is recorded as the other such games are."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from maps.course import Course
from race.lapchart.chart import Chart
from race.lapchart.state import MODE, ChartState
from race.replay.format import Head
from race.replay.writer import outline_of
from race.setup import Setup
from rules.events import Event
from rules.lapchart.fights import Answer


class PlayLap(NamedTuple):
    """Play a lap with the choices as they stand."""


class Reply(NamedTuple):
    car: int
    answer: Answer


class Simulate(NamedTuple):
    """The fight that waits."""


class Driven(NamedTuple):
    """Laps or a fight were taken in real time, and the race goes on from this chart."""

    chart: Chart
    events: Sequence[Event] = ()


Move = PlayLap | Reply | Simulate | Driven


class ChartGame:
    name = "Lap chart"

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self._rows = slice(0, len(chart.state.sheet))
        course, setup = chart.course, chart.setup
        outline = outline_of(course.road.points)
        self.head = Head(MODE, course.name, course.title, setup.seed, setup.laps, outline)

    @property
    def course(self) -> Course:
        return self.chart.course

    @property
    def setup(self) -> Setup:
        return self.chart.setup

    @property
    def state(self) -> ChartState:
        """The state as a replay keeps it: its sheet has only the rows that the last move wrote."""
        return replace(self.chart.state, sheet=self.chart.state.sheet[self._rows])

    @property
    def turn(self) -> int:
        return self.chart.state.lap

    @property
    def over(self) -> bool:
        return self.chart.over

    @property
    def person_to_move(self) -> bool:
        return not self.over and bool(self.chart.people or self.chart.fight)

    @property
    def has_people(self) -> bool:
        return bool(self.setup.seats)

    def opening(self) -> Sequence[Event]:
        return []

    def think(self) -> Move:
        return Simulate() if self.chart.fight else PlayLap()

    def play(self, move: Move) -> Sequence[Event]:
        events = self._make(move)
        self._rows = slice(self._rows.stop, len(self.chart.state.sheet))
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
