"""Opens the window and runs the game in it."""

import gc
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from game.app import App
from game.crashes_and_signals import offer_to_save_again, report_crash
from game.input.shared_keyboard import KeyboardHalf
from game.navigation import Navigator, replay_screen
from game.profile.recordings import OutputFiles
from game.screens.formats.host_by_format import host_of
from game.screens.formats.watched import WatchedRace
from game.screens.race.screen import open_race
from game.screens.title import TitleScreen
from game.shell import Screen, Shell
from game.sound.player import Sound
from game.window import open_window
from maps.course import Course
from race.bots.roster import NO_BOTS, BotRoster
from race.match.formats import QUICK_RACE
from race.match.match import Match
from race.setup import Setup
from race.weekend.files import SavedWeekend
from race.weekend.weekend import Weekend
from store.errors import FileError
from store.temporary import sweep_user_folder

if TYPE_CHECKING:
    from race.replay.playback import Replay
    from race.replay.turns import TurnReplay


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
    gridded: bool = False,
) -> None:
    """Straight to the start lights, or to a Grand Prix's paddock. Leaving leads to the title.

    If a weekend's set-up is `gridded`, its order stands, and it has no practice or qualifying.
    """
    with _shell() as shell:
        app = App(shell)
        shell.enter(roster)
        setup = shell.wearing(setup)
        if len(setup.seats) > 1 and not by_orders:
            for source in [*shell.pads.plugged, *KeyboardHalf][: len(setup.seats)]:
                shell.seat(source)
        if setup.grand_prix and setup.seats:
            from game.screens.weekend.open_weekend import OpenWeekend
            from game.screens.weekend.paddock import open_paddock

            weekend = Weekend.on_the_grid(setup) if gridded else Weekend.new(course, setup)
            open_weekend = OpenWeekend(shell, SavedWeekend(course, weekend, None))
            open_weekend.outputs = outputs
            open_paddock(open_weekend).rows.option = "orders" if by_orders else ""
        else:
            host = host_of(shell, QUICK_RACE, setup)
            if isinstance(host, WatchedRace):
                host.tours = tours
            open_race(Match.start(course, setup, roster=roster, by_orders=by_orders), host, outputs)
        app.run()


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
