"""Guns, hits, breaking parts, fire and explosions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.sound.synth import Wave, arrange, band, flutter, noise, note, rounded, times
from rules.events import Dodge, Event, Explosion, Hit, PartLost, Shot, TakeAim, Wrecked

GUN_ROUNDS, GUN_EVERY_S = 5, 0.075


@dataclass(frozen=True)
class EventSound:
    """A sound that an event makes, and the car that it comes from."""

    make: Callable[[], Wave]
    level: float
    car: int


def noises_of(event: Event, listener: int) -> list[EventSound]:
    match event:
        case Shot():
            make, level = WEAPONS[event.family]
            return [EventSound(make, level, event.car)]
        case Hit() if event.car == listener:
            return [EventSound(hit_taken, 0.55, listener)]
        case Hit():
            scored = [EventSound(hit_scored, 0.2, listener)] * (event.by == listener)
            return [EventSound(hit_taken, 0.35, event.car), *scored]
        case TakeAim() if event.target == listener:
            return [EventSound(warning, 0.24, listener)]
        case TakeAim() if event.car == listener:
            return [EventSound(lined_up, 0.1, listener)]
        case Dodge() if event.car == listener:
            return [EventSound(dodged, 0.3, listener)]
        case PartLost() | Wrecked():
            return [EventSound(breaking, 0.5, event.car)]
        case Explosion():
            return [EventSound(explosion, 1.6, event.car)]
    return []


def gun() -> Wave:
    round_ = arrange([(0, thump(150, 0.025, 0.128)), (0, 0.6 * hiss(1700, 1.3, 0.018, 0.128))])
    return arrange((n * GUN_EVERY_S, round_ * np.float32(1 - 0.07 * n)) for n in range(GUN_ROUNDS))


def rocket() -> Wave:
    rush = hiss(1500, 0.9, 0.1, 0.512) + hiss(520, 0.7, 0.22, 0.512)
    return arrange([(0, thump(85, 0.05, 0.256)), (0.02, 0.4 * rush)])


def laser() -> Wave:
    t = times(0.3)
    phase = 2 * np.pi * (320 * t + 2400 * 0.06 * -np.expm1(-t / 0.06))
    zap = np.sin(phase + 1.4 * np.sin(1.5 * phase)) * np.exp(-t / 0.11)
    return arrange([(0, rounded(zap.astype(np.float32)))])


def targeting() -> Wave:
    return arrange((at_s, note(2350, 0.05, [1], 0.04)) for at_s in (0, 0.07))


def hit_taken() -> Wave:
    """Blows on a panel."""
    clank = [note(hz, 0.2, [1], 0.045) for hz in (430, 1130, 1870)]
    blow = arrange((0, wave) for wave in [1.3 * thump(120, 0.05, 0.256), *clank])
    return arrange([(0, blow), (0, 0.3 * hiss(2600, 1, 0.03, 0.128)), (0.08, 0.6 * blow)])


def hit_scored() -> Wave:
    """A bright tick, which tells the one who fired however far off the target is."""
    return arrange([(0.06, note(1568, 0.1, [1, 0.3], 0.04)), (0.11, note(2093, 0.2, [1], 0.07))])


def warning() -> Wave:
    """Beeps that rise and quicken: someone is taking aim."""
    beeps = enumerate((0, 0.24, 0.43, 0.58, 0.7, 0.8))
    return arrange((at_s, note(880 * 1.06**n, 0.09, [1, 0.2, 0.4], 0.06)) for n, at_s in beeps)


def lined_up() -> Wave:
    return arrange([(0, note(1175, 0.05, [1], 0.03)), (0.05, note(1568, 0.08, [1], 0.04))])


def dodged() -> Wave:
    """A shot whistles past."""
    t = times(0.3)
    whistle = np.sin(2 * np.pi * (2300 * t - 2200 * t**2)) * np.sin(np.pi * t / 0.3) ** 2
    return arrange([(0, whistle.astype(np.float32)), (0.04, 0.3 * hiss(1900, 0.6, 0.08, 0.256))])


def breaking() -> Wave:
    """A crack, and pieces that bounce away."""
    pieces = [(0.07, 1480), (0.16, 990), (0.23, 2210), (0.33, 1310), (0.39, 1760)]
    bounces = [(at_s, (0.9 - 1.6 * at_s) * note(hz, 0.1, [1, 0.5], 0.025)) for at_s, hz in pieces]
    return arrange([(0, hiss(2400, 1.2, 0.035, 0.256)), (0, thump(190, 0.04, 0.256)), *bounces])


def explosion() -> Wave:
    """A boom, and over it the tearing that a small loudspeaker can give."""
    boom = 0.6 * hiss(130, 1.1, 0.45, 2.048) + 1.1 * thump(46, 0.3, 2.048)
    tearing = hiss(750, 1.0, 0.36, 2.048) * flutter(24, 0.5)
    return arrange([(0, np.tanh(boom + 1.1 * tearing))])


def fire() -> Wave:
    """A loop: the roar and crackle of flames."""
    crackle = noise(lambda hz: band(hz, 2600, 0.8)) * flutter(45, 1.3)
    wave = noise(lambda hz: band(hz, 170, 0.9)) * flutter(5, 0.3) + 0.6 * crackle
    return np.asarray(3 * np.tanh(wave / 3), np.float32)


def knocking() -> Wave:
    """A loop: the rattle of a sick engine."""
    wave = noise(lambda hz: band(hz, 760, 0.35) + band(hz, 210, 0.3)) * flutter(22, 1.4)
    return np.asarray(3 * np.tanh(wave / 3), np.float32)


WEAPONS: dict[str, tuple[Callable[[], Wave], float]] = {
    "gun": (gun, 0.45),
    "rocket": (rocket, 0.5),
    "laser": (laser, 0.26),
    "targeting": (targeting, 0.1),
}
VARIED = {gun, rocket, laser, hit_taken, breaking, explosion}
"""These never sound quite the same twice. A signal, which must be known at once, is left out."""


def thump(hz: float, decay_s: float, seconds: float) -> Wave:
    t = times(seconds)
    sinking = 2 * np.pi * hz * (t + decay_s * -np.expm1(-t / decay_s))
    return rounded((np.sin(sinking) * np.exp(-t / decay_s)).astype(np.float32))


def hiss(centre_hz: float, octaves: float, decay_s: float, seconds: float) -> Wave:
    t = times(seconds)
    wave = noise(lambda hz: band(hz, centre_hz, octaves), len(t)) * np.exp(-t / decay_s)
    return rounded(wave.astype(np.float32))
