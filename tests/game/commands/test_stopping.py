"""Commands that are stopped, or cannot print, lose nothing and leave nothing running."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pygame
import pytest

from game.commands import workers
from game.export.picture import write_png
from race.lapchart.turn_based import ChartGame
from race.replay.opening import open_replay
from race.turn_based import play_out
from store.errors import FileError
from tests.race.lapchart.charts import chart_of
from tests.race.scenes import write_map

HAIRPIN = [sys.executable, "-c", "from game.commands.main import main; main()"]
STUCK = """
import os, pathlib, signal, subprocess
from ai.bot import Controls
class Stuck:
    def drive(self, view):
        if view.time < 0.5:
            return Controls(throttle=1)
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        subprocess.Popen(["sleep", "60"])
        pathlib.Path(__file__).with_name("stuck").touch()
        while True:
            pass
"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has other signals")


def stopped(folder, number, *options):
    """Its exit code and messages. They end only once every process that it started has gone."""
    (folder / "bot.py").write_text(STUCK)
    ring = write_map(folder / "ring.tmx").path
    command = [*HAIRPIN, "sim", ring, "--cars", "1", "--ai", f"{folder}/bot.py:Stuck", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (folder / "stuck").exists():
            time.sleep(0.05)
        process.send_signal(number)
        _, said = process.communicate(timeout=20)
    return process.returncode, said.strip()


@pytest.mark.parametrize(("name", "code"), [("SIGTERM", 143), ("SIGKILL", -9)])
def test_many_races_leave_no_worker_even_with_a_bot_that_never_returns(tmp_path, name, code):
    assert stopped(tmp_path, getattr(signal, name), "--races", "50") == (code, "")


def test_a_race_that_is_stopped_spares_the_files_that_were_there(tmp_path):
    replay, telemetry = tmp_path / "a.hairpin", tmp_path / "a.csv"
    replay.write_text("old"), telemetry.write_text("old")
    code, said = stopped(tmp_path, signal.SIGTERM, "--record", replay, "--telemetry", telemetry)
    assert (code, replay.read_text(), telemetry.read_text()) == (143, "old", "old")
    assert "a.new.hairpin" in said and "a.new.csv" in said
    stub = open_replay(tmp_path / "a.new.hairpin").summary()
    assert (stub["cut_off"], stub["seconds"]) == (True, 0.5)
    assert (tmp_path / "a.new.csv").read_text().splitlines()[-1].startswith("0.5,")


def test_a_turn_based_game_that_is_stopped_spares_the_replay_that_was_there(tmp_path, monkeypatch):
    (path := tmp_path / "a.hairpin").write_text("old")
    game, told = ChartGame(chart_of(count=2, laps=5)), []
    think = game.think
    monkeypatch.setattr(game, "think", lambda: sys.exit() if game.turn == 2 else think())
    with pytest.raises(SystemExit):
        play_out(game, path, told.append)
    stub = open_replay(tmp_path / "a.new.hairpin").summary()
    assert (path.read_text(), stub["cut_off"], stub["turns"]) == ("old", True, 2)
    assert "a.new.hairpin" in told[0]


def test_a_signal_that_lands_where_python_drops_errors_still_stops_the_command():
    script = """
import signal, time
from game.signals import exit_on_signals
class Finalised:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)
exit_on_signals()
Finalised()
for _ in range(500):
    time.sleep(0.01)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (143, b"")


def test_ctrl_c_while_the_command_is_still_loading_is_quiet():
    script = """
import sys
from game.commands.entry import main
def interrupt(event, details):
    if event == "import" and details[0] == "typer":
        raise KeyboardInterrupt
sys.addaudithook(interrupt)
main()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def lose_some(seed):
    if seed == 1:
        os._exit(7)
    if seed == 2:
        raise FileError("bot.py", "no such file")
    return {"seed": seed}


def test_a_worker_that_fails_loses_one_race():
    played = dict(workers.play_all(lose_some, range(4)))
    lost = {1: "its process ended with exit code 7", 2: "bot.py: no such file"}
    assert played == {0: {"seed": 0}, **lost, 3: {"seed": 3}}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
@pytest.mark.parametrize("command", ["car list --json", "car check mclaren"])
def test_output_onto_a_full_disk_is_a_plain_error(command):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*HAIRPIN, *command.split()], stdout=full, stderr=subprocess.PIPE)
    said = b"hairpin: standard output: cannot write: No space left on device\n"
    assert (done.returncode, done.stderr) == (1, said)


def test_output_into_a_closed_pipe_fails_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*HAIRPIN, "car", "check", "mclaren", "--json"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.filterwarnings("error")
def test_a_picture_onto_a_full_disk_is_a_plain_error(tmp_path, capfd):
    noise = pygame.image.frombytes(Random(1).randbytes(3 * 200 * 200), (200, 200), "RGB")
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, limits[1]))
    try:
        with pytest.raises(FileError, match="cannot write"):
            write_png(noise, tmp_path / "a.png")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not capfd.readouterr().err
