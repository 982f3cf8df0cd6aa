"""A weekend's race on the lap chart."""

from typing import TYPE_CHECKING

from race.lapchart.chart import Chart
from race.race import Race

if TYPE_CHECKING:
    from game.screens.lapchart.pit_wall import PitWallScreen
    from game.screens.weekend.paddock import PaddockScreen


class WeekendHost:
    keeps = True

    def __init__(self, paddock: "PaddockScreen") -> None:
        self._paddock, self.strict = paddock, paddock.weekend.strict

    def save(self, under_way: Race | Chart) -> bool:
        return self._paddock.save(under_way)

    def checkpoint(self, under_way: Race | Chart) -> None:
        self._paddock.keep(under_way)

    def hold(self, under_way: Race | Chart, *, unsaved: bool) -> None:
        self._paddock.hold(under_way)

    def finish(self, wall: "PitWallScreen") -> None:
        wall.let_go()
        self._paddock.finish(wall.chart.outcome(), wall.replay_path)
