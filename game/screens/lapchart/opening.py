"""The ways to a lap chart: a new one, a save or a replay."""

from game.screens.lapchart.choosing import ChartChoosing
from game.screens.lapchart.hosts import SingleRace
from game.screens.lapchart.replaying import ChartReplaying
from game.screens.lapchart.wall import PitWall
from game.shell import Shell
from race.lapchart.files import resume_chart
from race.replay.turns import TurnReplay
from race.saves.turns import SavedGame


def set_up(shell: Shell) -> ChartChoosing:
    return ChartChoosing(shell)


def resumed(shell: Shell, saved: SavedGame) -> PitWall:
    return PitWall(shell, resume_chart(saved), SingleRace(shell))


def replaying(shell: Shell, replay: TurnReplay) -> ChartReplaying:
    return ChartReplaying(shell, replay)
