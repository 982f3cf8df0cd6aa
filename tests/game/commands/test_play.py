"""The real command, in a process of its own."""

import csv
import os
import subprocess
import sys

import pytest

from tests.race.scenes import write_map

LAUNCH = "from game.commands.main import main; main()"
AFTER_A_SECOND_OF_RACING = """
import signal
from game.app import App
import pygame

def hurried(app, events, dt_s, advance=App.advance):
    advance(app, events, 0.1)
    for _ in range(9 * bool(app.shell.stack)):  # Only every tenth step is drawn.
        advance(app, [], 0.1)
    if app.shell.stack and 1 <= app.shell.stack[-1].race.frame.time_s:
        {ending}

App.advance = hurried
"""


def hairpin(*arguments, prelude="", environment=None):
    command = [sys.executable, "-c", f"{prelude}\n{LAUNCH}", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=60)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_the_game_points_to_sim(tmp_path):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    done = hairpin(environment={**environment, "XDG_RUNTIME_DIR": str(tmp_path)})
    assert (done.returncode, done.stdout) == (1, "")
    assert "no display" in done.stderr
    assert "hairpin sim" in done.stderr


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("watch", "pygame.event.post(pygame.Event(pygame.QUIT))"),
        ("race", "signal.raise_signal(signal.SIGTERM)"),
    ],
)
def test_a_race_cut_short_leaves_its_seed_and_its_telemetry(tmp_path, command, ending):
    out = tmp_path / "out.csv"
    prelude = AFTER_A_SECOND_OF_RACING.format(ending=ending)
    ring = str(write_map(tmp_path / "ring.tmx").path)
    done = hairpin(command, ring, "--cars", "2", "--telemetry", str(out), prelude=prelude)
    assert "Traceback" not in done.stderr
    word, seed = done.stdout.split()
    assert (word, seed.isdigit()) == ("seed", True)
    rows = list(csv.DictReader(out.read_text().splitlines()))
    assert {row["car"] for row in rows} == {"1", "2"}
    assert float(rows[-1]["time_s"]) >= 1
