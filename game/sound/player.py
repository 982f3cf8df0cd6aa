"""The game's sound, as the screens use it."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pygame

from game.sound.combat import VARIED
from game.sound.crowd import NO_STANDS
from game.sound.cues import FANFARES, MenuCue, signal_for, tune
from game.sound.jukebox import Jukebox
from game.sound.listener import Listener, shared_shots, shared_voices
from game.sound.mixer import CEILING, Mixer, OneShot
from game.sound.pieces import Music, Sting
from game.sound.preload import waves_for
from game.sound.race_sound import Ear
from game.sound.speaker import MENU_CHANNEL, SIGNAL_CHANNEL, Speaker
from game.sound.synth import RATE_HZ, Wave, cached_wave
from game.sound.variety import varied
from race.frames.frame import Frame
from race.setup import Setup
from rules.arrays import Points
from rules.events import Event

MENU_LEVEL = 0.11
EFFECT_LEVEL = 0.45
SIGNAL_LEVEL = 1 - CEILING - MENU_LEVEL


class Sound:
    """With no audio device, and once closed, every method does nothing."""

    def __init__(self, *, silent: bool = False) -> None:
        self._speaker: Speaker | None
        try:
            self._speaker = None if silent else Speaker()
        except pygame.error:
            self._speaker = None
        self._jukebox = Jukebox(self._speaker) if self._speaker else None
        self._chance = np.random.default_rng(0)
        self._listeners: list[Listener] = []
        self._to_make: Iterator[Wave] = iter(())
        """One wave is made on each frame of the grid, where a late frame does not show."""
        self._mixer: Mixer | None = None
        """None while hushed."""
        self._shots: list[OneShot] = []
        self._unmixed_s = self._signal_peak = self._signal_left_s = 0.0
        self._engine_volume = self._effects_volume = 1.0

    def set_volumes(self, master: float, engine: float, effects: float, music: float) -> None:
        """Each volume is from 0 to 1."""
        volumes = master, engine, effects, music
        master, engine, effects, music = (min(1.0, max(0.0, each)) for each in volumes)
        self._engine_volume, self._effects_volume = master * engine, master * effects
        if self._jukebox:
            self._jukebox.volume = master * music

    def music(self, music: Music, dt_s: float, tell: Callable[[str], None]) -> None:
        """Call it on every frame with what should be playing. Trouble goes to `tell`."""
        if self._jukebox:
            self._jukebox.play(music, dt_s, tell)

    def sting(self, sting: Sting) -> None:
        """A few bars for a result or a medal. The music waits for them."""
        if self._jukebox:
            self._jukebox.sting(sting)

    def race(
        self,
        frame: Frame,
        events: Sequence[Event],
        setup: Setup,
        ears: Sequence[Ear],
        dt_s: float,
        stands: Points = NO_STANDS,
    ) -> None:
        """Call it once a drawn frame, with the events since the last, and an ear for each view."""
        speaker, effects = self._speaker, self._effects_volume
        if speaker is None:
            return
        if len(self._listeners) != len(ears) or self._listeners[0].setup is not setup:
            self._listeners = [Listener(setup, stands) for _ in ears]
            self._to_make = waves_for(setup)
        if frame.time_s < 0:
            next(self._to_make, None)
        if self._mixer is None:
            self._mixer = Mixer()
            speaker.start()
        people = list(zip(self._listeners, ears, strict=True))
        self._unmixed_s += dt_s
        self._signal_left_s -= dt_s
        shots = [each.shots(frame, events, ear, effects) for each, ear in people]
        self._shots += map(self._varied, shared_shots(shots, ears))
        if signal := signal_for(events, setup, *(ear.car for ear in ears)):
            wave = cached_wave(tune, signal)
            self._signal(speaker, wave, SIGNAL_LEVEL)
            if signal in FANFARES and self._jukebox:
                self._jukebox.duck(len(wave) / RATE_HZ)
        now = speaker.now()
        if self._mixer.next_start(now) > now:
            return
        levels = self._unmixed_s, self._engine_volume, effects
        voices = shared_voices([each.voices(frame, ear, *levels) for each, ear in people], ears)
        # Making a new wave takes time, so the tape may have moved on.
        start = self._mixer.next_start(speaker.now())
        speaker.write(start, self._mixer.mix(start, voices, self._shots, self._room()))
        self._shots, self._unmixed_s = [], 0.0

    def hush(self) -> None:
        """Silence the cars until the next `race`. A tune that has begun plays to its end."""
        if self._speaker and self._mixer:
            start = self._mixer.next_start(self._speaker.now())
            self._speaker.write(start, self._mixer.mix(start, {}, []))
            self._speaker.stop()
        self._listeners, self._mixer, self._shots = [], None, []

    def menu(self, cue: MenuCue) -> None:
        if self._speaker:
            level = MENU_LEVEL * self._effects_volume
            self._speaker.play(MENU_CHANNEL, level * cached_wave(tune, cue))

    def effect(self, make: Callable[[], Wave]) -> None:
        """One sound that no event of a race makes. It cuts off the one before."""
        if self._speaker:
            wave = varied(cached_wave(make), self._chance) if make in VARIED else cached_wave(make)
            self._signal(self._speaker, wave.clip(-1, 1), EFFECT_LEVEL)

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()
        self._speaker = self._jukebox = None

    def _signal(self, speaker: Speaker, wave: Wave, level: float) -> None:
        self._signal_peak, self._signal_left_s = level * self._effects_volume, len(wave) / RATE_HZ
        speaker.play(SIGNAL_CHANNEL, self._signal_peak * wave)

    def _room(self) -> float:
        """What the music and a signal leave of full scale, for the cars."""
        music = self._jukebox.peak if self._jukebox else 0.0
        return 1 - music - self._signal_peak * (self._signal_left_s > 0)

    def _varied(self, shot: OneShot) -> OneShot:
        if not shot.varies:
            return shot
        return OneShot(varied(shot.wave, self._chance), shot.left, shot.right)
