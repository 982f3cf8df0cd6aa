import numpy as np
import pytest

from game.sound.cues import TUNES, signal_for, tune
from rules.events import Finish, Lap, Light, Recovery, ShortCut, Start
from tests.game.sound.recording import setup_of


@pytest.mark.parametrize(
    ("events", "signal"),
    [
        ([Light(-3, 1)], "light"),
        ([Start(0)], "start"),
        ([Lap(30, 0, 1, 30, "race")], "lap"),
        ([Lap(60, 0, 2, 30, None)], "lap"),
        ([Lap(60, 0, 2, 29, "own")], "best_lap"),
        ([Lap(90, 0, 3, 29, "own")], "final_lap"),
        ([Lap(99, 0, 4, 29, "own"), Finish(99, 0, 1)], "win"),
        ([Lap(99, 0, 3, 29, None), Finish(99, 0, 2)], "finish"),
        ([ShortCut(9, 0)], "short_cut"),
        ([Recovery(9, 0)], "recovery"),
        ([Lap(9, 1, 1, 9, None), ShortCut(9, 1), Recovery(9, 1), Finish(9, 1, 1)], None),
    ],
)
def test_what_the_listener_is_told_in_a_race_of_four_laps(events, signal):
    assert signal_for(events, setup_of(2), 0) == signal


@pytest.mark.parametrize("cue", TUNES)
def test_a_tune_starts_and_ends_on_silence_and_never_clips(cue):
    wave = tune(cue)
    assert wave[0] == wave[-1] == 0
    assert 0.5 < np.abs(wave).max() <= 1
