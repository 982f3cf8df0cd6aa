"""`hairpin sim`: AI against AI, with no window."""

from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from game.commands import race_options
from game.commands.bot import load_roster
from game.commands.modes import TURN_BASED, Mode, ModeOption, check_options, refuse_telemetry
from game.commands.overwrite_checks import race_inputs, refuse_overwriting
from game.commands.results import Summary, print_races, print_results
from game.seeds import given_or_fresh
from game.terminal import JsonOption, complain, print_json, progress_bar
from game.tracks.ignored_notice import tell_ignored
from maps.course import Course
from store.errors import FileError

if TYPE_CHECKING:
    from rich.progress import Progress

MAX_RACES = 10_000
SHOWN_EVENTS = ("overtake", "contact", "crash", "recovery", "shot", "hit")
Played = tuple[Course, list[Summary], FileError | None]
"""A race goes on if a file cannot be written. That trouble is raised once the result is printed."""


@race_options.with_race_options
def sim(
    options: race_options.RaceOptions,
    mode: ModeOption = Mode.REALTIME,
    races: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_RACES, help="Seeds from --seed upward, on all cores."),
    ] = None,
    telemetry: race_options.TelemetryOption = None,
    record: race_options.RecordOption = None,
    sheet: Annotated[
        Path | None, typer.Option(metavar="OUT.csv", help="Write the sheet of a lap chart.")
    ] = None,
    json: JsonOption = False,
) -> None:
    """Race AI against AI with no window, as fast as it goes."""
    for hint, out in (("--telemetry", telemetry), ("--record", record), ("--sheet", sheet)):
        if races and out:
            raise typer.BadParameter("it records one race, so leave out --races", param_hint=hint)
    if races and (options.keywords["seed"] or 0) + races - 1 > race_options.MAX_SEED:
        raise typer.BadParameter(f"no seed may pass {race_options.MAX_SEED}", param_hint="--races")
    if sheet and mode is not Mode.LAPCHART:
        raise typer.BadParameter("it needs --mode lapchart", param_hint="--sheet")
    with progress_bar(hidden=json) as bar:
        if mode in TURN_BASED:
            refuse_telemetry(telemetry)
            played = _sim_turns(mode, options.keywords, races, record, sheet, bar)
        else:
            played = _sim_real_time(options, races, telemetry, record, bar)
    course, summaries, trouble = played
    if mode is Mode.ORDERS:  # The AI's orders are its driving, so its race is the same one.
        summaries = [each | {"mode": mode, "turns": ceil(each["seconds"])} for each in summaries]
    if json:
        print_json({"races": summaries} if races else summaries[0])
    elif mode in TURN_BASED:
        TURN_BASED[mode].print_summaries(summaries)
    elif not races:
        print_results(course.title, summaries[0], SHOWN_EVENTS)
    elif summaries:
        print_races(course.title, summaries)
    if trouble:
        raise trouble
    if len(summaries) < (races or 1):
        raise typer.Exit(1)


def _sim_real_time(
    options: race_options.RaceOptions,
    races: int | None,
    telemetry: Path | None,
    record: Path | None,
    bar: "Progress",
) -> Played:
    from race.match.match import Match
    from race.replay.recorder import recorded
    from race.timing.telemetry import recording

    course, setup = options()
    tell_ignored(course)
    refuse_overwriting([telemetry, record], race_inputs(course, options.keywords))
    roster = load_roster(options.keywords["ai"])
    if races:
        roster.close()  # It has shown that the bots load. Each race runs them afresh.
        play = partial(_race_with_seed, options, course.source)
        return course, _many_races(play, range(setup.seed, setup.seed + races), bar), None
    with closing(roster):
        match, task = Match.start(course, setup, roster=roster), bar.add_task("Racing", total=1.0)
        with (
            recording(match.race, telemetry, complain) as logger,
            recorded(match.race, record, complain) as recorder,
        ):
            summary = match.play_out(lambda share: bar.update(task, completed=share))
    troubles = (file.trouble for file in (recorder, logger) if file and file.trouble)
    return course, [summary], next(troubles, None)


def _sim_turns(
    mode: Mode,
    given: Mapping[str, Any],
    races: int | None,
    record: Path | None,
    sheet: Path | None,
    bar: "Progress",
) -> Played:
    from race.lapchart.sheet import write_sheet
    from race.lapchart.turn_based import ChartGame
    from race.turn_based import play_out

    check_options(mode, given)
    seed = given_or_fresh(given["seed"])
    first = TURN_BASED[mode].ai_game(given, seed)  # Here, so that a fault is reported once.
    tell_ignored(first.course)
    refuse_overwriting([record, sheet], race_inputs(first.course, given))
    trouble = play_out(first, record, complain)
    summaries = [first.summary()]
    if races and races > 1:
        play = partial(_match_with_seed, mode, given)
        summaries += _many_races(play, range(seed + 1, seed + races), bar)
    try:
        if sheet:
            write_sheet(cast(ChartGame, first).chart, sheet)
    except FileError as error:
        trouble = error
    return first.course, summaries, trouble


def _match_with_seed(mode: Mode, given: Mapping[str, Any], seed: int) -> Summary:
    from race.turn_based import play_out

    play_out(game := TURN_BASED[mode].ai_game(given, seed))
    return game.summary()


def _many_races(play: Callable[[int], Summary], seeds: range, bar: "Progress") -> list[Summary]:
    """The races' summaries, in the order of their seeds. A lost race is reported and left out."""
    from game.commands.workers import play_all

    task, summaries = bar.add_task("Racing", total=len(seeds)), {}
    with closing(play_all(play, seeds)) as played:
        for seed, result in played:
            bar.advance(task)
            if isinstance(result, str):
                complain(f"the race with seed {seed} is lost: {result}")
            else:
                summaries[seed] = result
    return [summaries[seed] for seed in sorted(summaries)]


def _race_with_seed(options: race_options.RaceOptions, map_path: str, seed: int) -> Summary:
    from race.match.match import Match

    course, setup = options(seed=seed, course=race_options.cached_course(map_path))
    with closing(load_roster(options.keywords["ai"])) as roster:
        return Match.start(course, setup, roster=roster).play_out()
