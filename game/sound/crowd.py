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
TALK = tuple((hz, rate, 0.4) for hz, rate in ((330, 4.3), (560, 5.9), (980, 5.1), (1750, 7.7)))
CHEERS = ((760, 2.3, 0.16), (1250, 3.7, 0.22), (2400, 60, 0.9, 0.6))
"""The arguments of each `chorus`: four vowels; and two of open throats, then applause."""
CHEER_LEVELS = (1.0, 0.6, 0.5)
ARRIVES_S = 0.3
"""On the grid it is silent for this long, while its waves are made one to a frame."""


def murmur() -> Wave:
    """A loop: talk, as vowels that come and go."""
    return tamed(np.sum([cached_wave(chorus, *each) / each[0] ** 0.4 for each in TALK], axis=0))


def roar() -> Wave:
    """A loop: open throats, and applause."""
    parts = zip(CHEERS, CHEER_LEVELS, strict=True)
    return tamed(np.sum([level * cached_wave(chorus, *each) for each, level in parts], axis=0))


def chorus(hz: float, rate_hz: float, depth: float, octaves: float = 0.3) -> Wave:
    """A loop of many voices round one pitch, which swell and fade at about `rate_hz`."""
    samples = LOOPS * LOOP_SAMPLES
    return noise(lambda each: band(each, hz, octaves), samples) * flutter(rate_hz, depth, samples)


class CrowdSound:
    def __init__(self, stands: Points) -> None:
        self._stands, self._heard_s = stands, 0.0
        self._thrill = self._roar = 0.0
        """What the crowd has just seen, and how far its voice has risen to that. From 0 to 1."""

    def watch(self, frame: Frame, events: Iterable[Event], ear: Ear) -> None:
        self._thrill = max([self._thrill, *(_thrill(frame, event, ear.car) for event in events)])

    def voices(self, frame: Frame, ear: Ear, dt_s: float, volume: float) -> Voices:
        self._heard_s += dt_s
        if not len(self._stands) or (frame.time_s < 0 and self._heard_s < ARRIVES_S):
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
