import time

import numpy as np
import pygame
import pytest

from game.sound.pieces import TITLE, shipped
from game.sound.player import Sound
from game.sound.race_sound import Ear
from game.sound.speaker import LEAD, TAPE, TAPE_CHANNEL, Speaker
from game.sound.synth import RATE_HZ
from tests.game.sound.recording import frame_of, setup_of


@pytest.fixture(autouse=True)
def closed_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


def soon(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def tape():
    return pygame.sndarray.array(pygame.mixer.Channel(TAPE_CHANNEL).get_sound())


def test_with_no_audio_device_everything_does_nothing(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sound = Sound()
    sound.race(frame_of(), [], setup_of(), [Ear(0)], 0.016)
    sound.menu("move")
    sound.music(TITLE, 0.016, pytest.fail)
    sound.sting("win")
    sound.hush()
    sound.close()
    assert pygame.mixer.get_init() is None


def test_a_race_plays_until_hushed_and_plays_again_after():
    pygame.mixer.init(44_100)
    sound, setup = Sound(), setup_of()
    for _ in range(2):
        sound.race(frame_of(), [], setup, [Ear(0)], 0.016)
        assert tape().any()
        assert pygame.mixer.Channel(TAPE_CHANNEL).get_volume() == 1
        sound.hush()
        sound.menu("confirm")
        assert soon(lambda: not pygame.mixer.get_busy())
    sound.close()
    sound.menu("back")
    assert pygame.mixer.get_init() is None


def test_the_counter_runs_on_past_the_end_of_the_silent_music():
    speaker = Speaker()
    speaker.start()
    assert soon(lambda: speaker.now() > RATE_HZ / 4)


def test_the_tape_is_written_across_its_join_and_wiped_once_played():
    speaker = Speaker()
    speaker.start()
    for start in (0, TAPE // 4, TAPE // 2, TAPE - 50):
        speaker.write(start + 20, np.full((100, 2), 0.5, np.float32))
    assert np.flatnonzero(tape()[:, 0]).tolist() == [*range(70), *range(TAPE - 30, TAPE)]


def test_a_change_of_music_keeps_the_time_and_what_is_written():
    speaker = Speaker()
    speaker.start()
    assert soon(lambda: speaker.now() > RATE_HZ / 8)
    start = speaker.now() + RATE_HZ // 4
    speaker.write(start, np.full((100, 2), 0.5, np.float32))
    speaker.stream(shipped("park"))
    speaker.write(start + 100, np.full((100, 2), 0.5, np.float32))
    assert speaker.streaming and speaker.now() > RATE_HZ / 8 - LEAD
    written = np.flatnonzero(tape()[:, 0])
    assert len(written) == np.ptp(written) + 1 == 200 and written[0] < start
