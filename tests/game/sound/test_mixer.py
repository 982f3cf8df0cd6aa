import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.sound.mixer import GLIDE, HOLD, Mixer, OneShot, Voice
from game.sound.synth import RATE_HZ

SINE = np.sin(np.arange(1 << 16) * 2 * np.pi / (1 << 16)).astype(np.float32)
GAPS = st.integers(0, 2 * HOLD) | st.integers(HOLD - 5, HOLD + 400)


@given(st.lists(st.tuples(GAPS, st.floats(50, 300), st.sampled_from([0, 0.05, 0.3])), max_size=12))
def test_no_timing_or_change_of_note_makes_a_click(changes):
    mixer, tape, now = Mixer(), np.zeros((30 * HOLD, 2)), 0
    for gap, hz, gain in changes:
        now = mixer.next_start(now + gap)
        stereo = mixer.mix(now, {"note": Voice(SINE, hz, gain, gain / 2)}, [])
        tape[now : now + len(stereo)] = stereo
    sharpest_bend = 0.3 * (2 * np.pi * 300 / RATE_HZ) ** 2
    assert np.abs(np.diff(tape, 2, axis=0)).max() < 2.5 * sharpest_bend


def test_a_shot_carries_on_from_mix_to_mix():
    mixer = Mixer()
    first = mixer.mix(0, {}, [OneShot(SINE, 0.3, 0.0)])
    second = mixer.mix(GLIDE, {}, [])
    assert second[:, 0].any()
    assert not second[:, 1].any()
    assert np.allclose(first[GLIDE:HOLD], second[: HOLD - GLIDE])
