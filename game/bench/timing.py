"""How fast a race is simulated, and how long its frames take."""

import math
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.live_race import LiveRace
from maps.course import Course
from physics.controls import TICK_S, TICKS_PER_S
from race.match.match import Match
from race.race import Race
from race.setup import Setup
from race.state import RaceState
from rules.house import TABLETOP
from sprites.camera import Camera
from sprites.canvas import Canvas
from sprites.hud.display import Hud
from sprites.view import RaceView

CLOCK = time.perf_counter if sys.platform == "win32" else time.process_time
"""Processor time, which other programs do not inflate. Windows counts that too coarsely."""
BASELINE_FRAMES = 120
RUN_UP_S = 2.5
PILE_UP_S = 10
TURNED_SHARE = 0.3


class FrameTimes(Struct, frozen=True):
    count: int
    median_ms: float
    p99_ms: float
    worst_ms: float

    @staticmethod
    def of(seconds: list[float]) -> "FrameTimes":
        median, p99, worst = (np.percentile(seconds, [50, 99, 100]) * 1000).round(2).tolist()
        return FrameTimes(len(seconds), median, p99, worst)


class PileUp(Struct, frozen=True):
    frame: FrameTimes
    contacts: int
    shots: int
    cars_out: int


def simulation_rate(course: Course, setup: Setup, longest_s: float) -> float:
    """The rate as a multiple of real time, from lights out to the leader's first lap."""
    race = Race(course, setup)
    while race.time_s < 0:
        race.step({})
    started = CLOCK()
    while race.time_s < longest_s and np.isnan(race.frame().last_lap_s).all():
        for _ in range(TICKS_PER_S):
            race.step({})
    return race.time_s / (CLOCK() - started)


def race_frames(canvas: Canvas, course: Course, setup: Setup, longest_s: float) -> FrameTimes:
    """A mid-field car's first lap with every aid on, the race's own tick included."""
    live, car = LiveRace(Match.start(course, setup)), len(setup.entrants) // 2
    show = frame_drawer(canvas, live, car)

    def first_lap() -> Iterator[float]:
        while live.frame.time_s < longest_s and np.isnan(live.frame.last_lap_s[car]):
            yield _timed(show)

    while live.frame.time_s < 0:
        show()
    return FrameTimes.of(list(first_lap()))


def pile_up(course: Course, setup: Setup) -> Race:
    """The busiest scene: with weapons free, the leaders turn and meet the rest head on."""
    setup = replace(setup, weapons=True, rules=replace(setup.rules, damage=TABLETOP.damage))
    race = Race(course, setup)
    while race.time_s < RUN_UP_S:
        race.step({})
    state = RaceState.from_bytes(race.snapshot())
    leaders = np.argsort(race.frame().place)[: round(len(setup.entrants) * TURNED_SHARE)]
    state.fleet.bodies.velocity[leaders] *= -1
    state.fleet.bodies.heading[leaders] += math.pi
    state.targeting.free[:] = True
    return Race(course, setup, state)


def pile_up_frames(canvas: Canvas, course: Course, setup: Setup, longest_s: float) -> PileUp:
    """The view is from its middle. The first frame, which paints all of it, is not counted."""
    live = LiveRace(Match(pile_up(course, setup)))
    show = frame_drawer(canvas, live, len(setup.entrants) // 2)
    show()
    seconds = [_timed(show) for _ in range(round(min(PILE_UP_S, longest_s) * TICKS_PER_S))]
    kinds = Counter(event.kind for event in live.match.events)
    return PileUp(FrameTimes.of(seconds), kinds["contact"], kinds["shot"], kinds["retirement"])


def frame_drawer(canvas: Canvas, live: LiveRace, car: int) -> Callable[[], None]:
    course, setup = live.match.course, live.match.setup
    camera, view, hud = Camera(), RaceView(canvas, course, setup), Hud(canvas, course, setup)

    def show() -> None:
        events = live.advance(TICK_S)
        frame, guidance = live.frame, live.match.view(car).guidance
        camera.follow(frame, car)
        view.update(frame, events, busy=live.decided)
        hud.update(frame, events)
        canvas.clear(None)
        view.draw(frame, camera, guidance)
        hud.draw(frame, camera, cue=guidance.cue if guidance else None)
        canvas.present()

    return show


def empty_frames(canvas: Canvas) -> FrameTimes:
    def show() -> None:
        canvas.clear()
        canvas.present()

    return FrameTimes.of([_timed(show) for _ in range(BASELINE_FRAMES)])


def _timed(work: Callable[[], None]) -> float:
    started = CLOCK()
    work()
    return CLOCK() - started
