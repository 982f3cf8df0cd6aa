"""Opens the window and runs the game in it."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from game.app import App
from game.recording import Outputs
from game.screens.racing import Racing
from game.screens.replays.opening import show
from game.screens.screen import Screen
from game.screens.title import Title
from game.screens.watching import Watching
from game.shell import Shell
from game.sound.player import Sound
from game.window import open_window
from maps.course import Course
from race.replay.playback import Replay
from race.replay.turns import TurnReplay
from race.setup import Setup


def show_title() -> None:
    with _shell() as shell:
        App(shell).run()


def show_race(course: Course, setup: Setup, outputs: Outputs, *, tours: bool = False) -> None:
    """Straight to the start lights. Leaving the race leads to the title screen."""
    with _shell() as shell:
        app = App(shell)
        screen = (Racing if setup.seats else Watching)(shell, course, setup, outputs)
        if isinstance(screen, Watching):
            screen.tours = tours
        shell.open(screen)
        app.run()


def show_screen(make: Callable[[Shell], Screen]) -> None:
    with _shell() as shell:
        app = App(shell)
        shell.open(make(shell))
        app.run()


def show_replay(recording: Replay | TurnReplay) -> None:
    with _shell() as shell:
        app = App(shell)
        show(shell, recording)
        app.run()


@contextmanager
def _shell() -> Iterator[Shell]:
    canvas = open_window()
    with closing(Sound()) as sound:
        shell = Shell(canvas, sound)
        shell.open(Title(shell))
        yield shell
