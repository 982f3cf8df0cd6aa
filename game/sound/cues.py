"""The short tunes of the menus and of race control."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from game.sound.synth import Wave, arrange, note
from race.setup import Setup
from rules.events import (
    Event,
    Finish,
    Lap,
    Light,
    Recovery,
    Retirement,
    ShortCut,
    Spare,
    Start,
    WeaponsFree,
)

MenuCue = Literal["move", "confirm", "back"]
Signal = Literal[
    "win",
    "finish",
    "out",
    "short_cut",
    "recovery",
    "final_lap",
    "best_lap",
    "lap",
    "weapons_free",
    "start",
    "light",
]

A_HZ = 440
BELL = (1.0, 0.3, 0.1)
BEEP = (1.0, 0.1, 0.2)
BRASS = (1.0, 0.6, 0.4, 0.2, 0.1)


@dataclass(frozen=True)
class Tune:
    semitones: tuple[int, ...]
    """The notes, in semitones above concert A."""
    beat_s: float
    ring_s: float
    timbre: tuple[float, ...] = BELL
    level: float = 1.0
    chord: tuple[int, ...] = ()
    """The chord is held after the last note."""


TUNES: dict[Signal | MenuCue, Tune] = {
    "win": Tune((-2, 3, 7, 10, 7, 10), 0.13, 0.3, BRASS, chord=(-9, 3, 7, 10, 15)),
    "finish": Tune((-2, 3, 7), 0.15, 0.3, BRASS, chord=(-9, -2, 3, 7)),
    "out": Tune((-2, -6, -9, -14), 0.2, 0.5, BRASS, 0.8),
    "short_cut": Tune((-5, -11, -5, -11), 0.14, 0.2, BRASS, 0.9),
    "recovery": Tune((-9, -2, 3), 0.09, 0.3, BELL, 0.7),
    "final_lap": Tune((19, 19, 19, 19), 0.16, 0.6),
    "best_lap": Tune((10, 15, 19, 22), 0.08, 0.6),
    "lap": Tune((10, 15), 0.1, 0.45, BELL, 0.8),
    "weapons_free": Tune((3, 3, 15), 0.07, 0.15, BEEP, 0.7),
    "start": Tune((15,), 0, 0.9, BEEP),
    "light": Tune((3,), 0, 0.35, BEEP, 0.9),
    "move": Tune((10,), 0, 0.06, BELL, 0.6),
    "confirm": Tune((10, 15), 0.06, 0.16),
    "back": Tune((7, 3), 0.06, 0.13, BELL, 0.8),
}
"""The most pressing first."""
FANFARES = ("win", "finish", "out")
"""The music makes room for these."""


def tune(cue: Signal | MenuCue) -> Wave:
    score = TUNES[cue]

    def struck(semitone: int, ring_s: float) -> Wave:
        return note(A_HZ * 2 ** (semitone / 12), ring_s, score.timbre, ring_s / 2.5)

    parts = [
        (beat * score.beat_s, struck(semitone, score.ring_s))
        for beat, semitone in enumerate(score.semitones)
    ]
    if score.chord:
        end_s = len(score.semitones) * score.beat_s
        parts += [(end_s, 0.4 * struck(semitone, 1.6)) for semitone in score.chord]
    return score.level * arrange(parts)


def signal_for(events: Iterable[Event], setup: Setup, *listeners: int) -> Signal | None:
    """The most pressing thing that these events tell any of the listeners."""
    told = (_signal(event, setup, car) for event in events for car in listeners)
    signals = [signal for signal in told if signal]
    return min(signals, key=list(TUNES).index) if signals else None


def _signal(event: Event, setup: Setup, listener: int) -> Signal | None:
    match event:
        case Light():
            return "light"
        case Start():
            return "start"
        case Finish(car=car, place=place) if car == listener:
            return "win" if place == 1 else "finish"
        case Lap(car=car, lap=lap, best=best) if car == listener and lap < setup.laps:
            if lap == setup.laps - 1:
                return "final_lap"
            return "best_lap" if best and lap > 1 else "lap"
        case ShortCut(car=car) if car == listener:
            return "short_cut"
        case Recovery(car=car) | Spare(car=car) if car == listener:
            return "recovery"
        case Retirement(car=car) if car == listener:
            return "out"
        case WeaponsFree(car=car) if car == listener:
            return "weapons_free"
    return None
