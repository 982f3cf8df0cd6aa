"""`hairpin replay`: a recorded race, or what can be had from it."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.commands import race_options
from game.commands.overwrite_checks import refuse_overwriting
from game.commands.play import needing_a_display
from game.terminal import JsonOption, complain, print_json, progress_bar
from store.errors import FileError

if TYPE_CHECKING:
    from race.replay.playback import Replay
    from race.replay.turns import TurnReplay

ROUNDING_S = 0.05


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A `.hairpin` file.")],
    telemetry: race_options.TelemetryOption = None,
    shot: Annotated[
        Path | None, typer.Option(metavar="OUT.png", help="Write a picture of one moment.")
    ] = None,
    at: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            help="From lights out: the picture's moment (default: half way), or the video's start.",
        ),
    ] = None,
    video: Annotated[
        Path | None,
        typer.Option(metavar="OUT.mp4", help="Write a video. It needs the extra `video`."),
    ] = None,
    highlights: Annotated[
        bool, typer.Option("--highlights", help="The video has only the best moments.")
    ] = False,
    json: JsonOption = False,
) -> None:
    """Play a recorded race, or take its result, telemetry, a picture or a video from it."""
    from race.replay.export import write_telemetry
    from race.replay.opening import open_replay
    from race.replay.playback import Replay

    if at is not None and not (shot or video):
        raise typer.BadParameter("it goes with --shot or --video", param_hint="--at")
    if highlights and not video:
        raise typer.BadParameter("it goes with --video", param_hint="--highlights")
    recording = open_replay(file)
    if recording.warning:
        complain(f"{file}: {recording.warning}")
    outs = [out for out in (telemetry, shot, video) if out]
    refuse_overwriting(outs, [file])
    if isinstance(recording, Replay):
        _check_moment(recording, at)
        if telemetry:
            write_telemetry(recording, telemetry)
        if shot:
            _save_picture(recording, shot, at)
        if video:
            _save_video(recording, video, at, highlights=highlights)
    elif telemetry or video:
        raise FileError(file, "a turn-based game has no telemetry or video")
    elif shot:
        _save_turn_picture(recording, shot, at)
    if json:
        print_json(recording.summary())
    elif not outs:
        from game.launch import show_replay

        with needing_a_display("--json, --shot, --video and --telemetry work"):
            show_replay(recording)


def _save_picture(recording: "Replay", path: Path, at_s: float | None) -> None:
    from game.export.picture import hidden_view, write_picture

    view = hidden_view(recording)
    view.arrive_at((recording.start_s + recording.end_s) / 2 if at_s is None else at_s)
    write_picture(view.broadcast, path)


def _save_turn_picture(replay: "TurnReplay", path: Path, turn: float | None) -> None:
    """In a turn-based game `--at` counts turns. The picture has a turn's start, and no controls."""
    from game.export.picture import write_png
    from game.navigation import Navigator, turn_playback
    from game.shell import Shell
    from game.sound.player import Sound
    from game.ui.page import Page
    from sprites.canvas import Canvas

    last = replay.last_note.seconds
    if turn is not None and not 0 <= turn <= max(last, 1):
        raise typer.BadParameter(f"this replay has turns 1 to {last:g}", param_hint="--at")
    canvas = Canvas.hidden()
    shell = Shell(canvas, Sound(silent=True), Navigator)
    playback = turn_playback(shell, replay)
    playback.seek_turn(last / 2 if turn is None else turn)
    canvas.clear()
    playback.draw_world()
    playback.draw(Page(canvas, shell.settings.bindings, shell.presses.device), 0)
    write_png(canvas.snapshot(), path)


def _save_video(recording: "Replay", path: Path, at_s: float | None, *, highlights: bool) -> None:
    from game.export.picture import hidden_view
    from game.export.video import film
    from race.broadcast.highlights import ReplayStory

    view, bar = hidden_view(recording), progress_bar()
    with bar, closing(film(view, path)) as shares:
        view.arrive_at(recording.start_s if at_s is None else at_s)
        view.play_clips(ReplayStory(recording).highlights() if highlights else ())
        task = bar.add_task("Filming", total=1)
        for share in shares:
            bar.update(task, completed=share)


def _check_moment(recording: "Replay", at_s: float | None) -> None:
    """The length that `--json` gives is rounded, and counts as the end."""
    start_s, end_s = recording.start_s, recording.end_s
    if at_s is not None and not start_s - ROUNDING_S <= at_s <= end_s + ROUNDING_S:
        message = f"this replay runs from {start_s:.1f} to {end_s:.1f} s"
        raise typer.BadParameter(message, param_hint="--at")
