"""The crowd: a murmur by the stands, and a roar when there is something to see."""

import math
from collections.abc import Iterable

import numpy as np

from game.sound.mixer import Voice
from game.sound.race_sound import WIDEST_PAN, Ear, Voices
from game.sound.synth import LOOP_S, LOOP_SAMPLES, Wave, band, cached_wave, flutter, noise, tamed
from race.frames.frame import Frame
from rules.arrays import Points
from rules.events import Contact, Event, Explosion, Finish, Overtake, Start

NO_STANDS: Points = np.zeros(0, complex)
MURMUR_LEVEL, ROAR_LEVEL = 0.022, 0.06
NEAR_M = 45.0
"""One stand is half as strong this far away."""
FAR_OFF = 0.25
"""The share of a roar that carries to every part of the track."""
SEEN_WITHIN_M = 90.0
HARD_CRASH_MPH = 50.0
RISE_S, CALM_S = 0.25, 1.8
FAINTEST = 0.02
LOOPS = 2
"""Its loops are this many times the usual length, so that the ear does not learn them."""


def murmur() -> Wave:
    """A loop: talk, as vowels that come and go."""
    vowels = ((330, 4.3), (560, 5.9), (980, 5.1), (1750, 7.7))
    return tamed(np.sum([_voices(hz, rate_hz, 0.4) / hz**0.4 for hz, rate_hz in vowels], axis=0))


def roar() -> Wave:
    """A loop: open throats, and applause."""
    throats = _voices(760, 2.3, 0.16) + 0.6 * _voices(1250, 3.7, 0.22)
    return tamed(throats + 0.5 * _voices(2400, 60, 0.9, 0.6))


def _voices(hz: float, rate_hz: float, depth: float, octaves: float = 0.3) -> Wave:
    samples = LOOPS * LOOP_SAMPLES
    return noise(lambda each: band(each, hz, octaves), samples) * flutter(rate_hz, depth, samples)


class CrowdSound:
    def __init__(self, stands: Points) -> None:
        self._stands = stands
        self._thrill = self._roar = 0.0
        """What the crowd has just seen, and how far its voice has risen to that. From 0 to 1."""

    def watch(self, frame: Frame, events: Iterable[Event], ear: Ear) -> None:
        self._thrill = max([self._thrill, *(_thrill(frame, event, ear.car) for event in events)])

    def voices(self, frame: Frame, ear: Ear, dt_s: float, volume: float) -> Voices:
        if not len(self._stands):
            return {}
        self._roar += (self._thrill - self._roar) * -math.expm1(-dt_s / RISE_S)
        self._thrill *= math.exp(-dt_s / CALM_S)
        offsets = (self._stands - frame.position[ear.car]) / ear.right
        distances = np.hypot(np.abs(offsets), 1.0)
        powers = 1 / (1 + (distances / NEAR_M) ** 2) ** 2
        nearness = min(math.sqrt(powers.sum()), 1.0)
        pan = WIDEST_PAN * float(powers @ (offsets.real / distances) / powers.sum())
        left, right = volume * math.sqrt(1 - pan), volume * math.sqrt(1 + pan)
        loops_hz = (0.92 + 0.16 * self._roar) / (LOOPS * LOOP_S)
        shares = (
            (murmur, MURMUR_LEVEL, nearness),
            (roar, ROAR_LEVEL, self._roar * max(nearness, FAR_OFF)),
        )
        return {
            make: Voice(cached_wave(make), loops_hz, left, right).scaled(*[level * share] * 2)
            for make, level, share in shares
            if share > FAINTEST
        }


def _thrill(frame: Frame, event: Event, listener: int) -> float:
    def seen(car: int) -> bool:
        return bool(abs(frame.position[car] - frame.position[listener]) < SEEN_WITHIN_M)

    match event:
        case Start():
            return 1.0
        case Finish(car=car, place=place):
            return 1.0 if car == listener or place == 1 else 0.4 * seen(car)
        case Overtake(car=car, place=place):
            return 0.8 if car == listener or place == 1 else 0.45 * seen(car)
        case Contact(car=car, closing_mph=mph):
            return 0.8 * min(abs(mph) / HARD_CRASH_MPH, 1.0) ** 2 * seen(car)
        case Explosion(car=car):
            return 1.0 * seen(car)
    return 0.0
