"""Opens the window and runs the game in it."""

import gc
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from game.app import App
from game.exits import offer_to_save_again, report_crash
from game.navigation import Navigator, replay_screen
from game.profile.recordings import OutputFiles
from game.screens.race.racing import Racing
from game.screens.screen import Screen
from game.screens.title import TitleScreen
from game.shell import Shell
from game.sound.player import Sound
from game.window import open_window
from maps.course import Course
from race.bots.roster import NO_BOTS, BotRoster
from race.setup import Setup
from store.errors import FileError
from store.temporary import sweep_user_folder

if TYPE_CHECKING:
    from race.replay.playback import Replay
    from race.replay.turns import TurnReplay

RACE_ALONE = "Split screen has no practice or qualifying. For those, use --mode orders."


def show_title() -> None:
    with _shell() as shell:
        App(shell).run()


def show_race(
    course: Course,
    setup: Setup,
    outputs: OutputFiles,
    roster: BotRoster = NO_BOTS,
    *,
    tours: bool = False,
    by_orders: bool = False,
) -> None:
    """Straight to the start lights. Leaving the race leads to the title screen."""
    with _shell() as shell:
        app = App(shell)
        shell.enter(roster)
        if len(setup.seats) > 1 and not by_orders:
            from game.screens.race.split_opening import open_split

            open_split(shell, course, setup, outputs)
            if setup.grand_prix:
                shell.messages.add(RACE_ALONE)
        elif setup.seats:
            racing = Racing(shell, course, setup, outputs)
            racing.by_orders = by_orders
            shell.open(racing)
        else:
            from game.screens.race.watching import Watching

            screen = Watching(shell, course, setup, outputs)
            screen.tours, screen.by_orders = tours, by_orders
            shell.open(screen)
        app.run()


def show_weekend(
    course: Course,
    setup: Setup,
    outputs: OutputFiles,
    roster: BotRoster = NO_BOTS,
    *,
    gridded: bool,
    by_orders: bool,
) -> None:
    """If the set-up is `gridded`, its order stands, and the weekend opens before the race."""
    from game.screens.weekend.paddock import PaddockScreen
    from race.weekend.files import SavedWeekend
    from race.weekend.weekend import Weekend

    def paddock(shell: Shell) -> Screen:
        shell.enter(roster)
        weekend = Weekend.on_the_grid(setup) if gridded else Weekend.new(course, setup)
        screen = PaddockScreen(shell, SavedWeekend(course, weekend, None), None)
        screen.outputs, screen.rows.way = outputs, "Orders" if by_orders else ""
        return screen

    show_screen(paddock)


def show_screen(make: Callable[[Shell], Screen]) -> None:
    with _shell() as shell:
        app = App(shell)
        shell.open(make(shell))
        app.run()


def show_replay(recording: "Replay | TurnReplay") -> None:
    show_screen(lambda shell: replay_screen(shell, recording))


@contextmanager
def _shell() -> Iterator[Shell]:
    """A file at fault before the game has begun is the command's error. All else is a crash."""
    canvas, shell = open_window(), None
    gc.freeze()  # A full collection that looked through every module would drop frames.
    try:
        with closing(Sound()) as sound:
            sweep_user_folder()
            shell = Shell(canvas, sound, Navigator)
            shell.open(TitleScreen(shell))
            yield shell
    except Exception as error:
        if isinstance(error, FileError) and not (shell and shell.crashed):
            raise
        canvas.window.hide()
        if shell:
            offer_to_save_again(shell)
        report_crash(error, shell.saved if shell else [])
        raise SystemExit(1) from error
    canvas.window.hide()
    offer_to_save_again(shell)
