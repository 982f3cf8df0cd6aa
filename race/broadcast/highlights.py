"""How dramatic an event is, and the clips that sum a race up."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from race.replay.playback import Replay
from rules.events import (
    Contact,
    Crash,
    Event,
    Explosion,
    Finish,
    Hit,
    Jump,
    Lap,
    Overtake,
    Penalty,
    PitStop,
    Ram,
    Retirement,
    RunOver,
    SafetyCar,
    Start,
)

BIG_CRASH = 5.0
WORTH_A_CLIP = 2.0
CRASHES = {"spin": 5.0, "roll": 8.0, "vault": 9.0, "fishtail": 2.0}
CAUGHT = 3.0
"""The drama of a car that sets off mines or spikes."""
MPH_PER_POINT = 8.0
HARDEST_CONTACT = 9.0
HEAVY_RAM = 30
UNMISSABLE = 100.0
BEFORE_S, AFTER_S = 3.5, 3.0
START_S = (1.5, 7.0)
"""The start's highlight runs from this long before the lights go out to this long after."""
RACE_S_PER_CLIP = 18.0
FEWEST_CLIPS, MOST_CLIPS = 4, 16


@dataclass(frozen=True)
class Clip:
    start_s: float
    end_s: float
    event: Event

    @property
    def car(self) -> int:
        """The start is seen from pole."""
        return getattr(self.event, "car", 0)

    @property
    def rival(self) -> int | None:
        return getattr(self.event, "other", None)


def cars_in(event: Event) -> set[int]:
    return {car for name in ("car", "other") if (car := getattr(event, name, None)) is not None}


def drama(event: Event) -> float:
    match event:
        case Start() | Finish(place=1):
            return UNMISSABLE
        case Explosion():
            return 10.0
        case Retirement():
            return 7.0 if event.status == "destroyed" else 4.5
        case Crash():
            return CRASHES.get(event.result, 1.0)
        case Contact():
            return min(abs(event.closing_mph) / MPH_PER_POINT, HARDEST_CONTACT)
        case RunOver(result="hit"):
            return CAUGHT if event.up_to else 1.0
        case Ram():
            return HARDEST_CONTACT if event.points >= HEAVY_RAM else BIG_CRASH
        case Jump():
            return WORTH_A_CLIP
        case Overtake():
            return WORTH_A_CLIP + 4 / event.place
    return 0.0


def is_big_crash(event: Event) -> bool:
    return isinstance(event, Explosion | Retirement | Crash | Contact) and drama(event) >= BIG_CRASH


def clip_of(event: Event) -> Clip:
    before_s, after_s = START_S if isinstance(event, Start) else (BEFORE_S, AFTER_S)
    return Clip(event.time_s - before_s, event.time_s + after_s, event)


def highlights(events: Iterable[Event], start_s: float, end_s: float) -> list[Clip]:
    """The most dramatic moments that do not overlap, in the order that they happened."""
    wanted = min(max(round((end_s - start_s) / RACE_S_PER_CLIP), FEWEST_CLIPS), MOST_CLIPS)
    chosen: list[Clip] = []
    for event in sorted(events, key=drama, reverse=True):
        if len(chosen) == wanted or drama(event) < WORTH_A_CLIP:
            break
        whole = clip_of(event)
        clip = Clip(max(whole.start_s, start_s), min(whole.end_s, end_s), event)
        if all(clip.end_s <= other.start_s or other.end_s <= clip.start_s for other in chosen):
            chosen.append(clip)
    return sorted(chosen, key=lambda clip: clip.start_s)


READ_AT_ONCE_S = 20.0


class ReplayStory:
    def __init__(self, replay: Replay) -> None:
        self.events: list[Event] = []
        """The laps, passes, hits, retirements and other drama found so far."""
        self._replay = replay
        self._read_s = replay.start_s

    @property
    def complete(self) -> bool:
        return self._read_s >= self._replay.end_s

    def read_on(self, seconds: float = READ_AT_ONCE_S) -> None:
        """A stretch that cannot be read raises its error once."""
        if not self.complete:
            after_s, self._read_s = self._read_s, self._read_s + seconds
            self.events += filter(_notable, self._replay.events(after_s, self._read_s))

    def highlights(self) -> list[Clip]:
        self.read_on(math.inf)
        return highlights(self.events, self._replay.start_s, self._replay.end_s)


def _notable(event: Event) -> bool:
    marked = Lap | Overtake | Hit | Retirement | PitStop | Penalty | SafetyCar
    return isinstance(event, marked) or drama(event) >= WORTH_A_CLIP
