"""A weekend's race on the lap chart."""

from typing import TYPE_CHECKING

from race.lapchart.chart import Chart
from race.race import Race

if TYPE_CHECKING:
    from game.screens.lapchart.wall import PitWall
    from game.screens.weekend.paddock import Paddock


class WeekendHost:
    keeps = True

    def __init__(self, paddock: "Paddock") -> None:
        self._paddock, self.strict = paddock, paddock.weekend.strict

    def save(self, under_way: Race | Chart) -> bool:
        return self._paddock.save(under_way)

    def checkpoint(self, under_way: Race | Chart) -> None:
        self._paddock.keep(under_way)

    def hold(self, under_way: Race | Chart, *, unsaved: bool) -> None:
        self._paddock.hold(under_way)

    def finish(self, wall: "PitWall") -> None:
        wall.let_go()
        self._paddock.finish(wall.chart.outcome(), wall.replay_path)
