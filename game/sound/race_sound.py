"""What can be heard from one car: frames and events in, voices and shots out."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np

from game.sound import boosts, combat, drops, engines, noises
from game.sound.mixer import OneShot, Voice
from game.sound.synth import LOOP_S, cached_wave
from race.broadcast.highlights import cars_in
from race.frames.frame import Frame, Out, Part
from race.setup import Setup
from rules.events import Contact, Event
from rules.motion import Motion

ENGINE_LEVEL = 0.13
COASTING_LEVEL = 0.07
RIVAL_LEVEL = 0.085
IMPACT_LEVEL = 0.6
FIRE_LEVEL = 0.08
KNOCK_LEVEL = 0.06
MOST_NOISES = 5
"""Of those that a frame's gunfire and damage make, the loudest are heard."""
MISFIRES_PER_S = 11

RIVALS = 3
NEAR_M = 12.0
"""A sound is half as strong this far away."""
EARSHOT_M = 130.0
WIDEST_PAN = 0.8
SOUND_MPS = 343.0
FULL_IMPACT_MPH = 70.0
IMPACT_GAP_S = 0.4
"""A car makes no second impact within this time, unless it is twice as fast."""

OFF_ITS_WHEELS = (Motion.ROLL, Motion.VAULT, Motion.OVERTURNED)

Voices = dict[Hashable, Voice]


@dataclass(frozen=True)
class Ear:
    """The car that is listened from, and the direction that is to the right on the screen."""

    car: int
    right: complex = 1
    pan: float = 0.0
    """In split screen, how far all that it hears leans to the right, from -1 to 1."""

    def gains(self, offset_m: complex, level: float) -> tuple[float, float]:
        """The left and right strength of a sound this far from the car."""
        distance_m = abs(offset_m)
        level *= NEAR_M / (NEAR_M + distance_m) * max(0.0, 1 - (distance_m / EARSHOT_M) ** 2)
        pan = WIDEST_PAN * (offset_m / self.right).real / math.hypot(distance_m, NEAR_M / 3)
        return level * math.sqrt(1 - pan), level * math.sqrt(1 + pan)


def doppler(offset_m: complex, velocity: complex) -> float:
    """The rise in pitch of a source with this place and velocity, both relative to the ear."""
    receding_mps = (velocity * offset_m.conjugate()).real / math.hypot(abs(offset_m), 2.0)
    return SOUND_MPS / max(SOUND_MPS + receding_mps, SOUND_MPS / 2)


class RaceSound:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._gearboxes: dict[int, engines.Gearbox] = {}
        self._last_contact: dict[int, Contact] = {}

    def engine_notes(self, frame: Frame, ear: Ear, dt_s: float, volume: float) -> Voices:
        offsets = frame.position - frame.position[ear.car]
        distances = np.abs(offsets)
        nearest: list[int] = np.argsort(distances)[: RIVALS + 1].tolist()
        rivals = [car for car in nearest if car != ear.car and distances[car] < EARSHOT_M]
        rivals = [car for car in rivals if not frame.out[car]]
        self._gearboxes = {car: self._run(frame, car, dt_s) for car in [ear.car, *rivals]}
        voices = self._own_engine(ear.car, volume * _firing(frame, ear.car))
        if knock := volume * KNOCK_LEVEL * _sickness(frame, ear.car):
            loops_hz = (0.7 + 0.8 * self._gearboxes[ear.car].revs) / LOOP_S
            voices["knock"] = Voice(cached_wave(combat.knocking), loops_hz, knock, knock)
        for car in rivals:
            box, offset = self._gearboxes[car], complex(offsets[car])
            shift = doppler(offset, complex(frame.velocity[car] - frame.velocity[ear.car]))
            level = volume * RIVAL_LEVEL * (0.55 + 0.45 * box.load) * (0.5 + 0.5 * box.revs)
            voices["rival", car, box.engine] = Voice(
                cached_wave(engines.pulling, box.engine),
                box.engine.loops_hz(box.revs * shift * _tuning(car)),
                *ear.gains(offset, level),
            )
        return voices

    def impacts(
        self, frame: Frame, events: Iterable[Event], ear: Ear, volume: float
    ) -> list[OneShot]:
        shots = []
        for contact in events:
            if not isinstance(contact, Contact) or self._too_soon(contact):
                continue
            self._last_contact |= dict.fromkeys(cars_in(contact), contact)
            offset = complex(contact.x_m, contact.y_m) - complex(frame.position[ear.car])
            force = min(1.0, abs(contact.closing_mph) / FULL_IMPACT_MPH) ** 0.6
            if abs(offset) < EARSHOT_M:
                take = (round(contact.time_s * 1000) + contact.car) % noises.TAKES
                wave = cached_wave(noises.impact, contact.material, take)
                gains = ear.gains(offset, volume * IMPACT_LEVEL * force)
                shots.append(OneShot(wave, *gains, varies=True))
        return shots

    def combat(
        self, frame: Frame, events: Iterable[Event], ear: Ear, volume: float
    ) -> list[OneShot]:
        """Linked weapons, and parts that break together, sound once."""
        made = dict.fromkeys(
            each
            for event in events
            for source in (combat, drops, boosts)
            for each in source.noises_of(event, ear.car)
        )
        heard = [
            (ear.gains(_offset(frame, ear, noise.car), volume * noise.level), noise.make)
            for noise in made
        ]
        loudest = sorted(heard, key=lambda each: -sum(each[0]))[:MOST_NOISES]
        return [
            OneShot(cached_wave(make), *gains, varies=make in combat.VARIED)
            for gains, make in loudest
            if any(gains)
        ]

    def fires(self, frame: Frame, ear: Ear, volume: float) -> Voices:
        """Only the nearest fire is heard."""
        burning = np.flatnonzero(frame.burning & ~frame.cleared).tolist()
        if not burning:
            return {}
        gains = ear.gains(
            min((_offset(frame, ear, car) for car in burning), key=abs), volume * FIRE_LEVEL
        )
        return {"fire": Voice(cached_wave(combat.fire), 1 / LOOP_S, *gains)}

    def _too_soon(self, contact: Contact) -> bool:
        return any(
            0 <= contact.time_s - last.time_s < IMPACT_GAP_S
            and contact.closing_mph <= 2 * last.closing_mph
            for car in cars_in(contact)
            if (last := self._last_contact.get(car))
        )

    def _run(self, frame: Frame, car: int, dt_s: float) -> engines.Gearbox:
        speed_mps, throttle = abs(complex(frame.velocity[car])), float(frame.throttle[car])
        box = self._gearboxes.get(car) or engines.Gearbox(self._setup.entrants[car].car, speed_mps)
        if frame.time_s < 0 or int(frame.motion[car]) in (*OFF_ITS_WHEELS, Motion.BOGGED):
            box.rev(throttle, dt_s)
        else:
            box.drive(speed_mps, throttle, dt_s)
        return box

    def _own_engine(self, car: int, volume: float) -> Voices:
        """Neither of its two loops ever stops alone, so they stay in phase."""
        box = self._gearboxes[car]
        load = 0.05 + 0.9 * box.load
        loops_hz = box.engine.loops_hz(box.revs * _tuning(car))
        blend = {
            engines.pulling: ENGINE_LEVEL * load,
            engines.coasting: COASTING_LEVEL * (1 - load),
        }
        voices: Voices = {}
        for make, level in blend.items():
            gain = volume * level * (0.5 + 0.5 * box.revs)
            loop = cached_wave(make, box.engine)
            voices[make, car, box.engine] = Voice(loop, loops_hz, gain, gain)
        return voices


def _offset(frame: Frame, ear: Ear, car: int) -> complex:
    return complex(frame.position[car] - frame.position[ear.car])


def _sickness(frame: Frame, car: int) -> float:
    """How badly a running engine is damaged, from 0 to 1."""
    share = float(frame.parts[car, Part.ENGINE])
    return 0.4 + 0.6 * (1 - share) if 0 < share < 1 and frame.out[car] == Out.NO else 0.0


def _firing(frame: Frame, car: int) -> float:
    """The strength of the engine's note: a sick one cuts out, and a dead one is silent."""
    if frame.out[car] or frame.parts[car, Part.ENGINE] <= 0:
        return 0.0
    beat = math.floor(frame.time_s * MISFIRES_PER_S)
    return 0.25 if beat * beat * 0.618 % 1 < 0.4 * _sickness(frame, car) else 1.0


def _tuning(car: int) -> float:
    """No two engines are tuned quite alike, or a pack would sound like one car."""
    return 0.96 + 0.08 * ((0.5 + car * 0.618) % 1)
