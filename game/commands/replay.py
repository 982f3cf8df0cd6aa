"""`hairpin replay`: a recorded race, or what can be had from it."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.commands import options
from game.commands.output import JsonOption, complain, print_json, print_table
from sprites.wording import lap_time
from store.errors import FileError

if TYPE_CHECKING:
    from race.replay.log import Log

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", help="A `.hairpin` file.")]


def replay(
    file: FileArgument, telemetry: options.TelemetryOption = None, json: JsonOption = False
) -> None:
    """Show a recorded race."""
    from race.replay.export import write_telemetry
    from race.replay.opening import open_replay
    from race.replay.playback import Replay

    recording = open_replay(file)
    if recording.warning:
        complain(f"{file}: {recording.warning}")
    if telemetry:
        if not isinstance(recording, Replay):
            raise FileError(file, "a turn-based game has no telemetry")
        refuse_overwriting(telemetry, [file])
        write_telemetry(recording, telemetry)
    if json:
        print_json(recording.summary())
    elif not telemetry:
        _show(recording)


def refuse_overwriting(out: Path, needed: Iterable[Path]) -> None:
    if os.path.realpath(out) in map(os.path.realpath, needed):
        raise FileError(out, "this command uses that file for something else; choose another name")


def _show(recording: "Log") -> None:
    """What the command does when it is asked for no file."""
    results = recording.summary()["results"]
    print_table(
        f"{recording.head.title}, seed {recording.head.seed}",
        (">Pos", "Driver", "Car", "Status", ">Laps", ">Time", ">Best lap"),
        (
            [result.get(key, "") for key in ("position", "driver", "car", "status", "laps")]
            + [_time(result.get(key)) for key in ("time", "best_lap")]
            for result in results
        ),
    )


def _time(seconds: object) -> str:
    return lap_time(seconds) if isinstance(seconds, float) else ""
