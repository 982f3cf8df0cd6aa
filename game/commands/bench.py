"""`hairpin bench`: how fast the game is on this machine."""

import gc
from typing import Annotated

import typer

from game.commands.race_options import MapArgument, prepare
from game.terminal import JsonOption, print_json, print_table

CARS = 20
SEED = 1
LONGEST_LAP_S = 180


def bench(
    map_: MapArgument = None,
    seconds: Annotated[
        int, typer.Option(min=1, help="Stop a first lap after this much race time.")
    ] = LONGEST_LAP_S,
    as_json: JsonOption = False,
) -> None:
    """Measure frame times and the simulation rate on this machine. It needs no display."""
    from rich.console import Console

    from game.bench import process, timing
    from sprites.canvas import Canvas

    course, setup = prepare(map_, laps=2, cars=CARS, seed=SEED)
    gc.freeze()  # As the game does when it opens its window.
    with Console(stderr=True, quiet=as_json).status("Starting the game") as status:
        start_s = round(process.seconds_to_grid(course.path, CARS), 2)
        status.update("Simulating a lap")
        rate = round(timing.simulation_rate(course, setup, seconds), 1)
        status.update("Drawing a lap")
        canvas = Canvas.hidden()
        frame = timing.race_frames(canvas, course, setup, seconds)
        empty = timing.empty_frames(canvas)
        status.update("Drawing a pile-up")
        pile_up = timing.pile_up_frames(canvas, course, setup, seconds)
    memory_mb = process.peak_memory_mb()
    peak_mb = None if memory_mb is None else round(memory_mb)
    if as_json:
        race = {"map": course.name, "cars": CARS, "simulation_rate": rate}
        frames = {"frame": frame, "empty_frame": empty, "pile_up": pile_up}
        print_json({**race, **frames, "start_s": start_s, "peak_memory_mb": peak_mb})
        return
    rows = [
        ("Simulation, on one core", f"{rate:.0f} times real time"),
        ("720p frame in software, median", f"{frame.median_ms:.1f} ms"),
        ("720p frame in software, 99th percentile", f"{frame.p99_ms:.1f} ms"),
        ("The same in a pile-up, median", f"{pile_up.frame.median_ms:.1f} ms"),
        ("The same in a pile-up, 99th percentile", f"{pile_up.frame.p99_ms:.1f} ms"),
        ("Empty frame, median", f"{empty.median_ms:.1f} ms"),
        ("From the command to the grid", f"{start_s:.2f} s"),
    ]
    if peak_mb is not None:
        rows.append(("Peak memory", f"{peak_mb} MB"))
    print_table(f"{course.name}: {CARS} cars, first lap", ["Measure", ">Result"], rows)
