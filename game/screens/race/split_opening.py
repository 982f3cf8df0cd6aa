"""A split screen race from the command line."""

from game.input.party import Source
from game.input.shared_keyboard import KeyboardHalf
from game.profile.recordings import OutputFiles
from game.screens.race.split import SplitRace
from game.screens.setup.join import JoinScreen
from game.shell import Shell
from maps.course import Course
from race.setup import Setup


def open_split(shell: Shell, course: Course, setup: Setup, outputs: OutputFiles) -> None:
    """The pads are handed out first, then the keyboard. With too few, the join screen waits."""
    cars = [setup.entrants[car].car for car in setup.players]
    sources: list[Source] = [*shell.pads.plugged, *KeyboardHalf]
    for source in sources[: len(cars)]:
        shell.seat(source)

    def start(_: object) -> None:
        shell.open(SplitRace(shell, course, setup, outputs))

    if len(sources) < len(cars):
        shell.open(JoinScreen(shell, cars, start, entered=True))
    else:
        start(cars)
