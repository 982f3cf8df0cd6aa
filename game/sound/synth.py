"""The raw material of every sound: shaped noise, seamless loops and struck notes."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from rules.arrays import Floats

RATE_HZ = 32_000
LOOP_SAMPLES = 1 << 16
LOOP_S = LOOP_SAMPLES / RATE_HZ
ATTACK_S = 0.003
RELEASE_S = 0.02

Wave = NDArray[np.float32]


@cache
def cached_wave(make: Callable[..., Wave], *arguments: Hashable) -> Wave:
    """Makes a wave when it is first wanted, and keeps it."""
    return make(*arguments)


def times(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE_HZ), dtype=np.float64) / RATE_HZ


def band(hz: Floats, centre_hz: float, octaves: float) -> Floats:
    """A bell on the scale of pitch, 1 at its centre."""
    return np.exp(-0.5 * (np.log2(np.maximum(hz, 1e-3) / centre_hz) / octaves) ** 2)


def from_spectrum(strengths: Floats, samples: int) -> Wave:
    """A seamless loop with an RMS of 1, in which partial n, of n cycles, has `strengths[n]`."""
    angles = np.random.default_rng(0).uniform(0, 2 * np.pi, len(strengths)).astype(np.float32)
    spectrum = strengths.astype(np.float32) * (np.cos(angles) + 1j * np.sin(angles))
    wave = np.fft.irfft(spectrum, samples).astype(np.float32)
    return wave / np.float32(wave.std())


def noise(colour: Callable[[Floats], Floats], samples: int = LOOP_SAMPLES) -> Wave:
    """A loop of noise whose strength at each frequency is `colour(hz)`."""
    hz = np.arange(samples // 2, dtype=np.float64) * RATE_HZ / samples
    return from_spectrum(colour(hz), samples)


def flutter(hz: float, depth: float, samples: int = LOOP_SAMPLES) -> Wave:
    """A looping gain with an RMS of 1 that wanders about `hz` times a second."""
    partials = np.arange(round(4 * hz * samples / RATE_HZ) + 2, dtype=np.float64)
    wander = from_spectrum(band(partials * RATE_HZ / samples, hz, 0.7), samples)
    gain = np.exp(depth * wander)
    return np.asarray(gain / np.sqrt(np.mean(gain**2)), np.float32)


def note(hz: float, seconds: float, partials: Iterable[float], decay_s: float) -> Wave:
    """A struck note whose upper harmonics die first."""
    t = times(seconds).astype(np.float32)
    wave = np.zeros_like(t)
    for harmonic, strength in enumerate(partials, 1):
        fading = np.exp(-t * (harmonic**0.5 / decay_s))
        wave += strength * fading * np.sin(2 * np.pi * hz * harmonic * t)
    return rounded(wave)


def tamed(wave: NDArray[np.floating]) -> Wave:
    """The wave at an RMS of about 1, with its peaks pressed under 3."""
    return np.asarray(3 * np.tanh(wave / (3 * wave.std())), np.float32)


def rounded(wave: Wave) -> Wave:
    """Start and end on silence, so that neither end clicks."""
    attack, release = round(ATTACK_S * RATE_HZ), round(RELEASE_S * RATE_HZ)
    wave = wave.copy()
    wave[:attack] *= np.linspace(0, 1, attack)
    wave[-release:] *= np.linspace(1, 0, release)
    return wave


def arrange(parts: Iterable[tuple[float, Wave]]) -> Wave:
    """Lay each wave down at its time in seconds. The whole peaks at 1."""
    placed = [(round(at_s * RATE_HZ), wave) for at_s, wave in parts]
    whole = np.zeros(max(start + len(wave) for start, wave in placed), np.float32)
    for start, wave in placed:
        whole[start : start + len(wave)] += wave
    return whole / np.float32(np.abs(whole).max())
