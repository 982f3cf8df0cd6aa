"""Hooves, bumps and toy-box noises."""

import numpy as np

from game.sound.cues import BELL, BRASS, tune
from game.sound.noises import impact
from game.sound.synth import RATE_HZ, Wave, arrange, note, rounded, times


def hooves() -> Wave:
    falls = [(0.2 * stride + 0.045 * n, 520 - 70 * n) for stride in range(3) for n in range(3)]
    return 0.4 * arrange((at_s, note(hz, 0.05, [1, 0.4, 0.3], 0.012)) for at_s, hz in falls)


def bump() -> Wave:
    return arrange([(0, impact("tyres")), (0.03, 0.5 * _slide(260, 110, 0.45, 0.25))])


def dizzy() -> Wave:
    chirps = [(0.2 + 0.13 * n, 0.3 * _slide(1900, 2700, 0.09)) for n in range(4)]
    return 0.8 * arrange([(0, impact("tyres")), *chirps])


def whoosh() -> Wave:
    return 0.4 * _slide(380, 1300, 0.3)


def droop() -> Wave:
    return 0.45 * _slide(520, 190, 0.5, 0.03)


def raspberry() -> Wave:
    return 0.6 * arrange((0, 1 / n * _slide(95 * n, 62 * n, 0.6, 0.12)) for n in range(1, 8))


def snap() -> Wave:
    return 0.7 * arrange((at_s, note(210, 0.09, BRASS, 0.025)) for at_s in (0, 0.13))


def sparkle() -> Wave:
    rising = enumerate((784, 988, 1175, 1568))
    return 0.5 * arrange((0.055 * n, note(hz, 0.3, BELL, 0.1)) for n, hz in rising)


def bell() -> Wave:
    return tune("lap")


def cheer() -> Wave:
    return tune("win")


def lament() -> Wave:
    return tune("out")


def _slide(from_hz: float, to_hz: float, seconds: float, wobble: float = 0.0) -> Wave:
    t = times(seconds)
    hz = from_hz * (to_hz / from_hz) ** (t / seconds) * (1 + wobble * np.sin(2 * np.pi * 19 * t))
    wave = np.sin(2 * np.pi * hz.cumsum() / RATE_HZ) * np.sqrt(1 - t / seconds)
    return rounded(wave.astype(np.float32))
