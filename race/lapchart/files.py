"""Saved charts and replays of them, checked before use."""

from itertools import chain
from pathlib import Path

import msgspec

from maps.course import Course
from race.lapchart.chart import Chart
from race.lapchart.checks import check_state, fresh_state, read_state, sizes
from race.lapchart.state import MODE, ChartState, SheetLine
from race.lapchart.turn_based import ChartGame
from race.replay.reader import event_kinds
from race.replay.setup_blocks import read_setup
from race.replay.turns import TurnReplay
from race.saves.turns import SavedGame, save_game
from race.setup import Setup
from rules import events as race_events
from rules.events import Event
from rules.lapchart import events as chart_events
from store.errors import FileError
from store.vetting import blaming, require

EVENT_KINDS = event_kinds(race_events, chart_events)


def save_chart(chart: Chart, path: Path, *more: tuple[bytes, bytes]) -> None:
    """A failure is a `FileError`, and leaves the old save as it was."""
    save_game(path, ChartGame(chart).head, chart.setup, chart.course, chart.state, more=more)


def resume_chart(saved: SavedGame) -> Chart:
    if saved.head.mode != MODE:
        raise FileError(saved.file.path, f"this is a saved {saved.head.mode} game, not a lap chart")
    course, setup = saved.course, read_setup(saved.file)
    with blaming(saved.file.path, "the state"):
        return _resumed(course, setup, saved.state(fresh_state(course, setup), sizes(setup)))


class _Written(msgspec.Struct):
    sheet: list[SheetLine]


class ChartReplay:
    """Each step has only the rows that it wrote, so a sheet is put together from those before."""

    def __init__(self, replay: TurnReplay) -> None:
        self._replay, self._setup = replay, read_setup(replay.file)
        self._sizes = sizes(self._setup)
        self._written: list[list[SheetLine]] = []

    def chart_at(self, move: int) -> Chart:
        """The chart as it stood after that move."""
        replay, before = self._replay, move - self._replay.first
        for earlier in range(replay.first + len(self._written), move):
            self._written.append(replay.state(earlier, _Written, self._sizes).sheet)
        state = replay.state(move, ChartState, self._sizes)
        state.sheet[:0] = chain.from_iterable(self._written[:before])
        with blaming(replay.path, f"move {move}"):
            return _resumed(replay.course, self._setup, state)

    def events_at(self, move: int) -> list[Event]:
        return self._replay.events(move, EVENT_KINDS, self._sizes)


def left_behind(course: Course, setup: Setup, data: bytes) -> ChartState:
    """The chart that a saved weekend holds, with any fight that was being driven."""
    return _resumed(course, setup, read_state(course, setup, data)).state


def _resumed(course: Course, setup: Setup, state: ChartState) -> Chart:
    check_state(course, setup, state)
    chart = Chart(course, setup, state)
    if chart.fight and chart.fight.under_way:
        from race.lapchart.duel import duel  # It needs the physics, as few charts do.

        require(chart.fight.joined, "a fight has begun that nobody started")
        duel(chart)
    return chart
