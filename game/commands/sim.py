"""`hairpin sim`: AI against AI, with no window."""

import secrets
from collections.abc import Callable
from functools import partial
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.commands import options
from game.commands.modes import TURN_BASED, Mode, ModeOption, TurnBased
from game.commands.output import JsonOption, complain, print_json, print_table, say
from game.commands.replay import refuse_overwriting
from maps.course import Course
from race.setup import Setup
from sprites.wording import lap_time
from store.errors import FileError

if TYPE_CHECKING:
    from rich.progress import Progress

MAX_RACES = 10_000
SHOWN_EVENTS = ("overtake", "contact", "crash", "recovery", "shot", "hit")

RacesOption = Annotated[
    int | None,
    typer.Option("--races", min=1, max=MAX_RACES, help="Seeds from --seed upward, on all cores."),
]
Summary = dict[str, Any]


@options.with_race_options
def sim(
    asked: options.Asked,
    mode: ModeOption = Mode.REALTIME,
    races: RacesOption = None,
    telemetry: options.TelemetryOption = None,
    record: options.RecordOption = None,
    json: JsonOption = False,
) -> None:
    """Race AI against AI with no window, as fast as it goes."""
    from rich.console import Console
    from rich.progress import Progress

    if races and (telemetry or record):
        hint = "--telemetry" if telemetry else "--record"
        raise typer.BadParameter("it records one race, so leave out --races", param_hint=hint)
    if mode in TURN_BASED:
        if telemetry or record:
            raise typer.BadParameter(
                "--telemetry and --record are for real time", param_hint="--mode"
            )
        _sim_turns(TURN_BASED[mode], asked, races, json=json)
        return
    course, setup = asked()
    if record:
        refuse_overwriting(record, [*course.document.files, *filter(None, [telemetry])])
    trouble = None
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=json or not console.is_terminal) as bar:
        if races:
            seeds = range(setup.seed, setup.seed + races)
            summaries = _many_races(partial(_race_with_seed, asked), seeds, bar)
        else:
            summary, trouble = _one_race(course, setup, telemetry, record, bar)
            summaries = [summary]
    if mode is Mode.ORDERS:  # The AI's orders are its driving, so its race is the same one.
        summaries = [each | {"mode": mode, "turns": ceil(each["seconds"])} for each in summaries]
    if json:
        print_json({"races": summaries} if races else summaries[0])
    elif races:
        _print_races(course, summaries)
    else:
        _print_results(course, summaries[0])
    if trouble:
        raise trouble


def _one_race(
    course: Course, setup: Setup, telemetry: Path | None, record: Path | None, bar: "Progress"
) -> tuple[Summary, FileError | None]:
    """The race goes on if its recording fails; that trouble comes with the result."""
    from race.race import Race
    from race.replay.recorder import recorded
    from race.simulate import run, summary
    from race.telemetry import recording

    race, task = Race(course, setup), bar.add_task("Racing", total=1.0)
    with recording(race, telemetry), recorded(race, record) as recorder:
        counts = run(race, lambda share: bar.update(task, completed=share))
    return summary(race, counts), recorder.trouble if recorder else None


def _sim_turns(game: TurnBased, asked: options.Asked, races: int | None, *, json: bool) -> None:
    from rich.console import Console
    from rich.progress import Progress

    given = asked.keywords
    for option in game.UNUSED:
        if given[option] is not None and given[option] is not True:
            complain(f"the {option} option has no effect in this mode")
    seed = secrets.randbelow(1_000_000) if given["seed"] is None else given["seed"]
    play, console = partial(game.simulate, given), Console(stderr=True)
    with Progress(console=console, transient=True, disable=json or not console.is_terminal) as bar:
        # The first is played here, so that a faulty option is reported once.
        summaries = [play(seed)]
        if races and races > 1:
            summaries += _many_races(play, range(seed + 1, seed + races), bar)
    if json:
        print_json({"races": summaries} if races else summaries[0])
    else:
        game.show(summaries)


def _many_races(play: Callable[[int], Summary], seeds: range, bar: "Progress") -> list[Summary]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(mp_context=get_context("spawn"))
    try:
        summaries = pool.map(play, seeds)
        return list(bar.track(summaries, total=len(seeds), description="Racing"))
    finally:
        pool.shutdown(cancel_futures=True)


def _race_with_seed(asked: options.Asked, seed: int) -> Summary:
    from race.race import Race
    from race.simulate import run, summary

    race = Race(*asked(seed=seed))
    return summary(race, run(race))


def _print_results(course: Course, summary: Summary) -> None:
    results = summary["results"]
    print_table(
        f"{course.title}, {summary['laps']} laps, seed {summary['seed']}",
        (">Pos", "Driver", "Car", "AI", ">Grid", ">Laps", ">Time", ">Best lap"),
        (
            (
                *(result[key] for key in ("position", "driver", "car", "ai", "grid", "laps")),
                result["status"] if result["time"] is None else lap_time(result["time"]),
                "" if result["best_lap"] is None else lap_time(result["best_lap"]),
            )
            for result in results
        ),
    )
    for result in results:
        if result["reason"]:
            say(f"{result['driver']}: {result['reason']}")
    say(", ".join(f"{kind}: {summary['events'][kind]}" for kind in SHOWN_EVENTS))


def _print_races(course: Course, summaries: list[Summary]) -> None:
    print_table(
        f"{course.title}, {summaries[0]['laps']} laps",
        (">Seed", "First", "Car", ">Finished", ">Contacts", ">Hits"),
        (
            (
                summary["seed"],
                summary["results"][0]["driver"],
                summary["results"][0]["car"],
                sum(result["status"] == "finished" for result in summary["results"]),
                summary["events"]["contact"],
                summary["events"]["hit"],
            )
            for summary in summaries
        ),
    )
