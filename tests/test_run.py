"""The launcher, with real environments and a stand-in for pip that needs no network."""

import importlib.util
import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

RUN = Path(__file__).parents[1] / "run.py"
PIP = """
import os, pathlib, signal, sys
print("chatter")
with open("installs", "a") as log:
    print(sys.argv[-1], file=log)
if os.path.exists("offline"):
    sys.exit(1)
game = pathlib.Path(".venv/bin/hairpin")
game.write_text('#!/bin/sh\\n[ "$1" = wait ] && echo && exec sleep 9\\npwd; echo "$@"; exit 3')
game.chmod(0o755)
if os.path.exists("power-cut"):
    os.remove("power-cut")
    os.kill(os.getpid(), signal.SIGKILL)
"""
LAUNCH = """
import sys
sys.path.insert(0, sys.argv[1])
import run
run.pip = lambda: [sys.executable, "-S", "stand_in.py"]
sys.exit(run.main(sys.argv[2:]))
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in game is a shell script")


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my checkout"
    folder.mkdir()
    shutil.copy(RUN, folder)
    (folder / "pyproject.toml").write_text("one")
    (folder / "stand_in.py").write_text(PIP)
    return folder


@pytest.fixture
def launcher(checkout):
    spec = importlib.util.spec_from_file_location("launcher", checkout / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def start(checkout, *arguments):
    command = [sys.executable, "-S", "-c", LAUNCH, str(checkout), *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=checkout.parent, text=True, **pipes)


def launch(checkout, *arguments):
    with start(checkout, *arguments) as process:
        out, err = process.communicate()
    return process.returncode, out, err


def installs(checkout):
    return (checkout / "installs").read_text().split()


@posix
def test_the_game_runs_in_the_callers_folder_with_clean_output_and_its_exit_code(checkout):
    status, out, err = launch(checkout, "sim", "--json")
    assert (status, out) == (3, f"{checkout.parent}\nsim --json\n")
    assert "chatter" in err


@posix
def test_it_installs_again_only_for_a_new_pyproject_or_a_moved_checkout(checkout):
    launch(checkout)
    assert launch(checkout)[2] == ""
    (checkout / "pyproject.toml").write_text("two")
    launch(checkout)
    assert len(installs(checkout)) == 2
    moved = checkout.rename(checkout.with_name("moved"))
    assert launch(moved)[0] == 3
    assert len(installs(moved)) == 3


@posix
def test_an_install_cut_short_starts_afresh(checkout):
    (checkout / "power-cut").touch()
    assert launch(checkout)[0] == 1
    (checkout / ".venv" / "half-a-package").touch()
    assert launch(checkout)[0] == 3
    assert not (checkout / ".venv" / "half-a-package").exists()


@posix
def test_failing_to_fetch_the_test_tools_leaves_the_game_playable(checkout):
    launch(checkout)
    (checkout / "offline").touch()
    status, _, err = launch(checkout, "test")
    assert status == 1
    assert "could not be installed" in err
    assert launch(checkout)[0] == 3


@posix
def test_test_runs_pytest_and_its_extra_is_kept(checkout):
    (checkout / "pytest.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    assert json.loads(launch(checkout, "test", "-k", "a b")[1]) == ["-n", "auto", "-k", "a b"]
    launch(checkout)
    assert installs(checkout) == [".[test]"]


@posix
def test_two_first_runs_at_once_install_once(checkout):
    with start(checkout) as one, start(checkout) as two:
        assert (one.wait(), two.wait()) == (3, 3)
    assert installs(checkout) == ["."]


@posix
def test_a_signal_reaches_the_game(checkout):
    with start(checkout, "wait") as process:
        process.stdout.readline()
        process.terminate()
        assert process.wait() == -signal.SIGTERM


def test_an_old_python_gets_one_line():
    old = f"import runpy, sys; sys.version_info = (3, 9, 0); runpy.run_path({str(RUN)!r})"
    done = subprocess.run([sys.executable, "-c", old], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Hairpin needs Python 3.11")
    assert done.stderr.count("\n") == 1


def test_without_ensurepip_the_systems_pip_is_borrowed(launcher):
    launcher.answer = lambda command: "pip 23" if "--python" in command else ""
    assert launcher.pip() == [sys.executable, "-m", "pip", "--python", str(launcher.PYTHON)]


def test_with_no_pip_at_all_it_says_what_to_install(launcher):
    launcher.answer = lambda command: ""
    with pytest.raises(SystemExit, match="python3-venv"):
        launcher.pip()


def test_windows_on_arm_is_told_to_use_the_x64_python(launcher, monkeypatch):
    monkeypatch.setattr(launcher.sysconfig, "get_platform", lambda: "win-arm64")
    monkeypatch.setattr(
        launcher, "pip", lambda: [sys.executable, "-S", "-c", "raise SystemExit(1)"]
    )
    with pytest.raises(SystemExit, match=r"pymunk.*Windows ARM64.*x64 Python"):
        launcher.prepare(set())
    assert launcher.UNFINISHED.exists(), "so that the other Python makes .venv afresh"
