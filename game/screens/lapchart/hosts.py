"""Whose race a chart is: where it is saved, and what follows its end."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from game.shell import Shell
from race.lapchart.chart import Chart
from race.lapchart.files import save_chart
from race.race import Race

if TYPE_CHECKING:
    from game.screens.lapchart.pit_wall import PitWallScreen

OCCASION = "Lap chart"


class Host(Protocol):
    @property
    def strict(self) -> bool:
        """The result counts for something, so nothing can be rewound or begun again."""

    @property
    def keeps(self) -> bool:
        """A race that is left waits there, so nobody is asked whether to save it."""

    def save(self, under_way: Race | Chart) -> bool:
        """False if it failed, which the player is told."""

    def checkpoint(self, under_way: Race | Chart) -> None:
        """The race has moved on. One that counts is saved, so that a kill takes nothing back."""

    def hold(self, under_way: Race | Chart, *, unsaved: bool) -> None:
        """The race has been left before its results."""

    def finish(self, wall: "PitWallScreen") -> None: ...


class SingleRace:
    """It is part of nothing larger."""

    strict = keeps = False

    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def save(self, under_way: Race | Chart) -> bool:
        say = self._shell.messages.add
        return self._shell.save(
            "The race", lambda: say(f"Saved as “{self._write(under_way).stem}”.")
        )

    def checkpoint(self, under_way: Race | Chart) -> None:
        """It is saved only when asked, or left."""

    def hold(self, under_way: Race | Chart, *, unsaved: bool) -> None:
        if under_way.over:
            self._shell.saver.drop_autosave(under_way.setup.seed)
        elif unsaved and self._shell.quitting:
            self._shell.save("The race", lambda: self._write(under_way, auto=True))
        elif unsaved:
            self.save(under_way)

    def finish(self, wall: "PitWallScreen") -> None:
        from game.screens.lapchart.results import ChartResults

        self._shell.saver.drop_autosave(wall.chart.setup.seed)
        self._shell.open(ChartResults(wall, wall.board, wall.restart, wall.replay_path))

    def _write(self, under_way: Race | Chart, *, auto: bool = False) -> Path:
        saver = self._shell.saver
        if isinstance(under_way, Race):
            leader = int(under_way.state.timing.order[0])
            return saver.add_race(under_way, leader, "Race", auto=auto)
        names = (OCCASION, under_way.course.title, f"lap {under_way.state.lap}")
        return saver.add(under_way.setup.seed, names, partial(save_chart, under_way), auto=auto)
