"""Laps of a charted race that are taken in real time or by orders, over the pit wall."""

from game.profile.recordings import OutputFiles
from game.screens.lapchart.played import PlayedChart
from game.screens.race.host import FinishedRace, RaceHost
from game.screens.race.screen import open_race
from game.screens.race.shown import ViewOptions
from race.match import commands
from race.match.charted import stint
from race.match.match import Match
from race.match.saves import UnderWay


class StintHost(RaceHost):
    """However the stint ends, the chart is told. Leaving it leaves the chart too."""

    options = ViewOptions(controls_in_countdown=True)

    def __init__(self, played: PlayedChart, match: Match, name: str) -> None:
        """`name` is for its replay."""
        super().__init__(played.shell, match.format)
        self.played, self._match, self._name, self._returning = played, match, name, False

    def open(self, *, by_orders: bool) -> None:
        if by_orders:
            self._match.send(0, commands.StopClock())
        open_race(self._match, self, OutputFiles(label=self._name))

    def save(self, under_way: UnderWay, *, auto: bool = False) -> bool:
        return self.played.save(under_way)

    def checkpoint(self, under_way: UnderWay) -> None:
        self.played.host.checkpoint(under_way)

    def restart(self) -> bool:
        self.played.ask_to_restart()
        return True

    def switch_to_chart(self) -> None:
        self._returning = True
        self.shell.close(self.screen)

    def finish(self, race: FinishedRace) -> None:
        self.switch_to_chart()
        self.hold(self._match, unsaved=False)
        self.played.finish()

    def hold(self, under_way: UnderWay, *, unsaved: bool) -> None:
        self.played.list_replay(self.race, self._name)
        self.hand_in(left=not self._returning)
        if not self._returning:
            self.shell.close(self.played.screen)

    def hand_in(self, *, left: bool) -> None:
        self.played.take_stint(self._match, left=left)
        self.played.view.log += self._match.events


def drive_stint(played: PlayedChart, *, by_orders: bool = False) -> None:
    chart, host = played.chart, played.host
    played.changed()
    match = stint(chart, host.format, played.shell.roster)
    StintHost(played, match, f"From lap {chart.state.lap + 1}").open(by_orders=by_orders)
