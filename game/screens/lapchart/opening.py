"""The ways to a lap chart: a save, or a race that is under way."""

from game.screens.lapchart.hosts import Host, SingleRace
from game.screens.lapchart.pit_wall import PitWallScreen
from game.screens.lapchart.stints import charted
from game.screens.race.showing import Showing
from game.shell import Shell
from race.lapchart.files import resume_chart
from race.saves.turns import SavedGame


def resumed(shell: Shell, saved: SavedGame) -> PitWallScreen:
    return PitWallScreen(shell, resume_chart(saved), SingleRace(shell))


def take_over(showing: Showing, host: Host) -> None:
    """The chart's replay has the whole result, so it is the one that `--record` asked for."""
    shell, live, asked = showing.shell, showing.live, showing.outputs.replay
    if live.recording:
        live.recording.close(by_chart=True)
    shell.close(showing)
    wall = PitWallScreen(shell, charted(live.race, live.events), host, asked)
    wall.keep_replay(
        live.recording.in_library if live.recording else None,
        f"Up to lap {wall.chart.state.lap + 1}",
    )
    wall.board.log += live.events
    shell.open(wall)
