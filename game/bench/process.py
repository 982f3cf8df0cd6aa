"""How long the game takes to start, and how much memory it needs."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from store.errors import FileError

FIRST_FRAME = "first frame"
"""The line that the timed game prints when it has drawn one."""


def seconds_to_grid(map_path: Path, cars: int) -> float:
    """The wall time from starting `hairpin race` with default settings to its first frame."""
    command = [sys.executable, "-P", "-m", "game.commands.first_frame"]
    command += ["race", str(map_path.resolve()), "--cars", str(cars)]
    with tempfile.TemporaryDirectory() as home:
        unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HAIRPIN_HOME": home}
        started = time.perf_counter()
        with subprocess.Popen(
            command, env=os.environ | unseen, stdout=subprocess.PIPE, text=True
        ) as game:
            if not any(FIRST_FRAME in line for line in game.stdout or ()):
                raise FileError(map_path, "the race stopped before its first frame")
            return time.perf_counter() - started


def peak_memory_mb() -> float | None:
    """The peak of this process so far. It is None on Windows, where Python cannot say."""
    if sys.platform == "win32":
        return None
    import resource

    unit_bytes = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit_bytes / 1e6
