"""Play Hairpin from a checkout, on a machine that has only Python.

    python run.py [hairpin arguments]
    python run.py test [pytest arguments]

The first run installs the game into .venv beside this file. The syntax here is kept to what
Python 3.6 can read, so that it gets as far as the version check.
"""

import contextlib
import hashlib
import json
import os
import signal
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Iterator
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Hairpin needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = SCRIPTS / ("python.exe" if sys.platform == "win32" else "python")
HAIRPIN = SCRIPTS / ("hairpin.exe" if sys.platform == "win32" else "hairpin")
INSTALLED = VENV / "hairpin-installed.json"
UNFINISHED = VENV / "hairpin-unfinished"
NO_PIP = (
    "This Python has no ensurepip, and no pip 22.3 or later. Install either one"
    " (on Debian or Ubuntu: sudo apt install python3-venv) and run this again."
)
NO_ARM_WHEEL = (
    "pymunk, the physics library, has no ready-made build for Python on Windows ARM64, so it needs"
    " a C compiler. It is simpler to install the x64 Python from python.org, which this computer"
    " can run too, and to run this again with that."
)


def main(arguments: list[str]) -> int:  # Hairpin needs Python 3.11 or later.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # Takes pip with it.
    try:
        if arguments[:1] == ["test"]:
            prepare({"test"})
            os.chdir(ROOT)
            return hand_over([str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]])
        prepare(set())
        return hand_over([str(HAIRPIN), *arguments])
    except OSError as error:
        sys.exit(f"Hairpin could not be set up: {error}")
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


def prepare(extras: set[str]) -> None:
    """See that .venv holds this checkout, with these extras and any that it had before."""
    with one_at_a_time():
        had = last_install()
        home = identity()
        if not home or UNFINISHED.exists() or had.get("home", home) != home:
            say(f"Making {VENV}")
            stale = (VENV / "pyvenv.cfg").exists()
            venv.create(VENV, clear=stale, symlinks=sys.platform != "win32")
        wanted = {
            "home": identity(),
            "project": hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest(),
            "extras": ",".join(sorted(extras.union(had.get("extras", "").split(",")) - {""})),
        }
        if wanted != last_install() or not HAIRPIN.exists():
            install(wanted)


def install(wanted: dict[str, str]) -> None:
    say("Installing Hairpin and what it needs. This takes a minute, once.")
    on_arm = sysconfig.get_platform() == "win-arm64"
    if on_arm:
        say(NO_ARM_WHEEL)
    UNFINISHED.touch()
    target = f".[{wanted['extras']}]" if wanted["extras"] else "."
    command = [*pip(), "install", "--disable-pip-version-check", "--editable", target]
    status = subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    if status == 0:
        INSTALLED.write_text(json.dumps(wanted), encoding="utf-8")
    # Unless it was killed, pip leaves no package half installed. On ARM, though, the next run is
    # to be with another Python, which needs a new .venv.
    if status == 0 or (status > 0 and not on_arm):
        UNFINISHED.unlink()
    if status != 0:
        why = NO_ARM_WHEEL if on_arm else "pip's message above says why."
        sys.exit(f"Hairpin could not be installed: {why}")


def pip() -> list[str]:
    """The command for a pip that installs into .venv."""
    own = [str(PYTHON), "-I", "-m", "pip"]
    if answer([*own, "--version"]) or answer([str(PYTHON), "-I", "-m", "ensurepip"]):
        return own
    borrowed = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    if answer([*borrowed, "--version"]):
        return borrowed
    sys.exit(NO_PIP)


def identity() -> str:
    """The place and the Python version that .venv depends on. Empty if its Python does not run."""
    version = answer([str(PYTHON), "-I", "-S", "-c", "import sys; print(sys.version_info[:2])"])
    return version and f"{ROOT} {version}"


def last_install() -> dict[str, str]:
    try:
        return dict(json.loads(INSTALLED.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return {}


def answer(command: list[str]) -> str:
    """What a command prints, or nothing if it fails."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return done.stdout.decode(errors="replace").strip()


@contextlib.contextmanager
def one_at_a_time() -> Iterator[None]:
    """Wait for any other launcher, whose install would look like one that was cut short."""
    with Path(__file__).open("rb") as this_file:
        if sys.platform == "win32":
            import errno
            import msvcrt

            this_file.seek(0, os.SEEK_END)  # Locked bytes cannot be read, so lock past the end.
            while True:
                try:
                    msvcrt.locking(this_file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError as error:
                    if error.errno != errno.EDEADLOCK:  # It gives up every ten seconds.
                        raise
        else:
            import fcntl

            with contextlib.suppress(OSError):  # Some network drives have no locks.
                fcntl.flock(this_file, fcntl.LOCK_EX)
        yield


def hand_over(command: list[str]) -> int:
    """Run the command as if it had been typed, with its own signals and exit code."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # The console sends Ctrl+C to both.
    return subprocess.call(command)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
