"""Laps of a charted race that are taken in real time or by orders, over the pit wall."""

from game.profile.recordings import OutputFiles
from game.screens.lapchart.session import ChartSession
from game.screens.race.host import FinishedRace, RaceHost
from game.screens.race.running_match import ViewOptions
from game.screens.race.screen import open_race
from race.match import commands
from race.match.charted import stint
from race.match.match import Match
from race.match.saves import UnderWay


class StintHost(RaceHost):
    """However the stint ends, the chart is told. Leaving it leaves the chart too."""

    options = ViewOptions(controls_in_countdown=True)

    def __init__(self, session: ChartSession, match: Match, name: str) -> None:
        super().__init__(session.shell, match.format)
        self.session, self._match, self._name, self._returning = session, match, name, False

    def open(self, *, by_orders: bool) -> None:
        if by_orders:
            self._match.send(0, commands.StopClock())
        open_race(self._match, self, OutputFiles(label=self._name))

    def save(self, under_way: UnderWay, *, auto: bool = False) -> bool:
        return self.session.save(under_way)

    def checkpoint(self, under_way: UnderWay) -> None:
        self.session.host.checkpoint(under_way)

    def restart(self) -> bool:
        self.session.ask_to_restart()
        return True

    def switch_to_chart(self) -> None:
        self._returning = True
        self.shell.close(self.screen)

    def finish(self, race: FinishedRace) -> None:
        self.switch_to_chart()
        self.hold(self._match, unsaved=False)
        self.session.finish()

    def hold(self, under_way: UnderWay, *, unsaved: bool) -> None:
        self.session.list_replay(self.race, self._name)
        self.hand_in(left=not self._returning)
        if not self._returning:
            self.shell.close(self.session.screen)

    def hand_in(self, *, left: bool) -> None:
        self.session.take_stint(self._match, left=left)
        self.session.view.log += self._match.events


def drive_stint(session: ChartSession, *, by_orders: bool = False) -> None:
    chart, host = session.chart, session.host
    session.changed()
    match = stint(chart, host.format, session.shell.roster)
    StintHost(session, match, f"From lap {chart.state.lap + 1}").open(by_orders=by_orders)
