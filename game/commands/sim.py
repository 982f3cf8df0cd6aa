"""`hairpin sim`: AI against AI, with no window."""

from collections.abc import Callable, Mapping
from contextlib import closing
from functools import lru_cache, partial
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from game.commands import race_options
from game.commands.bot import load_roster, refuse_bots
from game.commands.lapchart import SheetOption
from game.commands.modes import TURN_BASED, Mode, ModeOption, refuse_telemetry, warn_of_unused
from game.commands.overwrite_checks import race_inputs, refuse_overwriting
from game.commands.results import Summary, print_races, print_results
from game.seeds import given_or_fresh
from game.terminal import JsonOption, complain, print_json, progress_bar
from game.tracks.ignored_notice import tell_ignored
from maps.course import Course
from race.bots.roster import BotRoster
from race.setup import Setup
from store.errors import FileError

if TYPE_CHECKING:
    from rich.progress import Progress

MAX_RACES = 10_000
SHOWN_EVENTS = ("overtake", "contact", "crash", "recovery", "shot", "hit")

RacesOption = Annotated[
    int | None,
    typer.Option("--races", min=1, max=MAX_RACES, help="Seeds from --seed upward, on all cores."),
]


@race_options.with_race_options
def sim(
    options: race_options.RaceOptions,
    mode: ModeOption = Mode.REALTIME,
    races: RacesOption = None,
    telemetry: race_options.TelemetryOption = None,
    record: race_options.RecordOption = None,
    sheet: SheetOption = None,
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
    if mode in TURN_BASED:
        refuse_telemetry(telemetry)
        _sim_turns(mode, options.keywords, races, record, sheet, json=json)
        return
    course, setup = options()
    tell_ignored(course)
    refuse_overwriting([telemetry, record], race_inputs(course, options.keywords))
    roster, trouble = load_roster(options.keywords["ai"]), None
    with progress_bar(hidden=json) as bar:
        if races:
            roster.close()  # It has shown that the bots load. Each race runs them afresh.
            seeds = range(setup.seed, setup.seed + races)
            summaries = _many_races(partial(_race_with_seed, options, course.path), seeds, bar)
        else:
            with closing(roster):
                summary, trouble = _one_race(course, setup, roster, telemetry, record, bar)
            summaries = [summary]
    if mode is Mode.ORDERS:  # The AI's orders are its driving, so its race is the same one.
        summaries = [each | {"mode": mode, "turns": ceil(each["seconds"])} for each in summaries]
    if json:
        print_json({"races": summaries} if races else summaries[0])
    elif not races:
        print_results(course.title, summaries[0], SHOWN_EVENTS)
    elif summaries:
        print_races(course.title, summaries)
    _fail_if_incomplete(trouble, len(summaries), races)


def _fail_if_incomplete(trouble: FileError | None, played: int, races: int | None) -> None:
    """What there is has been printed. The command fails if a file or a race was lost."""
    if trouble:
        raise trouble
    if played < (races or 1):
        raise typer.Exit(1)


def _one_race(
    course: Course,
    setup: Setup,
    roster: BotRoster,
    telemetry: Path | None,
    record: Path | None,
    bar: "Progress",
) -> tuple[Summary, FileError | None]:
    """The race goes on if a file cannot be written; that trouble comes with the result."""
    from race.match.match import Match
    from race.replay.recorder import recorded
    from race.timing.telemetry import recording

    match = Match.start(course, setup, roster=roster)
    race, task = match.race, bar.add_task("Racing", total=1.0)
    with (
        recording(race, telemetry, complain) as logger,
        recorded(race, record, complain) as recorder,
    ):
        summary = match.play_out(lambda share: bar.update(task, completed=share))
    troubles = (file.trouble for file in (recorder, logger) if file and file.trouble)
    return summary, next(troubles, None)


def _sim_turns(
    mode: Mode,
    given: Mapping[str, Any],
    races: int | None,
    record: Path | None,
    sheet: Path | None,
    *,
    json: bool,
) -> None:
    from race.lapchart.sheet import write_sheet
    from race.lapchart.turn_based import ChartGame
    from race.turn_based import play_out

    refuse_bots(given["ai"])
    warn_of_unused(mode, given)
    seed = given_or_fresh(given["seed"])
    first = TURN_BASED[mode].ai_game(given, seed)  # Here, so that a fault is reported once.
    tell_ignored(first.course)
    refuse_overwriting([record, sheet], race_inputs(first.course, given))
    with progress_bar(hidden=json) as bar:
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
    if json:
        print_json({"races": summaries} if races else summaries[0])
    else:
        TURN_BASED[mode].print_summaries(summaries)
    _fail_if_incomplete(trouble, len(summaries), races)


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


def _race_with_seed(options: race_options.RaceOptions, map_path: Path, seed: int) -> Summary:
    from race.match.match import Match

    course, setup = options(seed=seed, course=_course(map_path))
    with closing(load_roster(options.keywords["ai"])) as roster:
        return Match.start(course, setup, roster=roster).play_out()


@lru_cache(maxsize=1)
def _course(path: Path) -> Course:
    """Each worker reads the map, and works out its lines, once for all its races."""
    from maps.catalogue import load_course

    return load_course(str(path))
