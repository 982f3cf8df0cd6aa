"""Where the player's files live."""

import os
from pathlib import Path

import platformdirs


def user_folder() -> Path:
    """`HAIRPIN_HOME` if it is set, else the platform's folder. It may not exist yet."""
    home = os.environ.get("HAIRPIN_HOME")
    return Path(home).expanduser() if home else platformdirs.user_data_path("hairpin", False)
