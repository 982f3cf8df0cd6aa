"""Air, tyres, collisions and the Push gauge."""

from dataclasses import dataclass

import numpy as np

from game.sound.synth import (
    LOOP_S,
    LOOP_SAMPLES,
    Wave,
    arrange,
    band,
    flutter,
    from_spectrum,
    noise,
    note,
    rounded,
    tamed,
    times,
)
from rules.events import Material
from sprites.surfaces.style import Noise

SQUEAL_HZ = 880
PIP_CYCLES, PIPS, BUZZ_CYCLES = 2860, 18, 380
"""These are counts in one loop. The pips begin between a squeal and its octave."""


@dataclass(frozen=True)
class Impact:
    """Hitting something: a thud, a crunch, and the notes that it rings with."""

    thud_hz: float
    crunch_hz: float
    crunch_s: float
    rings_hz: tuple[float, ...] = ()
    ring_s: float = 0.0
    pieces: int = 0
    """How many bits break off and bounce away."""


BLOWS: dict[Material | None, Impact] = {
    None: Impact(105, 1300, 0.06, (390, 590, 910), 0.06, pieces=4),
    "concrete": Impact(70, 800, 0.10, pieces=6),
    "armco": Impact(90, 2000, 0.07, (412, 687, 1130, 1710), 0.17, pieces=3),
    "tyres": Impact(58, 430, 0.07),
}
"""`None` is another car."""
TAKES = 3
"""Each blow is made in this many ways."""


def wind() -> Wave:
    return noise(lambda hz: band(hz, 480, 1.2)) * flutter(1.5, 0.15)


def buffeting() -> Wave:
    return tamed(noise(lambda hz: band(hz, 150, 0.6)) * flutter(11, 0.7))


def pips() -> Wave:
    """A loop that is sampled finely, so that it can be bent in pitch."""
    cycle = np.linspace(0, 2 * np.pi, LOOP_SAMPLES * 4, endpoint=False)
    gate = (4 * np.sin(PIPS * cycle)).clip(0, 1)
    return np.asarray(np.sqrt(2) * np.sin(PIP_CYCLES * cycle) * gate, np.float32)


def buzzer() -> Wave:
    strengths = np.zeros(12 * BUZZ_CYCLES)
    strengths[BUZZ_CYCLES :: 2 * BUZZ_CYCLES] = 1 / np.sqrt(np.arange(1, 12, 2))
    return from_spectrum(strengths, LOOP_SAMPLES)


def of_ground(ground: Noise) -> Wave:
    hiss = noise(lambda hz: band(hz, ground.hiss_hz, ground.hiss_octaves))
    rumble = noise(lambda hz: band(hz, 95, 0.7))
    wave = hiss * flutter(ground.grains_hz, ground.graininess) + ground.rumble * rumble
    return tamed(wave)


def squeal() -> Wave:
    """A loop that is sampled finely, so that it can be bent in pitch."""
    hz = np.arange(round(4 * SQUEAL_HZ * LOOP_S)) / LOOP_S
    tones = ((1, 1.0), (1.27, 0.35), (2, 0.3), (3, 0.08))
    strengths = 0.03 * band(hz, SQUEAL_HZ, 0.7)
    for ratio, strength in tones:
        strengths += strength * band(hz, SQUEAL_HZ * ratio, 0.018)
    return from_spectrum(strengths, LOOP_SAMPLES * 4)


def impact(material: Material | None, take: int = 0) -> Wave:
    """Most of its strength is in the crunch, as a laptop's loudspeakers cannot give the thud."""
    blow, chance = BLOWS[material], np.random.default_rng(take)
    t = times(0.512)
    sinking = 2 * np.pi * blow.thud_hz * (t + 0.03 * -np.expm1(-t / 0.03))
    thud = np.sin(sinking) * np.exp(-t / 0.08)
    grit = noise(lambda hz: band(hz, blow.crunch_hz, 0.9), len(t)) * flutter(70, 0.5, len(t))
    folds = ((0, 1.0), (chance.uniform(0.03, 0.07), 0.6), (chance.uniform(0.09, 0.16), 0.35))
    crumpling = sum(force * (t >= at) * np.exp((at - t) / blow.crunch_s) for at, force in folds)
    crunch = np.roll(grit, chance.integers(len(t))) * crumpling
    parts = [(0.0, rounded(np.tanh(0.75 * thud + 0.7 * crunch).astype(np.float32)))]
    for hz in np.multiply(blow.rings_hz, chance.uniform(0.9, 1.1, len(blow.rings_hz))):
        parts.append((0.0, 0.16 * note(hz, 4 * blow.ring_s, [1], blow.ring_s)))
    for at_s, hz in chance.uniform((0.1, 1100), (0.45, 3200), (blow.pieces, 2)).tolist():
        parts.append((at_s, (0.3 - 0.5 * at_s) * note(hz, 0.07, [1, 0.5], 0.016)))
    return arrange(parts)
