"""The audio device: a loop of tape that is written just ahead of where it plays, cues and music.

SDL plays the tape with no help from Python, so a busy game cannot starve it. pygame tells how
much has been played only for music, so the music is the tape's counter, and where there is none a
silent piece runs. Each new piece sets that counter back, and the tape is then spliced to match.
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
WRITTEN_AHEAD = 1 << 14
"""No write reaches further than this beyond what has been played."""
RUN_OUT_MS = 400
SILENCE = Path(__file__).with_name("silence.wav")
TAPE_CHANNEL, SIGNAL_CHANNEL, MENU_CHANNEL, STING_CHANNEL = range(4)


class Speaker:
    """Raises `pygame.error` where there is no audio device."""

    def __init__(self) -> None:
        if pygame.mixer.get_init() != FORMAT:
            pygame.mixer.quit()
            pygame.mixer.init(*FORMAT, buffer=BUFFER, allowedchanges=0)
        self._tape = pygame.mixer.Sound(buffer=np.zeros((TAPE, 2), np.int16).data)
        self._samples = pygame.sndarray.samples(self._tape)
        self._running = self._has_music = False
        self._played = self._wiped = self._spliced_at = self._counter_at = 0
        """Samples since `start`: now, up to which the tape is blank again, at the tape's first
        sample, and at the counter's zero."""
        self.stream(None)

    @property
    def streaming(self) -> bool:
        """A piece of music has begun, and has not yet ended."""
        return self._has_music and pygame.mixer.music.get_busy()

    @property
    def stinging(self) -> bool:
        return pygame.mixer.Channel(STING_CHANNEL).get_busy()

    def start(self) -> None:
        """Run a blank tape from sample 0."""
        self._keep_counting()
        self._running = True
        self._splice(0, np.zeros((WRITTEN_AHEAD, 2), np.int16))

    def now(self) -> int:
        """The first sample that can still be written."""
        self._keep_counting()
        self._count(pygame.mixer.music.get_pos())
        return self._played + LEAD

    def write(self, start: int, stereo: Wave) -> None:
        self._put(start, _pcm(stereo))
        played = start - 4 * LEAD
        if played > self._wiped:
            self._put(self._wiped, np.zeros((min(played - self._wiped, TAPE // 2), 2), np.int16))
            self._wiped = played

    def stop(self) -> None:
        """Let what is written play out, and stop before the tape comes round again."""
        self._running = False
        pygame.mixer.Channel(TAPE_CHANNEL).fadeout(RUN_OUT_MS)

    def play(self, channel: int, wave: Wave) -> None:
        stereo = np.repeat(_pcm(wave), 2)
        pygame.mixer.Channel(channel).play(pygame.mixer.Sound(buffer=stereo.data))

    def stream(self, path: Path | None, *, loops: bool = True) -> None:
        """Change the music. A file that cannot be played raises `pygame.error`."""
        try:
            pygame.mixer.music.load(path or SILENCE)
        except FileNotFoundError as error:
            raise pygame.error(error) from error
        self._count(_handed_over_ms())
        self._has_music = False
        pygame.mixer.music.play(loops=-1 if loops else 0)
        self._has_music = path is not None
        if self._running:
            ahead = np.arange(WRITTEN_AHEAD) + self._played - self._spliced_at
            self._splice(self._played, self._samples.take(ahead, axis=0, mode="wrap"))

    def set_music_volume(self, volume: float) -> None:
        pygame.mixer.music.set_volume(volume)

    def sting(self, path: Path, volume: float) -> None:
        sound = pygame.mixer.Sound(path)
        sound.set_volume(volume)
        channel = pygame.mixer.Channel(STING_CHANNEL)
        (channel.queue if self.stinging else channel.play)(sound)

    def stop_sting(self) -> None:
        pygame.mixer.Channel(STING_CHANNEL).fadeout(RUN_OUT_MS)

    def close(self) -> None:
        pygame.mixer.quit()

    def _keep_counting(self) -> None:
        if not pygame.mixer.music.get_busy():
            self.stream(None)

    def _count(self, counter_ms: int) -> None:
        """The counter is negative once the music has ended."""
        if counter_ms >= 0:
            self._played = self._counter_at + counter_ms * RATE_HZ // 1000

    def _splice(self, at: int, written: NDArray[np.int16]) -> None:
        """Play the tape from its beginning, which is now sample `at` and holds what is written."""
        self._samples[: len(written)] = written
        self._played = self._wiped = self._spliced_at = at
        self._counter_at = at - max(_handed_over_ms(), 0) * RATE_HZ // 1000
        channel = pygame.mixer.Channel(TAPE_CHANNEL)
        channel.play(self._tape, loops=-1)
        channel.set_volume(1.0)
        self._samples[len(written) :] = 0

    def _put(self, start: int, pcm: NDArray[np.int16]) -> None:
        at = (start - self._spliced_at) % TAPE
        before_join, after_join = pcm[: TAPE - at], pcm[TAPE - at :]
        self._samples[at : at + len(before_join)] = before_join
        self._samples[: len(after_join)] = after_join


def _handed_over_ms() -> int:
    """The counter in whole buffers. Unless the music is paused, pygame adds the time since."""
    pygame.mixer.music.pause()
    counter_ms = pygame.mixer.music.get_pos()
    pygame.mixer.music.unpause()
    return counter_ms


def _pcm(wave: Wave) -> NDArray[np.int16]:
    return (wave * np.iinfo(np.int16).max).astype(np.int16)
