"""Saved charts and replays of them, checked before use."""

from itertools import chain
from pathlib import Path

import msgspec

from maps.course import Course
from race.lapchart.chart import Chart
from race.lapchart.state import MODE, ChartState, SheetLine
from race.lapchart.turn_based import ChartGame
from race.replay.reader import event_kinds
from race.replay.setup_blocks import SEEDS, read_setup
from race.replay.turns import TurnReplay
from race.saves.turns import SavedGame, save_game
from race.setup import Setup
from rules import events as race_events
from rules.damage.condition import Condition
from rules.events import Event
from rules.lapchart import events as chart_events
from rules.lapchart.fights import SECTORS
from rules.lapchart.figures import FIGURES
from rules.wear import WORN_OUT
from store.errors import FileError
from store.vetting import LARGEST, Bounds, blaming, require, vet

EVENT_KINDS = event_kinds(race_events, chart_events)
_OF_CARS = ("car", "by", "other", "to", "ahead", "behind", "order", "index", "blame", "stopped")
_COUNTS = ("pit_stops", "owed", "penalty_s", "fines", "fuel_gal", "fuel_used_gal", "tyre_miles")
_WEARS = ("front_wear", "back_wear", "brake_wear")
_TIMES = ("clock_s", "time_s", "best_lap_s")


def save_chart(chart: Chart, path: Path) -> None:
    """A failure is a `FileError`, and leaves the old save as it was."""
    save_game(path, ChartGame(chart).head, chart.setup, chart.course, chart.state)


def resume_chart(saved: SavedGame) -> Chart:
    if saved.head.mode != MODE:
        raise FileError(saved.file.path, f"this is a saved {saved.head.mode} game, not a lap chart")
    course, setup = saved.course, read_setup(saved.file)
    with blaming(saved.file.path, "the state"):
        return checked(course, setup, saved.state(_fresh(course, setup), bounds(setup)))


class _Written(msgspec.Struct):
    sheet: list[SheetLine]


class ChartReplay:
    """Each step has only the rows that it wrote, so a sheet is put together from those before."""

    def __init__(self, replay: TurnReplay) -> None:
        self._replay, self._setup = replay, read_setup(replay.file)
        self._bounds = bounds(self._setup)
        self._written: list[list[SheetLine]] = []

    def chart_at(self, move: int) -> Chart:
        """As it stood after that move."""
        replay, before = self._replay, move - self._replay.first
        for earlier in range(replay.first + len(self._written), move):
            self._written.append(replay.state(earlier, _Written, self._bounds).sheet)
        state = replay.state(move, ChartState, self._bounds)
        state.sheet[:0] = chain.from_iterable(self._written[:before])
        with blaming(replay.path, f"move {move}"):
            return checked(replay.course, self._setup, state)

    def events_at(self, move: int) -> list[Event]:
        return self._replay.events(move, EVENT_KINDS, self._bounds)


def left_behind(course: Course, setup: Setup, data: bytes) -> ChartState:
    """The state that a race in real time keeps of the chart that it came from."""
    state = msgspec.msgpack.decode(data, type=ChartState)
    vet(state, bounds=bounds(setup), endless=True)
    return checked(course, setup, state).state


def bounds(setup: Setup) -> Bounds:
    return {
        "seed": SEEDS,
        "sector": (0, SECTORS - 1),
        "driven": (0, 1),
        "position": (1, len(setup.entrants)),
        "safety_laps": (0, FIGURES.safety_car.laps),
        **dict.fromkeys(("lap", "laps_when_out"), (0, setup.laps)),
        **dict.fromkeys(_OF_CARS, (0, len(setup.entrants) - 1)),
        **dict.fromkeys((*_COUNTS, "braked_mph2", "leaking_gal"), (0, LARGEST)),
        **dict.fromkeys(_WEARS, (0, WORN_OUT)),
        **dict.fromkeys(_TIMES, (-LARGEST, LARGEST)),
    }


def checked(course: Course, setup: Setup, state: ChartState) -> Chart:
    """A state that cannot be of this race raises ValueError."""
    fresh = _fresh(course, setup)
    require(sorted(state.order) == fresh.order, "the order is not of these cars")
    require(len(state.runners) == len(fresh.runners), "a car is missing")
    for runner, new in zip(state.runners, fresh.runners, strict=True):
        require(_build(runner.condition) == _build(new.condition), "the parts are another car's")
        guns, crew = len(runner.arsenal.guns), len(runner.arsenal.acted_s)
        require(
            (guns, crew) == (len(new.arsenal.guns), len(new.arsenal.acted_s)), "a gun is missing"
        )
        require(not runner.out or runner.out.reason, "a retirement has no reason")
    for fight in state.fights:
        require(fight.ahead != fight.behind, "a car fights itself")
        require(fight.answers.keys() <= set(fight.cars), "a fight is answered by a third car")
    chart = Chart(course, setup, state)
    if chart.fight and chart.fight.under_way:
        from race.lapchart.duel import duel  # It needs the physics, as few charts do.

        require(chart.fight.joined, "a fight has begun that nobody started")
        duel(chart)
    return chart


def _fresh(course: Course, setup: Setup) -> ChartState:
    require(len(setup.entrants) <= len(course.grid.points), "the grid is too short")
    return Chart(course, setup).state


def _build(condition: Condition) -> object:
    parts = {
        key: (part.id, part.kind, part.place, part.material, part.shell, part.full > 0)
        for key, part in condition.parts.items()
    }
    return parts, [person.role for person in condition.crew]
