"""All that is written of a race in the window: its replay, its picture and its telemetry."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import pygame

from race.match.match import Match
from race.replay.library import RECENT_LIMIT_MB, Library
from race.replay.recorder import Recorder
from race.timing.telemetry import TelemetryLogger
from sprites.canvas import SDL_ERRORS, Canvas, without_alpha
from store.errors import FileError
from store.files import is_stream, replacing
from store.locks import locked

PICTURE_AFTER_S = 6.0
"""The picture is taken this far into a recording, when the field is fast and still together."""
PICTURE_SIZE = (640, 360)
LARGEST_PICTURE_SCALE = 2.0
"""No more of a large window is read back than this, which keeps that frame on time."""
LONGEST_TITLE = 36
WARNING_SHARE = 0.75
"""Once recordings fill this share of their room, the player is told that the oldest will go."""
HOW_TO_KEEP = "To keep one, choose Watch, Replays, Keep."


@dataclass(frozen=True)
class OutputFiles:
    """The files that a command asked for."""

    telemetry: Path | None = None
    replay: Path | None = None
    label: str = ""
    """What the replay is of, if not a whole race. It leads its name in the library."""


NO_OUTPUTS = OutputFiles()


class Recordings:
    """Makes room for automatic recordings, and says so once in each run of the game."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.tell = tell
        self._warned = self._pruned = False

    @contextmanager
    def place(self, name: str, asked: Path | None = None) -> Iterator[Path]:
        """The file asked for, or a new one in the library. Create it inside the block."""
        if asked:
            yield asked
            return
        library = Library()
        self._make_room(library)
        with ExitStack() as held:
            with suppress(FileError):
                held.enter_context(locked(library.new_path(name)))
            yield library.new_path(name)

    def _make_room(self, library: Library) -> None:
        if library.prune(RECENT_LIMIT_MB) and not self._pruned:
            self._warned = self._pruned = True
            gone = f"Recordings have passed {RECENT_LIMIT_MB} MB, so the oldest are being deleted."
            self.tell(f"{gone} {HOW_TO_KEEP}")
        elif not self._warned and library.recent_mb() > WARNING_SHARE * RECENT_LIMIT_MB:
            self._warned = True
            soon = f"Recordings are nearing {RECENT_LIMIT_MB} MB, when the oldest will be deleted."
            self.tell(f"{soon} {HOW_TO_KEEP}")


class RaceRecording:
    """It records until `close`. Trouble with a file is told once, and the race goes on."""

    def __init__(self, match: Match, outputs: OutputFiles, recordings: Recordings) -> None:
        self._match, self._asked, self._recordings = match, outputs.replay, recordings
        self._race = race = match.race
        self._tell = recordings.tell
        self._name = f"{race.course.title[:LONGEST_TITLE]} {time.strftime('%Y-%m-%d %H.%M')}"
        self._name = f"{outputs.label}, {self._name}" if outputs.label else self._name
        self.in_library: Path | None = None
        """Where the library has it, once it is closed."""
        self._began_s = max(race.time_s, 0.0)
        self._logger: TelemetryLogger | None = None
        try:
            self._logger = TelemetryLogger(race, outputs.telemetry) if outputs.telemetry else None
        except FileError as error:
            self._tell(f"The telemetry is not written: {error.cause}.")
        with recordings.place(self._name, self._asked) as path:
            self._recorder = Recorder(race, path)
        self._picture: pygame.Surface | None = None
        self._told: set[str] = set()
        self._raced = self._closed = self._photographed = False
        self.report()

    @property
    def path(self) -> Path | None:
        """Where the replay is, unless it could not be written or went into a pipe."""
        path = self._recorder.path
        return None if self._recorder.trouble or is_stream(path) else path

    def follow_rewind(self) -> None:
        self._race = race = self._match.race
        self._raced = True
        self._recorder.follow(race)
        if self._logger:
            self._logger.follow(race)

    def report(self) -> None:
        logger, news = self._logger, [self._recorder.message, self._recorder.whereabouts]
        if logger:
            news.append(logger.whereabouts)
            if logger.trouble:
                news.append(f"The telemetry is not written: {logger.trouble.cause}.")
        for message in filter(None, news):
            if message not in self._told:
                self._told.add(message)
                self._tell(message)

    def photograph(self, canvas: Canvas, centre_px: complex) -> None:
        """Call it with the world drawn and nothing over it. It takes one picture, in its time.

        If the window cannot be read back, the library shows a plan of the track instead.
        """
        if not self._photographed and self._race.time_s > self._began_s + PICTURE_AFTER_S:
            self._photographed = True
            scale = min(canvas.scale, LARGEST_PICTURE_SCALE)
            area = pygame.Rect((0, 0), [side * scale for side in PICTURE_SIZE])
            area.center = round(centre_px.real), round(centre_px.imag)
            with suppress(*SDL_ERRORS, MemoryError), canvas.viewport(area.clamp(canvas.rect)):
                self._picture = canvas.snapshot()

    def close(self, *, again: bool = False, by_chart: bool = False) -> None:
        """A race that is not over is cut off, and its files replace no earlier ones.

        Of the files asked for, it leaves neither if it is to be run `again`, and no replay if it
        goes on `by_chart`. In the library, that stretch is whole, and so are laps driven alone.
        """
        if self._closed:
            return
        self._closed, unfinished = True, not (self._race.over or self._match.over)
        if self._logger and again and unfinished:
            self._logger.withdraw()
        elif self._logger:
            self._logger.close()
        no_flag_due = by_chart or len(self._race.setup.entrants) == 1
        self._finish_replay(whole=not unfinished or (no_flag_due and not self._asked))
        if self._asked and unfinished and (again or by_chart):
            self._recorder.withdraw()
        self.report()

    def _finish_replay(self, *, whole: bool) -> None:
        if self._picture:
            with suppress(*SDL_ERRORS, MemoryError):
                self._recorder.add_picture(_png(self._picture))
        self._recorder.close(whole=whole)
        raced = self._raced or self._race.time_s > self._began_s
        with suppress(OSError, FileError):
            if self.path and self._asked and raced:
                self._copy_to_library(self.path)
            elif self.path and not (self._asked or raced):
                self.path.unlink()
            elif not self._asked:
                self.in_library = self.path

    def _copy_to_library(self, path: Path) -> None:
        """The next attempt replaces the file that was asked for."""
        with (
            self._recordings.place(self._name) as target,
            replacing(target) as copy,
            path.open("rb") as original,
        ):
            shutil.copyfileobj(original, copy)
        self.in_library = target


def _png(picture: pygame.Surface) -> bytes:
    stream = BytesIO()
    pygame.image.save(
        pygame.transform.smoothscale(without_alpha(picture), PICTURE_SIZE), stream, "picture.png"
    )
    return stream.getvalue()
