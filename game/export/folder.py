"""Where the game puts what a player means to pass on."""

import os
from pathlib import Path

import platformdirs

from store.folders import user_folder
from store.growing import unused


def export_folder() -> Path:
    """Exports go among the player's documents, unless `HAIRPIN_HOME` is set."""
    if os.environ.get("HAIRPIN_HOME"):
        return user_folder() / "exports"
    return platformdirs.user_documents_path() / "Hairpin"


def export_path(replay: Path, ending: str) -> Path:
    """An export is named after its replay, and writes over nothing."""
    return unused(export_folder() / f"{replay.stem}{ending}")
