"""Whose race a chart is: where it is saved, and what follows its end."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from game.saving import new_save, save
from game.screens.kit.telling import telling
from game.shell import Shell
from race.lapchart.chart import Chart
from race.lapchart.files import save_chart
from race.race import Race

if TYPE_CHECKING:
    from game.screens.lapchart.wall import PitWall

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

    def hold(self, under_way: Race | Chart, *, unsaved: bool) -> None:
        """The race has been left before its results."""

    def finish(self, wall: "PitWall") -> None: ...


class SingleRace:
    """It is part of nothing larger."""

    strict = keeps = False

    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def save(self, under_way: Race | Chart) -> bool:
        with telling(self._shell):
            self._shell.messages.add(f"Saved as “{_written(under_way).stem}”.")
            return True
        return False

    def hold(self, under_way: Race | Chart, *, unsaved: bool) -> None:
        if unsaved and not under_way.over:
            self.save(under_way)

    def finish(self, wall: "PitWall") -> None:
        from game.screens.lapchart.results import ChartResults

        self._shell.open(ChartResults(wall, wall.board, wall.restart, wall.replay_path))


def _written(under_way: Race | Chart) -> Path:
    if isinstance(under_way, Race):
        return save(under_way, int(under_way.state.timing.order[0]), "Race")
    path = new_save(OCCASION, under_way.course.title, f"lap {under_way.state.lap}")
    save_chart(under_way, path)
    return path
