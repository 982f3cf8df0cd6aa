"""The lap chart on the command line."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from game.commands import race_options
from game.commands.results import print_races, print_results
from maps.course import Course
from race.setup import Setup

if TYPE_CHECKING:
    from race.lapchart.turn_based import ChartGame

UNUSED: tuple[str, ...] = ()


def prepare(
    options: Mapping[str, Any], seed: int, *, player: bool = False, grid: int | None = None
) -> tuple[Course, Setup]:
    """The race that the options describe. Unless they say, wear is scaled to its length."""
    given = {**options, "seed": seed}
    return race_options.prepare(**given, player=player, grid=grid, charted=True)


def ai_game(options: Mapping[str, Any], seed: int) -> "ChartGame":
    from race.lapchart.chart import Chart
    from race.lapchart.turn_based import ChartGame

    return ChartGame(Chart(*prepare(options, seed)))


def print_summaries(summaries: list[dict[str, Any]]) -> None:
    title = f"Lap chart of {summaries[0]['map']}"
    if len(summaries) > 1:
        print_races(title, summaries)
    else:
        print_results(title, summaries[0], ("overtake", "fight", "shot", "hit", "pit_stop"))
