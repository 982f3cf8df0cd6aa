"""The sounds of a turn-based game that a real-time race has no need of."""

import numpy as np

from game.sound.cues import tune
from game.sound.noises import squeal
from game.sound.synth import RATE_HZ, Wave, arrange, note, rounded, times


def dice() -> Wave:
    clicks = [(0.0, 1900), (0.05, 2500), (0.13, 1700), (0.17, 2300), (0.24, 2000)]
    parts = [(at_s, (1 - 2 * at_s) * note(hz, 0.05, [1, 0.5], 0.008)) for at_s, hz in clicks]
    return 0.5 * arrange(parts)


def revving() -> Wave:
    t = times(0.8)
    phase = 2 * np.pi * (55 * t + 45 * t**2)
    growl = np.sum([np.sin(n * phase) / n for n in range(1, 9)], axis=0)
    return 0.45 * arrange([(0, rounded((growl * np.sin(np.pi * t / t[-1])).astype(np.float32)))])


def screech() -> Wave:
    wave = squeal()[: RATE_HZ * 6 // 10]
    return 0.6 * arrange([(0, rounded(wave * np.linspace(1, 0, len(wave), dtype=np.float32)))])


def fanfare() -> Wave:
    return tune("best_lap")
