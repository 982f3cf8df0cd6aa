"""The weather, the pit lane and the radio, as one car hears them."""

import math
from collections.abc import Iterable

import numpy as np

from game.sound import weather_and_pits
from game.sound.mixer import OneShot, Voice
from game.sound.race_sound import Ear, Voices
from game.sound.synth import LOOP_S, cached_wave
from race.frames.frame import Frame, PitPhase
from rules.events import Event, Penalty, RainChange, SafetyCar
from rules.pits import LIMIT_MPS
from rules.weather import Rain
from sprites.effects.jolts import jumped
from sprites.pits.choreography import guns_run
from sprites.weather.rain import strike_at

RAIN_LEVELS = {Rain.NONE: 0.0, Rain.LIGHT: 0.014, Rain.HEAVY: 0.028, Rain.STORM: 0.042}
GUNS_LEVEL = 0.11
LIMITER_LEVEL = 0.05
LIMITER_WITHIN_MPS = 2.0
THUNDER_LEVEL = 0.5
THUNDER_AFTER_S = 0.6
RADIO_LEVEL = 0.22


class AmbientSound:
    def __init__(self, seed: int) -> None:
        self._seed, self._time_s = seed, math.inf

    def voices(self, frame: Frame, ear: Ear, volume: float) -> Voices:
        if not (frame.rain or frame.pit.any()):
            return {}
        car, speed_mps = ear.car, abs(complex(frame.velocity[ear.car]))
        limited = abs(speed_mps - LIMIT_MPS) < LIMITER_WITHIN_MPS
        limiter = volume * LIMITER_LEVEL * (limited and frame.pit.item(car) > PitPhase.CALLED)
        rain = volume * RAIN_LEVELS[Rain(frame.rain)]
        gains = {weather_and_pits.rain: (rain, rain), weather_and_pits.limiter: (limiter, limiter)}
        stopped = np.flatnonzero(frame.pit == PitPhase.STOPPED.value)
        if busy := [n for n in stopped if guns_run(frame.pit_work[n], frame.pit_job.item(n))]:
            nearest = min((frame.position[busy] - frame.position[car]).tolist(), key=abs)
            gains[weather_and_pits.wheel_guns] = ear.gains(nearest, volume * GUNS_LEVEL)
        return {
            make: Voice(cached_wave(make), 1 / LOOP_S, *pair)
            for make, pair in gains.items()
            if any(pair)
        }

    def shots(
        self, frame: Frame, events: Iterable[Event], ear: Ear, volume: float
    ) -> list[OneShot]:
        before_s, self._time_s = self._time_s, frame.time_s
        heard = []
        if frame.rain == Rain.STORM and not jumped(before_s, frame.time_s):
            strike_s = strike_at(frame.time_s - THUNDER_AFTER_S, self._seed)
            if strike_s > before_s - THUNDER_AFTER_S:
                heard.append((weather_and_pits.thunder, volume * THUNDER_LEVEL))
        if any(_is_radioed(event, ear.car) for event in events):
            heard.append((weather_and_pits.radio, volume * RADIO_LEVEL))
        return [OneShot(cached_wave(make), level, level) for make, level in heard]


def _is_radioed(event: Event, listener: int) -> bool:
    if isinstance(event, Penalty):
        return event.car == listener
    return isinstance(event, SafetyCar | RainChange)
