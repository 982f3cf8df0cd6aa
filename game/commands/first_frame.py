"""Run as a module, this is the `hairpin` command, but it reports its first frame and stops."""

from game.bench.process import FIRST_FRAME


def main() -> None:
    import pygame

    from game.commands.entry import main as hairpin
    from sprites.canvas import Canvas

    present = Canvas.present

    def present_once(canvas: Canvas) -> None:
        """It closes the window. An exit from here would be taken for a crash, which is slow."""
        Canvas.present = present  # type: ignore[method-assign]
        present(canvas)
        print(FIRST_FRAME, flush=True)
        pygame.event.post(pygame.Event(pygame.QUIT))

    Canvas.present = present_once  # type: ignore[method-assign, assignment]
    hairpin()


if __name__ == "__main__":
    main()
