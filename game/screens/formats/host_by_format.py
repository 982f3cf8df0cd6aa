"""The host of each format that needs nothing but its race."""

from game.screens.formats.single import SingleRace
from game.screens.formats.time_trial import TimeTrialHost
from game.screens.formats.watched import WatchedRace
from game.screens.race.host import FinishedRace, RaceHost
from game.screens.race.running_match import ViewOptions
from game.shell import Shell
from race.match.formats import Format, TestDrive, TimeTrial
from race.match.saves import UnderWay
from race.setup import Setup
from sprites.wording import lap_time


class TestDriveHost(RaceHost):
    """The garage's test drive is alone on a track, in any design, for no record."""

    options = ViewOptions(finish_label="Back to the garage")

    def finish(self, race: FinishedRace) -> None:
        self.shell.close(race.screen)
        self.hold(self.race.match, unsaved=False)

    def hold(self, under_way: UnderWay, *, unsaved: bool) -> None:
        if best_s := under_way.outcome().results[0].best_lap:
            self.shell.messages.add(f"Best lap of the test drive: {lap_time(best_s)}")


HOSTS: dict[type[Format], type[RaceHost]] = {TimeTrial: TimeTrialHost, TestDrive: TestDriveHost}


def host_of(shell: Shell, format: Format, setup: Setup) -> RaceHost:
    """A format with no host of its own is followed by its results, as a quick race is."""
    return HOSTS.get(type(format), SingleRace if setup.seats else WatchedRace)(shell, format)
