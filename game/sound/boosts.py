"""Boosters, surges, jumps and rams."""

from collections.abc import Callable

import numpy as np

from game.sound.combat import EventSound, breaking, hiss, hit_scored, thump
from game.sound.synth import Wave, arrange, flutter, note, rounded, times
from rules.events import Boost, Charge, Ejection, Event, Jump, Ram, TouchDown


def noises_of(event: Event, listener: int) -> list[EventSound]:
    """The target of a charge hears the horn at full strength, however far behind it is."""
    match event:
        case Boost() if event.part in BOOSTS:
            make, level = BOOSTS[event.part]
            return [EventSound(make, level, event.car)]
        case Jump():
            return [EventSound(leap, 0.6, event.car)]
        case TouchDown():
            return [EventSound(landing, 0.7, event.car)]
        case Ejection():
            return [EventSound(breaking, 0.4, event.car)]
        case Charge():
            return [EventSound(horn, 0.4, listener if listener == event.target else event.car)]
        case Ram():
            scored = [EventSound(hit_scored, 0.25, listener)] * (listener == event.car)
            return [EventSound(ram, 1.1, event.car), *scored]
    return []


def roar() -> Wave:
    """A crack, and a second of crackling thunder."""
    thunder = hiss(240, 1.2, 0.7, 1.024) + 0.6 * hiss(1500, 1.1, 0.5, 1.024)
    crackle = flutter(45, 0.5, len(thunder))
    return arrange([(0, 3 * thump(70, 0.08, 0.256)), (0, rounded(thunder * crackle))])


def surge() -> Wave:
    """A buzzing whine that climbs an octave and a half."""
    t = times(1.024)
    phase = 2 * np.pi * 330 * (t + 0.9 * t * t)
    whine = (np.sin(phase) + 0.4 * np.sin(2 * phase)) * (1 + 0.4 * np.sin(2 * np.pi * 50 * t))
    faded = rounded((whine * (1 - t / t[-1])).astype(np.float32))
    return arrange([(0, faded), (0, 0.5 * hiss(4000, 0.8, 0.05, 0.256))])


def gas() -> Wave:
    return arrange([(0, hiss(3000, 0.8, 0.35, 1.024)), (0, 1.5 * thump(110, 0.05, 0.256))])


def leap() -> Wave:
    rush = hiss(700, 1.2, 0.16, 0.512) + 0.5 * hiss(2600, 0.9, 0.1, 0.512)
    return arrange([(0, 3 * thump(95, 0.06, 0.256)), (0, rush)])


def landing() -> Wave:
    """Two axles, and a chirp of rubber."""
    chirp = 0.35 * note(1250, 0.14, [1, 0.5], 0.05)
    return arrange([(0, thump(130, 0.05, 0.256)), (0.06, thump(105, 0.07, 0.256)), (0.02, chirp)])


def horn() -> Wave:
    """A lorry's two notes, twice."""
    brassy, blasts = [1, 0.9, 0.8, 0.6, 0.5, 0.3], ((0, 0.14), (0.2, 0.4))
    return arrange((at_s, note(hz, s, brassy, 1.5)) for at_s, s in blasts for hz in (233, 294))


def ram() -> Wave:
    """A heavy plate that rings."""
    ring = [
        (0, note(hz, 0.5, [1], decay_s)) for hz, decay_s in ((210, 0.2), (537, 0.14), (1190, 0.08))
    ]
    crunch = np.tanh(hiss(800, 1.4, 0.09, 0.512) + 2.5 * thump(60, 0.12, 0.512))
    return arrange([(0, 2 * crunch), *ring])


BOOSTS: dict[str, tuple[Callable[[], Wave], float]] = {
    "rocket-booster": (roar, 0.8),
    "braking-booster": (roar, 0.7),
    "capacitors": (surge, 0.35),
    "nitrous-oxide": (gas, 0.45),
    "plant": (surge, 0.15),
}
WAVES = roar, surge, gas, leap, landing, horn, ram
