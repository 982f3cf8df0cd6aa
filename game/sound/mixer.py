"""Turns voices and shots into stereo samples.

Each mix glides to the new voices and then holds them, far past when the next mix is due. The next
takes over part-way through, in phase, so a late frame is heard only as a steady note.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from game.sound.synth import RATE_HZ, Wave

GLIDE = round(0.03 * RATE_HZ)
HOLD = round(0.25 * RATE_HZ)
FADE = round(0.01 * RATE_HZ)
"""In samples: a mix glides to its voices, holds them until HOLD, and fades if none follows."""
CEILING = 0.6
"""No mix passes this share of full scale. The rest is room for the cues."""
PHASE_BITS = 32
WHOLE_LOOP = 1 << PHASE_BITS


@dataclass(frozen=True)
class Voice:
    """A loop, a power of two long, that goes round `loops_hz` times a second."""

    loop: Wave
    loops_hz: float
    left: float
    right: float

    @property
    def step(self) -> int:
        """How far the phase moves in a sample."""
        return round(self.loops_hz / RATE_HZ * WHOLE_LOOP)

    def scaled(self, left: float, right: float) -> "Voice":
        return Voice(self.loop, self.loops_hz, self.left * left, self.right * right)


@dataclass(frozen=True)
class OneShot:
    wave: Wave
    left: float
    right: float
    varies: bool = False
    """It is a little different each time that it is played."""

    def scaled(self, left: float, right: float) -> "OneShot":
        return OneShot(self.wave, self.left * left, self.right * right, self.varies)


class Mixer:
    """Time is counted in samples."""

    def __init__(self) -> None:
        self._start = -HOLD - FADE
        self._voices: dict[Hashable, Voice] = {}
        self._phases: dict[Hashable, int] = {}
        """The phase of each voice at `_start`, had it always had its held pitch."""
        self._shots: list[tuple[int, OneShot]] = []
        self._ceiling = CEILING
        self._count = np.arange(HOLD + FADE, dtype=np.uint32)
        self._still_to_glide = np.linspace(1, 0, GLIDE, dtype=np.float32)
        self._glided = np.cumsum(self._still_to_glide, dtype=np.float64) - 1
        self._fade = np.linspace(1, 0, FADE, dtype=np.float32)[:, None]

    def next_start(self, now: int) -> int:
        """The first moment from `now` at which a mix can take over: not in a glide or the fade."""
        if now - self._start > HOLD:
            return max(now, self._start + HOLD + FADE)
        return max(now, self._start + GLIDE)

    def mix(
        self,
        start: int,
        voices: Mapping[Hashable, Voice],
        shots: Iterable[OneShot],
        room: float = CEILING,
    ) -> Wave:
        """Rows of left and right from a `next_start`. A voice keeps its key from mix to mix.

        Its peaks stay within the `room` that the music and the cues leave.
        """
        elapsed, self._start = start - self._start, start
        if elapsed > HOLD:
            self._voices, self._shots = {}, []
        stereo = self._mix_voices(elapsed, voices)
        self._shots = [(at, shot) for at, shot in self._shots if at + len(shot.wave) > start]
        self._shots += [(start, shot) for shot in shots]
        for at, shot in self._shots:
            wave = shot.wave[start - at :][: len(stereo)]
            stereo[: len(wave), 0] += shot.left * wave
            stereo[: len(wave), 1] += shot.right * wave
        self._limit(stereo, min(room, CEILING))
        stereo[HOLD:] *= self._fade
        return stereo

    def _limit(self, stereo: Wave, ceiling: float) -> None:
        """Round off the peaks, under a ceiling that glides from that of the last mix."""
        gliding = ceiling + (self._ceiling - ceiling) * self._still_to_glide[:, None]
        for part, top in ((stereo[:GLIDE], gliding), (stereo[GLIDE:], ceiling)):
            part /= top
            np.tanh(part, out=part)
            part *= top
        self._ceiling = ceiling

    def _mix_voices(self, elapsed: int, voices: Mapping[Hashable, Voice]) -> Wave:
        heard = {key: voice for key, voice in voices.items() if voice.left or voice.right}
        targets = {key: heard.get(key) or old.scaled(0, 0) for key, old in self._voices.items()}
        targets |= heard
        waves = np.empty((len(targets), HOLD + FADE), np.float32)
        gains = np.empty((2, len(targets), 2), np.float32)
        phases = {}
        for row, (key, voice) in enumerate(targets.items()):
            before = self._voices.get(key)
            phase = self._phases[key] + before.step * elapsed if before else 0
            before = before or voice.scaled(0, 0)
            phases[key] = self._play(voice, before.step, phase, waves[row])
            gains[:, row] = (before.left, before.right), (voice.left, voice.right)
        self._voices, self._phases = heard, phases
        old, new = gains
        stereo: Wave = waves.T @ new
        stereo[:GLIDE] += (waves[:, :GLIDE] * self._still_to_glide).T @ (old - new)
        return stereo

    def _play(self, voice: Voice, old_step: int, phase: int, out: Wave) -> int:
        """Fill `out`, gliding from the old pitch, and give the phase that the held note implies."""
        step = voice.step
        bend = (self._glided * (old_step - step)).astype(np.int64)
        held = (phase + int(bend[-1])) % WHOLE_LOOP
        phases = self._count * np.uint32(step)
        phases += np.uint32(held)
        phases[:GLIDE] += (bend - bend[-1]).astype(np.uint32)
        phases >>= PHASE_BITS + 1 - len(voice.loop).bit_length()
        voice.loop.take(phases, out=out, mode="clip")
        return held
