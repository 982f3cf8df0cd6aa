import pytest

from game.sound.listener import Listener, shared_shots, shared_voices
from game.sound.race_sound import Ear
from tests.game.sound.recording import contact, frame_of, setup_of

EARS = [Ear(0, pan=-0.5), Ear(1, pan=0.5)]
FRAME = frame_of(2, position=[0j, 10 + 0j], velocity=40 + 0j, throttle=1.0)


@pytest.fixture
def listeners():
    setup = setup_of(2)
    return [(Listener(setup), ear) for ear in EARS]


def test_each_engine_is_heard_once_from_its_own_side(listeners):
    heard = [each.voices(FRAME, ear, 0.02, 1, 0) for each, ear in listeners]
    assert any(key[0] == "rival" for key in heard[0])
    engines = {key: voice for key, voice in shared_voices(heard, EARS).items() if voice.left}
    assert {(key[1], voice.left > voice.right) for key, voice in engines.items()} == {
        (0, True),
        (1, False),
    }
    assert len(engines) == 4


def test_a_crash_that_both_hear_sounds_once(listeners):
    heard = [each.shots(FRAME, [contact(other=1)], ear, 1) for each, ear in listeners]
    assert len(shared_shots(heard, EARS)) == len(heard[0]) == len(heard[1]) == 1
