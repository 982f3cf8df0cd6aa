"""The garage's test drive: alone on a track, in any design, for no record."""

from game.screens.race.host import FinishedRace, RaceHost
from game.screens.race.shown import ViewOptions
from race.match.saves import UnderWay
from sprites.wording import lap_time


class TestDriveHost(RaceHost):
    options = ViewOptions(finish_label="Back to the garage")

    def finish(self, race: FinishedRace) -> None:
        self.shell.close(race.screen)
        self.hold(self.race.match, unsaved=False)

    def hold(self, under_way: UnderWay, *, unsaved: bool) -> None:
        if best_s := under_way.outcome().results[0].best_lap:
            self.shell.messages.add(f"Best lap of the test drive: {lap_time(best_s)}")
