"""The tyres, the wind and the Push gauge's warning, as one car hears them."""

import math

import numpy as np

from game.sound import noises
from game.sound.mixer import Voice
from game.sound.race_sound import EARSHOT_M, OFF_ITS_WHEELS, Ear, Voices, doppler
from game.sound.synth import LOOP_S, Wave, cached_wave
from race.frames.frame import Frame
from race.setup import Setup
from rules.arrays import Floats
from rules.motion import Motion
from rules.terrain import Gear, Surface
from sprites.effects.strain import gauge_alarm, locked_up, near_limit, slides
from sprites.surfaces.style import Noise
from sprites.surfaces.table import STYLES
from sprites.surfaces.under_car import effects_under

WIND_LEVEL, BUFFETING_LEVEL = 0.04, 0.05
SHELTER = 0.6
"""The share of the wind that a full tow takes away."""
SQUEAL_LEVEL, RIVAL_SQUEAL_LEVEL = 0.085, 0.07
ALARM_LEVEL = 0.1
FULL_WIND_MPS, FULL_ROLLING_MPS, FULL_SLIDING_MPS = 90.0, 35.0, 15.0
SCRUB_FROM_GRIP, SCRUB_AT_LIMIT = 0.6, 0.7
SQUEAL_FROM_GRIP, SQUEAL_AT_LIMIT = 0.85, 0.2
"""Keys put a car at the limit in most corners, so there it only murmurs."""
LOCK_UP = 0.6
SWELL_S, DIE_AWAY_S = 0.1, 0.07
FAINTEST = 0.005
SKIRT = Noise(0.045, 0.3, 760, 0.6, 17, 0.3)
"""The air that a hovercraft spills, most when it goes sideways."""
SKIRT_AT_REST, SKIRT_STIRS = 0.3, 0.5
TYRELESS = (Gear.TRACKED, Gear.HOVER, Gear.SNOWMOBILE)


class RoadSound:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._has_tyres = np.array([e.car.running_gear not in TYRELESS for e in setup.entrants])
        self._squeal = 0.0
        self._shares: dict[Noise, float] = {}

    def voices(self, frame: Frame, ear: Ear, dt_s: float, volume: float) -> Voices:
        slide = np.maximum(slides(frame), LOCK_UP * locked_up(frame))
        voices = {
            **self._ground(frame, ear.car, float(slide[ear.car]), dt_s),
            **self._squeals(frame, ear, slide, dt_s),
            **self._wind(frame, ear.car),
            **self._alarm(frame, ear.car),
        }
        return {key: voice.scaled(volume, volume) for key, voice in voices.items()}

    def _ground(self, frame: Frame, car: int, slide: float, dt_s: float) -> Voices:
        wanted = dict.fromkeys(self._shares, 0.0) | self._noises(frame, car, slide)
        self._shares = {
            noise: share
            for noise, target in wanted.items()
            if (share := _swell(self._shares.get(noise, 0.0), target, dt_s))
        }
        return {
            noise: _centred(cached_wave(noises.of_ground, noise), share * noise.loudness)
            for noise, share in self._shares.items()
        }

    def _noises(self, frame: Frame, car: int, slide: float) -> dict[Noise, float]:
        """The share of its loudness that each should have now."""
        speed_mps, ground = abs(complex(frame.velocity[car])), effects_under(frame, car)
        pace = min(speed_mps / FULL_ROLLING_MPS, 1.0) ** 0.7
        if frame.motion[car] in OFF_ITS_WHEELS:
            scraping = frame.motion[car] != Motion.VAULT
            return {STYLES[Surface.WALL].dry.rolling: pace * scraping}
        if self._setup.entrants[car].car.running_gear is Gear.HOVER:
            spilt = (SKIRT_AT_REST + (1 - SKIRT_AT_REST) * slide * pace) * (not frame.out[car])
            return {SKIRT: spilt, ground.sliding: SKIRT_STIRS * ground.looseness * pace}
        scrub = max(slide, SCRUB_AT_LIMIT * near_limit(frame, car, SCRUB_FROM_GRIP) ** 1.5)
        return {ground.rolling: pace, ground.sliding: scrub * min(speed_mps / FULL_SLIDING_MPS, 1)}

    def _squeals(self, frame: Frame, ear: Ear, slide: Floats, dt_s: float) -> Voices:
        """The car's own, and that of the nearest rival in a slide."""
        limit = SQUEAL_AT_LIMIT * near_limit(frame, ear.car, SQUEAL_FROM_GRIP)
        wanted = max(float(slide[ear.car]), limit) * self._singing(frame, ear.car)
        self._squeal = _swell(self._squeal, wanted, dt_s)
        loop, voices = cached_wave(noises.squeal), Voices()
        waver = 0.012 * math.sin(frame.time_s * 31) + 0.02 * math.sin(frame.time_s * 7)
        if self._squeal:
            pitch = 0.84 + 0.28 * self._squeal + waver
            voices["squeal"] = _centred(loop, SQUEAL_LEVEL * self._squeal, pitch)
        offsets = frame.position - frame.position[ear.car]
        heard = slide * self._has_tyres * np.maximum(1 - abs(offsets) / EARSHOT_M, 0) ** 4
        heard[ear.car] = 0
        if heard[rival := int(heard.argmax())]:
            offset = complex(offsets[rival])
            shift = doppler(offset, complex(frame.velocity[rival] - frame.velocity[ear.car]))
            level = RIVAL_SQUEAL_LEVEL * float(slide[rival]) * self._singing(frame, rival)
            voices["rival", rival] = Voice(
                loop, (shift - waver) / LOOP_S, *ear.gains(offset, level)
            )
        return voices

    def _singing(self, frame: Frame, car: int) -> float:
        """The share of a full squeal that this car's tyres can give."""
        if frame.motion[car] in OFF_ITS_WHEELS or not self._has_tyres[car]:
            return 0.0
        pace = min(abs(complex(frame.velocity[car])) / FULL_SLIDING_MPS, 1.0)
        return pace * effects_under(frame, car).squeal

    def _wind(self, frame: Frame, car: int) -> Voices:
        """In a tow the rush dies down, and the air of the car ahead thuds on the helmet."""
        pace, tow = min(abs(complex(frame.velocity[car])) / FULL_WIND_MPS, 1), float(frame.tow[car])
        levels = {
            noises.wind: WIND_LEVEL * pace**2 * (1 - SHELTER * tow),
            noises.buffeting: BUFFETING_LEVEL * pace**2 * tow,
        }
        return {make: _centred(cached_wave(make), level) for make, level in levels.items() if level}

    def _alarm(self, frame: Frame, car: int) -> Voices:
        """Pips that rise and quicken, and then a buzz. Only a person needs them."""
        if self._setup.entrants[car].level is not None or not (alarm := gauge_alarm(frame, car)):
            return {}
        if alarm >= 1:
            return {"empty": _centred(cached_wave(noises.buzzer), ALARM_LEVEL * 0.6)}
        return {"alarm": _centred(cached_wave(noises.pips), ALARM_LEVEL, 1 + 0.35 * alarm)}


def _centred(loop: Wave, level: float, pitch: float = 1.0) -> Voice:
    return Voice(loop, pitch / LOOP_S, level, level)


def _swell(level: float, target: float, dt_s: float) -> float:
    """Move towards the target, and stop altogether once too faint to hear."""
    level += (target - level) * -math.expm1(-dt_s / (SWELL_S if target > level else DIE_AWAY_S))
    return level if target or level > FAINTEST else 0.0
