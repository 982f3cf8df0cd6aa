"""Plays a real-time replay: the frame at any moment, and the events between any two."""

import math
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

import rules.events
from maps.course import MAX_LAPS, Course
from physics.controls import TICK_S
from race.frames.frame import START_LIGHTS, Frame
from race.replay import format as fmt
from race.replay import prose
from race.replay.chunks import Chunk
from race.replay.reader import ReplayReader, Span, event_kinds
from race.replay.setup_blocks import read_course, read_setup
from race.timing.results import Result
from race.timing.timekeeper import SECTORS
from rules.events import Event, Lap
from rules.terrain import COMPOUNDS
from store.errors import FileError
from store.vetting import blaming, require, vet

GAUGE_FROM_VERSION = 3
KINDS = event_kinds(rules.events)
MARKED = ("lap", "overtake", "hit", "crash", "explosion", "retirement", "finish")
CHUNKS_KEPT = 4
_ROUNDING = 1e-6
_SIZES = {"laps": MAX_LAPS, "sectors": SECTORS, "lights": START_LIGHTS, "die_faces": 6}


class Replay(ReplayReader):
    """Each part is checked when it is first unpacked, so any call may raise a `FileError`."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        if self.head.mode != fmt.REAL_TIME:
            raise FileError(path, f"this is a replay of a {self.head.mode} game, with no frames")
        self.setup = read_setup(self.file)
        if self.file.version < GAUGE_FROM_VERSION:
            as_raced = replace(self.setup.rules, push_gauge=False, slipstream=False)
            self.setup = replace(self.setup, rules=as_raced)
        self.start_s, self.end_s = self.first * TICK_S, self.last * TICK_S
        """Race time, which is negative on the grid."""
        self._sizes = _SIZES | {"cars": len(self.setup.entrants)}
        self._chunk = lru_cache(CHUNKS_KEPT)(self._unpack)
        self.frame(self.last)

    @cached_property
    def course(self) -> Course:
        """The course as it was on the day. It can be raced too."""
        return read_course(self.file)

    def frame(self, tick: int) -> Frame:
        """The frame at a physics step, or else at the nearest end of the recording."""
        span = self.span_at(tick)
        return self._chunk(span).frame(min(max(tick, span.first), span.last))

    def frame_at(self, time_s: float) -> Frame:
        """Blended between the steps on either side."""
        ticks = min(max(time_s / TICK_S, self.first), self.last)
        tick = math.floor(ticks + _ROUNDING)
        if ticks - tick < _ROUNDING:
            return self.frame(tick)
        return self.frame(tick + 1).since(self.frame(tick), ticks - tick)

    def events(self, after_s: float = -math.inf, until_s: float = math.inf) -> list[Event]:
        """What the race gave out after one moment, up to and with another, in order."""
        return self.typed_events(self._tick(after_s), self._tick(until_s), KINDS, self._sizes)

    def events_of(self, *kinds: str) -> list[Event]:
        wanted = {kind: KINDS[kind] for kind in kinds}
        return self.typed_events(self.first, self.last, wanted, self._sizes)

    @cached_property
    def marks(self) -> list[Event]:
        """The events that a timeline shows. The manual offers them to other programs."""
        return self.events_of(*MARKED)

    @cached_property
    def laps(self) -> list[list[Lap]]:
        laps: list[list[Lap]] = [[] for _ in self.setup.entrants]
        for event in self.events_of("lap"):
            if isinstance(event, Lap):
                laps[event.car].append(event)
        return laps

    def whole_laps(self, car: int) -> list[Lap]:
        """A recording of a resumed race may begin in mid-lap."""
        return [lap for lap in self.laps[car] if lap.time_s - lap.seconds > self.start_s - TICK_S]

    def results(self) -> list[Result]:
        """The results at the end of the recording."""
        with blaming(self.path, "the results"):
            results = prose.decode(self.last_note.results, list[Result])
            vet(results)
            cars = sorted(result.index for result in results)
            require(cars == list(range(len(self.setup.entrants))), "they are not of these cars")
        return results

    def summary(self) -> dict[str, Any]:
        setup = self.setup
        return super().summary() | {
            "weapons": setup.weapons,
            "weather": setup.weather.value,
            "time": setup.time.value,
            "wear": setup.rules.wear,
            "rules": msgspec.to_builtins(setup.rules),
        }

    def _tick(self, time_s: float) -> int:
        return math.floor(min(max(time_s / TICK_S + _ROUNDING, self.first), self.last))

    def _unpack(self, span: Span) -> Chunk:
        with blaming(self.path, f"at {span.first * TICK_S:.0f} s"):
            data, cars = self.file.read(span.data), len(self.setup.entrants)
            compound = [COMPOUNDS.index(entrant.car.tyres) for entrant in self.setup.entrants]
            return Chunk(data, span.first, span.stored_last, cars, {"compound": compound})
