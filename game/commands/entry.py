"""Where the installed command starts. It imports nothing slow until it can meet Ctrl+C."""

import gc
import sys

INTERRUPTED = 130


def main() -> None:
    try:
        gc.disable()  # Modules are no garbage, and looking through them slows every start.
        from game.commands.main import main as hairpin

        gc.freeze()
        gc.enable()
        hairpin()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
