"""The temporary files behind atomic writes, and clearing away those that a kill has left."""

import os
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

from store.folders import user_folder
from store.locks import is_in_use

SETTLED_S = 10
"""A temporary file is closed for a moment before it is renamed, so a younger one is left alone."""
FORGOTTEN_S = 24 * 3600
"""After this, one is removed even in a folder that cannot tell whether it is in use."""
_OURS = re.compile(r"\.hairpin-[0-9a-f]{16}\.tmp")
_IN_USER_FOLDER = re.compile(r"\.(hairpin-)?[0-9a-f]{16}\.tmp")
"""Releases up to 0.2.0 left the game's name out."""


def temporary_beside(path: Path) -> Path:
    """A new name in the file's folder, which is made if need be and cleared of abandoned ones."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _sweep(path.parent, _OURS)
    return path.parent / f".hairpin-{secrets.token_hex(8)}.tmp"


def sweep_user_folder() -> None:
    home = user_folder()
    with suppress(OSError):
        for folder in (home, *home.glob("*/"), *home.glob("*/*/")):
            _sweep(folder, _IN_USER_FOLDER)


def _sweep(folder: Path, names: re.Pattern[str]) -> None:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if names.fullmatch(entry.name) and entry.is_file(follow_symlinks=False):
                with suppress(OSError):
                    path, age_s = Path(entry), time.time() - entry.stat().st_mtime
                    if age_s > SETTLED_S and not is_in_use(path, if_unknown=age_s < FORGOTTEN_S):
                        path.unlink()
