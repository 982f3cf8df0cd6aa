"""The player's saved races, of every mode. Each screen autosaves its own game, in its `leave`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from race.match.formats import Format
from race.match.match import Match
from race.match.saves import UnderWay, save_under_way
from race.saves.files import ENDING, saves_folder
from store.errors import FileError
from store.files import fingerprint
from store.growing import unused
from store.locks import locked
from store.names import is_letter

LONGEST_TITLE = 36
AUTOSAVE = "Autosave"


class Saver:
    """Each save is a new file. An autosave, once resumed, makes way for that race's next save.

    A race is known by its seed, which it keeps in every mode.
    """

    def __init__(self) -> None:
        self._resumed: dict[int, tuple[Path, bytes | None]] = {}

    def add(
        self, seed: int, names: Sequence[str], write: Callable[[Path], None], *, auto: bool = False
    ) -> Path:
        """`names` are such as the occasion, the track and the lap. A failure is a `FileError`."""
        stem = ", ".join(map(plain_name, [*[AUTOSAVE] * auto, *names]))
        path = saves_folder() / f"{stem}{ENDING}"
        with locked(path):
            path = unused(path)
            write(path)
        self.drop_autosave(seed)
        return path

    def add_race(self, under_way: UnderWay, format: Format, *, auto: bool = False) -> Path:
        """It is named for where the first person, or else the leader, has got to."""
        setup = under_way.setup
        if isinstance(under_way, Match):
            frame, people = under_way.frame(), under_way.people
            lap = frame.lap[people[0] if people else frame.place.argmin()]
            title = ("Watched race", "Race", "Split screen")[min(len(setup.seats), 2)]
            title = "Race" if under_way.turns and setup.seats else title
        else:
            title, lap = "Lap chart", max(under_way.state.lap, 1)
        names = (format.title or title, under_way.course.title, f"lap {lap}")
        return self.add(setup.seed, names, partial(save_under_way, under_way, format), auto=auto)

    def note_resumed(self, seed: int, path: Path) -> None:
        self._resumed.pop(seed, None)
        if is_autosave(path):
            self._resumed[seed] = path, fingerprint(path)

    def drop_autosave(self, seed: int) -> None:
        """The race is over, or saved anew. Another copy's save of the same name stays."""
        if seed in self._resumed:
            path, as_resumed = self._resumed.pop(seed)
            with suppress(OSError, FileError), locked(path):
                if fingerprint(path) == as_resumed:
                    path.unlink()

    def keep_autosaves(self) -> None:
        """After a crash the next save may be of no use, so it replaces nothing."""
        self._resumed.clear()


def is_autosave(path: Path) -> bool:
    return path.parent == saves_folder() and path.name.startswith(f"{AUTOSAVE}, ")


def plain_name(title: str) -> str:
    """Fit to be part of a file's name."""
    return "".join(each for each in title if is_letter(each) or each in " -_")[
        :LONGEST_TITLE
    ].strip()


def saves() -> dict[Path, float]:
    """Newest first, with when each was written. No file is opened."""
    written_s: dict[Path, float] = {}
    with suppress(OSError):
        for path in saves_folder().iterdir():
            with suppress(OSError):
                if path.suffix.lower() == ENDING and path.is_file():
                    written_s[path] = path.stat().st_mtime
    return dict(sorted(written_s.items(), key=lambda each: each[::-1], reverse=True))
