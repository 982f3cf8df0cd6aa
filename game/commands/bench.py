"""`hairpin bench`: how fast the game is on this machine."""

import gc
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import Struct

from game.commands.race_options import MapArgument, prepare
from game.terminal import JsonOption, print_json, print_table

if TYPE_CHECKING:
    from game.bench.timing import FrameTimes, PileUp

CARS = 20
SEED = 1
LONGEST_LAP_S = 180

SecondsOption = Annotated[
    int, typer.Option("--seconds", min=1, help="Stop a first lap after this much race time.")
]


class BenchReport(Struct, frozen=True):
    map: str
    cars: int
    simulation_rate: float
    frame: "FrameTimes"
    empty_frame: "FrameTimes"
    pile_up: "PileUp"
    start_s: float
    peak_memory_mb: int | None


def bench(
    map_: MapArgument = None, seconds: SecondsOption = LONGEST_LAP_S, as_json: JsonOption = False
) -> None:
    """Measure frame times and the simulation rate on this machine. It needs no display."""
    report = _measure(map_, seconds, quiet=as_json)
    if as_json:
        print_json(report)
    else:
        title = f"{report.map}: {report.cars} cars, first lap"
        print_table(title, ["Measure", ">Result"], _rows(report))


def _measure(map_: str | None, seconds: int, *, quiet: bool) -> BenchReport:
    from rich.console import Console

    from game.bench import process, timing
    from sprites.canvas import Canvas

    course, setup = prepare(map_, laps=2, cars=CARS, seed=SEED, car=None, ai=None, tyres=None)
    gc.freeze()  # As the game does when it opens its window.
    with Console(stderr=True, quiet=quiet).status("Starting the game") as status:
        start_s = process.seconds_to_grid(course.path, CARS)
        status.update("Simulating a lap")
        rate = timing.simulation_rate(course, setup, seconds)
        status.update("Drawing a lap")
        canvas = Canvas.hidden()
        frame, empty = (
            timing.race_frames(canvas, course, setup, seconds),
            timing.empty_frames(canvas),
        )
        status.update("Drawing a pile-up")
        crash = timing.pile_up_frames(canvas, course, setup, seconds)
    memory_mb = process.peak_memory_mb()
    peak = None if memory_mb is None else round(memory_mb)
    return BenchReport(
        course.name, CARS, round(rate, 1), frame, empty, crash, round(start_s, 2), peak
    )


def _rows(report: BenchReport) -> list[tuple[str, str]]:
    rows = [
        ("Simulation, on one core", f"{report.simulation_rate:.0f} times real time"),
        ("720p frame in software, median", f"{report.frame.median_ms:.1f} ms"),
        ("720p frame in software, 99th percentile", f"{report.frame.p99_ms:.1f} ms"),
        ("The same in a pile-up, median", f"{report.pile_up.frame.median_ms:.1f} ms"),
        ("The same in a pile-up, 99th percentile", f"{report.pile_up.frame.p99_ms:.1f} ms"),
        ("Empty frame, median", f"{report.empty_frame.median_ms:.1f} ms"),
        ("From the command to the grid", f"{report.start_s:.2f} s"),
    ]
    if report.peak_memory_mb is not None:
        rows.append(("Peak memory", f"{report.peak_memory_mb} MB"))
    return rows
