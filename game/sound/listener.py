"""What one person hears of a race, and how several people share two loudspeakers."""

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from game.sound.ambient import AmbientSound
from game.sound.crowd import NO_STANDS, CrowdSound
from game.sound.mixer import OneShot, Voice
from game.sound.race_sound import Ear, RaceSound, Voices
from game.sound.road import RoadSound
from race.frames.frame import Frame
from race.setup import Setup
from rules.arrays import Points
from rules.events import Event

Noise = TypeVar("Noise", Voice, OneShot)


class Listener:
    def __init__(self, setup: Setup, stands: Points = NO_STANDS) -> None:
        self.setup = setup
        self._race_sound, self._road = RaceSound(setup), RoadSound(setup)
        self._ambient, self._crowd = AmbientSound(setup.seed), CrowdSound(stands)

    def shots(
        self, frame: Frame, events: Sequence[Event], ear: Ear, volume: float
    ) -> list[OneShot]:
        self._crowd.watch(frame, events, ear)
        return [
            *self._race_sound.impacts(frame, events, ear, volume),
            *self._race_sound.combat(frame, events, ear, volume),
            *self._ambient.shots(frame, events, ear, volume),
        ]

    def voices(self, frame: Frame, ear: Ear, dt_s: float, engines: float, effects: float) -> Voices:
        """`engines` and `effects` are volumes."""
        return {
            **self._race_sound.engine_notes(frame, ear, dt_s, engines),
            **self._road.voices(frame, ear, dt_s, effects),
            **self._race_sound.fires(frame, ear, effects),
            **self._ambient.voices(frame, ear, effects),
            **self._crowd.voices(frame, ear, dt_s, effects),
        }


def shared_voices(heard: Sequence[Voices], ears: Sequence[Ear]) -> Voices:
    """A person's engine and tyres are heard from their own view only."""
    if len(ears) == 1:
        return heard[0]
    cars = {ear.car for ear in ears}

    def doubled(key: Hashable) -> bool:
        return isinstance(key, tuple) and key[0] == "rival" and key[1] in cars

    voices = ([each for each in own.items() if not doubled(each[0])] for own in heard)
    return _loudest(voices, ears)


def shared_shots(heard: Sequence[list[OneShot]], ears: Sequence[Ear]) -> list[OneShot]:
    if len(ears) == 1:
        return heard[0]
    return list(_loudest(([(id(shot.wave), shot) for shot in own] for own in heard), ears).values())


def _loudest(
    heard: Iterable[Iterable[tuple[Hashable, Noise]]], ears: Sequence[Ear]
) -> dict[Hashable, Noise]:
    """Each sound once, from the side of whoever hears it best, and all no louder than for one."""
    kept: dict[Hashable, Noise] = {}
    for noises, ear in zip(heard, ears, strict=True):
        left, right = (math.sqrt((1 + side * ear.pan) / len(ears)) for side in (-1, 1))
        for key, noise in noises:
            placed = noise.scaled(left, right)
            if key not in kept or placed.left + placed.right > kept[key].left + kept[key].right:
                kept[key] = placed
    return kept
