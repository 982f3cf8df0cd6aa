"""Run as a module, this is the `hairpin` command, but it reports its first frame and stops."""

import sys

from game.bench.process import FIRST_FRAME


def main() -> None:
    from game.commands.main import main as hairpin
    from sprites.canvas import Canvas

    present = Canvas.present

    def present_once(canvas: Canvas) -> None:
        present(canvas)
        print(FIRST_FRAME, flush=True)
        sys.exit()

    Canvas.present = present_once  # type: ignore[method-assign, assignment]
    hairpin()


if __name__ == "__main__":
    main()
