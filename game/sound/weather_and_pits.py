"""Rain, thunder and the pit lane."""

import numpy as np

from game.sound.synth import (
    LOOP_S,
    LOOP_SAMPLES,
    Wave,
    arrange,
    band,
    flutter,
    noise,
    note,
    rounded,
    tamed,
    times,
)

GUN_HAMMERS, GUN_WHINE = 96, 2600
LIMITER_CUTS = 26
"""These are counts in one loop."""
THUNDER_S = 4.096


def rain() -> Wave:
    """A loop: a wash, and drops on the bodywork."""
    wash = noise(lambda hz: band(hz, 3400, 1.3) + 0.5 * band(hz, 700, 1.2))
    patter = noise(lambda hz: band(hz, 2100, 0.8)) * flutter(130, 1.4)
    return tamed(wash * flutter(0.8, 0.08) + 0.7 * patter)


def thunder() -> Wave:
    t = times(THUNDER_S)
    rumble = noise(lambda hz: band(hz, 85, 1.0), len(t)) * flutter(4, 0.6, len(t))
    crack = noise(lambda hz: band(hz, 700, 1.4), len(t)) * flutter(28, 0.7, len(t))
    wave = rumble * -np.expm1(-t / 0.12) * np.exp(-t / 1.0) + 0.6 * crack * np.exp(-t / 0.22)
    return arrange([(0, rounded(np.tanh(wave).astype(np.float32)))])


def wheel_guns() -> Wave:
    """A loop: an air motor's whine, chopped by its hammers."""
    cycle = 2 * np.pi * times(LOOP_S)[:LOOP_SAMPLES] / LOOP_S
    whine = np.sin(GUN_WHINE * cycle + 40 * np.sin(9 * cycle))
    hammers = np.maximum(np.sin(GUN_HAMMERS * cycle), 0) ** 3
    return tamed((noise(lambda hz: band(hz, 2400, 0.8)) + whine) * (0.25 + hammers))


def limiter() -> Wave:
    """A loop: the stutter of an engine held to the lane's speed."""
    cycle = 2 * np.pi * times(LOOP_S)[:LOOP_SAMPLES] / LOOP_S
    cuts = np.maximum(np.sin(LIMITER_CUTS * cycle), 0) ** 2
    return tamed(noise(lambda hz: band(hz, 190, 0.25) + 0.5 * band(hz, 570, 0.4)) * cuts)


def radio() -> Wave:
    """The pit wall comes on: static, and two pips."""
    static = rounded(noise(lambda hz: band(hz, 1900, 0.5), 4096))
    pips = [(0.1, note(1175, 0.07, [1, 0.2], 0.2)), (0.18, note(1568, 0.12, [1, 0.2], 0.1))]
    return arrange([(0, 0.14 * static), *pips])
