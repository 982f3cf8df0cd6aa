"""Opens the window and runs the game in it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from game.app import App
from game.screens.racing import Racing
from game.screens.title import Title
from game.screens.watching import Watching
from game.shell import Shell
from game.sound.player import Sound
from game.window import open_window
from maps.course import Course
from race.setup import Setup


def show_title() -> None:
    with _shell() as shell:
        App(shell).run()


def show_race(course: Course, setup: Setup, telemetry: Path | None) -> None:
    """Straight to the start lights. Leaving the race leads to the title screen."""
    with _shell() as shell:
        app = App(shell)
        shell.open((Racing if setup.seats else Watching)(shell, course, setup, telemetry))
        app.run()


@contextmanager
def _shell() -> Iterator[Shell]:
    canvas = open_window()
    with closing(Sound()) as sound:
        shell = Shell(canvas, sound)
        shell.open(Title(shell))
        yield shell
