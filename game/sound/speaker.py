"""The audio device: a loop of tape that is written just ahead of where it plays, and the cues.

SDL plays the tape with no help from Python, so a busy game cannot starve it. pygame tells how
much has been played only for music, so a silent piece of music runs beside the tape as its counter.
"""

from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from game.sound.synth import RATE_HZ, Wave

FORMAT = (RATE_HZ, -16, 2)
BUFFER = 512
LEAD = 2 * BUFFER
"""Samples between the counter and the first that is safe to write."""
TAPE = 1 << 19
RUN_OUT_MS = 400
SILENCE = Path(__file__).with_name("silence.wav")
TAPE_CHANNEL, SIGNAL_CHANNEL, MENU_CHANNEL = range(3)


class Speaker:
    """Raises `pygame.error` where there is no audio device."""

    def __init__(self) -> None:
        if pygame.mixer.get_init() != FORMAT:
            pygame.mixer.quit()
            pygame.mixer.init(*FORMAT, buffer=BUFFER, allowedchanges=0)
        pygame.mixer.music.load(SILENCE)
        self._tape = pygame.mixer.Sound(buffer=np.zeros((TAPE, 2), np.int16).data)
        self._samples = pygame.sndarray.samples(self._tape)
        self._wiped = 0

    def start(self) -> None:
        """Run a blank tape from sample 0."""
        self._samples[:] = 0
        self._wiped = 0
        channel = pygame.mixer.Channel(TAPE_CHANNEL)
        pygame.mixer.music.play(loops=-1)
        channel.play(self._tape, loops=-1)
        channel.set_volume(1.0)

    def now(self) -> int:
        """The first sample that can still be written."""
        return pygame.mixer.music.get_pos() * RATE_HZ // 1000 + LEAD

    def write(self, start: int, stereo: Wave) -> None:
        self._put(start, _pcm(stereo))
        played = start - 4 * LEAD
        if played > self._wiped:
            self._put(self._wiped, np.zeros((min(played - self._wiped, TAPE // 2), 2), np.int16))
            self._wiped = played

    def stop(self) -> None:
        """Let what is written play out, and stop before the tape comes round again."""
        pygame.mixer.Channel(TAPE_CHANNEL).fadeout(RUN_OUT_MS)

    def play(self, channel: int, wave: Wave) -> None:
        stereo = np.repeat(_pcm(wave), 2)
        pygame.mixer.Channel(channel).play(pygame.mixer.Sound(buffer=stereo.data))

    def close(self) -> None:
        pygame.mixer.quit()

    def _put(self, start: int, pcm: NDArray[np.int16]) -> None:
        at = start % TAPE
        before_join, after_join = pcm[: TAPE - at], pcm[TAPE - at :]
        self._samples[at : at + len(before_join)] = before_join
        self._samples[: len(after_join)] = after_join


def _pcm(wave: Wave) -> NDArray[np.int16]:
    return (wave * np.iinfo(np.int16).max).astype(np.int16)
