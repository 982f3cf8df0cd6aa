"""Where the game puts what a player means to pass on."""

import os
from pathlib import Path

import platformdirs

from store.folders import user_folder
from store.growing import unused


def export_folder() -> Path:
    """Among the player's documents, where it is easy to find, unless `HAIRPIN_HOME` is set."""
    if os.environ.get("HAIRPIN_HOME"):
        return user_folder() / "exports"
    return platformdirs.user_documents_path() / "Hairpin"


def export_path(replay: Path, ending: str) -> Path:
    """Named after the replay. It writes over nothing."""
    return unused(export_folder() / f"{replay.stem}{ending}")
