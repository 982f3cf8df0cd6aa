"""The host of each format that needs nothing but its race."""

from game.screens.formats.garage_drive import TestDriveHost
from game.screens.formats.single import SingleRace
from game.screens.formats.time_trial import TimeTrialHost
from game.screens.formats.watched import WatchedRace
from game.screens.race.host import RaceHost
from game.shell import Shell
from race.match.formats import Format, TestDrive, TimeTrial
from race.setup import Setup

HOSTS: dict[type[Format], type[RaceHost]] = {TimeTrial: TimeTrialHost, TestDrive: TestDriveHost}


def host_of(shell: Shell, format: Format, setup: Setup) -> RaceHost:
    """A format with no host of its own is followed by its results, as a quick race is."""
    return HOSTS.get(type(format), SingleRace if setup.seats else WatchedRace)(shell, format)
