"""Opens the window and runs the game in it."""

import gc
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from game.app import App
from game.recording import Outputs
from game.screens.racing import Racing
from game.screens.screen import Screen
from game.screens.title import Title
from game.shell import Shell
from game.sound.player import Sound
from game.window import open_window
from maps.course import Course
from race.setup import Setup

if TYPE_CHECKING:
    from race.replay.playback import Replay
    from race.replay.turns import TurnReplay


def show_title() -> None:
    with _shell() as shell:
        App(shell).run()


def show_race(
    course: Course, setup: Setup, outputs: Outputs, *, tours: bool = False, by_orders: bool = False
) -> None:
    """Straight to the start lights. Leaving the race leads to the title screen."""
    with _shell() as shell:
        app = App(shell)
        if setup.seats:
            racing = Racing(shell, course, setup, outputs)
            racing.by_orders = by_orders
            shell.open(racing)
        else:
            from game.screens.watching import Watching

            screen = Watching(shell, course, setup, outputs)
            screen.tours, screen.by_orders = tours, by_orders
            shell.open(screen)
        app.run()


def show_screen(make: Callable[[Shell], Screen]) -> None:
    with _shell() as shell:
        app = App(shell)
        shell.open(make(shell))
        app.run()


def show_replay(recording: "Replay | TurnReplay") -> None:
    from game.screens.replays.opening import show

    with _shell() as shell:
        app = App(shell)
        show(shell, recording)
        app.run()


@contextmanager
def _shell() -> Iterator[Shell]:
    canvas = open_window()
    gc.freeze()  # A full collection that looked through every module would drop frames.
    with closing(Sound()) as sound:
        shell = Shell(canvas, sound)
        shell.open(Title(shell))
        yield shell
