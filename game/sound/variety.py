"""Makes each playing of a shot or a crash a little unlike every other."""

import numpy as np

from game.sound.synth import RATE_HZ, Wave

PITCH_SEMITONES = 1.6
WANDER_SEMITONES = 0.7
WANDER_GAIN = 0.18
KNOTS = 6
"""Pitch and strength wander through this many values, so a burst's rounds differ too."""
ECHO_S = (0.004, 0.03)
ECHO_LEVEL = (0.15, 0.4)


def varied(wave: Wave, chance: np.random.Generator) -> Wave:
    """The wave at another pitch, and with an echo off something near, at the same peak."""
    semitones = PITCH_SEMITONES * chance.uniform(-1, 1)
    speeds = 2 ** ((semitones + WANDER_SEMITONES * chance.uniform(-1, 1, KNOTS)) / 12)
    samples = np.arange(len(wave))
    knots = np.concatenate([[0], np.cumsum(len(wave) / KNOTS / speeds)])
    heard = np.arange(int(knots[-1]))
    read_at = np.interp(heard, knots, np.linspace(0, len(wave) - 1, KNOTS + 1))
    gains = np.interp(heard, knots, 1 + WANDER_GAIN * chance.uniform(-1, 1, KNOTS + 1))
    direct = np.interp(read_at, samples, wave) * gains
    delay = round(chance.uniform(*ECHO_S) * RATE_HZ)
    whole = np.concatenate([direct, np.zeros(delay)])
    whole[delay:] += chance.uniform(*ECHO_LEVEL) * direct
    return np.asarray(whole * (np.abs(wave).max() / np.abs(whole).max()), np.float32)
