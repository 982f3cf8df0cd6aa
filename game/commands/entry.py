"""Where the installed command starts. It imports nothing slow until it can meet Ctrl+C."""

import sys

INTERRUPTED = 130


def main() -> None:
    try:
        from game.commands.main import main as hairpin

        hairpin()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
