"""How long the driving school takes the modelled beginner, reading and retries included.

python -m benchmarks.school [RUNS]
"""

import os
import sys
import tempfile
from statistics import median

from game.input.signals import Device
from tests.game.screens.player import Player
from tests.game.screens.school.pupil import Pupil


def attend(device):
    player = Player()
    player.pick("school")
    (pupil := Pupil(player, device)).attend()
    return pupil.seconds, [title for title, passed in pupil.attempts if not passed]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", HAIRPIN_HOME=home)
        for device in Device:
            runs = [attend(device) for _ in range(int(sys.argv[1]) if sys.argv[1:] else 10)]
            seconds, retried = zip(*runs, strict=True)
            spread = f"{min(seconds):.0f} to {max(seconds):.0f}"
            again = [title for titles in retried for title in titles]
            print(f"{device:8} median {median(seconds):.0f} s ({spread}); retried: {again}")
