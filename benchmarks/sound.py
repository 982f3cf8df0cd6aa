"""The music's loudness and joins, its place in a race's mix, and how crashes carry.

It needs the extra `music`. Name `files`, `race` or `crashes` to run only that.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy as np
import pygame
import soundfile
from scipy import signal

from ai.levels import Level
from game.live_race import LiveRace
from game.profile.settings import Settings
from game.sound import combat, noises
from game.sound.jukebox import RACE_LEVEL
from game.sound.pieces import SHIPPED, race_music, shipped
from game.sound.player import Sound
from game.sound.race_sound import IMPACT_LEVEL, Ear
from game.sound.speaker import Speaker
from game.sound.synth import RATE_HZ, Wave
from race.grid.default_cars import default_cars
from race.match.match import Match
from race.setup import line_up
from sprites.track.painter import TrackPainter
from tests.game.sound.recording import Recorder, above_hz, loop_of
from tests.race.scenes import course_named
from tools.music.render import loudness

RACE_S, CARS, FOLLOWED = 45, 12, 6
FRAME_S = 1 / 60
LAPTOP_HZ = 300


def decibels(ratio: float) -> float:
    return 20 * np.log10(max(ratio, 1e-9))


def as_played(path: Path, from_s: float) -> Wave:
    """Two seconds of what SDL hands to the device, when the game's speaker loops the file."""
    with tempfile.TemporaryDirectory() as folder:
        device = Path(folder, "device")
        driver = {"AUDIODRIVER": "disk", "DISKAUDIOFILE": str(device), "DISKAUDIODELAY": "2"}
        with mock.patch.dict(os.environ, {f"SDL_{key}": each for key, each in driver.items()}):
            (speaker := Speaker()).stream(path)
            speaker.set_music_volume(1)
            pygame.mixer.music.set_pos(from_s)
            while pygame.mixer.music.get_pos() < 2500:
                time.sleep(0.02)
            speaker.close()
        return np.fromfile(device, np.int16).reshape(-1, 2) / np.float32(1 << 15)


def join(path: Path, stereo: Wave) -> str:
    """How the join as played differs from the music going on unbroken, as it does in the file."""
    start, end = loop_of(path)
    played, reach = as_played(path, end / RATE_HZ - 1), RATE_HZ // 4
    before = stereo[end - reach : end, 0]
    at = int(signal.correlate(played[:, 0], before, "valid").argmax()) + reach
    after, unbroken = played[at : at + reach], stereo[end : end + reach]
    slip = np.abs(after - stereo[start : start + reach]).max()
    error = decibels((after - unbroken).std() / unbroken.std())
    steps = np.abs(np.diff(played[at - 800 : at + 800], axis=0)).max(axis=1)
    return (
        f"loop {(end - start) / RATE_HZ:5.1f} s, slip {slip:.4f}, difference {error:.0f} dB,"
        f" step {steps[799] / np.delete(steps, 799).max():.2f} of the largest near it"
    )


def files() -> None:
    paths = sorted(SHIPPED.glob("*.ogg"))
    for path in paths:
        stereo, _ = soundfile.read(path, dtype="float32")
        peak = decibels(np.abs(signal.resample_poly(stereo, 4, 1)).max())
        looped = join(path, stereo) if loop_of(path) else ""
        print(f"{path.stem:16} {loudness(stereo):5.1f} LUFS, {peak:4.1f} dBTP, {looped}")
    print(f"{sum(path.stat().st_size for path in paths) / 1e6:.2f} MB")


def race() -> None:
    """A race as one of its cars hears it, at the default volumes."""
    for name in ("meadow", "harbour", "quagmire"):
        course, volumes, tape = course_named(name), Settings(), Recorder(RACE_S + 6)
        setup = line_up(course, default_cars(course), [Level.PRO], seed=1, count=CARS, laps=3)
        live, stands = LiveRace(Match.start(course, setup)), TrackPainter(course).stands
        with mock.patch("game.sound.player.Speaker", return_value=tape):
            sound = Sound()
        sound.set_volumes(volumes.master_volume, volumes.engine_volume, volumes.effects_volume, 0)
        costs = []
        for frame in range(round(RACE_S / FRAME_S)):
            tape.at, events = round(frame * FRAME_S * RATE_HZ), live.advance(FRAME_S)
            began = time.thread_time()
            sound.race(live.frame, events, setup, [Ear(FOLLOWED)], FRAME_S, stands)
            costs += [time.thread_time() - began] * (live.frame.time_s > 0)
        effects = (tape.tape + tape.cues)[: tape.at]
        music, _ = soundfile.read(shipped(race_music(course, setup, live.frame).piece), tape.at)
        music *= RACE_LEVEL * volumes.master_volume * volumes.music_volume
        median_ms, worst_ms = 1000 * np.percentile(costs, [50, 99])
        print(
            f"{name:9} effects {loudness(effects):.1f} LUFS, music {loudness(music):.1f} LUFS,"
            f" peak {decibels(np.abs(effects + music).max()):.1f} dB;"
            f" a frame's sound {median_ms:.2f} ms, 99th percentile {worst_ms:.2f} ms"
        )


def crashes() -> None:
    waves = {material or "car": IMPACT_LEVEL * noises.impact(material) for material in noises.BLOWS}
    for name, wave in (waves | {"explosion": combat.explosion()}).items():
        share = above_hz(wave, LAPTOP_HZ)
        energy_db = 10 * np.log10(share * np.sum(wave**2) / RATE_HZ)
        print(f"{name:10} {share:.0%} of its energy is above {LAPTOP_HZ} Hz: {energy_db:.1f} dB")


if __name__ == "__main__":
    for part in (files, race, crashes):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
